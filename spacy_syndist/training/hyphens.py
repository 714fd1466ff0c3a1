"""Splitting hyphenated words, which are one token in the Penn Treebank and several in spaCy."""

import re

from ..trees.parse import Parse

#: Where spaCy's English tokenizer splits.
_HYPHEN = re.compile(r"((?<=[^\W_])-(?=[^\W\d_])|(?<=\d)-(?=\d))")
_INNER_TAGS = {"and": "CC", "to": "TO", "the": "DT", "a": "DT", "of": "IN", "in": "IN", "by": "IN"}
_SINGULAR = {"NNS": "NN", "NNPS": "NNP"}


def split_hyphens(tree: Parse) -> Parse:
    """Split ``well-worn`` into three leaves side by side, with the hyphen tagged HYPH."""
    if not any("-" in token for token in tree.tokens):
        return tree
    tokens: list[str] = []
    tags: list[str] = []
    places = [0]
    for token, tag in zip(tree.tokens, tree.tags):
        parts = _HYPHEN.split(token)
        tokens += parts
        tags += [_part_tag(parts, i, tag) for i in range(len(parts))]
        places.append(len(tokens))
    phrases = (p._replace(start=places[p.start], end=places[p.end]) for p in tree.phrases)
    return Parse(tuple(tokens), tuple(tags), tuple(phrases))


def _part_tag(parts: list[str], i: int, tag: str) -> str:
    if len(parts) == 1 or not tag:
        return tag
    if i % 2:
        return "HYPH"
    if parts[i].isdigit():
        return "CD"
    if i == len(parts) - 1:
        return tag
    return (i and _INNER_TAGS.get(parts[i].lower())) or _SINGULAR.get(tag, tag)
