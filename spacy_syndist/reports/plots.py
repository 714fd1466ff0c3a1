"""Scores by layer and by head, as SVG."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "syndist", "text.parse_math": False}


@matplotlib.rc_context(_STYLE)
def layer_plot(title: str, lines: Mapping[str, Sequence[tuple[int, float]]]) -> str:
    figure = Figure((6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, points in lines.items():
        axes.plot(*zip(*points), marker="o", markersize=3, label=name)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=2, fontsize="small", frameon=False)
    return _finish(figure, axes, title, "layer", "sentence F1")


@matplotlib.rc_context(_STYLE)
def head_map(title: str, by_layer: Mapping[int, Sequence[float]]) -> str:
    """For each layer, the score of each head, with the heads' average last."""
    figure = Figure((6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    scores = list(by_layer.values())
    layers, heads = range(1, len(scores) + 1), range(1, len(scores[0]) + 1)
    mesh = axes.pcolormesh(heads, layers, scores, shading="nearest")
    axes.set_xticks(heads, [*map(str, heads[:-1]), "avg"])
    axes.set_yticks(layers, map(str, by_layer))
    figure.colorbar(mesh, label="sentence F1")
    return _finish(figure, axes, title, "head", "layer")


def _finish(figure: Figure, axes: Axes, title: str, x: str, y: str) -> str:
    axes.set_title(title, fontsize="medium")
    axes.set(xlabel=x, ylabel=y)
    stream = io.StringIO()
    figure.savefig(
        stream, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
    )
    svg = stream.getvalue()
    return svg[svg.index("<svg") :]
