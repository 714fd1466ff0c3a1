"""The settings that a parser runs with, once every unset one has been filled in."""

from dataclasses import dataclass
from typing import Any

from .settings import NAMES


@dataclass(frozen=True, kw_only=True)
class ResolvedSettings:
    preset: str
    #: None if the features come from another component.
    model: str | None
    #: These three belong to the paper's method, and ``head`` only to an f on attention.
    layer: int | tuple[int, ...] | None = None
    head: int | str | None = None
    f: str | None = None
    bias: float = 0.0
    punctuation: str
    spans_key: str = "syndist"
    precision: str = "float32"
    pooling: str = "mean"
    decoder: str = "split"
    normalize: bool = False
    binary: bool = False
    source: str = "model"
    #: The file that the user named, if any.
    weights: str | None = None
    max_words: int
    too_long: str = "warn"
    #: None leaves it to the device and the precision.
    batch_pieces: int | None = None
    boundaries: str = "prose"
    lang: str = "en"
    #: The settings that this parser does not read.
    unused: frozenset[str] = frozenset()

    @property
    def layers(self) -> tuple[int, ...]:
        return (self.layer,) if isinstance(self.layer, int) else self.layer or ()

    def to_dict(self) -> dict[str, Any]:
        """The settings that apply, as a user would give them."""
        values = {name: getattr(self, name) for name in NAMES if name not in self.unused}
        return {name: value for name, value in values.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class PaperSettings(ResolvedSettings):
    """What a scorer that ``f`` names is given."""

    layer: int | tuple[int, ...]
    f: str
