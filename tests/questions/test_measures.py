import pytest

from spacy_syndist import SyndistWarning, Tree

# The old keeper said that ships and gulls came back.
# He wanted to sail, but the well-known boat that he owned leaked.
# Rowing is hard.
# Not today.
PASSAGE = """
(S (NP (DT The) (JJ old) (NN keeper))
   (VP (VBD said) (SBAR (IN that) (S (NP (NNS ships) (CC and) (NNS gulls))
                                     (VP (VBD came) (ADVP (RB back)))))) (. .))
(S (S (NP (PRP He)) (VP (VBD wanted) (S (VP (TO to) (VP (VB sail)))))) (, ,) (CC but)
   (S (NP (NP (DT the) (ADJP (RB well) (HYPH -) (VBN known)) (NN boat))
          (SBAR (WHNP (WDT that)) (S (NP (PRP he)) (VP (VBD owned)))))
      (VP (VBD leaked))) (. .))
(S (S (VP (VBG Rowing))) (VP (VBZ is) (ADJP (JJ hard))) (. .))
(FRAG (RB Not) (NP (NN today)) (. .))"""


def test_the_counts_and_the_fourteen_indices():
    words = 10 + 12 + 3 + 2
    wanted = {
        "words": words,
        "sentences": 4,
        "verb_phrases": len(["said", "came", "wanted", "to", "owned", "leaked", "Rowing", "is"]),
        "clauses": len(["said", "came", "wanted", "owned", "leaked", "is", "Not today"]),
        "t_units": len(["said", "wanted", "leaked", "is", "Not today"]),
        "dependent_clauses": len(["that ships and gulls came back", "that he owned"]),
        "complex_t_units": len(["said", "leaked"]),
        "coordinate_phrases": len(["ships and gulls"]),
        "complex_nominals": len(["The old keeper", "that ships...", "the ... boat", "Rowing"]),
        **{"MLS": words / 4, "MLT": words / 5, "MLC": words / 7, "C/S": 7 / 4, "VP/T": 8 / 5},
        **{"C/T": 7 / 5, "DC/C": 2 / 7, "DC/T": 2 / 5, "T/S": 5 / 4, "CT/T": 2 / 5},
        **{"CP/T": 1 / 5, "CP/C": 1 / 7, "CN/T": 4 / 5, "CN/C": 4 / 7},
    }
    measures = Tree.from_brackets(PASSAGE).measures()
    assert {name: measures[name] for name in wanted} == wanted
    assert (measures["depth"], measures["mean_depth"]) == (6, (6 + 6 + 3 + 2) / 4)


def test_yngve_and_frazier():
    measures = Tree.from_brackets(
        "(S (NP (DT The) (JJ old) (NN ferry)) (VP (VBD left) (NP (DT the) (NN quay))) (. .))"
    ).measures()
    assert (measures["yngve"], measures["max_yngve"]) == ((3 + 2 + 1 + 1 + 1 + 0) / 6, 3)
    assert measures["frazier"] == (2.5 + 0 + 0 + 1 + 1 + 0) / 6


def test_a_treebanks_markup_counts_for_nothing():
    plain = "(S (NP (NN Tea)) (VP (VBD was) (VP (VBN made))))"
    marked = "(ROOT (S (NP-SBJ-1 (NN Tea)) (VP (VBD was) (VP (VBN made) (NP (-NONE- *-1))))))"
    assert Tree.from_brackets(marked).measures() == Tree.from_brackets(plain).measures()


def test_what_cannot_be_measured_is_none():
    assert Tree.from_brackets("(NP (NN Snow))").measures()["C/T"] is None
    assert Tree.from_brackets("").measures()["MLS"] is None
    with pytest.warns(SyndistWarning, match="supervised"):
        measures = Tree.from_brackets("(T (XX a) (T (XX b) (XX c)))").measures()
    assert [measures[name] for name in ("depth", "MLS", "clauses", "MLC")] == [2, 3, None, None]
