"""The steps that build weights: the presets, the stages on the way to them, and some variants.

A step takes the ``Builder`` and returns weights. It gets an earlier step's weights from
``builder.need``, and never imports that step's file.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from spacy_syndist.config.presets import LANGUAGES, ROBERTA
from spacy_syndist.config.settings import choose_from
from spacy_syndist.errors import SettingsError

from ..builder import Builder, Step
from . import accurate, fast, multilingual, supervised, unlabelled

STEPS: dict[str, Step] = {
    "ensemble": unlabelled.ensemble,
    "ensemble-label-free": partial(unlabelled.ensemble, label_free=True),
    "induced": partial(unlabelled.induced, teacher="ensemble"),
    "induced-label-free": partial(unlabelled.induced, teacher="ensemble-label-free"),
    "supervised-head": supervised.fit_classifier,
    "supervised-tuned": supervised.tune_encoder,
    "supervised-chat": supervised.tune_on_chat,
    "supervised-masc": supervised.tune_on_masc,
    "supervised": supervised.finish,
    "accurate": accurate.probe,
    "accurate-baseline": partial(accurate.probe, model=ROBERTA),
    "fast-draft": fast.draft,
    "fast": fast.finish,
    "multilingual-joint": multilingual.tune_jointly,
    "multilingual": multilingual.fit_neutral,
    **{f"supervised-{lang}": partial(multilingual.fit_language, lang=lang) for lang in LANGUAGES},
}


def rebuild(names: Sequence[str], mirror: str, folder: Path) -> None:
    """Build the named steps into ``folder``, with the corpora from ``mirror`` if it is given."""
    if unknown := [name for name in names if name not in STEPS]:
        advice = choose_from(unknown[0], list(STEPS))
        raise SettingsError(f"There is no preset {unknown[0]!r} to build. {advice}")
    builder = Builder(STEPS, folder, mirror)
    for name in names:
        builder.need(name)
    print(f"Wrote {folder}. To ship a preset, copy its weights to spacy_syndist/weights.")
