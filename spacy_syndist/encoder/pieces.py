"""From a sentence's tokens to the encoder's pieces."""

import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ..text.sentence import Sentence


@dataclass(frozen=True)
class Pieces:
    """Piece ids without special tokens. Token t has ``ids[first[t]:stop[t]]``, never empty."""

    ids: NDArray[np.int64]
    first: NDArray[np.int64]
    stop: NDArray[np.int64]


class Splitter:
    """A private copy of a fast tokenizer that cuts nothing and adds nothing."""

    def __init__(self, tokenizer: Any) -> None:
        self._backend = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        self._backend.no_truncation()
        self._backend.no_padding()
        self._backend.encode_special_tokens = True
        probe = self._backend.encode("a")
        plain = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self.prefix: list[int] = probe.ids[: plain[0]]
        self.suffix: list[int] = probe.ids[plain[-1] + 1 :]
        self.mask: int | None = tokenizer.mask_token_id
        self.pad: int = tokenizer.pad_token_id or 0
        self._unknown: int = next(
            i for i in (tokenizer.unk_token_id, tokenizer.eos_token_id, self.pad) if i is not None
        )
        self._special = frozenset(tokenizer.all_special_ids)

    def __call__(self, sentence: Sentence, *, spaced: bool, lone_spaces: bool = True) -> Pieces:
        gaps = [False, *(spaced or space for space in sentence.spaces[:-1])]
        # An accent may be typed as part of its letter or after it, and encoders know the first.
        tokens = (unicodedata.normalize("NFC", token) for token in sentence.tokens)
        parts = [" " * gap + token for gap, token in zip(gaps, tokens)]
        encoding = self._backend.encode("".join(parts), add_special_tokens=False)
        # Unigram vocabularies can spell a special token even when told to split them.
        ids = np.array([self._unknown if i in self._special else i for i in encoding.ids], np.int64)
        offsets = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2)
        if not lone_spaces:
            kept = ~_are_lone_spaces(encoding.tokens)
            ids, offsets = ids[kept], offsets[kept]
        # Each token owns the space before it, so that a piece of only that space is its own.
        ends = np.cumsum([len(part) for part in parts])
        starts = np.concatenate([[0], ends[:-1]])
        piece_starts = np.maximum.accumulate(offsets[:, 0])
        piece_ends = np.maximum.accumulate(offsets[:, 1])
        first = np.searchsorted(piece_ends, starts, side="right")
        stop = np.searchsorted(piece_starts, ends, side="left")
        empty = stop <= first
        if empty.any():
            ids = np.insert(ids, first[empty], self._unknown)
            stop = np.where(empty, first, stop) + np.cumsum(empty)
            first = first + np.cumsum(empty) - empty
        if sentence.visible is not None and self.mask is not None:
            start, end = sentence.visible
            ids[: first[start]] = ids[stop[end - 1] :] = self.mask
        return Pieces(ids, first, stop)


def _are_lone_spaces(pieces: list[str]) -> NDArray[np.bool_]:
    pairs = zip(pieces, [*pieces[1:], ""])
    return np.array(
        [piece == "▁" and after.lower() == after.upper() for piece, after in pairs], bool
    )
