"""A trained distance that sees the whole sentence: a small BiLSTM over hidden states."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..config.recipes import RecurrentRecipe
from ..config.resolved import ResolvedSettings
from ..encoder.base import Needs
from ..encoder.batch import Batch
from ..text.sentence import Sentence
from .base import Analysis
from .layout import Layout, padded_vectors
from .postprocessing import FittedDistance
from .span_network import BiLSTM


class GapNetwork(nn.Module):
    def __init__(self, width: int, size: int, dropout: float = 0) -> None:
        super().__init__()
        self.project = nn.Linear(width, size)
        self.lstm = BiLSTM(size)
        self.gap = nn.Sequential(nn.Linear(2 * size, size), nn.ReLU(), nn.Linear(size, 1))
        self.dropout = nn.Dropout(dropout)

    def forward(self, projected: Tensor, layout: Layout) -> Tensor:
        """From [rows, tokens, size] to the distance after each word but the last: [rows, gaps]."""
        states = projected + 2 * self.lstm(self.dropout(projected), layout.lengths)
        words = self.dropout(states.take_along_dim(layout.words[..., None], 1))
        return self.gap(torch.cat([words[:, :-1], words[:, 1:]], -1))[..., 0]


class RecurrentDistance(FittedDistance):
    def __init__(self, settings: ResolvedSettings, recipe: RecurrentRecipe) -> None:
        super().__init__(settings, recipe)
        self.needs = Needs(recipe.layers, special_tokens=True, spaced=recipe.spaced)
        self.network = GapNetwork(recipe.width * len(recipe.layers), recipe.size)

    def read(self, batch: Batch) -> Tensor:
        return self.network.project(torch.cat([batch.hidden(k) for k in self.needs.hidden], -1))

    def decode(self, features: list[Tensor], sentences: list[Sentence]) -> list[Analysis]:
        projected = padded_vectors(torch.cat(features), [len(s.tokens) for s in sentences])
        gaps = self.network(projected, Layout.of(sentences, projected.device))
        return super().decode(list(gaps), sentences)

    def distances(self, features: NDArray, sentence: Sentence) -> NDArray[np.float64]:
        return self.postprocess(features[: len(sentence.words) - 1], sentence)
