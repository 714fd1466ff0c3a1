"""Conjuncts, in trees with the Penn Treebank's labels."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Span

from ...text.languages import Grammar
from .nodes import Node

#: Labels and tags that are coordinated with each other as like with like.
_KINDS = {
    label: labels[0]
    for labels in (
        ("S", "SINV", "SQ", "SBARQ", "FRAG"),
        ("NP", "NML", "NX"),
        ("NN", "NNS", "NNP", "NNPS", "PRP"),
        ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"),
        ("JJ", "JJR", "JJS", "ADJP"),
        ("RB", "RBR", "RBS", "ADVP"),
    )
    for label in labels
}
_DETERMINERS = ("DT", "PDT", "PRP$")


def find_coordinations(doc: Doc, top: Node, grammar: Grammar) -> Iterator[list[Span]]:
    for node in top.walk():
        if any(child.category in grammar.coordinators for child in node):
            conjuncts = _conjuncts(node, grammar)
            if len(conjuncts) > 1:
                yield [
                    run[0].span(doc) if len(run) == 1 else doc[run[0].start : run[-1].end]
                    for run in conjuncts
                ]


def _conjuncts(node: Node, grammar: Grammar) -> list[Sequence[Node]]:
    """The children are cut at commas and conjunctions, and each stretch gives at most one."""
    stretches: list[list[Node]] = [[]]
    joined = 0
    for child in node:
        coordinator = child.category in grammar.coordinators
        if (coordinator or child.name in (",", ":")) and stretches[-1]:
            stretches.append([])
        if coordinator:
            joined = len(stretches) - 1
        elif not child.is_mark or (child.name == "HYPH" and stretches[-1]):
            stretches[-1].append(child)
    before, after = stretches[:joined], [stretch for stretch in stretches[joined:] if stretch]
    if not before or not after:
        return []
    shared = {_kind(child) for stretch in after for child in stretch}
    kinds = [_kind(child) for stretch in before for child in stretch if _kind(child) in shared]
    if not kinds or node.category == "UCP":
        # In "But, sadly, he left" the conjunction joins nothing within the clause.
        return [] if _kind(node) == "S" else [*before, after[0]]
    kind = _kind(node) if _kind(node) in kinds else kinds[-1]
    last = next(run for stretch in after if (run := _pick(stretch, kind, 0)))
    runs = [run for stretch in before if (run := _pick(stretch, kind, -1))]
    # In "the ships and gulls", the article belongs to both.
    while len(runs[0]) > 1 and runs[0][0].name in _DETERMINERS and last[0].name not in _DETERMINERS:
        runs[0] = runs[0][1:]
    return [*runs, last]


def _pick(stretch: Sequence[Node], kind: str, end: int) -> Sequence[Node]:
    """The child of this kind at one end. A noun brings its modifiers, and any word its hyphens."""
    places = [i for i, child in enumerate(stretch) if _kind(child) == kind]
    if not places:
        return []
    first = last = places[end]
    if kind == "NN":
        last = places[-1]
        first = max((i + 1 for i in range(places[0]) if stretch[i].category == "NP"), default=0)
    while first > 1 and stretch[first - 1].name == "HYPH":
        first -= 2
    while last + 2 < len(stretch) and stretch[last + 1].name == "HYPH":
        last += 2
    return stretch[first : last + 1]


def _kind(node: Node) -> str:
    return _KINDS.get(node.category, node.category)
