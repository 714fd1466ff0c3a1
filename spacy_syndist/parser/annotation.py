"""Writing a sentence's result onto its Doc."""

from collections.abc import Collection, Sequence

from spacy.tokens import Doc

from ..config.presets import LANGUAGES
from ..questions.universal import universal_tags
from ..scorers import Analysis
from ..text.languages import find_language
from ..text.sentence import Sentence
from ..trees.parse import Parse, Phrase
from ..trees.storage import SentenceTree
from ..trees.tagsets import strange_names


def has_foreign_tags(doc: Doc, own: Collection[str], lang: str) -> bool:
    """Whether it is tagged in another tag set, as spaCy's Japanese tokenizer tags every Doc.

    spaCy's English tags are the parser's, so any others there are the user's own choice.
    """
    if lang not in LANGUAGES or not own or not doc.has_annotation("TAG"):
        return False
    return bool(strange_names({token.tag_ for token in doc if not token.is_space} - {""}, set(own)))


def in_doc(sentence: Sentence, analysis: Analysis, *, keep_tags: bool = False) -> SentenceTree:
    """The tree in the Doc's token indices."""
    at = sentence.positions
    phrases = [Phrase(at[a], at[b - 1] + 1, label, p) for a, b, label, p in analysis.phrases]
    tags = (analysis.tags or [""] * len(at)) if keep_tags else None
    details = analysis.details.moved([*at, at[-1] + 1].__getitem__)
    return SentenceTree(phrases, [at[i] for i in sentence.words], analysis.distances, tags, details)


def set_tags(doc: Doc, pairs: Sequence[tuple[Sentence, Analysis]], lang: str) -> None:
    """Tags if the Doc has none, and likewise parts of speech, which follow from the Doc's tags."""
    has_tags, has_pos = doc.has_annotation("TAG"), doc.has_annotation("POS")
    for sentence, analysis in pairs:
        if not analysis.tags:
            continue
        tokens = [doc[position] for position in sentence.positions]
        if not has_tags:
            for token, tag in zip(tokens, analysis.tags):
                token.tag_ = tag
        if not has_pos:
            tags = tuple([token.tag_ for token in tokens] if has_tags else analysis.tags)
            parse = Parse(sentence.tokens, tags, tuple(analysis.phrases))
            for token, pos in zip(tokens, universal_tags(parse, find_language(lang))):
                token.pos_ = pos
