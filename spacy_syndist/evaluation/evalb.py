"""The labelled bracket scores of Sekine and Collins's EVALB."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from ..errors import ReadError
from ..files.reading import find_sources
from ..trees.brackets import read_brackets
from ..trees.parse import Parse, project
from ..trees.penn import bare_label


@dataclass(frozen=True)
class Parameters:
    """By default, those of ``COLLINS.prm``."""

    labelled: bool = True
    deleted: frozenset[str] = frozenset({"TOP", "-NONE-", ",", ":", "``", "''", "."})
    same_labels: dict[str, str] = field(default_factory=lambda: {"PRT": "ADVP"})
    same_words: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_file(cls, path: str | Path) -> Self:
        rows = [line.split() for line in find_sources(path)[0].lines()]
        if not any(row[:1] == ["LABELED"] for row in rows):
            raise ReadError(f"{path} has no LABELED line. Give an EVALB parameter file.")
        labels, words = (
            {row[2]: row[1] for row in rows if len(row) == 3 and row[0] == key}
            for key in ("EQ_LABEL", "EQ_WORD")
        )
        deleted = frozenset(row[1] for row in rows if len(row) == 2 and row[0] == "DELETE_LABEL")
        return cls(["LABELED", "0"] not in rows, deleted, labels, words)


@dataclass(frozen=True)
class BracketScores:
    """From 0 to 100, over the valid sentences."""

    recall: float
    precision: float
    f1: float
    complete_match: float
    tagging_accuracy: float
    valid: int
    #: Pairs whose words differ, and pairs with no predicted tree.
    errors: int
    skipped: int


def evalb(
    pairs: Iterable[tuple[Parse | None, Parse | None]],
    parameters: Parameters | None = None,
    *,
    gold_punctuation: bool = False,
) -> BracketScores:
    """Score (gold, predicted) pairs.

    EVALB deletes each tree's punctuation by that tree's own tags, and gives up on a pair where
    they disagree. With ``gold_punctuation``, the gold tags decide for both, and none is lost.
    """
    rules = parameters or Parameters()
    n: Counter[str] = Counter()
    for gold, test in pairs:
        if gold is None or test is None:
            n["skipped"] += 1
            continue
        words, tags, wanted = _normalise(gold, gold, rules)
        test_words, test_tags, made = _normalise(test, gold if gold_punctuation else test, rules)
        if words != test_words and not gold_punctuation:
            n["errors"] += 1
            continue
        n.update(valid=1, gold=wanted.total(), test=made.total(), matched=(wanted & made).total())
        n.update(complete=int(wanted == made), words=len(words))
        n.update(tags=sum(a == b for a, b in zip(tags, test_tags)))

    def percent(part: int, total: int) -> float:
        return 100 * part / total if total else 0.0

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


def score_files(
    gold: str | Path, predicted: str | Path, parameters: str | Path, encoding: str | None = None
) -> BracketScores:
    """What the EVALB program gives for two files and a parameter file."""
    golds, tests = (list(_read_lines(path, encoding)) for path in (gold, predicted))
    if any(golds[len(tests) :]) or any(tests[len(golds) :]):
        raise ReadError(
            f"{gold} has {len(golds)} lines and {predicted} has {len(tests)}. "
            "EVALB pairs them by line: give one for each."
        )
    return evalb(zip(golds, tests), Parameters.from_file(parameters))


def _read_lines(path: str | Path, encoding: str | None = None) -> Iterator[Parse | None]:
    """As EVALB reads: each line is one sentence, as written, and a blank line is a failure."""
    for source in find_sources(path):
        for number, line in enumerate(source.lines(encoding), 1):
            if not line.strip():
                yield None
                continue
            tree = next(read_brackets(f"(LINE {line.strip()})", source.name, number))
            yield Parse(tree.tokens, tree.tags, tree.phrases[1:])


def _normalise(
    tree: Parse, tagged: Parse, rules: Parameters
) -> tuple[list[str], list[str], Counter[tuple[int, int, str]]]:
    kept = [i for i, tag in enumerate(tagged.tags) if tag not in rules.deleted]
    brackets: Counter[tuple[int, int, str]] = Counter()
    for start, end, label, _ in project(tree.phrases, kept):
        if (label := bare_label(label)) not in rules.deleted:
            brackets[start, end, rules.same_labels.get(label, label) * rules.labelled] += 1
    words = [rules.same_words.get(tree.tokens[i], tree.tokens[i]) for i in kept]
    return words, [rules.same_labels.get(tree.tags[i], tree.tags[i]) for i in kept], brackets
