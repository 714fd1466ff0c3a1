"""Parsing records a batch at a time, in constant memory."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..errors import LimitError, StaleTreeError
from ..parser.pipelines import PipelineSpec, parser_of
from ..text.batching import batches
from ..trees.tree import Tree
from .inputs import Record
from .outputs import FORMATS

BATCH_RECORDS = 1000
BATCH_CHARS = 200_000


@dataclass
class Done:
    """The output of each good record, in order, and what was wrong with each bad one."""

    parts: list[bytes] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def record_batches(records: Iterable[Record], size: int = BATCH_RECORDS) -> Iterator[list[Record]]:
    return batches(records, lambda record: record.size, max_items=size, max_size=BATCH_CHARS)


class Worker:
    """One pipeline, loaded once."""

    def __init__(self, spec: PipelineSpec, output_format: str) -> None:
        self.nlp = spec.build()
        self.nlp.max_length = sys.maxsize
        self._parser = parser_of(self.nlp)
        self._render = FORMATS[output_format].render

    def __call__(self, records: list[Record]) -> Done:
        # Without the zone, the vocabulary would keep every word that it has ever seen.
        with self.nlp.memory_zone():
            return self._parse(records)

    def _parse(self, records: list[Record]) -> Done:
        good = [record for record in records if not record.problem]
        done = Done(problems=[f"{r.id}: {r.problem}" for r in records if r.problem])
        key = self._parser.settings.spans_key
        try:
            docs = self.nlp.pipe([record.to_doc(self.nlp) for record in good])
            done.parts = [self._render(r.id, Tree.of(doc, key)) for r, doc in zip(good, docs)]
        except (LimitError, StaleTreeError) as error:
            if len(good) == 1:
                done.problems.append(f"{good[0].id}: {error}")
                return done
            for half in (good[: len(good) // 2], good[len(good) // 2 :]):
                result = self._parse(half)
                done.parts += result.parts
                done.problems += result.problems
        return done
