"""Which language's rules a tree can be asked by."""

from collections.abc import Collection

from spacy.tokens import Doc

from ...errors import SyndistError
from ...text.languages import Grammar, find_language
from .. import penn
from ..index import Index
from ..parse import DUMMY_LABEL, TOP_LABEL

UNLABELLED = (
    f"This tree has no labels: every phrase is {DUMMY_LABEL}. "
    "Parse with a labelled preset, such as preset='supervised'."
)
#: So many tokens tell one tag set from another.
_SAMPLE = 50


def is_unlabelled(index: Index) -> bool:
    return index.labels - {TOP_LABEL} == {DUMMY_LABEL}


def find_grammar(doc: Doc, index: Index, wanted: str, *, tagged: bool = False) -> Grammar:
    """A Doc that has no language, as from a treebank or a file, is English if its tags are."""
    if is_unlabelled(index):
        raise SyndistError(f"{wanted} need labels. {UNLABELLED}")
    code = doc.lang_ if doc.lang_ not in ("", "xx") else "en"
    grammar = find_language(code).grammar
    if grammar is None:
        raise SyndistError(
            f"There are no rules for {wanted.lower()} in the language {code!r}, only in English. "
            "phrases() and search() work in every language."
        )
    start = index.starts[0] if index.starts else 0
    tags = {index.tag(token) for token in doc[start : start + _SAMPLE]} - {""}
    if tagged and index.roots and not tags:
        raise SyndistError(
            f"{wanted} need part-of-speech tags, and this tree has none. "
            "Parse with preset='supervised', or read trees that have tags."
        )
    names, known = (tags, grammar.tags) if tags else (index.labels - {TOP_LABEL}, grammar.labels)
    if strange := strange_names(names, known):
        raise SyndistError(
            f"The only rules for {wanted.lower()} are for English with the Penn Treebank's labels "
            f"and tags, and this tree has {', '.join(strange[:5])}. "
            "phrases() and search() work with any labels."
        )
    return grammar


def strange_names(names: Collection[str], known: Collection[str]) -> list[str]:
    """The unknown names, if they are too many to be one treebank's few additions."""
    strange = sorted(
        name for name in names if name not in known and penn.bare_label(name) not in known
    )
    return strange if 4 * len(strange) > len(names) else []
