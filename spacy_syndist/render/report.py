"""A report as one self-contained page."""

from markupsafe import Markup

from ..evaluation.report import Report, Section
from ..trees.brackets import read_brackets
from .page import picture, render
from .plots import head_map, layer_plot
from .tables import cells, footnotes


def report_page(report: Report) -> str:
    return render("report.html", report=report, sections=[_view(s) for s in report.sections])


def _view(section: Section) -> dict[str, object]:
    plots = [layer_plot(*item) for item in section.curves.items()]
    plots += [head_map(*item) for item in section.maps.items()]
    examples = []
    for example in section.examples:
        trees = {name: next(read_brackets(text)) for name, text in example.items()}
        gold = next(iter(trees.values()))
        examples.append({name: picture(tree, [gold]) for name, tree in trees.items()})
    header, rows = cells(section)
    return {
        "title": section.title,
        "header": header,
        "rows": rows,
        "notes": footnotes(section),
        "plots": [Markup(plot) for plot in plots],
        "examples": examples,
    }
