"""``syndist workflow``: what ``project.yml`` runs. An empty value means unset."""

from pathlib import Path
from typing import Any

import typer

from ..errors import SettingsError
from .options import Limit, numbers, typed_settings

app = typer.Typer(
    help="The commands of project.yml, which explains their options.", no_args_is_help=True
)
RESULTS = Path("results")


@app.command()
def fetch(data: str = "", corpora: str = "") -> None:
    """Download and verify the public corpora."""
    from ..research.sources import Sources

    for corpus in Sources(data, _names(corpora) or ("ptb-sample", "multinli", "mctb")).open((), []):
        print(f"Ready: {corpus.title}. Licence: {corpus.licence}.")


@app.command()
def evaluate(
    data: str = "",
    corpora: str = "",
    ptb: str = "",
    multinli: str = "",
    output: Path = RESULTS,
    treebank: str = "",
    embedded: str = "",
    lang: str = "en",
    sample: Limit = 500,
    presets: str = "paper,ensemble,induced,supervised,multilingual",
    model: str = "",
    layer: str = "",
    head: str = "",
    f: str = "",
    bias: str = "",
) -> None:
    """Score the presets, the paper's method and the baselines."""
    variables = dict(locals())
    from ..research.comparison import compare
    from ..research.sources import Sources

    lean = next(iter(numbers("bias", bias, float)), "")
    paper = {"model": model, "layer": layer, "head": head, "f": f, "bias": lean}
    paper = typed_settings({name: value for name, value in paper.items() if value != ""})
    parsers = [{"preset": name, **(paper if name == "paper" else {})} for name in _names(presets)]
    sources = Sources(data, _names(corpora), ptb, multinli, treebank, embedded, lang)
    _publish(compare(sources, parsers, sample), "evaluate", variables)


@app.command()
def reproduce(
    data: str = "",
    corpora: str = "",
    ptb: str = "",
    multinli: str = "",
    output: Path = RESULTS,
    models: str = "",
    paper_rows: str = "",
    fs: str = "paper",
    limit: Limit = 0,
) -> None:
    """Run the paper's whole study."""
    variables = dict(locals())
    from ..research.published import MODELS
    from ..research.sources import Sources
    from ..research.study import Study
    from ..research.sweep import name_fs

    study = Study(_names(models) or tuple(MODELS), _names(paper_rows), name_fs(fs), limit)
    _publish(study.run(Sources(data, _names(corpora), ptb, multinli)), "reproduce", variables)


@app.command()
def spans(
    data: str = "",
    ptb: str = "",
    output: Path = RESULTS,
    model: str = "",
    limit: Limit = 0,
    perturb_sample: Limit = 50,
    perturb_precision: str = "auto",
) -> None:
    """Score the inside and outside span methods by layer."""
    variables = dict(locals())
    from ..config.presets import PAPER_MODEL
    from ..research.sources import Sources
    from ..research.span_study import study_spans

    corpus = Sources(data, ptb=ptb).corpus("ptb-sample")
    report = study_spans(corpus, model or PAPER_MODEL, limit, perturb_sample, perturb_precision)
    _publish(report, "spans", variables)


@app.command()
def ideal(
    data: str = "", ptb: str = "", output: Path = RESULTS, model: str = "", limit: Limit = 0
) -> None:
    """Fit the paper's trained distance on each layer, beside a random encoder."""
    variables = dict(locals())
    from ..research.ideal_study import study_ideal
    from ..research.sources import Sources
    from ..training.plan import ENGLISH

    corpus = Sources(data, ptb=ptb).corpus("ptb-sample")
    _publish(study_ideal(corpus, model or ENGLISH.model, limit), "ideal", variables)


@app.command()
def presets(
    data: str = "",
    presets: str = "ensemble,induced,supervised,multilingual",
    output: Path = RESULTS,
) -> None:
    """Rebuild the shipped weights, into OUTPUT/weights."""
    from ..training.rebuilding import rebuild

    rebuild([name for name in _names(presets) if name != "paper"], data, output / "weights")


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def _publish(report: Any, name: str, variables: dict[str, Any]) -> None:
    from ..reports.report import write_report
    from ..reports.tables import print_section

    for section in report.sections:
        print_section(section)
    for notice in report.notices:
        print(f"Note: {notice}")
    if not any(row.settings for section in report.sections for row in section.rows):
        raise SettingsError("No parser was scored. Mend what the notes name, and run again.")
    report.variables = {**variables, "output": str(variables["output"])}
    paths = [variables["output"] / f"{name}{suffix}" for suffix in (".html", ".json")]
    paths += [paths[0].with_suffix(".svg")] * any(section.curves for section in report.sections)
    for path in paths:
        write_report(report, path)
    print("Wrote", ", ".join(map(str, paths)))
