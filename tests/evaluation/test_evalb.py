import json

import pytest

from spacy_syndist import ReadError, SyndistWarning
from spacy_syndist.evaluation.evalb_files import read_parameters, score_files

RULES = "LABELED 1\nDELETE_LABEL TOP\nDELETE_LABEL .\nDELETE_LABEL ''\n"
QUOTES = "QUOTE_LABEL ''\nQUOTE_LABEL POS\n"
GOLD = "(S (NP (NNS Ships) (POS ')) (VP (VBD sank)) (. .))"
MISQUOTED = GOLD.replace("POS", "''")


@pytest.fixture
def score(tmp_path):
    def run(gold, test, more=""):
        for name, text in {"gold": gold, "test": test, "prm": RULES + more}.items():
            (tmp_path / name).write_text(text + "\n")
        return score_files(tmp_path / "gold", tmp_path / "test", tmp_path / "prm")

    return run


@pytest.mark.parametrize(
    ("gold", "test", "more", "kind"),
    [
        (GOLD, GOLD, "", "valid"),
        (GOLD, "(())", "", "skipped"),
        (GOLD, "", "", "skipped"),
        (GOLD, "(S (. .)", "", "skipped"),
        ("(S (. .))", "(S (. .))", "", "skipped"),
        ("", GOLD, "", "errors"),
        (GOLD, GOLD + ")", "", "errors"),
        (GOLD, GOLD[:-1], "", "errors"),
        (GOLD + ")", GOLD, "", "errors"),
        ("(S (NN -LSB-))", "(S (NN [))", "", "errors"),
        ("(S (NN -LSB-))", "(S (NN [))", "EQ_WORD [ -LSB-", "valid"),
        (GOLD, MISQUOTED, "", "errors"),
        (GOLD, MISQUOTED, QUOTES, "valid"),
        (MISQUOTED, GOLD, QUOTES, "valid"),
        (f"(S {GOLD} {GOLD})", f"(S {MISQUOTED} {MISQUOTED})", QUOTES, "valid"),
        ("(S (NP green apples) (VP fall))", "(S (NP green apples) (VP fall))", "", "valid"),
    ],
)
def test_what_becomes_of_a_pair(score, gold, test, more, kind):
    scores = vars(score(gold, test, more))
    assert [name for name in ("valid", "errors", "skipped") if scores[name]] == [kind]
    assert scores["f1"] == (100 if kind == "valid" else 0)


@pytest.mark.parametrize(
    ("label", "more", "same"),
    [
        ("NP-SBJ", "", True),
        ("NP=2", "", True),
        ("NP|X", "", False),
        ("NP;X", "", False),
        ("NP##a##", "", False),
        ("X", "LABELED 0", True),
        ("X", "EQ_LABEL X NP\nEQ_LABEL Y NP", True),
        ("X", "EQ_LABEL NP Y\nEQ_LABEL Y X", False),
    ],
)
def test_which_labels_match(score, label, more, same):
    assert score(GOLD, GOLD.replace("NP", label), more).complete_match == 100 * same


def test_a_parameter_that_evalb_ignores_is_named(tmp_path):
    (tmp_path / "prm").write_text("# Rules\nDELETE_LABEL .\nDELETE_LABLE ,\n")
    with pytest.warns(SyndistWarning, match="prm, line 3"):
        assert read_parameters(tmp_path / "prm").deleted == {"."}
    (tmp_path / "prm").write_text(GOLD)
    with pytest.raises(ReadError, match="Give an EVALB parameter file"):
        read_parameters(tmp_path / "prm")


def test_the_command(score, syndist):
    score(f"{GOLD}\n{GOLD}", f"{GOLD}\n(())")
    figures = json.loads(syndist("score", "gold", "test", "--evalb=prm", "--json").stdout)
    assert (figures["valid"], figures["skipped"]) == (1, 1)
