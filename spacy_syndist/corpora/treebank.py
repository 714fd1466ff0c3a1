"""Reading treebanks: Penn-style, CorpusSearch and TIGER-XML."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..errors import ReadError
from ..files.finding import find_sources
from ..files.progress import note
from ..files.reading import Source
from ..trees import penn
from ..trees.brackets import read_brackets
from ..trees.parse import TOP_LABEL, Parse, Phrase, project
from .tiger import is_tiger, read_tiger

SUFFIXES = (
    *(".mrg", ".mrg_strict", ".ptb", ".penn", ".tree", ".trees", ".parse", ".brackets"),
    *(".psd", ".fid", ".txt"),
)
#: In a folder, these are read only if no file is sure to hold brackets.
_XML_SUFFIXES = (".xml", ".tiger", ".tig")

#: Tags of empty elements, and of Switchboard's marks of disfluency.
_NO_WORD = ("-NONE-", "-DFL-")
_EMPTY = re.compile(r"\*[^*]*\*(-[A-Z\d]+)?|\*(-\d+)?")
_NESTED = re.compile(r"\([^\s()]*+\s*+\([^\s()]++\s")


def read_treebank(
    path: str | Path, encoding: str | None = None, *, failures: bool = False
) -> list[Parse]:
    """Every tree in a file, a folder or a zip, in order. ``read_brackets`` has ``failures``."""
    found = find_sources(path)
    known = [source for source in found if source.path.suffix in SUFFIXES]
    if len(found) > 1 and all(source.path.suffix == ".txt" for source in known):
        known = [s for s in found if s.path.suffix == ".txt" or tiger_data(s)]
    read = {source.name for source in known}
    if known and (others := [source.name for source in found if source.name not in read]):
        more = f" and {len(others) - 3:,} more" * (len(others) > 3)
        note(f"Passed over {', '.join(others[:3])}{more}: no treebank's suffix, such as .mrg.")
    trees = read_sources(known or found, encoding, failures=failures)
    if not trees:
        raise ReadError(f"{path} holds no trees. Expected brackets, as in (S (NP (NN Snow))).")
    return trees


def read_sources(
    sources: Iterable[Source], encoding: str | None = None, *, failures: bool = False
) -> list[Parse]:
    sources, trees = list(sources), []
    for source in sources:
        if data := tiger_data(source):
            trees += read_tiger(data, source.name, encoding)
            continue
        text = "".join(source.lines(encoding))
        try:
            trees += list(read_trees(text, source.name, failures=failures))
        except ReadError:
            # Treebanks keep their plain text and their licence beside the trees.
            if len(sources) == 1 or source.path.suffix != ".txt" or _NESTED.search(text):
                raise
            note(f"Passed over {source.name}, which holds no trees.")
    return trees


def read_trees(
    text: str, name: str = "the string", line: int = 1, *, failures: bool = False
) -> Iterator[Parse]:
    """The trees with their text alone: no empty elements, markup, lemmas or function tags."""
    written = list(read_brackets(text, name, line, failures=failures))
    corpus_search = any(tree.tags[-1:] == ("ID",) for tree in written)
    trees = [_text_only(tree, corpus_search) for tree in written]
    leaves = [token for tree in trees for token in tree.tokens]
    lemmas = corpus_search and sum("-" in leaf[1:-1] for leaf in leaves) > len(leaves) / 2
    for tree, original in zip(trees, written):
        if not original.tokens:
            yield original
        elif tree.tokens:
            yield replace(tree, tokens=tuple(map(_form, tree.tokens))) if lemmas else tree


def tiger_data(source: Source) -> bytes:
    """Empty unless the file is TIGER-XML."""
    data = source.read_bytes() if source.path.suffix in _XML_SUFFIXES else b""
    return data if is_tiger(data) else b""


def _text_only(tree: Parse, corpus_search: bool) -> Parse:
    tags = [penn.without_features(tag) for tag in tree.tags]
    markup = {
        i
        for phrase in tree.phrases
        if phrase.label == "CODE" or (corpus_search and phrase.label == "ID")
        for i in range(phrase.start, phrase.end)
    }
    kept = [
        i
        for i, (token, tag) in enumerate(zip(tree.tokens, tags))
        if i not in markup and not token.isspace() and _is_text(token, tag, corpus_search)
    ]
    phrases = [p._replace(label=penn.bare_label(p.label)) for p in project(tree.phrases, kept)]
    while phrases and phrases[0].label in penn.WRAPPERS and phrases[0][:2] == (0, len(kept)):
        del phrases[0]
    if not phrases or phrases[0][:2] != (0, len(kept)):
        phrases.insert(0, Phrase(0, len(kept), TOP_LABEL))
    return Parse(
        tuple(tree.tokens[i] for i in kept),
        tuple(tags[i] for i in kept),
        tuple(phrase._replace(label=phrase.label or "X") for phrase in phrases),
    )


def _is_text(token: str, tag: str, corpus_search: bool) -> bool:
    if tag in _NO_WORD or (tag == "CODE" and token.startswith(("<", "{"))):
        return False
    if not corpus_search:
        return True
    if tag in ("ID", "CODE"):
        return False
    empty = token == "0" or _EMPTY.fullmatch(token)
    return not empty or tag.startswith(("NUM", "PU", "SYM"))


def _form(leaf: str) -> str:
    """The word of ``word-lemma``, without the ``$`` that marks a split word."""
    hyphens = [i for i, char in enumerate(leaf) if char == "-" and i]
    word = leaf[: hyphens[(len(hyphens) - 1) // 2]] if hyphens else leaf
    return word.strip("$") or word
