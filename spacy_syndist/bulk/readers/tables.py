"""CSV and TSV, as spreadsheets and scripts write them."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from ...errors import ReadError
from ...files.reading import MAX_LINE_CHARS
from ..record import Record
from .base import Reading, find_column, no_column

#: The header is among this many lines, under any title.
HEADER_LINES = 20
#: A longer cell is no name of a column.
_NAME_CHARS = 40
#: For a table of one column, whose commas nobody had to quote.
_NO_DELIMITER = "\0"


class _Row(NamedTuple):
    line: int
    cells: list[str]
    #: Its quotes are not CSV's, so they were taken as text.
    verbatim: bool = False


def comma_separated(reading: Reading) -> Iterator[Record]:
    return _records(reading, ",;\t|")


def tab_separated(reading: Reading) -> Iterator[Record]:
    return _records(reading, "\t,;")


def has_header(text: str, column: str | None) -> bool:
    """Whether the first line is the names of several columns, the text's among them."""
    names = [name.strip('"') for name in re.split(r"[,;\t]", text[:2000].partition("\n")[0])]
    plain = len(names) > 1 and all(len(name) <= _NAME_CHARS and name[:1] != " " for name in names)
    return plain and find_column(names, column or "text") is not None


def _records(reading: Reading, delimiters: str) -> Iterator[Record]:
    csv.field_size_limit(max(MAX_LINE_CHARS, csv.field_size_limit()))
    top = list(islice(reading.lines, HEADER_LINES))
    if not "".join(top).strip() and len(top) < HEADER_LINES:
        return
    if hint := re.fullmatch(r'sep=([^"\n])\n', top[0]):
        top[0], delimiters = "\n", hint[1]
    delimiter, header = _find_header(reading, top, delimiters)
    names, width = header.cells, len(header.cells)
    text_at = names.index(find_column(names, reading.column or "text") or "")
    id_name = find_column(names, reading.id_column or "id")
    if reading.id_column and id_name is None:
        raise ReadError(
            f"{reading.source.name} {no_column(names, reading.id_column, '--id-column')}"
        )
    id_at = width if id_name is None else names.index(id_name)
    if width == 1 and delimiter != "\t":
        delimiter = _NO_DELIMITER
    for line, cells, verbatim in _rows(chain(top, reading.lines), delimiter, width):
        if line <= header.line:
            continue
        name = (cells[id_at].strip() or None) if id_at < min(width, len(cells)) else None
        if verbatim and delimiter not in ("\t", _NO_DELIMITER) and _unclosed(cells):
            problem = 'A cell opens a quote that it does not close. Write a " in a cell as "".'
        elif len(cells) <= text_at or any(map(str.strip, cells[width:])):
            problem = (
                f"The row has {len(cells)} cells, and the header has {width}. "
                f"Put quotes around a cell that holds {delimiter!r} or a line break."
            )
        else:
            yield Record(line=line, own_id=name, text=cells[text_at])
            continue
        yield Record(line=line, own_id=name, problem=problem)


def _unclosed(cells: list[str]) -> bool:
    return any(cell.startswith('"') and cell.count('"') % 2 for cell in cells)


def _find_header(reading: Reading, top: list[str], delimiters: str) -> tuple[str, _Row]:
    """The first row that has the text's column, by whichever delimiter gives it most cells."""
    wanted = reading.column or "text"
    rows = [(delimiter, row) for delimiter in delimiters for row in _rows(top, delimiter)]
    if found := [pair for pair in rows if find_column(pair[1].cells, wanted) is not None]:
        return min(found, key=lambda pair: (pair[1].line, -len(pair[1].cells)))
    # A title fills fewer cells than the header under it.
    rows.sort(key=lambda pair: (pair[1].line, -_filled(pair[1])))
    likely = next((row for _, row in rows if _filled(row) > 1), None)
    if likely is None or any(
        len(cell) > _NAME_CHARS or cell.endswith(".") for cell in likely.cells
    ):
        likely = rows[0][1] if rows else _Row(0, [])
    raise ReadError(
        f"{reading.source.name} {no_column(likely.cells, wanted, '--column')} If it has no header "
        f"in its first {HEADER_LINES} lines, add one."
    )


def _filled(row: _Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _rows(lines: Iterable[str], delimiter: str, width: int = 0) -> Iterator[_Row]:
    """The rows that are not empty. A stray quote costs no other row."""
    fresh = enumerate(lines, 1)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(fresh, None):
            taken.append(numbered)
            yield numbered[1]

    while True:
        taken.clear()
        try:
            reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
            cells = next(reader, None)
            # Scripts write TSV with no quoting, where two stray quotes may seem to be a pair.
            whole = [line.count("\t") + 1 == width for _, line in taken]
            verbatim = delimiter == "\t" and width > 1 and len(taken) > 1 and all(whole)
        except csv.Error:
            cells, verbatim = [], True
        if cells is None:
            return
        if verbatim:
            cells = taken[0][1].removesuffix("\n").split(delimiter)
            again.extendleft(reversed(taken[1:]))
        if any(map(str.strip, cells)):
            yield _Row(taken[0][0], cells, verbatim)
