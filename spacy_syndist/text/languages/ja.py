"""Japanese."""

from .record import LanguageRules

RULES = LanguageRules("ja", head_final=True, writes_spaces=False, attribution=r"と|って")
