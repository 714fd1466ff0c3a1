"""A probe of roberta-large, as a candidate for a more accurate preset. It is not shipped.

``accurate-baseline`` is the same probe of roberta-base, so the two show what the encoder adds.
"""

import torch

from spacy_syndist.config.presets import HubModel
from spacy_syndist.scorers.weights import Weights
from spacy_syndist.training.compute import Compute
from spacy_syndist.training.methods import span_trainer
from spacy_syndist.training.plan import Plan

from ..builder import Builder
from ..english import Mixture

ROBERTA_LARGE = HubModel("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59")


def probe(builder: Builder, model: HubModel = ROBERTA_LARGE) -> Weights:
    """Fit a span classifier on four frozen layers: 8, 12, 16 and 20 of roberta-large's 24."""
    examples = builder.english.one_pass(Mixture(masc_long=2000, derived=1000), seed=0)[::2]
    encoder, compute = builder.encoder(model), Compute.choose("int8", device=torch.device("cpu"))
    plan = Plan(encoder, layers=Plan(encoder).choose_layers(4, 6, 8, 10), compute=compute)
    return span_trainer(plan, examples).fit(5).halved()
