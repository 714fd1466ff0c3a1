"""Repairs that bring MCTB's stray shapes to the Penn Treebank's style."""

from ..trees import penn
from ..trees.linking import as_node, as_parse
from ..trees.node import Node
from ..trees.parse import Parse

_CLAUSES = ("S", "SBAR", "SINV", "SQ", "SBARQ", "FRAG")


def repair(tree: Parse) -> Parse:
    """The same leaves, with every phrase but a coordination repaired, bottom-up."""
    root = as_node(tree)
    root.bottom_up(repair_phrase)
    return as_parse(root)


def repair_phrase(node: Node) -> None:
    """Repair one phrase in place. Its children must be sound already."""
    while len(node.children) == 1 and node.children[0].label == node.label:
        if not node.children[0].children:
            break
        node.children = node.children[0].children
    if node.label == "S":
        _join_predicates(node)
    if node.label in _REPAIRS and content(node) and not is_coordination(node):
        _REPAIRS[node.label](node)


def content(node: Node) -> list[Node]:
    """The children that are not punctuation."""
    return [child for child in node.children if child.label not in _MARKS]


def is_coordination(node: Node) -> bool:
    """A conjunction that opens a phrase, as in ``But we left``, joins nothing inside it."""
    return any(child.label in ("CC", "CONJP") for child in content(node)[1:])


def is_verb(node: Node) -> bool:
    return node.label.startswith(("VB", "MD"))


def _wrap_from(node: Node, first: Node, label: str) -> None:
    """A new phrase from a child to the last word."""
    at = node.children.index
    repair_phrase(node.wrap(at(first), at(content(node)[-1]) + 1, label))


def _wrap(node: Node, child: Node, label: str) -> None:
    at = node.children.index(child)
    node.wrap(at, at + 1, label)


def _verb_phrase(node: Node) -> None:
    first, *rest = content(node)
    if first.label == "VP" and rest:
        auxiliary = len(first.children) == 1 and first.children[0].label in ("MD", "TO")
        alone = all(child.label != "VP" for child in rest)
        if alone or auxiliary or (len(first.children) == 1 and rest[0] is node.children[1]):
            node.splice(first)
    first, *rest = content(node)
    if first.label in ("MD", "TO") and (verb := next(filter(is_verb, rest), None)):
        _wrap_from(node, verb, "VP")
    elif is_verb(first) and all(child.label != "," for child in node.children):
        second = next((child for child in rest if is_verb(child) or child.label == "TO"), None)
        if second and (second.label != "TO" or _begins_infinitive(second, rest)):
            _wrap_from(node, second, "VP")
    if any(map(is_verb, node.children)):
        for child in content(node):
            if child.label == "VP" and child.children[0].label == "TO":
                _wrap(node, child, "S")


def _begins_infinitive(to: Node, siblings: list[Node]) -> bool:
    after = siblings[siblings.index(to) + 1 :]
    return bool(after) and after[0].label in ("VB", "VP")


def _join_predicates(node: Node) -> None:
    """Put one VP over the coordinated predicates of ``(S NP VP and VP)``."""
    places = [i for i, child in enumerate(node.children) if child.label == "VP"]
    if len(places) > 1:
        between = {child.label for child in node.children[places[0] : places[-1]]}
        if "CC" in between and between <= {"VP", "CC", "ADVP", ","}:
            node.wrap(places[0], places[-1] + 1, "VP")


def _clause(node: Node) -> None:
    children = content(node)
    for child in children:
        if is_verb(child) or (child.label == "TO" and _begins_infinitive(child, children)):
            _wrap_from(node, child, "VP")
            break


def _subordinate_clause(node: Node) -> None:
    children = content(node)
    if len(children) > 1 and not any(child.label in _CLAUSES for child in children):
        _wrap_from(node, children[1], "S")


def _noun_phrase(node: Node) -> None:
    children = content(node)
    if len(children) == 2 and children[0].label in ("DT", "PRP$"):
        inner = children[1]
        if inner.label == "NP" and not any(child.children for child in inner.children):
            node.splice(inner)
    for child, after in zip(node.children, node.children[1:]):
        one_word = len(child.children) == 1 and not child.children[0].children
        if child.label == "ADJP" and one_word and after.label.startswith("NN"):
            node.splice(child)
    for at, child in enumerate(node.children):
        if child.label in ("PP", "SBAR", "VP"):
            before = content(Node("", node.children[:at]))
            if before and before[-1].label.startswith("NN"):
                node.wrap(0, node.children.index(before[-1]) + 1, "NP")
            break


def _prepositional_phrase(node: Node) -> None:
    first, *rest = content(node)
    if first.label == "PP" and len(first.children) == 1 and rest:
        node.splice(first)
    first, *rest = content(node)
    if first.label == "TO" and rest and rest[0].label == "VP" and rest[0].children[0].label == "VB":
        node.label = "S"
        node.wrap(0, len(node.children), "VP")
        return
    for child in rest:
        if child.label == "VP":
            _wrap(node, child, "S")


_MARKS = penn.PUNCTUATION_TAGS - {"$", "#"}
_REPAIRS = {
    "VP": _verb_phrase,
    "S": _clause,
    "SBAR": _subordinate_clause,
    "NP": _noun_phrase,
    "PP": _prepositional_phrase,
}
