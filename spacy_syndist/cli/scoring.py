"""The commands that score trees: ``evaluate``, ``score``, ``sweep`` and ``convert``."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..files.earlier import is_earlier_output, remember_output
from ..files.guard import check_output, check_suffix
from ..files.writing import is_stream
from .options import AsJson, Encoding, Limit, Trees, numbers, with_settings


@with_settings
def evaluate(
    spec: Any,
    trees: Trees,
    as_json: AsJson = False,
    raw: Annotated[bool, Option("--raw", help="Parse text, tokenized by spaCy.")] = False,
    limit: Limit = 0,
    encoding: Encoding = None,
) -> None:
    """Parse a treebank's words, and score the trees.

    \b
    syndist evaluate ptb-sample:test --preset supervised
    syndist evaluate trees.mrg --model gpt2 --layer 9 --head 1 --f jsd_2020 --json
    syndist evaluate held-out.mrg --pipeline my-parser
    """
    from ..corpora.catalog import find_golds
    from ..evaluation.baselines import baseline_rows
    from ..evaluation.protocol import score_treebank
    from ..evaluation.report import Row, Section
    from ..parser.pipelines import parser_of
    from ..reports.tables import print_section

    _check_printing(trees, *spec.paths)
    golds = find_golds(trees, encoding, limit)
    nlp = spec.build(tokenize=raw)
    scores = score_treebank(nlp, golds, raw=raw)
    settings = parser_of(nlp).settings.to_dict()
    if as_json:
        print(json.dumps({**scores, "settings": settings}))
    else:
        rows = [Row(settings["preset"], scores, settings), *baseline_rows(golds)]
        print_section(Section(trees, rows=rows))


def score(
    gold: Annotated[str, Argument(metavar="GOLD", help="The treebank.")],
    predicted: Annotated[str, Argument(metavar="PREDICTED", help="A tree for each of its trees.")],
    as_json: AsJson = False,
    evalb: Annotated[
        Path | None,
        Option(metavar="PRM", help="Read and score just as EVALB does with this parameter file."),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Score any parser's trees.

    \b
    syndist score gold.mrg predicted.mrg --json
    syndist score gold.mrg predicted.mrg --evalb COLLINS.prm
    """
    from ..corpora.catalog import find_golds, find_trees
    from ..evaluation.evalb_files import score_files
    from ..evaluation.report import Row, Section
    from ..reports.tables import print_section

    _check_printing(gold, predicted, evalb)
    if evalb:
        figures = asdict(score_files(gold, predicted, evalb, encoding))
        lines = (f"{name:17}{round(value, 2):>7}" for name, value in figures.items())
        print(json.dumps(figures) if as_json else "\n".join(lines))
        return
    scores = _score_others(
        find_golds(gold, encoding), find_trees(predicted, encoding, failures=True)
    )
    if as_json:
        print(json.dumps(scores))
    else:
        print_section(Section(gold, rows=[Row(predicted, scores)]))


def _score_others(golds: list[Any], parses: list[Any]) -> dict[str, Any]:
    """Another parser's trees. A sentence that it could not parse is skipped, and counted."""
    from ..evaluation.protocol import check_pairs, score_parses

    filled = [parse if parse.tokens else gold.tree for gold, parse in zip(golds, parses)]
    check_pairs(golds, filled + parses[len(golds) :])
    parsed = [i for i, parse in enumerate(parses) if parse.tokens]
    scores = score_parses([golds[i] for i in parsed], [parses[i] for i in parsed])
    scores["unparsed"] = len(parses) - len(parsed)
    for counts in filter(None, (scores, scores.get("evalb"))):
        counts["skipped"] += scores["unparsed"]
    return scores


def sweep(
    trees: Trees,
    model: Annotated[str, Option(help="A hub name or a folder.")] = "google-bert/bert-base-cased",
    f: Annotated[
        str, Option("--f", help="paper (its five f as computed), corrected, or a list of f.")
    ] = "paper",
    layer: Annotated[str | None, Option(help="A list of layers; all if unset.")] = None,
    bias: Annotated[str, Option(help="A list of values.")] = "0,1.5",
    pooling: Annotated[str, Option(metavar="mean|first|last")] = "mean",
    precision: Annotated[str, Option(metavar="float32|auto|bfloat16|int8")] = "float32",
    output: Annotated[
        Path | None, Option("--output", "-o", help="A page with the plots, or an .svg by layer.")
    ] = None,
    as_json: AsJson = False,
    limit: Limit = 0,
    encoding: Encoding = None,
) -> None:
    """Score every layer, head and f from one pass of the encoder.

    \b
    syndist sweep ptb-sample:validation --model roberta-base --output layers.html
    syndist sweep trees.mrg --f hel,l2 --bias=-1.5,0,1.5 --json
    """
    check_suffix(output, [".html", ".htm", ".svg", ".json"])
    _check_printing(trees)
    if output:
        _check_file(output, trees, model)
    from ..corpora.catalog import find_golds
    from ..evaluation.report import Report
    from ..reports.report import write_report
    from ..reports.tables import print_section
    from ..research.summary import sweep_section
    from ..research.sweep import Sweep, name_fs

    golds = find_golds(trees, encoding, limit)
    biases, layers = numbers("bias", bias, float), numbers("layer", layer)
    table = Sweep(model, name_fs(f), biases, layers, pooling, precision).run(golds)
    section = sweep_section(trees, model, golds, table)
    if output:
        variables = {"model": model, "f": f, "pooling": pooling, "precision": precision}
        write_report(Report(f"Sweep of {model}", variables, sections=[section]), output)
        _remember(output, trees)
    if as_json:
        rows = [{**setting._asdict(), **scores} for setting, scores in table.items()]
        print(
            json.dumps({"model": model, "results": sorted(rows, key=lambda r: -r["sentence_f1"])})
        )
    else:
        print_section(section)


def convert(
    trees: Trees,
    output: Annotated[Path, Option("--output", "-o", help="The .spacy file to write.")],
    encoding: Encoding = None,
    lang: Annotated[
        str | None, Option(help="It decides the spacing. Unset: a public corpus's own, or en.")
    ] = None,
) -> None:
    """Write a treebank as a .spacy file, for `spacy evaluate`.

    \b
    syndist convert trees.mrg --output trees.spacy
    spacy evaluate my-parser trees.spacy
    """
    _check_file(output, trees)
    check_suffix(output, [".spacy"])
    from ..corpora.catalog import find_golds
    from ..evaluation.examples import write_references
    from ..files.progress import note

    golds = find_golds(trees, encoding, lang=lang)
    write_references(golds, output)
    _remember(output, trees)
    note(f"Wrote {len(golds):,} trees to {output}")


def _check_printing(*inputs: str | Path | None) -> None:
    """A shell may have pointed standard output at an input. A log in its folder does no harm."""
    check_output(None, [name for name in inputs if name and not os.path.isdir(name)])


def _check_file(output: Path, trees: str, model: str | None = None) -> None:
    from ..corpora.download import corpus_folders

    public = corpus_folders() if ":" in trees and not os.path.exists(trees) else []
    check_output(output, [trees, *public, model], earlier=is_earlier_output)


def _remember(output: Path, trees: str) -> None:
    if os.path.isdir(trees) and not is_stream(output):
        remember_output(output)
