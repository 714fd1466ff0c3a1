"""The encoder's output for a corpus, computed once."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from .. import __version__
from ..encoder.base import Needs
from ..encoder.batch import Batch
from ..encoder.loading import cached_revision, file_stamps, load_shape
from ..encoder.transformer import TransformerEncoder
from ..files.progress import progress
from ..files.writing import atomic_write, cache_folder
from ..scorers.ensemble import FEATURES, head_features
from ..text.sentence import Sentence

#: Features of more bytes than this go to the cache folder, where a later run finds them.
IN_MEMORY = 64 * 2**20
_CHUNK = 2000


@dataclass(frozen=True)
class Frozen:
    """The encoder that a parser is fitted to."""

    model: str
    revision: str | None = None
    #: If set, the encoder is freshly initialised from this seed.
    random_seed: int | None = None

    def pinned(self) -> str | None:
        return self.revision or cached_revision(self.model)


class Features:
    """Each sentence's [tokens, layers, size], held in float16."""

    def __init__(self, table: NDArray, lengths: Sequence[int]) -> None:
        self.table, self._ends = table, np.cumsum([0, *lengths])

    def __getitem__(self, sentence: int) -> Tensor:
        return self.array(sentence).float()

    def array(self, sentence: int) -> Tensor:
        return torch.from_numpy(self.table[self._ends[sentence] : self._ends[sentence + 1]])

    def layer(self, place: int) -> "Features":
        return Features(self.table[:, place : place + 1], np.diff(self._ends).tolist())


def extract(frozen: Frozen, needs: Needs, sentences: Sequence[Sentence]) -> Features:
    """Hidden states, or where ``needs`` names attention, every head's cues."""
    shape = load_shape(frozen.model, frozen.revision)
    shape.check(needs.depth)
    lengths = [len(sentence.tokens) for sentence in sentences]
    size = shape.heads * len(FEATURES) if needs.attention else shape.width
    dimensions = (sum(lengths), len(needs.attention or needs.hidden), size)
    if 2 * np.prod(dimensions) <= IN_MEMORY:
        features = Features(np.empty(dimensions, np.float16), lengths)
        _fill(features, frozen, needs, sentences)
        return features
    path = cache_folder() / "features" / f"{_fingerprint(frozen, needs, sentences)}.npy"
    if not path.exists():
        with atomic_write(path) as draft:
            table = np.lib.format.open_memmap(draft, "w+", np.float16, dimensions)
            _fill(Features(table, lengths), frozen, needs, sentences)
            table.flush()
            del table
    return Features(np.asarray(np.load(path, mmap_mode="c")), lengths)


def _fill(features: Features, frozen: Frozen, needs: Needs, sentences: Sequence[Sentence]) -> None:
    def read(batch: Batch) -> Tensor:
        if needs.attention:
            return torch.stack([head_features(batch, k).flatten(2) for k in needs.attention], 2)
        return torch.stack([batch.hidden(layer) for layer in needs.hidden], 2).clamp(-6e4, 6e4)

    encoder = TransformerEncoder(
        frozen.model, needs, revision=frozen.revision, random_seed=frozen.random_seed
    )
    with progress("Encoding", len(sentences)) as advance:
        for start in range(0, len(sentences), _CHUNK):
            for places, rows in encoder.encode(sentences[start : start + _CHUNK], needs, read):
                for place, row in zip(places, rows):
                    features.array(start + place).copy_(row)
                advance(len(places))


def _fingerprint(frozen: Frozen, needs: Needs, sentences: Sequence[Sentence]) -> str:
    stamps = file_stamps(frozen.model)
    identity = (__version__, frozen.model, frozen.pinned(), frozen.random_seed, stamps, needs)
    digest = hashlib.sha256(repr(identity).encode())
    for sentence in sentences:
        digest.update(repr((sentence.tokens, sentence.spaces, sentence.words)).encode())
    return digest.hexdigest()[:32]
