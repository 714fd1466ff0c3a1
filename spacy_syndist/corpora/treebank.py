"""Reading treebanks: Penn-style, CorpusSearch and TIGER-XML."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import ReadError
from ..files.finding import find_sources
from ..files.progress import note
from ..files.reading import Source
from ..trees.brackets import read_brackets
from ..trees.parse import Parse
from ..trees.written import find_text, is_corpus_search, make_bare, separate
from .tiger import is_tiger, read_tiger

SUFFIXES = (
    *(".mrg", ".mrg_strict", ".ptb", ".penn", ".tree", ".trees", ".parse", ".brackets"),
    *(".psd", ".fid", ".txt"),
)
#: In a folder, these are read only if no file is sure to hold brackets.
_XML_SUFFIXES = (".xml", ".tiger", ".tig")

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
    """The trees over their text alone, with bare labels. All the rest is in their ``details``."""
    written = list(read_brackets(text, name, line, failures=failures))
    corpus_search = is_corpus_search(written)
    trees = [separate(tree, find_text(tree, corpus_search)) for tree in written]
    leaves = [token for tree in trees for token in tree.tokens]
    lemmas = corpus_search and sum("-" in leaf[1:-1] for leaf in leaves) > len(leaves) / 2
    for tree, original in zip(trees, written):
        if not original.tokens:
            yield original
        elif tree.tokens:
            yield make_bare(tree, tuple(map(_form, tree.tokens)) if lemmas else tree.tokens)


def tiger_data(source: Source) -> bytes:
    """The file's bytes if it is TIGER-XML, and otherwise no bytes."""
    data = source.read_bytes() if source.path.suffix in _XML_SUFFIXES else b""
    return data if is_tiger(data) else b""


def _form(leaf: str) -> str:
    """The word of ``word-lemma``, without the ``$`` that marks a split word."""
    hyphens = [i for i, char in enumerate(leaf) if char == "-" and i]
    word = leaf[: hyphens[(len(hyphens) - 1) // 2]] if hyphens else leaf
    return word.strip("$") or word
