"""Trees that need no model, and the best that a binary tree can do."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

import numpy as np

from ..corpora.gold import Gold
from ..decoders.split import split
from ..trees.parse import Phrase, gap_heights
from .metrics import Tally
from .report import Row

SEEDS = 5


def baseline_rows(golds: Sequence[Gold], published: Mapping[str, str] | None = None) -> list[Row]:
    """``published`` has the paper's figures, by the baseline's name, to go beside them."""
    tally = Tally(4 + SEEDS)
    generators = [np.random.default_rng(seed) for seed in range(SEEDS)]
    for number, gold in enumerate(golds):
        gaps = np.arange(len(gold.words) - 1)
        trees = [split(gaps), split(-gaps), balanced(len(gold.words)), best_binary(gold)]
        tally.add_trees(number, gold, trees + [split(rng.random(len(gaps))) for rng in generators])
    found = {
        "Left-branching": tally.scores(0),
        "Right-branching": tally.scores(1),
        "Balanced": tally.scores(2),
        "Random": tally.scores(range(4, 4 + SEEDS)),
        "Best binary tree": tally.scores(3),
    }
    return [
        Row(name, asdict(scores), published=(published or {}).get(name))
        for name, scores in found.items()
    ]


def balanced(words: int) -> list[Phrase]:
    """Halve each phrase; the left half gets an odd word."""
    phrases, stack = [], [(0, words)]
    while stack:
        start, end = stack.pop()
        if end - start > 1:
            phrases.append(Phrase(start, end))
            middle = (start + end + 1) // 2
            stack += [(middle, end), (start, middle)]
    return phrases


def best_binary(gold: Gold) -> list[Phrase]:
    """The gold tree, with its flat phrases branching to the right."""
    return split(gap_heights(gold.phrases, len(gold.words)))
