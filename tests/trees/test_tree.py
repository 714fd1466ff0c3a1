import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import parses

from spacy_syndist import SyndistError, Tree, register_extensions
from spacy_syndist.trees.documents import build_doc

register_extensions()
BRACKETS = """
(S (NP (NP (DT The) (NN keeper)) (PP (IN of) (NP (DT the) (NN lighthouse))))
   (VP (VBD began) (S (VP (VBG counting) (NP (NNS ships))))) (. .))
(NP (NN Snow))"""


@pytest.fixture
def tree():
    return Tree.from_brackets(BRACKETS)


def texts(spans):
    return [span.text for span in spans]


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ({"label": "NP", "nested": False}, ["The keeper of the lighthouse", "ships", "Snow"]),
        ({"label": "NP", "min_length": 2, "max_length": 2}, ["The keeper", "the lighthouse"]),
        ({"label": ["PP", "VP"], "min_depth": 2}, ["of the lighthouse", "counting ships"]),
        (
            {"min_depth": 1, "max_depth": 1},
            ["The keeper of the lighthouse", "began counting ships"],
        ),
    ],
)
def test_phrases(tree, query, wanted):
    assert texts(tree.phrases(**query)) == wanted


def test_covering(tree):
    doc = tree.doc
    assert tree.covering(doc[2]).text == "of the lighthouse"
    assert tree.covering(doc[1:3]).text == "The keeper of the lighthouse"
    assert tree.covering(doc[7:10]) is None


def test_benepars_meanings(tree):
    doc = tree.doc
    sentence, chain = next(doc.sents), doc[6:8]
    assert texts(sentence._.children) == [
        "The keeper of the lighthouse",
        "began counting ships",
        ".",
    ]
    assert sentence._.parent is None
    assert chain._.labels == ("S", "VP")
    assert chain._.parse_string == "(S (VP (VBG counting) (NP (NNS ships))))"
    assert texts(chain._.constituents) == ["counting ships", "counting", "ships"]
    assert chain._.parent.text == "began counting ships"
    assert (doc[6]._.labels, doc[7]._.labels) == ((), ("NP",))
    assert (doc[6]._.parse_string, doc[7]._.parent.text) == ("(VBG counting)", "counting ships")


@pytest.mark.parametrize(
    ("limit", "wanted"),
    [
        ({"max_chars": 30}, ["The keeper of the lighthouse", "began counting ships.", "Snow"]),
        ({"max_tokens": 4}, ["The keeper", "of the lighthouse", "began counting ships.", "Snow"]),
    ],
)
def test_split_cuts_at_the_strongest_boundaries(tree, limit, wanted):
    assert texts(tree.split(**limit)) == wanted


def test_split_needs_a_limit(tree):
    with pytest.raises(SyndistError, match="max_chars or max_tokens"):
        tree.split()


@given(parses(), st.integers(1, 20))
def test_split_loses_nothing_and_fits(parse, limit):
    tree = Tree.of(build_doc([parse]))
    pieces = tree.split(max_chars=limit)
    assert [token for piece in pieces for token in piece] == tree.leaves
    assert all(len(piece.text) <= limit or len(piece) == 1 for piece in pieces)


def test_getters_that_came_first_still_serve_their_own_docs(python):
    script = """
import spacy, spacy_syndist
spacy.tokens.Span.set_extension("labels", getter=lambda span: "theirs")
spacy_syndist.register_extensions()
spacy_syndist.register_extensions()
ours = spacy_syndist.Tree.from_brackets("(S (NN a) (NN b))").doc
print(spacy.blank("en")("a b")[:]._.labels, ours[:]._.labels)
"""
    assert python("-c", script).stdout == "theirs ('S',)\n"
