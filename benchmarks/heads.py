"""Heads and tags against GUM's, and the time of search: python benchmarks/heads.py --help"""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import spacy
import typer
from spacy.tokens import DocBin

from spacy_syndist import Tree
from spacy_syndist.corpora.catalog import find_trees
from spacy_syndist.text.languages import en
from spacy_syndist.trees.documents import build_doc
from spacy_syndist.trees.parse import Parse
from spacy_syndist.trees.universal import universal_tags

PATTERNS = ("NP < PP", "@VP <# /^VB/ < (NP $+ PP)", "S << SBAR", "NP .. PP")
app = typer.Typer(no_args_is_help=True, add_completion=False)


def aligned(folder: Path, split: str) -> Iterator[tuple[Parse, list[list[str]]]]:
    """Each tree with the rows of its sentence in CoNLL-U."""
    sentences = {}
    for path in sorted(folder.glob("*.conllu")):
        for block in path.read_text(encoding="utf-8").split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines()]
            rows = [row for row in rows if row[0].isdecimal()]
            sentences[tuple(row[1] for row in rows)] = rows
    for parse in find_trees(f"gum:{split}"):
        if parse.tokens in sentences:
            yield parse, sentences[parse.tokens]
        else:
            print(f"Left out, with no dependencies: {' '.join(parse.tokens)[:70]}")


def judged(folder: Path, split: str) -> Iterator[tuple[Tree, int]]:
    """Each phrase with exactly one word whose head is outside it, and that word."""
    for parse, rows in aligned(folder, split):
        tree, heads = Tree.of(build_doc([parse])), [int(row[6]) - 1 for row in rows]
        for phrase in tree:
            inside = range(phrase.start, phrase.end)
            outward = [i for i in inside if heads[i] not in inside]
            if len(outward) == 1:
                yield tree.subtree(phrase), outward[0]


@app.command()
def agreement(folder: Path, split: str = "validation") -> None:
    """content_head on GUM's trees. FOLDER has the .conllu files of GUM's dep/."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for phrase, head in judged(folder, split):
        counts[len(phrase.leaves) > 1, phrase.content_head.i == head] += 1
    for name, kinds in (("All phrases", (False, True)), ("Of two words or more", (True,))):
        right, wrong = (sum(counts[kind, ok] for kind in kinds) for ok in (True, False))
        print(f"{name}: {right / (right + wrong):.2%} of {right + wrong:,}")


@app.command()
def tags(folder: Path, split: str = "validation") -> None:
    """Universal tags from GUM's own tags and trees, against its gold ones."""
    pairs = list(aligned(folder, split))
    began = time.process_time()
    found = [tag for parse, _ in pairs for tag in universal_tags(parse, en.RULES)]
    each = (time.process_time() - began) / len(found) * 1e6
    right = sum(map(str.__eq__, found, (row[3] for _, rows in pairs for row in rows)))
    print(f"{right / len(found):.2%} of {len(found):,} tokens, {each:.1f} µs each")


@app.command()
def search(trees: str = "ptb-sample:validation", count: int = 10_000, preset: str = "fast") -> None:
    """Search stored Docs of one sentence each, and parse a tenth as many for comparison."""
    docs = DocBin(docs=(build_doc([parse]) for parse in islice(cycle(find_trees(trees)), count)))
    Tree.from_brackets("(S (NN nltk) (VBZ loads))").search("S")
    for pattern in PATTERNS:
        stored = list(docs.get_docs(spacy.Vocab()))
        began = time.process_time()
        matches = sum(len(Tree.of(doc).search(pattern)) for doc in stored)
        print(f"{pattern}: {time.process_time() - began:.1f} s of CPU, {matches:,} matches")
    if preset:
        nlp = spacy.blank("en")
        nlp.add_pipe("syndist_parser", config={"preset": preset})
        nlp("The encoder loads.")
        began = time.process_time()
        list(nlp.pipe(doc.text for doc in stored[::10]))
        print(f"Parsing with {preset}: {10 * (time.process_time() - began):.0f} s of CPU for all")


if __name__ == "__main__":
    app()
