"""Clauses, in trees with the Penn Treebank's labels."""

from .nodes import ROOT, Node

CLAUSES = frozenset({"S", "SINV", "SQ"})
FINITE_TAGS = frozenset({"MD", "VBD", "VBP", "VBZ"})
_VERB_TAGS = FINITE_TAGS | {"VB", "VBG", "VBN", "TO"}
_INTRODUCED = ("SBAR", "SBARQ")


def find_clauses(top: Node, finite: bool) -> list[Node]:
    """A clause comes with the word that introduces it, as in "who left" or "if it rains"."""
    found = []
    for node in top.walk():
        if is_finite(node) if finite else is_clause(node):
            introduced = (
                node is not top
                and node.up.category in _INTRODUCED  # type: ignore[union-attr]
                and sum(sister.category in CLAUSES for sister in node.up or ()) == 1
            )
            found.append(node.up if introduced and node.up else node)
    return sorted(found, key=lambda node: (node.start, -node.end))


def is_clause(node: Node) -> bool:
    """Finite or not, but not a mere joining of clauses. A small clause needs no verb."""
    if node.category not in CLAUSES or node.word:
        return False
    joins = any(child.category in CLAUSES or child.category == "SBARQ" for child in node)
    return bool(verb_tags(node)) or (not joins and sum(not child.word for child in node) > 1)


def is_finite(node: Node) -> bool:
    """Whether it is a clause with a tensed verb or a modal, or a command."""
    if node.category not in CLAUSES:
        return False
    tags = verb_tags(node)
    return not FINITE_TAGS.isdisjoint(tags) or ("VB" in tags and _stands_alone(node))


def verb_tags(clause: Node) -> set[str]:
    """The tag of the clause's first verb, or of the first in each coordinated verb phrase."""
    tags, stack = set(), [clause]
    while stack:
        node = stack.pop()
        verb = next((child for child in node if child.name in _VERB_TAGS), None)
        if verb is None:
            stack += [child for child in node if child.category == "VP"]
        else:
            tags.add(verb.name)
    return tags


def _stands_alone(clause: Node) -> bool:
    """A bare verb is finite in a main clause and a subjunctive, and not in "let him go"."""
    up = clause.up
    return up is None or up.category in (ROOT, "PRN", *_INTRODUCED, *CLAUSES)
