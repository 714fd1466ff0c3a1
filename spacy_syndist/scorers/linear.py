"""A trained distance: one linear layer over the hidden states of two adjacent words."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..config.recipes import LinearRecipe
from ..config.resolved import ResolvedSettings
from ..encoder.base import Needs
from ..encoder.batch import Batch
from ..text.sentence import Sentence
from .postprocessing import FittedDistance


class LinearDistance(FittedDistance):
    """The layer is kept as two halves: a word's part in the gap after it, and before it."""

    def __init__(self, settings: ResolvedSettings, recipe: LinearRecipe) -> None:
        super().__init__(settings, recipe)
        self.needs = Needs(
            recipe.layers, special_tokens=recipe.special_tokens, spaced=recipe.spaced
        )
        self.halves = torch.nn.Linear(recipe.width * len(recipe.layers), 2)

    def read(self, batch: Batch) -> Tensor:
        return self.halves(torch.cat([batch.hidden(layer) for layer in self.needs.hidden], -1))

    def distances(self, features: NDArray, sentence: Sentence) -> NDArray[np.float64]:
        halves = features[list(sentence.words)]
        return self.postprocess(halves[:-1, 0] + halves[1:, 1], sentence)
