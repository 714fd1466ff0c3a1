"""What every fitted distance does last: the user's lean, and what the spelling settles."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from ..config.settings import Settings
from ..decoders.split import ramp
from ..text.languages import en
from ..text.punctuation import pair_marks
from ..text.sentence import Sentence


def postprocess(distances: NDArray, sentence: Sentence, settings: Settings) -> NDArray[np.float64]:
    """The lean is scaled by the spread. With the paper's input, spelling settles nothing."""
    distances = distances.astype(np.float64)
    if len(distances) < 2:
        return distances
    lean = settings.bias * distances.std() * ramp(len(distances)) if settings.bias else 0
    if settings.punctuation != "drop":
        for rule in (_join_clitics, _join_compounds, _keep_article, _close_quotes):
            rule(distances, sentence)
    return distances + lean


def _join_clitics(distances: NDArray, sentence: Sentence) -> None:
    """A boundary before the ``'s`` of ``keeper's`` belongs after it."""
    lowest = distances.min() - 0.1
    for gap in sentence.clitic_gaps(en.RULES):
        distances[gap : gap + 2] = distances[gap : gap + 2].max()
        distances[gap] = lowest


def _join_compounds(distances: NDArray, sentence: Sentence) -> None:
    """``well-worn`` is joined before all else."""
    compound = np.array(sentence.compound_gaps(), dtype=bool)
    if compound.any() and not compound.all():
        distances[compound] += distances[~compound].min() - distances[compound].max() - 1


def _keep_article(distances: NDArray, sentence: Sentence) -> None:
    """A lean to the right often splits off the first word, but an article is no subject."""
    if len(distances) > 2 and sentence.tokens[sentence.words[0]].lower() in en.RULES.articles:
        distances[0] = min(distances[0], distances[1:].max() - 0.01)


def _close_quotes(distances: NDArray, sentence: Sentence) -> None:
    """What stands between quotes or brackets is a phrase."""
    for pair in pair_marks(sentence.tokens, sentence.spaces):
        start, end = (bisect_left(sentence.words, mark) for mark in pair)
        edges = [distances[gap] for gap in (start - 1, end - 1) if 0 <= gap < len(distances)]
        if end - start > 1 and edges:
            inside = distances[start : end - 1]
            inside -= max(0, inside.max() - min(edges) + 0.01)
