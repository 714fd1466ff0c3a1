"""Trained weights and the recipe that they belong to, as one safetensors file."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import safetensors.torch
from safetensors import SafetensorError
from torch import Tensor

from ..errors import FormatError, check_format
from ..files.reading import read_file

FORMAT = 1


@dataclass(frozen=True)
class Weights:
    #: Which scorer reads them: ``ensemble``, ``linear`` or ``spans``.
    kind: str
    model: str
    #: The hub commit of the encoder that they were fitted to, if known.
    revision: str | None
    #: The scorer's own description of its layers, sizes and labels.
    recipe: dict[str, Any]
    tensors: dict[str, Tensor]

    def to_bytes(self) -> bytes:
        header = {"format": FORMAT, **{k: v for k, v in vars(self).items() if k != "tensors"}}
        tensors = {name: tensor.contiguous() for name, tensor in self.tensors.items()}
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
        try:
            return cls(tensors=tensors, **header)
        except TypeError:
            raise FormatError(f"{path} has a damaged header. Get a fresh copy.") from None
