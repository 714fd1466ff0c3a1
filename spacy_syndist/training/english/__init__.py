"""The English data that the shipped weights learn from."""

from .derivation import derived
from .hyphens import split_hyphens
from .raw_text import raw_sentences
from .rewriting import as_chat, as_headline, as_typeset, vary
from .sources import treebanks

__all__ = [
    "as_chat",
    "as_headline",
    "as_typeset",
    "derived",
    "raw_sentences",
    "split_hyphens",
    "treebanks",
    "vary",
]
