"""Features that an earlier component of the pipeline has already computed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import to_numpy, xp2torch
from torch import Tensor

from ..errors import ModelError
from ..text.sentence import Sentence
from .base import Encoded, Encoder, Needs, Reader, Shape
from .batch import Alignment, Batch

#: A Doc's ``TransformerData``, with its hidden states and its attention by layer, as tensors.
_Output = tuple[Any, list[Tensor], list[Tensor]]


class TensorEncoder(Encoder):
    """``doc.tensor`` as a model of one layer, with one piece a token."""

    def encode(
        self, sentences: Sequence[Sentence], needs: Needs, read: Reader
    ) -> Iterator[Encoded]:
        for i, sentence in enumerate(sentences):
            doc = sentence.doc
            if doc is None or doc.tensor.ndim != 2 or len(doc.tensor) != len(doc):
                raise ModelError(
                    "source='tensor', but doc.tensor has no vector for each token. Put a "
                    "component that sets it, such as tok2vec, before syndist_parser."
                )
            table: Any = doc.tensor
            vectors = xp2torch(table[list(sentence.positions)])[None]
            piece = np.arange(len(sentence.tokens))
            row = Alignment(len(piece), piece, piece + 1, sentence.words)
            yield [i], [read(Batch([row], [vectors, vectors], []))[0]]


class UpstreamEncoder(Encoder):
    """``doc._.trf_data`` from a ``transformer`` component.

    That component cuts a Doc into overlapping rows. Each token is read from the row in which
    it lies farthest from the edges.
    """

    def encode(
        self, sentences: Sequence[Sentence], needs: Needs, read: Reader
    ) -> Iterator[Encoded]:
        for _, group in groupby(enumerate(sentences), key=lambda item: id(item[1].doc)):
            items = list(group)
            data, hidden, attention = self._output(items[0][1].doc, needs)
            places = _places(data)
            for i, sentence in items:
                own = [places[position] for position in sentence.positions]
                yield [i], [_read(hidden, attention, own, sentence, needs, read)]

    def _output(self, doc: Doc | None, needs: Needs) -> _Output:
        data = _transformer_data(doc)
        wanted = {"hidden_states": "output_hidden_states = true"}
        if needs.attention:
            wanted["attentions"] = 'output_attentions = true and attn_implementation = "eager"'
        missing = [fix for key, fix in wanted.items() if not len(data.model_output.get(key, ()))]
        if missing:
            raise ModelError(
                "The transformer component's output lacks what the scorer reads. Under "
                f"[components.transformer.model.transformer_config], set {' and '.join(missing)}."
            )
        hidden, attention = (
            [xp2torch(layer) for layer in data.model_output.get(key, ())]
            for key in ("hidden_states", "attentions")
        )
        Shape("the transformer component", len(hidden) - 1, 0, 0).check(needs.depth)
        return data, hidden, attention


class ListenerEncoder(UpstreamEncoder):
    """The last layer of a ``transformer`` component, as a model of one layer.

    That is the only layer to which spacy-transformers can send a listener's gradients. In training,
    ``received`` has each Doc's data and that layer's tensor, by the Doc's ``id``.
    """

    def __init__(self, received: Mapping[int, tuple[Any, Tensor]] | None = None) -> None:
        self._received = received

    def encode(
        self, sentences: Sequence[Sentence], needs: Needs, read: Reader
    ) -> Iterator[Encoded]:
        # The longest first, so that a scorer can take neighbours together.
        return iter(sorted(super().encode(sentences, needs, read), key=lambda one: -len(one[1][0])))

    def _output(self, doc: Doc | None, needs: Needs) -> _Output:
        if self._received is None:
            data = _transformer_data(doc)
            states = xp2torch(data.model_output["last_hidden_state"])
        else:
            data, states = self._received[id(doc)]
        return data, [states, states], []


def _transformer_data(doc: Doc | None) -> Any:
    data = doc._.trf_data if doc is not None and Doc.has_extension("trf_data") else None
    if data is None:
        raise ModelError(
            "source='transformer', but the Doc has no doc._.trf_data. "
            "Put a transformer component before syndist_parser."
        )
    return data


def _read(
    hidden: list[Tensor],
    attention: list[Tensor],
    places: list[dict[int, tuple[int, int]]],
    sentence: Sentence,
    needs: Needs,
    read: Reader,
) -> Tensor:
    """One sentence's features. ``places`` are those of its tokens."""
    size, words, parts = hidden[0].shape[1], set(sentence.words), []
    homes = [max(place, key=lambda r: min(place[r][0], size - place[r][1])) for place in places]
    for r, run in groupby(range(len(homes)), key=homes.__getitem__):
        seen = [t for t, place in enumerate(places) if r in place]
        first, stop = np.array([places[t][r] for t in seen]).T
        row = Alignment(size, first, stop, [i for i, t in enumerate(seen) if t in words])
        states, maps = ([layer[r : r + 1] for layer in kind] for kind in (hidden, attention))
        features = read(Batch([row], states, maps, needs.pooling))[0]
        parts.append(features[np.searchsorted(seen, list(run))])
    return torch.cat(parts)


def _places(data: Any) -> list[dict[int, tuple[int, int]]]:
    """For each token of the Doc, its range of pieces in each row that holds it."""
    width = data.wordpieces.input_ids.shape[1]
    pieces = np.split(to_numpy(data.align.dataXd).ravel(), to_numpy(data.align.lengths).cumsum())
    places: list[dict[int, tuple[int, int]]] = []
    for token in pieces[:-1]:
        place: dict[int, tuple[int, int]] = {}
        for row, piece in (divmod(flat, width) for flat in sorted(token.tolist())):
            place[row] = (place.get(row, (piece,))[0], piece + 1)
        # A token that got no piece borrows from the one before.
        places.append(place or (places[-1] if places else {0: (0, 1)}))
    return places
