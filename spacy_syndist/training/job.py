"""One run of ``syndist train``: from trees or text to a pipeline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.util import minibatch

from ..bulk.record import Record
from ..config.presets import shipped_file
from ..config.settings import SHIPPED, Settings, choose_from
from ..corpora.gold import Gold
from ..errors import ReadError, SettingsError
from ..evaluation.protocol import CHUNK
from ..files.progress import note, progress
from ..files.writing import atomic_write
from ..parser.engine import Engine
from ..parser.pipelines import FACTORY, blank, parser_of
from ..scorers.weights import Weights
from ..text.segmenter import Segmenter
from ..text.sentence import Sentence
from ..trees import penn
from . import methods
from .batches import seeded
from .examples import MAX_WORDS, TreeExample, make_examples, with_split_hyphens
from .plan import ENGLISH, MULTILINGUAL, Plan

METHODS = ("supervised", "linear", "ensemble", "induced")
#: Self-training reads no more of a text than this: a linear layer has learnt all it can by then.
MAX_SENTENCES = 50_000


@dataclass(frozen=True)
class Job:
    method: str
    plan: Plan
    golds: Sequence[Gold] = ()
    #: Raw text for ``induced``. Without it, the words of the trees serve.
    text: Iterable[Record] | None = None
    #: The span head to adapt: ``auto``, ``none``, a preset or a weights file.
    start: str = "auto"

    def run(self) -> Language:
        """A pipeline of the plan's language, with the fitted parser in it."""
        nlp = blank(self.plan.lang)
        engine = Engine.trained(self.fit(nlp))
        nlp.add_pipe(FACTORY, config={"preset": "trained"})
        parser_of(nlp).engine = engine
        return nlp

    def fit(self, nlp: Language) -> Weights:
        self._check()
        plan, golds = self.plan, list(self.golds)
        if self.method == "supervised" and plan.punctuation != "drop":
            golds = with_split_hyphens(golds)
        examples = make_examples(golds, plan.punctuation)
        if golds and not any(len(example.sentence.words) > 2 for example in examples):
            raise ReadError(f"No tree has 3 to {MAX_WORDS} words. Give trees of whole sentences.")
        with seeded(plan.seed):
            if self.method == "supervised":
                return methods.train_supervised(plan, examples, self._start())
            if self.method == "linear":
                return methods.train_linear(plan, examples)
            if self.method == "ensemble":
                return methods.train_ensemble(plan, examples)
            return self._self_train(nlp, examples)

    def _check(self) -> None:
        method = self.method
        Settings.checked(layer=self.plan.layers or None, punctuation=self.plan.punctuation)
        if method not in METHODS:
            raise SettingsError(f"There is no method {method!r}. {choose_from(method, METHODS)}")
        if self.text is not None and method != "induced":
            raise SettingsError(f"{method} learns from trees, not --text. Use --method induced.")
        if self.start not in ("auto", "none") and method != "supervised":
            raise SettingsError(f"{method} has no span head to adapt. Leave --start unset.")
        if not self.golds and self.text is None and method != "ensemble":
            raise SettingsError(
                "There is nothing to learn from. Give TREES, or --text for induced."
            )

    def _start(self) -> Weights | None:
        plan, name = self.plan, self.start
        if name == "auto" and not plan.layers:
            name = {ENGLISH: "supervised", MULTILINGUAL: "multilingual"}.get(plan.frozen, name)
        if name in ("auto", "none"):
            return None
        start = Weights.from_file(shipped_file(name) if name in SHIPPED else name)
        if start.kind != "spans":
            raise SettingsError(f"{name} is no span head. Start from supervised or multilingual.")
        if start.model != plan.frozen.model or plan.layers:
            raise SettingsError(
                f"{name} fits its own layers of {start.model}. "
                f"Use --model {start.model}, and leave --layer unset."
            )
        note(f"Adapting the span head of {name}. With --start none, a fresh one is fitted.")
        return start

    def _self_train(self, nlp: Language, examples: list[TreeExample]) -> Weights:
        found = [example.sentence for example in examples] if self.text is None else self._read(nlp)
        usable = (sentence for sentence in found if 2 < len(sentence.words) <= MAX_WORDS)
        sentences = list(islice(usable, MAX_SENTENCES))
        if not sentences:
            raise ReadError(f"The text has no sentence of 3 to {MAX_WORDS} words. Give prose.")
        note(
            f"Self-training on {len(sentences):,} sentences; {len(examples):,} trees choose heads."
        )
        teacher = Engine.trained(methods.train_ensemble(replace(self.plan, layers=()), examples))
        taught = []
        with progress("Teaching", len(sentences)) as advance:
            for chunk in minibatch(sentences, CHUNK):
                taught += [np.array(analysis.distances) for analysis in teacher.parse(chunk)]
                advance(len(chunk))
        return methods.train_induced(self.plan, sentences, taught)

    def _read(self, nlp: Language) -> Iterable[Sentence]:
        punctuation = self.plan.punctuation
        for record in self.text or ():
            if record.problem:
                raise ReadError(record.complaint)
            for sentence in Segmenter(punctuation).split(record.to_doc(nlp))[1]:
                yield sentence.words_only() if punctuation == "drop" else sentence


def guess_language(golds: Sequence[Gold]) -> str:
    """English, unless the trees have tags and most are not the Penn Treebank's."""
    tags = [tag for gold in golds for tag in gold.tree.tags if tag]
    if sum(tag in penn.TAGS for tag in tags) >= 0.8 * len(tags):
        return "en"
    note("The tags are not the Penn Treebank's, so the language is xx. Name it with --lang.")
    return "xx"


def check_output(folder: Path) -> None:
    """Only an earlier parser may be replaced."""
    empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    ours = {"config.cfg", "meta.json", "tokenizer", "vocab", FACTORY}
    if not empty and not (folder.is_dir() and {path.name for path in folder.iterdir()} == ours):
        raise SettingsError(f"{folder} holds other files, which would be lost. Name a new folder.")


def save_pipeline(nlp: Language, folder: Path) -> None:
    nlp.meta.update(name="syndist", description="A constituency parser from `syndist train`")
    with atomic_write(folder) as draft:
        nlp.to_disk(draft)
