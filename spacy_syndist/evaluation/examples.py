"""Gold trees as spaCy Docs, so that ``spacy evaluate`` scores them by the same protocol."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from ..corpora.gold import Gold
from ..files.writing import atomic_write
from ..parser.engine import Engine
from ..trees.parse import Parse, project
from ..trees.storage import DEFAULT_KEY, SentenceTree, find_key, load, store
from ..trees.tree import Tree
from .protocol import onto_tokens, predict, score_parses

#: The paper's method sees the treebank's own spelling, which the Doc's text does not keep.
_LEAVES = "treebank_leaves"


def write_references(golds: Iterable[Gold], path: Path) -> None:
    vocab = Vocab()
    with atomic_write(path) as draft:
        DocBin(docs=(_to_reference(gold, vocab) for gold in golds)).to_disk(draft)


def _to_reference(gold: Gold, vocab: Vocab) -> Doc:
    """It has no sentence boundaries, because ``--gold-preproc`` would drop its spans."""
    doc = gold.to_doc(vocab)
    for token, tag in zip(doc, gold.tree.tags):
        token.tag_ = tag
    store(doc, DEFAULT_KEY, [SentenceTree(gold.tree.phrases)])
    doc.spans[DEFAULT_KEY].attrs[_LEAVES] = list(gold.tree.tokens)
    return doc


def score_examples(engine: Engine, examples: Iterable[Example]) -> dict[str, Any]:
    """spaCy tokenizes the text in its own way, so the gold tokens are parsed afresh.

    Features from another component exist only on spaCy's Docs, whose trees are then used.
    """
    key = str(engine.settings.spans_key)
    scored = [example for example in examples if find_key(example.reference)]
    golds = [gold for example in scored for gold in _golds(example.reference)]
    if not any(len(gold.words) > 1 for gold in golds):
        return {f"{key}_sentence_f1": None, f"{key}_corpus_f1": None}
    if engine.settings.model:
        parses = predict(engine, golds)
    else:
        parses = [parse for example in scored for parse in _predicted(example, key)]
    scores = score_parses(golds, parses)
    result = {f"{key}_{name}": scores[name] / 100 for name in ("sentence_f1", "corpus_f1")}
    if "evalb" in scores:
        result[f"{key}_labelled_f1"] = scores["evalb"]["f1"] / 100
    return result


def _golds(reference: Doc) -> list[Gold]:
    tree = Tree.of(reference)
    parses, leaves = tree.parses(), reference.spans[tree.key].attrs.get(_LEAVES)
    if leaves and len(parses) == 1:
        parses = [replace(parses[0], tokens=tuple(leaves))]
    return [Gold(parse) for parse in parses]


def _predicted(example: Example, key: str) -> Iterable[Parse]:
    doc, reference = example.predicted, example.reference
    phrases = tuple(load(doc, key).phrases)
    parse = Parse(tuple(t.text for t in doc), ("",) * len(doc), phrases)
    parse = onto_tokens(parse, [token.text for token in reference])
    for sentence in Tree.of(reference).sentences:
        kept = [leaf.i for leaf in sentence.leaves]
        tokens = tuple(parse.tokens[i] for i in kept)
        yield Parse(tokens, ("",) * len(kept), tuple(project(parse.phrases, kept)))
