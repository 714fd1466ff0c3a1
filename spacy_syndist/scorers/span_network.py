"""The span classifier's network: from an encoder's layers to scores for spans, labels and tags."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from ..config.recipes import SpanRecipe
from ..encoder.base import Needs
from ..encoder.batch import Batch
from ..errors import ModelError
from .layout import Layout

_WIDTHS = 24
#: The chart is filled a few rows at a time, so that it needs no vector for every span at once.
_CPU_SPANS_AT_ONCE, _GPU_SPANS_AT_ONCE = 2**12, 2**20


class States(NamedTuple):
    """The vectors of a padded batch, after the BiLSTM layers."""

    #: [rows, tokens, size].
    tokens: Tensor
    #: [rows, words, 2 * size]: each word with the token before it, and with the token after it.
    starts: Tensor
    ends: Tensor
    #: What each word adds to the label network's first layer, as a span's start and as its end.
    label_parts: tuple[Tensor, Tensor] | None


class BiLSTM(nn.Module):
    """A bidirectional LSTM that reverses each padded row itself, as packing is slow on a CPU."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(size, size // 2, batch_first=True)
        self.back = nn.LSTM(size, size // 2, batch_first=True)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        rows = torch.arange(len(x), device=x.device)[:, None]
        flip = (lengths[:, None] - 1 - torch.arange(x.shape[1], device=x.device)) % x.shape[1]
        return torch.cat([self.ahead(x)[0], self.back(x[rows, flip])[0][rows, flip]], -1)


class SpanNetwork(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, recipe: SpanRecipe, dropout: float = 0) -> None:
        super().__init__()
        self.recipe = recipe
        self.needs = Needs(
            recipe.layers, special_tokens=True, spaced=recipe.spaced, lone_spaces=recipe.lone_spaces
        )
        width, size, inner = recipe.width, recipe.size, recipe.size // 2
        self.mix = nn.Parameter(torch.zeros(len(recipe.layers), width))
        self.register_buffer("mean", torch.zeros(len(recipe.layers), width))
        self.register_buffer("spread", torch.ones(len(recipe.layers), width))
        if recipe.cased:
            self.case = nn.Parameter(torch.zeros(4, size))
        self.project = nn.Linear(width, size)
        self.lstms = nn.ModuleList(BiLSTM(size) for _ in range(recipe.depth))
        self.norm = nn.LayerNorm(size)
        self.edges = nn.Parameter(torch.zeros(2, size))
        self.left, self.right = nn.Linear(2 * size, inner), nn.Linear(2 * size, inner)
        self.widths = nn.Parameter(torch.zeros(_WIDTHS, inner))
        self.bracket = nn.Linear(inner, 1)
        if recipe.labels:
            self.label = nn.Sequential(
                nn.Linear(4 * size, inner), nn.ReLU(), nn.Linear(inner, len(recipe.labels))
            )
        if recipe.tags:
            self.tag = nn.Linear(size, len(recipe.tags))
        self.dropout = nn.Dropout(dropout)

    def gather(self, batch: Batch) -> Tensor:
        """The layers that it reads: [rows, tokens, layers, width]."""
        layers = torch.stack([batch.hidden(layer) for layer in self.needs.hidden], 2)
        if layers.shape[-1] != self.recipe.width:
            raise ModelError(
                f"The weights fit an encoder of width {self.recipe.width}, and this one's is "
                f"{layers.shape[-1]}. Use the encoder that they were trained with."
            )
        return layers

    def blend(self, layers: Tensor) -> Tensor:
        """Standardise, mix and project the layers: from [..., layers, width] to [..., size]."""
        scale = self.mix.softmax(0) / self.spread
        return self.project(self.dropout((layers * scale).sum(-2) - (self.mean * scale).sum(0)))

    def forward(self, blended: Tensor, layout: Layout) -> States:
        """``blended`` is [rows, tokens, size], padded with zeros."""
        x, (lengths, words, cases) = blended, layout
        if self.recipe.centred:
            x = x - x.sum(1, keepdim=True) / lengths[:, None, None]
        if self.recipe.cased:
            # Indexing would add up the gradients in an order that the threads decide.
            x = x + nn.functional.embedding(cases, self.case)
        for lstm in self.lstms:
            x = x + 2 * lstm(self.dropout(x), lengths)
        x = self.dropout(self.norm(x))
        rows = torch.arange(len(x), device=x.device)[:, None]
        before = torch.where((words == 0)[..., None], self.edges[0], x[rows, words - 1])
        last = (words + 1 == lengths[:, None])[..., None]
        after = torch.where(last, self.edges[1], x[rows, (words + 1) % x.shape[1]])
        own = x[rows, words]
        starts, ends = torch.cat([before, own], -1), torch.cat([own, after], -1)
        return States(x, starts, ends, self._label_parts(starts, ends))

    def chart(self, states: States) -> Tensor:
        """The logit that words i to j are a phrase: [rows, i, j], filled where i <= j."""
        left, right = self.left(states.starts), self.right(states.ends)
        rows, n, _ = left.shape
        place = torch.arange(n, device=left.device)
        chart = left.new_zeros(rows, n, n)
        step = max(1, (_CPU_SPANS_AT_ONCE if left.is_cpu else _GPU_SPANS_AT_ONCE) // (rows * n))
        for i in range(0, n, step):
            width = (place[i:] - place[i : i + step, None]).clamp(min=0)
            bucket = torch.minimum(width, 3 * (width + 1).log2().ceil().long()).clamp(
                max=_WIDTHS - 1
            )
            hidden = left[:, i : i + step, None] + right[:, None, i:]
            hidden += nn.functional.embedding(bucket, self.widths)
            chart[:, i : i + step, i:] = self.bracket(hidden.relu_())[..., 0]
        return chart

    def label_logits(self, states: States, spans: Tensor) -> Tensor:
        """From [spans, 3], each a row, a start and an end, to the logits of the chains."""
        row, start, end = spans.T
        first = row * states.starts.shape[1]
        assert states.label_parts
        starts, ends = states.label_parts
        hidden = nn.functional.embedding(first + start, starts)
        hidden += nn.functional.embedding(first + end - 1, ends)
        return self.label[2](hidden.relu_())

    def _label_parts(self, starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor] | None:
        """Apply the first layer once a word, since a search labels several times as many spans."""
        if not self.recipe.labels:
            return None
        layer = cast(nn.Linear, self.label[0])
        for_start, for_end = layer.weight.chunk(2, 1)
        return (
            nn.functional.linear(starts.flatten(0, 1), for_start, layer.bias),
            nn.functional.linear(ends.flatten(0, 1), for_end),
        )
