"""Putting back the spaces that a list of tokens has lost."""

import re
from collections.abc import Sequence

from .punctuation import APOSTROPHES, HYPHENS

_CLITIC = re.compile(r"n['’]?t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)
_CLOSING = re.compile(r"[.,;:!?%)\]}”’»…]+|''")
_OPENING = re.compile(r"[(\[{“‘«#£€¿¡`]+|[A-Z]{0,2}\$")
#: Words that tokenizers split, though no apostrophe marks the place.
SPLIT_WORDS = {
    tuple(word.split("|"))
    for word in "can|not gon|na wan|na got|ta i|m i|ve you|re they|re that|s what|s".split()  # noqa: SIM905
}

_ENDINGS = frozenset({"n't", "nt", "not", "na", "ta", "'", "'s"})
#: After these, ``'s`` is a word of the next phrase: is, has or us.
_NO_OWNERS = frozenset(
    {"he", "she", "it", "that", "there", "here", "what", "who", "where", "how", "let"}
)


def is_ending(token: str, before: str) -> bool:
    """Whether a token that is typed against the one before belongs to its phrase."""
    token = token.lower().replace("’", "'")
    return token in _ENDINGS and not (token == "'s" and before.lower() in _NO_OWNERS)


def guess_spaces(tokens: Sequence[str]) -> tuple[bool, ...]:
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
                or bool(_CLOSING.fullmatch(token) or _CLITIC.fullmatch(token))
                or (before.lower(), token.lower()) in SPLIT_WORDS
            )
        if closes and i:
            spaces[i - 1] = False
        if opens or i == len(tokens) - 1:
            spaces[i] = False
    return tuple(spaces)
