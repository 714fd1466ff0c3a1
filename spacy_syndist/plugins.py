"""What the component gets from the tools, through spaCy's registries.

Every pipeline resolves these, so each imports its tool only when it is called.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any


def make_scorer() -> Callable[..., dict[str, Any]]:
    """``syndist.scorer.v1``: the scores of ``syndist evaluate``, from 0 to 1."""
    return _score


def make_trainer(
    tune: bool = False,
    model: str | None = None,
    layers: list[int] | None = None,
    start: str = "auto",
    precision: str | None = None,
    rate_factor: float = 1,
) -> Callable[..., Any]:
    """``syndist.trainer.v1``: how ``spacy train`` fits the parser.

    The classifier learns at ``rate_factor`` times the optimizer's rate. The other arguments are
    the options of ``syndist train``.
    """
    options = {"tune": tune, "model": model, "layers": layers or (), "start": start}
    return partial(_begin_training, **options, precision=precision, rate_factor=rate_factor)


def _score(examples: Iterable[Any], *, spans_key: str, **_: Any) -> dict[str, Any]:
    from .evaluation.examples import score_examples

    return score_examples(examples, spans_key)


def _begin_training(*arguments: Any, **options: Any) -> Any:
    from .training.spacy_training import begin

    return begin(*arguments, **options)
