"""Trained weights and the recipe that they belong to, as one safetensors file."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import safetensors.torch
from pydantic import TypeAdapter, ValidationError
from safetensors import SafetensorError
from torch import Tensor

from ..config.recipes import RECIPES, Recipe
from ..encoder.spec import EncoderSpec
from ..errors import FormatError, SettingsError, check_format
from ..files.reading import read_file

FORMAT = 2
#: Before the names of the tensors that change the encoder.
_CHANGE = "encoder/"


@dataclass(frozen=True)
class Weights:
    #: The encoder that they were fitted to, with any changes that tuning made to it.
    encoder: EncoderSpec
    recipe: Recipe
    tensors: dict[str, Tensor] = field(repr=False)

    def to_bytes(self) -> bytes:
        header = {
            "format": FORMAT,
            "kind": self.recipe.kind,
            "model": self.encoder.name,
            "revision": self.encoder.revision,
            "recipe": self.recipe.model_dump(),
        }
        changes = {_CHANGE + name: tensor for name, tensor in self.encoder.changes.items()}
        tensors = {name: tensor.contiguous() for name, tensor in (self.tensors | changes).items()}
        return safetensors.torch.save(tensors, {"syndist": json.dumps(header)})

    @classmethod
    def from_file(cls, path: str | Path) -> Self:
        data = read_file(path)
        try:
            tensors = safetensors.torch.load(data)
            size = int.from_bytes(data[:8], "little")
            header = json.loads(json.loads(data[8 : 8 + size])["__metadata__"]["syndist"])
            found = header.pop("format", None)
        except (SafetensorError, ValueError, KeyError, AttributeError):
            raise FormatError(
                f"{path} is damaged, or is no weights file of spacy-syndist. Get a fresh copy."
            ) from None
        check_format(found, FORMAT, str(path))
        kind, model, revision = (header.get(key) for key in ("kind", "model", "revision"))
        if isinstance(kind, str) and kind not in RECIPES:
            raise SettingsError(f"Weights of the kind {kind!r} need a newer spacy-syndist.")
        try:
            recipe = RECIPES[kind].model_validate(header["recipe"])
            TypeAdapter(tuple[str, str | None]).validate_python((model, revision))
        except (KeyError, TypeError, ValidationError) as error:
            cause = " ".join(str(error).split()[:30])
            raise FormatError(f"{path} has a damaged header ({cause}). Get a fresh copy.") from None
        changed = [name for name in tensors if name.startswith(_CHANGE)]
        changes = {name.removeprefix(_CHANGE): tensors.pop(name) for name in changed}
        return cls(EncoderSpec(model, revision, changes=changes), recipe, tensors)
