"""The output formats. Each turns a parsed Doc into bytes."""

import csv
import gzip
import io
import json
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from spacy.tokens import DocBin

from ..config.settings import choose_from
from ..errors import LimitError, SettingsError, SyndistWarning
from ..files.guard import check_suffix
from ..files.writing import open_output
from ..reports.page import TEMPLATES, picture
from ..tree import Tree
from .record import Record

_COLUMNS = ("id", "sentence", "start", "end", "label", "depth", "confidence", "text")
_ORIGIN = ("file", "record", "line")
_OTHER_SUFFIXES = {".ndjson": ".jsonl", ".htm": ".html"}


@dataclass(frozen=True)
class Format:
    suffix: str
    render: Callable[[Record, Tree], bytes]
    head: bytes = b""
    foot: bytes = b""

    def write(self, stream: IO[bytes], batches: Iterable[list[bytes]]) -> None:
        if self.suffix == ".spacy":
            # The format is one compressed block, so it cannot be streamed.
            merged = DocBin(store_user_data=True)
            for part in (part for batch in batches for part in batch):
                merged.merge(DocBin(store_user_data=True).from_bytes(part))
            stream.write(merged.to_bytes())
            return
        stream.write(self.head)
        for batch in batches:
            stream.write(b"".join(batch))
            stream.flush()
        stream.write(self.foot)


def choose_format(name: str | None, output: Path | None) -> str:
    """The format that was named, or else the one that the output's suffix suggests."""
    if name is None:
        suffix = _unpacked(output).suffix
        return next((key for key, form in FORMATS.items() if form.suffix == suffix), "brackets")
    if name not in FORMATS:
        raise SettingsError(f"{name!r} is no output format. {choose_from(name, list(FORMATS))}")
    return name


def check_name(output: Path | None, name: str | None) -> None:
    """Refuse a file's name that promises another format. Only warn if the format was named."""
    allowed = [FORMATS[name].suffix] if name else [form.suffix for form in FORMATS.values()]
    try:
        check_suffix(_unpacked(output), allowed)
    except SettingsError:
        problem = f"The name {output} promises a format other than"
        if not name:
            raise SettingsError(
                f"{problem} those that `syndist parse` writes. End it in {', '.join(allowed)}, "
                "perhaps with .gz after. `syndist draw` makes pictures."
            ) from None
        warnings.warn(f"{problem} {name}. End it in {allowed[0]}.", SyndistWarning, stacklevel=2)


@contextmanager
def open_packed(output: Path | None) -> Iterator[IO[bytes]]:
    """``open_output``, through gzip if the name says so."""
    with open_output(output) as stream:
        if output and output.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
                yield cast(IO[bytes], packed)
        else:
            yield stream


def json_line(data: dict[str, Any]) -> bytes:
    line = json.dumps(data, ensure_ascii=False)
    # JSON allows these raw, but many readers of JSONL take them for line ends.
    for char in "\x85\u2028\u2029":
        line = line.replace(char, f"\\u{ord(char):04x}")
    return line.encode(errors="backslashreplace") + b"\n"


def origin(record: Record) -> dict[str, Any]:
    """Where a record came from, as the outputs name it."""
    return dict(zip(_ORIGIN, (record.file, record.number, record.line)))


def _unpacked(output: Path | None) -> Path:
    name = Path(output.name.lower().removesuffix(".gz") if output else "")
    return (
        name.with_suffix(_OTHER_SUFFIXES[name.suffix]) if name.suffix in _OTHER_SUFFIXES else name
    )


def _brackets(_: Record, tree: Tree) -> bytes:
    return f"{tree}\n".encode() if len(tree) else b""


def _outline(_: Record, tree: Tree) -> bytes:
    return f"{tree.to_text()}\n\n".encode() if len(tree) else b""


def _jsonl(record: Record, tree: Tree) -> bytes:
    return json_line({"id": record.id, **origin(record), **tree.to_dict()})


def _csv(record: Record, tree: Tree) -> bytes:
    data, rows, source = tree.to_dict(), [], origin(record).values()
    for number, sentence in enumerate(data["sentences"], 1):
        depths: list[int] = []
        for phrase in sentence["phrases"]:
            depths.append(0 if phrase["parent"] is None else depths[phrase["parent"]] + 1)
            start, end, confidence = phrase["start"], phrase["end"], phrase.get("confidence")
            confidence = None if confidence is None else round(confidence, 4)
            cells = (start, end, phrase["label"], depths[-1], confidence, data["text"][start:end])
            rows.append((record.id, number, *cells, *source))
    return csv_rows(rows)


def csv_rows(rows: Iterable[Iterable[Any]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_as_text, row) for row in rows)
    return stream.getvalue().encode(errors="backslashreplace")


def _as_text(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def _spacy(record: Record, tree: Tree) -> bytes:
    if isinstance(record.id, int) and not -(2**63) <= record.id < 2**64:
        raise LimitError("The id is too large a number for a .spacy file. Put it in quotes.")
    tree.doc.user_data["id"] = record.id
    return DocBin(store_user_data=True, docs=[tree.doc]).to_bytes()


def _html(record: Record, tree: Tree) -> bytes:
    figures = (_PAGE.tree(record.id, picture(parse)) for parse in tree.parses())
    return "".join(figures).encode(errors="backslashreplace")


_PAGE: Any = TEMPLATES.get_template("base.html").module
FORMATS = {
    "brackets": Format(".mrg", _brackets),
    "jsonl": Format(".jsonl", _jsonl),
    "csv": Format(".csv", _csv, csv_rows([_COLUMNS + _ORIGIN])),
    "spacy": Format(".spacy", _spacy),
    "html": Format(".html", _html, _PAGE.head("Trees").encode(), _PAGE.foot().encode()),
    "text": Format(".outline", _outline),
}
