"""One record of rules for each language. A language's file is named by spaCy's code for it."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from .grammar import Grammar
from .record import LanguageRules

__all__ = ["Grammar", "LanguageRules", "find_grammars", "find_language"]

#: Of the languages with no file, those whose verbs and adpositions follow their objects.
_HEAD_FINAL = frozenset(
    "am az bn bo eu gu hi kn ko ky ml mr ne sa si ta te ti tr tt ur".split()  # noqa: SIM905
)


@cache
def find_language(code: str) -> LanguageRules:
    """The ``RULES`` of the language's file, or else a record that assumes nothing of spelling."""
    if any(module.name == code for module in iter_modules(__path__)):
        return import_module(f"{__name__}.{code}").RULES
    return LanguageRules(code, head_final=code in _HEAD_FINAL)


@cache
def find_grammars() -> dict[str, Grammar]:
    """By code, for each language that has one."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    records = (module.RULES for module in modules if hasattr(module, "RULES"))
    return {rules.code: rules.grammar for rules in records if rules.grammar}
