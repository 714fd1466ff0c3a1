"""The labels of a language's treebank, and which child heads each phrase."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Step(NamedTuple):
    """Take the first or the last child that has one of these labels or tags."""

    last: bool
    labels: frozenset[str]


def read_steps(rule: str) -> tuple[Step, ...]:
    """From a rule such as ``"last NN NNS; first NP"``. The steps are tried in order."""
    steps = (step.split() for step in rule.split(";"))
    return tuple(Step(end == "last", frozenset(labels)) for end, *labels in steps)


def read_rules(rules: Mapping[str, str]) -> dict[str, tuple[Step, ...]]:
    """Each key names one or more labels."""
    return {label: read_steps(rule) for key, rule in rules.items() for label in key.split()}


@dataclass(frozen=True)
class Names:
    """In Universal Dependencies, the first word heads a person's name. Words are in lower case."""

    tag: str
    #: Tags that no person's name comes with.
    determiners: frozenset[str]
    #: Words before a name that are no part of it.
    titles: frozenset[str]
    #: Words that make a name an ordinary compound, as in "New York" and "Baker Street".
    common: frozenset[str]


class Reading(NamedTuple):
    """A universal tag that a treebank's tag stands for, if every condition that is set holds."""

    universal: str
    #: In lower case.
    words: frozenset[str] = frozenset()
    #: The label of the phrase directly over the word.
    under: frozenset[str] = frozenset()
    #: The label of a later phrase directly under the same one.
    before: str = ""
    #: The word is the last in its phrase.
    last: bool = False


def reading(
    universal: str, words: str = "", *, under: str = "", before: str = "", last: bool = False
) -> Reading:
    return Reading(universal, frozenset(words.split()), frozenset(under.split()), before, last)


@dataclass(frozen=True, eq=False)
class Grammar:
    labels: frozenset[str]
    tags: frozenset[str]
    #: By a phrase's label. The rule under ``*`` serves where no other finds a child.
    heads: Mapping[str, tuple[Step, ...]]
    #: The same for heads as Universal Dependencies has them.
    content_heads: Mapping[str, tuple[Step, ...]]
    #: Tags of what never heads a phrase that holds anything else.
    punctuation: frozenset[str]
    #: Tags and labels of what stands between conjuncts.
    coordinators: frozenset[str]
    #: Verbs, in lower case, that yield to their predicate as the content head.
    copulas: frozenset[str]
    predicates: tuple[Step, ...]
    #: The tag of a subject with which a copula means "exist", and stays the head.
    expletive: str
    names: Names
    #: By tag, in the order in which they are tried. The last has no condition.
    readings: Mapping[str, tuple[Reading, ...]]
