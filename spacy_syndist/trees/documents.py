"""A Doc for trees that came from elsewhere."""

from collections.abc import Sequence

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..text.spacing import guess_spaces
from .parse import TOP_LABEL, Parse, Phrase
from .storage import DEFAULT_KEY, SentenceTree, store
from .tagsets import guess_language


def build_doc(parses: Sequence[Parse]) -> Doc:
    """One sentence for each tree, with spaces where a typist would put them."""
    words: list[str] = []
    spaces: list[bool] = []
    trees = []
    for parse in parses:
        at, size = len(words), len(parse.tokens)
        phrases = parse.phrases or (Phrase(0, size, TOP_LABEL),)
        trees.append(
            SentenceTree([p._replace(start=at + p.start, end=at + p.end) for p in phrases])
        )
        words += parse.tokens
        spaces += [
            *guess_spaces(parse.tokens, guess_language(parse))[:-1],
            len(trees) < len(parses),
        ]
    return annotate(words, spaces, [tag for parse in parses for tag in parse.tags], trees)


def annotate(
    words: list[str], spaces: list[bool], tags: list[str], trees: Sequence[SentenceTree]
) -> Doc:
    firsts = {0, *(tree.phrases[0].start for tree in trees[1:])}
    starts = [i in firsts for i in range(len(words))]
    doc = Doc(Vocab(), words=words, spaces=spaces, tags=tags, sent_starts=starts)  # type: ignore[arg-type]
    store(doc, DEFAULT_KEY, trees)
    return doc
