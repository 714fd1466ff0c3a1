"""The object behind ``doc._.tree`` and ``span._.tree``."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.tokens import Doc, Span, Token

from .errors import StaleTreeError, SyndistError
from .pictures import terminal
from .pictures.latex import draw_latex
from .pictures.marking import Highlight, Triangles, listed, mark
from .pictures.picture import Picture
from .pictures.saving import save
from .pictures.svg import draw_svg
from .questions import cutting, phrases
from .questions.clauses import find_clauses
from .questions.coordinations import find_coordinations
from .questions.grammars import find_grammar
from .questions.heads import head_word
from .questions.measures import Tally, find_spans
from .questions.phrases import Label
from .questions.search import Match, find_matches
from .trees import documents, nltk_trees, records, storage
from .trees.brackets import read_brackets, write_brackets
from .trees.index import Index, Part, no_phrase, trim
from .trees.node import Node
from .trees.parse import Parse, Phrase, project

if TYPE_CHECKING:
    import nltk


class Tree:
    """The phrases of a Doc, a sentence or a phrase. Iterating gives Spans, parents first."""

    def __init__(self, doc: Doc, key: str, parts: list[Part], index: Index | None = None) -> None:
        #: ``key`` is empty for a tree that the Doc does not hold.
        self.doc, self.key, self._parts = doc, key, parts
        self._stored = index or storage.load(doc, key)

    @classmethod
    def of(cls, item: Doc | Span, key: str | None = None) -> Self:
        """The tree of a Doc, of whole sentences or of a phrase. ``key`` is a ``spans_key``."""
        doc = item.doc
        key = key or storage.find_key(doc) or storage.DEFAULT_KEY
        index = storage.load(doc, key, fresh=isinstance(item, Doc))
        if isinstance(item, Doc):
            return cls(doc, key, index.sentences, index)
        start, _ = trim(item)
        around = index.covering(start, start + 1)
        if around >= 0 and not index.matches(doc, around):
            index = storage.load(doc, key, fresh=True)
        return cls(doc, key, index.find_parts(item), index)

    @classmethod
    def detached(
        cls, doc: Doc, tree: storage.SentenceTree, tags: Sequence[str] | None = None
    ) -> Self:
        """A tree over the Doc's tokens that the Doc does not hold, with a tag for each leaf."""
        index = storage.detach(doc, tree, tags)
        return cls(doc, "", index.sentences, index)

    @classmethod
    def from_brackets(cls, text: str) -> Self:
        """Trees on a new Doc, with spaces where a typist would put them."""
        return cls.of(documents.build_doc(list(read_brackets(text))))

    @classmethod
    def from_nltk(cls, tree: "nltk.Tree") -> Self:
        return cls.of(documents.build_doc(nltk_trees.from_nltk(tree)))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls.of(records.read_record(data))

    def __iter__(self) -> Iterator[Span]:
        return (self._span(node) for part in self._parts for node in part.nodes)

    def __len__(self) -> int:
        return sum(len(part.nodes) for part in self._parts)

    def __str__(self) -> str:
        return "\n".join(map(write_brackets, self.parses()))

    def __repr__(self) -> str:
        return str(self)

    def __eq__(self, other: object) -> bool:
        """Equal trees have the same tokens, tags, phrases and labels."""
        return isinstance(other, Tree) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.doc, self.key, self._parts, None if self.key else self._stored)

    @property
    def sentences(self) -> list[Self]:
        """One Tree for each root."""
        return [self._view([part]) for part in self._parts]

    @property
    def roots(self) -> list[Span]:
        return [self._node_span(part.start, part.end) for part in self._parts]

    @property
    def leaves(self) -> list[Token]:
        """The tokens, without whitespace."""
        return [token for part in self._parts for token in part.leaves(self.doc)]

    @property
    def labels(self) -> list[str]:
        """One for each phrase, in the order of iteration."""
        return [phrase.label for phrase in self._phrases()]

    @property
    def chain(self) -> tuple[str, ...]:
        """The labels of the phrases that cover the whole tree, top first."""
        whole = (self._parts[0].start, self._parts[-1].end) if self._parts else None
        return tuple(phrase.label for phrase in self._phrases() if phrase[:2] == whole)

    @property
    def confidences(self) -> list[float] | None:
        """One for each phrase, from 0 to 1. None if the method gives none, or they were lost."""
        values = [p.confidence for p in self._phrases() if p.confidence is not None]
        return values if values and len(values) == len(self) else None

    @property
    def confidence(self) -> float | None:
        """That of the top phrase. None also for a bare token and for several sentences."""
        if len(self._parts) != 1 or not self._parts[0].nodes:
            return None
        return self._index.phrases[self._parts[0].nodes[0]].confidence

    @property
    def words(self) -> list[Token] | None:
        """The leaves that are not punctuation to the parser. None if that was lost."""
        found = [self._index.gaps(part)[0] for part in self._parts]
        return None if None in found else [self.doc[i] for words in found for i in words or ()]

    @property
    def distances(self) -> list[float] | None:
        """One for each pair of adjacent words in a sentence. None as for ``confidences``."""
        found = [self._index.gaps(part)[1] for part in self._parts]
        return None if None in found else [value for values in found for value in values or ()]

    @property
    def head(self) -> Token:
        """The syntactic head: "of" in "of the sea", and "has" in "has left"."""
        return self._head(content=False)

    @property
    def content_head(self) -> Token:
        """The head as Universal Dependencies has it: "sea", and "left"."""
        return self._head(content=True)

    def subtree(self, phrase: Span) -> Self:
        """As ``phrase._.tree``, but of this parse, which need not be the one in the Doc."""
        return self._view(self._index.find_parts(self._own(phrase)))

    def children(self, phrase: Span) -> list[Span]:
        """The phrases and bare tokens directly under a phrase, or under its unary chain."""
        part, index = self._locate(self._own(phrase)), self._index
        if not part.nodes:
            return []
        below = index.children(index.covering(part.start, part.end))
        spans = {index.phrases[node].start: self._span(node) for node in below}
        found, i = [], part.start
        while i < part.end and part.end - part.start > 1:
            child = spans[i] if i in spans else self.doc[i : i + 1]
            if i in spans or not child.text.isspace():
                found.append(child)
            i = child.end
        return found

    def parent(self, item: Span | Token) -> Span | None:
        """The smallest longer phrase around a phrase or token; None for a root."""
        span, index = self._own(item), self._index
        if span.text.isspace():
            return self.covering(span)
        part = self._locate(span)
        node = index.parents[part.nodes[0]] if part.nodes else index.covering(part.start, part.end)
        return self._span(node) if node >= 0 else None

    def constituents(self) -> Iterator[Span]:
        """As benepar walks a tree: parents first, a unary chain once, and every token."""
        for part in self._parts:
            stack = [self._node_span(part.start, part.end)]
            while stack:
                yield (span := stack.pop())
                stack += reversed(self.children(span))

    def covering(self, item: Span | Token) -> Span | None:
        """The smallest phrase that holds a token or span; None across sentences."""
        span = self._own(item)
        start, end = trim(span)
        node = self._index.covering(*((start, end) if start < end else (span.start, span.end)))
        return self._span(node) if node >= 0 else None

    def phrases(
        self,
        label: Label | Collection[Label] | None = None,
        *,
        min_length: int = 1,
        max_length: int | None = None,
        min_depth: int = 0,
        max_depth: int | None = None,
        nested: bool = True,
        innermost: bool = False,
    ) -> list[Span]:
        """The phrases that match. Length counts tokens, and a root has depth 0.

        ``nested=False`` leaves out a match inside another, and ``innermost`` one around another.
        """
        index, labels = self._index, phrases.match_labels(self.doc, self._index, label)
        bounds = (min_length, max_length), (min_depth, max_depth)
        found = [n for part in self._parts for n in phrases.select(index, part, labels, *bounds)]
        if innermost:
            found = phrases.innermost(index, found)
        return [self._span(n) for n in (found if nested else phrases.outermost(index, found))]

    def search(self, pattern: str, *, traces: bool = False) -> list[Span]:
        """The nodes that the first node of a Tregex pattern matches, each once, in text order.

        The pattern sees traces if it names one, or with ``traces=True``.

        >>> tree.search("NP < PP")
        [the keeper of the lighthouse]
        """
        found = find_matches(self.doc, self._index, self._parts, pattern, traces, "first")
        return [match.span for match in found]

    def matches(self, pattern: str, *, traces: bool = False) -> list[Match]:
        """Every way in which a Tregex pattern fits, as Tregex counts them, with its named nodes.

        The pattern sees traces if it names one, or with ``traces=True``.

        >>> [(m["io"], m["do"]) for m in tree.matches("VP < (NP=io $+ NP=do)")]
        [(the keeper, a lamp)]
        """
        return list(find_matches(self.doc, self._index, self._parts, pattern, traces, "every"))

    def clauses(self, *, finite: bool = True) -> list[Span]:
        """Each finite clause, with the word that introduces it. ``finite=False`` adds the rest.

        Indonesian, Japanese and Chinese trees do not show finiteness, so all clauses are given.
        """
        grammar = find_grammar(self.doc, self._index, "Clauses", tagged=True)
        found = (node for top in self._tops() for node in find_clauses(top, grammar, finite))
        return [node.span(self.doc) for node in found]

    def coordinations(self) -> list[list[Span]]:
        """For each coordination, its conjuncts."""
        grammar = find_grammar(self.doc, self._index, "Coordinations", tagged=True)
        return [c for top in self._tops() for c in find_coordinations(self.doc, top, grammar)]

    def measures(self, *, convention: str = "default") -> dict[str, Any]:
        """Return counts and indices of syntactic complexity, over all of this tree's sentences.

        ``convention="l2sca"`` counts exactly as Lu's L2 Syntactic Complexity Analyzer does.

        >>> Tree.from_brackets("(S (NP (NN Snow)) (VP (VBD fell)))").measures()["MLT"]
        2.0
        """
        return self.tally(Tally(convention=convention)).measures()

    def counted(self, key: str, *, convention: str = "default") -> list[Span]:
        """Return the Spans behind a count of ``measures``, in the order of the text.

        ``key`` names the count, such as ``"t_units"``. ``convention`` is as for ``measures``.

        >>> Tree.from_brackets("(S (NP (NN Snow)) (VP (VBD fell)))").counted("verb_phrases")
        [fell]
        """
        return find_spans(self.doc, self._index, self._parts, key, convention)

    def tally(self, tally: Tally | None = None) -> Tally:
        """Add this tree's counts to those of others, to measure a text that is many Docs."""
        tally = tally or Tally()
        tally.add(self.doc, self._index, self._parts)
        return tally

    def split(
        self, *, max_chars: int | None = None, max_tokens: int | None = None, pack: bool = False
    ) -> list[Span]:
        """Cut each sentence at its strongest boundaries. Only a single token can be too long.

        With ``pack``, neighbouring pieces are joined up to the limit, across sentences too.
        """
        limit = cutting.Limit(max_chars, max_tokens)
        pieces = [
            piece
            for part, parse in zip(self._parts, self.parses())
            for piece in cutting.cut(parse, part.leaves(self.doc), limit)
        ]
        return cutting.pack(pieces, limit) if pack else pieces

    def parses(self) -> list[Parse]:
        """Each root's tree as plain data over its leaves."""
        parses = []
        for part in self._parts:
            leaves = part.leaves(self.doc)
            over_leaves = project(self._phrases([part]), [token.i for token in leaves])
            tokens, tags = zip(*((token.text, self._stored.tag(token)) for token in leaves))
            parses.append(Parse(tokens, tags, tuple(over_leaves)))
        return parses

    def to_nltk(self) -> "nltk.Tree":
        """Leaves are escaped as in brackets. Several sentences stand under one ``DOC`` node."""
        return nltk_trees.to_nltk(self.parses())

    def to_dict(self) -> dict[str, Any]:
        """Flat JSON data: the tree's own text, and character offsets into it."""
        return records.write_record(self.doc, self._index, self._parts)

    def pictures(self, *, triangles: Triangles = (), highlight: Highlight = ()) -> list[Picture]:
        """What to draw of each root, as plain data.

        ``triangles`` are Spans or labels, or True for the lowest phrases. ``highlight`` is Spans,
        Tokens or a pattern.
        """
        if triangles is True:
            triangles = self.phrases(min_length=2, innermost=True)
        asked = listed(triangles or ())
        labels = [item for item in asked if not isinstance(item, Span)]
        roofed = [self._own(item) for item in asked if isinstance(item, Span)]
        roofed += self.phrases(labels)
        lit = self.search(highlight) if isinstance(highlight, str) else listed(highlight or ())
        sentences = list(zip(self._parts, self.parses()))
        return list(mark(self.doc, self._index, sentences, roofed, [*map(self._own, lit)]))

    def to_svg(self, *, triangles: Triangles = (), highlight: Highlight = ()) -> str:
        return draw_svg(self.pictures(triangles=triangles, highlight=highlight))

    def to_latex(self, *, triangles: Triangles = (), highlight: Highlight = ()) -> str:
        """A ``forest`` environment for each root."""
        pictures = self.pictures(triangles=triangles, highlight=highlight)
        return "\n\n".join(map(draw_latex, pictures))

    def save(
        self, path: str | Path, *, triangles: Triangles = (), highlight: Highlight = ()
    ) -> None:
        """Write a picture: .svg, .png, .pdf, or .tex for a whole LaTeX document."""
        save(self.pictures(triangles=triangles, highlight=highlight), path)

    def to_text(self) -> str:
        """An outline for a terminal."""
        return "\n\n".join(map(terminal.draw_text, self.parses()))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    @property
    def _index(self) -> Index:
        if len(self.doc) != self._stored.size:
            raise StaleTreeError("The Doc was retokenized since. Read its ._.tree again.")
        return self._stored

    def _tops(self) -> Iterator[Node]:
        return (self._index.node(self.doc, part) for part in self._parts)

    def _head(self, content: bool) -> Token:
        if len(self._parts) != 1:
            raise SyndistError(
                f"A head belongs to one phrase or sentence, and this tree has {len(self._parts)}. "
                "Ask each of tree.sentences."
            )
        grammar = find_grammar(self.doc, self._index, "Heads")
        return self.doc[head_word(next(self._tops()), grammar, content=content).start]

    def _view(self, parts: list[Part]) -> Self:
        return type(self)(self.doc, self.key, parts, self._index)

    def _phrases(self, parts: list[Part] | None = None) -> list[Phrase]:
        stored = self._index.phrases
        return [stored[node] for part in parts or self._parts for node in part.nodes]

    def _span(self, node: int) -> Span:
        return self._index.span(self.doc, node)

    def _node_span(self, start: int, end: int) -> Span:
        node = self._index.exact(start, end)
        return self._span(node) if node >= 0 else self.doc[start:end]

    def _locate(self, span: Span) -> Part:
        parts = self._index.find_parts(span)
        if len(parts) != 1:
            raise no_phrase(span)
        return parts[0]

    def _own(self, item: Span | Token) -> Span:
        if item.doc is not self.doc:
            raise SyndistError(
                f"{item.text[:60]!r} belongs to another Doc than this tree does. "
                "Ask that Doc's own tree, or take the tokens from tree.doc."
            )
        return self.doc[item.i : item.i + 1] if isinstance(item, Token) else item
