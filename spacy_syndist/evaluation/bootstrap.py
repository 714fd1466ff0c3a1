"""The paired bootstrap: whether two parsers' scores differ by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 10_000


@dataclass(frozen=True)
class Difference:
    """The second parser's score minus the first's."""

    value: float
    #: The 95% percentile interval.
    interval: tuple[float, float]
    #: Two-sided: the chance of a difference at least this large, if there were really none.
    p_value: float
    sentences: int
    resamples: int = RESAMPLES


def paired_bootstrap(
    first: Sequence[tuple[float, float]], second: Sequence[tuple[float, float]]
) -> Difference:
    """Resample the sentences, drawing the same ones for both parsers, with a fixed seed.

    Each parser has a numerator and a denominator for each sentence. Its score is the sum of the
    numerators over the sum of the denominators.
    """
    terms, size = np.hstack([first, second]).astype(float), len(first)
    generator = np.random.default_rng(0)
    draws = (
        np.bincount(generator.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    resampled = _subtract(np.array([times @ terms for times in draws]))
    observed = float(_subtract(terms.sum(0)))
    # Centring the resampled differences gives their distribution if the parsers were equal.
    as_large = int((np.abs(resampled - observed) >= abs(observed) - 1e-9).sum())
    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    return Difference(observed, (low, high), (as_large + 1) / (RESAMPLES + 1), size)


def _subtract(sums: NDArray) -> NDArray:
    """The last axis holds the first parser's two sums, and then the second's."""
    scores = sums[..., ::2] / np.maximum(sums[..., 1::2], 1)
    return scores[..., 1] - scores[..., 0]
