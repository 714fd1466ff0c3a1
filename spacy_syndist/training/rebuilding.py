"""``presets``: how each of the shipped weights is built."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

from ..config.presets import E5_SMALL, LANGUAGES
from ..config.settings import choose_from
from ..corpora.catalog import public_corpus
from ..corpora.gold import Gold
from ..encoder.spec import EncoderSpec
from ..errors import SettingsError
from ..files.progress import note
from ..files.writing import atomic_write
from ..parser.pipelines import blank
from ..scorers.weights import Weights
from ..text.languages import en
from ..text.sentence import Sentence
from . import distillation, english, methods, multilingual
from .calibration import calibrate
from .examples import MAX_WORDS, TreeExample, make_examples
from .induction import train_induced
from .loop import seeded
from .plan import Plan

#: How many of each source's sentences are in one portion of a teacher's text, at most.
_DISTILLATION = {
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
#: And in the text of self-training, which also has every sentence of MCTB's train split.
_INDUCTION = {
    "wikinews": 3500,
    "government": 1800,
    "gap": 500,
    "squad-contexts": 700,
    "squad-questions": 500,
    "casino": 1000,
    "common-voice": 1000,
    "fiction": 700,
    "guides": 400,
    "recipes": 200,
    "headlines": 200,
}


class Builder:
    """Builds into a folder. A step that another needs is read from there if it is done."""

    def __init__(self, mirror: str, folder: Path) -> None:
        self.mirror, self._folder = mirror, folder

    def build(self, name: str) -> Weights:
        note(f"Building {name}")
        with seeded(0):
            weights = STEPS[name](self)
        shared = self._path("multilingual").name if name in _LANGUAGE_STEPS else None
        with atomic_write(self._path(name)) as draft:
            draft.write_bytes(weights.to_bytes(changes_in=shared))
        return weights

    def need(self, name: str) -> Weights:
        if not self._path(name).exists():
            return self.build(name)
        note(f"Using {self._path(name)}. Delete it to have it built again.")
        return Weights.from_file(self._path(name))

    @cached_property
    def mctb(self) -> list[Gold]:
        """As it is, for the presets that give unlabelled trees."""
        corpus = public_corpus("mctb", self.mirror)
        return corpus.split("train") + corpus.split("validation")

    @cached_property
    def treebanks(self) -> dict[str, list[Gold]]:
        return english.treebanks("train", self.mirror)

    def one_pass(self, seed: int, biomedical: int, derived: int) -> list[TreeExample]:
        """MCTB, GUM and this many of the other trees, each in some way of writing."""
        rng, general = random.Random(seed), self.treebanks["mctb"] + self.treebanks["gum"]
        made = english.derived(general, rng)
        golds = general + rng.sample(self.treebanks["craft-open"], biomedical)
        golds += rng.sample(made, min(derived, len(made)))
        return make_examples(english.vary(gold, rng) for gold in golds)

    def chat(self) -> list[TreeExample]:
        """The short trees that have a contraction, spelt as in ``im gonna``."""
        golds = self.treebanks["mctb"] + self.treebanks["gum"]
        golds += english.derived(golds, random.Random(0))
        copies = (english.as_chat(gold) for gold in golds if len(gold.words) <= 20)
        endings = {ending for _, ending in en.RULES.split_words if ending != "not"} | {"nt"}
        return make_examples(copy for copy in copies if endings.intersection(copy.tree.tokens))

    def taught(self, portion: int) -> list[TreeExample]:
        """Raw text as ``supervised`` parses it. No two portions share a sentence."""
        texts = self._raw_text(_DISTILLATION, portion)
        random.Random(0).shuffle(texts)
        sentences = distillation.as_sentences(texts, blank("en"))
        return distillation.label(self.need("supervised"), sentences)

    @cached_property
    def induction_text(self) -> list[Sentence]:
        """Every fifteenth is in lower case and lacks its closing mark, as in chat."""
        nlp, golds = blank("en"), public_corpus("mctb", self.mirror).split("train")
        texts = [gold.to_doc(nlp.vocab).text for gold in golds] + self._raw_text(_INDUCTION)
        texts[::15] = [text.lower().rstrip(".?! ") for text in texts[::15]]
        sentences = distillation.as_sentences(texts, nlp)
        return [sentence for sentence in sentences if 2 < len(sentence.words) <= MAX_WORDS]

    def _raw_text(self, sizes: dict[str, int], portion: int = 0) -> list[str]:
        texts = []
        for source, size in sizes.items():
            texts += self._shuffled_text[source][portion * size : (portion + 1) * size]
        return texts

    @cached_property
    def _shuffled_text(self) -> dict[str, list[str]]:
        found = english.raw_sentences(self.mirror).items()
        return {source: random.Random(0).sample(texts, len(texts)) for source, texts in found}

    def calibrated(self, weights: Weights) -> Weights:
        held_out = english.treebanks("validation", self.mirror)
        return calibrate(weights.halved(), make_examples(held_out["mctb"] + held_out["gum"]))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.safetensors"


def rebuild(names: Sequence[str], mirror: str, folder: Path) -> None:
    for name in set(names) - set(STEPS):
        raise SettingsError(f"There is no preset {name!r} to build. {choose_from(name, [*STEPS])}")
    builder = Builder(mirror, folder)
    for name in names:
        builder.build(name)
    print(f"Wrote {folder}. To ship a preset, copy its file to spacy_syndist/weights.")


def _supervised_head(builder: Builder) -> Weights:
    examples = builder.one_pass(0, biomedical=2000, derived=4500)
    return methods.span_trainer(Plan(layers=(2, 4, 6, 8)), examples, size=384).fit(6)


def _supervised_tuned(builder: Builder) -> Weights:
    start = builder.need("supervised-head")
    passes = (builder.one_pass(seed, biomedical=1800, derived=3500) for seed in (1, 2))
    examples = [example for one in passes for example in one]
    return methods.span_trainer(Plan(), examples, start, tune=True).fit(1)


def _supervised(builder: Builder) -> Weights:
    """Gently, on chat among a little of everything. The grammar is that of all the data."""
    start = builder.need("supervised-tuned")
    examples = builder.chat() + builder.one_pass(3, biomedical=500, derived=2000)[::5]
    trainer = methods.span_trainer(Plan(), examples, start, tune=True, keep_inventory=True)
    return builder.calibrated(trainer.fit(1, rate=0.3))


def _fast_draft(builder: Builder) -> Weights:
    examples = builder.taught(0) + builder.chat()
    for seed in (4, 5, 6):
        examples += builder.one_pass(seed, biomedical=2000, derived=4500)
    plan = Plan(EncoderSpec(*E5_SMALL), layers=(2,))
    return methods.span_trainer(plan, examples, tune=True, dropout=0.1).fit(3).halved()


def _fast(builder: Builder) -> Weights:
    start = builder.need("fast-draft")
    examples = builder.taught(0) + builder.taught(1) + builder.chat()
    for seed in (7, 8):
        examples += builder.one_pass(seed, biomedical=4000, derived=4500)
    trainer = methods.span_trainer(
        Plan(start.encoder), examples, start, tune=True, keep_inventory=True, dropout=0.1
    )
    return builder.calibrated(trainer.fit(1, rate=0.4))


def _ensemble(builder: Builder, *, label_free: bool = False) -> Weights:
    return methods.train_ensemble(Plan(), [] if label_free else make_examples(builder.mctb))


def _induced(builder: Builder, teacher: str) -> Weights:
    sentences, keep = builder.induction_text, teacher == "ensemble"
    return train_induced(Plan(), sentences, builder.need(teacher), keep_teacher=keep).halved()


def _language(builder: Builder, lang: str) -> Weights:
    builder.need("multilingual")
    return multilingual.language_head(builder.need("multilingual-joint"), lang, builder.mirror)


#: These share the encoder of ``multilingual``, and their files leave it out.
_LANGUAGE_STEPS = {f"supervised-{lang}": partial(_language, lang=lang) for lang in LANGUAGES}
#: The presets, the steps on the way to them, and variants that the manual reports beside them.
STEPS: dict[str, Callable[[Builder], Weights]] = {
    "ensemble": _ensemble,
    "induced": partial(_induced, teacher="ensemble"),
    "supervised-head": _supervised_head,
    "supervised-tuned": _supervised_tuned,
    "supervised": _supervised,
    "fast-draft": _fast_draft,
    "fast": _fast,
    "multilingual-joint": lambda builder: multilingual.tune_jointly(builder.mirror),
    "multilingual": lambda builder: multilingual.neutral_head(
        builder.need("multilingual-joint"), builder.mirror
    ),
    **_LANGUAGE_STEPS,
    "ensemble-label-free": partial(_ensemble, label_free=True),
    "induced-label-free": partial(_induced, teacher="ensemble-label-free"),
}
