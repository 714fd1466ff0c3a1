"""``syndist score``."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from .options import AsJson, Encoding
from .treebanks import check_printing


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
    from ..evaluation.report import ResultRow, Section
    from ..reports.tables import print_section

    check_printing(gold, predicted, evalb)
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
        print_section(Section(gold, rows=[ResultRow(predicted, scores)]))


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
