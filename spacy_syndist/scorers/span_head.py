"""A small trained network on the frozen encoder: phrases, their labels, and tags."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..config.settings import Settings
from ..decoders.cky import cky
from ..encoder.base import Needs
from ..encoder.batch import Batch
from ..text.sentence import Sentence
from ..trees.parse import DUMMY_LABEL, Phrase, parents_first
from .base import Analysis, Scorer

#: A span is a phrase of an n-ary tree if it is at least this likely.
THRESHOLD = 0.4
_WIDTHS = 24
#: The chart is filled a few rows at a time, so that it needs no vector for every span at once.
_SPANS_AT_ONCE = 8192


@dataclass(frozen=True)
class States:
    """A padded batch in context: [rows, tokens, size] and [rows, words, size]."""

    tokens: Tensor
    #: Each word, with what lies just before it, and with what lies just after it.
    starts: Tensor
    ends: Tensor


class BiLSTM(nn.Module):
    """Reverses each row within its length: packed sequences are much slower on a CPU."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(size, size // 2, batch_first=True)
        self.back = nn.LSTM(size, size // 2, batch_first=True)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        rows = torch.arange(len(x), device=x.device)[:, None]
        flip = (lengths[:, None] - 1 - torch.arange(x.shape[1], device=x.device)) % x.shape[1]
        return torch.cat([self.ahead(x)[0], self.back(x[rows, flip])[0][rows, flip]], -1)


class SpanHead(Scorer):
    """``recipe["labels"]`` are unary chains, top first; without them the trees are unlabelled."""

    takes = frozenset({"binary"})
    mean: Tensor
    spread: Tensor

    def __init__(self, settings: Settings, recipe: dict[str, Any]) -> None:
        super().__init__(settings)
        self.needs = Needs(
            hidden=tuple(recipe["layers"]), special_tokens=True, spaced=recipe["spaced"]
        )
        self.labels: list[list[str]] = recipe["labels"]
        self.tags: list[str] = recipe["tags"]
        #: Taking away a sentence's mean vector takes away much of what marks its language.
        self.centred: bool = recipe.get("centred", False)
        self.flat_label = "X" if self.labels else DUMMY_LABEL
        width, size, inner = recipe["width"], recipe["size"], recipe["size"] // 2
        self.mix = nn.Parameter(torch.zeros(len(recipe["layers"]), width))
        self.register_buffer("mean", torch.zeros(len(recipe["layers"]), width))
        self.register_buffer("spread", torch.ones(len(recipe["layers"]), width))
        self.project = nn.Linear(width, size)
        self.lstms = nn.ModuleList(BiLSTM(size) for _ in range(recipe["depth"]))
        self.norm = nn.LayerNorm(size)
        self.edges = nn.Parameter(torch.zeros(2, size))
        self.left, self.right = nn.Linear(2 * size, inner), nn.Linear(2 * size, inner)
        self.widths = nn.Parameter(torch.zeros(_WIDTHS, inner))
        self.bracket = nn.Linear(inner, 1)
        if self.labels:
            self.label = nn.Sequential(
                nn.Linear(4 * size, inner), nn.ReLU(), nn.Linear(inner, len(self.labels))
            )
        if self.tags:
            self.tag = nn.Linear(size, len(self.tags))
        self.dropout = nn.Dropout(0.3)

    def read(self, batch: Batch) -> Tensor:
        return self.blend(torch.stack([batch.hidden(layer) for layer in self.needs.hidden], 2))

    def blend(self, layers: Tensor) -> Tensor:
        """From [..., layers, width] to [..., size]."""
        scale = self.mix.softmax(0) / self.spread
        return self.project(self.dropout((layers * scale).sum(-2) - (self.mean * scale).sum(0)))

    def forward(self, blended: list[Tensor], sentences: list[Sentence]) -> States:
        if self.centred:
            blended = [row - row.mean(0) for row in blended]
        x = pad_sequence(blended, batch_first=True)
        lengths = torch.tensor([len(row) for row in blended], device=x.device)
        for lstm in self.lstms:
            x = x + 2 * lstm(self.dropout(x), lengths)
        x = self.dropout(self.norm(x))
        words = pad_sequence([torch.tensor(s.words) for s in sentences], batch_first=True)
        words, rows = words.to(x.device), torch.arange(len(x), device=x.device)[:, None]
        before = torch.where((words == 0)[..., None], self.edges[0], x[rows, words - 1])
        last = (words + 1 == lengths[:, None])[..., None]
        after = torch.where(last, self.edges[1], x[rows, (words + 1) % x.shape[1]])
        own = x[rows, words]
        return States(x, torch.cat([before, own], -1), torch.cat([own, after], -1))

    def chart(self, states: States) -> Tensor:
        """The logit that words i to j are a phrase: [rows, i, j], filled where i <= j."""
        left, right = self.left(states.starts), self.right(states.ends)
        rows, n, _ = left.shape
        place = torch.arange(n, device=left.device)
        chart = left.new_zeros(rows, n, n)
        step = max(1, _SPANS_AT_ONCE // (rows * n))
        for i in range(0, n, step):
            width = (place[i:] - place[i : i + step, None]).clamp(min=0)
            bucket = torch.minimum(width, 3 * (width + 1).log2().ceil().long()).clamp(
                max=_WIDTHS - 1
            )
            hidden = left[:, i : i + step, None] + right[:, None, i:]
            hidden += nn.functional.embedding(bucket, self.widths)
            chart[:, i : i + step, i:] = self.bracket(hidden.relu_())[..., 0]
        return chart

    def label_logits(self, states: States, spans: list[tuple[int, int, int]]) -> Tensor:
        """For each (row, start, end), the logits of the chains."""
        row, start, end = torch.tensor(spans, device=states.tokens.device).T
        return self.label(torch.cat([states.starts[row, start], states.ends[row, end - 1]], -1))

    def decode(self, features: list[Tensor], sentences: list[Sentence]) -> list[Analysis]:
        states = self(features, sentences)
        chances = self.chart(states).sigmoid().cpu().numpy()
        gains = chances if self.settings.binary else np.maximum(chances - THRESHOLD, 0)
        trees = cky(gains, [len(sentence.words) for sentence in sentences])
        trees = [self._prune(tree, chart) for tree, chart in zip(trees, chances)]
        if self.labels:
            trees = self._name(trees, states)
        tags = self.tag(states.tokens).argmax(-1).tolist() if self.tags else [[]] * len(trees)
        return [
            Analysis(tree, tags=[self.tags[i] for i in row[: len(sentence.tokens)]] or None)
            for tree, row, sentence in zip(trees, tags, sentences)
        ]

    def _prune(self, tree: list[Phrase], chances: NDArray) -> list[Phrase]:
        """Add the confidences; in an n-ary tree, only likely spans stay, single words too."""
        root, *rest = tree
        binary = self.settings.binary
        if not binary and root.end > 1:
            likely = np.flatnonzero(chances.diagonal()[: root.end] >= 0.5)
            rest += [Phrase(i, i + 1) for i in likely.tolist()]
        rest = [Phrase(a, b, DUMMY_LABEL, float(chances[a, b - 1])) for a, b, _, _ in rest]
        kept = [p for p in rest if binary or (p.confidence or 0) >= THRESHOLD]
        return [root._replace(confidence=1.0), *parents_first(kept)]

    def _name(self, trees: list[list[Phrase]], states: States) -> list[list[Phrase]]:
        spans = [(row, p.start, p.end) for row, tree in enumerate(trees) for p in tree]
        best = iter(self.label_logits(states, spans).argmax(-1).tolist())
        return [
            [named for phrase in tree for named in self._chain(phrase, self.labels[next(best)])]
            for tree in trees
        ]

    def _chain(self, phrase: Phrase, chain: list[str]) -> list[Phrase]:
        if self.settings.binary:
            # A span that only makes the tree binary is no phrase of the treebank's kind.
            chain = chain[:1] if (phrase.confidence or 0) >= THRESHOLD else [DUMMY_LABEL]
        return [Phrase(phrase.start, phrase.end, label, phrase.confidence) for label in chain]
