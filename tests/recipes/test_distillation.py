import pytest

from recipes import distillation
from spacy_syndist.scorers.weights import Weights


def test_a_teacher_gives_its_trees_and_chances_once(span_weights, make_nlp, monkeypatch):
    nlp, texts = make_nlp(weights=span_weights), ["The well-worn ferry left."] * 2
    sentences, weights = distillation.as_sentences(texts, nlp), Weights.from_file(span_weights)
    split, joined = distillation.label(weights, sentences, "float32")
    assert (len(split.tags), len(joined.tags)) == (7, 5)
    assert [phrase.label for phrase in split.phrases] == nlp(texts[0])._.tree.labels
    assert (0, 5, 1) in split.chances
    monkeypatch.setattr(distillation, "_parse", lambda *_: pytest.fail("parsed again"))
    assert distillation.label(weights, sentences, "float32") == [split, joined]
    with pytest.raises(pytest.fail.Exception, match="parsed again"):
        distillation.label(weights, sentences)
