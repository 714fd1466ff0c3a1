"""The four ways to fit a parser. Each gives weights for one of the trained scorers."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ..config.presets import paper_bias
from ..config.settings import Settings
from ..encoder.base import Needs
from ..encoder.loading import load_shape
from ..scorers.ensemble import FEATURES, gap_table
from ..scorers.span_head import SpanHead
from ..scorers.weights import Weights
from ..text.sentence import Sentence
from . import distance, spans
from .examples import TreeExample
from .features import extract
from .plan import Plan
from .selection import choose_features

SELF_TRAINING_ROUNDS = 3


def train_supervised(
    plan: Plan, examples: Sequence[TreeExample], start: Weights | None = None, **design: Any
) -> Weights:
    """A span head with the treebank's own labels and tags, fresh or adapted from ``start``.

    ``design`` changes the recipe of a fresh one.
    """
    labels, tags = spans.inventory(examples)
    fresh = {
        "layers": plan.choose_layers(1, 3, 5, 7),
        "width": plan.width,
        "size": 256,
        "depth": 2,
        **design,
    }
    recipe = (start.recipe if start else fresh) | {"labels": labels, "tags": tags}
    recipe["spaced"] = plan.spaced
    recipe.pop("binary", None)
    head = SpanHead(Settings(), recipe)
    features = extract(plan.frozen, head.needs, [example.sentence for example in examples])
    if start:
        spans.adopt(head, start)
    else:
        spans.standardise(head, features)
    # Few trees need many epochs: 40 for 200 of them, and 10 for 3,000.
    epochs = plan.epochs or min(max(round(560 / math.sqrt(len(examples))), 5), 80)
    spans.fit_spans(head, features, examples, epochs)
    return plan.weights("spans", recipe, head.state_dict())


def train_linear(plan: Plan, examples: Sequence[TreeExample]) -> Weights:
    """The paper's trained distance. With punctuation dropped, its input is the paper's too."""
    needs, sentences = _hidden(plan, 6), [example.sentence for example in examples]
    features = extract(plan.frozen, needs, sentences)
    targets = distance.gold_targets(examples)
    halves = distance.fit_distance(features, sentences, targets, plan.epochs or distance.EPOCHS)
    return _linear_weights(plan, needs, halves)


def train_ensemble(plan: Plan, examples: Sequence[TreeExample]) -> Weights:
    """Cues chosen for their F1 on the trees. With none, a fixed rule that needs no labels."""
    layers = plan.choose_layers(*range(1, 7))
    heads = range(1, load_shape(plan.frozen.model, plan.frozen.revision).heads + 1)
    cues = [(layer, head, cue) for layer in layers for head in heads for cue in FEATURES]
    if examples:
        tables = _gap_tables(plan, layers, [example.sentence for example in examples])
        rounds = min(max(round(2 * math.sqrt(len(examples))), 16), 48)
        weight = choose_features(tables, examples, rounds)
    else:
        used = np.array([cue == "hel" and k in layers[len(layers) // 2 :] for k, _, cue in cues])
        weight = np.array([*used / used.sum(), 5 * paper_bias(plan.lang), 2], dtype=np.float32)
    kept = np.flatnonzero(weight[:-2]).tolist()
    tensors = {"weight": torch.from_numpy(weight[[*kept, -2, -1]])}
    return plan.weights("ensemble", {"cues": [cues[k] for k in kept]}, tensors)


def train_induced(plan: Plan, sentences: Sequence[Sentence], taught: Sequence[NDArray]) -> Weights:
    """A linear distance that learns the trees of a teacher's distances, and then its own."""
    needs = _hidden(plan, 4)
    features = extract(plan.frozen, needs, sentences)
    # A short text needs as many steps as a long one.
    epochs = plan.epochs or min(max(3, 10_000 // len(sentences)), 100)
    for _ in range(SELF_TRAINING_ROUNDS):
        halves = distance.imitate(features, sentences, taught, epochs)
        taught = distance.predict_distances(halves, features, sentences)
    return _linear_weights(plan, needs, halves)


def _hidden(plan: Plan, usual: int) -> Needs:
    special = plan.punctuation != "drop"
    return Needs(plan.choose_layers(usual), special_tokens=special, spaced=plan.spaced)


def _linear_weights(plan: Plan, needs: Needs, halves: torch.nn.Linear) -> Weights:
    recipe = {"layers": needs.hidden, "width": plan.width, "special_tokens": needs.special_tokens}
    return plan.weights("linear", recipe, halves.state_dict(prefix="halves."))


def _gap_tables(plan: Plan, layers: tuple[int, ...], sentences: list[Sentence]) -> list[NDArray]:
    needs = Needs(attention=layers, special_tokens=True, spaced=plan.spaced)
    features = extract(plan.frozen, needs, sentences)
    return [gap_table(features[i].flatten(1).numpy(), s) for i, s in enumerate(sentences)]
