"""``syndist convert``."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..files.earlier import remember_if_among
from ..files.guard import check_suffix
from .options import Encoding, Trees
from .treebanks import check_file


def convert(
    trees: Trees,
    output: Annotated[Path, Option("--output", "-o", help="The .spacy file to write.")],
    encoding: Encoding = None,
    lang: Annotated[
        str | None, Option(help="It decides the spacing. Unset: a public corpus's own, or en.")
    ] = None,
) -> None:
    """Write a treebank as a .spacy file, for `spacy evaluate`.

    \b
    syndist convert trees.mrg --output trees.spacy
    spacy evaluate my-parser trees.spacy
    """
    check_file(output, trees)
    check_suffix(output, [".spacy"])
    from ..corpora.catalog import find_golds
    from ..evaluation.examples import write_references
    from ..files.progress import note

    golds = find_golds(trees, encoding, lang=lang)
    write_references(golds, output)
    remember_if_among(output, [trees])
    note(f"Wrote {len(golds):,} trees to {output}")
