"""Features that an earlier component of the pipeline has already computed."""

from collections.abc import Iterator, Sequence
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
from .batch import Batch, Row


def _word_flags(sentence: Sentence) -> np.ndarray:
    return np.isin(np.arange(len(sentence.tokens)), sentence.words)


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
            row = Row(len(piece), piece, piece + 1, _word_flags(sentence))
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
            data = _checked_output(items[0][1].doc, needs)
            places = _places(data)
            for i, sentence in items:
                own = [places[position] for position in sentence.positions]
                yield [i], [self._read(data, own, sentence, needs, read)]

    def _read(
        self,
        data: Any,
        places: list[dict[int, tuple[int, int]]],
        sentence: Sentence,
        needs: Needs,
        read: Reader,
    ) -> Tensor:
        sizes = to_numpy(data.wordpieces.attention_mask).shape[1]
        homes = [
            max(place, key=lambda r: min(place[r][0], sizes - place[r][1])) for place in places
        ]
        output, is_word = data.model_output, _word_flags(sentence)
        parts = []
        for r, run in groupby(range(len(homes)), key=homes.__getitem__):
            seen = [t for t, place in enumerate(places) if r in place]
            first, stop = np.array([places[t][r] for t in seen]).T
            hidden = [xp2torch(layer[r : r + 1]) for layer in output["hidden_states"]]
            attention = [xp2torch(layer[r : r + 1]) for layer in output.get("attentions", ())]
            row = Row(sizes, first, stop, is_word[seen])
            features = read(Batch([row], hidden, attention, needs.pooling))[0]
            parts.append(features[np.searchsorted(seen, list(run))])
        return torch.cat(parts)


def _checked_output(doc: Doc | None, needs: Needs) -> Any:
    data = doc._.trf_data if doc is not None and Doc.has_extension("trf_data") else None
    if data is None:
        raise ModelError(
            "source='transformer', but the Doc has no doc._.trf_data. "
            "Put a transformer component before syndist_parser."
        )
    wanted = {"hidden_states": "output_hidden_states = true"}
    if needs.attention:
        wanted["attentions"] = 'output_attentions = true and attn_implementation = "eager"'
    missing = [fix for key, fix in wanted.items() if not len(data.model_output.get(key, ()))]
    if missing:
        raise ModelError(
            "The transformer component's output lacks what the scorer reads. Under "
            f"[components.transformer.model.transformer_config], set {' and '.join(missing)}."
        )
    layers = len(data.model_output["hidden_states"]) - 1
    Shape("the transformer component", layers, 0, 0).check(needs.depth)
    return data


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
