import os
import re

from killing import die, in_child

from spacy_syndist import explain
from spacy_syndist.parser.pipelines import PipelineSpec
from spacy_syndist.reports.page import render

TEXT = "The old ferry left the harbour."


def test_a_labelled_parser_shows_confidences_and_rivals(make_nlp, span_weights):
    nlp = make_nlp(weights=span_weights)
    page, tree = explain(TEXT, nlp=nlp), nlp(TEXT)._.tree
    shown = re.findall(r">(\S+) (\d+)%</text>", page)
    assert sorted(label for label, _ in shown) == sorted(tree.labels)
    rivals = page[page.index("Rival parses") : page.index("<h3>Attention")]
    assert rivals.count("<svg") == 3


def test_distances_have_no_rivals_and_no_negative_zero(nlp):
    assert "Rival" not in explain(TEXT, nlp=nlp)
    view = dict.fromkeys(["text", "tree", "gold", "confident", "rivals", "attention"], "")
    page = render("explain.html", settings="", sentences=[view | {"bars": [("a", -1e-3, 6)] * 2}])
    assert ">0.00<" in page


def test_a_kill_in_mid_write_leaves_the_old_page(syndist, nlp, tmp_path, monkeypatch):
    (tmp_path / "o.html").write_text("old")
    monkeypatch.setattr(os, "replace", die)
    monkeypatch.setattr(PipelineSpec, "build", lambda _: nlp)
    assert in_child(lambda: syndist("explain", "Snow", "-o", "o.html")) == -9
    assert (tmp_path / "o.html").read_text() == "old"
