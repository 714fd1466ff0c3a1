"""Overlapping windows over sentences that are longer than the encoder's limit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..text.sentence import Sentence
from .batch import Alignment
from .pieces import Pieces


@dataclass(frozen=True)
class Window:
    ids: NDArray[np.int64]
    row: Alignment
    #: The range of the row's tokens whose features come from this window, and not a neighbour.
    owned: tuple[int, int]


def cut_windows(
    sentence: Sentence, pieces: Pieces, limit: int, prefix: list[int], suffix: list[int]
) -> Iterator[Window]:
    """Windows of at most ``limit`` pieces. Each token is owned by exactly one, in order.

    Neighbours overlap by a quarter, and the middle of the overlap divides their tokens.
    """
    size, room = len(pieces.ids), limit - len(prefix) - len(suffix)
    if size <= room:
        ids = np.array([*prefix, *pieces.ids.tolist(), *suffix], dtype=np.int64)
        first, stop = pieces.first + len(prefix), pieces.stop + len(prefix)
        yield Window(ids, Alignment(len(ids), first, stop, sentence.words), (0, len(first)))
        return
    starts = [*range(0, size - room, room - room // 4), size - room]
    borders = [0, *((a + room + b) // 2 for a, b in pairwise(starts)), size]
    owners = np.searchsorted(pieces.first, borders)
    for start, (own_first, own_stop) in zip(starts, pairwise(owners.tolist())):
        if own_first == own_stop:
            continue
        end = start + room
        a = int(np.searchsorted(pieces.stop, start, side="right"))
        b = int(np.searchsorted(pieces.first, end))
        ids = np.array([*prefix, *pieces.ids[start:end].tolist(), *suffix], dtype=np.int64)
        shift = len(prefix) - start
        first, stop = np.maximum(pieces.first[a:b], start), np.minimum(pieces.stop[a:b], end)
        words = [word - a for word in sentence.words if a <= word < b]
        row = Alignment(len(ids), first + shift, stop + shift, words)
        yield Window(ids, row, (own_first - a, own_stop - a))
