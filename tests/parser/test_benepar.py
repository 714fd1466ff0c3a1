"""Programs written for benepar, with only the name and the config changed."""

import nltk
import pytest
import spacy

import spacy_syndist as benepar

pytestmark = pytest.mark.weights


def test_a_spacy_program():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("syndist_parser", config={"preset": "supervised"})
    doc = nlp("The keeper of the lighthouse counted ships. It was late.")
    sent = next(iter(doc.sents))
    assert sent._.parse_string == (
        "(S (NP (NP (DT The) (NN keeper)) (PP (IN of) (NP (DT the) (NN lighthouse)))) "
        "(VP (VBD counted) (NP (NNS ships))) (. .))"
    )
    assert sent._.labels == ("S",)
    subject, verb, stop = sent._.children
    assert (subject.text, stop._.labels) == ("The keeper of the lighthouse", ())
    assert (verb._.parent.start, verb._.parent.end) == (sent.start, sent.end)
    nouns = [span.text for span in sent._.constituents if "NP" in span._.labels]
    assert nouns == [subject.text, "The keeper", "the lighthouse", "ships"]
    assert doc[0]._.parent.text == "The keeper"
    with pytest.raises(benepar.NonConstituentException):
        _ = doc[1:3]._.labels


def test_an_nltk_program():
    parser = benepar.Parser("supervised")
    wanted = nltk.Tree.fromstring("(TOP (S (NP (DT The) (NN ferry)) (VP (VBD left)) (. .)))")
    words = ["The", "ferry", "left", "."]
    assert parser.parse("The ferry left.") == parser.parse(words) == wanted
    assert list(parser.parse_sents("The ferry left. The ferry left.")) == [wanted] * 2
    sentence = benepar.InputSentence(
        words=['"', "Go", "(", "now", ")", '"'],
        space_after=[False, True, False, False, False, False],
        tags=["``", "VB", "-LRB-", "RB", "-RRB-", "''"],
        escaped_words=["``", "Go", "-LRB-", "now", "-RRB-", "''"],
    )
    assert parser.parse(sentence).pos() == list(zip(sentence.escaped_words, sentence.tags))
    assert parser.parse(benepar.InputSentence(escaped_words=words)) == wanted
    with pytest.raises(ValueError, match="2 items for 4 words"):
        parser.parse(benepar.InputSentence(words, tags=["DT", "NN"]))
