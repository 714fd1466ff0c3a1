import pytest

from spacy_syndist.evaluation.shapes import is_ill_formed
from spacy_syndist.trees.brackets import read_brackets


@pytest.mark.parametrize(
    ("text", "ill"),
    [
        ("(S (NP (PRP I)) (VBD ate))", True),
        ("(S (NP (PRP I)) (MD may) (VP (VB eat)))", True),
        ("(SQ (MD May) (NP (PRP I)) (VP (VB eat)))", False),
        ("(SBAR (IN if) (NP (PRP I)) (VP (VBP eat)))", True),
        ("(SBAR (IN if) (FRAG (ADJP (JJ ripe))))", False),
        ("(VP (VP (VBZ eats)) (NP (NNS figs)))", True),
        ("(VP (`` ``) (VP (VBZ eats)) (NP (NNS figs)))", True),
        ("(VP (VP (VBZ eats)) (. .))", False),
        ("(VP (VP (VBZ eats)) (CC and) (VBZ drinks))", False),
        ("(VP (VP (VBZ eats)) (, ,) (VP (VBZ drinks)))", False),
        ("(NP " * 3000 + "(S (VB go))" + ")" * 3000, True),
    ],
    ids=lambda value: str(value)[:50],
)
def test_the_three_shapes(text, ill):
    assert is_ill_formed(next(read_brackets(text))) is ill
