"""Making a statement of a relative clause, by putting its noun in the place of its pronoun."""

from ...trees.node import Node
from . import gaps, lexicon
from .anatomy import (
    PAUSES,
    Lifted,
    Statement,
    base_phrase,
    find_subject,
    find_verbs,
    forms,
    is_complete,
    is_finite,
    is_past,
    is_set_off,
    parts,
    token_before,
    tokens,
    words,
)
from .antecedents import (
    Reference,
    allows_aside,
    allows_restriction,
    find_reference,
    is_in_subject,
    is_needed,
    is_plural,
    is_predicate,
    is_rank,
    is_ranked,
)
from .scope import Scope, find_scope

_PRONOUNS = ("who", "whom", "whose", "which", "that")
#: The word that stands for each relative adverb when its noun has no preposition to bring along.
_ADVERBS = {"where": "there", "when": "then"}


def lift_relative(node: Node, scope: Scope) -> Lifted | None:
    """The statements in a relative clause, or in several that "and" joins."""
    relatives = parts(node, "SBAR") or [node]
    if node.label != "SBAR" or set(forms(*parts(node, "CC"))) - {"and", "but"}:
        return None
    aside, holder = is_set_off(node), node
    if node.parent is not None and node.parent.label == "PRN":
        holder = node.parent
    phrase = holder.parent
    noun = _antecedent(phrase, holder, aside) if phrase and phrase.label == "NP" else None
    statements = []
    for relative in relatives:
        clause = parts(relative)[-1]
        if clause.label != "S" or not is_finite(clause):
            return None
        if phrase is None or noun is None or (aside and _is_about_the_clause(relative)):
            found = _comment(relative) if aside and scope <= Scope.GENERAL else None
        elif aside:
            found = allows_aside(node, clause, noun, scope) and _fill(relative, noun, phrase, True)
        else:
            allowed = allows_restriction(phrase, clause, noun, scope)
            found = allowed and _fill(relative, noun, phrase, False)
        if not found or not is_complete(found):
            return None
        statements.append(Statement(found, words(*parts(relative)[:-1])))
    return Lifted(
        statements, bool(phrase and noun and not aside and is_needed(phrase, noun, scope))
    )


def _antecedent(phrase: Node, relative: Node, aside: bool) -> Node | None:
    """A copy of the noun phrase before the relative, up to any apposition or other relative."""
    before = [n for n in phrase.children[: phrase.children.index(relative)] if n.has_tokens]
    stops = (i for i, node in enumerate(before) if node.label in PAUSES | {"PRN", "SBAR", "-LRB-"})
    own = before[: next(stops, len(before))]
    if not words(*own) or parts(phrase, "CC", "CONJP") or len(parts(phrase, "NP")) > 1 + aside:
        return None
    if (not aside and any(node.label == "SBAR" for node in before)) or tokens(*own)[0].word == "[":
        return None
    noun = own[0].copy() if len(own) == 1 and own[0].children else None
    noun = noun or Node("NP", [node.copy() for node in own], start=own[0].start, end=own[-1].end)
    noun.suffix = ""
    return noun


def _is_about_the_clause(relative: Node) -> bool:
    """In "She sold the boat, which annoyed him", it is not the boat that annoyed him."""
    clause = parts(relative)[-1]
    if forms(relative)[0] != "which" or is_in_subject(relative) or find_subject(clause):
        return False
    return (
        find_verbs(clause)[-1].form in lexicon.CONSEQUENCES and len(find_verbs(clause)) == 1
    ) or (forms(clause)[1:2] in (["why"], ["how"], ["because"]))


def _comment(relative: Node) -> Node | None:
    """A relative that has no noun: "which annoyed him" gives "This annoyed him"."""
    opener, clause = parts(relative)[0], parts(relative)[-1].copy()
    if forms(opener) == ["where"] and find_subject(clause) and is_past(clause):
        _insert(gaps.adjunct_gap(clause), _reworded(words(opener)[0], "there"))
        return clause
    gap, verb = gaps.subject_gap(clause), find_verbs(clause)[0]
    if forms(opener) != ["which"] or not gap or verb.label == "VBP" or verb.form == "were":
        return None
    _insert(gap, Node("NP", [_reworded(words(opener)[0], "this")]))
    return clause


