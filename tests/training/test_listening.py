"""A span classifier that shares the pipeline's transformer."""

import pickle

import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Corpus, Example
from tiny import ROOT, SAMPLE

from spacy_syndist import ModelError, SettingsError
from spacy_syndist.parser import engine

CONFIG = ROOT / "spacy_syndist/training/listener.cfg"
TEXT = "The old ferry left the harbour before dawn."


@pytest.fixture
def overrides(syndist, tmp_path, tiny_model):
    syndist("convert", SAMPLE, "-o", "trees.spacy")
    corpus = str(tmp_path / "trees.spacy")
    return {
        "paths.train": corpus,
        "paths.dev": corpus,
        "components.transformer.model.name": tiny_model(),
        "components.transformer.model.get_spans.window": 12,
        "components.transformer.model.get_spans.stride": 8,
        "components.syndist_parser.trainer.rate_factor": 1,
        "training.optimizer.learn_rate.initial_rate": 0.003,
    }


@pytest.mark.heavy
def test_the_shipped_config_trains_a_parser_with_no_encoder_of_its_own(
    overrides, tmp_path, monkeypatch
):
    monkeypatch.delattr(engine, "load_encoder")
    steps = {"training.max_steps": 80, "training.eval_frequency": 80}
    train(CONFIG, tmp_path / "out", overrides=overrides | steps)
    folder = tmp_path / "out/model-last"
    assert not (folder / "syndist_parser/encoder").exists()
    nlp = spacy.load(folder)
    # Before training, these are about 0.15 and 0.
    assert nlp.meta["performance"]["syndist_labelled_f1"] > 0.25
    assert nlp.meta["performance"]["tag_acc"] > 0.1
    assert nlp.get_pipe("transformer").listening_components == ["tagger", "syndist_parser"]
    tree = nlp(TEXT)._.tree
    assert tree.labels[0] == "S"
    assert [doc._.tree for doc in nlp.pipe(["Snow fell.", TEXT, ""])][1] == tree
    parser = pickle.loads(pickle.dumps(nlp.get_pipe("syndist_parser")))
    assert parser(nlp(TEXT, disable=["syndist_parser"]))._.tree == tree
    with pytest.raises(ModelError, match="Put a transformer component before"):
        nlp(TEXT, disable=["transformer", "tagger"])


def test_the_parsers_gradients_alone_change_the_transformer(overrides):
    config = spacy.util.load_config(CONFIG, overrides=overrides, interpolate=True)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True, exclude=["tagger"])
    examples = list(Corpus(overrides["paths.train"])(nlp))[:4]
    nlp.initialize(lambda: examples)
    optimizer = nlp.create_optimizer()
    optimizer.learn_rate, optimizer.L2 = 0.001, 0
    transformer = nlp.get_pipe("transformer")
    weight = transformer.model.transformer.encoder.layer[0].output.dense.weight
    before = weight.tolist()
    plain = [Example.from_dict(nlp.make_doc(text), {}) for text in ("No tree here", "")]
    assert "syndist_parser" not in nlp.update(plain, sgd=False)
    transformer.finish_update(optimizer)
    assert weight.tolist() == before
    assert nlp.update(plain + examples, sgd=False)["transformer"] > 0
    transformer.finish_update(optimizer)
    assert weight.tolist() != before


def test_weights_with_their_own_encoder_cannot_listen(make_nlp, span_weights):
    with pytest.raises(SettingsError, match="Leave source unset"):
        make_nlp(weights=span_weights, source="transformer")
    with pytest.raises(SettingsError, match=r"listener\.cfg"):
        make_nlp(preset="fast", source="transformer")
