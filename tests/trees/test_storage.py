import pickle

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin, Span, SpanGroup

from spacy_syndist import (
    FormatError,
    NotParsedError,
    StaleTreeError,
    SyndistError,
    Tree,
    register_extensions,
)
from spacy_syndist.trees import storage
from spacy_syndist.trees.parse import Phrase
from spacy_syndist.trees.storage import SentenceTree

register_extensions()
BRACKETS = "(S (NP (NNP New) (NNP York)) (VP (VBD slept) (NP (DT all) (NN night))))"
MERGED = "(S (NP (NNP New-U0020-York)) (VP (VBD slept) (NP (DT all) (NN night))))"


@pytest.fixture
def doc():
    return Tree.from_brackets(BRACKETS).doc


def merge(doc, start, end):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])


def test_a_detached_tree_has_its_own_phrases_and_tags(doc):
    phrases = [Phrase(0, 5, "NP", 0.5), Phrase(0, 3, "NP", 0.25), Phrase(3, 5, "ADVP", 1.0)]
    tree = Tree.detached(doc, SentenceTree(phrases), ["JJ", "NNP", "NN", "DT", "NN"])
    assert str(tree) == "(NP (NP (JJ New) (NNP York) (NN slept)) (ADVP (DT all) (NN night)))"
    assert tree == pickle.loads(pickle.dumps(tree)) == Tree.from_dict(tree.to_dict())
    assert tree.sentences == [tree]
    assert (tree.confidence, tree.subtree(doc[0:3]).confidence) == (0.5, 0.25)
    assert tree.roots[0].doc is doc
    assert str(doc._.tree) == BRACKETS
    with pytest.raises(SyndistError, match="one for each"):
        Tree.detached(doc, SentenceTree(phrases), ["JJ"])


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(doc.vocab)),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc(doc.vocab).from_json(doc.to_json()),
        lambda doc: Doc.from_docs([doc]),
        lambda doc: doc.copy(),
    ],
)
def test_a_doc_is_saved_after_merging_without_reading_its_tree(doc, copy):
    doc.ents = [Span(doc, 0, 2, "GPE")]
    spacy.pipeline.merge_entities(doc)
    assert str(copy(doc)._.tree) == MERGED


def test_the_index_is_read_once_and_follows_changes(doc, monkeypatch):
    doc = Doc(doc.vocab).from_bytes(doc.to_bytes())
    reads, read = [], storage._read
    monkeypatch.setattr(storage, "_read", lambda group: reads.append(1) or read(group))
    assert [doc._.tree.covering(token).label_ for token in doc] == ["NP", "NP", "VP", "NP", "NP"]
    assert len(reads) == 1
    doc.spans["syndist"][3] = Span(doc, 3, 5, "ADVP")
    assert doc._.tree.labels == ["S", "NP", "VP", "ADVP"]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.split(doc[4], ["ni", "ght"], [(doc[4], 0)] * 2)
    assert [phrase.text for phrase in doc._.tree][1:] == [
        "New York",
        "slept all night",
        "all night",
    ]


def test_trees_are_read_where_spacy_lays_out_its_bytes_otherwise(doc, monkeypatch):
    assert storage._bytes_are_known()
    monkeypatch.setattr(storage, "_SPAN", storage.struct.Struct(">QQQQllll"))
    monkeypatch.setattr(storage, "_bytes_are_known", storage._bytes_are_known.__wrapped__)
    doc = Doc(doc.vocab).from_bytes(doc.to_bytes())
    assert str(doc._.tree) == BRACKETS
    merge(doc, 0, 2)
    with pytest.raises(StaleTreeError, match="last in the pipeline"):
        _ = doc._.tree


def test_a_key_whose_mark_was_lost_is_named(doc):
    doc.spans["k"] = doc.spans.pop("syndist")
    for copy in (Doc.from_docs([doc]), Doc(doc.vocab).from_json(doc.to_json())):
        with pytest.raises(NotParsedError, match=r"Tree.of\(doc, 'k'\)"):
            _ = copy._.tree
        assert str(Tree.of(copy, "k")) == BRACKETS


@pytest.mark.parametrize(
    ("label", "end", "attrs"),
    [(12345, 5, {}), ("S", 9, {}), ("S", 5, {"words": [[7]]}), ("S", 5, {"confidences": 0.5})],
)
def test_a_damaged_group_is_refused_when_it_is_read(doc, label, end, attrs):
    label = doc.vocab.strings[label] if isinstance(label, str) else label
    span = storage._SPAN.pack(0, 0, label, 0, end, 0, len(doc.text))
    data = {"name": "syndist", "attrs": doc.spans["syndist"].attrs | attrs, "spans": [span]}
    doc.spans["syndist"] = SpanGroup(doc).from_bytes(srsly.msgpack_dumps(data))
    with pytest.raises(FormatError, match="damaged"):
        _ = doc._.tree
