"""BERT's and RoBERTa's forward pass, for hidden states alone.

Importing transformers' own takes longer than all the rest of a first parse, and the presets need
no more than this. The parameters have the same names in both, and the tests compare their outputs.
"""

from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu, scaled_dot_product_attention

_EMBEDDINGS = ("word_embeddings", "position_embeddings", "token_type_embeddings", "LayerNorm")
_LAYER = (
    *(f"attention.self.{name}" for name in ("query", "key", "value")),
    *("attention.output.dense", "attention.output.LayerNorm"),
    *("intermediate.dense", "output.dense", "output.LayerNorm"),
)
#: On a CPU, this many pieces are widened at once. Large buffers of ever new sizes would leave holes
#: in the heap, and memory would creep up.
_WIDE_PIECES = 256


class Output(NamedTuple):
    hidden_states: tuple[Tensor, ...]


def is_plain_bert(config: Any) -> bool:
    return (
        config.model_type in ("bert", "roberta", "xlm-roberta")
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def load_bert(config: Any, file: str) -> "Bert | None":
    """The layers that ``config`` counts. None if the file names its tensors in some other way."""
    with safetensors.safe_open(file, "pt") as stored:
        names = {key.removeprefix("bert.").removeprefix("roberta."): key for key in stored.keys()}  # noqa: SIM118
        try:
            return Bert(config, lambda name: stored.get_tensor(names[name]).float())
        except KeyError:
            return None


class Widen(nn.Module):
    """A linear layer and its GELU, which ``precision`` makes one kernel."""

    dense: nn.Linear

    def forward(self, x: Tensor) -> Tensor:
        return gelu(self.dense(x))


class Bert(nn.Module):
    def __init__(self, config: Any, read: Callable[[str], Tensor]) -> None:
        super().__init__()
        self.config = config
        self._embeddings = [self._add(f"embeddings.{name}", read) for name in _EMBEDDINGS]
        self._layers = [
            [self._add(f"encoder.layer.{number}.{name}", read) for name in _LAYER]
            for number in range(config.num_hidden_layers)
        ]
        # RoBERTa counts its positions from after that of the padding.
        positions: Any = self._embeddings[1]
        positions.padding_idx = None if config.model_type == "bert" else config.pad_token_id

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def train(self, mode: bool = True) -> Self:
        """It has no dropout, so the backend need not visit every module twice a batch."""
        return self

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Output:
        """Rows are padded on the right. The layers see the pieces end to end, with no padding."""
        words, positions, types, norm = self._embeddings
        rows, places = attention_mask.nonzero(as_tuple=True)
        first = 0 if positions.padding_idx is None else positions.padding_idx + 1
        x = norm(words(input_ids[rows, places]) + types.weight[0] + positions(places + first))
        runs = [(len(list(run)), length) for length, run in groupby(attention_mask.sum(1).tolist())]
        # Padding repeats the last piece of its row.
        padded = attention_mask.flatten().cumsum(0).view_as(attention_mask) - 1
        states = [embedding(padded, x)]
        for *projections, mix, first_norm, widen, narrow, second_norm in self._layers:
            x = first_norm(mix(self._attend([p(x) for p in projections], runs)).add_(x))
            parts = x.split(_WIDE_PIECES) if x.is_cpu else [x]
            x = second_norm(torch.cat([narrow(widen(part)) for part in parts]).add_(x))
            states.append(embedding(padded, x))
        return Output(tuple(states))

    def _attend(self, projected: list[Tensor], runs: list[tuple[int, int]]) -> Tensor:
        """On [pieces, width]. A run is a number of rows and their one length, so needs no mask."""
        heads, sizes = self.config.num_attention_heads, [rows * length for rows, length in runs]
        attended = []
        for run, *parts in zip(runs, *(whole.split(sizes) for whole in projected)):
            query, key, value = (part.view(*run, heads, -1).transpose(1, 2) for part in parts)
            mixed = scaled_dot_product_attention(query, key, value)
            attended.append(mixed.transpose(1, 2).reshape_as(parts[0]))
        return torch.cat(attended)

    def save_pretrained(self, folder: Path) -> None:
        """As transformers saves a model, and reads it."""
        self.config.save_pretrained(folder)
        safetensors.torch.save_file(
            self.state_dict(), folder / "model.safetensors", {"format": "pt"}
        )

    def _add(self, path: str, read: Callable[[str], Tensor]) -> Any:
        """A module around the stored tensors. It is made tiny, to spare initialising them."""
        module: nn.Module
        if path.endswith("LayerNorm"):
            module = nn.LayerNorm(self.config.hidden_size, self.config.layer_norm_eps)
        else:
            module = nn.Embedding(1, 1) if path.endswith("embeddings") else nn.Linear(1, 1)
        for name, _ in list(module.named_parameters()):
            setattr(module, name, nn.Parameter(read(f"{path}.{name}"), requires_grad=False))
        *outer, last = path.split(".")
        parent: nn.Module = self
        for name in outer:
            if not hasattr(parent, name):
                parent.add_module(name, Widen() if name == "intermediate" else nn.Module())
            parent = parent.get_submodule(name)
        parent.add_module(last, module)
        return parent if isinstance(parent, Widen) else module
