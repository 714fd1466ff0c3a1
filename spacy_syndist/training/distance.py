"""Fitting the linear distance to trees, gold or a teacher's."""

import sys
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..scorers.postprocessing import follow_spelling
from ..text.languages import LanguageRules
from ..text.sentence import Sentence
from ..trees.parse import gap_heights
from .examples import TreeExample
from .features import Features
from .loop import fit, shuffled_batches

#: The paper's choices.
RATE, EPOCHS, BATCH = 5e-4, 5, 16
_IMITATION_RATE = 3e-3


def gold_targets(examples: Sequence[TreeExample]) -> list[NDArray]:
    return [gap_heights(example.phrases, len(example.sentence.words)) for example in examples]


def fit_distance(
    features: Features,
    sentences: Sequence[Sentence],
    targets: Sequence[NDArray],
    epochs: int = EPOCHS,
) -> torch.nn.Linear:
    """As the paper does: every pair of gaps is ranked. A higher split has a larger target."""
    return _fit(features, sentences, targets, _larger, epochs, RATE, decay=False)


def imitate(
    features: Features,
    sentences: Sequence[Sentence],
    distances: Sequence[NDArray],
    epochs: int,
    language: LanguageRules,
) -> torch.nn.Linear:
    """Learn the trees that a teacher's distances give.

    A split is ranked only against the gaps below it. The order of two gaps in different
    branches does not change the tree, and a student that learns it gets worse in every round.
    """
    targets = [
        follow_spelling(values, sentence, language)
        for values, sentence in zip(distances, sentences)
    ]
    return _fit(features, sentences, targets, _above, epochs, _IMITATION_RATE, decay=True)


def predict_distances(
    halves: torch.nn.Linear, features: Features, sentences: Sequence[Sentence]
) -> list[NDArray]:
    parts = (halves(_word_states(features, i, s)).numpy() for i, s in enumerate(sentences))
    return [part[:-1, 0] + part[1:, 1] for part in parts]


def _larger(targets: Tensor) -> Tensor:
    """From [rows, gaps], padded with NaN, to whether gap i outranks gap j: [rows, i, j]."""
    return targets[:, :, None] > targets[:, None]


def _above(targets: Tensor) -> Tensor:
    """As ``_larger``, where gap i also outranks every gap between the two."""
    place = torch.arange(targets.shape[1])
    after, before = place > place[:, None], place < place[:, None]
    blocks = ~_larger(targets)
    rightward = (blocks & after).cumsum(2) == 0
    leftward = (blocks & before).flip(2).cumsum(2).flip(2) == 0
    return (rightward & after) | (leftward & before)


def _word_states(features: Features, i: int, sentence: Sentence) -> Tensor:
    return features.array(i)[list(sentence.words)].flatten(1).float()


def _fit(
    features: Features,
    sentences: Sequence[Sentence],
    targets: Sequence[NDArray],
    pairs: Callable[[Tensor], Tensor],
    epochs: int,
    rate: float,
    *,
    decay: bool,
) -> torch.nn.Linear:
    """The two halves of ``LinearDistance``, under the paper's hinge loss on the ``pairs``."""
    halves = torch.nn.Linear(features[0][0].numel(), 2)
    torch.nn.init.zeros_(halves.weight)
    wanted = [torch.from_numpy(np.asarray(target, dtype=np.float64)) for target in targets]

    def loss(batch: list[int]) -> Tensor:
        parts = halves(pad_sequence([_word_states(features, i, sentences[i]) for i in batch], True))
        distances = parts[:, :-1, 0] + parts[:, 1:, 1]
        ranked = pairs(pad_sequence([wanted[i] for i in batch], True, torch.nan))
        return ((1 - distances[:, :, None] + distances[:, None]).relu() * ranked).sum() / len(batch)

    optimizer = torch.optim.Adam(halves.parameters(), rate)
    lengths = [len(sentence.words) for sentence in sentences]
    schedule = shuffled_batches(lengths, epochs, max_items=BATCH, max_size=sys.maxsize, jitter=0.15)
    fit(optimizer, loss, schedule, decay=decay)
    return halves.requires_grad_(False)
