import json
import pickle
import shutil

import pytest
import spacy
import srsly

from spacy_syndist import FormatError, SettingsError
from spacy_syndist.config import presets

TEXT = "The old ferry left the harbour before dawn."


@pytest.fixture
def saved(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    return tmp_path / "saved"


def test_every_parser_loads_again(any_nlp, tmp_path):
    any_nlp.to_disk(tmp_path / "saved")
    loaded = spacy.load(tmp_path / "saved")
    shutil.rmtree(tmp_path / "saved")
    assert loaded(TEXT)._.tree == any_nlp(TEXT)._.tree


def test_a_saved_pipeline_needs_no_source_model(make_nlp, tiny_model, tmp_path):
    nlp = make_nlp(model=str(shutil.copytree(tiny_model(), tmp_path / "model")))
    tree, data = nlp(TEXT)._.tree, nlp.to_bytes()
    shutil.rmtree(tmp_path / "model")
    loaded = spacy.blank("en").from_config(nlp.config).from_bytes(data)
    assert loaded(TEXT)._.tree == tree
    assert pickle.loads(pickle.dumps(loaded))(TEXT)._.tree == tree


@pytest.mark.weights
def test_a_package_loads_with_no_network_and_no_cache(preset_nlp, python, tmp_path):
    nlp = preset_nlp("induced")
    nlp.to_disk(tmp_path / "saved")
    python("-m", "spacy", "package", "saved", ".", "--build", "none")
    # The one thing that building the package would add.
    shutil.copy(
        tmp_path / "en_pipeline-0.0.0/meta.json", tmp_path / "en_pipeline-0.0.0/en_pipeline"
    )
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    offline["PYTHONPATH"] = str(tmp_path / "en_pipeline-0.0.0")
    result = python(
        "-c", f"import en_pipeline; print(en_pipeline.load()({TEXT!r})._.tree)", env=offline
    )
    assert result.stdout == f"{nlp(TEXT)._.tree}\n"


def test_a_later_default_cannot_change_a_saved_pipeline(saved, monkeypatch):
    monkeypatch.setattr(presets, "PAPER_BIAS", -4)
    assert spacy.load(saved).get_pipe("syndist_parser").settings.bias == 1.5


def test_settings_can_be_given_at_loading(saved, make_nlp):
    loaded = spacy.load(saved, config={"components.syndist_parser.bias": -9})
    assert loaded(TEXT)._.tree == make_nlp(bias=-9)(TEXT)._.tree
    with pytest.raises(SettingsError, match="was saved with model"):
        spacy.load(saved, config={"components.syndist_parser.model": "gpt2"})


@pytest.mark.parametrize(
    "name", ["settings.json", "encoder/model.safetensors", "encoder/tokenizer.json"]
)
@pytest.mark.parametrize("damage", ["cut", "gone"])
def test_a_damaged_folder_is_a_clear_error(saved, name, damage):
    path = saved / "syndist_parser" / name
    path.write_bytes(path.read_bytes()[:40]) if damage == "cut" else path.unlink()
    with pytest.raises(FormatError, match="syndist_parser"):
        spacy.load(saved)


def test_a_newer_format_says_to_upgrade(saved):
    (saved / "syndist_parser/settings.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(FormatError, match="Upgrade spacy-syndist"):
        spacy.load(saved)


def test_pickled_weights_are_never_opened(saved, tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    encoder = saved / "syndist_parser/encoder"
    (encoder / "model.safetensors").unlink()
    (encoder / "pytorch_model.bin").write_bytes(pickle.dumps(Trap()))
    with pytest.raises(FormatError):
        spacy.load(saved)
    with pytest.raises(FormatError, match="no weights file"):
        spacy.blank("en").add_pipe(
            "syndist_parser", config={"weights": str(encoder / "pytorch_model.bin")}
        )
    assert not (tmp_path / "ran").exists()


def test_bytes_cannot_write_outside_their_folder(make_nlp, tmp_path):
    data = srsly.msgpack_dumps({str(tmp_path / "escaped"): b"x"})
    with pytest.raises(FormatError, match="outside the folder"):
        make_nlp().get_pipe("syndist_parser").from_bytes(data)
    assert not (tmp_path / "escaped").exists()
