"""Files that have their own tokens and sentences: CoNLL-U, treebanks and spaCy's Docs."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from ...errors import LimitError, ReadError
from ..record import Record, SavedDoc
from .base import Reading, check_id


def conllu(reading: Reading) -> Iterator[Record]:
    from conllu.exceptions import ParseException

    for filled, group in groupby(enumerate(reading.lines, 1), lambda pair: bool(pair[1].strip())):
        block = list(group)
        if filled and not all(line.startswith("#") for _, line in block):
            try:
                yield _conllu_sentence(block[0][0], "".join(line for _, line in block))
            except (ParseException, ValueError) as error:
                problem = f"This is no CoNLL-U sentence ({error}). Expected ten columns a word."
                yield Record(line=block[0][0], problem=problem)


def _conllu_sentence(line: int, block: str) -> Record:
    from conllu import parse_token_and_metadata

    # The other columns are not needed, so a fault in them costs nothing.
    rows = parse_token_and_metadata(block, ["id", "form", *"2345678", "misc"])
    tokens: list[str] = []
    spaces: list[bool] = []
    fused = None
    for row in rows:
        if isinstance(row["id"], tuple):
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


def treebank(reading: Reading) -> Iterator[Record]:
    from ...corpora.tiger import read_tiger
    from ...corpora.treebank import read_trees, tiger_data

    name, xml = reading.source.name, tiger_data(reading.source)
    if xml:
        trees: Iterable[Any] = read_tiger(xml, name, reading.encoding)
    else:
        trees = read_trees("".join(reading.lines), name)
    for tree in trees:
        yield Record(tokens=tree.tokens, one_sentence=True, trees=tree)


def spacy_docs(reading: Reading) -> Iterator[Record]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    source = reading.source
    data = source.read_bytes()
    try:
        source.check_deflated(data)
        for doc in DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab()):
            try:
                name = check_id(doc.user_data.get(reading.id_column or "id"))
            except ValueError as error:
                yield Record(problem=str(error))
            else:
                yield Record(own_id=name, saved=SavedDoc(doc))
    except LimitError:
        raise
    except Exception as error:  # zlib, msgpack, numpy and spaCy each fail in their own ways.
        raise ReadError(
            f"{source.name} is no .spacy file, or is damaged ({error}). Write it again."
        ) from None
