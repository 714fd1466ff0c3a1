"""Which language's rules a tree can be asked by."""

import re
from collections.abc import Collection
from functools import lru_cache

from spacy.tokens import Doc

from ...errors import SyndistError
from ...text.languages import Grammar, LanguageRules, find_grammars, find_language
from .. import penn
from ..index import Index
from ..parse import DUMMY_LABEL, TOP_LABEL, Parse

UNLABELLED = (
    f"This tree has no labels: every phrase is {DUMMY_LABEL}. "
    "Parse with a labelled preset, such as preset='supervised'."
)
#: So many tokens tell one tag set from another.
_SAMPLE = 50
#: So many unknown labels are a treebank's own additions, even if a short tree has no others.
_ADDED_LABELS = 2
_bare = lru_cache(1024)(penn.bare_label)


def is_unlabelled(index: Index) -> bool:
    return index.labels - {TOP_LABEL} == {DUMMY_LABEL}


def find_grammar(doc: Doc, index: Index, wanted: str, *, tagged: bool = False) -> Grammar:
    """A Doc that has no language, as from a treebank or a file, goes by its tags and labels."""
    if is_unlabelled(index):
        raise SyndistError(f"{wanted} need labels. {UNLABELLED}")
    start = index.starts[0] if index.starts else 0
    sample = doc[start : start + _SAMPLE]
    tags, labels = frozenset(map(index.tag, sample)) - {""}, index.labels - {TOP_LABEL}
    guessed = doc.lang_ in ("", "xx")
    code = _nearest(tags, labels, sample.text) if guessed else doc.lang_
    if (grammar := find_language(code).grammar) is None:
        raise SyndistError(
            f"There are no rules for {wanted.lower()} in the language {code!r}, only in "
            f"{', '.join(find_grammars())}. phrases() and search() work in every language."
        )
    if tagged and index.roots and not tags:
        raise SyndistError(
            f"{wanted} need part-of-speech tags, and this tree has none. "
            "Parse with preset='supervised', or read trees that have tags."
        )
    if strange := _misfits(tags, labels, grammar):
        which = "nearest rules" if guessed else "rules"
        raise SyndistError(
            f"The {which} for {wanted.lower()} are for {grammar.treebank} labels and tags, and "
            f"this tree has {', '.join(strange[:5])}. Parse with preset='supervised' in the "
            "text's own language. phrases() and search() work with any labels."
        )
    return grammar


def guess_language(parse: Parse) -> LanguageRules:
    """The language whose treebank has these tags and labels, or else English."""
    tags = frozenset(parse.tags) - {""}
    labels = frozenset(phrase.label for phrase in parse.phrases) - {TOP_LABEL}
    code = _nearest(tags, labels, "".join(parse.tokens))
    return find_language("en" if _misfits(tags, labels, find_grammars()[code]) else code)


def strange_names(names: Collection[str], known: Collection[str]) -> list[str]:
    """The unknown names, if they are too many to be one treebank's few additions."""
    strange = _unknown(names, known)
    return strange if 4 * len(strange) > len(names) else []


def _nearest(tags: frozenset[str], labels: frozenset[str], text: str) -> str:
    """The code of the best fit. Among equals, one that its script confirms, and then English."""
    grammars = find_grammars()
    return next(code for code in _ranked(tags, labels) if re.search(grammars[code].script, text))


@lru_cache(256)
def _ranked(tags: frozenset[str], labels: frozenset[str]) -> list[str]:
    grammars = find_grammars()

    def misfit(code: str) -> tuple[int, bool, bool]:
        grammar = grammars[code]
        unknown = _unknown(tags, grammar.tags) + _unknown(labels, grammar.labels)
        return len(unknown), not grammar.script, code != "en"

    return sorted(grammars, key=misfit)


def _misfits(tags: frozenset[str], labels: frozenset[str], grammar: Grammar) -> list[str]:
    if not tags:
        return strange_names(labels, grammar.labels)
    # Two treebanks may share their tags, and not their labels.
    strange = _unknown(labels, grammar.labels)
    foreign = len(strange) > max(_ADDED_LABELS, len(labels) / 2)
    return strange_names(tags, grammar.tags) or (strange if foreign else [])


def _unknown(names: Collection[str], known: Collection[str]) -> list[str]:
    return sorted(name for name in names if name not in known and _bare(name) not in known)
