"""The English treebanks that the shipped weights learn from."""

import re
from collections.abc import Iterable

from ...corpora.catalog import SPLITS, public_corpus
from ...corpora.gold import Gold
from ...evaluation.kinds import read_kinds
from ...evaluation.shapes import is_ill_formed
from ...trees.linking import as_node, as_parse
from ...trees.node import Node
from .style import in_penn_style, with_penn_words

_CORPORA = {"mctb": "mctb-repaired", "gum": "gum", "craft-open": "craft-open"}
_SENTENCES = ("S", "SINV", "SQ", "SBARQ")
#: One in this many of CRAFT's headings and captions that are not sentences is kept.
_FRAGMENT_STRIDE = 8
_REFERENCE = re.compile(r"\[ [][\d ,–-]+ \]|\( (see )?(Fig|Table|Additional|Supplement).*")


def treebanks(split: str, mirror: str | None = None) -> dict[str, list[Gold]]:
    """Each treebank's sound trees in one style. None repeats, or occurs in a later split."""
    corpora = {key: public_corpus(name, mirror) for key, name in _CORPORA.items()}
    later = SPLITS[SPLITS.index(split) + 1 :]
    seen = measuring_set() | {
        fingerprint(tree.tokens)
        for corpus in corpora.values()
        for name in later
        for tree in corpus.read(name)
    }
    found: dict[str, list[Gold]] = {}
    for key, corpus in corpora.items():
        found[key] = []
        for i, original in enumerate(corpus.split(split)):
            if key == "mctb":
                gold = with_penn_words(original)
            else:
                gold = in_penn_style(without_references(original))
            marks = {fingerprint(gold.tree.tokens), fingerprint(original.tree.tokens)}
            wanted = key != "craft-open" or _is_prose(original, gold, i)
            if wanted and _is_sound(gold) and seen.isdisjoint(marks):
                seen |= marks
                found[key].append(gold)
    return found


def held_out(mirror: str | None = None) -> set[str]:
    """The fingerprints of the English treebanks' validation and test sentences."""
    corpora = [public_corpus(name, mirror) for name in (*_CORPORA.values(), "ptb-sample", "craft")]
    return {fingerprint(t.tokens) for c in corpora for split in SPLITS[1:] for t in c.read(split)}


def measuring_set() -> set[str]:
    """The fingerprints of the sentences that each kind is measured on."""
    return {fingerprint(gold.tree.tokens) for golds in read_kinds().values() for gold in golds}


def fingerprint(tokens: Iterable[str]) -> str:
    """What copies of a sentence share, however they are cased, punctuated and tokenized."""
    return re.sub(r"[\W_]+", "", "".join(tokens).lower())


def without_references(gold: Gold) -> Gold:
    """Without asides such as ``[4,19]`` and ``(Figure 2)``, or the letter of a figure's panel."""

    def is_reference(node: Node) -> bool:
        if node.label != "PRN":
            return node.label == "LST"
        return bool(_REFERENCE.fullmatch(" ".join(leaf.word for leaf in node.leaves())))

    def prune(node: Node) -> None:
        kept = [child for child in node.children if not is_reference(child)]
        node.children = kept or node.children

    root = as_node(gold.tree)
    root.bottom_up(prune)
    return Gold(as_parse(root))


def _is_sound(gold: Gold) -> bool:
    return bool(gold.words) and "HYPH" not in gold.tree.tags and not is_ill_formed(gold.tree)


def _is_prose(original: Gold, gold: Gold, number: int) -> bool:
    tree = gold.tree
    if any(phrase.label == "CIT" for phrase in original.tree.phrases) or "SYM" in tree.tags:
        return False
    if any(p.label == "PP" and tree.tags[p.start] == ":" for p in tree.phrases):
        return False
    if sum(token.isalpha() for token in tree.tokens) < 0.6 * len(tree.tokens):
        return False
    return tree.phrases[0].label in _SENTENCES or number % _FRAGMENT_STRIDE == 0
