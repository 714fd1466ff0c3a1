"""The span head: a network's scores for spans, labels and tags, decoded into trees."""

import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..config.recipes import INSIDE_WORD, SpanRecipe
from ..config.resolved import ResolvedSettings
from ..decoders.cky import cky
from ..decoders.grammar import ChildRules
from ..decoders.nary import Decoded, NaryDecoder, Scores
from ..decoders.threshold import THRESHOLD, prune
from ..encoder.batch import Batch
from ..errors import SyndistWarning
from ..text.capitals import fold_capitals
from ..text.sentence import Sentence
from ..trees.parse import DUMMY_LABEL, Phrase
from .base import Analysis, TrainedScorer
from .span_network import SpanNetwork, States

#: The grammar is not searched for a longer sentence, which gets CKY's tree.
MAX_SEARCH_WORDS = 200
#: CKY takes many seconds on a longer sentence.
SLOW_WORDS = 2500
#: The search considers only the likeliest spans: this many for each word, and more.
SPANS_PER_WORD, EXTRA_SPANS = 3, 30


@dataclass(frozen=True)
class Output:
    """The network's output for a batch."""

    sentences: list[Sentence]
    states: States
    #: For each sentence [words, words]: the log odds that words i to j are a phrase. It is minus
    #: infinity where i > j, and where the span may be no phrase.
    charts: list[NDArray]
    #: [rows, tokens, tags]: log probabilities.
    tags: NDArray


