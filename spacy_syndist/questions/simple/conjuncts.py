"""Dividing coordinated clauses and verb phrases, where each conjunct is true alone."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ...trees.node import Node
from . import lexicon
from .anatomy import (
    CLAUSES,
    FINITE,
    PUNCTUATION,
    VERBS,
    Statement,
    find_subject,
    find_verbs,
    forms,
    is_complete,
    is_finite,
    is_past,
    is_set_off,
    joins_clauses,
    parts,
    spine,
    tokens,
    words,
)
from .scope import (
    Scope,
    find_complement,
    find_scope,
    is_attribution,
    is_condition,
    is_report,
    members,
    quantifiers,
)

#: These assert both of their conjuncts.
_BOTH = frozenset({"", "and", "&", "but", "yet", "so", "for", "but also", "and so", "and yet"})
_OPENERS = ("both", "not only", "not just")
_SHARE = re.compile(r"%|percent|cent|half|majority|minority|thirds?|quarters?")


@dataclass
class _Conjunct:
    head: Node
    #: The head, and the adjuncts beside it that are its alone.
    nodes: list[Node]
    #: The conjunction and punctuation before it.
    joint: list[Node]

    @property
    def conjunction(self) -> str:
        return " ".join(forms(*self.joint))

    @property
    def marks(self) -> set[str]:
        return {leaf.word for leaf in tokens(*self.joint)}

    @property
    def members(self) -> list[Node]:
        """Its verbs, arguments and adjuncts."""
        beside = [node for node in self.nodes if node is not self.head and words(node)]
        return [*members(self.head), *beside]


def divide(statement: Statement) -> list[Statement]:
    """The statements in the highest coordination, cut wherever that is safe. It may give none."""
    top, path = statement.top, []
    for node in spine(top):
        path.append(node)
        if len(heads := _heads(node)) > 1:
            break
    else:
        return []
    if top.label == "NP":
        return []
    conjuncts = _group(node, heads)
    own = {part for conjunct in conjuncts for part in (*conjunct.nodes, *conjunct.joint)}
    openers = {part for part in parts(node) if " ".join(forms(part)) in _OPENERS} - own
    shared = [
        part for above in path for part in parts(above) if part not in {*own, *path, *openers}
    ]
    cuts = [
        at
        for at in range(1, len(conjuncts))
        if _distributes(top, conjuncts, at, shared) and _is_independent(conjuncts, at, shared)
    ]
    if not cuts or (openers and len(cuts) < len(conjuncts) - 1):
        return []
    statements = []
    for start, end in pairwise([0, *cuts, len(conjuncts)]):
        run = conjuncts[start:end]
        wanted = {part for c in run for part in (*c.nodes, *c.joint)} - {*run[0].joint}
        twins = dict(zip(top.nodes(), (copy := top.copy()).nodes()))
        for part in (own - wanted) | openers | _unshared(top, run, conjuncts, shared):
            twins[part].prune()
        statements.append(Statement(copy, words(*run[0].joint) or statement.marker))
    return statements


def _heads(node: Node) -> list[Node]:
    """The conjuncts among a phrase's children: clauses, verb phrases, or bare verbs."""
    if node.label != "VP":
        return parts(node, *CLAUSES, "FRAG") if joins_clauses(node) else []
    verbs, phrases, own = parts(node, *VERBS), parts(node, "VP"), parts(node)
    if not verbs or (phrases and not any(map(is_finite, phrases)) and len(verbs) == 1):
        return phrases
    joined = len(verbs) > 1 and own[own.index(verbs[-1]) - 1].label == "CC"
    return verbs if joined and not phrases else []


