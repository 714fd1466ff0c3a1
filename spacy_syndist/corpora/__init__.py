"""Treebanks, MultiNLI and their downloads."""
