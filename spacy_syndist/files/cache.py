"""Finished steps of a long run, kept so that it resumes after an interruption."""

import hashlib
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from .. import __version__
from .writing import cache_folder, write_json


def cache_path(folder: str, identity: Iterable[object], suffix: str) -> Path:
    """A file of its own for each ``identity``, whose items are told apart by their ``repr``."""
    digest = hashlib.sha256(__version__.encode())
    for item in identity:
        digest.update(repr(item).encode(errors="backslashreplace"))
    return cache_folder() / folder / (digest.hexdigest()[:32] + suffix)


def cached_json(identity: Iterable[object], compute: Callable[[], Any]) -> Any:
    """``compute()`` as JSON data, or what it gave before for the same identity."""
    path = cache_path("steps", identity, ".json")
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        write_json(path, compute())
        return json.loads(path.read_bytes())
