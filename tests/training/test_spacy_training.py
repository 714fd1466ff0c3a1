import json

import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Corpus
from tiny import ROOT, SAMPLE

from spacy_syndist import SyndistWarning

CONFIG = ROOT / "spacy_syndist/training/config.cfg"


@pytest.fixture
def corpus(syndist, tmp_path):
    syndist("convert", SAMPLE, "-o", "trees.spacy")
    return str(tmp_path / "trees.spacy")


@pytest.mark.heavy
@pytest.mark.parametrize("tune", [False, True])
def test_spacy_train_fits_the_parser(corpus, syndist, tiny_model, tmp_path, tune):
    overrides = {"paths.train": corpus, "paths.dev": corpus, "training.max_steps": 100}
    overrides["components.syndist_parser.trainer.model"] = tiny_model()
    overrides["components.syndist_parser.trainer.tune"] = tune
    train(CONFIG, tmp_path / "out", overrides=overrides)
    scores = json.loads(syndist("evaluate", SAMPLE, "--pipeline=out/model-best", "--json").stdout)
    assert scores["evalb"]["f1"] > 40
    parser = spacy.load(tmp_path / "out/model-best").get_pipe("syndist_parser")
    assert bool(parser.engine.weights.encoder.changes) == tune


def test_a_loaded_parser_learns_on_with_its_own_labels(corpus, make_nlp, span_weights):
    nlp = make_nlp(weights=span_weights)
    parser, examples = nlp.get_pipe("syndist_parser"), list(Corpus(corpus)(nlp))[:4]
    labels, before = parser.labels, parser.engine.scorer.network.bracket.weight.tolist()
    optimizer = nlp.resume_training()
    losses = [nlp.update(examples, sgd=optimizer)["syndist_parser"] for _ in range(12)]
    assert losses[-1] < losses[0]
    assert parser.labels == labels
    assert parser.engine.scorer.network.bracket.weight.tolist() != before


def test_a_preset_that_cannot_learn_says_so(corpus, make_nlp):
    nlp = make_nlp()
    with pytest.warns(SyndistWarning, match="teaches it nothing"):
        nlp.initialize(lambda: Corpus(corpus)(nlp))


@pytest.mark.filterwarnings("error::spacy_syndist.SyndistWarning")
def test_training_another_component_leaves_the_parser_alone(make_nlp, span_weights):
    nlp = make_nlp(weights=span_weights)
    before = nlp.get_pipe("syndist_parser").engine
    nlp.add_pipe("senter")
    example = spacy.training.Example.from_dict(nlp.make_doc("Go on"), {"sent_starts": [1, 0]})
    nlp.initialize(lambda: [example])
    assert list(nlp.update([example])) == ["senter"]
    assert nlp.get_pipe("syndist_parser").engine is before
