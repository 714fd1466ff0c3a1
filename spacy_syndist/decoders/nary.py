"""The likeliest labelled trees that a grammar accepts, with any number of children to a phrase.

A tree's log probability is a sum over independent choices: whether each span is a phrase, each
phrase's chain of labels, and each word's tag. Taking the best of every choice nearly always gives
a well-formed tree. Otherwise, and for the runners-up, a chart is searched. It drops whatever falls
more than a margin short of those best choices, and the margin grows until enough trees are within
it, so the result is exact.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..trees.parse import Phrase, find_parents, parents_first
from .grammar import LAST, START, TAG, ChildRules, after

Chain = tuple[str, ...]
#: The model holds only its likeliest labelled spans and tags: this many for each word, and more.
OPTIONS_PER_WORD, EXTRA_OPTIONS = 4, 150
_REQUIRED = 1e6
_MARGINS = (2, 4, 6, 9, 13, 20, _REQUIRED / 2)


@dataclass(frozen=True)
class Scores:
    """One sentence's scores. The first of the spans is the whole sentence."""

    #: [spans, 2]: start and end, in words.
    spans: NDArray[np.int64]
    #: [spans]: the log odds of being a phrase.
    logits: NDArray
    #: [spans, chains] and [words, tags]: log probabilities.
    labels: NDArray
    tags: NDArray
    #: [spans]: whether it must be a phrase.
    required: NDArray[np.bool_] | None = None


class Decoded(NamedTuple):
    #: The log probability, less that of no span being a phrase.
    score: float
    phrases: list[Phrase]
    tags: tuple[str, ...]


#: Partial trees by their (start, end, chain) triples, each with its score and its best tags.
_Cell = dict[tuple[tuple[int, int, Chain], ...], tuple[float, tuple[str, ...]]]
#: A finished child: where it ends, its symbol, and its best analyses.
_Child = tuple[int, str, _Cell]
#: The phrases that may begin at one word: by their end, each chain with its gain.
_Phrases = dict[int, list[tuple[Chain, float]]]
_NOTHING: _Cell = {(): (0.0, ())}


@dataclass(frozen=True)
class NaryDecoder:
    grammar: ChildRules
    chains: Sequence[Chain]
    tags: Sequence[str]

    def greedy(self, scores: Scores) -> Decoded | None:
        """The best of every choice, if they make a well-formed tree, which is then the best one."""
        gains = scores.logits + scores.labels.max(1)
        kept = np.flatnonzero((gains > 0) | (np.arange(len(gains)) == 0))
        chosen = zip(scores.spans[kept].tolist(), scores.labels[kept].argmax(1).tolist())
        phrases = parents_first(
            Phrase(start, end, label) for (start, end), i in chosen for label in self.chains[i]
        )
        tags = tuple(self.tags[i] for i in scores.tags.argmax(1).tolist())
        if find_parents(phrases) is None or not self.grammar.accepts(phrases, tags):
            return None
        return Decoded(float(gains[kept].sum() + scores.tags.max(1).sum()), phrases, tags)

    def constrain(
        self, scores: Scores, root: str | None, required: Collection[tuple[int, int]]
    ) -> Scores:
        """Scores under which every tree has that label on top, and those spans as phrases."""
        labels = scores.labels.copy()
        if root is not None:
            labels[0, [chain[0] != root for chain in self.chains]] = -np.inf
        wanted = np.array([tuple(span) in required for span in scores.spans.tolist()])
        # Even a span that the model rules out has to have a score.
        logits = np.where(wanted & np.isinf(scores.logits), 0, scores.logits)
        if required:
            logits[_crossing(scores.spans, scores.spans[wanted]).any(1)] = -np.inf
        return replace(scores, labels=labels, logits=logits, required=wanted)

    def search(self, scores: Scores, k: int = 1) -> list[Decoded]:
        """The ``k`` best, or as many as there are. Any two differ in a phrase, not just in tags."""
        options = _Options(scores)
        for margin in _MARGINS:
            found = self._chart(options, margin, k)
            if len(found) == k:
                break
        return [
            Decoded(
                score + options.constant,
                [Phrase(start, end, label) for start, end, chain in spans for label in chain],
                tags,
            )
            for spans, (score, tags) in found.items()
        ]

    @cached_property
    def _sound_chains(self) -> list[bool]:
        return [
            all(self.grammar.allows(above, START, below + LAST) for above, below in pairwise(chain))
            for chain in self.chains
        ]

    def _chart(self, options: "_Options", margin: float, k: int) -> _Cell:
        """The best analyses of the whole sentence that are within the margin."""
        children: list[list[_Child]] = [[] for _ in range(options.size + 1)]
        for word, tag, score in options.tags(margin):
            name = self.tags[tag]
            children[word].append((word + 1, TAG + name, {(): (score, (name,))}))
        phrases: list[_Phrases] = [{} for _ in range(options.size)]
        for start, end, chain, gain in options.phrases(margin):
            if self._sound_chains[chain]:
                phrases[start].setdefault(end, []).append((self.chains[chain], gain))
        floors, best = (options.at_stake - margin - 1e-6).tolist(), options.best.tolist()
        for start in reversed(range(options.size)):
            if phrases[start]:
                self._build(start, phrases[start], children, floors[start], best[start], k)
        roots: _Cell = {}
        for end, symbol, cell in children[0]:
            if end == options.size and not symbol.startswith(TAG):
                _add(roots, cell)
        return dict(nlargest(k, roots.items(), key=lambda item: item[1][0]))

    def _build(
        self,
        start: int,
        phrases: _Phrases,
        children: list[list[_Child]],
        floors: list[float],
        best: list[float],
        k: int,
    ) -> None:
        """Add the phrases that begin at ``start`` to its children, the shortest first."""
        allows = self.grammar.allows
        reach = {chain[-1]: end for end in sorted(phrases) for chain, _ in phrases[end]}
        #: By end, parent and context: the runs of children from ``start`` up to there.
        runs: dict[int, dict[str, dict[str, _Cell]]] = defaultdict(lambda: defaultdict(dict))

        #: By end and parent: those runs that make a whole phrase.
        whole: dict[tuple[int, str], _Cell] = defaultdict(dict)

        def extend(parent: str, context: str, cell: _Cell, more: list[_Child]) -> None:
            for end, symbol, child in more:
                if end <= reach[parent] and (joined := _join(cell, child, floors[end])):
                    if end in phrases and allows(parent, context, symbol + LAST):
                        _add(whole[end, parent], joined)
                    if end < reach[parent] and allows(parent, context, symbol):
                        _add(runs[end][parent].setdefault(after(context, symbol), {}), joined)

        for parent in reach:
            extend(parent, START, _NOTHING, children[start])
        for end in range(start + 1, max(phrases) + 1):
            if end not in phrases and end not in runs:
                continue
            closed: dict[str, _Cell] = defaultdict(dict)
            for chain, gain in phrases.get(end, ()):
                phrase: _Cell = {((start, end, chain),): (gain, ())}
                inside = whole[end, chain[-1]]
                _add(closed[chain[0]], _join(phrase, inside, floors[end] + best[end]))
            new = [(end, symbol, _best(cell, k)) for symbol, cell in closed.items() if cell]
            children[start] += new
            for parent, farthest in reach.items():
                if farthest > end:
                    extend(parent, START, _NOTHING, new)
                    for context, cell in runs[end][parent].items():
                        extend(parent, context, _best(cell, k), children[end])