class SpanHead(TrainedScorer):
    takes = frozenset({"binary"})

    def __init__(self, settings: ResolvedSettings, recipe: SpanRecipe) -> None:
        super().__init__(settings, recipe)
        self.recipe, self.network = recipe, SpanNetwork(recipe)
        self.needs = self.network.needs
        self.flat_label = "X" if recipe.labels else DUMMY_LABEL
        found = {label for chain in recipe.labels for label in chain}
        self.labels = tuple(
            sorted(found | {DUMMY_LABEL} if settings.binary or not found else found)
        )
        self.tags = frozenset(recipe.tags)
        self._tags = recipe.tags or ("",)
        self._decoder = NaryDecoder(ChildRules(recipe.forbidden or ()), recipe.labels, self._tags)
        #: Whether it has a grammar, and gives the trees that the grammar is about.
        self.searches = recipe.forbidden is not None and not settings.binary

    def load(self, tensors: Mapping[str, Tensor]) -> None:
        self.network.load_state_dict(tensors)

    def prepare(self, sentence: Sentence) -> Sentence:
        return fold_capitals(sentence) if self.recipe.fold_capitals else sentence

    def read(self, batch: Batch) -> Tensor:
        return self.network.blend(self.network.gather(batch))

    def decode(self, features: list[Tensor], sentences: list[Sentence]) -> list[Analysis]:
        return self.best_trees(self.run(features, sentences))

    def run(self, features: list[Tensor], sentences: list[Sentence]) -> Output:
        for sentence in sentences:
            if len(sentence.words) > SLOW_WORDS:
                warnings.warn(
                    f"The sentence that begins {sentence.text[:40]!r} has {len(sentence.words):,} "
                    "words, and may take a minute. Split it, or lower max_words.",
                    SyndistWarning,
                    stacklevel=2,
                )
        states = self.network(features, sentences)
        logits = self.network.chart(states).cpu().numpy()
        logits[:, np.tri(logits.shape[1], k=-1, dtype=bool)] = -np.inf
        charts = [chart[: len(s.words), : len(s.words)] for chart, s in zip(logits, sentences)]
        if self.recipe.forbidden is not None:
            for chart, sentence in zip(charts, sentences):
                _keep_compounds_whole(chart, sentence)
        tags = self.network.tag(states.tokens) if self.recipe.tags else states.tokens[..., :1]
        if INSIDE_WORD in self.tags:
            tags[..., self._tags.index(INSIDE_WORD)] = -torch.inf
        return Output(sentences, states, charts, tags.log_softmax(-1).cpu().numpy())

    def best_trees(self, output: Output) -> list[Analysis]:
        rows = range(len(output.charts))
        found: dict[int, Analysis] = {}
        if self.searches:
            likely = [_spans(chart > 0) for chart in output.charts]
            trees = list(map(self._decoder.greedy, self._scores(output, rows, likely)))
            short = (row for row in rows if len(output.charts[row]) <= MAX_SEARCH_WORDS)
            if hard := [row for row in short if not trees[row]]:
                candidates = [_candidates(output.charts[row]) for row in hard]
                for row, scores in zip(hard, self._scores(output, hard, candidates)):
                    (trees[row],) = self._search(scores, 1)
            found = {row: self._analysis(output, row, t) for row, t in enumerate(trees) if t}
        if rest := [row for row in rows if row not in found]:
            found |= zip(rest, self._by_cky(output, rest))
        return [found[row] for row in rows]

    def search(
        self,
        output: Output,
        row: int,
        k: int = 1,
        *,
        root: str | None = None,
        required: Collection[tuple[int, int]] = (),
    ) -> list[tuple[Analysis, float]]:
        """The ``k`` best trees with their log probabilities.

        ``root`` is the label that they must have on top, and the ``required`` spans of words must
        be phrases.
        """
        chart = output.charts[row]
        (scores,) = self._scores(output, [row], [_candidates(chart, required)])
        if root is not None or required:
            scores = self._decoder.constrain(scores, root, required)
        trees, no_phrase = self._search(scores, k), -float(np.logaddexp(0, chart).sum())
        return [(self._analysis(output, row, tree), tree.score + no_phrase) for tree in trees]

    def _search(self, scores: Scores, k: int) -> list[Decoded]:
        """Only if no tree can be well-formed is the grammar set aside."""
        trees = self._decoder.search(scores, k)
        return trees or replace(self._decoder, grammar=ChildRules()).search(scores, k)

    def _scores(
        self, output: Output, rows: Sequence[int], spans: Sequence[NDArray]
    ) -> list[Scores]:
        labels = self._labels(output, rows, spans)
        return [
            Scores(
                own,
                output.charts[row][own[:, 0], own[:, 1] - 1],
                own_labels,
                output.tags[row, list(output.sentences[row].words)],
            )
            for row, own, own_labels in zip(rows, spans, labels)
        ]

    def _labels(
        self, output: Output, rows: Sequence[int], spans: Sequence[NDArray]
    ) -> list[NDArray]:
        """For each row's [spans, 2], the log probabilities of the chains."""
        counts = [len(own) for own in spans]
        table = np.column_stack([np.repeat(rows, counts), np.concatenate(spans)])
        labels = self.network.label_logits(output.states, table).log_softmax(-1)
        return np.split(labels.cpu().numpy(), np.cumsum(counts)[:-1])

    def _analysis(self, output: Output, row: int, tree: Decoded) -> Analysis:
        starts, ends, labels, _ = zip(*tree.phrases)
        logits = output.charts[row][starts, np.subtract(ends, 1)]
        whole = np.subtract(ends, starts) == ends[0]
        confidences = np.where(whole, 1.0, self._probabilities(logits)).tolist()
        phrases = list(map(Phrase, starts, ends, labels, confidences))
        tags = self._best_tags(output, row)
        for word, tag in zip(output.sentences[row].words, tree.tags):
            tags[word] = tag
        return Analysis(phrases, tags=tags if self.recipe.tags else None)

    def _by_cky(self, output: Output, rows: list[int]) -> list[Analysis]:
        """Spans first, and then the likeliest labels and tags, each on its own."""
        binary, sizes = self.settings.binary, [len(output.charts[row]) for row in rows]
        logits = np.full((len(rows), max(sizes), max(sizes)), -np.inf, np.float32)
        for chart, row, size in zip(logits, rows, sizes):
            chart[:size, :size] = output.charts[row]
        chances = self._probabilities(logits)
        gains = chances if binary else np.maximum(chances - THRESHOLD, 0)
        trees = cky(np.where(np.isfinite(logits), gains, np.float32(-1e4)), sizes)
        trees = [prune(tree, chart, binary=binary) for tree, chart in zip(trees, chances)]
        if self.recipe.labels:
            spans = [np.array([phrase[:2] for phrase in tree]) for tree in trees]
            trees = [
                [named for pair in zip(tree, labels.argmax(1)) for named in self._name(*pair)]
                for tree, labels in zip(trees, self._labels(output, rows, spans))
            ]
        return [
            Analysis(tree, tags=self._best_tags(output, row) if self.recipe.tags else None)
            for tree, row in zip(trees, rows)
        ]

    def _name(self, phrase: Phrase, best: int) -> list[Phrase]:
        chain = self.recipe.labels[best]
        if self.settings.binary:
            # A span that only makes the tree binary is no phrase of the treebank's kind.
            chain = chain[:1] if (phrase.confidence or 0) >= THRESHOLD else (DUMMY_LABEL,)
        return [phrase._replace(label=label) for label in chain]

    def _best_tags(self, output: Output, row: int) -> list[str]:
        best = output.tags[row, : len(output.sentences[row].tokens)].argmax(1)
        return [self._tags[i] for i in best.tolist()]

    def _probabilities(self, logits: NDArray) -> NDArray:
        slope, intercept = self.recipe.calibration
        return torch.from_numpy(slope * logits + intercept).sigmoid().numpy()


def _candidates(chart: NDArray, required: Collection[tuple[int, int]] = ()) -> NDArray[np.int64]:
    """The spans that a search considers."""
    count = min(SPANS_PER_WORD * len(chart) + EXTRA_SPANS, int(np.isfinite(chart).sum()))
    chosen = np.zeros(chart.shape, bool)
    chosen.flat[np.argpartition(-chart, count - 1, None)[:count]] = True
    for start, end in required:
        chosen[start, end - 1] = True
    return _spans(chosen)


def _spans(chosen: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The whole sentence's (start, end), and then those of a chart's other chosen cells."""
    size = len(chosen)
    others = [cell for cell in np.flatnonzero(chosen).tolist() if cell != size - 1]
    return np.array([(cell // size, cell % size + 1) for cell in (size - 1, *others)], np.int64)


def _keep_compounds_whole(chart: NDArray, sentence: Sentence) -> None:
    """No span may join part of ``re-entered`` to words outside it."""
    joined = sentence.compound_gaps()
    if any(joined):
        compound = np.cumsum([0, *np.logical_not(joined)])
        cuts = np.array([False, *joined])[:, None] | np.array([*joined, False])
        chart[cuts & (compound[:, None] != compound)] = -np.inf