def _fill(relative: Node, noun: Node, phrase: Node, aside: bool) -> Node | None:
    """A copy of the relative's clause with the noun in it, unless its place is in doubt."""
    relative = relative.copy()
    clause, opener = parts(relative)[-1], parts(relative)[:-1]
    index = next((node.index for node in relative.children if node.label.startswith("WH")), None)
    relative.replace(clause, [])
    said, head = forms(*opener), forms(base_phrase(noun))[-1]
    subject = gaps.subject_gap(clause)
    if len(opener) > 1 or (
        (said or aside or subject) and not {*said} & {*_PRONOUNS, *_ADVERBS, "why"}
    ):
        return None
    if not aside and not subject and head in lexicon.CIRCUMSTANCES:
        # "The day she left" and "the reason why she left" take it for granted that she left.
        granted = is_past(clause) or head.startswith("reason")
        adverbial = said not in ([], ["that"], ["which"]) or gaps.lacks_no_object(clause, index)
        if adverbial:
            particular = find_reference(noun) in (Reference.DEFINITE, Reference.INDEFINITE)
            return clause if granted and particular else None
    partitive = len(said) > 2 and said[-2] == "of" and opener[0].label != "WHPP"
    filler = _determined(noun, clause, aside, partitive or is_predicate(phrase), bool(subject))
    if filler is None or said == ["why"]:
        return None
    if said and (said[0] in _ADVERBS or opener[0].label in ("WHPP", "PP")):
        if subject or (said[0] in _ADVERBS and not (aside or is_past(clause))):
            return None
        places = [gaps.adjunct_gap(clause)]
    elif subject:
        places = [subject] if len(said) > 1 or _agrees(noun, find_verbs(clause)[0]) else []
    else:
        # "The claim that she made" has a gap, and "the claim that she won" has none.
        content = said in ([], ["that"]) and head in lexicon.CONTENTS
        unsure = content or words(noun)[0].label == "PRP" or any(n.label == "IN" for n in opener)
        places = [] if unsure else gaps.object_gaps(clause, index)
    if said and said[0] in _ADVERBS:
        filler = _adverbial(words(*opener)[0], filler, phrase)
    elif len(said) > 1:
        filler = _piped(opener[0], filler)
    if filler is None or not places:
        return None
    for place in places:
        _insert(place, filler.copy())
    return clause


def _determined(noun: Node, clause: Node, aside: bool, known: bool, subject: bool) -> Node | None:
    """The noun with a determiner that keeps it to the things which the sentence is about.

    "She has a dog that bites" gives "The dog bites", since "A dog bites" is about all dogs.
    """
    reference, noun = find_reference(noun), noun.copy()
    base = base_phrase(noun)
    for part in parts(base)[:-1] if not aside else ():
        if any(map(is_rank, words(part))):
            part.prune()
    if not aside and is_ranked(noun):
        return None
    first, scope = words(noun)[0], find_scope(clause)
    happened = scope == Scope.ACTUAL and not known
    if reference == Reference.INDEFINITE and first.form != "another" and not happened:
        first.word = "the"
    elif reference == Reference.DEFINITE and subject and not aside and _is_open_plural(noun):
        # "The pupils who cheated" may be few of the pupils.
        if first.form == "the":
            first.word = "some"
        else:
            _insert((base, 0), Node("DT", word="some of"))
    elif reference == Reference.BARE and (not aside or known or is_past(clause)):
        if not aside and not subject and scope > Scope.GENERAL:
            return None
        if not aside or is_plural(noun):
            _insert((base_phrase(noun), 0), Node("DT", word="the" if aside else "some"))
    elif reference == Reference.COUNTED and known and aside and first.label == "CD":
        _insert((base_phrase(noun), 0), Node("DT", word="the"))
    elif reference == Reference.COUNTED and not subject and scope > Scope.GENERAL:
        return None
    return noun


def _is_open_plural(noun: Node) -> bool:
    own = words(base_phrase(noun))
    counted = any(leaf.label == "CD" or leaf.form in ("many", "few") for leaf in own)
    return own[-1].label == "NNS" and not counted


def _piped(opener: Node, noun: Node) -> Node | None:
    """A phrase such as "in which", "some of whom" or "whose son", with the noun in it."""
    opener = opener.copy()
    pronoun = next((leaf for leaf in words(opener) if leaf.form in _PRONOUNS), None)
    if pronoun is None or pronoun.parent is None or words(noun)[0].label == "PRP":
        return None
    if pronoun.form == "whose":
        if len(words(noun)) > len(words(base_phrase(noun))) + 3:
            return None
        ending = _reworded(
            pronoun, "'" if words(noun)[-1].label == "NNS" and forms(noun)[-1][-1] == "s" else "'s"
        )
        ending.label = "POS"
        pronoun.parent.replace(pronoun, [Node("NP", [noun, ending])])
    elif pronoun is words(opener)[-1]:
        pronoun.parent.replace(pronoun, [noun])
    else:
        return None
    opener.label, opener.suffix = "PP" if opener.label in ("WHPP", "PP") else "WHNP", ""
    return opener


def _adverbial(adverb: Node, noun: Node, phrase: Node) -> Node:
    """For "in Oslo, where" it is "in Oslo", and for "to Oslo, where" it is "there"."""
    before = token_before(phrase)
    if before and before.form in ("in", "at", "on", "during") and before.parent is phrase.parent:
        return Node("PP", [before.copy(), noun])
    return Node("ADVP", [_reworded(adverb, _ADVERBS[adverb.form])])


def _agrees(noun: Node, verb: Node) -> bool:
    """A verb of the other number shows that the parser chose the wrong noun."""
    head = words(base_phrase(noun))[-1]
    if verb.label == "VBZ" or verb.form == "was":
        return head.label != "NNS"
    singular = head.label in ("NN", "NNP") and not any(t.label == "CC" for t in tokens(noun))
    return head.form in lexicon.GROUPS or not (
        singular and (verb.label == "VBP" or verb.form == "were")
    )


def _reworded(leaf: Node, word: str) -> Node:
    return Node(leaf.label, word=word, start=leaf.start, end=leaf.end)


def _insert(gap: gaps.Gap, node: Node) -> None:
    gap[0].children.insert(gap[1], node)
    node.parent = gap[0]
