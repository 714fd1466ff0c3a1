"""The spaCy pipeline component."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import raise_error

from .config import presets
from .config.settings import Settings
from .errors import LimitError, SyndistWarning
from .evaluation.examples import score_examples
from .parser import saving
from .parser.engine import Engine
from .scorers import Analysis
from .text.batching import batches
from .text.segmenter import set_starts
from .text.sentence import Sentence
from .trees.extensions import register_extensions
from .trees.parse import Phrase
from .trees.storage import SentenceTree, store

#: Docs are gathered up to this many tokens, so that sentences of like length can share a batch.
GROUP_TOKENS = 50_000


@dataclass(frozen=True)
class Prediction:
    """One Doc's sentence starts, and the result for each sentence that has a token."""

    starts: list[int]
    sentences: list[Sentence]
    analyses: list[Analysis]


class SyndistParser:
    """Adds a constituency tree for each sentence to ``doc.spans``, read as ``doc._.tree``."""

    def __init__(self, given: Settings, *, name: str = "syndist_parser", lang: str = "en") -> None:
        self.name, self.lang, self.given = name, lang, given
        self._engine: Engine | None = None
        self._error_handler: Callable[..., Any] = raise_error
        presets.check(given)
        register_extensions()
        preset = presets.name_preset(given)
        if preset in presets.ENGLISH_ONLY and lang not in ("en", "xx"):
            warnings.warn(
                f"preset={preset!r} is for English, and this pipeline's language is {lang!r}. "
                "Use preset='multilingual', or fit your own with `syndist train`.",
                SyndistWarning,
                stacklevel=2,
            )
        # spacy.load builds the component before it hands over the saved files, so nothing that
        # they could supply may be demanded yet.
        if presets.resolves_offline(given):
            self.engine.check_shape()

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            self._engine = Engine.build(self.given, self.lang)
        return self._engine

    @engine.setter
    def engine(self, engine: Engine) -> None:
        self._engine = engine

    @property
    def settings(self) -> Settings:
        """Every setting, with the unset ones filled in."""
        return self.engine.settings

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for group in batches(docs, len, max_items=batch_size, max_size=GROUP_TOKENS):
            yield from self._process(group)

    def _process(self, docs: list[Doc]) -> Iterator[Doc]:
        try:
            self.set_annotations(docs, self.predict(docs))
        except Exception as error:
            if isinstance(error, LimitError) and len(docs) > 1:
                # It is raised before any work is done, and must cost no other Doc its trees.
                for half in (docs[: len(docs) // 2], docs[len(docs) // 2 :]):
                    yield from self._process(half)
            else:
                self._error_handler(self.name, self, docs, error)
        else:
            yield from docs

    def predict(self, docs: Sequence[Doc]) -> list[Prediction]:
        """Parse the Docs without changing them."""
        split = [self.engine.segmenter.split(doc) for doc in docs]
        analyses = iter(self.engine.parse([sentence for _, group in split for sentence in group]))
        return [
            Prediction(starts, group, [next(analyses) for _ in group]) for starts, group in split
        ]

    def set_annotations(self, docs: Sequence[Doc], predictions: Sequence[Prediction]) -> None:
        """Store the trees, and the boundaries and tags of a Doc that has none."""
        for doc, prediction in zip(docs, predictions):
            set_starts(doc, prediction.starts)
            pairs = list(zip(prediction.sentences, prediction.analyses))
            if not doc.has_annotation("TAG"):
                for sentence, analysis in pairs:
                    for position, tag in zip(sentence.positions, analysis.tags or ()):
                        doc[position].tag_ = tag
            store(doc, str(self.settings.spans_key), [_in_doc(*pair) for pair in pairs])

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """The scores of ``syndist evaluate``, from 0 to 1, on Docs from ``syndist convert``."""
        return score_examples(self.engine, examples)

    def get_error_handler(self) -> Callable[..., Any]:
        return self._error_handler

    def set_error_handler(self, handler: Callable[..., Any]) -> None:
        self._error_handler = handler

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        saving.save(self.engine, self.given, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.engine = saving.load(self.given, Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return saving.to_bytes(self.engine, self.given)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.engine = saving.from_bytes(self.given, data)
        return self

    def __getstate__(self) -> dict[str, Any]:
        # A loaded encoder cannot be pickled. One from the hub is loaded again, and a saved one
        # travels whole, because its folder may be gone.
        engine = self.engine
        packed = self.to_bytes() if engine.folder else (engine.settings, engine.weights)
        return {**vars(self), "_engine": packed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        register_extensions()
        if isinstance(state["_engine"], bytes):
            self.from_bytes(state["_engine"])
        else:
            self.engine = Engine(*state["_engine"])


def _in_doc(sentence: Sentence, analysis: Analysis) -> SentenceTree:
    at = sentence.positions
    phrases = [
        Phrase(at[a], at[b - 1] + 1, label, confidence)
        for a, b, label, confidence in analysis.phrases
    ]
    return SentenceTree(phrases, [at[i] for i in sentence.words], analysis.distances)
