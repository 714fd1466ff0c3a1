"""What the user chose for a training run, and the defaults for the rest."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from torch import Tensor

from ..encoder.loading import load_shape
from ..scorers.weights import Weights
from .features import Frozen

ENGLISH = Frozen("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
MULTILINGUAL = Frozen("FacebookAI/xlm-roberta-base", "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089")


@dataclass(frozen=True)
class Plan:
    """What is empty or None is left to the method."""

    frozen: Frozen = ENGLISH
    lang: str = "en"
    layers: tuple[int, ...] = ()
    punctuation: str = "context"
    epochs: int | None = None
    seed: int = 0

    @property
    def spaced(self) -> bool:
        """Without a space between tokens, scripts that have none put two words in one piece."""
        return self.lang != "en" or self.punctuation == "drop"

    @property
    def width(self) -> int:
        return load_shape(self.frozen.model, self.frozen.revision).width

    def choose_layers(self, *usual: int) -> tuple[int, ...]:
        """The user's layers, or those that lie where ``usual`` do in a model of twelve."""
        depth = load_shape(self.frozen.model, self.frozen.revision).layers
        scaled = (max(1, round(layer * depth / 12)) for layer in usual)
        return tuple(sorted(set(self.layers or scaled)))

    def weights(self, kind: str, recipe: dict[str, Any], tensors: dict[str, Tensor]) -> Weights:
        recipe = {**recipe, "spaced": self.spaced, "punctuation": self.punctuation}
        return Weights(kind, self.frozen.model, self.frozen.pinned(), recipe, tensors)


def choose_encoder(model: str | None, lang: str) -> Frozen:
    """The presets' encoders, by any of their hub names, come at the presets' revisions."""
    if model is None:
        return ENGLISH if lang == "en" else MULTILINGUAL
    for frozen in (ENGLISH, MULTILINGUAL):
        if model in (frozen.model, frozen.model.rpartition("/")[2]) and not Path(model).is_dir():
            return frozen
    return Frozen(model)
