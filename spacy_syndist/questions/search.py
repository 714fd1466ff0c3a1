"""Finding the nodes that match a pattern, with nltk.tgrep."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any, Self

import nltk
from nltk.tgrep import tgrep_compile
from spacy.tokens import Doc, Span

from ..errors import LimitError, SettingsError, SyndistWarning
from ..text.languages import Grammar, en
from ..trees import penn
from ..trees.index import Index, Part
from ..trees.node import ROOT, Node
from .grammars import UNLABELLED, find_grammar, is_unlabelled
from .heads import head_child
from .patterns import Description, Translation
from .phrases import recased

#: For these relations nltk recurses, and takes time that grows with the cube of the depth.
MAX_DEPTH = 200
_WALKS = ("<<", "<+", ">>,", ">>'", ">>-", ">>`", ".", ",")


class _Node(nltk.Tree):
    """What tgrep uses of a ParentedTree. A word is a node too, so it has relations of its own."""

    is_word = False
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__

    def __init__(self, name: str, up: Any, node: Node) -> None:
        self.name, self.up, self.real = name, up, node
        if up is not None:
            up.append(self)

    def walk(self) -> Iterator[Self]:
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node)

    def ancestors(self) -> Iterator[Self]:
        node = self
        while (node := node.up) is not None:
            yield node

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple | list):
            return reduce(list.__getitem__, index, self)
        return list.__getitem__(self, index)

    def treepositions(self, order: str = "preorder") -> list[tuple[int, ...]]:
        return self._positions

    @cached_property
    def _positions(self) -> list[tuple[int, ...]]:
        return [(), *((i, *below) for i, child in enumerate(self) for below in child._positions)]

    def parent(self) -> Self | None:
        return self.up

    def parent_index(self) -> int:
        return self.up.index(self) if self.up else 0

    def left_sibling(self) -> Self | None:
        i = self.parent_index()
        return self.up[i - 1] if self.up and i else None

    def right_sibling(self) -> Self | None:
        i = self.parent_index() + 1
        return self.up[i] if self.up and i < len(self.up) else None

    def root(self) -> Self:
        return [self, *self.ancestors()][-1]

    def treeposition(self) -> tuple[int, ...]:
        return tuple(node.parent_index() for node in [self, *self.ancestors()][-2::-1])


class Pattern:
    def __init__(self, text: str) -> None:
        self._read = Translation(text)
        try:
            # nltk calls pyparsing by its old names.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                # Only a pattern that defines a macro can be handed others.
                self._matches = tgrep_compile(f"@ any *; {self._read.tgrep}")
        except RecursionError:
            raise SettingsError("The pattern has too many relations. Search in steps.") from None
        self._walks = any(relation.startswith(_WALKS) for relation in self._read.relations)
        self._heads = any(relation.endswith("#") for relation in self._read.relations)
        self._accepts = [lru_cache(4096)(_test(d)) for d in self._read.descriptions]

    def search(self, doc: Doc, index: Index, parts: Sequence[Part]) -> Iterator[Span]:
        grammar = find_grammar(doc, index, "Heads") if self._heads else None
        self._warn(index)
        macros = {str(i): self._macro(i, grammar) for i in range(len(self._accepts))}
        first = self._accepts[0]
        for part in parts:
            top, mirror = index.node(doc, part, traces=True), dict[Any, _Node]()
            for real in top.root().nodes():
                mirror[real] = _Node(real.name, mirror.get(real.parent), real)
            nodes = self._nodes(mirror[top])
            for node in nodes:
                if first(node.name, node.is_word) and self._matches(node, macros):
                    yield Span(
                        doc, node.real.start, node.real.end, "" if node.is_word else node.name
                    )
            # With no cycles left they are freed at once, and the collector has nothing to do.
            for node in nodes:
                node.up = None

    def _nodes(self, top: _Node) -> list[_Node]:
        """The nodes that may be reported, once their sentence has its words and its ``ROOT``."""
        root = top.root()
        if ROOT in self._read.literals:
            if root.real.category != ROOT:
                root.up = _Node(ROOT, None, Node(ROOT, start=root.real.start, end=root.real.end))
                root.up.append(root)
                top, root = root.up if top is root else top, root.up
            root.name = ROOT
        nodes = []
        for node in root.walk():
            nodes.append(node)
            if node.real.word and not node.is_word:
                node.name = node.name or penn.NO_TAG
                _Node(node.real.word, node, node.real).is_word = True
        if self._walks and len(nodes) > MAX_DEPTH:
            _check_depth(nodes)
        return nodes if top is root else list(top.walk())

    def _macro(self, number: int, grammar: Grammar | None) -> Callable[..., bool]:
        accepts, description = self._accepts[number], self._read.descriptions[number]

        def matches(node: _Node, _: Any, bound: dict[int, _Node]) -> bool:
            bound[number] = node
            return (
                accepts(node.name, node.is_word)
                and (description.same_as is None or bound[description.same_as] is node)
                and (not description.relation or _related(node, description, bound, grammar))
            )

        return matches

    def _warn(self, index: Index) -> None:
        literals, labels = self._read.literals, en.GRAMMAR.labels | index.labels
        if is_unlabelled(index) and literals & en.GRAMMAR.labels:
            advice = UNLABELLED
        elif meant := [label for name in literals if name[1:] and (label := recased(name, labels))]:
            advice = f"Letter case matters: write {min(meant)}."
        else:
            return
        warnings.warn(f"The pattern may never match. {advice}", SyndistWarning, stacklevel=4)


compile_pattern = lru_cache(64)(Pattern)


def _test(description: Description) -> Callable[[str, bool], bool]:
    def accepts(name: str, is_word: bool) -> bool:
        bare = description.bare and not is_word
        return bool(description.accepts(penn.bare_label(name) if bare else name))

    return accepts


def _related(node: _Node, wanted: Description, bound: dict[int, _Node], grammar: Any) -> bool:
    """Whether every step between the two nodes is to a head, or through the nodes wanted."""
    assert wanted.relation
    relation, left = wanted.relation
    high, low = (bound[left], node) if relation[0] == "<" else (node, bound[left])
    for above in low.ancestors():
        if wanted.between is None:
            if above.real.children and head_child(above.real, grammar) is not low.real:
                return False
        elif above is not high and not _test(wanted.between)(above.name, False):
            return False
        if above is high:
            break
        low = above
    return True


def _check_depth(nodes: list[_Node]) -> None:
    depths: dict[_Node | None, int] = {None: 0}
    for node in nodes:
        depths[node] = depths[node.up] + 1
    if max(depths.values()) > MAX_DEPTH:
        raise LimitError(
            f"A tree is over the limit of {MAX_DEPTH} levels for <<, <+ and the relations of "
            "order. Search it with <, >, >> and $, or use phrases()."
        )
