"""Trees as flat JSON data, with character offsets."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Token
from spacy.util import get_words_and_spaces

from ..errors import FormatError, check_format
from .documents import annotate
from .parse import TOP_LABEL, Phrase, find_parents
from .storage import SentenceTree

FORMAT = 1


def write_record(doc: Doc, trees: Sequence[tuple[list[Token], SentenceTree]]) -> dict[str, Any]:
    """``trees`` pairs each sentence's leaves with its tree."""
    sentences = []
    for leaves, tree in trees:
        phrases = []
        for phrase, parent in zip(tree.phrases, find_parents(tree.phrases) or ()):
            span = doc[phrase.start : phrase.end]
            entry = {"start": span.start_char, "end": span.end_char, "label": phrase.label}
            entry["parent"] = parent if parent >= 0 else None
            confidence = {} if phrase.confidence is None else {"confidence": phrase.confidence}
            phrases.append(entry | confidence)
        number = {token.i: k for k, token in enumerate(leaves)}
        sentences.append(
            {
                "tokens": [[token.idx, token.idx + len(token)] for token in leaves],
                "tags": [token.tag_ for token in leaves],
                "phrases": phrases,
                "words": None if tree.words is None else [number[i] for i in tree.words],
                "distances": tree.distances,
            }
        )
    return {"format": FORMAT, "text": doc.text, "sentences": sentences}


def read_record(data: dict[str, Any]) -> Doc:
    check_format(data.get("format") if isinstance(data, dict) else None, FORMAT, "The record")
    try:
        return _read(data["text"], data["sentences"])
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise FormatError(f"The record is damaged ({error!r}). Write it again.") from None


def _read(text: str, sentences: list[dict[str, Any]]) -> Doc:
    offsets = [pair for sentence in sentences for pair in sentence["tokens"]]
    # The record of one sentence keeps that sentence's text, and all whitespace around it.
    first = len(text[: offsets[0][0]].rstrip()) if offsets else 0
    last = len(text) - len(text[offsets[-1][1] :].lstrip()) if offsets else len(text)
    words, spaces = get_words_and_spaces([text[a:b] for a, b in offsets], text[first:last])
    positions = [i for i, word in enumerate(words) if not word.isspace()]
    starts = {a: i for (a, _), i in zip(offsets, positions, strict=True)}
    ends = {b: i + 1 for (_, b), i in zip(offsets, positions)}
    tags, trees = [""] * len(words), []
    for sentence in sentences:
        at = [starts[a] for a, _ in sentence["tokens"]]
        for i, tag in zip(at, sentence["tags"], strict=True):
            tags[i] = tag
        phrases = [
            Phrase(starts[p["start"]], ends[p["end"]], p["label"], p.get("confidence"))
            for p in sentence["phrases"]
        ] or [Phrase(at[0], at[-1] + 1, TOP_LABEL)]
        kept = None if sentence["words"] is None else [at[k] for k in sentence["words"]]
        trees.append(SentenceTree(phrases, kept, sentence["distances"]))
    return annotate(words, spaces, tags, trees)
