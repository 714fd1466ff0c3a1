"""JSON and JSONL."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from ...errors import ReadError
from ..record import Record
from .base import Reading, check_id, find_column, no_column

#: A row's line, and its value or the error that it gave.
_Rows = Iterable[tuple[int | None, Any]]


def json_lines(reading: Reading) -> Iterator[Record]:
    rows = reading.filled_lines()
    top = list(islice(rows, 1))
    if top and top[0][1].strip() == "[":
        raise ReadError(f"{reading.source.name} is one JSON array. Give --input-format json.")
    return _records(reading, ((number, _load(line)) for number, line in chain(top, rows)))


def json_document(reading: Reading) -> Iterator[Record]:
    lines = list(reading.lines)
    data = _load("".join(lines))
    if not isinstance(data, Exception):
        return _records(reading, ((None, row) for row in _find_rows(data, reading)))
    first = next((line for line in lines if line.strip()), "{}")
    if isinstance(_load(first), dict):
        return json_lines(replace(reading, lines=iter(lines)))
    raise ReadError(
        f"{reading.source.name} is not valid JSON: {data}. Mend it, or export it again."
    )


def _load(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return error


def _find_rows(data: Any, reading: Reading) -> list[Any]:
    """An array, one object, an object of columns, or an object around an array."""
    if not isinstance(data, dict):
        return data if isinstance(data, list) else [data]
    texts = data.get(find_column(data, reading.column or "text"))
    if isinstance(texts, list | dict):
        keys = list(texts if isinstance(texts, dict) else range(len(texts)))
        columns = {
            name: cells if isinstance(cells, dict) else dict(enumerate(cells))
            for name, cells in data.items()
            if type(cells) is type(texts)
        }
        return [{name: cells.get(key) for name, cells in columns.items()} for key in keys]
    arrays = [
        value
        for value in data.values()
        if isinstance(value, list) and any(isinstance(row, dict) for row in value)
    ]
    return arrays[0] if texts is None and "tokens" not in data and len(arrays) == 1 else [data]


def _records(reading: Reading, rows: _Rows) -> Iterator[Record]:
    """A field that no object has is one error, and not one for each record."""
    waiting: list[Record] | None = []
    lacking = None
    for line, row in rows:
        missing = _missing_field(row, reading)
        record = Record(line=line, problem=f"The record {missing}")
        if not missing:
            record = replace(_from_json(row, reading), line=line)
        lacking = lacking or missing
        if waiting is not None and (missing or not isinstance(row, dict | str)):
            waiting.append(record)
        else:
            yield from (*(waiting or ()), record)
            waiting = None
    if waiting and lacking:
        raise ReadError(f"{reading.source.name} {lacking}")
    yield from waiting or ()


def _missing_field(row: Any, reading: Reading) -> str | None:
    if not isinstance(row, dict):
        return None
    wanted = reading.column or "text"
    if find_column(row, wanted) is None and (reading.column or "tokens" not in row):
        return no_column(row, wanted, "--column", "field")
    if reading.id_column and find_column(row, reading.id_column) is None:
        return no_column(row, reading.id_column, "--id-column", "field")
    return None


def _from_json(row: Any, reading: Reading) -> Record:
    if isinstance(row, str):
        row = {reading.column or "text": row}
    if not isinstance(row, dict):
        cause = f"This is not valid JSON: {row}" if isinstance(row, Exception) else "No JSON object"
        return Record(problem=f'{cause}. Expected an object with "text" or "tokens".')
    try:
        whole = json.dumps(row, ensure_ascii=False)
        whole.encode()
        name = check_id(row.get(find_column(row, reading.id_column or "id")))
    except (UnicodeError, RecursionError):
        return Record(problem="It has half a surrogate pair, or nests too deep. Export it again.")
    except ValueError as error:
        return Record(problem=str(error))
    field = find_column(row, reading.column or "text")
    if isinstance(text := row.get(field), str):
        ours = field == "text" and "sentences" in row and isinstance(row.get("format"), int)
        return Record(own_id=name, text=text, trees=whole if ours else None)
    tokens = text if reading.column else row.get("tokens")
    if isinstance(tokens, list) and all(isinstance(token, str) and token for token in tokens):
        return Record(own_id=name, tokens=tuple(tokens), one_sentence=True)
    return Record(own_id=name, problem="The record has no text. Give a string or a list of tokens.")
