"""Input files as a stream of records."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from ..errors import LimitError, ReadError, SettingsError
from ..files.finding import walk
from ..files.foreign import refuse_by_suffix, refuse_by_text
from ..files.reading import Source, check_encoding
from .readers import annotated, objects, tables, text
from .readers.base import Reading
from .record import Record


@dataclass(frozen=True)
class InputFormat:
    read: Callable[[Reading], Iterator[Record]]
    suffixes: str = ""
    #: A regular expression for how it starts and prose never does, for a name that tells nothing.
    start: str = "(?!)"


READERS = {
    "prose": InputFormat(text.prose),
    "lines": InputFormat(text.lines),
    "tokens": InputFormat(text.tokens),
    "markdown": InputFormat(text.markdown, ".md .markdown .mdown .mkd .mdx .rmd .qmd"),
    "html": InputFormat(
        text.html, ".html .htm .xhtml", r"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html[\s>])"
    ),
    "csv": InputFormat(tables.comma_separated, ".csv"),
    "tsv": InputFormat(tables.tab_separated, ".tsv .tab"),
    "jsonl": InputFormat(objects.json_lines, ".jsonl .ndjson", r'\{ ?"[^"\n]*" ?:.*\}\s*(\n|$)'),
    "json": InputFormat(objects.json_document, ".json", r'(\[\s*)?\{\s*"[^"\n]*" ?:'),
    "conllu": InputFormat(
        annotated.conllu,
        ".conllu .conll .conllx",
        r"# (sent_id|text|global\.columns) = |# newdoc\b|1(-\d)?(\t[^\t\n]+){9}\n",
    ),
    "trees": InputFormat(
        annotated.treebank,
        ".mrg .ptb .psd .tree .trees .fid .parse .penn .brackets .mrg_strict .tiger .tig",
        r"\(\s*([A-Z][^\s()]*\s*)?\([A-Z][^\s()]*\s+(\(|[^\s()]+\)\s*[()])",
    ),
    "spacy": InputFormat(annotated.spacy_docs, ".spacy"),
}
_BY_SUFFIX = {suffix: name for name, form in READERS.items() for suffix in form.suffixes.split()}
_HEAD_LINES = 3


@dataclass(frozen=True)
class Inputs:
    """What a command was told to read. No files is standard input."""

    files: Sequence[str] | None = None
    input_format: str = "auto"
    encoding: str | None = None
    column: str | None = None
    id_column: str | None = None

    @property
    def names(self) -> list[str]:
        return list(self.files or ["-"])

    def records(
        self, *, lang: str = "en", leave_out: Callable[[Path], bool] = lambda _: False
    ) -> Iterator[Record]:
        """A file that cannot be read is an error if it was named, and else one bad record.

        ``leave_out`` picks the files in a folder that are no input.
        """
        if self.input_format not in ("auto", *READERS):
            from ..config.settings import choose_from

            choices = choose_from(self.input_format, list(READERS))
            raise SettingsError(f"{self.input_format!r} is no input format. {choices}")
        if self.encoding:
            check_encoding(self.encoding)
        sources = [
            source
            for name in self.names
            for source in walk(name)
            if source.named or not (source.file and leave_out(source.file))
        ]
        for source in sources:
            if source.named and self.input_format == "auto":
                refuse_by_suffix(source.name, source.path.suffix)
        return (record for source in sources for record in self._numbered(source, lang))

    def _numbered(self, source: Source, lang: str) -> Iterator[Record]:
        file, last = _printable(source.name), Record()
        try:
            for number, record in enumerate(self._read(source, lang), 1):
                rank = last.rank + 1 if record.line and record.line == last.line else 1
                yield (last := replace(record, file=file, number=number, rank=rank))
        except (ReadError, LimitError) as error:
            if source.named:
                raise
            rest = f" Only its first {last.number:,} records were read." if last.number else ""
            yield Record(file=file, problem=_printable(f"{error}{rest}"))

    def _read(self, source: Source, lang: str) -> Iterator[Record]:
        name, lines = self.input_format, source.lines(self.encoding)
        if name == "auto":
            refuse_by_suffix(source.name, source.path.suffix)
            name = _BY_SUFFIX.get(source.path.suffix, name)
        if name == "auto":
            name, lines = self._recognize(source, lines)
        reading = Reading(source, lines, self.column, self.id_column, lang, self.encoding)
        return READERS[name].read(reading)

    def _recognize(self, source: Source, lines: Iterator[str]) -> tuple[str, Iterator[str]]:
        """The format by the first lines, and all the lines."""
        seen, filled = [], []
        for line in lines:
            seen.append(line)
            filled += [line] if line.strip() else []
            if len(filled) == _HEAD_LINES:
                break
        head = "".join(filled).lstrip()
        name = next((name for name, form in READERS.items() if re.match(form.start, head)), None)
        if name is None:
            refuse_by_text(source.name, head)
            only_input = source.named and len(self.names) == 1
            table = tables.has_header(head, self.column) or (self.column and only_input)
            name = "csv" if table else "prose"
        return name, chain(seen, lines)


def _printable(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8."""
    return re.sub("[\ud800-\udfff]", lambda char: f"\\x{ord(char[0]) & 0xFF:02x}", name)
