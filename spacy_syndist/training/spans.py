"""Fitting the span head."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ..scorers.span_head import SpanHead
from ..scorers.weights import Weights
from .batches import fit
from .examples import TreeExample
from .features import Features

RATE = 2e-3
_UNKNOWN = -100


def chains(example: TreeExample) -> dict[tuple[int, int], tuple[str, ...]]:
    """Each span's labels, top first. A label that repeats in a chain says nothing more."""
    found: dict[tuple[int, int], tuple[str, ...]] = {}
    for start, end, label, _ in example.phrases:
        found[start, end] = tuple(dict.fromkeys([*found.get((start, end), ()), label]))
    return found


def inventory(examples: Sequence[TreeExample]) -> tuple[list[list[str]], list[str]]:
    """The treebank's chains and tags. A chain that is seen once is learnt as its top label."""
    counts = Counter(chain for example in examples for chain in chains(example).values())
    labels = {chain if count > 1 else chain[:1] for chain, count in counts.items()}
    tags = {tag for example in examples for tag in example.tags if tag}
    return [list(chain) for chain in sorted(labels)], sorted(tags)


def standardise(head: SpanHead, features: Features) -> None:
    """A few of an encoder's dimensions dwarf the rest, and would drown them."""
    sample = torch.from_numpy(features.table[:: 1 + len(features.table) // 8000]).float()
    head.mean.copy_(sample.mean(0))
    head.spread.copy_(sample.std(0, correction=0) + 0.01)


def adopt(head: SpanHead, start: Weights) -> None:
    """Take over another head's weights. Labels and tags that it lacks begin afresh."""
    state = head.state_dict()
    outputs: dict[str, tuple[list, str]] = {
        "label.2": (head.labels, "labels"),
        "tag": (head.tags, "tags"),
    }
    for name in state.keys() & start.tensors.keys():
        theirs = start.tensors[name]
        if (layer := name.rpartition(".")[0]) not in outputs:
            state[name].copy_(theirs)
            continue
        own, known = outputs[layer][0], start.recipe[outputs[layer][1]]
        for row, value in enumerate(own):
            if value in known:
                state[name][row] = theirs[known.index(value)]


def fit_spans(
    head: SpanHead, features: Features, examples: Sequence[TreeExample], epochs: int
) -> None:
    """Logistic loss on every span, and cross-entropy on the gold phrases' labels and on tags."""
    label_ids = {tuple(chain): i for i, chain in enumerate(head.labels)}
    tag_ids = {tag: i for i, tag in enumerate(head.tags)}
    phrases = [chains(example) for example in examples]

    def loss(batch: list[int]) -> Tensor:
        sentences = [examples[i].sentence for i in batch]
        blended = head.blend(torch.cat([features.array(i) for i in batch]).float())
        states = head(list(blended.split([len(s.tokens) for s in sentences])), sentences)
        chart = head.chart(states)
        spans = [(row, *span) for row, i in enumerate(batch) for span in phrases[i]]
        row, start, end = torch.tensor(spans).T
        target = torch.zeros_like(chart).index_put_((row, start, end - 1), torch.tensor(1.0))
        sizes = torch.tensor([len(s.words) for s in sentences])
        real = (torch.arange(chart.shape[2]) < sizes[:, None, None]).expand_as(chart).triu()
        total = functional.binary_cross_entropy_with_logits(
            chart[real], target[real], reduction="sum"
        )
        if head.labels:
            gold = [chain for i in batch for chain in phrases[i].values()]
            ids = torch.tensor([label_ids.get(c, label_ids.get(c[:1], _UNKNOWN)) for c in gold])
            total += functional.cross_entropy(
                head.label_logits(states, spans), ids, reduction="sum"
            )
        if head.tags:
            tags = [
                torch.tensor([tag_ids.get(t, _UNKNOWN) for t in examples[i].tags]) for i in batch
            ]
            ids = pad_sequence(tags, True, _UNKNOWN)
            total += functional.cross_entropy(head.tag(states.tokens).mT, ids, reduction="sum")
        return total / len(batch)

    optimizer = torch.optim.AdamW(
        head.parameters(), RATE, (0.9, 0.98), weight_decay=0.05, fused=True
    )
    head.train()
    fit(optimizer, loss, [len(example.sentence.tokens) for example in examples], epochs, decay=True)
    head.eval()