def _group(node: Node, heads: list[Node]) -> list[_Conjunct]:
    """What stands between two conjuncts belongs to the one on its side of the conjunction."""
    conjuncts = [_Conjunct(heads[0], [heads[0]], [])]
    for left, right in pairwise(heads):
        between = node.children[node.children.index(left) + 1 : node.children.index(right)]
        joint = [child for child in between if _is_joint(child)]
        cut = next((child for child in joint if child.label not in PUNCTUATION), None)
        at = between.index(cut or joint[0]) if joint else 0
        conjuncts[-1].nodes += [child for child in between[:at] if child not in joint]
        after = [child for child in between[at:] if child not in joint]
        conjuncts.append(_Conjunct(right, [*after, right], joint))
    return conjuncts


def _is_joint(node: Node) -> bool:
    return node.label in ("CC", "CONJP", ",", ":", ".") or forms(node) in (["so"], ["for"], ["yet"])


def _distributes(top: Node, conjuncts: list[_Conjunct], at: int, shared: list[Node]) -> bool:
    """Whether the conjunction and the shared words let each conjunct be asserted."""
    conjunctions = {conjunct.conjunction for conjunct in conjuncts}
    if not conjuncts[-1].conjunction:
        # A parser may bracket "eat, drink or sleep" as "eat, (drink or sleep)".
        conjunctions |= {*forms(*parts(conjuncts[-1].head, "CC"))}
    over = [word for node in shared for word in quantifiers(node)]
    limits = [word for word in over if word in lexicon.RESTRICTORS]
    if not lexicon.COLLECTIVES.isdisjoint(forms(top)) or "either" in over:
        return False
    if conjunctions - {""} and conjunctions <= {"", "or", "nor"}:
        # "Did not sing or dance" denies both, but only if the negation comes before them.
        before = [node for node in shared if node.start < conjuncts[0].head.start]
        denied = len(limits) == 1 and limits[0] in lexicon.NEGATIONS - {"neither", "nor"}
        direct = any(limits[0] in quantifiers(node) for node in before if denied)
        return direct and conjuncts[0].head.label not in CLAUSES and "all" not in over
    subject = find_subject(top)
    counted = subject in shared and subject and any(map(_SHARE.fullmatch, quantifiers(subject)))
    bounded = re.search(r"\b(at most|up to)\b", " ".join(forms(*shared)))
    parted = conjunctions <= _BOTH or (";" in conjuncts[at].marks and not conjuncts[at].conjunction)
    return parted and not (limits or counted or bounded)


def _is_independent(conjuncts: list[_Conjunct], at: int, shared: list[Node]) -> bool:
    """Whether the conjuncts before and after a cut are whole, and neither governs the other."""
    left, right = conjuncts[at - 1], conjuncts[at]
    if right.head.word:
        objects = any(n.label in ("NP", "S", "SBAR") and n.start > right.head.start for n in shared)
        lone = any(c.head.form in lexicon.INTRANSITIVES | {"try"} for c in conjuncts[:-1])
        return all(len(c.nodes) == 1 for c in conjuncts) and not (objects and lone)
    if not (is_complete(left.head) and is_complete(right.head)):
        return False
    if right.head.label == "VP":
        has_own_modal = forms(right.head)[0] in ("can", "cannot") and not is_finite(right.head)
        if is_finite(left.head) != is_finite(right.head) or has_own_modal:
            return False
    elif any(_is_subordinate(c.head) for c in conjuncts) or not _are_main_clauses(left, right):
        return False
    return all(_ends_before(earlier, right) for earlier in conjuncts[:at]) and not any(
        _reaches_back(later, left) for later in conjuncts[at:]
    )


def _is_subordinate(clause: Node) -> bool:
    """Whether it only frames its neighbours: "had she known", "she said" or "the more it rains"."""
    first = words(clause)[:2]
    compares = first[0].form == "the" and first[-1].label in ("JJR", "RBR")
    return compares or is_report(clause) or clause.label in ("SINV", "SQ", "SBARQ")


