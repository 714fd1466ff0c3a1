"""Choosing the language whose rules answer questions about a tree."""

from spacy.tokens import Doc

from ..errors import SyndistError
from ..text.languages import Grammar, find_grammars, find_language
from ..trees.index import Index
from ..trees.parse import DUMMY_LABEL, TOP_LABEL
from ..trees.tagsets import misfits, nearest_language

UNLABELLED = (
    f"This tree has no labels: every phrase is {DUMMY_LABEL}. "
    "Parse with a labelled preset, such as preset='supervised'."
)
#: This many tokens are enough to tell one tag set from another.
_SAMPLE = 50


def is_unlabelled(index: Index) -> bool:
    return index.labels - {TOP_LABEL} == {DUMMY_LABEL}


def find_grammar(doc: Doc, index: Index, wanted: str, *, tagged: bool = False) -> Grammar:
    """The rules for the Doc's language, which is guessed from the tags and labels if it has none.

    ``wanted`` names the question in errors, and ``tagged`` says that it needs tags.
    """
    if is_unlabelled(index):
        raise SyndistError(f"{wanted} need labels. {UNLABELLED}")
    start = index.starts[0] if index.starts else 0
    sample = doc[start : start + _SAMPLE]
    tags, labels = frozenset(map(index.tag, sample)) - {""}, index.labels - {TOP_LABEL}
    guessed = doc.lang_ in ("", "xx")
    code = nearest_language(tags, labels, sample.text) if guessed else doc.lang_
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
    if strange := misfits(tags, labels, grammar):
        which = "nearest rules" if guessed else "rules"
        raise SyndistError(
            f"The {which} for {wanted.lower()} are for {grammar.treebank} labels and tags, and "
            f"this tree has {', '.join(strange[:5])}. Parse with preset='supervised' in the "
            "text's own language. phrases() and search() work with any labels."
        )
    return grammar
