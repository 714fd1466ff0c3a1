"""Indonesian."""

from .record import LanguageRules

RULES = LanguageRules("id", clitics="nya|lah|kah|ku|mu")
