"""The labelled bracket scores of Sekine and Collins's EVALB."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..trees.parse import Parse, Phrase

#: Pairs of names that count as equal. In EVALB this is not transitive.
Pairs = frozenset[frozenset[str]]


@dataclass(frozen=True)
class Parameters:
    """The settings of an EVALB parameter file. The defaults are those of ``COLLINS.prm``."""

    labelled: bool = True
    deleted: frozenset[str] = frozenset({"TOP", "-NONE-", ",", ":", "``", "''", "."})
    same_labels: Pairs = frozenset({frozenset({"ADVP", "PRT"})})
    same_words: Pairs = frozenset()
    #: Tags under which a quote mark may be deleted from one tree and kept in the other.
    quote_tags: frozenset[str] = frozenset()


@dataclass(frozen=True)
class BracketScores:
    """EVALB's figures, as percentages over the valid sentences."""

    recall: float
    precision: float
    f1: float
    complete_match: float
    tagging_accuracy: float
    valid: int
    #: Pairs whose words differ, or whose brackets do not balance.
    errors: int
    #: Pairs whose predicted tree has no word that counts.
    skipped: int


def evalb(
    pairs: Iterable[tuple[Parse | None, Parse | None]],
    parameters: Parameters | None = None,
    *,
    gold_punctuation: bool = False,
) -> BracketScores:
    """Score (gold, predicted) pairs, in which None is a tree whose brackets do not balance.

    EVALB deletes each tree's punctuation by that tree's own tags, and gives up on a pair where
    they disagree. With ``gold_punctuation``, the gold tags decide for both, and none is lost.
    """
    rules = parameters or Parameters()
    n: Counter[str] = Counter()
    for gold, test in pairs:
        if test is not None and not kept_leaves(gold if gold and gold_punctuation else test, rules):
            n.update(skipped=1)
        elif gold is None or test is None:
            n.update(errors=1)
        else:
            n.update(_count(gold, test, rules, gold_punctuation))

    return BracketScores(
        percent(n["matched"], n["gold"]),
        percent(n["matched"], n["test"]),
        percent(2 * n["matched"], n["gold"] + n["test"]),
        percent(n["complete"], n["valid"]),
        percent(n["tags"], n["words"]),
        n["valid"],
        n["errors"],
        n["skipped"],
    )


def percent(part: float, total: float) -> float:
    """Return ``part`` as a percentage of ``total``, or 0 if there is nothing to count."""
    return 100 * part / total if total else 0.0


def kept_leaves(tree: Parse, rules: Parameters) -> list[int]:
    """Return the positions of the leaves whose tags the parameters do not delete."""
    return [i for i, tag in enumerate(tree.tags) if tag not in rules.deleted]


def _count(gold: Parse, test: Parse, rules: Parameters, gold_punctuation: bool) -> dict[str, int]:
    left = right = kept_leaves(gold, rules)
    if not gold_punctuation:
        right = kept_leaves(test, rules)
        if len(left) != len(right):
            left, right = _restore_quotes(gold, test, rules)
        words = ((gold.tokens[i], test.tokens[j]) for i, j in zip(left, right))
        if len(left) != len(right) or not all(_same(*pair, rules.same_words) for pair in words):
            return {"errors": 1}
    wanted, made = scored_phrases(gold, left, rules), scored_phrases(test, right, rules)
    sizes = {"gold": len(wanted), "test": len(made)}
    matched = len(pair_phrases(wanted, made, rules))
    tags = sum(_same(gold.tags[i], test.tags[j], rules.same_labels) for i, j in zip(left, right))
    complete = int(sizes["gold"] == sizes["test"] == matched)
    return dict(sizes, valid=1, matched=matched, complete=complete, words=len(left), tags=tags)


def _restore_quotes(gold: Parse, test: Parse, rules: Parameters) -> list[list[int]]:
    """Return both trees' kept leaves, restoring each quote mark that only one of them deleted."""
    trees = (gold, test)
    kept = [set(kept_leaves(tree, rules)) for tree in trees]
    places: list[dict[int, int]] = [{}, {}]
    for tree, words, quotes in zip(trees, kept, places):
        before = 0
        for i, (token, tag) in enumerate(zip(tree.tokens, tree.tags)):
            if token in ("'", '"', "/") and tag in rules.quote_tags:
                quotes[i] = before
            before += i in words
    for j in places[1]:
        place = places[1][j]
        for i in places[0]:
            deleted = [gold.tags[i] in rules.deleted, test.tags[j] in rules.deleted]
            if places[0][i] == place and deleted[0] != deleted[1]:
                side, leaf = (0, i) if deleted[0] else (1, j)
                kept[side].add(leaf)
                for later in places[side]:
                    places[side][later] += later >= leaf
    return [sorted(words) for words in kept]


def scored_phrases(tree: Parse, kept: Sequence[int], rules: Parameters) -> dict[int, Phrase]:
    """Return the phrases that count, over the ``kept`` leaves, by their index in the tree."""
    found = {}
    for i, phrase in enumerate(tree.phrases):
        start, end = bisect_left(kept, phrase.start), bisect_left(kept, phrase.end)
        label = re.split("[-=]", phrase.label)[0]
        if start < end and not any(
            _same(label, other, rules.same_labels) for other in rules.deleted
        ):
            found[i] = Phrase(start, end, label)
    return found


def pair_phrases(
    gold: dict[int, Phrase], predicted: dict[int, Phrase], rules: Parameters
) -> dict[int, int]:
    """Pair each gold phrase with the first free predicted one that has its span and label."""
    free = defaultdict(list)
    for j, phrase in predicted.items():
        free[phrase.start, phrase.end].append(j)
    pairs = {}
    for i, phrase in gold.items():
        for j in (candidates := free[phrase.start, phrase.end]):
            if not rules.labelled or _same(phrase.label, predicted[j].label, rules.same_labels):
                pairs[i] = j
                candidates.remove(j)
                break
    return pairs


def _same(one: str, other: str, pairs: Pairs) -> bool:
    return one == other or {one, other} in pairs
