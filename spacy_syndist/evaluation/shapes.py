"""Shapes that the Penn Treebank all but never has."""

from ..trees import penn
from ..trees.parse import Parse

_CLAUSES = frozenset({"S", "SBAR", "SINV", "SQ", "SBARQ", "FRAG"})


def is_ill_formed(parse: Parse) -> bool:
    """Whether, with punctuation ignored, the tree has one of three shapes.

    They are an S with a verb as its child; an SBAR with no clause as its child; and a VP whose
    first child is its only VP child, with other children and no CC.
    """
    #: For each open phrase, the labels and tags of its children so far.
    stack: list[list[str]] = [[]]
    for event, i in parse.walk():
        if event == "open":
            stack[-1].append(parse.phrases[i].label)
            stack.append([])
        elif event == "close":
            if _is_ill(parse.phrases[i].label, stack.pop()):
                return True
        elif parse.tags[i] not in penn.PUNCTUATION_TAGS:
            stack[-1].append(parse.tags[i])
    return False


def _is_ill(label: str, children: list[str]) -> bool:
    if label == "S":
        return any(child.startswith(("VB", "MD")) for child in children)
    if label == "SBAR":
        return _CLAUSES.isdisjoint(children)
    if label == "VP" and len(children) > 1:
        return children[0] == "VP" and children.count("VP") == 1 and "CC" not in children
    return False
