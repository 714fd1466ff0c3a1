"""Fitting the linear distance to trees, gold or a teacher's."""

from collections.abc import Sequence

import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..text.sentence import Sentence
from .batches import fit
from .features import Features

#: The paper's choices.
RATE, EPOCHS = 5e-4, 5


def rank_loss(distances: Tensor, targets: Tensor) -> Tensor:
    """The paper's hinge on every pair of gaps, over [rows, gaps]. Padded targets are NaN."""
    higher = targets[:, :, None] > targets[:, None]
    return ((1 - distances[:, :, None] + distances[:, None]).relu() * higher).sum() / len(targets)


def word_states(features: Features, i: int, sentence: Sentence) -> Tensor:
    return features.array(i)[list(sentence.words)].flatten(1).float()


def fit_distance(
    features: Features,
    sentences: Sequence[Sentence],
    targets: Sequence[NDArray],
    epochs: int = EPOCHS,
) -> torch.nn.Linear:
    """The two halves of ``LinearDistance``. A target is larger the higher its split is."""
    halves = torch.nn.Linear(features[0][0].numel(), 2)
    wanted = [torch.as_tensor(target, dtype=torch.float32) for target in targets]

    def loss(batch: list[int]) -> Tensor:
        states = pad_sequence([word_states(features, i, sentences[i]) for i in batch], True)
        parts = halves(states)
        goal = pad_sequence([wanted[i] for i in batch], True, torch.nan)
        return rank_loss(parts[:, :-1, 0] + parts[:, 1:, 1], goal)

    optimizer = torch.optim.Adam(halves.parameters(), RATE)
    fit(optimizer, loss, [len(sentence.words) for sentence in sentences], epochs, decay=False)
    return halves.requires_grad_(False)
