"""Text that breaks other parsers, under every kind of scorer."""

import math
import unicodedata

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from strategies import characters

from spacy_syndist import LimitError, SyndistWarning, Tree
from spacy_syndist.text.segmenter import set_starts
from spacy_syndist.text.sentence import Sentence
from spacy_syndist.trees.parse import find_parents, project
from spacy_syndist.trees.penn import unescape

FERRY = "The old ferry left the harbour before dawn."


def check(doc):
    """What holds for every input."""
    sentences = [[t for t in s if not t.text.isspace()] for s in (doc.sents if len(doc) else ())]
    trees = doc._.tree.sentences
    assert [tree.leaves for tree in trees] == [tokens for tokens in sentences if tokens]
    for tree in trees:
        (parse,) = tree.parses()
        assert find_parents(parse.phrases).count(-1) == 1
        assert tuple(map(unescape, nltk.Tree.fromstring(str(tree)).leaves())) == parse.tokens
        assert all(map(math.isfinite, (tree.distances or []) + (tree.confidences or [])))
        if set(tree.labels) == {"T"}:
            places = [i for i, leaf in enumerate(tree.leaves) if leaf in tree.words]
            spans = {phrase[:2] for phrase in project(parse.phrases, places)}
            assert len(places) < 2 or len(spans) == len(parse.phrases) == len(places) - 1


def test_empty_texts_among_others(any_nlp):
    texts = ["", FERRY, "   ", "\n", "?!", "Snow"]
    docs = list(any_nlp.pipe(texts))
    assert [doc.text for doc in docs] == texts
    assert [len(doc._.tree.roots) for doc in docs] == [0, 1, 0, 0, 1, 1]
    for doc in docs:
        check(doc)


def test_whitespace_changes_no_phrase(any_nlp):
    text = "\n The ferry\n\n  left\tlate.\n"
    doc = any_nlp.make_doc(text)
    set_starts(doc, [0])
    tree = any_nlp(doc)._.tree
    assert tree == any_nlp("The ferry left late.")._.tree
    assert all(text[p.start_char : p.end_char] == p.text == p.text.strip() for p in tree)


@pytest.mark.parametrize(
    "text",
    ["the kettle hums and " * 300 + "stops", " ".join(["zq7xv9kj3wq8"] * 80), f"a {'xq' * 2500} b"],
    ids=["run-on", "many pieces", "long token"],
)
def test_longer_than_the_window(any_nlp, text):
    tree = any_nlp(text)._.tree
    assert [root.text for root in tree.roots] == [text]
    assert len(tree.words) == len(text.split())
    assert set(tree.labels) != {"T"} or len(tree) == len(tree.words) - 1


def test_past_the_limit_is_flat_and_spares_its_neighbours(any_nlp):
    with pytest.warns(SyndistWarning, match="'word word.*5,001 words.*limit of 5,000"):
        long, short = any_nlp.pipe(["word " * 5001, FERRY])
    assert len(long._.tree) == 1
    assert len(long._.tree.leaves) == 5001
    assert short._.tree == any_nlp(FERRY)._.tree


def test_past_the_limit_can_be_an_error(make_nlp):
    nlp = make_nlp(too_long="error", max_words=9)
    with pytest.raises(LimitError, match="limit of 9"):
        nlp("word " * 10)
    nlp.set_error_handler(lambda *_: None)
    assert [doc.text for doc in nlp.pipe([FERRY, "word " * 10, "Snow"])] == [FERRY, "Snow"]


@pytest.mark.parametrize(
    "words",
    [
        ["Soup", "🥣", "is", "\u200b", "ready", "👩‍🍳"],
        ["\u200b"],
        [unicodedata.normalize(form, "déjà") for form in ("NFC", "NFD")] + ["vu"],
        ["猫", "が", "魚", "を", "食べ", "た", "。"],
        ["ذهب", "الولد", "إلى", "المدرسة"],
        ["s", "precedes", "</s>", "and", "[SEP]", "or", "<pad>"],
        ["Attach", "file(s)", "to", "f(x", ":)"],
        ["a", "\\", "b\\"],
        ["Pay", "10 000", "coins"],
    ],
)
def test_every_token_is_a_leaf(any_nlp, words):
    doc = any_nlp(Doc(any_nlp.vocab, words))
    assert [leaf.text for leaf in doc._.tree.leaves] == words
    check(doc)


def test_a_special_tokens_spelling_is_plain_text(make_nlp, tiny_model):
    splitter = (
        make_nlp(model=tiny_model("roberta")).get_pipe("syndist_parser").engine.encoder.splitter
    )
    ids = splitter([Sentence(("</s>", "<pad>"), (True, False), (0, 1))], spaced=True)[0].ids
    assert len(ids) > 2
    assert ids.min() > 4


@pytest.mark.parametrize(
    "text", ["I cannot go, and she won't.", "The well-worn map isn't here, sadly."]
)
def test_glued_tokens(any_nlp, text):
    doc = any_nlp(text)
    check(doc)
    assert len(doc._.tree.words) == 8
    assert all(phrase.text == text[phrase.start_char : phrase.end_char] for phrase in doc._.tree)


def test_tokens_that_share_a_piece_each_get_a_vector(nlp):
    splitter = nlp.get_pipe("syndist_parser").engine.encoder.splitter
    (pieces,) = splitter([Sentence(("th", "e"), (False, False), (0, 1))], spaced=False)
    assert (pieces.first.tolist(), pieces.stop.tolist()) == ([0, 0], [1, 1])


@pytest.mark.parametrize("size", [1, 2, 32])
def test_batches_change_nothing(any_nlp, size):
    texts = [FERRY, f"{FERRY[:-1]} today.", "the kettle hums and " * 20, "Snow fell."]
    together = [doc._.tree for doc in any_nlp.pipe(texts, batch_size=size)]
    assert together == [any_nlp(text)._.tree for text in texts]


fragments = st.sampled_from([*" \n\t.,()\"'-“”?", "the ", "ferry ", "cats' ", "n't", "A"])
texts = st.lists(fragments | st.text(characters, max_size=3), max_size=14).map("".join)


@pytest.mark.heavy
@settings(max_examples=40)
@given(st.lists(texts, min_size=1, max_size=4))
def test_arbitrary_text(any_nlp, texts):
    docs = list(any_nlp.pipe(texts))
    for doc, again in zip(docs, reversed(list(any_nlp.pipe(reversed(texts))))):
        check(doc)
        assert doc._.tree == again._.tree == Tree.from_dict(doc._.tree.to_dict())
        assert doc._.tree == Tree.from_brackets(str(doc._.tree))
