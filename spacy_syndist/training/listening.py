"""Training on the output of the pipeline's ``transformer``, and sending it the gradients."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import torch
from spacy.training import Example
from spacy_transformers.data_classes import TransformerData
from thinc.api import Model, torch2xp, xp2torch
from transformers.utils import ModelOutput

from ..encoder.upstream import ListenerEncoder
from ..evaluation.protocol import onto_tokens, token_offsets
from ..text.segmenter import Segmenter
from ..tree import Tree
from ..trees.parse import project
from ..trees.storage import find_key
from .examples import MAX_WORDS, TreeExample


@contextmanager
def listening(listener: Model, examples: Sequence[Example]) -> Iterator[ListenerEncoder]:
    """An encoder over this batch's output, whose gradients go to the transformer after the block.

    They are sent even if nothing was learnt, because the transformer waits for its last listener.
    """
    docs = [example.predicted for example in examples]
    backprop: Callable[[list[TransformerData]], Any]
    outputs, backprop = listener(docs, is_train=True) if any(map(len, docs)) else ([], list)
    # The transformer leaves out an empty Doc, and expects no gradient for it.
    received = {
        id(doc): (data, xp2torch(data.model_output["last_hidden_state"], requires_grad=True))
        for doc, data in zip(docs, outputs)
        if len(doc)
    }
    yield ListenerEncoder(received)
    gradients = (
        (data, torch2xp(torch.zeros_like(states) if states.grad is None else states.grad))
        for data, states in received.values()
    )
    backprop([replace(d, model_output=ModelOutput(last_hidden_state=g)) for d, g in gradients])


def on_predicted_tokens(example: Example, punctuation: str) -> Iterator[TreeExample]:
    """The reference's trees over the pipeline's own tokens, which are what the transformer saw."""
    reference, doc = example.reference, example.predicted
    if not find_key(reference):
        return
    gold_offsets, offsets = (token_offsets([t.text for t in d] + [""]) for d in (reference, doc))
    for tree in Tree.of(reference).sentences:
        (root,), (parse,) = tree.roots, tree.parses()
        edges = [gold_offsets[root.start], gold_offsets[root.end]]
        start, end = (bisect_left(offsets, edge) for edge in edges)
        sentence = Segmenter(punctuation).as_sentence(doc[start:end])
        # A sentence is left out if one of the pipeline's tokens crosses its edge.
        if [offsets[start], offsets[end]] == edges and 0 < len(sentence.words) <= MAX_WORDS:
            parse = onto_tokens(parse, sentence.tokens)
            yield TreeExample(sentence, project(parse.phrases, sentence.words), parse.tags)
