"""Choosing phrases by label, length and depth."""

import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from spacy.tokens import Doc

from ..errors import SyndistError, SyndistWarning
from ..trees import penn
from ..trees.index import Index, Part
from .grammars import UNLABELLED, find_grammar, is_unlabelled

Label = str | re.Pattern[str]
#: The least and the most, if there is a most.
Bounds = tuple[int, int | None]


def match_labels(doc: Doc, index: Index, label: Label | Collection[Label] | None) -> set[str]:
    """The labels in the Doc that were asked for, with a warning if one can never be found."""
    if label is None:
        return set(index.labels)
    found = set()
    for wanted in label if isinstance(label, Iterable) and not isinstance(label, str) else [label]:
        if not isinstance(wanted, str | re.Pattern):
            raise SyndistError(
                f"{wanted!r} is no label. Give one such as 'NP', a list of them, or a compiled "
                "regular expression."
            )
        matches = {name for name in index.labels if _matches(wanted, name)}
        if not matches and (advice := _advice(doc, index, wanted)):
            warnings.warn(f"No phrase can match {wanted!r}. {advice}", SyndistWarning, stacklevel=3)
        found |= matches
    return found


def select(index: Index, part: Part, labels: set[str], length: Bounds, depth: Bounds) -> list[int]:
    depths: dict[int, int] = {}
    found = []
    for node in part.nodes:
        start, end, label, _ = index.phrases[node]
        depths[node] = depths.get(index.parents[node], -1) + 1
        if label in labels and _within(end - start, *length) and _within(depths[node], *depth):
            found.append(node)
    return found


def outermost(index: Index, nodes: list[int]) -> Iterator[int]:
    stop = 0
    for node in nodes:
        if node >= stop:
            stop = index.stops[node]
            yield node


def innermost(index: Index, nodes: list[int]) -> list[int]:
    following = [*nodes[1:], len(index.phrases)]
    return [node for node, after in zip(nodes, following) if after >= index.stops[node]]


def recased(name: str, labels: Collection[str]) -> str | None:
    """The label that differs from the name in letter case alone."""
    others = (label for label in labels if label.upper() == name.upper())
    return None if name in labels else min(others, default=None)


def _matches(wanted: Label, label: str) -> bool:
    """``NP`` finds ``NP-SBJ`` too. An expression with no anchor must match a whole label."""
    if isinstance(wanted, str):
        return label == wanted or label.startswith((f"{wanted}-", f"{wanted}="))
    anchored = wanted.pattern.startswith("^") or wanted.pattern.endswith("$")
    match = wanted.search if anchored else wanted.fullmatch
    return bool(match(label) or match(penn.bare_label(label)))


def _advice(doc: Doc, index: Index, wanted: Label) -> str | None:
    """None for a label that these sentences merely happen to lack."""
    if is_unlabelled(index):
        return UNLABELLED
    if not isinstance(wanted, str):
        return None
    known: frozenset[str] = frozenset()
    tags = penn.TAGS
    with suppress(SyndistError):
        grammar = find_grammar(doc, index, "Labels")
        known, tags = grammar.labels, grammar.tags
    if wanted in known:
        return None
    if label := recased(wanted, known | index.labels):
        return f"Letter case matters: ask for {label!r}."
    if wanted.upper() in tags:
        return f"That is a word's tag: read token.tag_, or use search({wanted.upper()!r})."
    if re.search(r"[|*+?^$@<>,.\[\s]", wanted):
        return (
            "A string is one label. Give a list, as in ['S', 'SBAR'], or re.compile(...), or "
            "use search() for a pattern."
        )
    if known and penn.bare_label(wanted) not in known:
        return f"The labels are {', '.join(sorted(known))}."
    return None


def _within(value: int, least: int, most: int | None) -> bool:
    return least <= value and (most is None or value <= most)
