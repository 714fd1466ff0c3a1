"""Writing a statement's tokens as text, with its punctuation and capitals set right."""

import re
from itertools import pairwise

from spacy.tokens import Doc, Span

from ...trees.node import Node
from .anatomy import PAUSES, PUNCTUATION, find_subject, tokens, words

_PAIRS = {"''": "``", "-RRB-": "-LRB-"}
_CLITIC = re.compile(r"n['’]t|['’](s|d|m|re|ve|ll)", re.IGNORECASE)
#: An adjective with such an ending may need its capital, as "French" and "Italian" do.
_NATIONALITY = re.compile(r".*(an|ese|ish|ch|ic|i|ek|iss)")


def tidy(top: Node, doc: Doc) -> list[Node]:
    """The statement's tokens, less the full stop and the marks that have lost their purpose."""
    leaves, subject = _balanced(tokens(top)), find_subject(top)
    last_of_subject = words(subject)[-1] if subject else None
    kept: list[Node] = []
    for leaf in leaves:
        last = kept[-1] if kept else None
        if leaf.label in PAUSES or leaf.label == ".":
            stranded = last is not None and not _follows(last, leaf, doc)
            if last is None or (stranded and (last is last_of_subject or last.label in PAUSES)):
                if last is None or leaf.label != ".":
                    continue
                kept.pop()
        kept.append(leaf)
    end = len(kept)
    while end and kept[end - 1].label in PUNCTUATION:
        end -= 1
    tail = [leaf for leaf in kept[end:] if leaf.label not in PAUSES and leaf.word != "."]
    return kept[:end] + tail


def _balanced(leaves: list[Node]) -> list[Node]:
    """Without the quotation marks and brackets that have no partner, or nothing between them."""
    opened: list[int] = []
    lone = set()
    for i, leaf in enumerate(leaves):
        if leaf.label in _PAIRS.values():
            opened.append(i)
        elif leaf.label in _PAIRS:
            if not opened or leaves[opened[-1]].label != _PAIRS[leaf.label]:
                lone.add(i)
            elif opened.pop() == i - 1:
                lone |= {i - 1, i}
    lone.update(opened)
    return [leaf for i, leaf in enumerate(leaves) if i not in lone]


def write_text(leaves: list[Node], doc: Doc, opening: Node) -> str:
    """The text begins with a capital, and the sentence's ``opening`` word loses its own."""
    first = next(leaf for leaf in leaves if leaf.label not in PUNCTUATION)
    text = []
    for last, leaf in pairwise([None, *leaves]):
        assert leaf is not None
        word = leaf.word
        if leaf is first and word.islower() and not re.search(r"[./@_\d]", word):
            word = word[0].upper() + word[1:]
        elif leaf is not first and leaf.end == opening.end and _has_no_capital_of_its_own(leaf):
            word = word.lower()
        text += [" " * (last is not None and _is_spaced(last, leaf, doc)), word]
    return "".join(text)


def _has_no_capital_of_its_own(leaf: Node) -> bool:
    proper = leaf.label.startswith("NNP") or leaf.word == "I" or not leaf.word.istitle()
    return not proper and not (leaf.label == "JJ" and _NATIONALITY.fullmatch(leaf.word))


def _is_spaced(left: Node, right: Node, doc: Doc) -> bool:
    if right.label == "POS" and doc[right.start].text != right.word:
        return False
    if _follows(left, right, doc):
        return left.end < right.start or bool(doc[left.start].whitespace_)
    closes = right.label in (",", ".", "''", "-RRB-", "POS") or right.word in (";", ":")
    return not (closes or left.label in _PAIRS.values() or _CLITIC.fullmatch(right.word))


def _follows(left: Node, right: Node, doc: Doc) -> bool:
    """Whether two leaves are neighbours in the Doc. A word that was added has no place there."""
    placed = left.start < left.end <= right.start < right.end
    return placed and all(doc[i].is_space for i in range(left.end, right.start))


def find_spans(leaves: list[Node], doc: Doc) -> list[Span]:
    """Each run of leaves that are neighbours in the Doc, in the statement's order."""
    runs: list[list[Node]] = []
    for leaf in leaves:
        if runs and _follows(runs[-1][-1], leaf, doc):
            runs[-1].append(leaf)
        elif leaf.start < leaf.end:
            runs.append([leaf])
    return [doc[run[0].start : run[-1].end] for run in runs]
