"""What a span head takes from its treebank: labels, tags and shapes."""

from collections import Counter
from collections.abc import Sequence

from ..config.recipes import SpanRecipe
from ..decoders.grammar import learn_rules
from ..trees.parse import Phrase
from .examples import TreeExample


def fit_to_treebank(recipe: SpanRecipe, examples: Sequence[TreeExample]) -> SpanRecipe:
    """A chain that is seen once is learnt as its top label. A teacher's trees add nothing."""
    gold = [example for example in examples if not example.chances]
    # Copies of a tree are no further evidence of what the treebank lacks.
    trees = {
        (tuple(example.chains().items()), tuple(example.tags[i] for i in example.sentence.words))
        for example in gold
    }
    counts = Counter(chain for chains, _ in trees for _, chain in chains)
    labels = {chain if count > 1 else chain[:1] for chain, count in counts.items()}
    forbidden = learn_rules(
        ([Phrase(*span, label) for span, chain in chains for label in chain], tags)
        for chains, tags in trees
    )
    tags = {tag for example in gold for tag in example.tags if tag}
    own = {"labels": tuple(sorted(labels)), "tags": tuple(sorted(tags)), "forbidden": forbidden}
    return recipe.model_copy(update=own | {"binary": False, "calibration": (1.0, 0.0)})
