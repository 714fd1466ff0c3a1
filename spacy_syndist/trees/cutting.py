"""Cutting a sentence into short pieces at its strongest boundaries."""

import math
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Token

from ..text.punctuation import CLOSERS, is_mark
from .parse import Parse

# The cost of a cut, worst first. Below these, a cut costs one more than the phrases it breaks.
_BEFORE_CLOSING_MARK, _INSIDE_A_WORD, _INSIDE_A_SHORT_PHRASE = 1e9, 1e7, 1e5


def cut(
    parse: Parse, leaves: Sequence[Token], max_chars: int | None, max_tokens: int | None
) -> list[tuple[int, int]]:
    """The ranges of leaves that fit the limits and whose cuts cost least."""
    size = len(leaves)
    starts = [leaf.idx for leaf in leaves]
    ends = [leaf.idx + len(leaf) for leaf in leaves]

    def fits(a: int, b: int) -> bool:
        chars, tokens = ends[b - 1] - starts[a], leaves[b - 1].i + 1 - leaves[a].i
        return chars <= (max_chars or chars) and tokens <= (max_tokens or tokens)

    costs = np.ones(size + 1)
    for start, end in {phrase[:2] for phrase in parse.phrases}:
        costs[start + 1 : end] += _INSIDE_A_SHORT_PHRASE if fits(start, end) else 1
    spaced = any(end < start for end, start in zip(ends, starts[1:]))
    for i in range(1, size):
        if ends[i - 1] == starts[i]:
            closes = is_mark(parse.tokens[i]) and parse.tokens[i] not in CLOSERS
            costs[i] += _BEFORE_CLOSING_MARK if closes else _INSIDE_A_WORD * spaced
    best, back = [0.0] + [math.inf] * size, [0] * (size + 1)
    for end in range(1, size + 1):
        for start in range(end - 1, -1, -1):
            if start < end - 1 and not fits(start, end):
                break
            # The last term, never 1 in all, prefers even pieces among equally good cuts.
            total = best[start] + costs[end] + ((end - start) / size) ** 2
            if total < best[end]:
                best[end], back[end] = total, start
    pieces = []
    while size:
        pieces.append((back[size], size))
        size = back[size]
    return pieces[::-1]
