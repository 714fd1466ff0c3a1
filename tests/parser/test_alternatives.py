import math

import pytest
from spacy.tokens import Span

from spacy_syndist import LimitError, SettingsError, SyndistError

TEXT = "Snow fell. The keeper of the old lighthouse counted ships."


@pytest.fixture(
    scope="module", params=["tiny", pytest.param("supervised", marks=pytest.mark.weights)]
)
def parsed(request, make_nlp, preset_nlp, span_weights):
    nlp = make_nlp(weights=span_weights) if request.param == "tiny" else preset_nlp(request.param)
    doc = nlp(TEXT)
    return nlp.get_pipe("syndist_parser"), doc, list(doc.sents)[1]


def test_they_are_distinct_and_ranked_and_the_first_is_the_docs(parsed):
    parser, doc, _ = parsed
    before = doc.to_bytes()
    for sentence in doc.sents:
        trees, scores = zip(*parser.alternatives(sentence, 8))
        assert trees[0] == sentence._.tree
        assert len({tuple((p.start, p.end, p.label_) for p in tree) for tree in trees}) == 8
        assert list(scores) == sorted(scores, reverse=True)
        assert sum(map(math.exp, scores)) <= 1
        assert all(tree.doc is doc and tree.leaves == list(sentence) for tree in trees)
    assert doc.to_bytes() == before


@pytest.mark.parametrize("root", ["NP", "FRAG", "SQ"])
def test_the_root_can_be_forced(parsed, root):
    parser, _, sentence = parsed
    assert {tree.labels[0] for tree, _ in parser.alternatives(sentence, 3, root=root)} == {root}


def test_spans_can_be_forced(parsed):
    parser, doc, sentence = parsed
    spans = [doc[0:2], doc[4:7], Span(doc, 8, 10, "ODD")]
    for tree, _ in parser.alternatives(sentence, 2, spans=spans):
        assert {"keeper of the", "lighthouse counted"} <= {phrase.text for phrase in tree}


def test_bad_requests(parsed, nlp):
    parser, doc, sentence = parsed
    for arguments, options, message in [
        ((doc,), {}, "2 sentences"),
        ((TEXT,), {}, "nlp\\(text\\)"),
        ((sentence, 0), {}, "k=0"),
        ((sentence,), {"root": "np"}, "no label"),
        ((sentence,), {"spans": [doc[3:6], doc[5:8]]}, "overlap"),
        ((sentence,), {"spans": [nlp(TEXT)[3:5]]}, "no Span of"),
    ]:
        with pytest.raises(SyndistError, match=message):
            parser.alternatives(*arguments, **options)
    with pytest.raises(LimitError, match="200 words"):
        parser.alternatives(nlp.make_doc("word " * 201))
    with pytest.raises(SettingsError, match="supervised"):
        nlp.get_pipe("syndist_parser").alternatives(sentence)
