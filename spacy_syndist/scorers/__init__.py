"""From token features to trees: one file for each way to score."""

from . import distance, inside_outside
from .base import Analysis, DistanceScorer, Scorer, TrainedScorer, find_scorer, register_scorer
from .ensemble import Ensemble
from .linear import LinearDistance
from .recurrent import RecurrentDistance
from .span_classifier import SpanClassifier

#: The scorers that read a weights file, by the file's kind.
TRAINED: dict[str, type[TrainedScorer]] = {
    "ensemble": Ensemble,
    "linear": LinearDistance,
    "recurrent": RecurrentDistance,
    "spans": SpanClassifier,
}

__all__ = [
    "TRAINED",
    "Analysis",
    "DistanceScorer",
    "Scorer",
    "distance",
    "find_scorer",
    "inside_outside",
    "register_scorer",
]
