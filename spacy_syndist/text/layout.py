"""Finds the blocks of a plain text: its paragraphs, titles, list items and lines of chat."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import pairwise

#: No one wraps prose to lines this short.
_SHORT_LINE = 40
#: A title has at most this many characters, and at most this many lines stand above a text.
_TITLE, _TITLE_LINES = 80, 4

LINE_ENDS = "\n\r\x0b\x0c\x85\u2028\u2029"
BULLETS = "•◦▪‣⁃●■"
_STOPS = tuple(".!?:;：。！？")
_LINE_BREAK = re.compile(rf"[{LINE_ENDS}]\s*")
_LINE_END = re.compile(rf"[{LINE_ENDS}]")
_SENTENCE_END = re.compile(r"\b(?:[a-z]+|\w{4,})[^\w\n]?[.!?]")
NUMBER = r"\(?(?P<number>\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)]"
_SPEAKER = r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?(?P<speaker>[A-Z]\w+(?: [A-Z]\w+)?:|<\w+>)"
ITEM = re.compile(
    rf"(?P<bullet>[{BULLETS}・])|(?:(?P<dash>[-*+–])|{NUMBER}|{_SPEAKER})[^\S\n]+(?=\S)"
)


def line_starts(text: str) -> list[int]:
    """The offset of the first character of each line that is not blank."""
    first = len(text) - len(text.lstrip())
    after = (match.end() for match in _LINE_BREAK.finditer(text, first))
    return [start for start in (first, *after) if start < len(text)]


def block_starts(text: str, common_words: Collection[str]) -> list[int]:
    """The offset of each block. ``common_words`` are the language's stop words."""
    starts = line_starts(text)
    if len(starts) < 2:
        return starts
    found = [starts[0], *_paragraphs_and_items(text, starts)]
    titles = []
    for start, end in pairwise([*found, len(text)]):
        first = bisect_left(starts, start)
        own = [at for at in starts[first : first + _TITLE_LINES + 2] if at < end]
        lines = [text[a:b].strip() for a, b in pairwise([*own, end])][: _TITLE_LINES + 1]
        if not ITEM.match(text, start):
            titles += own[1 : 1 + _count_titles(lines, common_words)]
    return sorted(found + titles)


def _paragraphs_and_items(text: str, starts: list[int]) -> Iterator[int]:
    """The lines that start one. A number or a dash may also start a line of hard-wrapped prose."""
    items = [ITEM.match(text, start) for start in starts] + [None]
    in_list = bool(items[0])
    for i, (before, start) in enumerate(pairwise(starts), 1):
        line = text[before:start].rstrip()
        gap = text[before + len(line) : start].replace("\r\n", "\n")
        item = items[i]
        if len(_LINE_END.findall(gap)) > 1 or "\u2029" in gap:
            in_list = bool(item)
            yield start
        elif item and (in_list or items[i + 1] or _opens_list(item, line)):
            in_list = True
            yield start


def _opens_list(item: re.Match[str], line_before: str) -> bool:
    if item["number"] and item["number"].isupper():
        return False  # An initial.
    if item["bullet"] or line_before.endswith(_STOPS):
        return True
    short = len(line_before) < _SHORT_LINE and not item["speaker"]
    return short or item["dash"] in ("*", "+") or item["number"] == "1"


def _count_titles(lines: list[str], common_words: Collection[str]) -> int:
    """How many of a paragraph's first lines are titles, such as a name and an essay's heading.

    A title has no stop, and it is not a wrapped line: the text under it is much wider, or starts
    with a common word that only the start of a sentence would give a capital.
    """
    for count, (line, after) in enumerate(pairwise(lines), 1):
        last, first = line.split()[-1], after.split()[0]
        unfinished = last in common_words and len(after) < 2 * _TITLE
        if len(line) > _TITLE or not line.rstrip(')"”’')[-1:].isalnum() or unfinished:
            break
        if first.lstrip('"“„«')[:1].islower():
            break
        wider = len(after) >= max(_SHORT_LINE, 2 * len(line), len(line) + len(first) + 20)
        opens = len(line) < _SHORT_LINE and first.rstrip(",").lower() in common_words
        if wider or (opens and _SENTENCE_END.search(after)):
            return count
    return 0
