"""Text from files, folders, archives and standard input, in any usual encoding."""

import codecs
import gzip
import io
import os
import re
import sys
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NoReturn

from ..errors import LimitError, ReadError
from .foreign import refuse_by_bytes

#: For one file inside a zip or gzip. MultiNLI's largest is under half a gigabyte.
MAX_UNPACKED_BYTES = 8 * 2**30
MAX_LINE_CHARS = 50_000_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
#: A zip with one of these is an Office, OpenDocument or EPUB file, and no folder.
_DOCUMENT_PARTS = ("[Content_Types].xml", "mimetype", "Index/Document.iwa")
_ARCHIVE_ERRORS = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)


@dataclass(frozen=True)
class Source:
    """One readable file. Members of an archive are streamed and never unpacked to disk."""

    name: str
    opener: Callable[[], AbstractContextManager[Any]]
    packed: bool = False
    #: The user gave this very name, and not that of a folder or a zip around it.
    named: bool = True
    #: Where it lies, if it is a file of its own.
    file: Path | None = None

    @property
    def path(self) -> PurePosixPath:
        """The name in lower case and without ``.gz``, for choosing among files."""
        return PurePosixPath(self.name.replace("\\", "/").lower().removesuffix(".gz"))

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """The lines, each with ``\\n`` whatever the file used."""
        with self._open() as (stream, packed):
            head = stream.peek(16)[:16]
            refuse_by_bytes(self.name, head)
            codec = _choose_codec(head, encoding)
            text = io.TextIOWrapper(stream, codec, errors="surrogateescape")
            number = size = 0
            try:
                while line := text.readline(MAX_LINE_CHARS):
                    number, size = number + 1, size + len(line)
                    self._check_size(size if packed else 0)
                    if len(line) == MAX_LINE_CHARS:
                        raise LimitError(
                            f"{self.name}, line {number}: over the limit of {MAX_LINE_CHARS:,} "
                            "characters in a line. Split it."
                        )
                    if "\0" in line:
                        raise ReadError(
                            f"{self.name}, line {number}: text has no NUL bytes, but this does. "
                            "Remove them, or if it is UTF-16, add --encoding utf-16-le."
                        )
                    line.encode()  # Fails on any byte that the codec could not decode.
                    # Files joined with `cat` have a byte-order mark at each seam.
                    yield line.lstrip("\ufeff")
            except UnicodeError:
                raise ReadError(
                    f"{self.name}, line {max(number, 1)}: this is not {codec} text. If it is text, "
                    "name its encoding, as in --encoding cp1252 (Windows, Latin-1) or "
                    "--encoding utf-16-le."
                ) from None
            finally:
                if not stream.closed:
                    text.detach()

    def read_bytes(self) -> bytes:
        with self._open() as (stream, packed):
            data = bytearray()
            while chunk := stream.read(2**20):
                data += chunk
                self._check_size(len(data) if packed else 0)
            return bytes(data)

    @contextmanager
    def _open(self) -> Iterator[tuple[Any, bool]]:
        try:
            with self.opener() as raw:
                stream = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
                zipped = stream.peek(2)[:2] == b"\x1f\x8b"
                yield (gzip.GzipFile(fileobj=stream), True) if zipped else (stream, self.packed)
        except _ARCHIVE_ERRORS as error:
            raise ReadError(f"{self.name} is damaged ({error}). Get a fresh copy.") from None
        except OSError as error:
            raise _cannot_read(self.name, error) from None

    def check_deflated(self, data: bytes) -> None:
        """Make sure that zlib data is whole and under the limit, without holding it unpacked."""
        stream, size = zlib.decompressobj(), 0
        while not stream.eof:
            chunk = stream.decompress(data, 2**24)
            data, size = stream.unconsumed_tail, size + len(chunk)
            self._check_size(size)
            if not chunk and not stream.eof:
                raise zlib.error("it is cut short")

    def _check_size(self, size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"{self.name} unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes. "
                "If you trust it, unpack it yourself."
            )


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


def read_file(path: str | Path) -> bytes:
    return Source(str(path), partial(open, path, "rb")).read_bytes()


def check_encoding(encoding: str) -> str:
    """The codec's own name."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
        return codecs.lookup(encoding).name
    except LookupError:
        raise ReadError(f"{encoding!r} is no text encoding. Try utf-8, cp1252 or utf-16.") from None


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
            yield _failing(str(path), _cannot_read(str(path), error))
        except (ReadError, LimitError) as error:
            yield _failing(str(path), error)


def _in_file(path: Path) -> list[Source]:
    plain = Source(str(path), partial(open, path, "rb"), file=path)
    if not path.is_file():
        return [plain]
    with plain._open() as (stream, packed):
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
            source._check_size(member.file_size)
            if member.flag_bits & 1:
                raise ReadError(f"{source.name} is encrypted. Unpack it first.")
            sources.append(source)
    return sources


def _failing(name: str, error: Exception) -> Source:
    def fail() -> NoReturn:
        raise error

    return Source(name, fail)


def _cannot_read(name: str, error: OSError) -> ReadError:
    return ReadError(f"Cannot read {name}: {error.strerror or error}.")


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


def _choose_codec(head: bytes, encoding: str | None) -> str:
    if encoding:
        return check_encoding(encoding)
    return next((codec for bom, codec in _BOMS if head.startswith(bom)), "utf-8")
