"""Universal part-of-speech tags, from a treebank's tags and the phrases around them."""

from ..text.languages import LanguageRules
from ..text.languages.grammar import NUMBER
from ..trees.parse import Parse, Phrase
from ..trees.penn import bare_label
from ..trees.tagsets import strange_names


def universal_tags(parse: Parse, language: LanguageRules) -> list[str]:
    """One for each token, or "" where its tag is unknown or the tags are not the language's."""
    grammar, size = language.grammar, len(parse.tokens)
    if grammar is None or strange_names(set(parse.tags) - {""}, grammar.tags):
        return [""] * size
    # Parents come first, so each token is left with the lowest phrase over it.
    over = [-1] * size
    #: For a phrase and a label or tag, where its last child of that name begins.
    children: dict[tuple[int, str], int] = {}
    phrases = [*parse.phrases, Phrase(0, size, "")]
    labels = [p.label if p.label.isalpha() else bare_label(p.label) for p in phrases]
    for number, (start, end, _, _) in enumerate(parse.phrases):
        children[over[start], labels[number]] = start
        over[start:end] = [number] * (end - start)
    children.update(zip(zip(over, parse.tags), range(size)))
    found = []
    for i, (token, tag, above) in enumerate(zip(parse.tokens, parse.tags, over)):
        universal, rows = "", grammar.readings.get(tag, ())
        for universal, words, under, before, beside, last in rows:  # noqa: B007
            if not (
                (words and _form(token) not in words)
                or (under and labels[above] not in under)
                or (before and all(children.get((above, name), -1) <= i for name in before))
                or (beside and all((above, name) not in children for name in beside))
                or (last and phrases[above].end != i + 1)
            ):
                break
        found.append(universal)
    return found


def _form(token: str) -> str:
    number = token[0].isdecimal() and token[-1].isdecimal()
    return NUMBER if number else token.lower().replace("’", "'")
