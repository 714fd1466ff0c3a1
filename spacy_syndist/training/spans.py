"""Fitting a span head, on a frozen encoder's cached features or with the encoder tuned."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import torch
from thinc.api import get_torch_default_device
from torch import Tensor

from ..config.recipes import SpanRecipe
from ..encoder.precision import training_precision
from ..encoder.spec import EncoderSpec
from ..encoder.transformer import TransformerEncoder, load_encoder
from ..scorers.span_network import SpanNetwork
from ..scorers.weights import Weights
from ..text.capitals import fold_capitals
from ..text.sentence import Sentence
from .checkpoint import Checkpoint
from .examples import TreeExample
from .features import extract
from .loop import fit, shuffled_batches
from .span_loss import span_loss
from .tuning import TunedEncoder, Tuning

#: The head's rate: on a frozen encoder, and beside one that is being tuned.
RATE, RATE_WHILE_TUNING = 2e-3, 1e-3
BATCH_TOKENS = 400
_SAMPLE_SENTENCES = 300


class SpanTrainer:
    """The head begins as ``start``, or else afresh. ``examples`` are those to be learnt."""

    def __init__(
        self,
        encoder: EncoderSpec,
        recipe: SpanRecipe,
        examples: Sequence[TreeExample],
        *,
        start: Weights | None = None,
        tuning: Tuning | None = None,
        dropout: float = 0.3,
    ) -> None:
        self._spec, self._start, self._tuning = encoder, start, tuning
        self.network = SpanNetwork(recipe, dropout).train()
        self._examples = [self._as_seen(example) for example in examples]
        self._tuned = tuning and TunedEncoder(encoder, self.network.needs, tuning)
        cached = [] if tuning else list(dict.fromkeys(e.sentence for e in self._examples))
        self._rows = {sentence: row for row, sentence in enumerate(cached)}
        self._device = get_torch_default_device()
        precision = training_precision(self._device)
        self._features = extract(encoder, self.network.needs, cached, precision) if cached else None
        if start:
            _adopt(self.network, start)
        else:
            self._standardise()
        self.network.to(self._device)
        rate = RATE_WHILE_TUNING if tuning else RATE
        groups = [{"params": list(self.network.parameters()), "lr": rate, "weight_decay": 0.05}]
        if tuning and self._tuned:
            groups.append({"params": self._tuned.parameters(), "lr": tuning.rate})
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)

    def fit(self, epochs: int, rate: float = 1) -> Weights:
        """``rate`` scales the usual ones. An interrupted run goes on from its last checkpoint."""
        for group in self.optimizer.param_groups:
            group["lr"] *= rate
        examples, needs = self._examples, self.network.needs
        lengths = [len(example.sentence.tokens) for example in examples]
        if self._tuned:
            # Nearly all the time goes to the encoder, so it is the pieces that must not be padded.
            lengths = [len(self._encoder.split(e.sentence, needs).ids) + 2 for e in examples]
        # A small treebank of short sentences would otherwise get too few steps.
        most = min(max(len(examples) // 50, 16), 64)
        schedule = shuffled_batches(
            lengths,
            epochs,
            max_items=most,
            max_size=BATCH_TOKENS,
            jitter=0.03 if self._tuned else 0.1,
        )
        first = self._start and self._start.to_bytes()
        run = [self._spec.fingerprint(), self.network.recipe, self._tuning, self.network.dropout]
        fit(
            self.optimizer,
            lambda batch: self._loss([examples[i] for i in batch]),
            schedule,
            decay=True,
            checkpoint=Checkpoint(self.optimizer, [*run, rate, first, schedule, *examples]),
        )
        return self.weights()

    def loss(self, examples: Sequence[TreeExample]) -> Tensor:
        return self._loss([self._as_seen(example) for example in examples])

    def _loss(self, examples: Sequence[TreeExample]) -> Tensor:
        sentences = [example.sentence for example in examples]
        blended = self.network.blend(torch.cat(self._layers(sentences)).float())
        states = self.network(list(blended.split([len(s.tokens) for s in sentences])), sentences)
        return span_loss(self.network, states, examples)

    def weights(self) -> Weights:
        tensors = {name: t.detach().cpu().clone() for name, t in self.network.state_dict().items()}
        encoder = self._tuned.spec() if self._tuned else self._spec
        return Weights(encoder.pinned(), self.network.recipe, tensors)

    @cached_property
    def _encoder(self) -> TransformerEncoder:
        return self._tuned.encoder if self._tuned else load_encoder(self._spec, self.network.needs)

    def _as_seen(self, example: TreeExample) -> TreeExample:
        if not self.network.recipe.fold_capitals:
            return example
        return replace(example, sentence=fold_capitals(example.sentence))

    def _layers(self, sentences: Sequence[Sentence]) -> list[Tensor]:
        """For each sentence [tokens, layers, width]."""
        if self._features and all(sentence in self._rows for sentence in sentences):
            return [self._features.array(self._rows[s]).to(self._device) for s in sentences]
        found: dict[int, Tensor] = {}
        for group in self._encoder.encode(sentences, self.network.needs, self.network.gather):
            found.update(zip(*group))
        return [found[place] for place in range(len(sentences))]

    @torch.no_grad()
    def _standardise(self) -> None:
        """A few of an encoder's dimensions dwarf the rest, and would drown them."""
        some = self._examples[:: 1 + len(self._examples) // _SAMPLE_SENTENCES]
        sample = torch.cat(self._layers([example.sentence for example in some])).float()
        self.network.mean.copy_(sample.mean(0))
        self.network.spread.copy_(sample.std(0, correction=0) + 0.01)


def _adopt(network: SpanNetwork, start: Weights) -> None:
    """Take over another head's weights. Labels and tags that it lacks begin afresh."""
    state, outputs = network.state_dict(), {"label.2": "labels", "tag": "tags"}
    for name in state.keys() & start.tensors.keys():
        theirs = start.tensors[name]
        if (layer := name.rpartition(".")[0]) not in outputs:
            state[name].copy_(theirs)
            continue
        own, known = (getattr(recipe, outputs[layer]) for recipe in (network.recipe, start.recipe))
        for row, value in enumerate(own):
            if value in known:
                state[name][row] = theirs[known.index(value)]
