"""Syntactic complexity: the indices of Lu (2010), depth, and the scores of Yngve and Frazier."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from spacy.tokens import Doc

from ..errors import SyndistError, SyndistWarning
from ..text.languages import Grammar, en
from ..text.punctuation import HYPHENS
from ..trees.index import Index, Part
from ..trees.node import ROOT, Node
from .grammars import find_grammar
from .structures import STRUCTURES, count_structures

#: Each index is one count over another.
INDICES = {
    "MLS": ("words", "sentences"),
    "MLT": ("words", "t_units"),
    "MLC": ("words", "clauses"),
    "C/S": ("clauses", "sentences"),
    "VP/T": ("verb_phrases", "t_units"),
    "C/T": ("clauses", "t_units"),
    "DC/C": ("dependent_clauses", "clauses"),
    "DC/T": ("dependent_clauses", "t_units"),
    "T/S": ("t_units", "sentences"),
    "CT/T": ("complex_t_units", "t_units"),
    "CP/T": ("coordinate_phrases", "t_units"),
    "CP/C": ("coordinate_phrases", "clauses"),
    "CN/T": ("complex_nominals", "t_units"),
    "CN/C": ("complex_nominals", "clauses"),
}
_ENGLISH_ONLY = (
    "Lu's counts of clauses, T-units and phrases are defined for English alone. "
    "In other languages, count what clauses(), coordinations() and search() give."
)


@dataclass
class Tally:
    """Running totals, so that a file of any size is measured a Doc at a time."""

    totals: Counter[str] = field(default_factory=Counter)
    depth: int = 0
    max_yngve: int = 0
    #: Whether every tree had labels and tags by which the structures could be counted.
    labelled: bool = True

    def add(self, doc: Doc, index: Index, parts: Sequence[Part]) -> None:
        grammar = en.GRAMMAR
        try:
            grammar = find_grammar(doc, index, "Clauses and T-units", tagged=True)
            problem = "" if grammar is en.GRAMMAR else _ENGLISH_ONLY
        except SyndistError as error:
            problem = str(error)
        if problem:
            self.labelled = False
            warnings.warn(f"Some measures are left empty. {problem}", SyndistWarning, stacklevel=3)
        for part in parts:
            top = index.node(doc, part)
            top.parent = None
            words = _count_words(doc, top, grammar)
            if words:
                self.totals.update(words=words, sentences=1)
                self._add_shape(top, grammar.clauses.labels | grammar.clauses.introduced)
                if self.labelled:
                    self.totals.update(count_structures(top))

    def measures(self) -> dict[str, Any]:
        """A measure is None where it would divide by zero, or needs labels that were missing."""
        totals = self.totals
        counts: dict[str, int | None] = {name: totals[name] for name in ("words", "sentences")}
        counts |= {name: totals[name] if self.labelled else None for name in STRUCTURES}
        return {
            **counts,
            **{name: _ratio(counts[a], counts[b]) for name, (a, b) in INDICES.items()},
            "depth": self.depth,
            "mean_depth": _ratio(totals["depth"], totals["sentences"]),
            "yngve": _ratio(totals["yngve"], totals["leaves"]),
            "max_yngve": self.max_yngve,
            "frazier": _ratio(totals["half_frazier"] / 2, totals["leaves"]),
        }

    def _add_shape(self, top: Node, clauses: frozenset[str]) -> None:
        """A word's Yngve score is the sisters still to come; its Frazier, the phrases it opens."""
        deepest, stack = 0, [(top, 0, 0, 0)]
        while stack:
            node, depth, waiting, opened = stack.pop()
            if node.word:
                deepest, self.max_yngve = max(deepest, depth), max(self.max_yngve, waiting)
                self.totals.update(leaves=1, yngve=waiting, half_frazier=opened)
                continue
            if node.category != ROOT:
                depth += 1
                opened += 3 if node.category in clauses else 2
            children = [child for child in node.children if not child.is_mark]
            for i, child in enumerate(children):
                stack.append((child, depth, waiting + len(children) - 1 - i, 0 if i else opened))
        self.depth = max(self.depth, deepest)
        self.totals["depth"] += deepest


def _count_words(doc: Doc, top: Node, grammar: Grammar) -> int:
    """The parts of a hyphenated word count as one, however it was tokenized."""
    leaves = [node for node in top.nodes() if node.word]
    joints = sum(
        hyphen.word in HYPHENS
        and (hyphen.label in ("HYPH", "") or grammar is not en.GRAMMAR)
        and not (left.is_mark or right.is_mark)
        and not (doc[left.start].whitespace_ or doc[hyphen.start].whitespace_)
        for left, hyphen, right in zip(leaves, leaves[1:], leaves[2:])
    )
    return sum(not leaf.is_mark for leaf in leaves) - joints


def _ratio(above: float | None, below: int | None) -> float | None:
    return above / below if above is not None and below else None
