"""Gold trees in the form that a scorer learns from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from spacy.vocab import Vocab

from ..corpora.gold import Gold
from ..text.segmenter import Segmenter
from ..text.sentence import Sentence
from ..trees import penn
from ..trees.parse import Parse, Phrase, project

#: Longer sentences are left out of training: their cost is quadratic, and they teach no more.
MAX_WORDS = 150
_HYPHEN = re.compile(r"(?<=[^\W_])(-)(?=[^\W\d_])")


@dataclass(frozen=True)
class TreeExample:
    sentence: Sentence
    #: Over the sentence's words, parents first.
    phrases: list[Phrase]
    #: One for each token; empty where it is unknown.
    tags: tuple[str, ...]


def make_examples(golds: Iterable[Gold], punctuation: str = "context") -> list[TreeExample]:
    """Each sentence as the component will see it."""
    examples, vocab = [], Vocab()
    for gold in golds:
        if punctuation == "drop":
            example = TreeExample(
                gold.bare(), gold.phrases, tuple(gold.tree.tags[i] for i in gold.words)
            )
        else:
            sentence = Segmenter(punctuation).as_sentence(gold.to_doc(vocab))
            example = TreeExample(
                sentence, project(gold.tree.phrases, sentence.words), gold.tree.tags
            )
        if 0 < len(example.sentence.words) <= MAX_WORDS:
            examples.append(example)
    return examples


def with_split_hyphens(golds: list[Gold]) -> list[Gold]:
    """Add a copy of each Penn-style tree that has ``well-worn``, split as spaCy splits it."""
    return golds + [
        Gold(_split_hyphens(gold.tree))
        for gold in golds
        if penn.WORD_TAGS.issuperset(gold.tree.tags[i] for i in gold.words)
        and any(map(_HYPHEN.search, gold.tree.tokens))
    ]


def _split_hyphens(tree: Parse) -> Parse:
    tokens: list[str] = []
    tags: list[str] = []
    places = [0]
    for token, tag in zip(tree.tokens, tree.tags):
        parts = _HYPHEN.split(token)
        tokens += parts
        tags += [tag] if len(parts) == 1 else ["HYPH" * (part == "-") for part in parts]
        places.append(len(tokens))
    phrases = (p._replace(start=places[p.start], end=places[p.end]) for p in tree.phrases)
    return Parse(tuple(tokens), tuple(tags), tuple(phrases))