def _are_main_clauses(left: _Conjunct, right: _Conjunct) -> bool:
    """Each is a statement or a command. "Move and I shoot" is a condition, so it is neither."""
    states = [is_finite(c.head) and find_subject(c.head) is not None for c in (left, right)]
    commands = [find_verbs(c.head)[0].label == "VB" for c in (left, right)]
    you = forms(left.head)[0] == "you" and find_verbs(left.head)[0].label == "VBP"
    if (
        (commands[0] or (you and right.conjunction == "and"))
        and states[1]
        and ";" not in right.marks
    ):
        return False
    quotes = tokens(*right.nodes)[0].label == "``"
    return (states[0] or commands[0]) and (states[1] or commands[1]) and not quotes


def _ends_before(left: _Conjunct, right: _Conjunct) -> bool:
    """Whether nothing in an earlier conjunct may extend over a later one."""
    verbs, marks = find_verbs(right.head), right.marks
    if any(map(is_attribution, left.members)):
        return False
    if any(map(is_condition, left.members)):
        # "If it rains, we will stay, but the roof is sound" changes from what will be to what is.
        modal = [any(v.label == "MD" for v in find_verbs(c.head)) for c in (left, right)]
        contrasts = right.conjunction == "but" or ";" in marks
        if modal != [True, False] or not contrasts or right.head.label == "VP":
            return False
    if right.conjunction == "so" and verbs[0].label == "MD":
        return "," in marks and verbs[0].form not in ("can", "could", "would", "might", "may")
    if ":" in marks and not (lexicon.REPORTS | lexicon.CONTENTS).isdisjoint(forms(left.head)):
        return False
    if left.head.label == "VP":
        first = words(left.head)[0]
        scopes = (
            first.label not in FINITE and first.form in lexicon.RESTRICTORS | lexicon.FREQUENCIES
        )
        if scopes and right.conjunction in ("", "and"):
            return False
    if (complement := find_complement(left.head)) and verbs[-1].form not in lexicon.REPORTS:
        before = {leaf.form for leaf in words(left.head) if leaf.start < complement.start}
        reported = not before.isdisjoint(lexicon.REPORTS | lexicon.CONTENTS | lexicon.NEGATIONS)
        joins = right.conjunction in ("", "and")
        return ";" in marks or (bool(marks - {"and", "but", ":"}) and not (reported and joins))
    return True


def _reaches_back(right: _Conjunct, left: _Conjunct) -> bool:
    """Whether a condition or a source in a later conjunct may cover an earlier one too."""
    start = min((verb.start for verb in find_verbs(right.head)), default=right.head.start)
    for node in right.members:
        quotes = node.label in CLAUSES or node.label == "PRN"
        trailing = node.start > start and node.label not in ("ADVP", "RB")
        if (is_attribution(node) and (quotes or trailing)) or forms(node) == ["otherwise"]:
            return True
        if is_condition(node) and trailing and not (is_past(left.head) > is_past(right.head)):
            return True
    return False


def _unshared(
    top: Node, run: list[_Conjunct], conjuncts: list[_Conjunct], shared: list[Node]
) -> set[Node]:
    """The adjuncts at the far end of the coordination, which need not hold of these conjuncts.

    "In 1990 she moved to Oslo and wrote a book" does not say when she wrote it. They are left
    out only where the statement is true without them.
    """
    first, last, own = conjuncts[0].head, conjuncts[-1].head, run[0].head
    if first.word or len(run) > 1 or find_scope(top) > Scope.UNREAL:
        return set()
    far = {
        node
        for node in shared
        if node.label in ("PP", "ADVP", "SBAR", "S", "NP")
        and node is not find_subject(top)
        and (own is not first if node.start < first.start else own is not last and is_set_off(node))
    }
    scope = find_scope(own if is_finite(own) else top)
    if scope > (Scope.GENERAL if is_past(first) != is_past(own) else Scope.ACTUAL):
        return {node for node in far if " ".join(forms(node)) in lexicon.STAGES}
    scoping = lexicon.FREQUENCIES | lexicon.UNIVERSALS | lexicon.RESTRICTORS
    return {node for node in far if quantifiers(node).isdisjoint(scoping)}
