"""Conventions of the original Penn Treebank that all our treebanks break now and then.

Each rule mends a production that is frequent in the training data and rare or absent in the
validation split of the WSJ sample. ``productions`` lists those.
"""

from itertools import groupby, pairwise

from spacy_syndist.corpora.repairs import content, is_coordination, is_verb
from spacy_syndist.trees.node import Node

#: After these words, an adjective's complement belongs to the degree and stands outside.
_DEGREES = frozenset({"as", "so", "too", "enough", "than"})
#: These head an ADVP over a PP, as in "down from 9%".
_DIRECTIONS = frozenset({"up", "down", "away", "back", "prior", "ahead", "together", "apart"})
#: These stand beside the preposition in a flat PP, as in "because of".
_COMPOUNDS = frozenset({"because", "such", "instead", "rather"})
_SEPARATORS = ("CC", "CONJP", ",", ":")
_PREMODIFIERS = ("DT", "PRP$", "ADJP", "JJ", "JJR", "JJS", "NN", "NNP", "CD")


def follow_conventions(root: Node) -> None:
    """Apply the rules to every phrase of a tree, in place."""
    _bracket_asides(root)
    root.bottom_up(_follow)


def is_stray(node: Node) -> bool:
    """Whether a phrase has a shape that the rules could not mend, so its tree is left out."""
    labels = [child.label for child in content(node)]
    if node.label == "X" or (node.label == "VP" and node.children and not labels):
        return True
    if node.label == "VP":
        headless = labels[0] in ("S", "SBAR") or (labels[0] == "VP" and not _is_list(node))
        return headless or labels[1:] == ["NP", "VP"]
    if node.label == "SBAR":
        return labels == ["NP", "S"]
    if node.label == "S":
        return labels in (["NP", "S"], ["S", "SBAR"], ["S", "PP"])
    return node.label == "PP" and labels[:1] == ["PP"] and labels[1:] in (["NP"], ["SBAR"])


def _is_list(node: Node) -> bool:
    return any(child.label in _SEPARATORS for child in node.children[1:])


def _follow(node: Node) -> None:
    for child in content(node):
        _mend_child(node, child)
    if node.label in _RULES and content(node):
        _RULES[node.label](node)


def _mend_child(parent: Node, child: Node) -> None:
    """Rules for which a phrase's parent matters."""
    parts = content(child)
    labels = [part.label for part in parts]
    if child.label == "QP" and parent.label == "PP":
        child.label = "NP"
        _follow(child)
        if labels == ["NP"]:
            child.splice(parts[0])
    elif (child.label, labels) in (("QP", ["CD"]), ("QP", ["$", "CD"]), ("CONJP", ["CC"])):
        parent.splice(child)
    elif child.label == "VP" and labels in (["ADVP", "VP"], ["RB", "VP"]):
        before = content(Node("", parent.children[: parent.children.index(child)]))
        if before and (before[-1].label == "NP" or is_verb(before[-1])) and parent.label != "NP":
            parent.splice(child)
        else:
            child.splice(parts[1])


def _clause(node: Node) -> None:
    parts = content(node)
    labels = [part.label for part in parts]
    if len(parts) == 2 and labels[1] == "S":
        bare = [part.label for part in content(parts[1])] == ["VP"]
        fronted = labels[0] in ("SBAR", "PP", "ADVP", "INTJ")
        if fronted or (labels[0] == "NP" and bare):
            node.splice(parts[1])
    for child, after in pairwise(parts):
        if child.label in ("PRP", "EX") and after.label == "VP":
            _wrap(node, child, child, "NP")


def _verb_phrase(node: Node) -> None:
    parts = content(node)
    if [part.label for part in parts[1:]] in (["IN", "NP"], ["TO", "NP"]) and is_verb(parts[0]):
        _wrap(node, parts[1], parts[2], "PP")
    elif len(parts) > 2 and is_verb(parts[0]) and not _is_list(node):
        # MCTB sometimes leaves a verb's complement outside: (VP do (VP hate) (NP it)).
        lone = parts[-2]
        if lone.label == "VP" and len(lone.children) == 1 and node.children[-2:] == parts[-2:]:
            lone.children.append(node.children.pop())
    _lower_adverbs(node, after=("CC", "TO", ","))


def _lower_adverbs(node: Node, after: tuple[str, ...]) -> None:
    """With no subject or auxiliary before it, an adverb is inside the VP that follows."""
    children = list(node.children)
    for before, adverb, phrase in zip(children, children[1:], children[2:]):
        fits = before.label in after and (adverb.label, phrase.label) == ("ADVP", "VP")
        if fits and is_verb(phrase.children[0]):
            node.children.remove(adverb)
            phrase.children.insert(0, adverb)


def _noun_phrase(node: Node) -> None:
    if is_coordination(node):
        _level_list(node)
        return
    parts = content(node)
    labels = [part.label for part in parts]
    if labels == ["NP", "IN", "NP"]:
        _wrap(node, parts[1], parts[2], "PP")
    elif labels[-1] == "NP" and len(parts) > 1 and all(k in _PREMODIFIERS for k in labels[:-1]):
        if _is_flat(parts[-1]) and not _is_list(node):
            node.splice(parts[-1])
    elif len(node.children) == 2 and labels[0] == "NP" and _takes(parts[0], parts[-1]):
        node.splice(parts[0])
    _lower_adverbs(node, after=("NP", ","))
    _bracket_prices(node)


