"""``syndist search``."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument

from ..errors import LimitError
from .inputs import Column, Files, IdColumn, InputFormat, Inputs
from .options import Encoding, with_settings
from .questions import labelled_inputs
from .rows import Format, Output, Row, choose_format, one_line, open_rows

if TYPE_CHECKING:
    from ..bulk.record import Record
    from ..tree import Tree

_MATCH = ("id", "file", "record", "line", "sentence", "start", "end", "label", "text", "context")


@with_settings
def search(
    spec: Any,
    pattern: Annotated[str, Argument(metavar="PATTERN", help="In Tregex's or TGrep2's language.")],
    files: Files = None,
    output: Output = None,
    output_format: Format = None,
    input_format: InputFormat = "auto",
    column: Column = None,
    id_column: IdColumn = None,
    encoding: Encoding = None,
) -> None:
    """Print each phrase that matches a pattern, after its file and line.

    \b
    syndist search 'NP < PP' book.txt
    syndist search 'VP <# (VBN $ (PP <# (IN < by)))' essays/ --output passives.csv
    syndist search 'SBAR < WHNP' treebank.mrg

    Text is parsed with the preset supervised unless you choose another.
    """
    from ..questions.search import compile_pattern

    form = choose_format(output_format, output)
    compile_pattern(pattern)
    inputs = Inputs(files, input_format, encoding, column, id_column)
    with (
        labelled_inputs(inputs, spec, output) as parsed,
        open_rows(output, form, _MATCH, _grep) as write,
    ):
        for record, tree in parsed:
            try:
                write(list(_matches(record, tree, pattern)))
            except LimitError as error:
                parsed.skip(record, str(error))


def _matches(record: "Record", tree: "Tree", pattern: str) -> Iterator[Row]:
    from ..bulk.outputs import origin

    for number, sentence in enumerate(tree.sentences, 1):
        spans = sentence.search(pattern)
        context = sentence.roots[0].text if spans else ""
        for span in spans:
            found = (number, span.start_char, span.end_char, span.label_, span.text, context)
            place = {"id": record.id, **origin(record), "line": record.line_at(span.start_char)}
            yield {**place, **dict(zip(_MATCH[4:], found))}


def _grep(row: Row) -> str:
    return f"{one_line(row['file'])}:{row['line'] or row['record']}:{one_line(row['text'])}"
