"""Searching the trees of a Doc with a Tregex pattern."""

import warnings
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Span

from ..errors import SyndistError, SyndistWarning
from ..text.languages import en
from ..trees import penn
from ..trees.index import Index, Part
from ..trees.linking import write_node
from ..trees.node import Node
from .grammars import UNLABELLED, find_grammar, is_unlabelled
from .phrases import recased
from .tregex.conditions import Bindings
from .tregex.descriptions import is_word
from .tregex.pattern import Pattern, Ways, compile_pattern


class Match:
    """One way in which a pattern fits a tree, as ``Tree.matches`` gives it.

    >>> (match,) = tree.matches("S < NP=who < VP")
    >>> match.span, match["who"], match.brackets("who")
    (Snow fell., Snow, '(NP (NN Snow))')
    """

    def __init__(
        self, doc: Doc, pattern: Pattern, node: Node, bound: Bindings, traces: bool
    ) -> None:
        self._doc, self._pattern, self._node, self._bound = doc, pattern, node, bound
        self._traces = traces

    def __repr__(self) -> str:
        named = "".join(f", {name}={span and span.text!r}" for name, span in self.named.items())
        return f"Match({self.span.text!r}{named})"

    def __getitem__(self, name: str) -> Span | None:
        """The node with this name, or None if it was optional or in an alternative not taken."""
        node = self._named(name)
        return None if node is None else node.span(self._doc)

    @property
    def span(self) -> Span:
        """What the pattern's first node matched. The Span of a trace is empty."""
        return self._node.span(self._doc)

    @property
    def named(self) -> dict[str, Span | None]:
        """Every name of the pattern, with its node."""
        return {name: self[name] for name in self._pattern.names}

    @property
    def variables(self) -> dict[str, str]:
        """The text that each variable group caught: ``{"i": "1"}`` for ``/-(\\d)$/#1%i``."""
        return {name[1:]: text for name, text in self._bound.items() if name.startswith("%")}

    def brackets(self, name: str | None = None) -> str | None:
        """The subtree of the node with this name in brackets, or else that of the first node.

        It has function tags if the pattern mentions any, and traces if the pattern saw them.
        """
        node = self._node if name is None else self._named(name)
        if node is None or is_word(node):
            return node and penn.escape(node.word)
        functions = self._traces or self._pattern.names_functions
        return write_node(node, functions=functions, traces=self._traces)

    def _named(self, name: str) -> Node | None:
        if name not in self._pattern.names:
            raise KeyError(f"The pattern names no node {name!r}. Name one as in NP={name}.")
        return self._bound.get(name)


def find_matches(
    doc: Doc, index: Index, parts: Sequence[Part], text: str, traces: bool, ways: Ways
) -> Iterator[Match]:
    """The matches in these parts, in the order of the text. ``Pattern.find`` explains ``ways``."""
    pattern = compile_pattern(text)
    grammar = find_grammar(doc, index, "Heads") if pattern.needs_heads else None
    warn_of_doubts(pattern, index)
    for part in parts:
        details = index.details_of(part)
        written = details.origin == "written"
        pattern = compile_pattern(text, exact=written)
        seen = written or traces or pattern.names_traces
        # Where the empty elements are unknown, any that the tree has are tokens, and stay.
        top = index.node(doc, part, traces=seen or details.empties is None)
        check_known(pattern, top, index, traces)
        dummy_tags = not written and is_unlabelled(index)
        for node, bound in pattern.find(top, grammar, ways=ways, dummy_tags=dummy_tags):
            yield Match(doc, pattern, node, bound, seen)


def check_known(pattern: Pattern, top: Node, index: Index, traces: bool) -> None:
    """Refuse to look for function tags or traces where the tree's source cannot give any."""
    source, lacking = top.source, ""
    if pattern.needs_functions and not source.has_functions:
        # A parser that was trained on labels such as NP-SBJ gives them as plain labels.
        lacking = "" if any("-" in label for label in index.labels) else "function tags"
    elif (traces or pattern.needs_traces) and source.empties is None:
        lacking = "" if any(n.label == penn.EMPTY_TAG for n in top.root().nodes()) else "traces"
    if lacking:
        raise SyndistError(
            f"The search asks for {lacking}, and these trees have none: the parser that made "
            "them gives none, or they were stored without. Parse with one that gives them, such "
            "as preset='supervised' for English, or search a treebank."
        )


def warn_of_doubts(pattern: Pattern, index: Index) -> None:
    """Warn where a pattern is valid, and yet is unlikely to find what was meant."""
    literals, labels = pattern.literals, en.GRAMMAR.labels
    if pattern.doubts:
        advice = pattern.doubts[0]
    elif is_unlabelled(index) and literals & labels:
        advice = UNLABELLED
    elif meant := [
        label
        for name in literals - labels - index.labels - penn.TAGS
        if name[1:] and (label := recased(name, labels | index.labels))
    ]:
        advice = f"Letter case matters: write {min(meant)}."
    else:
        return
    warnings.warn(f"The pattern may never match. {advice}", SyndistWarning, stacklevel=5)
