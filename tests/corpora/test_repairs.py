import pytest

from spacy_syndist.corpora.repairs import repair
from spacy_syndist.trees.brackets import read_brackets, write_brackets
from spacy_syndist.trees.linking import as_node, as_parse


def repaired(text):
    return write_brackets(repair(next(read_brackets(text))))


@pytest.mark.parametrize(
    ("stray", "sound"),
    [
        ("(NP (NP (NP (NN rain))))", "(NP (NN rain))"),
        ("(VP (VP (VBZ eats)) (NP (NNS figs)))", "(VP (VBZ eats) (NP (NNS figs)))"),
        ("(PP (PP (IN in)) (NP (NN bed)))", "(PP (IN in) (NP (NN bed)))"),
        ("(VP (VP (MD may)) (VP (VB go)))", "(VP (MD may) (VP (VB go)))"),
        ("(VP (MD may) (VB go) (ADVP (RB now)))", "(VP (MD may) (VP (VB go) (ADVP (RB now))))"),
        (
            "(S (NP (PRP I)) (VBD ate) (NP (NNS figs)) (. .))",
            "(S (NP (PRP I)) (VP (VBD ate) (NP (NNS figs))) (. .))",
        ),
        ("(S (NP (PRP I)) (MD may) (VB go))", "(S (NP (PRP I)) (VP (MD may) (VP (VB go))))"),
        (
            "(SBAR (IN if) (NP (PRP I)) (VP (VBP go)))",
            "(SBAR (IN if) (S (NP (PRP I)) (VP (VBP go))))",
        ),
        ("(VP (VBZ is) (RB not) (VBN seen))", "(VP (VBZ is) (RB not) (VP (VBN seen)))"),
        ("(S (TO to) (VP (VB go)))", "(S (VP (TO to) (VP (VB go))))"),
        (
            "(S (NP (PRP I)) (VP (VBD came)) (CC and) (VP (VBD saw)))",
            "(S (NP (PRP I)) (VP (VP (VBD came)) (CC and) (VP (VBD saw))))",
        ),
        ("(NP (DT a) (NP (JJ red) (NN van)))", "(NP (DT a) (JJ red) (NN van))"),
        ("(NP (DT a) (ADJP (JJ red)) (NN van))", "(NP (DT a) (JJ red) (NN van))"),
        (
            "(NP (DT a) (NN cup) (PP (IN of) (NP (NN tea))))",
            "(NP (NP (DT a) (NN cup)) (PP (IN of) (NP (NN tea))))",
        ),
        ("(PP (TO to) (VP (VB go)))", "(S (VP (TO to) (VP (VB go))))"),
        ("(PP (IN by) (VP (VBG going)))", "(PP (IN by) (S (VP (VBG going))))"),
        (
            "(VP (VBD tried) (VP (TO to) (VP (VB go))))",
            "(VP (VBD tried) (S (VP (TO to) (VP (VB go)))))",
        ),
    ],
)
def test_each_stray_shape_is_repaired_once(stray, sound):
    assert repaired(stray) == sound == repaired(sound)


def test_a_coordination_is_left_alone():
    text = "(VP (VP (VBD ate)) (CC and) (VBD drank) (NP (NN tea)))"
    assert repaired(text) == text


def test_nodes_give_back_the_tree(golds):
    assert [as_parse(as_node(gold.tree)) for gold in golds] == [gold.tree for gold in golds]
