"""The sentence as every later stage sees it."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

from spacy.attrs import ORTH, SPACY
from spacy.tokens import Doc

from .languages import LanguageRules
from .punctuation import HYPHENS, find_words
from .spacing import guess_spaces


@dataclass(frozen=True)
class Tokens:
    """A Doc's tokens as plain lists, which are many times quicker to read than ``Token``s."""

    doc: Doc
    texts: list[str]
    spaces: list[bool]

    @classmethod
    def of(cls, doc: Doc, start: int = 0, end: int | None = None) -> Self:
        keys, spaces = doc.to_array([ORTH, SPACY]).reshape(-1, 2)[start:end].T
        strings = doc.vocab.strings
        texts = [strings[int(key)] for key in keys.tolist()]
        return cls(doc, texts, spaces.astype(bool).tolist())


@dataclass(frozen=True)
class Sentence:
    """Tokens without whitespace, and which of them are words."""

    tokens: tuple[str, ...]
    spaces: tuple[bool, ...]
    words: tuple[int, ...]
    #: The Doc and each token's index in it, for sources that read another component's output.
    doc: Doc | None = field(default=None, compare=False, repr=False)
    positions: tuple[int, ...] = ()
    #: If set, the encoder sees its mask piece in place of the tokens outside this range.
    visible: tuple[int, int] | None = None

    @classmethod
    def from_tokens(cls, read: Tokens, start: int, end: int, *, all_words: bool = False) -> Self:
        texts = read.texts
        kept = tuple([i for i in range(start, end) if not texts[i].isspace()])
        tokens = tuple([texts[i] for i in kept])
        if read.doc.has_unknown_spaces:
            spaces = guess_spaces(tokens)
        elif len(kept) == end - start:
            spaces = (*read.spaces[start : end - 1], False) if kept else ()
        else:
            spaces = tuple([read.spaces[a] or b > a + 1 for a, b in pairwise(kept)])
            spaces += (False,) * bool(kept)
        words = tuple(range(len(tokens))) if all_words else find_words(tokens, spaces)
        return cls(tokens, spaces, words, read.doc, kept)

    @property
    def text(self) -> str:
        return "".join(token + " " * space for token, space in zip(self.tokens, self.spaces))

    def words_only(self) -> Self:
        """The words, joined by single spaces."""
        count = len(self.words)
        return replace(
            self,
            tokens=tuple(self.tokens[i] for i in self.words),
            spaces=tuple(i < count - 1 for i in range(count)),
            words=tuple(range(count)),
            positions=tuple(self.positions[i] for i in self.words) if self.positions else (),
        )

    def compound_gaps(self) -> list[bool]:
        """For each pair of adjacent words, whether they are typed as one: ``well-worn``."""
        if HYPHENS.isdisjoint(self.tokens):
            return [False] * (len(self.words) - 1)
        return [
            b == a + 2 and self.tokens[a + 1] in HYPHENS and not any(self.spaces[a:b])
            for a, b in pairwise(self.words)
        ]

    def clitic_gaps(self, language: LanguageRules) -> list[int]:
        """The gaps before the endings of ``won't``, ``gonna`` and a possessive."""
        return [
            gap
            for gap, (a, b) in enumerate(pairwise(self.words))
            if b == a + 1 and not self.spaces[a] and language.is_suffix(*self.tokens[a : b + 1])
        ]

    def punctuated_gaps(self) -> list[bool]:
        """For each pair of adjacent words, whether punctuation separates them."""
        gaps = zip(pairwise(self.words), self.compound_gaps())
        return [b > a + 1 and not compound for (a, b), compound in gaps]
