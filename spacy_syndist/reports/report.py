"""A report as a file: one self-contained page, or its data."""

from dataclasses import asdict
from pathlib import Path

from markupsafe import Markup

from ..evaluation.report import Report, Section
from ..files.writing import write_json, write_text
from ..trees.brackets import read_brackets
from .page import picture, render
from .plots import head_map, layer_plot
from .tables import cells, footnotes


def write_report(report: Report, path: Path) -> None:
    """By the path's suffix: the data as JSON, the first plot as SVG, or else the page."""
    if path.suffix == ".json":
        write_json(path, asdict(report))
    elif path.suffix == ".svg":
        plots = (plot for section in report.sections for plot in section.curves.items())
        write_text(path, layer_plot(*next(plots)))
    else:
        sections = [_view(section) for section in report.sections]
        write_text(path, render("report.html", report=report, sections=sections))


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
