"""A sentence as linked nodes, which is how the questions about it are most easily put."""

from collections.abc import Container, Iterator
from typing import Any, Self, TypeVar

from spacy.tokens import Doc, Span

from ..text.languages import Grammar
from ..text.punctuation import is_mark
from ..trees import penn
from ..trees.index import Index, Part

ROOT = "ROOT"
_TRACE = "-NONE-"


class Node(list[Any]):
    """A phrase and its children, or a token under its tag."""

    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__  # type: ignore[assignment]

    def __init__(self, name: str, up: Self | None, start: int, end: int, word: str = "") -> None:
        #: The label or tag as written, and the token's text, which no phrase has.
        self.name, self.word = name, word
        self.up, self.start, self.end = up, start, end
        if up is not None:
            up.append(self)

    @property
    def category(self) -> str:
        """The label without function tags. Every wrapper around a sentence is ``ROOT``."""
        if self.name in penn.WRAPPERS and not self.word:
            return ROOT
        return self.name if self.name.isalpha() else penn.bare_label(self.name)

    @property
    def is_mark(self) -> bool:
        return bool(self.word) and self.name != "POS" and is_mark(self.word)

    @property
    def form(self) -> str:
        """The word as a grammar lists it."""
        return self.word.lower().replace("’", "'")

    def role(self, grammar: Grammar) -> str:
        """The category as the grammar's rules write it."""
        category = self.category
        return f"{category}/" if self.word and category in grammar.homonyms else category

    def is_among(self, names: Container[str]) -> bool:
        """By its category or its word."""
        return self.category in names or self.form in names

    def walk(self) -> Iterator[Self]:
        """This node and all under it, parents first."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node)

    def ancestors(self) -> Iterator[Self]:
        node = self.up
        while node is not None:
            yield node
            node = node.up

    def span(self, doc: Doc) -> Span:
        return Span(doc, self.start, self.end, label=self.name)


N = TypeVar("N", bound=Node)


def link(doc: Doc, index: Index, part: Part, kind: type[N]) -> N:
    """The part's top node, linked into the whole of its sentence."""
    number = part.nodes[0] if part.nodes else index.covering(part.start, part.end)
    if number < 0:
        token = doc[part.start]
        return kind(index.tag(token), None, part.start, part.end, token.text)
    while index.parents[number] >= 0:
        number = index.parents[number]
    phrases, starts, stop = index.phrases, index.starts, index.stops[number]
    wanted = part.nodes[0] if part.nodes else -1
    top = node = None
    for i, token in enumerate(doc[starts[number] : phrases[number].end], starts[number]):
        while number < stop and starts[number] == i:
            node = kind(phrases[number].label, node, i, phrases[number].end)
            if number == wanted:
                top = node
            number += 1
        if not (text := token.text).isspace():
            leaf = kind(index.tag(token), node, i, i + 1, text)
            if wanted < 0 and i == part.start:
                top = leaf
        while node is not None and node.end == i + 1:
            node = node.up
    assert top is not None
    return top


def spoken(doc: Doc, index: Index, part: Part) -> Node:
    """As ``link``, without a treebank's empty elements and the phrases made of them alone."""
    top = link(doc, index, part, Node)
    for node in reversed(list([top, *top.ancestors()][-1].walk())):
        node[:] = [child for child in node if len(child) or (child.word and child.name != _TRACE)]
    return top
