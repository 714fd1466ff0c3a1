"""The span head's training, a step at a time, as ``spacy train`` drives it."""

import warnings
from collections.abc import Iterable, Sequence

from spacy.training import Example

from ..config.recipes import SpanRecipe
from ..config.settings import Settings
from ..errors import SyndistWarning
from ..evaluation.examples import read_reference
from ..scorers.weights import Weights
from .examples import TreeExample, make_examples
from .job import with_split_hyphens
from .loop import take_step
from .methods import span_trainer
from .plan import Plan, choose_encoder
from .spans import RATE, SpanTrainer


class Training:
    def __init__(self, trainer: SpanTrainer) -> None:
        self._trainer = trainer

    def update(self, examples: Iterable[Example]) -> float | None:
        """Add to the gradients. None if there is no tree to learn from."""
        trees = _read(examples, self._trainer.network.recipe.punctuation)
        if not trees:
            return None
        loss = self._trainer.loss(trees)
        loss.backward()
        return loss.item()

    def step(self, rate: float) -> None:
        """``rate`` is that of a head on a frozen encoder. The others keep their ratios to it."""
        take_step(self._trainer.optimizer, rate / RATE)

    def weights(self) -> Weights:
        return self._trainer.weights()


def begin(
    given: Settings,
    weights: Weights | None,
    examples: Iterable[Example],
    *,
    lang: str,
    resume: bool,
    tune: bool,
    model: str | None,
    layers: Sequence[int],
    start: str,
) -> Training | None:
    """From the component's ``weights``, if it has any. None if nothing can be learnt.

    With ``resume``, the examples are only a first batch, and the head keeps its labels and shapes.
    """
    usual = weights.recipe.punctuation if weights else "context"
    plan = Plan(choose_encoder(model, lang), lang, tuple(layers), given.punctuation or usual)
    trees = _read(examples, plan.punctuation)
    if not trees:
        return None
    recipe = weights and weights.recipe
    if given.chosen_preset.weights == "none" or (recipe and not isinstance(recipe, SpanRecipe)):
        warnings.warn(
            f"preset={given.chosen_preset.name!r} has no span head, so `spacy train` teaches it "
            "nothing. Use preset='trained', or fit it with `syndist train --method`.",
            SyndistWarning,
            stacklevel=2,
        )
        return None
    first = weights or plan.find_start(start)
    return Training(span_trainer(plan, trees, first, tune=tune, keep_inventory=resume))


def _read(examples: Iterable[Example], punctuation: str) -> list[TreeExample]:
    golds = [gold for example in examples for gold in read_reference(example.reference)]
    return make_examples(with_split_hyphens(golds, punctuation), punctuation)
