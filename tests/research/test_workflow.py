import json
import shlex
import shutil

import mnli
import pytest
from tiny import ROOT, SAMPLE

from spacy_syndist import SyndistError
from spacy_syndist.research import passes
from spacy_syndist.research.sweep import PAPER_FS, Sweep


@pytest.fixture
def ptb(tmp_path):
    lines = SAMPLE.read_text().splitlines()[2:]
    (tmp_path / "ptb").mkdir()
    for k, name in enumerate(["train", "dev", "test"]):
        (tmp_path / "ptb" / f"{name}.mrg").write_text("\n".join(lines[k:60:3]))
    return "--ptb=ptb"


def report(tmp_path, name):
    return json.loads((tmp_path / "results" / f"{name}.json").read_text())


@pytest.mark.heavy
def test_spacy_project_run_evaluate_goes_on_without_its_corpora(python, tiny_model, tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    (tmp_path / "no data").mkdir()
    variables = {
        "data": "no data",
        "presets": "paper",
        "model": tiny_model(),
        "layer": 3,
        "sample": 50,
    }
    options = [part for name, value in variables.items() for part in (f"--vars.{name}", value)]
    printed = python("-m", "spacy", "project", "run", "evaluate", ".", *options).stdout
    for phrase in (
        "model-labelled",
        "Right-branching",
        "50 of 152",
        "multinli could not be reached",
    ):
        assert phrase in printed
        assert phrase in (tmp_path / "results/evaluate.html").read_text()
    data = report(tmp_path, "evaluate")
    assert data["sections"][0]["rows"][0]["settings"]["layer"] == 3
    assert "torch" in data["environment"]


def test_quotes_as_windows_leaves_them_and_each_note_once(syndist, tiny_model):
    line = f'"--data=." "--ptb=" "--presets=paper" "--model={tiny_model()}" "--embedded={SAMPLE}"'
    result = syndist("workflow", "evaluate", *shlex.split(line, posix=False), "--sample=5")
    assert result.output.count("mctb could not be reached") == 1


def test_results_inside_the_treebanks_folder_can_be_written_again(syndist, tiny_model, tmp_path):
    (tmp_path / "d").mkdir()
    shutil.copy(SAMPLE, tmp_path / "d")
    options = ["--treebank=d", "--output=d/results", "--presets=paper", f"--model={tiny_model()}"]
    first, second = (syndist("workflow", "evaluate", *options, "--sample=5") for _ in range(2))
    assert first.stdout == second.stdout


@pytest.mark.parametrize(
    "option", ["--corpora=mctb", "--treebank=gone", "--ptb=gone", "--multinli=gone"]
)
def test_a_named_corpus_that_is_missing_is_an_error(syndist, option):
    with pytest.raises(SyndistError, match=r"is missing|does not exist"):
        syndist("workflow", "evaluate", "--data=.", option)


@pytest.mark.heavy
def test_the_study(syndist, ptb, tiny_model, tmp_path, monkeypatch):
    from spacy_syndist.corpora.catalog import find_golds

    mnli.write_zip(tmp_path / "mnli.zip")
    command = ["workflow", "reproduce", ptb, "--multinli=mnli.zip", f"--models={tiny_model()}"]
    syndist(*command[:-1], f"--models={tmp_path / 'gone'},{tiny_model()}")
    data = report(tmp_path, "reproduce")
    penn, transfer = data["sections"]
    assert "gone was skipped" in data["notices"][0]
    validation, test = (
        Sweep(tiny_model(), PAPER_FS, [1.5]).run(find_golds(f"ptb/{n}.mrg"))
        for n in ("dev", "test")
    )
    chosen = max(validation, key=lambda setting: validation[setting]["sentence_f1"])
    assert penn["rows"][1]["settings"] == {"model": tiny_model(), **chosen._asdict()}
    assert penn["rows"][1]["scores"]["sentence_f1"] == test[chosen]["sentence_f1"]
    assert transfer["rows"][3]["settings"] == penn["rows"][1]["settings"]
    printed = {row["name"]: row["published"] for row in transfer["rows"]}
    assert printed["Right-branching"] == "51.9"
    assert f"Random {tiny_model()}, attention" in printed
    assert not penn["comparable"]

    monkeypatch.delattr(passes, "Sweep")
    syndist(*command)
    assert report(tmp_path, "reproduce")["sections"] == data["sections"]


@pytest.mark.heavy
@pytest.mark.parametrize(("name", "lines"), [("spans", [4, 6, 6]), ("ideal", [2])])
def test_the_other_methods_by_layer(syndist, ptb, tiny_model, tmp_path, name, lines):
    syndist("workflow", name, ptb, f"--model={tiny_model()}")
    plots = [plot for s in report(tmp_path, name)["sections"] for plot in s["curves"].values()]
    assert [len(plot) for plot in plots] == lines
    assert all([k for k, _ in points] == [1, 2, 3] for plot in plots for points in plot.values())
