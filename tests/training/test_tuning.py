"""Gradients from the span classifier into the encoder, and the changes that they leave."""

import pickle
import shutil

import pytest
import spacy
import torch
from tiny import SAMPLE

from spacy_syndist.encoder.spec import EncoderSpec
from spacy_syndist.encoder.transformer import load_encoder
from spacy_syndist.training import checkpoint, loop, methods, spans
from spacy_syndist.training.compute import Compute
from spacy_syndist.training.examples import make_examples
from spacy_syndist.training.plan import Plan
from spacy_syndist.training.tuning import Tuning

TEXTS = ["The old ferry left the harbour before dawn.", "Did it snow?", "Close the gate."]


@pytest.fixture(scope="module")
def examples(golds):
    return make_examples(golds[::4])


def tuner(folder, examples, start=None):
    with loop.seeded(0):
        plan = Plan(EncoderSpec(folder), layers=(1, 2))
        return methods.span_trainer(plan, examples, start, tune=True, size=16, depth=1)


def last_layer(encoder, needs, sentence):
    with torch.no_grad():
        ((_, (vectors,)),) = encoder.encode([sentence], needs, lambda batch: batch.hidden(2))
    return vectors


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
@pytest.mark.parametrize("rank", [0, 4])
def test_the_merged_changes_give_what_training_saw(tiny_model, examples, monkeypatch, kind, rank):
    monkeypatch.setattr(methods, "usual_tuning", lambda *_: Tuning(rank, 2, 0.02))
    first = tuner(tiny_model(kind), examples).fit(1)
    trainer = tuner(tiny_model(kind), examples, first)
    changed, needs, sentence = trainer.fit(1).encoder, trainer.network.needs, examples[0].sentence
    seen = last_layer(trainer._encoder, needs, sentence)
    merged, before = (
        last_layer(load_encoder(spec, needs), needs, sentence) for spec in (changed, first.encoder)
    )
    assert (merged - seen).norm() < 0.05 * (before - seen).norm()
    assert all(".1." in name for name in changed.changes)
    assert len(changed.changes) == len(first.encoder.changes) * (2 if rank else 1)


def test_a_tuned_parser_gives_the_same_trees_wherever_it_goes(tiny_model, examples, tmp_path):
    source = shutil.copytree(tiny_model(), tmp_path / "model")
    trainer = tuner(str(source), examples)
    trainer.loss(examples[:4]).backward()
    assert all(p.grad is not None for p in trainer._tuned.parameters())
    weights = trainer.fit(6)
    (tmp_path / "weights").write_bytes(weights.to_bytes())
    nlp = spacy.blank("en")
    parser = nlp.add_pipe("syndist_parser", config={"weights": str(tmp_path / "weights")})
    unloaded = pickle.loads(pickle.dumps(nlp))

    def results(pipeline, **options):
        trees = [doc._.tree for doc in pipeline.pipe(TEXTS, **options)]
        return trees, [p for tree in trees for p in tree.confidences]

    trees, confidences = results(nlp)
    wanted = trees, pytest.approx(confidences, rel=1e-4)
    untuned = load_encoder(EncoderSpec(str(source)), trainer.network.needs).module.state_dict()
    tuned = parser.engine.encoder.module.state_dict()
    assert {n for n in tuned if not torch.equal(tuned[n], untuned[n])} >= {
        f"encoder.layer.{layer}.output.dense.weight" for layer in (0, 1)
    }
    assert results(unloaded) == wanted
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(source)
    assert results(spacy.load(tmp_path / "saved")) == wanted
    assert results(pickle.loads(pickle.dumps(nlp))) == wanted
    assert results(nlp, n_process=2, batch_size=1) == wanted


def test_an_interrupted_run_resumes_to_the_same_weights(tiny_model, examples, monkeypatch, capsys):
    with loop.seeded(0):
        wanted = tuner(tiny_model(), examples).fit(2).to_bytes()
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN", 0)
    trainer, steps = tuner(tiny_model(), examples), []

    def interrupt(*_):
        steps.append(None)
        if len(steps) == 3:
            raise KeyboardInterrupt

    trainer.optimizer.register_step_pre_hook(interrupt)
    with loop.seeded(0), pytest.raises(KeyboardInterrupt):
        trainer.fit(2)
    with loop.seeded(0):
        assert tuner(tiny_model(), examples).fit(2).to_bytes() == wanted
    assert "Resuming after step 2" in capsys.readouterr().err
    assert not list(checkpoint.cache_path("checkpoints", [], "").parent.iterdir())


@pytest.mark.heavy
def test_the_command_tunes(syndist, tiny_model, tmp_path):
    options = ["--model", tiny_model(), "--tune", "--epochs=1", "--limit=30", "-o", "out"]
    syndist("train", SAMPLE, *options)
    assert spacy.load(tmp_path / "out").get_pipe("syndist_parser").engine.weights.encoder.changes


@pytest.mark.heavy
@pytest.mark.filterwarnings("ignore:This processor has no instructions")
@pytest.mark.parametrize("precision", ["bfloat16", "int8"])
@pytest.mark.parametrize("rank", [0, 4])
def test_a_reduced_precision_gives_nearly_the_same_gradients(tiny_model, examples, precision, rank):
    def gradients(name):
        plan = Plan(EncoderSpec(tiny_model()), layers=(2,), compute=Compute.choose(name))
        with loop.seeded(0):
            trainer = methods.span_trainer(plan, examples, tune=Tuning(rank, 2, 1), size=16)
            trainer.loss(examples[:4]).backward()
        return torch.cat([p.grad.flatten() for p in trainer._tuned.parameters()])

    exact, rough = gradients("float32"), gradients(precision)
    assert 0 < (rough - exact).norm() < 0.3 * exact.norm()


def test_a_gpu_gets_bfloat16_and_large_batches(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: True)
    on_gpu, on_cpu = (Compute.choose(device=torch.device(name)) for name in ("cuda:7", "cpu"))
    assert on_gpu.precision == "bfloat16"
    assert on_gpu.batch_tokens > on_cpu.batch_tokens


def test_the_batch_size_decides_the_number_of_steps(tiny_model, examples):
    def steps(tokens):
        plan = Plan(EncoderSpec(tiny_model()), compute=Compute.choose(batch_tokens=tokens))
        trainer, taken = methods.span_trainer(plan, examples, size=16), []
        trainer.optimizer.register_step_pre_hook(lambda *_: taken.append(None))
        trainer.fit(1)
        return len(taken)

    assert steps(1) == len(examples) > steps(400)


def test_the_closing_examples_are_seen_once_and_last(tiny_model, examples, monkeypatch):
    schedules = []
    monkeypatch.setattr(spans, "fit", lambda _, __, schedule, **___: schedules.append(schedule))
    tuner(tiny_model(), examples).fit(2, closing=3)
    seen, usual = [i for batch in schedules[0] for i in batch], len(examples) - 3
    assert sorted(seen[-3:]) == [usual, usual + 1, usual + 2]
    assert sorted(seen[:-3]) == sorted([*range(usual)] * 2)
