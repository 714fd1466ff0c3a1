"""From a Doc to its sentences."""

from dataclasses import dataclass
from itertools import pairwise

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Token

from .punctuation import CLOSERS, is_mark
from .sentence import Sentence

_SENTENCIZER = Sentencizer()
_FINAL = frozenset(Sentencizer.default_punct_chars)


@dataclass(frozen=True)
class Segmenter:
    """``punctuation`` is the setting of that name."""

    punctuation: str = "context"

    def split(self, doc: Doc) -> tuple[list[int], list[Sentence]]:
        """The first token of each sentence, and the sentences that are not whitespace alone."""
        starts = find_starts(doc)
        sentences = (self._read(doc, start, end) for start, end in pairwise([*starts, len(doc)]))
        return starts, [sentence for sentence in sentences if sentence.tokens]

    def as_sentence(self, doc: Doc) -> Sentence:
        """The Doc as one sentence, whatever boundaries it has."""
        return self._read(doc, 0, len(doc))

    def _read(self, doc: Doc, start: int, end: int) -> Sentence:
        return Sentence.from_doc(doc, start, end, all_words=self.punctuation == "keep")


def find_starts(doc: Doc) -> list[int]:
    """The first token of each sentence: the Doc's own boundaries, or else a guess."""
    if not len(doc):
        return []
    if doc.has_annotation("SENT_START"):
        return [sentence.start for sentence in doc.sents]
    starts = [0]
    ended = quoted = has_word = False
    for token in doc:
        text = token.text
        if text.isspace():
            continue
        if is_mark(text) and not (ended and _opens(token)):
            # An ellipsis is a pause more often than an end.
            final = has_word and _FINAL.issuperset(text) and not text.startswith("..")
            quoted = ended and not final
            ended = final or (ended and text not in ",;:")
            continue
        # spaCy's Sentencizer would cut `"Why?" she asked` in two, and leave an opening quote
        # with the sentence before.
        if ended and not (quoted and text[0].islower()):
            starts.append(token.i)
            has_word = False
        # The number of an item in a list, as in "1. Stir", is no sentence.
        has_word = has_word or not (is_mark(text) or (text.isdecimal() and len(text) < 3))
        ended = quoted = False
    return starts


def set_starts(doc: Doc, starts: list[int]) -> None:
    """Write the boundaries, unless the Doc has its own."""
    if len(doc) and not doc.has_annotation("SENT_START"):
        chosen = set(starts)
        # Token.is_sent_start scans the whole Doc on every assignment.
        _SENTENCIZER.set_annotations([doc], [[i in chosen for i in range(len(doc))]])


def _opens(token: Token) -> bool:
    if token.text not in "\"'":
        return token.text in CLOSERS or token.text in ("``", "¿", "¡")
    before = token.nbor(-1)
    return not token.whitespace_ and bool(before.whitespace_ or before.is_space)
