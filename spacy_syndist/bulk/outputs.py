"""The output formats. Each turns a parsed Doc into bytes."""

import csv
import io
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from spacy.tokens import DocBin

from ..config.settings import choose_from
from ..errors import SettingsError
from ..reports.page import TEMPLATES, picture
from ..trees.tree import Tree

_COLUMNS = ("id", "sentence", "start", "end", "label", "depth", "confidence", "text")


@dataclass(frozen=True)
class Format:
    suffix: str
    render: Callable[[Any, Tree], bytes]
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
        suffix = output.suffix.lower() if output else ""
        return next((key for key, form in FORMATS.items() if form.suffix == suffix), "brackets")
    if name not in FORMATS:
        raise SettingsError(f"{name!r} is no output format. {choose_from(name, list(FORMATS))}")
    return name


def _brackets(_: Any, tree: Tree) -> bytes:
    return f"{tree}\n".encode() if len(tree) else b""


def _outline(_: Any, tree: Tree) -> bytes:
    return f"{tree.to_text()}\n\n".encode() if len(tree) else b""


def _jsonl(name: Any, tree: Tree) -> bytes:
    line = json.dumps({"id": name, **tree.to_dict()}, ensure_ascii=False)
    # JSON allows these raw, but many readers of JSONL take them for line ends.
    line = line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})
    return line.encode(errors="backslashreplace") + b"\n"


def _csv(name: Any, tree: Tree) -> bytes:
    record, rows = tree.to_dict(), []
    for number, sentence in enumerate(record["sentences"], 1):
        depths: list[int] = []
        for phrase in sentence["phrases"]:
            depths.append(0 if phrase["parent"] is None else depths[phrase["parent"]] + 1)
            start, end, confidence = phrase["start"], phrase["end"], phrase.get("confidence")
            confidence = None if confidence is None else round(confidence, 4)
            text = record["text"][start:end]
            rows.append((name, number, start, end, phrase["label"], depths[-1], confidence, text))
    return _csv_rows(rows)


def _csv_rows(rows: Iterable[Iterable[Any]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(map(_as_text, row) for row in rows)
    return stream.getvalue().encode(errors="backslashreplace")


def _as_text(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def _spacy(name: Any, tree: Tree) -> bytes:
    tree.doc.user_data["id"] = name
    return DocBin(store_user_data=True, docs=[tree.doc]).to_bytes()


def _html(name: Any, tree: Tree) -> bytes:
    figures = (_PAGE.tree(name, picture(parse)) for parse in tree.parses())
    return "".join(figures).encode(errors="backslashreplace")


_PAGE: Any = TEMPLATES.get_template("base.html").module
FORMATS = {
    "brackets": Format(".mrg", _brackets),
    "jsonl": Format(".jsonl", _jsonl),
    "csv": Format(".csv", _csv, _csv_rows([_COLUMNS])),
    "spacy": Format(".spacy", _spacy),
    "html": Format(".html", _html, _PAGE.head("Trees").encode(), _PAGE.foot().encode()),
    "text": Format(".outline", _outline),
}
