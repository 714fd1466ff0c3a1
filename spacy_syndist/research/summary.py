"""What a sweep's hundreds of scores come to: the best settings, and plots by layer and head."""

from collections.abc import Callable, Sequence

from ..corpora.gold import Gold
from ..evaluation.baselines import baseline_rows
from ..evaluation.report import Row, Section
from .sweep import Setting, Table


def best(table: Table, among: Callable[[Setting], bool]) -> Setting:
    return max(filter(among, table), key=lambda setting: table[setting]["sentence_f1"])


def best_by_layer(table: Table, bias: float) -> list[Setting]:
    layers = sorted({setting.layer for setting in table})
    return [best(table, lambda s, k=layer: (s.layer, s.bias) == (k, bias)) for layer in layers]  # type: ignore[misc]


def curve(table: Table, settings: Sequence[Setting]) -> list[tuple[int, float]]:
    return [(setting.layer, table[setting]["sentence_f1"]) for setting in settings]


def head_maps(model: str, table: Table, bias: float) -> dict[str, dict[int, list[float]]]:
    """The map of the f on attention that does best at this bias, if the table has one."""
    if not any(setting.head for setting in table):
        return {}
    f = best(table, lambda s: s.bias == bias and s.head is not None).f
    rows: dict[int, list[float]] = {}
    for setting, scores in table.items():
        if (setting.f, setting.bias) == (f, bias):
            rows.setdefault(setting.layer, []).append(scores["sentence_f1"])
    return {f"{model}, {f}, λ={bias}": rows}


def sweep_section(title: str, model: str, golds: Sequence[Gold], table: Table) -> Section:
    remark = "Each row is the best on these very trees. Report a setting's score on other trees."
    section = Section(title, remark=remark)
    for bias in dict.fromkeys(setting.bias for setting in table):
        chosen = best_by_layer(table, bias)
        section.rows += [Row(model, table[setting], setting._asdict()) for setting in chosen]
        section.curves.setdefault("Best by layer", {})[f"λ={bias}"] = curve(table, chosen)
        section.maps |= head_maps(model, table, bias)
    section.rows += baseline_rows(golds)
    return section
