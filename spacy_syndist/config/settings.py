"""The settings as the user gives them, and the checks that each can pass alone."""

import math
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self

from ..errors import SettingsError
from .presets import PRESETS, Preset

CHOICES: dict[str, Collection[str]] = {
    "preset": PRESETS.keys(),
    "punctuation": ("drop", "context", "keep"),
    "precision": ("float32", "auto", "bfloat16", "int8"),
    "pooling": ("mean", "first", "last"),
    "decoder": ("split", "coo"),
    "source": ("model", "transformer", "tensor"),
    "too_long": ("warn", "error"),
    "boundaries": ("prose", "lines", "whole"),
}
#: Any of these asks for the paper's method.
PAPER_ONLY = ("model", "layer", "head", "f", "source")


@dataclass(frozen=True)
class Settings:
    """None means unset. ``parser.resolving`` fills in the rest; the factory explains each."""

    preset: str | None = None
    model: str | None = None
    layer: int | tuple[int, ...] | None = None
    head: int | str | None = None
    f: str | None = None
    bias: float | None = None
    punctuation: str | None = None
    spans_key: str | None = None
    precision: str | None = None
    pooling: str | None = None
    decoder: str | None = None
    normalize: bool | None = None
    binary: bool | None = None
    source: str | None = None
    weights: str | None = None
    max_words: int | None = None
    too_long: str | None = None
    batch_pieces: int | None = None
    boundaries: str | None = None

    @classmethod
    def checked(cls, **values: Any) -> Self:
        """Check a user's values, and normalise their spelling."""
        if name := next((name for name in values if name not in NAMES), None):
            raise SettingsError(f"There is no setting {name!r}. {choose_from(name, NAMES)}")
        return cls(**{k: _check(k, v) for k, v in values.items() if v is not None})

    @property
    def chosen_preset(self) -> Preset:
        """The preset that is named, or else the one that the other settings imply."""
        implied = "paper" if self.to_dict().keys() & PAPER_ONLY else "induced"
        return PRESETS[self.preset or ("trained" if self.weights else implied)]

    @property
    def listens(self) -> bool:
        """Whether a span classifier is to read the pipeline's ``transformer`` component."""
        return self.source == "transformer" and self.chosen_preset.weights == "given"

    def to_dict(self) -> dict[str, Any]:
        """The settings that are set."""
        return {name: value for name, value in asdict(self).items() if value is not None}


NAMES = tuple(field.name for field in fields(Settings))


def choose_from(value: object, choices: Collection[str]) -> str:
    """The end of an error message about a value that is not among the choices."""
    close = get_close_matches(str(value).lower(), choices, n=1)
    return (f"Did you mean {close[0]!r}? " if close else "") + f"Choose from {', '.join(choices)}."


def _is_count(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and value >= 1


def _check(name: str, value: Any) -> Any:
    if isinstance(value, Path):
        value = str(value)
    if isinstance(value, str) and (name in CHOICES or name in ("f", "head")):
        value = value.lower()
    if name in CHOICES:
        valid, advice = value in list(CHOICES[name]), choose_from(value, CHOICES[name])
    elif name == "layer":
        several = isinstance(value, list | tuple)
        valid = bool(value) and all(map(_is_count, value if several else [value]))
        advice = "Give a whole number or a list of them; layers count from 1."
        if valid and several:
            value = tuple(value) if len(value) > 1 else value[0]
    elif name == "head":
        valid, advice = value == "avg" or _is_count(value), "Give 'avg' or a head, counted from 1."
    elif name == "bias":
        number = isinstance(value, int | float) and not isinstance(value, bool)
        valid, advice = number and math.isfinite(value), "Give a finite number, such as 1.5."
    elif name in ("normalize", "binary"):
        valid, advice = isinstance(value, bool), "Give true or false."
    elif name in ("max_words", "batch_pieces"):
        valid, advice = _is_count(value), "Give a whole number of 1 or more."
    else:
        valid, advice = isinstance(value, str) and bool(value), "Give a name."
    if not valid:
        raise SettingsError(f"{name}={value!r} is not valid. {advice}")
    return value
