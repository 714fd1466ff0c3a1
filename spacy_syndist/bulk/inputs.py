"""Input files as a stream of records."""

import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..config.settings import choose_from
from ..errors import LimitError, ReadError, SettingsError
from ..files.reading import Source, find_sources
from ..text.segmenter import set_starts
from ..trees import penn

#: A paragraph longer than this is cut at the next line that ends a sentence.
PARAGRAPH_CHARS = 20_000
_SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)」]*\s*$")
_SUFFIXES = {".jsonl": "jsonl", ".ndjson": "jsonl", ".spacy": "spacy"}


@dataclass(frozen=True)
class Record:
    """One Doc to be: its text, its tokens or its bytes; or else what is wrong with it."""

    id: str | int | float
    text: str | None = None
    tokens: tuple[str, ...] | None = None
    doc: bytes | None = None
    one_sentence: bool = False
    problem: str | None = None

    @property
    def size(self) -> int:
        """Roughly, in characters."""
        return len(self.text or " ".join(self.tokens or ())) + len(self.doc or b"") // 20

    def to_doc(self, nlp: Language) -> Doc:
        if self.doc is not None:
            return next(DocBin(store_user_data=True).from_bytes(self.doc).get_docs(nlp.vocab))
        if self.tokens is not None:
            doc = Doc(nlp.vocab, list(self.tokens))
        else:
            try:
                doc = nlp.make_doc(self.text or "")
            except Exception as error:  # Other languages' tokenizers have limits of their own.
                raise LimitError(f"The tokenizer refused it ({error}). Split it.") from None
        if self.one_sentence:
            set_starts(doc, [0])
        return doc


def read_records(
    paths: Iterable[str], layout: str = "auto", encoding: str | None = None
) -> Iterator[Record]:
    """``auto`` goes by each file's suffix, and takes anything unknown for prose."""
    if layout not in ("auto", *_READERS):
        raise SettingsError(f"{layout!r} is no input format. {choose_from(layout, list(_READERS))}")
    sources = [source for path in paths for source in find_sources(path)]
    return (
        record
        for source in sources
        for record in _READERS[
            _SUFFIXES.get(source.path.suffix, "prose") if layout == "auto" else layout
        ](source, encoding)
    )


def _filled_lines(source: Source, encoding: str | None) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(source.lines(encoding), 1):
        if line.strip():
            yield f"{source.name}:{number}", line.removesuffix("\n")


def _prose(source: Source, encoding: str | None) -> Iterator[Record]:
    lines: list[str] = []
    first = size = 0
    for number, line in enumerate(source.lines(encoding), 1):
        if line.strip():
            first = first if lines else number
            lines.append(line)
            size += len(line)
        full = size > PARAGRAPH_CHARS * (1 if _SENTENCE_END.search(line[-20:]) else 10)
        if lines and (full or not line.strip()):
            yield Record(f"{source.name}:{first}", "".join(lines).removesuffix("\n"))
            lines, size = [], 0
    if lines:
        yield Record(f"{source.name}:{first}", "".join(lines).removesuffix("\n"))


def _lines(source: Source, encoding: str | None) -> Iterator[Record]:
    for where, line in _filled_lines(source, encoding):
        yield Record(where, line, one_sentence=True)


def _tokens(source: Source, encoding: str | None) -> Iterator[Record]:
    for where, line in _filled_lines(source, encoding):
        tokens = tuple(map(penn.unescape, re.findall(r"[^ \t]+", line)))
        yield Record(where, tokens=tokens, one_sentence=True)


def _jsonl(source: Source, encoding: str | None) -> Iterator[Record]:
    for where, line in _filled_lines(source, encoding):
        try:
            yield _from_json(where, json.loads(line))
        except (ValueError, RecursionError) as error:
            advice = 'Expected one object a line, with "text" or "tokens".'
            yield Record(where, problem=f"{error}. {advice}")


def _from_json(where: str, row: object) -> Record:
    if not isinstance(row, dict):
        raise ValueError("This is no JSON object")
    json.dumps(row, ensure_ascii=False).encode()  # Fails on half a surrogate pair.
    name, text, tokens = row.get("id"), row.get("text"), row.get("tokens")
    if not isinstance(name, str | int | float | None):
        raise ValueError("The id is no string or number")
    name = where if name is None else name
    if isinstance(text, str):
        return Record(name, text)
    if isinstance(tokens, list) and all(isinstance(token, str) and token for token in tokens):
        return Record(name, tokens=tuple(tokens), one_sentence=True)
    raise ValueError(f"The record {name!r} has no text")


def _spacy(source: Source, _: str | None) -> Iterator[Record]:
    data = source.read_bytes()
    try:
        source.check_deflated(data)
        docs = DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())
        for number, doc in enumerate(docs, 1):
            name = doc.user_data.get("id", f"{source.name}:{number}")
            yield Record(name, doc=DocBin(store_user_data=True, docs=[doc]).to_bytes())
    except (zlib.error, KeyError, TypeError, IndexError) as error:
        raise ReadError(f"{source.name} is no .spacy file, or is damaged ({error}).") from None


_READERS: dict[str, Callable[[Source, str | None], Iterator[Record]]] = {
    "prose": _prose,
    "lines": _lines,
    "tokens": _tokens,
    "jsonl": _jsonl,
    "spacy": _spacy,
}
