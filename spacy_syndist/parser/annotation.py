"""Writing a sentence's result onto its Doc."""

from collections.abc import Collection, Sequence

from spacy.tokens import Doc

from ..config.presets import LANGUAGES
from ..config.recipes import INSIDE_WORD
from ..questions.universal import universal_tags
from ..scorers import Analysis
from ..text.languages import find_language, xx
from ..text.sentence import Sentence
from ..trees.parse import Parse, Phrase
from ..trees.storage import SentenceTree
from ..trees.tagsets import strange_names


def has_foreign_tags(doc: Doc, own: Collection[str], lang: str) -> bool:
    """Whether it is tagged in another tag set, as spaCy's Japanese tokenizer tags every Doc.

    spaCy's English tags are the English parsers', so any others there are the user's own choice.
    """
    if not own or not doc.has_annotation("TAG") or not (lang in LANGUAGES or _are_universal(own)):
        return False
    tags = {token.tag_ for token in doc if not token.is_space} - {""}
    return bool(strange_names(tags, set(own)))


def _are_universal(tags: Collection[str]) -> bool:
    return bool(tags) and xx.GRAMMAR.tags.issuperset(tag for tag in tags if tag != INSIDE_WORD)


def in_doc(sentence: Sentence, analysis: Analysis, *, keep_tags: bool = False) -> SentenceTree:
    """The tree in the Doc's token indices."""
    at = sentence.positions
    phrases = [Phrase(at[a], at[b - 1] + 1, label, p) for a, b, label, p in analysis.phrases]
    tags = (analysis.tags or [""] * len(at)) if keep_tags else None
    details = analysis.details.moved([*at, at[-1] + 1].__getitem__)
    return SentenceTree(phrases, [at[i] for i in sentence.words], analysis.distances, tags, details)


def set_tags(
    doc: Doc, pairs: Sequence[tuple[Sentence, Analysis]], own: Collection[str], lang: str
) -> None:
    """Tags if the Doc has none, and likewise parts of speech, which follow from the Doc's tags.

    If the parser's ``own`` tags are the universal ones, they are the parts of speech.
    """
    has_tags, has_pos = doc.has_annotation("TAG"), doc.has_annotation("POS")
    is_universal = _are_universal(own)
    for sentence, analysis in pairs:
        if not analysis.tags:
            continue
        tokens = [doc[position] for position in sentence.positions]
        if not has_tags:
            for token, tag in zip(tokens, analysis.tags):
                token.tag_ = tag
        if is_universal and not has_pos:
            for token, tag in zip(tokens, analysis.tags):
                token.pos_ = tag
        elif not has_pos:
            tags = tuple([token.tag_ for token in tokens] if has_tags else analysis.tags)
            parse = Parse(sentence.tokens, tags, tuple(analysis.phrases))
            for token, pos in zip(tokens, universal_tags(parse, find_language(lang))):
                token.pos_ = pos