def _is_flat(node: Node) -> bool:
    """Whether an NP ends in its noun, with no phrase in it but a premodifier."""
    inner = all(not child.children or child.label in ("ADJP", "QP") for child in node.children[1:])
    return inner and node.children[-1].label.startswith("NN")


def _takes(phrase: Node, clause: Node) -> bool:
    """Whether a clause is the complement of a flat NP's noun, as in "a plan to pay"."""
    if not _is_flat(phrase):
        return False
    if clause.label == "S":
        return clause.children[0].label == "VP" and clause.leaves()[0].label == "TO"
    return clause.label == "SBAR" and clause.children[0].word.lower() in ("that", "whether")


def _bracket_prices(node: Node) -> None:
    """A sum of money before a noun is an ADJP."""
    children = list(node.children)
    if not children[-1].label.startswith("NN"):
        return
    for first, second, third in zip(children, children[1:], [*children[2:], children[-1]]):
        if first.label == "QP" and first.children[0].label == "$":
            _wrap(node, first, first, "ADJP")
        elif (first.label, second.label) == ("$", "CD") and third.label != "CD":
            _wrap(node, first, second, "ADJP")


def _level_list(node: Node) -> None:
    """A list's members are all bare words, if each is one noun, or else all phrases."""
    runs = groupby(node.children, lambda child: child.label in _SEPARATORS)
    members = [content(Node("", list(run))) for separates, run in runs if not separates]
    members = [member for member in members if member]
    phrases = [m[0] for m in members if len(m) == 1 and m[0].label == "NP"]
    if not phrases:
        return
    if all(len(m) == 1 and len(m[0].leaves()) == 1 and _is_noun(m[0]) for m in members):
        for phrase in phrases:
            node.splice(phrase)
        return
    for member in members:
        if member[-1].label.startswith(("NN", "PRP", "CD")):
            _wrap(node, member[0], member[-1], "NP")


def _is_noun(member: Node) -> bool:
    return member.label.startswith(("NN", "NP")) and member.leaves()[0].label.startswith("NN")


def _modifier(node: Node) -> None:
    """An adjective or adverb stands beside its complement, and beside a one-word degree."""
    parts = content(node)
    if len(parts) < 2 or _is_list(node):
        return
    first, second = parts[:2]
    if first.label == node.label and second.label in ("PP", "S", "SBAR"):
        words = {leaf.word.lower() for leaf in [*first.leaves(), second.leaves()[0]]}
        if words.isdisjoint(_DEGREES) and not is_coordination(first):
            node.splice(first)
    elif node.label == "ADJP" and len(parts) == 2 and first.label in ("ADVP", "RB", "RBR", "RBS"):
        if second.label == "ADJP" and len(second.children) == 1:
            node.splice(second)
        if len(first.children) == 1:
            node.splice(first)


def _prepositional_phrase(node: Node) -> None:
    parts = content(node)
    if len(parts) != 2 or parts[1].label != "PP" or is_coordination(parts[1]):
        return
    first, inner = parts
    word = " ".join(leaf.word.lower() for leaf in first.leaves())
    if word in _DIRECTIONS and (word, inner.leaves()[0].word) != ("up", "to"):
        node.label = "ADVP"
        if first.children:
            node.splice(first)
    elif word in _COMPOUNDS or first.label in ("ADVP", "NP"):
        node.splice(inner)


def _bracket_asides(root: Node) -> None:
    """Whole phrases between round brackets are a PRN, wherever the brackets themselves hang."""
    leaves, opened = root.leaves(), []
    for i, leaf in enumerate(leaves):
        if leaf.word == "(":
            opened.append(i)
        elif leaf.word == ")" and opened:
            _bracket_aside(root, set(content(Node("", leaves[opened.pop() : i]))))


def _bracket_aside(node: Node, words: set[Node]) -> None:
    while words and node.label not in ("PRN", "LST"):
        run = [child for child in node.children if not words.isdisjoint(child.leaves())]
        if _words(run) == words:
            if len(run) == 1 and run[0].label in ("PRN", "LST"):
                for child in content(run[0]):
                    if child.label == "PRN" and len(content(run[0])) == 1:
                        run[0].splice(child)
            elif _words([node]) != words:
                start, end = node.children.index(run[0]), node.children.index(run[-1]) + 1
                start -= start > 0 and node.children[start - 1].word == "("
                end += end < len(node.children) and node.children[end].word == ")"
                node.wrap(start, end, "PRN")
            return
        if len(run) > 1:
            return
        node = run[0]


def _words(nodes: list[Node]) -> set[Node]:
    return set(content(Node("", [leaf for node in nodes for leaf in node.leaves()])))


def _wrap(node: Node, first: Node, last: Node, label: str) -> None:
    node.wrap(node.children.index(first), node.children.index(last) + 1, label)


_RULES = {
    "S": _clause,
    "VP": _verb_phrase,
    "NP": _noun_phrase,
    "ADJP": _modifier,
    "ADVP": _modifier,
    "PP": _prepositional_phrase,
}
