"""Parsing on Ray Data. The driver reads and writes, so workers need no shared disk."""

import hashlib
import logging
import os
import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unittest.mock import patch

from ..errors import SettingsError, SyndistError
from ..files.progress import note, progress
from ..files.writing import atomic_write, write_text
from ..parser.pipelines import PipelineSpec, parser_of
from .inputs import Record
from .outputs import FORMATS
from .worker import Done, Worker, record_batches


class _Actor:
    def __init__(self, spec: PipelineSpec, output_format: str) -> None:
        self._worker = Worker(spec, output_format)

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        return {
            "name": row["name"],
            "done": pickle.dumps(self._worker(pickle.loads(row["records"]))),
        }


def parse_on_ray(
    records: Iterable[Record],
    spec: PipelineSpec,
    output_format: str,
    folder: Path,
    *,
    address: str | None = None,
    workers: int | None = None,
    shard_size: int = 1000,
) -> int:
    """Write ``part-NUMBER-DIGEST`` files, skipping finished ones. Returns the bad records' count.

    The digest covers a shard's records and the settings, so a rerun never mixes two jobs.
    """
    ray, pyarrow = _import_ray()
    # Wrong settings and a missing model fail here, once, and not in every worker.
    parser = parser_of(spec.build())
    _ = parser.engine.encoder
    job = repr((parser.settings, spec.lang, spec.pipeline)).encode()
    del parser, _
    form, names, pending = FORMATS[output_format], set(), []
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for number, batch in enumerate(record_batches(records, shard_size)):
            digest = hashlib.sha256(job + repr(batch).encode()).hexdigest()[:8]
            names.add(name := f"part-{number:06}-{digest}")
            if not (folder / (name + form.suffix)).exists():
                _connect(ray, address)
                table = pyarrow.table({"name": [name], "records": [pickle.dumps(batch)]})
                pending.append(ray.put(table))
        for path in folder.glob("part-*"):
            if path.stem not in names or path.suffix not in (form.suffix, ".errors"):
                raise SyndistError(f"{path} is from other input or settings. Use an empty folder.")
        note(f"{len(names) - len(pending)} of {len(names)} shards are already done.")
        if pending:
            size = workers or min(len(pending), int(ray.cluster_resources().get("CPU", 1)))
            results = ray.data.from_arrow_refs(pending).map(
                _Actor,
                fn_constructor_args=(spec, output_format),
                compute=ray.data.ActorPoolStrategy(size=size),
                num_cpus=1,
                # Ray's default would retry for ever a shard that always kills its worker.
                ray_remote_args_fn=lambda: {"max_task_retries": 3},
            )
            with progress("Shards", len(pending)) as advance:
                for row in results.iter_rows():
                    _write(folder / row["name"], output_format, pickle.loads(row["done"]))
                    advance(1)
    except ray.exceptions.RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise SyndistError(
            f"Ray stopped: {cause} Run again to go on from the last shard."
        ) from None
    finally:
        ray.shutdown()
    problems = [
        line for f in sorted(folder.glob("part-*.errors")) for line in f.open(encoding="utf-8")
    ]
    for problem in problems:
        note(f"skipped {problem.rstrip()}")
    return len(problems)


def _import_ray() -> tuple[Any, Any]:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    # At Ray's own low priority, any other work on the machine would starve the workers.
    os.environ.setdefault("RAY_worker_niceness", "0")
    try:
        import pyarrow
        import ray._private.node
        import ray.data
    except ImportError:
        raise SettingsError("--ray needs Ray Data. Install it: pip install 'ray[data]'") from None
    return ray, pyarrow


def _connect(ray: Any, address: str | None) -> None:
    if ray.is_initialized():
        return
    try:
        # Even with the dashboard and usage statistics off, Ray starts the dashboard's process,
        # which asks the cloud providers' metadata addresses where it is. Nothing here needs it.
        with patch.object(ray._private.node.Node, "start_api_server"):
            local = {} if address else {"include_dashboard": False}
            ray.init(address or "local", logging_level=logging.ERROR, **local)
    except (ConnectionError, ValueError) as error:
        raise SyndistError(f"Cannot reach Ray at {address}. Check the address. {error}") from None
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)


def _write(stem: Path, output_format: str, done: Done) -> None:
    """The shard comes last, because its being there is what marks it as finished."""
    if done.problems:
        lines = (" ".join(problem.split()) + "\n" for problem in done.problems)
        write_text(stem.with_suffix(".errors"), "".join(lines))
    form = FORMATS[output_format]
    with atomic_write(stem.with_suffix(form.suffix)) as draft, draft.open("wb") as stream:
        form.write(stream, [done.parts])
