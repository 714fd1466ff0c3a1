"""Which tokens are punctuation, and which marks pair up."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

WORD_MARKS = frozenset("%&％＆‰")
APOSTROPHES = frozenset("'’")
HYPHENS = frozenset("-‐‑")
CLOSERS = {
    **dict(zip("([{（［｛「『【〈《〔‹«", ")]}）］｝」』】〉》〕›»")),
    '"': '"”',
    "“": '”"',
    "„": "“”",
    "'": "'’",
    "‘": "’'",
    "`": "'’",
}
_PENN_QUOTES = {"``": "“", "''": "”"}
_OPENERS = frozenset([*CLOSERS, *_PENN_QUOTES])
# Real text never nests this deep; the bound keeps a run of unclosed brackets linear.
_SEARCH_DEPTH = 8


@lru_cache(maxsize=4096)
def is_mark(token: str) -> bool:
    """Whether the token is made of punctuation alone."""
    return token not in WORD_MARKS and all(
        char == "`" or unicodedata.category(char).startswith("P") for char in token
    )


def pair_marks(tokens: Sequence[str], spaces: Sequence[bool]) -> list[tuple[int, int]]:
    """The (opener, closer) positions of brackets and quotes. Pairs never cross."""
    pairs: list[tuple[int, int]] = []
    if _OPENERS.isdisjoint(tokens):
        return pairs
    open_marks: list[tuple[int, str]] = []
    for i, token in enumerate(tokens):
        mark = _PENN_QUOTES.get(token, token)
        if len(mark) != 1 or mark.isalnum():
            continue
        glued_left, glued_right = i > 0 and not spaces[i - 1], not spaces[i]
        after_word = glued_left and tokens[i - 1][-1].isalnum()
        starts_quote = mark in "\"'" and glued_right and not glued_left and i + 1 < len(tokens)
        depths = range(len(open_marks) - 1, max(-1, len(open_marks) - 1 - _SEARCH_DEPTH), -1)
        depth = next((d for d in depths if mark in open_marks[d][1]), None)
        if depth is not None and not starts_quote:
            pairs.append((open_marks[depth][0], i))
            del open_marks[depth:]
        elif mark in CLOSERS and not (mark in "\"'" and after_word):
            open_marks.append((i, CLOSERS[mark]))
    return pairs


def find_words(tokens: Sequence[str], spaces: Sequence[bool]) -> tuple[int, ...]:
    """The positions of the tokens that get a distance."""
    words = [i for i, token in enumerate(tokens) if token.isalnum() or not is_mark(token)]
    if APOSTROPHES.isdisjoint(tokens):
        return tuple(words)
    possessives = {
        i
        for i, token in enumerate(tokens)
        if token in APOSTROPHES and i > 0 and tokens[i - 1][-1] in "sS" and not spaces[i - 1]
    }
    if possessives:
        possessives -= {closer for _, closer in pair_marks(tokens, spaces)}
    return tuple(sorted([*words, *possessives]))
