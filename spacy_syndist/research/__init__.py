"""The paper's study, its published tables, and the comparison of parsers."""
