"""Cutting a sentence into short pieces at its strongest boundaries."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Span, Token

from ..errors import SyndistError
from ..text.punctuation import CLOSERS, is_mark
from ..trees.parse import Parse

# The cost of a cut, worst first. Below these, a cut costs one more than the phrases it breaks.
_BESIDE_ITS_MARK, _INSIDE_A_WORD, _INSIDE_A_SHORT_PHRASE = 1e9, 1e7, 1e5
_SET_OFF = frozenset("!?:;»")
_UNSPACED_LETTER = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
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
    #: Whether each leaf is typed against the one before.
    glued = [False, *(end == start for end, start in zip(ends, starts[1:])), False]
    spaced = not all(glued[1:-1]) and not _is_mostly_unspaced("".join(parse.tokens))
    for i in range(1, size):
        left, right = parse.tokens[i - 1 : i + 1]
        if not glued[i]:
            # French sets these marks off with a space on both sides.
            closes = right in _SET_OFF and not (glued[i + 1] and parse.tokens[i + 1].isalnum())
            costs[i] += _BESIDE_ITS_MARK * (closes or (left == "«" and not glued[i - 1]))
        elif (is_mark(right) and right not in CLOSERS) or (left in CLOSERS and not spaced):
            costs[i] += _BESIDE_ITS_MARK
        elif spaced:
            costs[i] += _INSIDE_A_WORD
        costs[i] -= 0.5 * (left in _PAUSES)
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


def _is_mostly_unspaced(text: str) -> bool:
    """Chinese or Japanese, which may still have a space in a foreign name."""
    return 4 * len(_UNSPACED_LETTER.findall(text)) > len(text)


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
