"""Joining hyphenated words, which the revised guidelines split and the original ones do not."""

from spacy_syndist.corpora.repairs import is_verb
from spacy_syndist.trees.node import Node

#: A word may be cut out of these without wrecking the tree.
_LOOSE = ("NP", "NML", "NX", "ADJP", "ADVP", "QP", "UCP")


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
    word = Node(run[-1].label, word="".join(leaf.word for leaf in run), start=run[0].start)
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
