"""``presets``: the recipes of the shipped weights."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..bulk.record import Record
from ..config.settings import SHIPPED, choose_from
from ..corpora.catalog import public_corpus
from ..corpora.gold import Gold
from ..errors import SettingsError
from ..files.progress import note
from ..files.writing import atomic_write
from ..parser.pipelines import blank
from ..scorers.weights import Weights
from .batches import seeded
from .english import (
    as_chat,
    as_headline,
    as_typeset,
    head_final,
    in_penn_style,
    without_articles,
)
from .examples import make_examples, with_split_hyphens
from .job import Job
from .methods import train_supervised
from .plan import MULTILINGUAL, Plan

#: These use no tree at all. They do not ship: the docs report them beside the presets.
LABEL_FREE = ("ensemble-label-free", "induced-label-free")


def rebuild(names: Sequence[str], mirror: str, folder: Path) -> None:
    known = (*SHIPPED, *LABEL_FREE)
    for name in set(names) - set(known):
        raise SettingsError(f"There is no preset {name!r} to build. {choose_from(name, known)}")
    mctb = public_corpus("mctb", mirror)
    general = mctb.split("train") + mctb.split("validation")
    biomedical = [in_penn_style(gold) for gold in public_corpus("craft", mirror).split("train")]
    for name in names:
        note(f"Building {name}")
        with atomic_write(folder / f"{name}.safetensors") as draft:
            draft.write_bytes(_build(name, general, biomedical).to_bytes())
    print(f"Wrote {folder}. To ship a preset, copy its file to spacy_syndist/weights.")


def _build(name: str, general: list[Gold], biomedical: list[Gold]) -> Weights:
    nlp = blank("en")
    trees = [] if name in LABEL_FREE else general
    if name.startswith("ensemble"):
        return Job("ensemble", Plan(), trees).fit(nlp)
    if name.startswith("induced"):
        texts = (gold.to_doc(nlp.vocab).text for gold in _varied(general) + biomedical)
        records = [Record(i, text, one_sentence=True) for i, text in enumerate(texts)]
        return Job("induced", Plan(), trees, records).fit(nlp)
    with seeded(0):
        if name == "supervised":
            examples = make_examples(with_split_hyphens(_varied(general)) + biomedical)
            return _halved(train_supervised(Plan(epochs=18), examples, size=384))
        examples = make_examples(
            [*general, *map(without_articles, general), *map(head_final, general)]
        )
        plan = Plan(MULTILINGUAL, "xx", layers=(4, 6, 8), epochs=4)
        return _halved(_unlabelled(train_supervised(plan, examples, centred=True)))


def _varied(golds: list[Gold]) -> list[Gold]:
    """Add copies in ways of writing that the treebanks lack."""
    typeset = [copy for gold in golds[1::2] if (copy := as_typeset(gold)) != gold]
    short = [gold for gold in golds if len(gold.words) <= 16]
    return [
        *golds,
        *typeset,
        *map(as_chat, golds[::8] + short[::2]),
        *map(as_headline, short[1::4]),
    ]


def _halved(weights: Weights) -> Weights:
    return replace(weights, tensors={name: value.half() for name, value in weights.tensors.items()})


def _unlabelled(weights: Weights) -> Weights:
    """English labels and tags help in training, and would be wrong for other languages."""
    tensors = {k: v for k, v in weights.tensors.items() if not k.startswith(("label.", "tag."))}
    recipe = {**weights.recipe, "labels": [], "tags": [], "binary": True}
    return replace(weights, recipe=recipe, tensors=tensors)
