"""Parsing in this process, to a file or to standard output."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..files.progress import note, progress
from ..files.writing import whole
from ..pipelines import Blueprint
from .inputs import Record
from .outputs import FORMATS
from .worker import Worker, batches


def parse_here(
    records: Iterable[Record], blueprint: Blueprint, output_format: str, output: Path | None
) -> int:
    """Returns the number of bad records, each of which was reported."""
    worker, form = Worker(blueprint, output_format), FORMATS[output_format]
    bad = 0

    def results() -> Iterator[list[bytes]]:
        nonlocal bad
        with progress("Records", show=bool(output) or not sys.stdout.isatty()) as advance:
            for batch in batches(records):
                done = worker(batch)
                for problem in done.problems:
                    note(f"skipped {problem}")
                bad += len(done.problems)
                advance(len(batch))
                yield done.parts

    if output:
        with whole(output) as draft, draft.open("wb") as stream:
            form.write(stream, results())
    else:
        form.write(sys.stdout.buffer, results())
        sys.stdout.buffer.flush()
    return bad
