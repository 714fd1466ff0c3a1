"""What raw text and attention say about which spans are phrases. None of it comes from a tree.

A chart is [words, words]. Cell (i, j) is for the words from i to j, and is read where i < j.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import compress, pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..encoder.batch import Batch
from ..text.punctuation import CLOSERS
from ..text.sentence import Sentence

#: Attention is kept for this many tokens on each side.
REACH = 40
BAND = 2 * REACH + 1
#: A word counts as seen this many more times, at the rate of all words.
_SMOOTHING = 5


def margins(distances: NDArray, sharpness: float) -> NDArray:
    """From -1 to 1: how far a span's lower edge stands above the highest gap inside it."""
    if not len(distances):
        return np.zeros((1, 1))
    scaled = sharpness * distances / (distances.std() + 1e-6)
    before, after = np.append(np.inf, scaled), np.append(scaled, np.inf)
    place = np.arange(len(before))
    inside = np.maximum.accumulate(np.where(place > place[:, None], before, -np.inf), 1)
    return np.tanh(np.minimum(before[:, None], after) - inside)


def attention_band(batch: Batch, layers: Iterable[int]) -> Tensor:
    """The mean of all heads, from each token to its neighbours: [rows, tokens, BAND]."""
    mean = torch.stack([batch.attention(layer).mean(1) for layer in layers]).mean(0)
    tokens = mean.shape[1]
    padded = torch.nn.functional.pad(mean[..., :tokens], (REACH, REACH))
    return padded.unfold(2, BAND, 1).diagonal(0, 1, 2).mT


def cohesion(band: NDArray, sentence: Sentence) -> NDArray:
    """How much more attention stays inside a span than inside the others of its width."""
    words = np.array(sentence.words)
    offsets = words - words[:, None]
    links = band[words[:, None], offsets.clip(-REACH, REACH) + REACH]
    links = links * ((offsets != 0) & (abs(offsets) <= REACH))
    links = links + links.T
    sums = np.pad((links / (links.sum(1, keepdims=True) + 1e-9)).cumsum(0).cumsum(1), (1, 0))
    start = np.arange(len(words))[:, None]
    end = start.T + 1
    kept = sums[end, end] - sums[start, end] - sums[end, start] + sums[start, start]
    widths = (end - start).clip(0)
    means = np.bincount(widths.ravel(), kept.ravel()) / np.bincount(widths.ravel()).clip(1)
    return kept - means[widths]


class Edges:
    """How often each word starts and ends a stretch of text between punctuation marks.

    A word that never ends one, as ``the`` and ``of`` do not, seldom ends a phrase.
    """

    def __init__(self, sentences: Iterable[Sentence], *, head_final: bool) -> None:
        self._head_final = head_final
        self._seen, self._starts, self._ends = (Counter[str]() for _ in range(3))
        for sentence in sentences:
            words, pauses = self._read(sentence)
            self._seen.update(words)
            self._starts.update(compress(words, [True, *pauses]))
            self._ends.update(compress(words, [*pauses, True]))
        self._usual = self._ends.total() / self._seen.total()

    def chart(self, sentence: Sentence) -> NDArray:
        words, pauses = self._read(sentence)
        starts, ends = self._log_ratios(self._starts, words), self._log_ratios(self._ends, words)
        # A word that cannot end a phrase leads into one.
        as_first = 0.2 * starts - 0.1 * ends.clip(max=0)
        as_last = 0.25 * (ends + ends.clip(min=0))
        # The other cues cut at every comma, but a phrase that is under way often runs past it.
        passed = np.cumsum([0, *pauses])
        runs_on = (passed > passed[:, None]) & ~np.array([True, *pauses])[:, None]
        chart = as_first[:, None] + as_last + 0.5 * runs_on
        return chart[::-1, ::-1].T if self._head_final else chart

    def _read(self, sentence: Sentence) -> tuple[list[str], list[bool]]:
        """The words, heads first, and whether a mark that opens nothing divides each pair."""
        tokens, step = sentence.tokens, -1 if self._head_final else 1
        words = [tokens[i].lower().replace("’", "'") for i in sentence.words]
        gaps = zip(pairwise(sentence.words), sentence.punctuated_gaps())
        pauses = [marked and tokens[a + 1] not in CLOSERS for (a, _), marked in gaps]
        return words[::step], pauses[::step]

    def _log_ratios(self, counts: Counter[str], words: list[str]) -> NDArray:
        hits, seen = (np.array([table[word] for word in words]) for table in (counts, self._seen))
        return np.log((hits / self._usual + _SMOOTHING) / (seen + _SMOOTHING))
