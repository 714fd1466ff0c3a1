"""From the Spans that a user wants marked to the Picture of each sentence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..questions.phrases import Label
from ..trees.index import Index, Part, trim
from ..trees.parse import Parse
from .picture import Picture

Triangles = bool | Label | Span | Iterable[Label | Span]
Highlight = str | Span | Token | Iterable[Span | Token]


def listed(items: Any) -> list[Any]:
    """One or many, as a list. A Span is one, though it can be iterated."""
    return [items] if isinstance(items, str | Span) or not isinstance(items, Iterable) else [*items]


def mark(
    doc: Doc,
    index: Index,
    sentences: Sequence[tuple[Part, Parse]],
    triangles: Sequence[Span],
    highlight: Sequence[Span],
) -> Iterator[Picture]:
    """A highlighted span that is no phrase is shown by its words."""
    roofed = {_node(index, span) for span in triangles}
    lit = {span: _node(index, span) for span in highlight}
    phrases = set(lit.values())
    tokens = {token.i for span, node in lit.items() if node < 0 for token in span}
    for part, parse in sentences:
        leaves = part.leaves(doc)
        yield Picture(
            parse,
            [a.idx + len(a) < b.idx for a, b in pairwise(leaves)] + [False],
            {i for i, node in enumerate(part.nodes) if node in roofed},
            {i for i, node in enumerate(part.nodes) if node in phrases},
            {i for i, leaf in enumerate(leaves) if leaf.i in tokens},
        )


def _node(index: Index, span: Span) -> int:
    """The phrase that the span is, by its label within a unary chain; or -1."""
    start, end = trim(span)
    top = index.exact(start, end) if start < end else -1
    chain = range(top, index.covering(start, end) + 1) if top >= 0 else ()
    named = (node for node in chain if index.phrases[node].label == span.label_)
    return next(named, top if end - start > 1 else -1)
