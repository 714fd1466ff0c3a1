"""Plain text, Markdown and HTML."""

import re
from collections.abc import Iterator

from ...files.markup import html_blocks, markdown_blocks
from ...text.languages import find_language
from ..record import Record
from .base import Reading

#: A paragraph longer than this is cut between two sentences.
PARAGRAPH_CHARS = 20_000
#: The segmenter looks this far past a stop.
_UNSETTLED_CHARS = 200


def prose(reading: Reading) -> Iterator[Record]:
    lines: list[str] = []
    first, size, limit = 0, 0, PARAGRAPH_CHARS
    for number, line in enumerate(reading.lines, 1):
        if not line.strip():
            yield from _paragraph(first, "".join(lines))
            lines, size, limit = [], 0, PARAGRAPH_CHARS
            continue
        if size > limit:
            text = "".join(lines)
            cut = _find_cut(text, reading.lang)
            yield from _paragraph(first, text[:cut])
            lines = [text[cut:]] if text[cut:] else []
            first, size = first + text.count("\n", 0, cut), size - cut
            limit = size + PARAGRAPH_CHARS
        first = first if lines else number
        lines.append(line)
        size += len(line)
    yield from _paragraph(first, "".join(lines))


def lines(reading: Reading) -> Iterator[Record]:
    for number, line in reading.filled_lines():
        yield Record(line=number, text=line, one_sentence=True)


def tokens(reading: Reading) -> Iterator[Record]:
    from ...trees import penn

    for number, line in reading.filled_lines():
        found = tuple(map(penn.unescape, re.findall(r"[^ \t]+", line)))
        yield Record(line=number, tokens=found, one_sentence=True)


def markdown(reading: Reading) -> Iterator[Record]:
    for line, text in markdown_blocks("".join(reading.lines)):
        yield Record(line=line, text=text)


def html(reading: Reading) -> Iterator[Record]:
    for line, text in html_blocks("".join(reading.lines)):
        yield Record(line=line, text=text)


def _paragraph(line: int, text: str) -> Iterator[Record]:
    if text:
        yield Record(line=line, text=text.removesuffix("\n"), wrapped=True)


def _find_cut(text: str, lang: str) -> int:
    """The last line that starts a sentence; failing that, 0 until the text is far too long."""
    from ...text.boundaries import sentence_starts

    settled = len(text) - _UNSETTLED_CHARS
    starts = [start for start in sentence_starts(text, find_language(lang))[1:] if start < settled]
    indents = {match.end(): match.start() + 1 for match in re.finditer(r"\n[ \t]*", text)}
    if cuts := [indents[start] for start in starts if start in indents]:
        return cuts[-1]
    if len(text) <= 10 * PARAGRAPH_CHARS:
        return 0
    return starts[-1] if starts else len(text)
