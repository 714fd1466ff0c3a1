"""Building a Doc for trees that came from a file or a string."""

from collections.abc import Sequence

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import check_characters
from ..text.spacing import guess_spaces
from .parse import Parse
from .storage import DEFAULT_KEY, SentenceTree, store
from .tagsets import guess_language


def build_doc(parses: Sequence[Parse]) -> Doc:
    """One sentence for each tree, with spaces where a typist would put them."""
    words: list[str] = []
    spaces: list[bool] = []
    trees = []
    for parse in parses:
        trees.append(SentenceTree.of(parse, range(len(words), len(words) + len(parse.tokens))))
        words += parse.tokens
        spaces += guess_spaces(parse.tokens, guess_language(parse))[:-1]
        spaces.append(len(trees) < len(parses))
    return annotate(words, spaces, [tag for parse in parses for tag in parse.tags], trees)


def annotate(
    words: list[str],
    spaces: list[bool],
    tags: list[str],
    trees: Sequence[SentenceTree],
    vocab: Vocab | None = None,
) -> Doc:
    """A Doc of these tokens that holds the trees, and has a sentence for each."""
    check_characters("".join([*words, *tags]))
    firsts = {0, *(tree.phrases[0].start for tree in trees[1:])}
    starts = [i in firsts for i in range(len(words))]
    vocab = Vocab() if vocab is None else vocab
    doc = Doc(vocab, words=words, spaces=spaces, tags=tags, sent_starts=starts)  # type: ignore[arg-type]
    store(doc, DEFAULT_KEY, trees)
    return doc
