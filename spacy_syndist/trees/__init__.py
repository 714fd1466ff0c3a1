"""The tree types, how a Doc stores them, and their written forms."""
