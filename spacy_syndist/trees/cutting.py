"""Cutting a sentence into short pieces at its strongest boundaries."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Span, Token

from ..errors import SyndistError
from ..text.punctuation import CLOSERS, is_mark
from .parse import Parse

# The cost of a cut, worst first. Below these, a cut costs one more than the phrases it breaks.
_BEFORE_CLOSING_MARK, _INSIDE_A_WORD, _INSIDE_A_SHORT_PHRASE = 1e9, 1e7, 1e5
#: Of two cuts that break as many phrases, the one after such a mark is better.
_PAUSES = frozenset(",;:—–，、；：")


@dataclass(frozen=True)
class Limit:
    chars: int | None
    tokens: int | None

    def __post_init__(self) -> None:
        limits = [limit for limit in (self.chars, self.tokens) if limit is not None]
        if not limits or min(limits) < 1:
            raise SyndistError("Give max_chars or max_tokens, as a number of 1 or more.")

    def allows(self, chars: int, tokens: int) -> bool:
        return chars <= (self.chars or chars) and tokens <= (self.tokens or tokens)


def cut(parse: Parse, leaves: Sequence[Token], limit: Limit) -> list[Span]:
    """The pieces that fit the limit and whose cuts cost least."""
    size = len(leaves)
    starts = [leaf.idx for leaf in leaves]
    ends = [leaf.idx + len(leaf) for leaf in leaves]

    def fits(a: int, b: int) -> bool:
        return limit.allows(ends[b - 1] - starts[a], leaves[b - 1].i + 1 - leaves[a].i)

    costs = np.ones(size + 1)
    for start, end in {phrase[:2] for phrase in parse.phrases}:
        costs[start + 1 : end] += _INSIDE_A_SHORT_PHRASE if fits(start, end) else 1
    spaced = any(end < start for end, start in zip(ends, starts[1:]))
    for i in range(1, size):
        if ends[i - 1] == starts[i]:
            closes = is_mark(parse.tokens[i]) and parse.tokens[i] not in CLOSERS
            costs[i] += _BEFORE_CLOSING_MARK if closes else _INSIDE_A_WORD * spaced
        costs[i] -= 0.5 * (parse.tokens[i - 1] in _PAUSES)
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
        pieces.append(leaves[0].doc[leaves[back[size]].i : leaves[size - 1].i + 1])
        size = back[size]
    return pieces[::-1]


def pack(pieces: Iterable[Span], limit: Limit) -> list[Span]:
    """Join each piece to the one before it, while the two fit."""
    packed: list[Span] = []
    for piece in pieces:
        last = packed[-1] if packed else None
        if last and limit.allows(piece.end_char - last.start_char, piece.end - last.start):
            packed[-1] = piece.doc[last.start : piece.end]
        else:
            packed.append(piece)
    return packed
