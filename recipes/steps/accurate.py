"""A span classifier on roberta-large, as a candidate for a more accurate preset.

It is not shipped. These runs are as long as one core allows in about an hour.
"""

from spacy_syndist.config.presets import HubModel
from spacy_syndist.scorers.weights import Weights
from spacy_syndist.training.methods import span_trainer
from spacy_syndist.training.plan import Plan
from spacy_syndist.training.tuning import Tuning

from ..builder import Builder
from ..compute import in_int8
from ..english import Mixture

ROBERTA_LARGE = HubModel("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59")


def fit_classifier(builder: Builder) -> Weights:
    """Fit the classifier on four frozen layers: 8, 12, 16 and 20 of roberta-large's 24."""
    examples = builder.english.one_pass(Mixture(masc_long=2000, derived=1000), seed=0)[::2]
    encoder = builder.encoder(ROBERTA_LARGE)
    plan = Plan(encoder, layers=Plan(encoder).choose_layers(4, 6, 8, 10), compute=in_int8())
    return span_trainer(plan, examples, size=384).fit(5).halved()


def tune_encoder(builder: Builder) -> Weights:
    """Fine-tune the upper 8 of those layers by LoRA, on MASC and then in the WSJ's style."""
    data, start = builder.english, builder.need("accurate-head")
    mixture = Mixture(mctb_copies=0, gum_copies=0, masc_long=5000, biomedical=500, run_ons=300)
    examples = data.one_pass(mixture, seed=1)
    closing = data.one_pass(Mixture(masc_long=600, derived=1000), seed=2)
    plan = Plan(start.encoder, compute=in_int8())
    tuning = Tuning(rank=16, first_layer=plan.choose_layers(6)[0] + 1, rate=8e-4)
    trainer = span_trainer(plan, examples + closing, start, tune=tuning, dropout=0.2)
    return data.finished(trainer.fit(1, rate=0.8, closing=len(closing)))
