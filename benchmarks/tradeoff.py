"""The picture of F1 against speed."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from spacy_syndist.config.presets import PRESETS

_OWN, _RIVAL = "#25a", "#667"


@matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "syndist"})
def draw(points: Mapping[str, tuple[float, float | None]], path: Path) -> None:
    """``points`` has each contender's tokens a second, and its F1 unless it is a rival."""
    figure = Figure((6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    # A preset's other precisions and numbers of processes would lie on top of it.
    own = {name: (rate, f1) for name, (rate, f1) in points.items() if f1 and name in PRESETS}
    for name, (rate, f1) in own.items():
        crowded = any(0 < high - f1 < 6 and 0.7 < near / rate < 1.4 for near, high in own.values())
        axes.plot(rate, f1, "o", color=_OWN)
        offset = (0, -14 if crowded else 6)
        axes.annotate(name, (rate, f1), offset, textcoords="offset points", ha="center")
    if rates := [rate for name, (rate, _) in points.items() if name.startswith("benepar")]:
        axes.axvline(max(rates), color=_RIVAL, linestyle=":")
        label = "benepar's architecture,\nuntrained head"
        axes.annotate(label, (max(rates), 52), (4, 0), textcoords="offset points", color=_RIVAL)
    axes.set(
        xscale="log", xlabel="tokens a second", ylabel="unlabelled sentence F1", ylim=(35, 102)
    )
    axes.xaxis.set_major_locator(matplotlib.ticker.LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter("")
    axes.margins(x=0.1)
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
