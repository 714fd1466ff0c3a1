"""Chinese."""

from .record import LanguageRules

RULES = LanguageRules("zh", writes_spaces=False)
