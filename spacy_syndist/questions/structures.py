"""The structures that Lu (2010) counts, in trees with the Penn Treebank's labels."""

from collections import Counter

from ..text.languages.en import GRAMMAR
from ..trees.node import ROOT, Node
from .clauses import find_verbs, is_finite

STRUCTURES = (
    "verb_phrases",
    "clauses",
    "t_units",
    "dependent_clauses",
    "complex_t_units",
    "coordinate_phrases",
    "complex_nominals",
)
_CLAUSES, _FINITE = GRAMMAR.clauses.labels, GRAMMAR.clauses.finite
_MAIN = _CLAUSES | {"SBARQ"}
_COORDINATED = ("ADJP", "ADVP", "NP", "VP", "NML")
_MODIFIERS = ("JJ", "POS", "PP", "S", "VBG")


def count_structures(top: Node) -> Counter[str]:
    nodes = list(top.nodes())
    finite = {node for node in nodes if is_finite(node, GRAMMAR)}
    dependent = {
        node for node in nodes if node.category == "SBAR" and finite.intersection(node.children)
    }
    units = _t_units(nodes)
    fragments = [node for node in nodes if node.category == "FRAG" and _is_top(node)]
    modified = _above([node for node in nodes if _modifies(node)])
    return Counter(
        verb_phrases=sum(map(_verb_phrases, nodes)),
        clauses=len(finite) + len(set(fragments) - _above(list(finite))),
        t_units=len(units) + len(set(fragments) - _above(units)),
        dependent_clauses=len(dependent),
        complex_t_units=len({_unit_of(node, units) for node in dependent} - {None}),
        coordinate_phrases=sum(n.category in _COORDINATED and _has(n, "CC") for n in nodes),
        complex_nominals=sum(_is_complex_nominal(node, modified) for node in nodes),
    )


def _t_units(nodes: list[Node]) -> list[Node]:
    """The top clause, and each clause that follows a sister clause outside any subordination."""
    units: list[Node] = []
    embedded: set[Node] = set()
    for node in nodes:
        if node.category in _MAIN and _is_top(node):
            units.append(node)
        if node.category in ("SBAR", "VP") or node.parent in embedded:
            embedded.add(node)
        elif node.category != ROOT:
            units += [child for child in node.children if child.category in _MAIN][1:]
    return units


def _unit_of(node: Node, units: list[Node]) -> Node | None:
    return next((above for above in node.ancestors() if above in units), None)


def _verb_phrases(node: Node) -> int:
    """Those directly under a clause. In "Is it far?" the verb has no phrase, and counts itself."""
    if node.category not in _CLAUSES:
        return 0
    phrases = sum(child.category == "VP" for child in node.children)
    return phrases or (node.category == "SQ") * sum(
        child.label in _FINITE for child in node.children
    )


def _is_complex_nominal(node: Node, modified: set[Node]) -> bool:
    above = None if node.parent is None else node.parent.category
    if node.category == "NP":
        return node in modified and above != "NP"
    if node.category == "S":
        verbs = find_verbs(node, GRAMMAR) if _next(node) == "VP" else []
        return any(verb.label in ("VBG", "TO") for verb in verbs)
    if node.category == "SBAR" and node.children:
        first = node.children[0]
        nominal = first.category in ("S", "WHNP") or first.word.lower() in ("that", "for")
        return nominal and "VP" in (above, _next(node))
    return False


def _modifies(node: Node) -> bool:
    """Whether it makes a noun phrase around it complex. A noun phrase does by an appositive."""
    if node.category != "NP" or node.parent is None or _next(node) == "CC":
        return node.category in _MODIFIERS
    return any(
        sister.category == "NP"
        for sister in node.parent.children[node.parent.children.index(node) + 1 :]
    )


def _above(nodes: list[Node]) -> set[Node]:
    found: set[Node] = set()
    for node in nodes:
        for ancestor in node.ancestors():
            if ancestor in found:
                break
            found.add(ancestor)
    return found


def _is_top(node: Node) -> bool:
    return node.parent is None or node.parent.category == ROOT


def _has(node: Node, category: str) -> bool:
    return any(child.category == category for child in node.children)


def _next(node: Node) -> str | None:
    after = (
        [] if node.parent is None else node.parent.children[node.parent.children.index(node) + 1 :]
    )
    return after[0].category if after else None
