"""What a path names: a file behind links, an open stream, or the files of a folder."""

import os
import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

_DESCRIPTOR = re.compile(r"(?:/dev|/proc/\d+(?:/task/\d+)?)/fd/(\d+)")


def real_path(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def descriptor(path: str | Path | None) -> int | None:
    """The open file that a name such as ``/dev/stdout`` stands for. No name and ``-`` are 1."""
    if path is None or str(path) == "-":
        return 1
    step = Path(path)
    for _ in range(40):
        if match := _DESCRIPTOR.fullmatch((real_path(step.parent) / step.name).as_posix()):
            return int(match[1])
        if not os.path.islink(step):
            break
        step = step.parent / step.readlink()
    return None


def is_stream(path: str | Path | None) -> bool:
    """Whether it is an open file, a device or a named pipe, none of which can be replaced."""
    if path is None or descriptor(path) is not None:
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def files_in(folder: Path) -> list[Path]:
    """Its files and links at any depth, relative to it."""
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder) for path in found)


def matches(name: Path, patterns: Collection[str]) -> bool:
    """As in a shell, ``*`` does not cross from one folder into another."""
    return any(
        len(parts) == len(name.parts) and all(map(fnmatchcase, name.parts, parts))
        for parts in (pattern.split("/") for pattern in patterns)
    )
