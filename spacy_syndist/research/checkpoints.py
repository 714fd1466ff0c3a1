"""Finished steps of a long run, kept so that it resumes after an interruption."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from .. import __version__
from ..corpora.gold import Gold
from ..encoder.loading import file_stamps
from ..files.writing import cache_folder, write_json
from ..trees.brackets import write_brackets


def checkpoint(golds: Sequence[Gold], model: str, step: object, compute: Callable[[], Any]) -> Any:
    """``compute()`` as JSON data, or what it gave before for the same trees, model and step."""
    stamps = file_stamps(model)
    digest = hashlib.sha256(json.dumps([__version__, model, stamps, step]).encode())
    for gold in golds:
        digest.update(write_brackets(gold.tree).encode())
    path = cache_folder() / "steps" / f"{digest.hexdigest()[:32]}.json"
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        write_json(path, compute())
        return json.loads(path.read_bytes())