class _Options:
    """The labelled spans and the tags, each with its regret: the least that choosing it loses."""

    def __init__(self, scores: Scores) -> None:
        self.size = size = len(scores.tags)
        self._spans = scores.spans
        self._gains = scores.logits[:, None] + scores.labels.astype(np.float64)
        self._tags = scores.tags - scores.tags.max(1, keepdims=True).astype(np.float64)
        # Where a span is no choice, only its label counts. A required one is worth more than any
        # tree could lose by it.
        fixed = np.zeros(len(self._gains), bool) if scores.required is None else scores.required
        worth = np.where(np.arange(len(fixed)) == 0, 0, _REQUIRED)
        shift = (self._gains.max(1) - worth)[fixed | (worth == 0)]
        self._gains[fixed | (worth == 0)] -= shift[:, None]
        self.constant = float(shift.sum() + scores.tags.max(1).sum())
        best = self._gains.max(1).clip(min=0)
        likely, gain = scores.spans[best > 0], best[best > 0]
        #: [start, end]: the span's best gain, or 0 where it is better left out.
        self.best = own = np.zeros((size + 1, size + 1))
        own[likely[:, 0], likely[:, 1]] = gain
        within, crossing = _gains_by_range(own)
        self._regrets = (best + crossing[tuple(scores.spans.T)])[:, None] - self._gains
        #: [start, end]: what a run of children over that range has to make up for. That is the
        #: gain of the shorter phrases within it, and of those that it rules out.
        self.at_stake = within - own + crossing
        regrets = np.concatenate([self._regrets.ravel(), -self._tags.ravel()])
        regrets = regrets[np.isfinite(regrets)]
        needed = size + len(gain) + 1
        last = min(needed + OPTIONS_PER_WORD * size + EXTRA_OPTIONS, len(regrets)) - 1
        self._limit = np.partition(regrets, last)[last]

    def phrases(self, margin: float) -> list[tuple[int, int, int, float]]:
        span, chain = np.nonzero(self._regrets <= min(margin, self._limit))
        start, end = self._spans[span].T.tolist()
        return list(zip(start, end, chain.tolist(), self._gains[span, chain].tolist()))

    def tags(self, margin: float) -> list[tuple[int, int, float]]:
        word, tag = np.nonzero(-self._tags <= min(margin, self._limit))
        return list(zip(word.tolist(), tag.tolist(), self._tags[word, tag].tolist()))


def _gains_by_range(own: NDArray) -> tuple[NDArray, NDArray]:
    """From each span's gain, the sums over the spans within each range, and those across it."""
    within = own[::-1].cumsum(0)[::-1].cumsum(1)
    around = own[:, ::-1].cumsum(1)[:, ::-1].cumsum(0)
    overlapping = within[0, -1] - within[0, :, None] - within[:, -1]
    return within, overlapping - within - around + own


def _crossing(spans: NDArray, others: NDArray) -> NDArray[np.bool_]:
    """[spans, others]: whether the two overlap, with neither inside the other."""
    (a, b), (c, d) = spans.T[..., None], others.T
    return ((a < c) & (c < b) & (b < d)) | ((c < a) & (a < d) & (d < b))


def _join(left: _Cell, right: _Cell, floor: float) -> _Cell:
    return {
        spans + more: (score + gain, tags + more_tags)
        for spans, (score, tags) in left.items()
        for more, (gain, more_tags) in right.items()
        if score + gain >= floor
    }


def _add(cell: _Cell, new: _Cell) -> None:
    for spans, analysis in new.items():
        if spans not in cell or cell[spans][0] < analysis[0]:
            cell[spans] = analysis


def _best(cell: _Cell, k: int) -> _Cell:
    return cell if len(cell) <= k else dict(nlargest(k, cell.items(), key=lambda item: item[1][0]))
