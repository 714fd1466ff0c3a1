"""``syndist measure``."""

from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from .inputs import Column, Files, IdColumn, InputFormat, Inputs
from .options import Encoding, with_settings
from .questions import labelled_inputs
from .rows import Format, Output, Row, choose_format, one_line, open_rows

if TYPE_CHECKING:
    from ..bulk.record import Record
    from ..tree import Tree

_TABLES = ("csv", "tsv", "json", "jsonl", "ndjson")


@with_settings
def measure(
    spec: Any,
    files: Files = None,
    output: Output = None,
    output_format: Format = None,
    per: Annotated[
        Literal["file", "record"] | None,
        Option(help="What a row is. Unset: a record of CSV, TSV or JSON, and else a file."),
    ] = None,
    input_format: InputFormat = "auto",
    column: Column = None,
    id_column: IdColumn = None,
    encoding: Encoding = None,
) -> None:
    """Count clauses, T-units and the like, and give the indices of syntactic complexity.

    \b
    syndist measure essays/ --output complexity.csv
    syndist measure answers.csv --column answer --id-column student
    syndist measure treebank.mrg --per record --format jsonl

    Text is parsed with the preset supervised unless you choose another.
    """
    from ..questions.measures import Tally

    def row_of(item: tuple["Record", "Tree"]) -> tuple[Any, ...]:
        record = item[0]
        suffix = Path(record.file.lower().removesuffix(".gz")).suffix[1:]
        table = column or (suffix if input_format == "auto" else input_format) in _TABLES
        alone = per == "record" or (per is None and table)
        return (record.id, record.file, record.number) if alone else (record.file, record.file)

    form, columns = choose_format(output_format, output), ["id", "file", *Tally().measures()]
    inputs = Inputs(files, input_format, encoding, column, id_column)
    with (
        labelled_inputs(inputs, spec, output) as parsed,
        open_rows(output, form, columns, _card) as write,
    ):
        for (name, file, *_), group in groupby(parsed, row_of):
            tally = Tally()
            for _, tree in group:
                tree.tally(tally)
            rounded = {key: value and round(value, 4) for key, value in tally.measures().items()}
            write([{"id": name, "file": file, **rounded}])


def _card(row: Row) -> str:
    """A row is too wide for a terminal, so it is set out in three columns."""
    cells = [
        f"{name:<19}{'-' if value is None else format(round(value, 2), '.10g'):>7}"
        for name, value in list(row.items())[2:]
    ]
    groups = cells[:9], cells[9:23], cells[23:]  # counts, indices, and measures of depth
    lines = ["    ".join(group[i : i + 3]) for group in groups for i in range(0, len(group), 3)]
    return "\n  ".join([one_line(row["id"]), *lines]) + "\n"
