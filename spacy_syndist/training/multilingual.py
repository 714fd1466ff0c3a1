"""One encoder, tuned on seven languages, and the heads that share it."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from ..config.presets import XLM_ROBERTA
from ..corpora.catalog import public_corpus
from ..corpora.gold import Gold
from ..encoder.spec import EncoderSpec
from ..parser.pipelines import blank
from ..scorers.weights import Weights
from .calibration import calibrate
from .examples import TreeExample, make_examples
from .methods import span_trainer
from .plan import Plan
from .restyling import as_casual, sometimes_typeset, with_complements, with_split_endings
from .retokenizing import retokenized
from .shortening import OPTIONAL, shortened

#: Each language's treebank, and its passes in tuning, which give all a like share of the text.
TREEBANKS = {
    "de": ("squoia-de", 4.5),
    "en": ("mctb-repaired", 1.5),
    "es": ("squoia-es", 4.5),
    "fr": ("sequoia", 3),
    "id": ("icon", 1.5),
    "ja": ("keyaki-open", 3),
    "zh": ("mctb-zh", 2.5),
}
_HEAD_EPOCHS = {"de": 6, "es": 6, "fr": 5, "id": 3, "ja": 5, "zh": 4}
_NEUTRAL_TREES = {"de": 2000, "en": 1800, "es": 500, "fr": 500, "id": 500, "ja": 300, "zh": 150}


def tune_jointly(mirror: str) -> Weights:
    """One head learns every treebank's labels, and is not told the language."""
    rng = random.Random(0)
    examples: list[TreeExample] = []
    for name, passes in TREEBANKS.values():
        golds = public_corpus(name, mirror).split("train")
        rounds = (_one_pass(golds, rng, first) for first in cycle((0, 1)))
        stream = (example for one in rounds for example in one)
        examples += islice(stream, round(passes * len(golds)))
    plan = Plan(EncoderSpec(*XLM_ROBERTA), "xx", layers=(4, 6, 8))
    design: dict[str, Any] = {"centred": True, "cased": False, "lone_spaces": False}
    return span_trainer(plan, examples, tune=True, dropout=0.15, **design).fit(1, rate=1.3)


def neutral_head(joint: Weights, mirror: str) -> Weights:
    """The joint head, fitted again to trees in one style, for languages that it has not seen.

    Labels and tags help in training, and would be wrong for those.
    """
    rng = random.Random(2)
    examples: list[TreeExample] = []
    for lang, (name, _) in TREEBANKS.items():
        golds = rng.sample(public_corpus(name, mirror).split("train"), _NEUTRAL_TREES[lang])
        own = _one_pass(golds[::3], rng, 0)
        own += make_examples(with_split_endings(g, rng) for i, g in enumerate(golds) if i % 3)
        examples += own if lang in ("ja", "zh") else map(with_complements, own)
    weights = span_trainer(Plan(joint.encoder, "xx"), examples, joint, dropout=0.4).fit(4, rate=0.7)
    tensors = {k: v for k, v in weights.tensors.items() if not k.startswith(("label.", "tag."))}
    bare = {"labels": (), "tags": (), "forbidden": None, "binary": True}
    return Weights(joint.encoder, weights.recipe.model_copy(update=bare), tensors).halved()


def language_head(joint: Weights, lang: str, mirror: str) -> Weights:
    """The joint head, fitted to one treebank on the frozen encoder."""
    rng, corpus = random.Random(1), public_corpus(TREEBANKS[lang][0], mirror)
    golds = corpus.split("train")
    examples = _one_pass(golds, rng, 0) + _one_pass(golds, rng, 1)
    short = [gold for gold in golds if 2 < len(gold.words) <= 15]
    casual = map(as_casual, rng.sample(short, min(len(short), len(golds) // 8)))
    examples += retokenized(list(casual), blank(lang))
    start = replace(joint, recipe=joint.recipe.model_copy(update={"centred": False}))
    weights = span_trainer(Plan(joint.encoder, lang), examples, start).fit(_HEAD_EPOCHS[lang])
    if lang in OPTIONAL:
        weights = _teach_short_sentences(weights.halved(), golds)
    return calibrate(weights.halved(), make_examples(corpus.split("validation")))


def _teach_short_sentences(head: Weights, golds: list[Gold]) -> Weights:
    """Gently, with the treebank's few questions repeated, and among a little of everything."""
    rng = random.Random(3)
    questions = [gold for gold in golds if "?" in gold.tree.tokens]
    chosen = [*shortened(golds + 4 * questions, rng), *questions, *rng.sample(golds, 700)]
    examples = _one_pass(chosen, rng, 0)
    trainer = span_trainer(Plan(head.encoder, golds[0].lang), examples, head, keep_inventory=True)
    return trainer.fit(3, rate=0.3)


def _one_pass(golds: Sequence[Gold], rng: random.Random, first: int) -> list[TreeExample]:
    """Shuffled, with every other tree over the treebank's tokens and the rest over spaCy's."""
    own, typed = golds[first::2], golds[1 - first :: 2]
    # Whoever gives a treebank's tokens may give its spelling too, as in au_lieu_de.
    examples = make_examples(Gold(gold.tree) if rng.random() < 0.4 else gold for gold in own)
    examples += retokenized([sometimes_typeset(gold, rng) for gold in typed], blank(golds[0].lang))
    return rng.sample(examples, len(examples))
