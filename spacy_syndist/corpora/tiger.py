"""Reading TIGER-XML, whose graphs may have crossing branches and loose punctuation.

A discontinuous phrase keeps the stretch that holds its head (the edge ``HD``), or else its longest
stretch, and its other parts rise to the phrase around them. Whatever hangs under no phrase goes
under the lowest phrase around it. Secondary edges and the labels of edges are dropped.
"""

import io
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from itertools import groupby
from xml.etree.ElementTree import Element, ParseError, XMLParser, iterparse

from ..errors import ReadError
from ..files.progress import note
from ..text.punctuation import is_mark
from ..trees.parse import TOP_LABEL, Parse, Phrase, find_parents, parents_first

_VIRTUAL_ROOT = "VROOT"


def is_tiger(data: bytes) -> bool:
    return b"<terminals" in data or "<terminals".encode("utf-16-le") in data


def read_tiger(data: bytes, name: str, encoding: str | None = None) -> list[Parse]:
    """``encoding`` overrules the file's own declaration."""
    trees: list[Parse] = []
    counts: Counter[str] = Counter()
    try:
        for _, element in iterparse(io.BytesIO(data), ["end"], XMLParser(encoding=encoding)):
            if element.tag.rpartition("}")[2] == "s":
                place = f"{name}, sentence {element.get('id', len(trees) + 1)}"
                trees.append(_read_graph(element, place, counts))
                element.clear()
    except (ParseError, ValueError, LookupError) as error:
        raise ReadError(
            f"{name} is not well-formed XML ({error}). Mend it, or if it declares the wrong "
            "encoding, name the right one, as in --encoding cp1252."
        ) from None
    if counts.total():
        note(
            f"{name}: {counts['phrases']:,} discontinuous phrases in {counts['trees']:,} of "
            f"{len(trees):,} trees were made continuous, and {counts['marks']:,} loose "
            "punctuation marks were attached."
        )
    return [tree for tree in trees if tree.tokens]


def _read_graph(sentence: Element, place: str, counts: Counter[str]) -> Parse:
    terminals = sentence.findall(".//{*}t")
    tokens = tuple(terminal.get("word", "").strip() for terminal in terminals)
    if not all(tokens):
        raise ReadError(f"{place}: a <t> has no word. Give each one, as in <t word='Schnee'>.")
    nodes = {node.get("id", ""): node for node in sentence.findall(".//{*}nt")}
    edges = {
        name: {edge.get("idref", ""): edge.get("label") for edge in node.findall("{*}edge")}
        for name, node in nodes.items()
        if node.get("cat") != _VIRTUAL_ROOT
    }
    leaves = {terminal.get("id", ""): {i} for i, terminal in enumerate(terminals)}
    try:
        order = [name for name in TopologicalSorter(edges).static_order() if name not in leaves]
        for name in order:
            leaves[name] = {i for child in edges[name] for i in leaves[child]}
    except (CycleError, KeyError) as error:
        cause = f"{error} is no node" if isinstance(error, KeyError) else "they form a cycle"
        raise ReadError(f"{place}: the edges make no tree, since {cause}. Mend them.") from None

    marks = {i for i, token in enumerate(tokens) if is_mark(token)}
    #: For each attached leaf, all the leaves under the same top phrase.
    company = {i: leaves[name] for name in order for i in leaves[name]}
    anchors = {terminal.get("id", ""): i for i, terminal in enumerate(terminals) if i not in marks}
    phrases, broken = [], 0
    for name in (name for name in order if leaves[name]):
        own = leaves[name]
        words = sorted(company[min(own)] - marks)
        runs = [[*run] for inside, run in groupby(words, own.__contains__) if inside]
        runs = runs or [[min(own)]]
        heads = {anchors.get(child) for child, label in edges[name].items() if label == "HD"}
        kept = max(runs, key=lambda run: (not heads.isdisjoint(run), len(run)))
        anchors[name], start, end = kept[0], kept[0], kept[-1] + 1
        while start - 1 in own & marks:
            start -= 1
        while end in own & marks:
            end += 1
        phrases.append(Phrase(start, end, nodes[name].get("cat") or "X"))
        broken += len(runs) > 1
    counts.update(phrases=broken, trees=broken > 0, marks=len(marks - company.keys()))
    tags = tuple(terminal.get("pos", "") for terminal in terminals)
    return Parse(tokens, tags, _one_tree(parents_first(phrases[::-1]), len(tokens), marks))


def _one_tree(phrases: list[Phrase], size: int, marks: set[int]) -> tuple[Phrase, ...]:
    """A phrase over every word is the root. Of top phrases that interleave, the first prevails."""
    if phrases and marks.issuperset([*range(phrases[0].start), *range(phrases[0].end, size)]):
        phrases = [phrases[0]._replace(start=0, end=size), *phrases[1:]]
    else:
        phrases = [Phrase(0, size, TOP_LABEL), *phrases]
    if find_parents(phrases) is not None:
        return tuple(phrases)
    nested: list[Phrase] = []
    for phrase in phrases:
        if not any(other.start < phrase.start < other.end < phrase.end for other in nested):
            nested.append(phrase)
    return tuple(nested)
