from spacy_syndist.evaluation.report import Report, ResultRow, Section
from spacy_syndist.reports.report import write_report
from spacy_syndist.reports.tables import cells, footnotes

SCORES = {"sentences": 9, "skipped": 0, "label_recall": {"NP": 50}, "label_counts": {"NP": 1234}}
SECTION = Section(
    "Sweep",
    rows=[
        ResultRow(
            "m", {**SCORES, "sentence_f1": 41.5, "evalb": {"f1": 1}}, {"f": "hel", "layer": 8}
        ),
        ResultRow("Right-branching", {**SCORES, "sentence_f1": 39.0}),
        ResultRow("Left-branching", {**SCORES, "sentence_f1": 8.0}),
    ],
    curves={"Best by layer": {"λ=0": [(7, 30.0), (8, 41.5)]}},
    maps={"m, hel": {7: [20.0, 30.0, 25.0], 8: [41.5, 10.0, 28.0]}},
)


def test_plots_mark_the_baseline_and_the_best_setting(tmp_path):
    write_report(Report("R", sections=[SECTION]), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    assert page.count(">Right-branching: 39.00<") == 2
    assert ">Best, hel layer 8: 41.50<" in page
    assert ">Best, layer 8 head 1: 41.50<" in page


def test_a_table_says_what_was_counted():
    header, rows = cells(SECTION)
    assert (rows[-1][0], rows[-1][header.index("NP")]) == ("Gold phrases", "1,234")
    assert any("COLLINS.prm" in note and "punctuation" in note for note in footnotes(SECTION))
