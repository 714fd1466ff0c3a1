"""Attaching punctuation to a tree that was built over the words alone."""

from bisect import bisect_left
from collections.abc import Sequence

from ..text.punctuation import pair_marks
from ..text.sentence import Sentence
from .parse import Phrase


def attach_punctuation(phrases: Sequence[Phrase], sentence: Sentence) -> list[Phrase]:
    """Turn phrases over words into phrases over tokens.

    A phrase neither begins nor ends with punctuation, except that the root covers the
    sentence, that a phrase takes in the partner of a bracket or quote inside it, and that a
    parenthetical (PRN) takes in the brackets around it.
    """
    words, size = sentence.words, len(sentence.tokens)
    if len(words) == size:
        return list(phrases)
    # For each gap between words: the pairs that close there, and those that open there.
    closing: dict[int, list[tuple[int, int]]] = {}
    opening: dict[int, list[tuple[int, int]]] = {}
    for pair in pair_marks(sentence.tokens, sentence.spaces):
        opening.setdefault(bisect_left(words, pair[0]), []).append(pair)
        closing.setdefault(bisect_left(words, pair[1]), []).append(pair)
    attached = [phrases[0]._replace(start=0, end=size)]
    parentheticals = {p[:2]: i for i, p in enumerate(phrases) if p.label == "PRN"}
    for i, (first, last, label, confidence) in enumerate(phrases[1:], 1):
        start, end = words[first], words[last - 1] + 1
        if parentheticals.get((first, last), 0) >= i:
            start = min([start, *(a for a, b in closing.get(last, ()) if a == start - 1)])
        closers = [b + 1 for a, b in closing.get(last, ()) if start <= a < end]
        openers = [a for a, b in opening.get(first, ()) if start <= b < end]
        attached.append(Phrase(min([start, *openers]), max([end, *closers]), label, confidence))
    return attached
