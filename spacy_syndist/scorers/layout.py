"""What the networks need to know about a batch's sentences, as tensors."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..text.sentence import Sentence


class Layout(NamedTuple):
    """Rows are padded on the right, with zeros."""

    #: [rows]: the number of tokens.
    lengths: Tensor
    #: [rows, words]: each word's place among the tokens.
    words: Tensor
    #: [rows, tokens]: 0 with no capital, 1 for Snow, 2 for NATO, and 3 for iPod.
    cases: Tensor

    @classmethod
    def of(cls, sentences: Sequence[Sentence], device: torch.device) -> Self:
        lengths = [len(sentence.tokens) for sentence in sentences]
        words = chain.from_iterable(sentence.words for sentence in sentences)
        cases = map(_case, chain.from_iterable(sentence.tokens for sentence in sentences))
        return cls(
            torch.tensor(lengths, device=device),
            padded(words, [len(sentence.words) for sentence in sentences], device),
            padded(cases, lengths, device),
        )


def padded(values: Iterable[int], lengths: Sequence[int], device: torch.device) -> Tensor:
    """The values of several rows, given end to end, as [rows, the greatest length]."""
    table = np.zeros((len(lengths), max(lengths)), np.int64)
    table[_filled(lengths)] = np.fromiter(values, np.int64)
    return torch.from_numpy(table).to(device)


def padded_vectors(vectors: Tensor, lengths: Sequence[int]) -> Tensor:
    """The same for vectors. torch's ``pad_sequence`` would copy the rows one at a time."""
    places = torch.from_numpy(np.flatnonzero(_filled(lengths))).to(vectors.device)
    table = vectors.new_zeros(len(lengths) * max(lengths), vectors.shape[1])
    return table.index_copy_(0, places, vectors).view(len(lengths), max(lengths), -1)


def _filled(lengths: Sequence[int]) -> NDArray[np.bool_]:
    return np.arange(max(lengths)) < np.array(lengths)[:, None]


@lru_cache(maxsize=4096)
def _case(token: str) -> int:
    if token == token.lower():
        return 0
    return 1 if token.istitle() else 2 if token.isupper() else 3
