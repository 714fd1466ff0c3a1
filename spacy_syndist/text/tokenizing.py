"""Tokenizes the text of a file, in parts where spaCy's tokenizer cannot take it whole."""

from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import LimitError
from .boundaries import sentence_starts, unspaced_stops
from .languages import find_language

#: All that a tokenizer sets, except that each part would start a sentence.
_ATTRIBUTES = ["ORTH", "SPACY", "NORM", "LEMMA", "TAG", "POS", "MORPH"]


def tokenize(nlp: Language, text: str) -> Doc:
    """``nlp.make_doc``, with two tokens for ``.They`` and with no limit on a paragraph's size."""
    cuts = [0, *(offset for stop in unspaced_stops(text) for offset in stop), len(text)]
    return _join([_within_limit(nlp, text[start:end]) for start, end in pairwise(cuts)])


def _within_limit(nlp: Language, text: str) -> Doc:
    try:
        return nlp.make_doc(text)
    except Exception as error:  # Japanese's tokenizer takes 49,149 bytes, and has its own error.
        starts = sentence_starts(text, find_language(nlp.lang or "xx"))
        if len(starts) < 2:
            raise LimitError(f"The tokenizer refused it ({error}). Split it.") from None
    middle = starts[len(starts) // 2]
    return _join([_within_limit(nlp, text[:middle]), _within_limit(nlp, text[middle:])])


def _join(docs: list[Doc]) -> Doc:
    if len(docs) == 1:
        return docs[0]
    return Doc.from_docs(docs, ensure_whitespace=False, attrs=_ATTRIBUTES)  # type: ignore[arg-type]
