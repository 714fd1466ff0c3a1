"""``syndist evaluate``."""

import json
from typing import Annotated, Any

from typer import Option

from .options import AsJson, Encoding, Limit, Trees, with_settings
from .treebanks import check_printing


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
    from ..evaluation.report import ResultRow, Section
    from ..parser.pipelines import parser_of
    from ..reports.scores import score_tables
    from ..reports.tables import print_table

    check_printing(trees, *spec.paths)
    golds = find_golds(trees, encoding, limit)
    nlp = spec.build(tokenize=raw)
    scores = score_treebank(nlp, golds, raw=raw)
    settings = parser_of(nlp).settings.to_dict()
    if as_json:
        print(json.dumps({**scores, "settings": settings}))
    else:
        rows = [ResultRow(settings["preset"], scores, settings), *baseline_rows(golds)]
        for table in score_tables(Section(trees, rows=rows)):
            print_table(table)
