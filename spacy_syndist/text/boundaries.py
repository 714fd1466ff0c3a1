"""Where the sentences of a text start.

sentencex knows which stops end a sentence. This adds paragraphs, lists and quotations.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from sentencex import get_sentence_boundaries
from spacy.util import get_lang_class

from .languages import LanguageRules

#: No one wraps prose to lines this short.
_SHORT_LINE = 40
#: How many characters on either side of a stop the rules read, which keeps the time linear.
_REACH = 80
#: A longer stretch in brackets is cut into sentences like any other.
_ASIDE = 200
#: A run without spaces goes to sentencex in parts of about this size.
_RUN = 500

_LINE_ENDS = "\n\r\x0b\x0c\x85\u2028\u2029"
_QUOTES = "\"'“”‘’„‚«»‹›「」『』`"
_OPENERS = "“‘„‚«‹「『([（"
_CLOSERS = (*_QUOTES, *")]）")
_BULLETS = "•◦▪‣⁃●■"
_WIDE_STOPS = tuple("。！？")
_STOPS = (*".!?:;：", *_WIDE_STOPS)

_LINE_BREAK = re.compile(rf"[{_LINE_ENDS}]\s*")
_LINE_END = re.compile(rf"[{_LINE_ENDS}]")
_LETTER = re.compile(r"[^\W_]")
_NAME = re.compile(r"[^\W\d_]{2,}")
_NUMBER = r"\(?(?P<number>\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)]"
_ONLY_NUMBER = re.compile(rf"[\W_]*(?:{_NUMBER})?[\W_]*")
_SPEAKER = r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?(?P<speaker>[A-Z]\w+(?: [A-Z]\w+)?:|<\w+>)"
_ITEM = re.compile(
    rf"(?P<bullet>[{_BULLETS}・])|(?:(?P<dash>[-*+–])|{_NUMBER}|{_SPEAKER})[^\S\n]+(?=\S)"
)
#: A block with none of these before its end is one sentence.
_MAY_END = re.compile(r"[^a-zA-Z0-9 ,'’()/\n-]")
#: What sentencex must not see: it never cuts between two marks that it takes for a pair.
_HIDDEN = re.compile(rf"[{_QUOTES}{_LINE_ENDS}<>{{}}\t\xa0\u202f](?<!\w['’](?=\w))")
_BRACKET = re.compile(rf"[(\[（](?:[^()\[\]（）]{{0,{_ASIDE}}}+[)\]）])?|[)\]）{_BULLETS}]")
_UNSPACED = re.compile(
    rf"(?:(?<!\S)|(?<=\S{{{_RUN}}}))\S{{{_RUN}}}[^\s。！？]{{0,{_RUN}}}[。！？]*"
)
#: Ends that sentencex passes over: a stop inside a closing bracket, a smiley, a ruled line.
_OTHER_END = re.compile(r"(?:[.!?][)\]]|:-?[()]|;-?\)|\*\*\*|===|___) +(?=[^\Wa-z\d_]|\()")
#: It also takes "me." and "no." for abbreviations, and the word "I" for an initial.
_STOP = re.compile(r"[.!?] +(?=([^\Wa-z\d_]\w*+)(?!\.))")
#: In some languages it ends no sentence before a number.
_BEFORE_NUMBER = re.compile(r"(?<![\w.])([^\W\d_]{2,}+|\d{4})[%)]?[.!?] +(?=\d)|[%)][.!?] +(?=\d)")
#: The same for Chinese and Japanese, where no abbreviation has such a stop. Asides are passed over.
_WIDE_END = re.compile(
    r"(?P<end>[。！？]+|(?<=[\u4e00-\u9fff])\.(?=\d)|(?<![^\s。！？])（[^（）]*[。！？]）)"
    rf"|[（《【\[][^（）《》【】\[\]]{{0,{_ASIDE}}}+[）》】\]]"
)


def unspaced_stops(text: str) -> list[tuple[int, int]]:
    """The stops that have no space before the next sentence, as in ``dogs .They are``."""
    return []


def line_starts(text: str) -> list[int]:
    """The offset of the first character of each line that is not blank."""
    first = len(text) - len(text.lstrip())
    after = (match.end() for match in _LINE_BREAK.finditer(text, first))
    return [start for start in (first, *after) if start < len(text)]


def sentence_starts(text: str, language: LanguageRules) -> list[int]:
    """The offset of the first character of each sentence."""
    return [
        start + offset
        for start, end in pairwise([*_block_starts(text), len(text)])
        for offset in _split_block(text[start:end].rstrip(), language)
    ]


def _block_starts(text: str) -> Iterator[int]:
    """Paragraphs and items. A number or a dash may also start a line of hard-wrapped prose."""
    starts = line_starts(text)
    yield from starts[:1]
    if len(starts) < 2:
        return
    items = [_ITEM.match(text, start) for start in starts] + [None]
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


def _split_block(block: str, language: LanguageRules) -> Iterator[int]:
    yield 0
    if not _MAY_END.search(block.rstrip(".!?:")):
        return
    item = _ITEM.match(block)
    skip = item.end() if item else 0
    plain = " " * skip + _HIDDEN.sub(" ", block[skip:])
    plain = _BRACKET.sub(_hide_bracket, plain)
    ends = set(_stops(plain, language.code))
    ends.update(match.end() for match in _OTHER_END.finditer(block))
    ends.update(
        match.end()
        for match in _STOP.finditer(plain)
        if match.end() not in ends and _common_word_beside(match, language.code)
    )
    ends.update(
        match.end()
        for match in _BEFORE_NUMBER.finditer(plain)
        if match.end() not in ends and not _is_abbreviation(match[1] or "", language.code)
    )
    if not plain.isascii():
        ends.update(match.end() for match in _WIDE_END.finditer(plain) if match["end"])
    previous = 0
    for end in sorted(ends - {len(block)}):
        start = _after_closers(block, plain, end)
        if previous < start < len(block) and _is_boundary(block, previous, start, language):
            yield start
            previous = start


def _hide_bracket(match: re.Match[str]) -> str:
    """sentencex cuts nothing inside a long aside, nor after what it takes for a list's marker."""
    found = match[0]
    if len(found) == 1:
        return "_" if found in _BULLETS else " "
    return f"({'_' * (len(found) - 2)})" if found[0] == "(" else found


