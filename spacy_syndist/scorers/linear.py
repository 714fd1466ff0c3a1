"""A trained distance: one linear layer over the hidden states of two adjacent words."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..config.settings import Settings
from ..encoder.base import Needs
from ..encoder.batch import Batch
from ..text.sentence import Sentence
from .base import DistanceScorer
from .postprocessing import postprocess


class LinearDistance(DistanceScorer):
    """The layer is kept as two halves: a word's part in the gap after it, and before it."""

    def __init__(self, settings: Settings, recipe: dict[str, Any]) -> None:
        super().__init__(settings)
        self.needs = Needs(
            hidden=tuple(recipe["layers"]),
            special_tokens=recipe["special_tokens"],
            spaced=recipe["spaced"],
        )
        self.halves = torch.nn.Linear(recipe["width"] * len(recipe["layers"]), 2)

    def read(self, batch: Batch) -> Tensor:
        return self.halves(torch.cat([batch.hidden(layer) for layer in self.needs.hidden], -1))

    def distances(self, features: NDArray, sentence: Sentence) -> NDArray[np.float64]:
        halves = features[list(sentence.words)]
        return postprocess(halves[:-1, 0] + halves[1:, 1], sentence, self.settings)
