import numpy as np
import pytest
import spacy

from spacy_syndist import ModelError

TEXT = "The old ferry left the harbour before dawn"
EVERYTHING = {
    "output_hidden_states": True,
    "output_attentions": True,
    "attn_implementation": "eager",
}


def with_transformer(folder, outputs, **settings):
    nlp = spacy.blank("en")
    spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 12, "stride": 8}
    model = {"name": folder, "transformer_config": outputs, "get_spans": spans}
    nlp.add_pipe("transformer", config={"model": model})
    nlp.initialize()
    nlp.add_pipe("syndist_parser", config={"source": "transformer", "layer": 2, **settings})
    return nlp


def test_an_upstream_transformer_is_read(tiny_model):
    doc = with_transformer(tiny_model(), EVERYTHING, f="l2", bias=0)(TEXT)
    data = doc._.trf_data
    states = data.model_output["hidden_states"][2][0]
    vectors = [states[data.align[token.i].data.ravel()].mean(0) for token in doc]
    wanted = np.linalg.norm(np.diff(vectors, axis=0), axis=1)
    assert doc._.tree.distances == pytest.approx(wanted, rel=1e-4)


@pytest.mark.parametrize("f", ["hel", "sim"])
def test_a_sentence_may_cross_upstream_windows(tiny_model, f):
    nlp = with_transformer(tiny_model(), EVERYTHING, f=f)
    docs = list(nlp.pipe([f"{TEXT} {TEXT} {TEXT}.\n\nIt left.", "", TEXT]))
    assert [[len(tree) for tree in doc._.tree.sentences] for doc in docs] == [[23, 1], [], [7]]


def test_a_missing_output_names_the_setting(tiny_model):
    with pytest.raises(ModelError, match="output_hidden_states = true and output_attentions"):
        with_transformer(tiny_model(), {}, f="hel")(TEXT)


@pytest.mark.parametrize("source", ["transformer", "tensor"])
def test_a_missing_component_is_named(make_nlp, source):
    with pytest.raises(ModelError, match="before syndist_parser"):
        make_nlp(source=source, layer=1)(TEXT)


def test_vectors_of_any_component(make_nlp):
    nlp = make_nlp(source="tensor", f="l1", bias=0)
    doc = nlp.make_doc("a b, c d")
    doc.tensor = np.array([[0], [1], [99], [9], [11]], dtype=np.float32)
    assert nlp(doc)._.tree.distances == [1, 8, 2]
    assert [phrase.text for phrase in doc._.tree] == ["a b, c d", "a b", "c d"]


@pytest.mark.heavy
def test_tok2vec_is_evaluated_through_the_command(syndist, tmp_path):
    from tiny import SAMPLE

    nlp = spacy.blank("en")
    nlp.add_pipe("tok2vec")
    nlp.initialize()
    nlp.to_disk(tmp_path / "vectors")
    result = syndist(
        "evaluate", SAMPLE, "--pipeline=vectors", "--source=tensor", "--f=sim", "--json"
    )
    assert '"sentences": 152' in result.stdout
