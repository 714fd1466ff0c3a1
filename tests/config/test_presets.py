import pytest

from spacy_syndist.config.presets import PRESETS, SHIPPED
from spacy_syndist.evaluation.protocol import parse_treebank, score_parses

pytestmark = pytest.mark.weights
TEXT = "The keeper of the well-worn lighthouse began counting ships."


def test_the_weights_are_small():
    assert sum(PRESETS[name].file.stat().st_size for name in SHIPPED) < 40_000_000


@pytest.mark.parametrize(
    ("name", "floor"), [("ensemble", 70), ("induced", 75), ("supervised", 93), ("multilingual", 80)]
)
def test_the_embedded_sample_as_tokens_and_as_text(preset_nlp, golds, name, floor):
    for raw in (False, True):
        parses = parse_treebank(preset_nlp(name), golds, raw=raw)
        assert score_parses(golds, parses)["sentence_f1"] > floor


def test_supervised_gives_chains_tags_and_confidences(preset_nlp):
    doc = preset_nlp("supervised")(TEXT)
    assert doc[9:11]._.labels == ("S", "VP")
    assert [token.tag_ for token in doc[:3]] == ["DT", "NN", "IN"]
    assert all(0.4 <= confidence <= 1 for confidence in doc._.tree.confidences)


def test_supervised_is_binary_on_request(make_nlp):
    tree = make_nlp(preset="supervised", binary=True)(TEXT)._.tree
    assert len(tree) == len(tree.words) - 1
    assert {"S", "NP", "T"} <= set(tree.labels)


@pytest.mark.parametrize("name", ["ensemble", "induced"])
def test_bias_leans_either_way(make_nlp, name):
    left, right = (make_nlp(preset=name, bias=bias)(TEXT[:-1])._.tree for bias in (-999, 999))
    assert {phrase.start for phrase in left} == {0}
    assert {phrase.end for phrase in right} == {11}


def test_multilingual_puts_japanese_particles_after_their_nouns(preset_nlp):
    from spacy.tokens import Doc

    nlp, words = (
        preset_nlp("multilingual"),
        ["古い", "船", "が", "小さな", "港", "を", "出発", "し", "た", "。"],
    )
    tree = nlp(Doc(nlp.vocab, words, [False] * len(words)))._.tree
    assert {"古い船が", "小さな港を"} <= {phrase.text for phrase in tree}
