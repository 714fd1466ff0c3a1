"""Sentences in, trees out: the one path that the component, evaluation and training share."""

import threading
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..config.presets import find_weights, resolve, trained_scorer
from ..config.settings import Settings
from ..encoder.base import Encoder
from ..encoder.loading import load_shape
from ..encoder.transformer import TransformerEncoder
from ..encoder.upstream import TensorEncoder, UpstreamEncoder
from ..errors import FormatError, LimitError, ModelError, SyndistWarning
from ..scorers import Analysis, Scorer, find_scorer
from ..scorers.weights import Weights
from ..text.segmenter import Segmenter
from ..text.sentence import Sentence
from ..trees.attachment import attach_punctuation
from ..trees.parse import Phrase


class Engine:
    """A scorer and its encoder, which is loaded on first use. ``settings`` are resolved ones."""

    def __init__(
        self, settings: Settings, weights: Weights | None = None, folder: Path | None = None
    ) -> None:
        """``folder`` holds a saved copy of the encoder, to be used in place of the hub's."""
        self.settings, self.weights, self.folder = settings, weights, folder
        self.scorer = _build_scorer(settings, weights)
        self.segmenter = Segmenter(str(settings.punctuation))
        self._encoder: Encoder | None = None
        self._lock = threading.Lock()

    @classmethod
    def build(cls, given: Settings, lang: str = "en") -> "Engine":
        weights = find_weights(given)
        return cls(resolve(given, weights, lang), weights)

    @classmethod
    def trained(cls, weights: Weights) -> "Engine":
        return cls(resolve(Settings(preset="trained"), weights), weights)

    def check_shape(self) -> None:
        """Refuse a layer or head that the model lacks, if that can be known without a download."""
        if self.settings.model and not self.weights:
            with suppress(ModelError):
                shape = load_shape(self.settings.model, offline=True)
                shape.check(self.scorer.needs.depth, self.settings.head)

    @property
    def origin(self) -> tuple[str, str | None]:
        """The name and revision that the encoder loads from."""
        if self.folder and self.folder.is_dir():
            return str(self.folder), None
        return str(self.settings.model), self.weights.revision if self.weights else None

    @property
    def encoder(self) -> Encoder:
        with self._lock:
            if self._encoder is None:
                self._encoder = self._load_encoder()
            return self._encoder

    def _load_encoder(self) -> Encoder:
        settings = self.settings
        if settings.source in ("tensor", "transformer"):
            return TensorEncoder() if settings.source == "tensor" else UpstreamEncoder()
        name, revision = self.origin
        encoder = TransformerEncoder(
            name,
            self.scorer.needs,
            revision=revision,
            precision=settings.precision or "float32",
            batch_pieces=settings.batch_pieces,
        )
        encoder.shape.check(self.scorer.needs.depth, settings.head)
        self.scorer.to(encoder.device)
        return encoder

    def parse(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        """For each sentence, in order, its phrases over its tokens."""
        results = [Analysis([Phrase(0, len(s.tokens), self.scorer.flat_label)]) for s in sentences]
        places = [i for i, sentence in enumerate(sentences) if self._fits(sentence)]
        seen = [self._as_seen(sentences[i]) for i in places]
        for k, analysis in self.scorer.analyse(self.encoder, seen) if seen else ():
            sentence = sentences[places[k]]
            phrases = analysis.phrases if sentence.words else analysis.phrases[:1]
            tags = analysis.tags
            if tags and len(tags) < len(sentence.tokens):
                known = dict(zip(sentence.words, tags))
                tags = [known.get(i, "") for i in range(len(sentence.tokens))]
            results[places[k]] = Analysis(
                attach_punctuation(phrases, sentence), analysis.distances, tags
            )
        return results

    def _as_seen(self, sentence: Sentence) -> Sentence:
        # Punctuation alone still gets a root label and tags.
        sentence = sentence if sentence.words else replace(sentence, words=(0,))
        return sentence.words_only() if self.settings.punctuation == "drop" else sentence

    def _fits(self, sentence: Sentence) -> bool:
        limit = self.settings.max_words or self.scorer.max_words
        if len(sentence.words) <= limit:
            return True
        problem = (
            f"The sentence that begins {sentence.text[:40]!r} has {len(sentence.words):,} words, "
            f"over the limit of {limit:,}. Split it, or raise max_words."
        )
        if self.settings.too_long == "error":
            raise LimitError(problem)
        warnings.warn(f"{problem} It gets a flat tree.", SyndistWarning, stacklevel=2)
        return False


def _build_scorer(settings: Settings, weights: Weights | None) -> Scorer:
    if weights is None:
        return find_scorer(str(settings.f))(settings).eval()
    kind = trained_scorer(weights)
    try:
        scorer = kind(settings, weights.recipe)  # type: ignore[call-arg]
        scorer.load_state_dict(weights.tensors)
    except (KeyError, TypeError, ValueError, RuntimeError) as error:
        raise FormatError(
            f"The weights do not fit their own recipe ({error!r}). Get a fresh copy."
        ) from None
    return scorer.eval()
