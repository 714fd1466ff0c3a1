"""The treebanks that the shipped weights may learn from."""

from ..corpora.catalog import public_corpus
from ..corpora.gold import Gold
from ..trees.brackets import read_brackets
from ..trees.parse import Parse
from ..trees.penn import escape

#: CRAFT's labels that the Penn Treebank's own style leaves out.
_ADDED_LABELS = ("NML", "CAPTION", "HEADING", "TITLE", "CIT", "TOP")


def in_penn_style(gold: Gold) -> Gold:
    """A tree without the brackets that only the revised guidelines draw."""
    tree = gold.tree
    kept = [p for p in tree.phrases if p.label not in _ADDED_LABELS]
    if not kept or kept[0][:2] != tree.phrases[0][:2]:
        kept.insert(0, tree.phrases[0]._replace(label="FRAG"))
    return Gold(Parse(tree.tokens, tree.tags, tuple(kept)))


def open_trees(mirror: str | None = None) -> tuple[list[Gold], list[Gold]]:
    """The training trees of MCTB and of CRAFT."""
    craft = public_corpus("craft", mirror).split("train")
    return public_corpus("mctb", mirror).split("train"), [in_penn_style(gold) for gold in craft]


def head_final(gold: Gold) -> Gold:
    """English words in the order of a head-final language, and without articles.

    Verbs and prepositions follow their objects, and phrases that modify a noun precede it.
    """
    tree = gold.tree
    #: For each open phrase, its children so far: a label, and brackets.
    stack: list[list[tuple[str, str]]] = [[]]
    for event, i in tree.walk():
        if event == "open":
            stack.append([])
        elif event == "leaf":
            if tree.tokens[i].lower() not in ("a", "an", "the"):
                stack[-1].append(("", f"({tree.tags[i]} {escape(tree.tokens[i])})"))
        elif children := stack.pop():
            label = tree.phrases[i].label
            modified = label == "NP" and children[-1][0] in ("PP", "SBAR", "VP", "S")
            if modified or label in ("VP", "PP", "SBAR"):
                children.reverse()
            stack[-1].append((label, f"({label} {' '.join(text for _, text in children)})"))
    return Gold(next(read_brackets(stack[0][0][1]))) if stack[0] else gold
