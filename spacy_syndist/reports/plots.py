"""Plots of scores by layer and by attention head, as SVG."""

import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "syndist", "text.parse_math": False}
_BEST: Any = {"marker": "*", "markersize": 13, "color": "#c22", "mec": "white", "linestyle": ""}


class Baseline(NamedTuple):
    name: str
    score: float

    def __str__(self) -> str:
        return f"{self.name}: {self.score:.2f}"


@matplotlib.rc_context(_STYLE)
def layer_plot(
    title: str,
    lines: Mapping[str, Sequence[tuple[int, float]]],
    baseline: Baseline | None = None,
    settings: Mapping[tuple[int, float], str] | None = None,
) -> str:
    """Plot F1 by layer. ``settings`` describes each (layer, F1) point, to name the best one."""
    figure = Figure((6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, points in lines.items():
        axes.plot(*zip(*points), marker="o", markersize=3, label=name)
    if baseline:
        axes.axhline(baseline.score, color="#666", linestyle="--", linewidth=1, label=str(baseline))
    layer, score = max((point for points in lines.values() for point in points), key=lambda p: p[1])
    setting = (settings or {}).get((layer, score)) or f"layer {layer}"
    axes.plot(layer, score, label=f"Best, {setting}: {score:.2f}", **_BEST)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=2, fontsize="small", frameon=False)
    return _finish(figure, axes, title, "layer", "unlabelled sentence F1")


@matplotlib.rc_context(_STYLE)
def head_map(
    title: str, by_layer: Mapping[int, Sequence[float]], baseline: Baseline | None = None
) -> str:
    """Draw a heat map of F1. Each layer has a score for each attention head, then their average."""
    figure = Figure((6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    scores = list(by_layer.values())
    layers, heads = range(1, len(scores) + 1), range(1, len(scores[0]) + 1)
    mesh = axes.pcolormesh(heads, layers, scores, shading="nearest")
    names = [*map(str, heads[:-1]), "avg"]
    axes.set_xticks(heads, names)
    axes.set_yticks(layers, map(str, by_layer))
    score, y, x = max((scores[y - 1][x - 1], y, x) for y in layers for x in heads)
    best = f"Best, layer {list(by_layer)[y - 1]} head {names[x - 1]}: {score:.2f}"
    axes.plot(x, y, label=best, **_BEST)
    if baseline:
        mesh.set_clim(min(baseline.score, *map(min, scores)), max(baseline.score, score))
    bar = figure.colorbar(mesh, label="unlabelled sentence F1")
    if baseline:
        bar.ax.axhline(
            baseline.score, color="#c22", linewidth=2, clip_on=False, label=str(baseline)
        )
    figure.legend(loc="outside lower center", ncols=2, fontsize="small", frameon=False)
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
