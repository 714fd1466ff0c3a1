"""Parsing in this process, to a file or to standard output."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..files.progress import note, progress
from ..files.writing import atomic_write
from ..parser.pipelines import PipelineSpec
from .inputs import Record
from .outputs import FORMATS
from .worker import Worker, record_batches


def parse_here(
    records: Iterable[Record], spec: PipelineSpec, output_format: str, output: Path | None
) -> int:
    """Returns the number of bad records, each of which was reported."""
    worker, form = Worker(spec, output_format), FORMATS[output_format]
    bad = 0

    def results() -> Iterator[list[bytes]]:
        nonlocal bad
        with progress("Records", show=bool(output) or not sys.stdout.isatty()) as advance:
            for batch in record_batches(records):
                done = worker(batch)
                for problem in done.problems:
                    note(f"skipped {problem}")
                bad += len(done.problems)
                advance(len(batch))
                yield done.parts

    if output:
        with atomic_write(output) as draft, draft.open("wb") as stream:
            form.write(stream, results())
    else:
        form.write(sys.stdout.buffer, results())
        sys.stdout.buffer.flush()
    return bad
