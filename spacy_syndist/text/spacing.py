"""Putting back the spaces that a list of tokens has lost."""

import re
from collections.abc import Sequence

from .languages import LanguageRules, en
from .punctuation import APOSTROPHES, HYPHENS

_CLOSING = re.compile(r"[.,;:!?%)\]}”’»…]+|''")
_OPENING = re.compile(r"[(\[{“‘«#£€¿¡`]+|[A-Z]{0,2}\$")


def guess_spaces(tokens: Sequence[str], language: LanguageRules = en.RULES) -> tuple[bool, ...]:
    """Whether a typist would put a space after each token."""
    spaces = [True] * len(tokens)
    quote_open = {'"': False, "'": False}
    for i, token in enumerate(tokens):
        before = tokens[i - 1] if i else ""
        if token in ("`", "‘"):
            quote_open["'"] = True
        possessive = token in APOSTROPHES and before[-1:] in ("s", "S") and not quote_open["'"]
        if token in quote_open and not possessive:
            opens = quote_open[token] = not quote_open[token] and i + 1 < len(tokens)
            closes = not opens
        elif token in HYPHENS:
            opens = closes = before[-1:].isalnum()
        else:
            opens = bool(_OPENING.fullmatch(token))
            closes = (
                possessive
                or bool(_CLOSING.fullmatch(token) or re.fullmatch(language.clitics, token, re.I))
                or (before.lower(), token.lower()) in language.split_words
            )
        if closes and i:
            spaces[i - 1] = False
        if opens or i == len(tokens) - 1:
            spaces[i] = False
    return tuple(spaces)
