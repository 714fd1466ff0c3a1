"""What every reader is given, and how one finds a field."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ...files.reading import Source
from ..record import Id

_LISTED = 30


@dataclass(frozen=True)
class Reading:
    """A file that is being read, and what the user said of it."""

    source: Source
    lines: Iterator[str]
    column: str | None = None
    id_column: str | None = None
    lang: str = "en"
    encoding: str | None = None

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(self.lines, 1):
            if line.strip():
                yield number, line.removesuffix("\n")


def find_column(names: Collection[str], wanted: str) -> str | None:
    """That very name, or else the first that differs only in letter case and padding."""
    if wanted in names:
        return wanted
    wanted = wanted.strip().casefold()
    return next((name for name in names if name.strip().casefold() == wanted), None)


def no_column(names: Collection[str], wanted: str, option: str, noun: str = "column") -> str:
    """The rest of a sentence whose subject is a file or a record."""
    shown = ", ".join(repr(name[:40]) for name in list(names)[:_LISTED])
    more = " and more" if len(names) > _LISTED else ""
    return (
        f"has no {noun} {wanted!r}. Its {noun}s: {shown or 'none'}{more}. Name one with {option}."
    )


def check_id(value: object) -> Id | None:
    """Raises ValueError for an id that no output could hold."""
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("The id is no finite number. Put it in quotes.")
    if not isinstance(value, str | int | float | None):
        raise ValueError("The id is no string or number. Name another field with --id-column.")
    return value
