"""Files that are plainly not prose, and how to turn each kind into text."""

import re
from dataclasses import dataclass

from ..errors import ReadError

_PANDOC = "Convert it, as with `pandoc FILE -t plain -o text.txt`"
_OVERRIDE = "or give --input-format to read it as it is"


@dataclass(frozen=True)
class _Kind:
    name: str
    advice: str
    suffixes: str
    #: A regular expression for the file's first bytes, where no text starts with them.
    signature: bytes = b"(?!)"

    def error(self, file: str) -> ReadError:
        return ReadError(f"{file} is {self.name}. {self.advice}.")


_SUBTITLES = _Kind(
    "a file of subtitles",
    "Export its text without the times, as a subtitle editor does",
    ".srt .vtt .ass .ssa .sbv .ttml",
)
_MARKUP = _Kind(
    "markup that this program does not read",
    f"{_PANDOC}, {_OVERRIDE}",
    ".xml .tei .tex .latex .bib .ipynb .fb2 .docbook",
)
_KINDS = (
    _Kind("a PDF", "Convert it, as with `pdftotext FILE text.txt`", ".pdf", rb"%PDF-\d"),
    _Kind(
        "a word processor's document or an e-book",
        f"Save it as plain text. Or c{_PANDOC[1:]}",
        ".doc .docx .docm .odt .fodt .rtf .pages .wpd .epub .mobi .azw3",
        rb"\{\\rtf1",
    ),
    _Kind(
        "a spreadsheet or a table of data",
        "Save it as CSV in UTF-8",
        ".xls .xlsx .xlsm .xlsb .ods .fods .numbers .parquet .feather .arrow .sqlite .db .sav .dta",
        rb"PAR1\x15|SQLite format 3\0",
    ),
    _Kind("a presentation", "Export its outline as plain text", ".ppt .pptx .odp .key"),
    _Kind(
        "an Office document, or a zip that must be unpacked first",
        "Save its content as plain text or CSV",
        "",
        rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    ),
    _Kind(
        "a picture",
        "If it shows text, extract that, as with `tesseract FILE text`",
        ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .avif .ico .svg .eps",
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*",
    ),
    _Kind("sound or video", "Give a transcript", ".mp3 .m4a .wav .flac .ogg .mp4 .mov .mkv .webm"),
    _Kind(
        "an archive of a kind other than zip or gzip",
        "Unpack it first",
        ".tar .tgz .bz2 .xz .zst .7z .rar",
        rb"BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a",
    ),
    _Kind("mail with its headers", f"Save the body as plain text, {_OVERRIDE}", ".eml .mbox .msg"),
    _Kind(
        "source code or settings",
        f"Leave it out, {_OVERRIDE}",
        ".py .js .ts .css .c .h .cpp .java .rs .go .sh .sql .yaml .yml .toml .ini .cfg",
    ),
    _SUBTITLES,
    _MARKUP,
)
_SIGNATURE = re.compile(b"|".join(b"(%s)" % kind.signature for kind in _KINDS))
_BY_SUFFIX = {suffix: kind for kind in _KINDS for suffix in kind.suffixes.split()}
_BY_START = (
    (re.compile(r"WEBVTT\b|\d+\n\d\d:\d\d:\d\d[,.]\d+ --> "), _SUBTITLES),
    (re.compile(r"<\?xml |\\documentclass\b"), _MARKUP),
)


def refuse_by_suffix(file: str, suffix: str) -> None:
    if suffix in _BY_SUFFIX:
        raise _BY_SUFFIX[suffix].error(file)


def refuse_by_bytes(file: str, head: bytes) -> None:
    if match := _SIGNATURE.match(head):
        raise _KINDS[(match.lastindex or 1) - 1].error(file)


def refuse_by_text(file: str, head: str) -> None:
    for start, kind in _BY_START:
        if start.match(head):
            raise kind.error(file)
