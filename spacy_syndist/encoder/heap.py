"""Giving freed memory back, so that a long stream's peak stays where it was.

Buffers of ever new sizes leave holes in glibc's heap, which go on counting as the process's memory.
"""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

#: How far memory may grow before the holes are given back. Filling them again takes time.
_SLACK = 1 / 8
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


class Heap:
    def __init__(self) -> None:
        self._most = 0.0

    def tidy(self) -> None:
        """It does nothing without glibc, or without ``/proc``."""
        with suppress(OSError):
            if _trim and resident_pages() > self._most:
                _trim(ctypes.c_size_t(0))
                self._most = (1 + _SLACK) * resident_pages()


def resident_pages() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[1])
