"""``fast``: two layers of a narrow encoder, distilled from ``supervised``."""

import random

from spacy_syndist.config.presets import E5_SMALL
from spacy_syndist.parser.pipelines import blank
from spacy_syndist.scorers.weights import Weights
from spacy_syndist.training.examples import TreeExample
from spacy_syndist.training.methods import span_trainer
from spacy_syndist.training.plan import Plan

from .. import distillation
from ..builder import Builder
from ..english import Mixture

#: How many of each source's sentences are in one portion of the teacher's text, at most.
_PORTION = {
    "wikinews": 10_000,
    "government": 20_000,
    "gap": 10_000,
    "squad-contexts": 10_000,
    "squad-questions": 6000,
    "casino": 7000,
    "common-voice": 11_000,
    "fiction": 10_000,
    "guides": 2500,
    "recipes": 2000,
    "headlines": 300,
}


def draft(builder: Builder) -> Weights:
    """Train the whole network on the first portion of the teacher's trees, and on gold ones."""
    examples = _taught(builder, 0)
    for seed in (4, 5, 6):
        examples += builder.english.one_pass(Mixture(biomedical=2000, derived=4500, chat=200), seed)
    plan = Plan(builder.encoder(E5_SMALL), layers=(2,))
    return span_trainer(plan, examples, tune=True, dropout=0.1).fit(3).halved()


def finish(builder: Builder) -> Weights:
    """Go on at a lower rate, with twice as much of the teacher's text."""
    start = builder.need("fast-draft")
    examples = _taught(builder, 0) + _taught(builder, 1)
    for seed in (7, 8):
        examples += builder.english.one_pass(Mixture(biomedical=4000, derived=4500, chat=300), seed)
    trainer = span_trainer(
        Plan(start.encoder), examples, start, tune=True, keep_inventory=True, dropout=0.1
    )
    return builder.english.finished(trainer.fit(1, rate=0.4))


def _taught(builder: Builder, portion: int) -> list[TreeExample]:
    texts = builder.english.raw_text(_PORTION, portion)
    random.Random(0).shuffle(texts)
    sentences = distillation.as_sentences(texts, blank("en"))
    return distillation.label(builder.need("supervised"), sentences)
