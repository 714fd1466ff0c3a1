"""Trees in ``doc.spans``: flat, parents first, so that they survive every way of saving."""

import struct
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import srsly
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import FormatError, NotParsedError, StaleTreeError, check_format
from .parse import Phrase, find_parents

DEFAULT_KEY = "syndist"
FORMAT = 1
_MARK = "syndist_format"
#: As spaCy saves a span: two ids, the label, and its range in tokens and in characters.
_SPAN = struct.Struct(">QQQllll")


@dataclass(frozen=True)
class SentenceTree:
    """One sentence's result, in the Doc's token indices."""

    phrases: Sequence[Phrase]
    words: Sequence[int] | None = None
    distances: Sequence[float] | None = None


@dataclass(frozen=True)
class Index:
    """A span group, read once. It holds no reference to the Doc."""

    group: SpanGroup
    size: int
    phrases: list[Phrase]
    offsets: list[tuple[int, int]]
    parents: list[int]
    #: The phrase after each phrase's last descendant.
    stops: list[int]
    roots: list[int]
    starts: list[int]

    def matches(self, doc: Doc, node: int) -> bool:
        """Whether the phrase still has the characters that it had when it was stored."""
        start, end = self.phrases[node][:2]
        if len(doc) != self.size:
            return False
        last = doc[end - 1]
        return (doc[start].idx, last.idx + len(last)) == self.offsets[node]

    def covering(self, start: int, end: int) -> int:
        """The lowest phrase that covers these tokens, or -1."""
        node = bisect_right(self.starts, start) - 1
        while node >= 0 and self.phrases[node].end < end:
            node = self.parents[node]
        return node

    def exact(self, start: int, end: int) -> int:
        """The highest phrase with exactly these tokens, or -1."""
        node = self.covering(start, end)
        if node < 0 or self.phrases[node][:2] != (start, end):
            return -1
        while node and self.phrases[node - 1][:2] == (start, end):
            node -= 1
        return node

    def children(self, node: int) -> list[int]:
        found, child = [], node + 1
        while child < self.stops[node]:
            found.append(child)
            child = self.stops[child]
        return found

    def extra(self, name: str, node: int) -> list | None:
        """The ``words`` or ``distances`` of the sentence that holds this phrase, if kept."""
        values = self.group.attrs.get(name)
        if values is None or len(values) != len(self.roots):
            return None
        return values[bisect_right(self.roots, node) - 1]


# Without it, asking each sentence of a long Doc for its tree would take quadratic time.
_INDEXES: WeakKeyDictionary[Doc, dict[str, Index]] = WeakKeyDictionary()


def store(doc: Doc, key: str, trees: Iterable[SentenceTree]) -> None:
    """Replace the trees under ``key``."""
    trees = list(trees)
    phrases = [phrase for tree in trees for phrase in tree.phrases]
    attrs: dict[str, object] = {_MARK: FORMAT}
    for name in ("words", "distances"):
        values = [getattr(tree, name) for tree in trees]
        if any(value is not None for value in values):
            attrs[name] = [None if value is None else list(value) for value in values]
    if any(phrase.confidence is not None for phrase in phrases):
        attrs["confidences"] = [phrase.confidence for phrase in phrases]
    spans = [Span(doc, start, end, label=label) for start, end, label, _ in phrases]
    doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=spans)


def find_key(doc: Doc) -> str | None:
    """The key that the extensions read: the default one, or else the first with our trees."""
    if DEFAULT_KEY in doc.spans:
        return DEFAULT_KEY
    return next((key for key, group in doc.spans.items() if _MARK in group.attrs), None)


def load(doc: Doc, key: str | None = None, *, fresh: bool = False) -> Index:
    """The stored trees. Those that retokenizing has moved are repaired in the Doc."""
    key = key or find_key(doc) or DEFAULT_KEY
    if key not in doc.spans:
        raise NotParsedError(
            f"This Doc has not been parsed: doc.spans has no {key!r}. Run it through a pipeline "
            "with nlp.add_pipe('syndist_parser'). Span.as_doc() does not keep trees."
        )
    known = _INDEXES.setdefault(doc, {})
    index, group = known.get(key), doc.spans[key]
    if (
        fresh
        or index is None
        or index.group is not group
        or (index.size, len(index.phrases)) != (len(doc), len(group))
    ):
        index = known[key] = _read(doc, key)
    return index


def _read(doc: Doc, key: str) -> Index:
    group = doc.spans[key]
    # Doc.from_docs drops attrs, and what is left is always format 1.
    check_format(group.attrs.get(_MARK, 1), FORMAT, f"doc.spans[{key!r}]")
    # A Span cannot be made once retokenizing has left its indices past the Doc's end.
    spans = [_SPAN.unpack(data)[2:] for data in srsly.msgpack_loads(group.to_bytes())["spans"]]
    confidences = group.attrs.get("confidences", ())
    if len(confidences) != len(spans):
        confidences = [None] * len(spans)
    stored = [
        Phrase(start_char, end_char, doc.vocab.strings[label], confidence)
        for (label, _, _, start_char, end_char), confidence in zip(spans, confidences)
    ]
    parents = find_parents(stored)
    if parents is None:
        raise FormatError(
            f"The spans in doc.spans[{key!r}] do not form trees. Parse the Doc again, and keep "
            "other spans under another key."
        )
    starts = {token.idx: token.i for token in doc}
    ends = {token.idx + len(token): token.i + 1 for token in doc}
    phrases = []
    for phrase, parent in zip(stored, parents):
        if phrase.start in starts and phrase.end in ends:
            phrases.append(Phrase(starts[phrase.start], ends[phrase.end], *phrase[2:]))
        elif parent < 0:
            raise StaleTreeError(
                "Tokens were merged across a sentence boundary after parsing. "
                "Put syndist_parser last in the pipeline."
            )
    if [phrase[:2] for phrase in phrases] != [span[1:3] for span in spans]:
        store(doc, key, [SentenceTree(phrases)])
        return _read(doc, key)
    stops = list(range(1, len(phrases) + 1))
    for node in reversed(range(len(phrases))):
        if parents[node] >= 0:
            stops[parents[node]] = max(stops[parents[node]], stops[node])
    return Index(
        group,
        len(doc),
        phrases,
        [phrase[:2] for phrase in stored],
        parents,
        stops,
        [node for node, parent in enumerate(parents) if parent < 0],
        [phrase.start for phrase in phrases],
    )
