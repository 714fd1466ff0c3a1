"""The steps of a study, each computed once."""

from collections.abc import Callable, Sequence
from typing import Any

from ..corpora.gold import Gold
from ..encoder.pretrained import load_config
from ..encoder.spec import EncoderSpec
from ..files.cache import cached_json


def checkpoint(golds: Sequence[Gold], model: str, step: object, compute: Callable[[], Any]) -> Any:
    """``compute()`` as JSON data, or what it gave before for the same trees, model and step."""
    spec = EncoderSpec(model)
    load_config(spec)  # The fingerprint has a revision only once something has been downloaded.
    return cached_json([spec.fingerprint(), step, *golds], compute)
