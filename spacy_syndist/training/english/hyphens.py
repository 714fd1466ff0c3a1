"""Hyphenated words: one token in the Penn Treebank, and several in spaCy."""

import re

from ...corpora.repairs import is_verb
from ...trees.node import Node
from ...trees.parse import Parse

#: Where spaCy's English tokenizer splits.
_HYPHEN = re.compile(r"((?<=[^\W_])-(?=[^\W\d_])|(?<=\d)-(?=\d))")
_INNER_TAGS = {"and": "CC", "to": "TO", "the": "DT", "a": "DT", "of": "IN", "in": "IN", "by": "IN"}
_SINGULAR = {"NNS": "NN", "NNPS": "NNP"}
#: A word may be cut out of these without wrecking the tree.
_LOOSE = ("NP", "NML", "NX", "ADJP", "ADVP", "QP", "UCP")


def split_hyphens(tree: Parse) -> Parse:
    """``well-worn`` as three leaves side by side, the hyphen tagged HYPH."""
    if not any("-" in token for token in tree.tokens):
        return tree
    tokens: list[str] = []
    tags: list[str] = []
    places = [0]
    for token, tag in zip(tree.tokens, tree.tags):
        parts = _HYPHEN.split(token)
        tokens += parts
        tags += [_part_tag(parts, i, tag) for i in range(len(parts))]
        places.append(len(tokens))
    phrases = (p._replace(start=places[p.start], end=places[p.end]) for p in tree.phrases)
    return Parse(tuple(tokens), tuple(tags), tuple(phrases))


def _part_tag(parts: list[str], i: int, tag: str) -> str:
    if len(parts) == 1 or not tag:
        return tag
    if i % 2:
        return "HYPH"
    if parts[i].isdigit():
        return "CD"
    if i == len(parts) - 1:
        return tag
    return (i and _INNER_TAGS.get(parts[i].lower())) or _SINGULAR.get(tag, tag)


def join_hyphens(root: Node) -> None:
    """Make one leaf of the words around each HYPH, unless a clause or a PP ends among them."""
    leaves = root.leaves()
    runs: list[list[Node]] = []
    for i in range(1, len(leaves) - 1):
        before, after = leaves[i - 1], leaves[i + 1]
        if leaves[i].label == "HYPH" and before.word[-1].isalnum() and after.word[0].isalnum():
            if not runs or runs[-1][-1] is not before:
                runs.append([before])
            runs[-1] += [leaves[i], after]
    for run in runs:
        _join(root, run)


def _join(root: Node, run: list[Node]) -> None:
    path, inside = [root], set(run)
    while below := [child for child in path[-1].children if inside <= set(child.leaves())]:
        path += below
    phrase = path[-1]
    cut = [
        node
        for node in phrase.nodes()
        if node.children and node is not phrase and not inside.isdisjoint(node.leaves())
    ]
    if any(node.label not in _LOOSE and not inside >= set(node.leaves()) for node in cut):
        return
    for node in cut:
        phrase.splice(node)
    start = phrase.children.index(run[0])
    word = Node(run[-1].label, word="".join(leaf.word for leaf in run))
    phrase.children[start : start + len(run)] = [word]
    top = word
    while len(path) > 1 and len(path[-1].children) == 1:
        top = path.pop()
    after = path[-1].children[path[-1].children.index(top) + 1 :]
    heads = [node for node in after if node.label.startswith(("NN", "NML", "NX"))]
    premodifier = path[-1].label in ("NP", "NML", "NX", "WHNP") and bool(heads)
    word.label = _joined_tag(run, phrase.label, premodifier)
    if premodifier or top.label == "CONJP":
        top.label, top.children, top.word = word.label, [], word.word


def _joined_tag(run: list[Node], label: str, premodifier: bool) -> str:
    first, last = run[0].label, run[-1].label
    if first == last and first in ("CD", "CC", "NNP"):
        return first
    if last == "CD" and first.startswith("NN"):
        return first
    if premodifier or label == "ADJP":
        return "JJ"
    if label == "VP":
        return next((leaf.label for leaf in run[::-1] if is_verb(leaf)), last)
    if label == "ADVP":
        return "RB"
    return "NN" if label in ("NP", "NML") and not last.startswith(("NN", "JJ", "CD")) else last
