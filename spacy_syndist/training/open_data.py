"""The treebanks that the shipped weights may learn from."""

from ..corpora.catalog import public_corpus
from ..corpora.gold import Gold
from ..trees.parse import Parse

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
