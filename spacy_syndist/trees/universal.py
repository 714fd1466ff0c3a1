"""Universal part-of-speech tags, from a treebank's tags and the phrases around them."""

from ..text.languages import LanguageRules
from .parse import Parse, Phrase
from .penn import bare_label
from .questions.grammars import strange_names


def universal_tags(parse: Parse, language: LanguageRules) -> list[str]:
    """One for each token, or "" where its tag is unknown or the tags are not the language's."""
    grammar, size = language.grammar, len(parse.tokens)
    if grammar is None or strange_names(set(parse.tags) - {""}, grammar.tags):
        return [""] * size
    # Parents come first, so each token is left with the lowest phrase over it.
    over = [-1] * size
    #: For a phrase and a label, where its last child with that label begins.
    children: dict[tuple[int, str], int] = {}
    phrases = [*parse.phrases, Phrase(0, size, "")]
    labels = [p.label if p.label.isalpha() else bare_label(p.label) for p in phrases]
    for number, (start, end, _, _) in enumerate(parse.phrases):
        children[over[start], labels[number]] = start
        over[start:end] = [number] * (end - start)
    found = []
    for i, (token, tag, above) in enumerate(zip(parse.tokens, parse.tags, over)):
        universal = ""
        for universal, words, under, before, last in grammar.readings.get(tag, ()):  # noqa: B007
            if not (
                (words and token.lower().replace("’", "'") not in words)
                or (under and labels[above] not in under)
                or (before and children.get((above, before), -1) < i)
                or (last and phrases[above].end != i + 1)
            ):
                break
        found.append(universal)
    return found
