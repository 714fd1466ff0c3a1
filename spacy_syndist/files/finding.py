"""The files that a name stands for: itself, those in a folder or zip, or standard input."""

import os
import re
import sys
import zipfile
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn

from ..errors import LimitError, ReadError
from .reading import Source, cannot_read

#: A zip with one of these is an Office, OpenDocument or EPUB file, and no folder.
_DOCUMENT_PARTS = ("[Content_Types].xml", "mimetype", "Index/Document.iwa")


def walk(path: str | Path) -> list[Source]:
    """Every file at ``path`` but the hidden ones, once each, with ``ch2`` before ``ch10``.

    ``-`` is standard input. In a folder, what cannot be opened fails only when it is read.
    """
    if str(path) == "-":
        return [Source("stdin", lambda: nullcontext(sys.stdin.buffer))]
    path = Path(os.path.expanduser(path))
    if os.path.isdir(path):
        found = [replace(source, named=False) for source in _in_folder(path)]
    elif os.path.exists(path):
        found = _in_file(path)
    else:
        raise ReadError(f"{path} does not exist. Check the path.")
    if not found:
        raise ReadError(f"{path} holds no files to read. Check the path.")
    return sorted(found, key=lambda source: [_natural(part) for part in source.path.parts])


def find_sources(path: str | Path, suffixes: Collection[str] | None = None) -> list[Source]:
    """The files of a corpus: ``walk``, without the READMEs, licences and logs beside them.

    Files without one of the ``suffixes`` are passed over too, if any file has one.
    """
    found = [source for source in walk(path) if source.named or not _is_note(source.path)]
    if not found:
        raise ReadError(f"{path} holds no files to read. Check the path.")
    return [source for source in found if suffixes and source.path.suffix in suffixes] or found


def _in_folder(top: Path) -> Iterator[Source]:
    """Links come last, so that a file with two names goes by its own."""
    seen, pending = set(), deque([top])
    while pending:
        path = pending.popleft()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            if path.is_dir():
                for child in sorted(path.iterdir()):
                    if not _is_hidden(child.name):
                        (pending.append if child.is_symlink() else pending.appendleft)(child)
            elif path.is_file():
                yield from _in_file(path)
            else:
                raise ReadError(f"{path} is a broken link, a pipe or a device. Mend or remove it.")
        except OSError as error:
            yield _failing(str(path), cannot_read(str(path), error))
        except (ReadError, LimitError) as error:
            yield _failing(str(path), error)


def _in_file(path: Path) -> list[Source]:
    plain = Source(str(path), partial(open, path, "rb"), file=path)
    if not path.is_file():
        return [plain]
    with plain.open() as (stream, packed):
        if packed or (stream.read(4) != b"PK\x03\x04" and path.suffix.lower() != ".zip"):
            return [plain]
        with zipfile.ZipFile(path) as archive:
            members = [m for m in archive.infolist() if m.filename[-1:] not in "/"]
    if any(member.filename in _DOCUMENT_PARTS for member in members):
        return [plain]
    sources = []
    for member in members:
        if not any(map(_is_hidden, PurePosixPath(member.filename).parts)):
            opener = partial(_open_member, path, member)
            source = Source(f"{path}/{member.filename}", opener, packed=True, named=False)
            source.check_size(member.file_size)
            if member.flag_bits & 1:
                raise ReadError(f"{source.name} is encrypted. Unpack it first.")
            sources.append(source)
    return sources


def _failing(name: str, error: Exception) -> Source:
    def fail() -> NoReturn:
        raise error

    return Source(name, fail)


@contextmanager
def _open_member(path: Path, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    with zipfile.ZipFile(path) as archive, archive.open(member) as stream:
        yield stream


def _is_hidden(name: str) -> bool:
    """Also what operating systems and word processors leave in folders."""
    litter = name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
    return litter or name.startswith((".", "~$"))


def _is_note(path: PurePosixPath) -> bool:
    return path.stem in ("readme", "license", "licence") or path.suffix == ".log"


def _natural(name: str) -> list[str | int]:
    return [int(run) if i % 2 else run for i, run in enumerate(re.split(r"(\d{1,99})", name))]
