import json
import zlib

import pytest
from tiny import SAMPLE

from spacy_syndist import SettingsError

TREE = "(S (NP (DT The) (NN ferry)) (VP (VBD left)) (. .))\n"


@pytest.mark.parametrize("failure", ["(())", "()", "( ( ) )", "(ROOT ())", "(TOP)"])
def test_a_failed_parse_is_skipped_and_counted(syndist, tmp_path, failure):
    (tmp_path / "gold").write_text(TREE * 3)
    (tmp_path / "made").write_text(f"{TREE}{failure}\n{TREE}")
    scores = json.loads(syndist("score", "gold", "made", "--json").stdout)
    assert (scores["sentences"], scores["skipped"], scores["evalb"]["skipped"]) == (2, 1, 1)
    assert "1 skipped for lack of a predicted tree" in syndist("score", "gold", "made").stdout


def test_a_score_says_how_it_was_counted(syndist, tmp_path):
    (tmp_path / "gold").write_text(TREE + "(S (NN Snow) (VBD fell))")
    table = syndist("score", "gold", "gold").stdout
    assert "any tree gets an F1 of 100: 1." in table
    assert "COLLINS.prm, without the gold tree's punctuation" in table


@pytest.mark.parametrize("command", ["sweep", "convert"])
@pytest.mark.parametrize("name", ["t.png", "t.csv", "t.spacy.gz"])
def test_an_output_is_what_its_name_says(syndist, command, name):
    with pytest.raises(SettingsError, match="End the name in"):
        syndist(command, SAMPLE, "-o", name)


def test_convert_into_its_input_folder_twice_or_to_a_pipe(syndist, tmp_path):
    (tmp_path / "d").mkdir()
    (tmp_path / "d/a.mrg").write_text(TREE)
    for _ in range(2):
        assert "Wrote 1 trees" in syndist("convert", "d", "-o", "d/out.spacy").stderr
    piped = syndist("convert", "d", "-o", "-").stdout_bytes
    assert zlib.decompress(piped) == zlib.decompress((tmp_path / "d/out.spacy").read_bytes())


def test_a_public_corpus_is_an_input_too(syndist, tmp_path, monkeypatch):
    monkeypatch.setenv("SYNDIST_DATA", str(tmp_path))
    (tmp_path / "mctb").mkdir()
    (tmp_path / "mctb/law.cleaned.txt").write_text(TREE)
    with pytest.raises(SettingsError, match="also an input"):
        syndist("convert", "mctb:test", "-o", "mctb/law.cleaned.txt")
