"""The ways to fit a parser to trees. Each gives weights for one of the trained scorers."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from ..config.paper import paper_bias
from ..config.recipes import EnsembleRecipe, LinearRecipe, SpanRecipe
from ..encoder.base import Needs
from ..encoder.pretrained import load_shape
from ..scorers.ensemble import FEATURES, gap_table
from ..scorers.weights import Weights
from ..text.sentence import Sentence
from . import distance
from .examples import TreeExample
from .features import extract
from .inventory import fit_to_treebank
from .plan import Plan
from .selection import choose_features
from .spans import SpanTrainer
from .tuning import usual_tuning


def span_trainer(
    plan: Plan,
    examples: Sequence[TreeExample],
    start: Weights | None = None,
    *,
    tune: bool = False,
    keep_inventory: bool = False,
    dropout: float = 0.3,
    **design: int,
) -> SpanTrainer:
    """A span head with the treebank's labels, tags and shapes: fresh, or adapted from ``start``.

    ``design`` changes the recipe of a fresh one.
    """
    if start and isinstance(start.recipe, SpanRecipe):
        encoder, recipe = start.encoder, start.recipe
    else:
        fresh = {"layers": plan.choose_layers(1, 3, 5, 7), "width": plan.width, "cased": True}
        encoder, recipe = plan.encoder, SpanRecipe.model_validate(fresh | design | {"spaced": True})
    if not (start and keep_inventory):
        seen = {"spaced": plan.spaced, "punctuation": plan.punctuation, "fold_capitals": True}
        recipe = fit_to_treebank(recipe.model_copy(update=seen), examples)
    tuning = usual_tuning(recipe.width, max(recipe.layers)) if tune else None
    return SpanTrainer(encoder, recipe, examples, start=start, tuning=tuning, dropout=dropout)


def train_supervised(
    plan: Plan, examples: Sequence[TreeExample], start: Weights | None = None, *, tune: bool = False
) -> Weights:
    """The head is fitted first, so that tuning does not begin by undoing the encoder."""
    # Few trees need many epochs: 40 for 200 of them, and 10 for 3,000.
    usual = min(max(round(560 / math.sqrt(len(examples))), 5), 80)
    weights = span_trainer(plan, examples, start).fit(plan.epochs or usual)
    if tune:
        tuner = span_trainer(plan, examples, weights, tune=True)
        weights = tuner.fit(plan.epochs or max(2, usual // 4))
    return weights


def train_linear(plan: Plan, examples: Sequence[TreeExample]) -> Weights:
    """The paper's trained distance. With punctuation dropped, its input is the paper's too."""
    needs, sentences = _hidden(plan, 6), [example.sentence for example in examples]
    features = extract(plan.encoder, needs, sentences)
    targets = distance.gold_targets(examples)
    halves = distance.fit_distance(features, sentences, targets, plan.epochs or distance.EPOCHS)
    return _linear_weights(plan, needs, halves)


def train_ensemble(plan: Plan, examples: Sequence[TreeExample]) -> Weights:
    """Features chosen for their F1 on the trees. With none, a fixed rule that needs no labels."""
    layers = plan.choose_layers(*range(1, 7))
    heads = range(1, load_shape(plan.encoder).heads + 1)
    candidates = [
        (layer, head, feature) for layer in layers for head in heads for feature in FEATURES
    ]
    if examples:
        tables = _gap_tables(plan, layers, [example.sentence for example in examples])
        rounds = min(max(round(2 * math.sqrt(len(examples))), 16), 48)
        weight = choose_features(tables, examples, rounds)
    else:
        used = np.array(
            [feature == "hel" and k in layers[len(layers) // 2 :] for k, _, feature in candidates]
        )
        weight = np.array([*used / used.sum(), 5 * paper_bias(plan.lang), 2], dtype=np.float32)
    kept = np.flatnonzero(weight[:-2]).tolist()
    tensors = {"weight": torch.from_numpy(weight[[*kept, -2, -1]])}
    recipe = EnsembleRecipe(features=tuple(candidates[k] for k in kept), **plan.how_seen)
    return Weights(plan.encoder.pinned(), recipe, tensors)


def _hidden(plan: Plan, usual: int) -> Needs:
    special = plan.punctuation != "drop"
    return Needs(plan.choose_layers(usual), special_tokens=special, spaced=plan.spaced)


def _linear_weights(plan: Plan, needs: Needs, halves: torch.nn.Linear) -> Weights:
    recipe = LinearRecipe(
        layers=needs.hidden,
        width=plan.width,
        special_tokens=needs.special_tokens,
        **plan.how_seen,
    )
    return Weights(plan.encoder.pinned(), recipe, halves.state_dict(prefix="halves."))


def _gap_tables(plan: Plan, layers: tuple[int, ...], sentences: list[Sentence]) -> list[NDArray]:
    needs = Needs(attention=layers, special_tokens=True, spaced=plan.spaced)
    features = extract(plan.encoder, needs, sentences)
    return [gap_table(features[i].flatten(1).numpy(), s) for i, s in enumerate(sentences)]
