"""The loop that every head is fitted by."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import torch
from torch import Tensor

from ..files.progress import progress

BATCH = 16


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


def fit(
    optimizer: torch.optim.Optimizer,
    loss: Callable[[list[int]], Tensor],
    lengths: Sequence[int],
    epochs: int,
    *,
    decay: bool,
) -> None:
    """Minimise ``loss`` over batches of sentences of roughly equal length."""
    rng = random.Random(torch.initial_seed())
    steps = epochs * -(-len(lengths) // BATCH)

    def rate(step: int) -> float:
        return min((step + 1) / (0.05 * steps), 1 - step / steps) if decay else 1

    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, rate)
    parameters = [p for group in optimizer.param_groups for p in group["params"]]
    with progress("Fitting", steps) as advance:
        for _ in range(epochs):
            order = sorted(range(len(lengths)), key=lambda i: lengths[i] * rng.uniform(0.85, 1.15))
            batches = [order[i : i + BATCH] for i in range(0, len(order), BATCH)]
            rng.shuffle(batches)
            for batch in batches:
                optimizer.zero_grad()
                loss(batch).backward()
                if decay:
                    torch.nn.utils.clip_grad_norm_(parameters, 1.0)
                optimizer.step()
                schedule.step()
                advance(1)
