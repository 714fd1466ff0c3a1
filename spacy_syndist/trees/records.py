"""Trees as flat JSON data, with character offsets: ``Tree.to_dict`` and JSONL."""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.util import get_words_and_spaces

from ..errors import FormatError, check_format
from .details import NO_DETAILS, Details, Empty, Leaf, read_suffix, write_suffix
from .documents import annotate
from .index import Index, Part, trim
from .notes import describe, restore
from .parse import TOP_LABEL, Parse, Phrase, find_parents
from .storage import SentenceTree

FORMAT = 1


def write_record(doc: Doc, index: Index, parts: Sequence[Part]) -> dict[str, Any]:
    """The record of less than a Doc has only its own text, and its ``offset`` in the Doc's."""
    span = doc[parts[0].start : parts[-1].end] if parts else doc[0:0]
    if trim(doc[:]) == (span.start, span.end) or not index.roots:
        text, offset, place = doc.text, 0, {}
    else:
        text, offset, place = span.text, span.start_char, {"offset": span.start_char}
    sentences = [_write_sentence(doc, index, part, offset) for part in parts]
    return {"format": FORMAT, "text": text, **place, "sentences": sentences}


def _write_sentence(doc: Doc, index: Index, part: Part, offset: int) -> dict[str, Any]:
    phrases = []
    for node in part.nodes:
        (start, end), phrase = index.offsets[node], index.phrases[node]
        parent = index.parents[node] - part.nodes[0]
        entry = {"start": start - offset, "end": end - offset, "label": phrase.label}
        entry["parent"] = parent if parent >= 0 else None
        confidence = {} if phrase.confidence is None else {"confidence": phrase.confidence}
        phrases.append(entry | confidence)
    leaves, (words, distances) = part.leaves(doc), index.gaps(part)
    number = {token.i: k for k, token in enumerate(leaves)}
    sentence = {
        "tokens": [[token.idx - offset, token.idx - offset + len(token)] for token in leaves],
        "tags": [index.tag(token) for token in leaves],
        "phrases": phrases,
        "words": None if words is None else [number[i] for i in words],
        "distances": distances,
    }
    if part.nodes and index.details_of(part) != NO_DETAILS:
        sentence |= _write_details(index.parse(doc, part), phrases)
    return sentence


def _write_details(parse: Parse, phrases: list[dict[str, Any]]) -> dict[str, Any]:
    """Add to each phrase what is its own, and return what is the sentence's."""
    details = parse.details
    for entry, functions in zip(phrases, parse.functions) if details.has_functions else ():
        entry["functions"] = list(functions)
    for entry, suffix in zip(phrases, details.suffixes):
        functions, index, _, _ = read_suffix(suffix)
        if index is not None:
            entry["index"] = index
        if suffix != write_suffix(functions, index):
            entry["suffix"] = suffix
    found = describe(details)
    if details.empties is not None:
        found["empties"] = [empty._asdict() for empty in details.empties]
    if details.leaves:
        found["leaves"] = [leaf._asdict() for leaf in details.leaves]
    return found


def read_record(data: dict[str, Any]) -> Doc:
    """A new Doc that holds the record's trees."""
    check_format(data.get("format") if isinstance(data, dict) else None, FORMAT, "The record")
    try:
        return _read(data["text"], data["sentences"])
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise FormatError(f"The record is damaged ({error!r}). Write it again.") from None


def _read(text: str, sentences: list[dict[str, Any]]) -> Doc:
    offsets = [pair for sentence in sentences for pair in sentence["tokens"]]
    # The text may reach past the tokens, and of that only the whitespace around them is kept.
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
        details = _read_details(sentence).moved([*at, at[-1] + 1].__getitem__)
        tree = SentenceTree(phrases, kept, sentence["distances"], details=details)
        trees.append(_checked(tree, at, sentence))
    return annotate(words, spaces, tags, trees)


def _read_details(sentence: dict[str, Any]) -> Details:
    if "origin" not in sentence:
        return NO_DETAILS
    written = sentence["origin"] == "written"
    suffixes = [
        "" if written else p.get("suffix") or write_suffix(p.get("functions", ()), p.get("index"))
        for p in sentence["phrases"]
    ]
    empties = [Empty(**empty) for empty in sentence.get("empties", ())]
    leaves = [Leaf(**leaf) for leaf in sentence.get("leaves", ())]
    return restore(sentence, suffixes, empties, leaves)


def _checked(tree: SentenceTree, leaves: list[int], sentence: dict[str, Any]) -> SentenceTree:
    names = [*sentence["tags"], *(phrase.label for phrase in tree.phrases)]
    numbers = [*(tree.distances or ()), *(phrase.confidence or 0 for phrase in tree.phrases)]
    if not all(isinstance(name, str) for name in names):
        raise TypeError("a tag or label is no string")
    if not all(isinstance(number, float | int) for number in numbers):
        raise TypeError("a distance or confidence is no number")
    roots = (find_parents(tree.phrases) or []).count(-1)
    if roots != 1 or tree.phrases[0][:2] != (leaves[0], leaves[-1] + 1):
        raise ValueError("the phrases are not one tree over the sentence's tokens")
    if tree.distances is not None and len(tree.distances) != max(len(tree.words or ()) - 1, 0):
        raise ValueError("the distances do not fit the words")
    return tree
