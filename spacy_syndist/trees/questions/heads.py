"""The word that heads a phrase, by the rules of its language."""

from collections.abc import Sequence

from ...text.languages.grammar import Grammar, Names, Step
from .nodes import Node


def head_word(node: Node, grammar: Grammar, *, content: bool = False) -> Node:
    while len(node) and not node.word:
        node = (content_child if content else head_child)(node, grammar)
    return node


def head_child(node: Node, grammar: Grammar) -> Node:
    return _choose(node, grammar, [*grammar.heads.get(node.category, ()), *grammar.heads["*"]])


def content_child(node: Node, grammar: Grammar) -> Node:
    rules = grammar.content_heads
    child = _choose(node, grammar, [*rules.get(node.category, ()), *rules["*"]])
    if child.word.lower().replace("’", "'") in grammar.copulas and not _exists(node, grammar):
        after = node[node.index(child) + 1 :]
        # In "Is the sea calm?" the first phrase after the verb is its subject.
        phrases = [other for other in after if not other.word]
        candidates = phrases if node.category == "VP" else phrases[1:]
        for step in grammar.predicates:
            if (found := _take(candidates, step)) is not None:
                return found
    return _first_name(node, child, grammar.names) if child.name == grammar.names.tag else child


def _first_name(node: Node, last: Node, names: Names) -> Node:
    """The start of the name that ends here, if it looks like a person's."""
    first = stop = node.index(last)
    while first and node[first - 1].name == names.tag:
        if node[first - 1].word.lower().rstrip(".") in names.titles:
            break
        first -= 1
    words = {child.word.lower().rstrip(".") for child in node[first : stop + 1]}
    compound = words & names.common or any(child.name in names.determiners for child in node)
    return last if compound else node[first]


def _choose(node: Node, grammar: Grammar, steps: Sequence[Step]) -> Node:
    """Of a coordination or a list, the first member is the head."""
    children: list[Node] = []
    first = None
    for child in node:
        if child.name in grammar.coordinators or child.name in (",", ":"):
            first = first or children[:]
        elif child.name not in grammar.punctuation:
            children.append(child)
    # In "bus and taxi drivers", the conjuncts only modify the head.
    if first and all(child.word for child in children) and _ends_in_compound(node, grammar):
        first = None
    for step in steps:
        for candidates in (first or (), children):
            if (found := _take(candidates, step)) is not None:
                return found
    return (children or node)[0]


def _ends_in_compound(node: Node, grammar: Grammar) -> bool:
    """Whether two like words are coordinated, and one more word follows them."""
    names = [child.name for child in node[-4:]]
    return len(names) == 4 and names[0] == names[2] and names[1] in grammar.coordinators


def _take(candidates: Sequence[Node], step: Step) -> Node | None:
    ordered = reversed(candidates) if step.last else candidates
    return next((child for child in ordered if child.category in step.labels), None)


def _exists(node: Node, grammar: Grammar) -> bool:
    """Whether the nearest clause has an expletive subject, as in "There has been snow"."""
    while node.category == "VP" and node.up is not None:
        node = node.up
    return any(len(child) == 1 and child[0].name == grammar.expletive for child in node)
