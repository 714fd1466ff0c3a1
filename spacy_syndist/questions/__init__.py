"""What people ask of a tree: heads, phrases, patterns, clauses and measures."""
