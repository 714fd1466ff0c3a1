"""Finds where the sentences of a text start.

sentencex knows which stops end a sentence. We give it one block at a time, with its quotation
marks hidden, add the ends that it passes over, and drop those after which the sentence goes on.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from sentencex import get_sentence_boundaries
from spacy.util import get_lang_class

from .languages import LanguageRules
from .layout import BULLETS, ITEM, LINE_ENDS, NUMBER, block_starts

#: How many characters on either side of a stop the rules read, which keeps the time linear.
_REACH = 80
#: A longer stretch in brackets is cut into sentences like any other.
_ASIDE = 200
#: A run without spaces goes to sentencex in parts of about this size.
_RUN = 500

_QUOTES = "\"'“”‘’„‚«»‹›「」『』`"
_OPENERS = "“‘„‚«‹「『([（"
_CLOSERS = (*_QUOTES, *")]）")
_WIDE_STOPS = tuple("。！？")

_LETTER = re.compile(r"[^\W_]")
_NAME = re.compile(r"[^\W\d_]{2,}")
_ONLY_NUMBER = re.compile(rf"[\W_]*(?:{NUMBER})?[\W_]*")
#: What sentencex must not see: it never cuts between two marks that it takes for a pair.
_HIDDEN = re.compile(rf"[{_QUOTES}{LINE_ENDS}<>{{}}\t\xa0\u202f](?<!\w['’](?=\w))")
_BRACKET = re.compile(rf"[(\[（](?:[^()\[\]（）]{{0,{_ASIDE}}}+[)\]）])?|[)\]）{BULLETS}]")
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
#: A short quotation with both its marks. A straight mark opens one only at the start of a word.
_QUOTATION = re.compile(
    "|".join(f"{a}[^{a}{b}]{{1,{_ASIDE}}}+{b}" for a, b in ("「」", "『』", "„“", "“”", "«»", "»«"))
    + rf'|(?<![a-zA-Z.,!?])"(?!\s)[^"]{{1,{_ASIDE}}}+(?<!\s)"'
)
#: Between two plain words, so not in an address or a name such as .NET.
_UNSPACED_STOP = re.compile(
    r"(?:(?<=\w\w )|(?<=[a-z][a-z]))[.!?](?!Net\b)(?=(?:[A-Z][a-z]*+)(?:[ ,'’]|[.!?](?!\S)|$))"
)


def unspaced_stops(text: str) -> list[tuple[int, int]]:
    """The offsets of each stop that has no space before the next sentence, as in ``dogs .They``."""
    found = [match.span() for match in _UNSPACED_STOP.finditer(text)]
    words = (text[max(0, start - _REACH) : start].split()[-1] for start, _ in found)
    return [span for span, word in zip(found, words) if word.replace("'", "").isalnum()]


def sentence_starts(text: str, language: LanguageRules) -> list[int]:
    """The offset of the first character of each sentence."""
    return [
        start + offset
        for start, end in pairwise([*block_starts(text, _common_words(language.code)), len(text)])
        for offset in _split_block(text[start:end].rstrip(), language)
    ]


def _split_block(block: str, language: LanguageRules) -> Iterator[int]:
    yield 0
    item = ITEM.match(block)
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
    quotations = [match.span() for match in _QUOTATION.finditer(block)]
    for end in sorted(ends - {len(block)}):
        start = _after_closers(block, plain, end)
        opened, closed = quotations[i - 1] if (i := bisect_left(quotations, (start,))) else (0, 0)
        if start < closed and _is_embedded(block, previous, opened, closed, language):
            continue
        if previous < start < len(block) and _is_boundary(block, previous, start, language):
            yield start
            previous = start


def _is_embedded(block: str, sentence: int, start: int, end: int, language: LanguageRules) -> bool:
    """Whether the quotation from ``start`` to ``end`` is inside a clause that goes on."""
    after = block[end : end + _REACH].lstrip()
    said = bool(language.attribution and re.match(language.attribution, after))
    if start <= sentence or not after:
        return said and language.head_final
    closed = block[start + 1 : end - 1].rstrip().endswith((*".!?", *_WIDE_STOPS))
    return said or not closed or after[0].islower() or after[0] in ",，、"


def _hide_bracket(match: re.Match[str]) -> str:
    """Blank an aside or a lone bracket, which sentencex would pair or take for a list's marker."""
    found = match[0]
    if len(found) == 1:
        return "_" if found in BULLETS else " "
    return f"({'_' * (len(found) - 2)})" if found[0] == "(" else found


def _stops(plain: str, lang: str) -> Iterator[int]:
    """The ends that sentencex finds. A run without spaces goes in parts, to keep time linear."""
    cuts = [match.end() for match in _UNSPACED.finditer(plain)] if len(plain) > 4 * _RUN else []
    for start, end in pairwise([0, *cuts, len(plain)]):
        found = get_sentence_boundaries(lang, plain[start:end])
        # A cut is a boundary only after a stop.
        ends = [start + sentence["end_index"] for sentence in found]
        yield from ends if plain.endswith(_WIDE_STOPS, 0, end) else ends[:-1]


def _common_word_beside(stop: re.Match[str], lang: str) -> bool:
    """Whether a stop word is beside the stop: before, it is no abbreviation, and after, no name."""
    before = stop.string[max(0, stop.start() - _REACH) : stop.start()]
    word = before.rpartition(" ")[2]
    if not stop[1][0].isupper():
        return False
    plain_word = word == "I" or (word.isalpha() and word.islower() and len(word) > 1)
    if stop[0][0] == "." and not (plain_word or word.endswith(".")):
        return False
    return not _common_words(lang).isdisjoint((word, stop[1].lower()))


def _is_abbreviation(word: str, lang: str) -> bool:
    """Whether a word before a number is an abbreviation: a short word, or one sentencex knows."""
    if not word.isalpha():
        return False
    short = len(word) <= 3 + word.istitle() and word not in _common_words(lang)
    return short or len(get_sentence_boundaries(lang, f"{word}. Xx")) == 1


@cache
def _common_words(lang: str) -> set[str]:
    return get_lang_class(lang).Defaults.stop_words


def _after_closers(block: str, plain: str, end: int) -> int:
    """Where the next sentence starts: after the closing marks and before the opening ones."""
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
