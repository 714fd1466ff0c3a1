"""A teacher's trees for raw text, with its probability for every likely span."""

import hashlib
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.util import minibatch

from ..files.cache import cached_json
from ..files.progress import progress
from ..parser.engine import Engine
from ..scorers.span_head import SpanHead
from ..scorers.weights import Weights
from ..text.segmenter import Segmenter
from ..text.sentence import Sentence
from ..trees.parse import Phrase
from .examples import TreeExample

#: Each run of this many sentences is cached, so that an interrupted job resumes.
_CHUNK = 1000
#: A span with lower log odds is taught as no phrase at all.
_LEAST_LOGIT = -5
_COMPOUND = re.compile(r"\w+(-\w+)+")


def as_sentences(texts: Sequence[str], nlp: Language) -> list[Sentence]:
    """In every other text a hyphenated word is one token, as it is in a treebank."""
    sentences = []
    for number, doc in enumerate(map(nlp.make_doc, texts)):
        compounds = _COMPOUND.finditer(doc.text) if number % 2 else ()
        with doc.retokenize() as retokenizer:
            for span in filter(None, (doc.char_span(*match.span()) for match in compounds)):
                retokenizer.merge(span)
        seen = Segmenter().as_sentence(doc)
        sentences.append(Sentence(seen.tokens, seen.spaces, seen.words))
    return sentences


def label(teacher: Weights, sentences: Sequence[Sentence]) -> list[TreeExample]:
    engine = Engine.trained(teacher, precision="auto")
    identity, examples = hashlib.sha256(teacher.to_bytes()).hexdigest(), []
    with progress("Teaching", len(sentences)) as advance:
        for chunk in minibatch(sentences, _CHUNK):
            rows = cached_json([identity, *chunk], partial(_parse, engine, chunk))
            for sentence, (phrases, tags, chances) in zip(chunk, rows):
                tree = [Phrase(*phrase) for phrase in phrases]
                examples.append(
                    TreeExample(sentence, tree, tuple(tags), tuple(map(tuple, chances)))
                )
            advance(len(chunk))
    return examples


@torch.no_grad()
def _parse(engine: Engine, sentences: list[Sentence]) -> list[Any]:
    head = engine.scorer
    assert isinstance(head, SpanHead)
    seen, rows = [engine.as_seen(sentence) for sentence in sentences], {}
    for places, features in engine.encoder.encode(seen, head.needs, head.read):
        output = head.run(features, [seen[place] for place in places])
        for place, chart, tree in zip(places, output.charts, head.best_trees(output)):
            chart[0, -1] = 20
            first, last = np.nonzero(chart > _LEAST_LOGIT)
            chances = (1 / (1 + np.exp(-chart[first, last].astype(float)))).round(3)
            spans = list(zip(first.tolist(), (last + 1).tolist(), chances.tolist()))
            rows[place] = [[phrase[:3] for phrase in tree.phrases], tree.tags, spans]
    return [rows[place] for place in range(len(sentences))]
