"""The text of one file, zip member or pipe, in any usual encoding."""

import codecs
import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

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
        with self.open() as (stream, packed):
            head = stream.peek(16)[:16]
            refuse_by_bytes(self.name, head)
            codec = _choose_codec(head, encoding)
            text = io.TextIOWrapper(stream, codec, errors="surrogateescape")
            number = size = 0
            try:
                while line := text.readline(MAX_LINE_CHARS):
                    number, size = number + 1, size + len(line)
                    self.check_size(size if packed else 0)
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
        with self.open() as (stream, packed):
            data = bytearray()
            while chunk := stream.read(2**20):
                data += chunk
                self.check_size(len(data) if packed else 0)
            return bytes(data)

    @contextmanager
    def open(self) -> Iterator[tuple[Any, bool]]:
        """Its bytes, and whether they are being unpacked."""
        try:
            with self.opener() as raw:
                stream = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
                zipped = stream.peek(2)[:2] == b"\x1f\x8b"
                yield (gzip.GzipFile(fileobj=stream), True) if zipped else (stream, self.packed)
        except _ARCHIVE_ERRORS as error:
            raise ReadError(f"{self.name} is damaged ({error}). Get a fresh copy.") from None
        except OSError as error:
            raise cannot_read(self.name, error) from None

    def check_deflated(self, data: bytes) -> None:
        """Make sure that zlib data is whole and under the limit, without holding it unpacked."""
        stream, size = zlib.decompressobj(), 0
        while not stream.eof:
            chunk = stream.decompress(data, 2**24)
            data, size = stream.unconsumed_tail, size + len(chunk)
            self.check_size(size)
            if not chunk and not stream.eof:
                raise zlib.error("it is cut short")

    def check_size(self, size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            raise LimitError(
                f"{self.name} unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes. "
                "If you trust it, unpack it yourself."
            )


def read_file(path: str | Path) -> bytes:
    return Source(str(path), partial(open, path, "rb")).read_bytes()


def check_encoding(encoding: str) -> str:
    """The codec's own name."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
        return codecs.lookup(encoding).name
    except LookupError:
        raise ReadError(f"{encoding!r} is no text encoding. Try utf-8, cp1252 or utf-16.") from None


def cannot_read(name: str, error: OSError) -> ReadError:
    return ReadError(f"Cannot read {name}: {error.strerror or error}.")


def _choose_codec(head: bytes, encoding: str | None) -> str:
    if encoding:
        return check_encoding(encoding)
    return next((codec for bom, codec in _BOMS if head.startswith(bom)), "utf-8")
