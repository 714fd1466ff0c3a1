"""To and from ``nltk.Tree``, without recursion."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..errors import ReadError
from . import penn
from .brackets import TreeBuilder
from .parse import Parse

if TYPE_CHECKING:
    import nltk

#: The node over the trees of several sentences.
DOC_LABEL = "DOC"


def to_nltk(parses: Sequence[Parse]) -> "nltk.Tree":
    from nltk import Tree  # It takes a second to import, and most programs never need it.

    stack = [Tree(DOC_LABEL, [])]
    for parse in parses:
        for event, i in parse.walk():
            if event == "open":
                stack.append(Tree(penn.escape_label(parse.phrases[i].label), []))
                stack[-2].append(stack[-1])
            elif event == "close":
                stack.pop()
            else:
                tag = penn.escape_label(parse.tags[i] or penn.NO_TAG)
                stack[-1].append(Tree(tag, [penn.escape(parse.tokens[i])]))
    return stack[0][0] if len(parses) == 1 else stack[0]


def from_nltk(tree: "nltk.Tree") -> list[Parse]:
    return [_read(root) for root in (tree if tree.label() == DOC_LABEL else [tree])]


def _read(root: "nltk.Tree") -> Parse:
    builder = TreeBuilder()
    stack: list[Any] = [root]
    while stack:
        node = stack.pop()
        if node is None:
            builder.close()
        elif isinstance(node, str) and node.strip():
            builder.leaf(node)
        elif isinstance(node, list) and node:
            builder.open(str(node.label()))  # type: ignore[attr-defined]
            stack += [None, *reversed(node)]
        else:
            raise ReadError(
                f"The NLTK tree holds {node!r}. Every leaf must be a word, as a string."
            )
    return builder.build()
