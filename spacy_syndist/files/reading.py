"""Text from files, folders, archives and standard input, in any usual encoding."""

import codecs
import gzip
import io
import sys
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ..errors import LimitError, ReadError

#: For one file inside a zip or gzip. MultiNLI's largest is under half a gigabyte.
MAX_UNPACKED_BYTES = 8 * 2**30
MAX_LINE_CHARS = 50_000_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ARCHIVE_ERRORS = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)


@dataclass(frozen=True)
class Source:
    """One readable file. Members of an archive are streamed and never unpacked to disk."""

    name: str
    opener: Callable[[], AbstractContextManager[Any]]
    packed: bool = False

    @property
    def path(self) -> PurePosixPath:
        """The name in lower case and without ``.gz``, for choosing among files."""
        return PurePosixPath(self.name.replace("\\", "/").lower().removesuffix(".gz"))

    def lines(self, encoding: str | None = None) -> Iterator[str]:
        """The lines, each with ``\\n`` whatever the file used."""
        with self._open() as (stream, packed):
            codec = _choose_codec(stream.peek(4)[:4], encoding)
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
            raise ReadError(f"Cannot read {self.name}: {error.strerror or error}.") from None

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


def find_sources(path: str | Path, suffixes: Collection[str] | None = None) -> list[Source]:
    """The files at ``path``, by name; ``-`` is standard input.

    In a folder or a zip, hidden files and READMEs are passed over, and so are files without
    one of the ``suffixes`` if any file has one.
    """
    if str(path) == "-":
        return [Source("stdin", lambda: nullcontext(sys.stdin.buffer))]
    path = Path(path).expanduser()
    if path.is_dir():
        files = [f for f in path.rglob("*") if f.is_file() and _wanted(f.relative_to(path))]
        found = [source for file in files for source in _in_file(file)]
    elif path.exists():
        found = _in_file(path)
    else:
        raise ReadError(f"{path} does not exist. Check the path.")
    if not found:
        raise ReadError(f"{path} holds no files to read. Check the path.")
    chosen = [source for source in found if suffixes and source.path.suffix in suffixes]
    return sorted(chosen or found, key=lambda source: source.path)


def read_file(path: str | Path) -> bytes:
    return Source(str(path), partial(open, path, "rb")).read_bytes()


def _in_file(path: Path) -> list[Source]:
    plain = Source(str(path), partial(open, path, "rb"))
    if not path.is_file():
        return [plain]
    with plain._open() as (stream, _):
        if stream.read(4) != b"PK\x03\x04" and path.suffix.lower() != ".zip":
            return [plain]
        with zipfile.ZipFile(path) as archive:
            members = [m for m in archive.infolist() if not m.is_dir()]
    if any(member.filename == "[Content_Types].xml" for member in members):
        raise ReadError(f"{path} is an Office document. Save it as plain text.")
    sources = []
    for member in members:
        if _wanted(PurePosixPath(member.filename)):
            opener = partial(_open_member, path, member.filename)
            source = Source(f"{path}/{member.filename}", opener, packed=True)
            source._check_size(member.file_size)
            if member.flag_bits & 1:
                raise ReadError(f"{source.name} is encrypted. Unpack it first.")
            sources.append(source)
    return sources


@contextmanager
def _open_member(path: Path, name: str) -> Iterator[IO[bytes]]:
    with zipfile.ZipFile(path) as archive, archive.open(name) as member:
        yield member


def _wanted(relative: Path | PurePosixPath) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in relative.parts)
    notes = relative.stem.upper() in ("README", "LICENSE", "LICENCE") or relative.suffix == ".log"
    return not hidden and not notes


def _choose_codec(head: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return codecs.lookup(encoding).name
        except LookupError:
            raise ReadError(f"{encoding!r} is no encoding. Try utf-8, cp1252 or utf-16.") from None
    return next((codec for bom, codec in _BOMS if head.startswith(bom)), "utf-8")
