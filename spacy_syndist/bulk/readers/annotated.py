"""Reads the formats that have their own tokens: CoNLL-U, treebanks and spaCy's Docs."""

import zlib
from collections.abc import Iterator
from itertools import groupby

from ...errors import LimitError, ReadError
from ...files.reading import OpenFile, check_unpacked_size
from ..record import ORIGIN_KEY, Record, SavedDoc
from .base import ReadOptions, check_id, stored_origin

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"


def conllu(file: OpenFile, options: ReadOptions) -> Iterator[Record]:
    """CoNLL-U Plus names its own columns in its first line."""
    from conllu.exceptions import ParseException

    key, _, declared = file.opening().partition("\n")[0].partition("=")
    names = (declared if key.strip("# ") == "global.columns" else _COLUMNS).lower().split()
    if "form" not in names:
        raise ReadError(f"{file.name} has no FORM among its global.columns. Add the words.")
    # Under other names the rest of the columns are not parsed, so a fault in them costs nothing.
    columns = [name if name in ("id", "form", "misc") else f"_{name}" for name in names]
    for filled, group in groupby(enumerate(file.lines(), 1), lambda pair: bool(pair[1].strip())):
        block = list(group)
        if filled and not all(line.startswith("#") for _, line in block):
            try:
                yield _conllu_sentence(block[0][0], "".join(line for _, line in block), columns)
            except (ParseException, ValueError) as error:
                expected = f"Expected {len(columns)} columns a word."
                problem = f"This is no CoNLL-U sentence ({error}). {expected}"
                yield Record(line=block[0][0], problem=problem)


def _conllu_sentence(line: int, block: str, columns: list[str]) -> Record:
    from conllu import parse_token_and_metadata

    rows = parse_token_and_metadata(block, columns)
    tokens: list[str] = []
    spaces: list[bool] = []
    fused = None
    for row in rows:
        if isinstance(row.setdefault("id", len(tokens) + 1), tuple):
            fused = row if row["id"][1] == "-" else fused
            continue
        if row["id"] != len(tokens) + 1 or not row.get("form"):
            raise ValueError(f"word {len(tokens) + 1} is missing or out of order")
        tokens.append(row["form"])
        spaces.append(True)
        if fused and fused["id"][2] == row["id"]:
            first, row = max(0, fused["id"][0] - 1), fused
            # "don't" is typed as its words are, but "du" is not.
            if "".join(tokens[first:]) == fused.get("form"):
                spaces[first:] = [False] * len(spaces[first:])
        spaces[-1] = (row.get("misc") or {}).get("SpaceAfter") != "No"
    if not tokens:
        raise ValueError("it has no word")
    return Record(
        line=line,
        own_id=rows.metadata.get("sent_id"),
        tokens=tuple(tokens),
        spaces=(*spaces[:-1], False),
        one_sentence=True,
    )


def treebank(file: OpenFile, options: ReadOptions) -> Iterator[Record]:
    from ...corpora.treebank import read_file_trees

    for tree in read_file_trees(file):
        yield Record(tokens=tree.tokens, one_sentence=True, trees=tree)


def spacy_docs(file: OpenFile, options: ReadOptions) -> Iterator[Record]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    data = file.stream.read()
    try:
        _check_deflated(file.name, data)
        for doc in DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab()):
            try:
                name = check_id(doc.user_data.get(options.id_column or "id"))
            except ValueError as error:
                yield Record(problem=str(error))
            else:
                origin = stored_origin(doc.user_data.get(ORIGIN_KEY), options)
                yield Record(name, saved=SavedDoc(doc), **origin)
    except LimitError:
        raise
    except Exception as error:  # zlib, msgpack, numpy and spaCy each fail in their own ways.
        raise ReadError(
            f"{file.name} is no .spacy file, or is damaged ({error}). Write it again."
        ) from None


def _check_deflated(name: str, data: bytes) -> None:
    """Make sure that zlib data is whole and under the limit, without holding it unpacked."""
    stream, size = zlib.decompressobj(), 0
    while not stream.eof:
        chunk = stream.decompress(data, 2**24)
        data, size = stream.unconsumed_tail, size + len(chunk)
        check_unpacked_size(name, size)
        if not chunk and not stream.eof:
            raise zlib.error("it is cut short")
