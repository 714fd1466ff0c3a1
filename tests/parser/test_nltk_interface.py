import pytest

from spacy_syndist import InputSentence, Parser, SyndistError


@pytest.fixture(scope="module")
def parser(tiny_model):
    return Parser(model=tiny_model())


@pytest.mark.parametrize(
    ("sentence", "leaves"),
    [
        (["-LRB-", "a", "-RRB-"], ["-LRB-", "a", "-RRB-"]),
        (["(", "f(x)", "10 000"], ["-LRB-", "f-LRB-x-RRB-", "10-U0020-000"]),
        (InputSentence(escaped_words=["[", "a", "-RSB-"]), ["[", "a", "-RSB-"]),
        (InputSentence(["a", "b"], escaped_words=["(", "x y"]), ["(", "x y"]),
    ],
)
def test_leaves_are_spelt_as_benepar_spells_them(parser, sentence, leaves):
    assert parser.parse(sentence).leaves() == leaves


def test_escaped_brackets_are_parsed_as_brackets(parser):
    words = "The ferry {} an old one {} left early"
    escaped = words.format("-LRB-", "-RRB-").split()
    assert parser.parse(escaped) == parser.parse(words.format(*"()").split())


def test_tags_come_out_as_given(parser):
    tree = parser.parse(InputSentence(["(", "a"], tags=["$(", "NN"]))
    assert tree.pos() == [("-LRB-", "$("), ("a", "NN")]


@pytest.mark.parametrize("given", ["Snow \ud83d fell", ["Snow \ud83d"], [["Snow", "\ud83d"]]])
def test_a_lone_surrogate_is_named(tiny_model, given):
    with pytest.raises(SyndistError, match="lone surrogate"):
        list(Parser(model=tiny_model()).parse_sents(given))
