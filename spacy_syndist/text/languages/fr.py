"""French."""

from .record import LanguageRules

RULES = LanguageRules("fr", clitics=r"-[^\W\d][\w'’-]*", proclitics=r".*\w['’-]", joiner="_")
