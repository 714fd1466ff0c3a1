"""Rewritten and shortened trees, from which the parsers of the other languages learn."""
