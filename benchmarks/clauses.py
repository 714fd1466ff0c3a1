"""Simple clauses against GUM's gold dependencies: python benchmarks/clauses.py --help

A pair is a finite verb and the head word of its subject. A conjunct has the subject that it shares,
and a relative pronoun is replaced by its noun. Pairs within a complement or a conditional clause
are not gold, so a statement that is made from one counts against precision. A wh-clause that stands
for a noun phrase, as in "explained how she did it", is a complement.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import spacy
import typer
from spacy.tokens import Doc, DocBin

from spacy_syndist import Tree
from spacy_syndist.corpora.catalog import find_trees

CONDITIONALS = {"if", "unless", "whether", "provided", "providing", "assuming", "lest", "long"}
app = typer.Typer(no_args_is_help=True, add_completion=False)


@dataclass(eq=False)
class Word:
    """A row of CoNLL-U, linked to its head word and its dependents."""

    i: int
    form: str
    tag: str
    features: str
    relation: str
    spaced: bool
    head: "Word | None"
    dependents: list["Word"]

    def having(self, *relations: str) -> list["Word"]:
        return [word for word in self.dependents if word.relation.split(":")[0] in relations]

    def path(self) -> list["Word"]:
        return [self, *(self.head.path() if self.head else ())]


def read_sentences(folder: Path, split: str) -> list[list[Word]]:
    """The sentences of the .conllu files in the folder that belong to a split of GUM."""
    rows_of = {}
    for path in sorted(folder.glob("*.conllu")):
        for block in path.read_text(encoding="utf-8").split("\n\n"):
            rows = [line.split("\t") for line in block.splitlines()]
            for i, row in enumerate(rows):
                # A range, such as 3-4 for "don't", has the spacing of the words in it.
                if re.fullmatch(r"\d+-\d+", row[0]):
                    first, last = map(int, row[0].split("-"))
                    for word in rows[i + 1 : i + 2 + last - first]:
                        word[9] = row[9] if int(word[0]) == last else "SpaceAfter=No"
            rows = [row for row in rows if row[0].isdecimal()]
            rows_of[tuple(row[1] for row in rows)] = rows
    sentences = []
    for rows in filter(None, (rows_of.get(tree.tokens) for tree in find_trees(f"gum:{split}"))):
        words = [
            Word(i, row[1], row[4], row[5], row[7], "SpaceAfter=No" not in row[9], None, [])
            for i, row in enumerate(rows)
        ]
        for word, row in zip(words, rows):
            if row[6] != "0":
                word.head = words[int(row[6]) - 1]
                word.head.dependents.append(word)
        sentences.append(words)
    return sentences


def is_finite(word: Word) -> bool:
    """Whether a predicate has a tensed verb, or is a verb that shares an auxiliary."""
    if any("VerbForm=Fin" in verb.features for verb in (word, *word.having("aux", "cop"))):
        return True
    shares = word.relation == "conj" and word.tag.startswith("VB") and not word.having("mark")
    return shares and word.head is not None and is_finite(word.head)


def opens_excluded_clause(word: Word) -> bool:
    """Whether it heads a complement of a verb or a noun, a clausal subject, or a condition."""
    if word.relation.split(":")[0] in ("ccomp", "csubj"):
        return True
    # GUM has "what she did" and "how she did it" as relatives that hang from the wh-word.
    if word.relation.endswith(":relcl") and word.head and word.head.tag in ("WP", "WRB"):
        return True
    if word.relation == "acl":
        return is_finite(word)
    verbs, subjects = word.having("aux", "cop"), word.having("nsubj")
    inverted = verbs and subjects and verbs[0].i < subjects[0].i and not word.having("mark")
    openers = {opener.form.lower() for opener in word.having("mark")}
    return word.relation == "advcl" and bool(inverted or openers & CONDITIONALS)


def find_subject(word: Word) -> Word | None:
    subjects = word.having("nsubj") or word.having("expl") or word.having("csubj")
    if not subjects:
        return find_subject(word.head) if word.relation == "conj" and word.head else None
    while word.relation == "conj" and word.head:
        word = word.head
    is_pronoun = subjects[0].tag in ("WDT", "WP") and word.relation == "acl:relcl"
    return word.head if is_pronoun else subjects[0]


def gold_pairs(sentence: list[Word]) -> set[tuple[Word, Word]]:
    return {
        (subject, word)
        for word in sentence
        if word.relation.split(":")[0] not in ("aux", "cop", "reparandum")
        and is_finite(word)
        and not any(map(opens_excluded_clause, word.path()))
        and (subject := find_subject(word))
    }


def found_pairs(sentence: list[Word], doc: Doc) -> set[tuple[Word, Word]]:
    """A subject's head word is its highest in the gold tree, and a copula's is its predicate."""
    pairs = set()
    for clause in Tree.of(doc).simple_clauses():
        if clause.subject is not None and clause.verb is not None:
            inside = sentence[clause.subject.start : clause.subject.end]
            verb = sentence[clause.verb.i]
            if verb.relation.split(":")[0] in ("aux", "cop") and verb.head:
                verb = verb.head
            pairs.add((min(inside, key=lambda w: (w.relation == "punct", len(w.path()))), verb))
    return pairs


def parsed(
    sentences: list[list[Word]], preset: str, weights: Path | None, keep: Path | None
) -> Iterator[Doc]:
    """A Doc for each sentence, with GUM's tokens. ``keep`` saves the parses for the next run."""
    nlp = spacy.blank("en")
    if keep and keep.exists():
        return DocBin().from_disk(keep).get_docs(nlp.vocab)
    config = {"weights": str(weights)} if weights else {"preset": preset}
    nlp.add_pipe("syndist_parser", config=config)
    docs = [
        Doc(
            nlp.vocab,
            words=[word.form for word in words],
            spaces=[word.spaced for word in words],
            sent_starts=[word.i == 0 for word in words],
        )
        for words in sentences
    ]
    docs = list(nlp.pipe(docs))
    if keep:
        DocBin(docs=docs, store_user_data=True).to_disk(keep)
    return iter(docs)


