"""What every scorer is, and the registry that ``f`` chooses from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from spacy.util import registry
from torch import Tensor

from ..config.resolved import ResolvedSettings
from ..config.settings import choose_from
from ..decoders.split import add_bias, split
from ..encoder.base import Encoder, Needs, merged
from ..encoder.batch import Batch
from ..errors import SettingsError
from ..text.sentence import Sentence
from ..trees.details import NO_DETAILS, Details
from ..trees.parse import DUMMY_LABEL, Phrase

_PREFIX = "syndist.scorer."


@dataclass(frozen=True)
class Analysis:
    """A sentence's phrases, parents first: a scorer's over words, the engine's over tokens."""

    phrases: Sequence[Phrase]
    distances: Sequence[float] | None = None
    #: One for each token that the encoder saw.
    tags: Sequence[str] | None = None
    #: Function tags and traces, whose positions count as the phrases do.
    details: Details = NO_DETAILS


class Scorer(torch.nn.Module):
    """Turns token features into trees."""

    #: The settings, beyond those of every scorer, that this one honours.
    takes: ClassVar[frozenset[str]] = frozenset()
    max_words: ClassVar[int] = 5000
    needs: Needs
    #: The label of the flat tree that a sentence over the limit gets.
    flat_label = DUMMY_LABEL
    #: The labels that its phrases can have.
    labels: tuple[str, ...] = (DUMMY_LABEL,)
    #: The tags that it gives to tokens.
    tags: frozenset[str] = frozenset()
    #: The details of a flat tree, which say whether it predicts function tags and traces.
    flat_details = NO_DETAILS

    def __init__(self, settings: ResolvedSettings) -> None:
        super().__init__()
        self.settings = settings

    def prepare(self, sentence: Sentence) -> Sentence:
        """The sentence as the encoder is to see it, with the same number of tokens."""
        return sentence

    def read(self, batch: Batch) -> Tensor:
        """What to keep of the encoder's output for each token: [rows, tokens, ...]."""
        raise NotImplementedError

    def decode(self, features: list[Tensor], sentences: list[Sentence]) -> list[Analysis]:
        """The trees, from what ``read`` kept for each whole sentence."""
        raise NotImplementedError

    @torch.no_grad()
    def analyse(
        self, encoder: Encoder, sentences: Sequence[Sentence]
    ) -> Iterator[tuple[int, Analysis]]:
        """Each sentence's place in the input and its tree, in no fixed order."""
        for places, features in merged(encoder.encode(sentences, self.needs, self.read)):
            yield from zip(places, self.decode(features, [sentences[i] for i in places]))


class DistanceScorer(Scorer):
    """A scorer that gives a distance to each pair of adjacent words, and splits top-down.

    Unless ``distances`` is overridden, ``read`` gives each token's distance from the word
    before it: [rows, tokens].
    """

    takes = frozenset({"bias", "decoder"})

    def distances(self, features: NDArray, sentence: Sentence) -> NDArray[np.float64]:
        """The final distances, bias included."""
        return add_bias(features[list(sentence.words[1:])], self.settings.bias)

    def decode(self, features: list[Tensor], sentences: list[Sentence]) -> list[Analysis]:
        analyses = []
        for values, sentence in zip(to_arrays(features), sentences):
            distances = self.distances(values, sentence)
            phrases = split(distances, coo=self.settings.decoder == "coo")
            analyses.append(Analysis(phrases, distances.tolist()))
        return analyses


class TrainedScorer(Scorer):
    """A scorer that a weights file describes. A recipe gives its shape."""

    def __init__(self, settings: ResolvedSettings, recipe: Any) -> None:
        super().__init__(settings)

    def load(self, tensors: Mapping[str, Tensor]) -> None:
        """Take the weights. The parameters were made on the meta device, and have no values."""
        self.load_state_dict(tensors, assign=True)


def to_arrays(features: list[Tensor]) -> list[NDArray]:
    """Bring a batch's tensors off the device in one copy."""
    ends = np.cumsum([len(part) for part in features])
    return np.split(torch.cat(features).cpu().numpy(), ends[:-1])


S = TypeVar("S", bound=type[Scorer])


def register_scorer(*names: str) -> Callable[[S], S]:
    """Make a scorer class available as ``f=name``, through spaCy's ``misc`` registry."""

    def register(scorer: S) -> S:
        for name in names:
            registry.misc.register(_PREFIX + name.lower(), func=scorer)
        return scorer

    return register


def find_scorer(f: str) -> type[Scorer]:
    if _PREFIX + f in registry.misc:
        return registry.misc.get(_PREFIX + f)
    names = sorted(n.removeprefix(_PREFIX) for n in registry.misc.get_all() if _PREFIX in n)
    raise SettingsError(f"f={f!r} is not valid. {choose_from(f, names)}")
