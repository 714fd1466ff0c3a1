"""Words, where a tokenizer gives only characters."""

from spacy.language import Language


def splits_characters(nlp: Language) -> bool:
    """As the tokenizer of a plain ``spacy.blank("zh")`` does."""
    return getattr(nlp.tokenizer, "segmenter", None) == "char"