@app.command()
def pairs(
    folder: Path,
    split: str = "validation",
    preset: str = "supervised",
    weights: Path | None = None,
    keep: Path | None = None,
) -> None:
    """Recall and precision of the pairs. FOLDER has the .conllu files of GUM's dep/."""
    sentences = read_sentences(folder, split)
    wanted: Counter[str] = Counter()
    right: Counter[str] = Counter()
    given = 0
    for sentence, doc in zip(sentences, parsed(sentences, preset, weights, keep), strict=True):
        gold, found = gold_pairs(sentence), found_pairs(sentence, doc)
        wanted.update(verb.relation for _, verb in gold)
        right.update(verb.relation for _, verb in gold & found)
        given += len(found)
    print(f"{len(sentences):,} sentences, {wanted.total():,} gold pairs, {given:,} found")
    print(f"Recall {right.total() / wanted.total():.1%}, precision {right.total() / given:.1%}")
    for relation, count in wanted.most_common(5):
        print(f"  {relation}: {right[relation] / count:.1%} of {count:,}")


@app.command()
def sample(
    folder: Path,
    split: str = "validation",
    preset: str = "supervised",
    weights: Path | None = None,
    keep: Path | None = None,
    count: int = 100,
    seed: int = 0,
) -> None:
    """Print random sentences that were divided, with their statements, for someone to read."""
    docs = parsed(read_sentences(folder, split), preset, weights, keep)
    divided = [doc for doc in docs if len(Tree.of(doc).simple_clauses()) > 1]
    for number, doc in enumerate(random.Random(seed).sample(divided, min(count, len(divided))), 1):
        print(f"{number}. {doc.text}")
        for clause in Tree.of(doc).simple_clauses():
            print(f"    {clause.text}")


if __name__ == "__main__":
    app()
