"""The spaCy pipeline component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import parent_process
from pathlib import Path
from typing import Any, Protocol, Self

import torch
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import raise_error
from thinc.api import Optimizer

from .config.resolved import ResolvedSettings
from .config.settings import Settings
from .errors import LimitError
from .extensions import register_extensions
from .parser import annotation, resolving, saving, words
from .parser.alternatives import find_alternatives
from .parser.engine import Engine
from .scorers import Analysis
from .scorers.weights import Weights
from .text.batching import batches
from .text.segmenter import set_starts
from .text.sentence import Sentence
from .tree import Tree
from .trees.storage import store

#: Docs are gathered up to this many tokens, so that sentences of like length can share a batch.
GROUP_TOKENS = 50_000


@dataclass(frozen=True)
class Prediction:
    """One Doc's sentence starts, and the result for each sentence that has a token."""

    starts: list[int]
    sentences: list[Sentence]
    analyses: list[Analysis]


class Training(Protocol):
    """What the registered ``trainer`` gives."""

    def update(self, examples: Iterable[Example]) -> float | None: ...

    def step(self, rate: float) -> None: ...

    def weights(self) -> Weights: ...


class SyndistParser:
    """Adds a constituency tree for each sentence to ``doc.spans``, read as ``doc._.tree``."""

    is_trainable = True

    def __init__(
        self,
        given: Settings,
        *,
        name: str = "syndist_parser",
        lang: str = "en",
        characters: bool = False,
        scorer: Callable[..., dict[str, Any]] | None = None,
        trainer: Callable[..., Training | None] | None = None,
    ) -> None:
        """``characters`` says that the pipeline's tokenizer makes a token of each."""
        self.name, self.lang, self.given = name, lang, given
        self.characters = characters
        self.scorer, self._trainer = scorer, trainer
        #: The training in progress. spaCy looks for it under this name.
        self.model: Training | None = None
        self._engine: Engine | None = None
        self._error_handler: Callable[..., Any] = raise_error
        resolving.check(given)
        register_extensions()
        resolving.warn_of_language(given, lang)
        # spacy.load builds the component before it hands over the saved files, so nothing that
        # they could supply may be demanded yet.
        if resolving.resolves_offline(given):
            self.engine.check_shape()

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            self._engine = Engine.build(
                self.given, self.lang, self.model.weights() if self.model else None
            )
        return self._engine

    @engine.setter
    def engine(self, engine: Engine) -> None:
        self._engine, self.model = engine, None

    @property
    def settings(self) -> ResolvedSettings:
        """Every setting, with the unset ones filled in."""
        return self.engine.settings

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels that its phrases can have. Empty until it has weights, if it needs them."""
        return self.engine.scorer.labels if self._engine or self.model else ()

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for group in batches(docs, len, max_items=batch_size, max_size=GROUP_TOKENS):
            yield from self._process(group)

    def _process(self, docs: list[Doc]) -> Iterator[Doc]:
        try:
            self._annotate(docs)
        except Exception as error:
            if isinstance(error, LimitError) and len(docs) > 1:
                # It is raised before any work is done, and must cost no other Doc its trees.
                for half in (docs[: len(docs) // 2], docs[len(docs) // 2 :]):
                    yield from self._process(half)
            else:
                self._error_handler(self.name, self, docs, error)
        else:
            yield from docs

    def _annotate(self, docs: list[Doc]) -> None:
        self.build_words(docs)
        self.set_annotations(docs, self.predict(docs))

    def build_words(self, docs: Sequence[Doc]) -> None:
        """Where the tokens are characters, merge them into words."""
        if self.characters:
            words.build_words(self.engine, docs)

    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        """Parse the Docs without changing them."""
        split = [self.engine.segmenter.split(doc) for doc in docs]
        analyses = iter(self.engine.parse([sentence for _, group in split for sentence in group]))
        return [
            Prediction(starts, group, [next(analyses) for _ in group]) for starts, group in split
        ]

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        """Store the trees, and the boundaries, tags and parts of speech of a Doc that has none."""
        for doc, prediction in zip(docs, predictions):
            set_starts(doc, prediction.starts)
            pairs = list(zip(prediction.sentences, prediction.analyses))
            foreign = annotation.has_foreign_tags(doc, self.engine.scorer.tags, self.lang)
            annotation.set_tags(doc, pairs, self.lang)
            trees = [annotation.in_doc(*pair, keep_tags=foreign) for pair in pairs]
            store(doc, self.settings.spans_key, trees)

    def alternatives(
        self,
        sentence: Span | Doc | Tree,
        k: int = 5,
        *,
        root: str | None = None,
        spans: Iterable[Span] = (),
    ) -> list[tuple[Tree, float]]:
        """The ``k`` likeliest trees of a sentence, best first, each with its log probability.

        ``root`` is the label that they must have on top, and each of the ``spans`` that lies in
        the sentence must be a phrase. The Doc is not changed.
        """
        return find_alternatives(self.engine, sentence, k, root, spans)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """What the registered ``scorer`` gives for the predicted Docs."""
        key = self.settings.spans_key
        return self.scorer(examples, **options | {"spans_key": key}) if self.scorer else {}

    def initialize(self, get_examples: Callable[[], Iterable[Example]], *, nlp: Any = None) -> None:
        """Take the labels, tags and shapes of the examples' trees. Without trees, do nothing."""
        self._begin(get_examples(), resume=False)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the examples' trees. The head has its own dropout, so ``drop`` is unused."""
        examples, losses = list(examples), {} if losses is None else losses
        if self.model is None:
            self._begin(examples, resume=True)
        if self.model and (loss := self.model.update(examples)) is not None:
            losses[self.name] = losses.get(self.name, 0.0) + loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """Only the optimizer's rate is used."""
        if self.model:
            self.model.step(sgd.learn_rate)
            self._engine = None

    def _begin(self, examples: Iterable[Example], *, resume: bool) -> None:
        if self._trainer:
            known = self._engine or self.model or self.given.weights
            weights = self.engine.weights if known else None
            training = self._trainer(self.given, weights, examples, lang=self.lang, resume=resume)
            if training:
                self.model, self._engine = training, None

    def get_error_handler(self) -> Callable[..., Any]:
        return self._error_handler

    def set_error_handler(self, handler: Callable[..., Any]) -> None:
        self._error_handler = handler

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        saving.save(self.engine, self.given, Path(path), list(exclude))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.engine = saving.load(self.given, Path(path), self.lang, list(exclude))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return saving.to_bytes(self.engine, self.given, list(exclude))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.engine = saving.from_bytes(self.given, data, self.lang, list(exclude))
        return self

    def __getstate__(self) -> dict[str, Any]:
        # An encoder that has been loaded travels whole, because its source may be gone.
        exclude = () if self.engine.is_loaded else (saving.ENCODER,)
        return {**vars(self), "model": None, "_engine": (self.to_bytes(exclude=exclude), exclude)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        register_extensions()
        if parent_process():
            # One of several workers, which would otherwise each take every core.
            torch.set_num_threads(1)
        data, exclude = state["_engine"]
        self.from_bytes(data, exclude=exclude)
