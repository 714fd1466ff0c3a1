from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_syndist.corpora.treebank import read_trees
from spacy_syndist.decoders.grammar import ANY, FIRST, LAST, START, TAG, ChildRules, learn_rules
from spacy_syndist.decoders.nary import NaryDecoder, Scores
from spacy_syndist.trees.parse import Phrase, find_parents, parents_first

CHAINS, TAGS = [("A",), ("B", "A"), ("B",)], ["x", "y"]
SYMBOLS = ["A", "B", TAG + "x", TAG + "y"]
CONTEXTS = [ANY, START, *SYMBOLS, *(FIRST + symbol for symbol in SYMBOLS)]
RULES = list(product("AB", CONTEXTS, [*SYMBOLS, *(symbol + LAST for symbol in SYMBOLS)]))


def random_scores(size, seed):
    rng = np.random.default_rng(seed)
    spans = sorted(combinations(range(size + 1), 2), key=lambda span: span[0] - span[1])
    labels, tags = (np.log(rng.dirichlet([1] * n, m)) for n, m in ((3, len(spans)), (2, size)))
    return Scores(np.array(spans), rng.normal(0, 3, len(spans)), labels, tags)


def brute_force(scores, grammar):
    """Every set of phrases that is well-formed under some tags, with its best score."""
    found, spans = {}, scores.spans.tolist()
    for choice in product(range(3), *[[None, 0, 1, 2]] * (len(spans) - 1)):
        chosen = [(i, chain) for i, chain in enumerate(choice) if chain is not None]
        phrases = parents_first(Phrase(*spans[i], label) for i, c in chosen for label in CHAINS[c])
        if find_parents(phrases) is None:
            continue
        score = sum(scores.logits[i] + scores.labels[i, chain] for i, chain in chosen)
        totals = [
            score + sum(row[tag] for row, tag in zip(scores.tags, tags))
            for tags in product(range(2), repeat=len(scores.tags))
            if grammar.accepts(phrases, [TAGS[tag] for tag in tags])
        ]
        if totals:
            found[tuple(phrases)] = max(totals)
    return sorted(found.items(), key=lambda item: -item[1])


@pytest.mark.heavy
@settings(max_examples=25)
@given(st.integers(1, 3), st.integers(0, 999), st.sets(st.sampled_from(RULES), max_size=9))
def test_the_k_best_equal_brute_force(size, seed, rules):
    scores, decoder = random_scores(size, seed), NaryDecoder(ChildRules(rules), CHAINS, TAGS)
    wanted = brute_force(scores, decoder.grammar)
    for k in (1, 12):
        found = decoder.search(scores, k)
        assert [tuple(tree.phrases) for tree in found] == [tree for tree, _ in wanted[:k]]
        assert [tree.score for tree in found] == pytest.approx([score for _, score in wanted[:k]])
    if greedy := decoder.greedy(scores):
        assert (greedy.phrases, greedy.tags) == (found[0].phrases, found[0].tags)
        assert greedy.score == pytest.approx(found[0].score)

    forced = decoder.search(decoder.constrain(scores, "B", {(0, min(size, 2))}), 3)
    fitting = [
        (tree, score)
        for tree, score in wanted
        if tree[0].label == "B" and (0, min(size, 2)) in {phrase[:2] for phrase in tree}
    ]
    assert [tuple(tree.phrases) for tree in forced] == [tree for tree, _ in fitting[:3]]
    assert [tree.score for tree in forced] == pytest.approx([score for _, score in fitting[:3]])


def as_steps(text):
    (tree,) = read_trees(text)
    return tree.phrases, tree.tags


@pytest.mark.parametrize(
    "wrong",
    [
        "(S (NP (NN Mills)) (VP (VP (VB grind)) (NP (NN corn))))",
        "(S (NP (NN Mills)) (VB grind) (NP (NN corn)))",
    ],
)
def test_only_a_treebank_that_is_large_enough_forbids_a_shape(wrong):
    trees = [
        as_steps("(S (NP (NN a)) (VP (VB b) (NP (NN c))))"),
        as_steps("(S (NP (NN a)) (VP (VP (VB b)) (CC and) (VP (VB c))))"),
    ]
    small, large = (ChildRules(learn_rules(trees * copies)) for copies in (1, 100))
    assert all(large.accepts(*tree) for tree in trees)
    assert small.accepts(*as_steps(wrong))
    assert not large.accepts(*as_steps(wrong))
