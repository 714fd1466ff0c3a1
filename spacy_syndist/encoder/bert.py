"""BERT and RoBERTa as plain torch modules, which give hidden states alone.

They exist for speed. Importing transformers' implementation takes longer than all the rest of a
first parse, and it computes on padding, which these layers skip on a CPU. The parameters have the
same names in both, so either reads the other's files, and the tests compare their outputs.
"""

from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention


class Run(NamedTuple):
    """Consecutive rows of one length."""

    rows: int
    length: int
    #: [rows, 1, 1, length]: which pieces are not padding. None if none is.
    mask: Tensor | None = None


class BertOutput(NamedTuple):
    #: The embeddings, and then each layer's output: [rows, pieces, width]. On a CPU the rows stand
    #: end to end without their padding: [pieces, width].
    hidden_states: tuple[Tensor, ...]


class Embeddings(nn.Module):
    def __init__(self, config: Any) -> None:
        super().__init__()
        width = config.hidden_size
        # RoBERTa counts its positions from after the id of the padding.
        padding = None if config.model_type == "bert" else config.pad_token_id
        self.word_embeddings = _table(config.vocab_size, width)
        self.position_embeddings = _table(config.max_position_embeddings, width, padding)
        self.token_type_embeddings = _table(config.type_vocab_size, width)
        self.LayerNorm = nn.LayerNorm(width, config.layer_norm_eps)
        self._first_position = 0 if padding is None else padding + 1

    def forward(self, ids: Tensor, places: Tensor) -> Tensor:
        positions = self.position_embeddings(places + self._first_position)
        words = self.word_embeddings(ids) + self.token_type_embeddings.weight[0]
        return self.LayerNorm(words + positions)


class SelfAttention(nn.Module):
    def __init__(self, config: Any) -> None:
        super().__init__()
        self.heads, width = config.num_attention_heads, config.hidden_size
        self.query, self.key, self.value = (nn.Linear(width, width) for _ in range(3))

    def forward(self, x: Tensor, runs: list[Run]) -> Tensor:
        """Attend within each row of [pieces, width]."""
        sizes = [run.rows * run.length for run in runs]
        projected = (layer(x).split(sizes) for layer in (self.query, self.key, self.value))
        attended = []
        for (rows, length, mask), *parts in zip(runs, *projected):
            query, key, value = (
                p.view(rows, length, self.heads, -1).transpose(1, 2) for p in parts
            )
            mixed = scaled_dot_product_attention(query, key, value, mask)
            attended.append(mixed.transpose(1, 2).reshape_as(parts[0]))
        return torch.cat(attended)


class Intermediate(nn.Module):
    """The feed-forward network's first layer and its GELU, which ``precision`` fuses."""

    def __init__(self, config: Any) -> None:
        super().__init__()
        self.dense = nn.Linear(config.hidden_size, config.intermediate_size)

    def forward(self, x: Tensor) -> Tensor:
        return gelu(self.dense(x))


class Residual(nn.Module):
    """Projects a sublayer's result, adds the sublayer's input, and normalises the sum."""

    def __init__(self, config: Any, inputs: int) -> None:
        super().__init__()
        self.dense = nn.Linear(inputs, config.hidden_size)
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)

    def forward(self, result: Tensor, x: Tensor) -> Tensor:
        return self.LayerNorm(self.dense(result).add_(x))


class Layer(nn.Module):
    def __init__(self, config: Any) -> None:
        super().__init__()
        parts = {"self": SelfAttention(config), "output": Residual(config, config.hidden_size)}
        self.attention = nn.ModuleDict(parts)
        self.intermediate = Intermediate(config)
        self.output = Residual(config, config.intermediate_size)

    def forward(self, x: Tensor, runs: list[Run]) -> Tensor:
        x = self.attention["output"](self.attention["self"](x, runs), x)
        return self.output(self.intermediate(x), x)


class Bert(nn.Module):
    def __init__(self, config: Any) -> None:
        super().__init__()
        self.config = config
        self.embeddings = Embeddings(config)
        layers = nn.ModuleList(Layer(config) for _ in range(config.num_hidden_layers))
        self.encoder: Any = nn.ModuleDict({"layer": layers})

    @property
    def device(self) -> torch.device:
        return self.embeddings.word_embeddings.weight.device

    def train(self, mode: bool = True) -> Self:
        """It has no dropout, so the backend need not visit every module twice a batch."""
        return self

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> BertOutput:
        """Both are [rows, pieces], padded on the right."""
        run = self.without_padding if input_ids.is_cpu else self.with_padding
        return BertOutput(tuple(run(input_ids, attention_mask)))

    def without_padding(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        """The hidden states, by the least arithmetic: the layers see the pieces end to end."""
        rows, places = mask.nonzero(as_tuple=True)
        runs = [Run(len(list(run)), length) for length, run in groupby(mask.sum(1).tolist())]
        return self._states(ids[rows, places], places, runs)

    def with_padding(self, ids: Tensor, mask: Tensor) -> list[Tensor]:
        """The hidden states, by the fewest operations, since a GPU waits for each to be sent."""
        rows, length = ids.shape
        places = torch.arange(length, device=ids.device).repeat(rows)
        runs = [Run(rows, length, mask.bool()[:, None, None])]
        return [state.view(rows, length, -1) for state in self._states(ids.flatten(), places, runs)]

    def _states(self, ids: Tensor, places: Tensor, runs: list[Run]) -> list[Tensor]:
        states = [self.embeddings(ids, places)]
        for layer in self.encoder["layer"]:
            states.append(layer(states[-1], runs))
        return states

    def save_pretrained(self, folder: Path) -> None:
        """Write the files that transformers writes for a model."""
        self.config.save_pretrained(folder)
        safetensors.torch.save_file(
            self.state_dict(), folder / "model.safetensors", {"format": "pt"}
        )


def is_plain_bert(config: Any) -> bool:
    """Whether these layers compute what the model of this transformers config does."""
    return (
        config.model_type in ("bert", "roberta", "xlm-roberta")
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def load_bert(config: Any, file: str) -> Bert | None:
    """Read the layers that ``config`` counts. None if the file names its tensors in another way."""
    model = _without_values(config)
    with safetensors.safe_open(file, "pt") as stored:
        keys = {key.removeprefix("bert.").removeprefix("roberta."): key for key in stored.keys()}  # noqa: SIM118
        if not keys.keys() >= model.state_dict().keys():
            return None
        tensors = {name: stored.get_tensor(keys[name]).float() for name in model.state_dict()}
    model.load_state_dict(tensors, assign=True)
    return model


def zeroed_bert(config: Any) -> Bert:
    """A model whose parameters are all zero, for a weights file to add the whole of them to."""
    model = _without_values(config)
    zeros = {name: torch.zeros(tensor.shape) for name, tensor in model.state_dict().items()}
    model.load_state_dict(zeros, assign=True)
    return model


def _without_values(config: Any) -> Bert:
    """The meta device spares drawing random weights that would only be replaced."""
    with torch.device("meta"):
        return Bert(config).requires_grad_(False)


def _table(rows: int, width: int, padding: int | None = None) -> nn.Embedding:
    """An embedding that is not initialised, which even on the meta device takes a second."""
    return nn.Embedding.from_pretrained(torch.empty(rows, width), padding_idx=padding)