def _stops(plain: str, lang: str) -> Iterator[int]:
    """sentencex's time is quadratic in a run without spaces, as all of a Chinese text is."""
    cuts = [match.end() for match in _UNSPACED.finditer(plain)] if len(plain) > 4 * _RUN else []
    for start, end in pairwise([0, *cuts, len(plain)]):
        found = get_sentence_boundaries(lang, plain[start:end])
        # A cut is a boundary only after a stop.
        ends = [start + sentence["end_index"] for sentence in found]
        yield from ends if plain.endswith(_WIDE_STOPS, 0, end) else ends[:-1]


def _common_word_beside(stop: re.Match[str], lang: str) -> bool:
    """A common word is no abbreviation, and has a capital only where a sentence starts."""
    before = stop.string[max(0, stop.start() - _REACH) : stop.start()]
    word = before.rpartition(" ")[2]
    if not stop[1][0].isupper():
        return False
    plain_word = word == "I" or (word.isalpha() and word.islower() and len(word) > 1)
    if stop[0][0] == "." and not (plain_word or word.endswith(".")):
        return False
    return not _common_words(lang).isdisjoint((word, stop[1].lower()))


def _is_abbreviation(word: str, lang: str) -> bool:
    """Before a number, a short word is taken for one even if sentencex does not know it."""
    if not word.isalpha():
        return False
    short = len(word) <= 3 + word.istitle() and word not in _common_words(lang)
    return short or len(get_sentence_boundaries(lang, f"{word}. Xx")) == 1


@cache
def _common_words(lang: str) -> set[str]:
    return get_lang_class(lang).Defaults.stop_words


def _after_closers(block: str, plain: str, end: int) -> int:
    """Share out the quotation marks and brackets between two sentences."""
    first = last = end
    while first and plain[first - 1].isspace():
        first -= 1
    while last < len(plain) and plain[last].isspace():
        last += 1
    gap = block[first:last]
    if last == len(plain) or gap.isspace():
        return last
    if not (groups := list(re.finditer(r"\s+", gap))):
        return first + len(gap.rstrip(_OPENERS))
    # French puts a space inside its quotation marks.
    opener = re.search(r"(?<=\s)[«‹]\s", gap)
    return first + (opener.start() if opener else groups[-1].end())


def _is_boundary(block: str, previous: int, start: int, language: LanguageRules) -> bool:
    before = block[max(previous, start - _REACH) : start].rstrip()
    after = block[start : start + _REACH]
    if after[0] in ".,;:)]、，）" or block.startswith(".-", start - 1):
        return False
    if not _LETTER.search(after) or (start - previous <= _REACH and _ONLY_NUMBER.fullmatch(before)):
        return False
    pause = before.endswith(("..", *_CLOSERS)) or after[0] in "-–—"
    if pause and after.lstrip("-–— ")[:1].islower():
        return False
    if before.endswith(tuple(_QUOTES)):
        said = language.attribution and re.match(language.attribution, " ".join(after.split()))
        return not said or before.rstrip(_QUOTES + " ").endswith(".")
    return not before.endswith(".") or _is_full_stop(before, after, language)


def _is_full_stop(before: str, after: str, language: LanguageRules) -> bool:
    word = before.rsplit(maxsplit=1)[-1].lstrip(_QUOTES + _OPENERS)[:-1]
    last = word.rpartition(".-")[2]
    if last in language.titles:
        return False
    if language.ordinal and re.search(rf"(?:{language.ordinal})\.$", before):
        return False
    if len(last) == 1 and last.isupper() and word != "I" and (name := _NAME.match(after)):
        return name[0].istitle() and name[0].lower() in _common_words(language.code)
    if language.run_on and re.compile(language.run_on).match(f"{word}. {after}", len(word)):
        return False
    return after[0].isupper() or word.lower() not in language.abbreviations
