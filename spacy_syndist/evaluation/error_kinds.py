"""Grouping a tree's wrong brackets into errors, and naming them as a linguist would.

One mistake often costs several brackets: a PP that is attached too low stretches every phrase
that it ends up in. So brackets whose edges are off by the same words count as one error, which
is named for the gold phrase that those words begin.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..trees.parse import DUMMY_LABEL, Parse, Phrase
from .matching import MatchedBrackets

_ATTACHMENTS = {
    **dict.fromkeys(["CC", "CONJP"], "Coordination"),
    **dict.fromkeys(["PP", "WHPP"], "PP attachment"),
    **dict.fromkeys(["S", "SBAR", "SBARQ", "SINV", "SQ", "RRC"], "Clause attachment"),
    **dict.fromkeys(["ADVP", "ADJP", "RB", "RBR", "JJ", "JJR"], "Modifier attachment"),
    "PRN": "Parenthetical attachment",
}
_NOMINAL = ("NP", "NML", "NX", "NAC", "QP", "WHNP")


class BracketError(NamedTuple):
    """One error, with the scored leaves that it concerns and the wrong brackets that it costs."""

    kind: str
    start: int
    end: int
    brackets: int = 1


class _WrongBracket(NamedTuple):
    phrase: Phrase
    #: All the scored phrases of the tree that has this bracket, parents first.
    tree: list[Phrase]
    #: The tags of the leaves that stand directly under it.
    own_tags: list[str]


def find_errors(match: MatchedBrackets, gold: Parse) -> list[BracketError]:
    """Return the errors of one sentence. Each missing or extra bracket is in exactly one."""
    tags = [gold.tags[i] for i in match.kept]
    wanted, made = list(match.gold.values()), list(match.predicted.values())
    missing = [match.gold[i] for i in match.missing]
    extra = [match.predicted[j] for j in match.extra]
    errors = list(_take_wrong_labels(missing, extra))
    # By the span of some misplaced words, the number of brackets that are wrong because of them.
    moved: dict[tuple[int, int], int] = {}
    unexplained = []
    for own, tree, opposite, other_tree in (
        (missing, wanted, extra, made),
        (extra, made, missing, wanted),
    ):
        shared, own_tags = {other[:2] for other in other_tree}, _own_tags(tree, tags)
        for phrase in own:
            if phrase[:2] in shared:
                errors.append(BracketError("Unary", phrase.start, phrase.end))
            elif words := _shifted(phrase, opposite, match.labelled):
                moved[words] = moved.get(words, 0) + 1
            else:
                unexplained.append(_WrongBracket(phrase, tree, own_tags[phrase[:2]]))
    # A coordination that merely makes room for a misplaced phrase must come after that phrase.
    unexplained.sort(key=lambda wrong: "CC" in wrong.own_tags)
    for wrong in unexplained:
        phrase = wrong.phrase
        bordering = (words for words in moved if _borders(phrase, *words))
        if words := next(bordering, None) or _adjoined(phrase, wrong.tree):
            moved[words] = moved.get(words, 0) + 1
        else:
            errors.append(BracketError(_name_alone(wrong, tags), phrase.start, phrase.end))
    errors += [
        BracketError(_name_attachment(*words, wanted, tags), *words, brackets)
        for words, brackets in moved.items()
    ]
    return sorted(errors, key=lambda error: (error.start, error.end))


def _take_wrong_labels(missing: list[Phrase], extra: list[Phrase]) -> Iterator[BracketError]:
    """Remove from both lists each pair of brackets that differ only in their label."""
    for phrase in list(missing):
        if twin := next((other for other in extra if other[:2] == phrase[:2]), None):
            missing.remove(phrase)
            extra.remove(twin)
            yield BracketError("Wrong label", phrase.start, phrase.end, 2)


def _shifted(phrase: Phrase, opposite: list[Phrase], labelled: bool) -> tuple[int, int] | None:
    """Return the words by which a bracket differs from the nearest with one edge in common."""
    edges = [
        sorted({phrase.start, phrase.end} ^ {other.start, other.end})
        for other in opposite
        if (other.start == phrase.start) != (other.end == phrase.end)
        and (other.label == phrase.label or not labelled)
    ]
    return min(((start, end) for start, end in edges), key=lambda s: s[1] - s[0], default=None)


def _adjoined(phrase: Phrase, tree: list[Phrase]) -> tuple[int, int] | None:
    """Return the words that follow the inner phrase, if the bracket is as in (NP (NP ...) ...)."""
    first = next((p for p in tree if p.start == phrase.start and p.end < phrase.end), None)
    return (first.end, phrase.end) if first and first.label == phrase.label != DUMMY_LABEL else None


def _borders(phrase: Phrase, start: int, end: int) -> bool:
    """Whether moving these words would move one of the bracket's edges."""
    before = phrase.start < start and phrase.end in (start, end)
    return before or (phrase.end > end and phrase.start in (start, end))


def _name_attachment(start: int, end: int, gold: list[Phrase], tags: list[str]) -> str:
    first = next((p for p in gold if p.start == start and p.end <= end), None)
    label = first.label if first else tags[start]
    if "CC" in (tags[start], tags[end - 1]):
        return "Coordination"
    return _ATTACHMENTS.get(label) or (f"{label} attachment" if first else "Attachment of a word")


def _name_alone(wrong: _WrongBracket, tags: list[str]) -> str:
    """Name a bracket that has no counterpart in the other tree."""
    phrase, tree, own = wrong
    if "CC" in own + [tags[i] for i in (phrase.start - 1, phrase.end) if 0 < i < len(tags)]:
        return "Coordination"
    parents = [p for p in tree if _holds(p, phrase)]
    if len(own) == phrase.end - phrase.start and parents and parents[-1].label in _NOMINAL:
        return "Inside a noun phrase"
    return "One-word phrase" if phrase.end - phrase.start == 1 else "Other missing or extra phrase"


def _own_tags(tree: list[Phrase], tags: list[str]) -> dict[tuple[int, int], list[str]]:
    """Return, for each span of a tree, the tags of the leaves that stand directly under it."""
    owners = [(0, 0)] * len(tags)
    for start, end, *_ in tree:
        owners[start:end] = [(start, end)] * (end - start)
    own = defaultdict(list)
    for span, tag in zip(owners, tags):
        own[span].append(tag)
    return own


def _holds(outer: Phrase, inner: Phrase) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and outer[:2] != inner[:2]
