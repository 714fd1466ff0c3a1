"""What every fitted distance does last."""

import numpy as np
from numpy.typing import NDArray

from ..decoders.split import ramp
from ..text.sentence import Sentence


def finish(distances: NDArray, sentence: Sentence, bias: float | None) -> NDArray[np.float64]:
    """Add the user's lean, scaled by the spread, and join ``well-worn`` before all else."""
    distances = distances.astype(np.float64)
    if bias and len(distances):
        distances += bias * distances.std() * ramp(len(distances))
    compound = np.array(sentence.compound_gaps(), dtype=bool)
    if compound.any() and not compound.all():
        distances[compound] += distances[~compound].min() - distances[compound].max() - 1
    return distances
