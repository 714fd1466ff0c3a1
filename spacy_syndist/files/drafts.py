"""Hidden drafts of an output. A lock tells a live run's draft from one that a killed run left."""

import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_DRAFT = re.compile(r"\.(.*)\.[0-9a-f]{8}\.(?:part|old|lock)", re.DOTALL)
#: With a draft's dots and suffixes, this fits the usual limit of 255 bytes in a name.
_NAME_BYTES = 200


def is_draft(name: str) -> bool:
    return bool(_DRAFT.fullmatch(name))


@contextmanager
def new_draft(folder: Path, name: str) -> Iterator[Path]:
    """A free ``.part`` path for the output ``name``. It and its ``.old`` are removed at the end."""
    name = os.fsencode(name)[:_NAME_BYTES].decode(errors="ignore")
    _remove_stale(folder, name)
    while True:
        lock = folder / f".{name}.{uuid.uuid4().hex[:8]}.lock"
        try:
            with lock.open("xb") as held:
                # Some network disks have no locks. There, no draft is ever taken for stale.
                with suppress(OSError):
                    _lock(held.fileno(), wait=True)
                # Until it was locked, another run could take it for stale.
                if lock.exists():
                    try:
                        yield lock.with_suffix(".part")
                    finally:
                        _remove(lock)
                    return
        finally:
            with suppress(OSError):
                lock.unlink()


def _remove_stale(folder: Path, name: str) -> None:
    found: set[Path] = set()
    with suppress(OSError):
        matches = filter(None, map(_DRAFT.fullmatch, os.listdir(folder)))
        found = {(folder / m[0]).with_suffix(".lock") for m in matches if m[1] == name}
    for lock in found:
        with suppress(OSError):
            if sys.platform == "win32":
                lock.unlink(missing_ok=True)  # Windows refuses while a live run has it open.
            if not lock.exists():
                _remove(lock)
                continue
            with lock.open("r+b") as held:
                _lock(held.fileno(), wait=False)
                _remove(lock)
                lock.unlink()


def _lock(descriptor: int, *, wait: bool) -> None:
    if sys.platform != "win32":
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))


def _remove(lock: Path) -> None:
    for path in (lock.with_suffix(".part"), lock.with_suffix(".old")):
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()
