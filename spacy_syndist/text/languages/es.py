"""Spanish."""

from .record import LanguageRules

RULES = LanguageRules("es")
