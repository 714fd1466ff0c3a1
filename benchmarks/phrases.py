"""The NPs and PPs of a preset against a treebank with other labels: python benchmarks/phrases.py

Only phrases of two or more words count, and their spans are compared without punctuation.
"""

from collections.abc import Iterable

import spacy
import typer

from spacy_syndist.corpora.catalog import find_golds
from spacy_syndist.evaluation.matching import over_words
from spacy_syndist.evaluation.protocol import parse_treebank
from spacy_syndist.trees.parse import Phrase

#: Each of our labels, with the labels that CorpusSearch's treebanks have for it.
LABELS = {"NP": ("NP", "WNP"), "PP": ("PP", "WPP")}


def spans(trees: Iterable[Iterable[Phrase]], labels: tuple[str, ...]) -> set[tuple[int, int, int]]:
    return {
        (number, phrase.start, phrase.end)
        for number, phrases in enumerate(trees)
        for phrase in phrases
        if phrase.label in labels and phrase.end - phrase.start > 1
    }


def main(trees: str, preset: str = "universal", precision: str = "float32", limit: int = 0) -> None:
    nlp, golds = spacy.blank("xx"), find_golds(trees, limit=limit)
    nlp.add_pipe("syndist_parser", config={"preset": preset, "precision": precision})
    parsed = list(map(over_words, golds, parse_treebank(nlp, golds)))
    for label, theirs in LABELS.items():
        wanted, found = spans((gold.phrases for gold in golds), theirs), spans(parsed, (label,))
        right = len(wanted & found)
        print(
            f"{label}: precision {right / max(len(found), 1):.1%}, "
            f"recall {right / max(len(wanted), 1):.1%} of {len(wanted):,}"
        )


if __name__ == "__main__":
    typer.run(main)
