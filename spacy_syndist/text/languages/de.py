"""German."""

from .record import LanguageRules

RULES = LanguageRules("de")
