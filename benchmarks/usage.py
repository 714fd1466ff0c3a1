"""This process's memory, on Linux."""

import re
from pathlib import Path


def peak_megabytes(process: int | str = "self") -> float:
    """Unlike ``getrusage``, this does not count the memory of the parent before the fork."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
