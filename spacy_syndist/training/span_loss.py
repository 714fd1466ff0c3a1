"""The span classifier's loss."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..scorers.span_network import SpanNetwork, States
from .examples import TreeExample

_UNKNOWN = -100


def span_loss(network: SpanNetwork, states: States, examples: Sequence[TreeExample]) -> Tensor:
    """The logistic loss of every span and the cross-entropy of labels and tags, per token."""
    recipe, device = network.recipe, states.tokens.device
    chains = [example.chains() for example in examples]
    chart = network.chart(states)
    targets, real = np.zeros((2, *chart.shape), np.float32)
    for row, example in enumerate(examples):
        size = len(example.sentence.words)
        real[row, :size, :size] = np.tri(size).T
        for start, end, chance in example.chances or ((*span, 1) for span in chains[row]):
            targets[row, start, end - 1] = chance
    wanted, counted = (torch.from_numpy(array).to(device) for array in (targets, real))
    total = functional.binary_cross_entropy_with_logits(chart, wanted, counted, reduction="sum")
    if recipe.labels:
        ids = {chain: i for i, chain in enumerate(recipe.labels)}
        spans = [(row, *span) for row, own in enumerate(chains) for span in own]
        labels = [ids.get(c, ids.get(c[:1], _UNKNOWN)) for own in chains for c in own.values()]
        total += _cross_entropy(
            network.label_logits(states, torch.tensor(spans, device=device)), labels
        )
    if recipe.tags:
        tag_ids, width = {tag: i for i, tag in enumerate(recipe.tags)}, states.tokens.shape[1]
        padded = ((*example.tags, *[""] * (width - len(example.tags))) for example in examples)
        tags = [tag_ids.get(tag, _UNKNOWN) for row in padded for tag in row]
        total += _cross_entropy(network.tag(states.tokens).flatten(0, 1), tags)
    return total / sum(len(example.tags) for example in examples)


def _cross_entropy(logits: Tensor, wanted: list[int]) -> Tensor:
    ids = torch.tensor(wanted, device=logits.device)
    return functional.cross_entropy(logits, ids, reduction="sum", ignore_index=_UNKNOWN)
