"""Japanese."""

from .record import LanguageRules

RULES = LanguageRules("ja", head_final=True, attribution=r"と|って")
