"""``syndist parse``."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from ..errors import SettingsError
from .exits import BAD_RECORDS
from .options import Encoding, with_settings


@with_settings
def parse(
    spec: Any,
    files: Annotated[
        list[str] | None,
        Argument(metavar="[FILE]...", help="Files, folders or zips; standard input if none."),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A file; with --ray, a folder of shards.")
    ] = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="brackets|jsonl|csv|spacy|html|text",
            help="Unset, it follows the output's suffix.",
        ),
    ] = None,
    input_format: Annotated[
        str,
        Option(
            metavar="prose|lines|tokens|jsonl|spacy",
            help="Paragraphs, a sentence a line, or spaced tokens a line. Unset: prose, unless "
            "the suffix is .jsonl or .spacy.",
            show_default=False,
        ),
    ] = "auto",
    encoding: Encoding = None,
    ray: Annotated[bool, Option("--ray", help="Parse on a local Ray.")] = False,
    ray_address: Annotated[str | None, Option(help="Parse on the Ray cluster there.")] = None,
    workers: Annotated[int | None, Option(min=1, help="With Ray; one a CPU if unset.")] = None,
    shard_size: Annotated[int, Option(min=1, help="With Ray, records in a shard.")] = 1000,
) -> None:
    """Parse text, and write one bracketed tree a line.

    \b
    echo "The old ferry left before dawn." | syndist parse
    syndist parse book.txt --preset supervised --output phrases.csv
    syndist parse lines.txt --input-format lines --format text
    syndist parse corpus.jsonl --ray --format jsonl --output shards

    Exit codes: 0 done, 1 failed, 2 wrong usage, 3 done but for bad records.
    """
    from ..bulk import cluster, inputs, local, outputs

    records = inputs.read_records(files or ["-"], input_format, encoding)
    chosen = outputs.choose_format(output_format, output)
    if output and any(Path(name).resolve() == output.resolve() for name in files or ()):
        raise SettingsError(f"{output} is also an input, and would be lost. Choose another output.")
    if not ray and not ray_address:
        bad = local.parse_here(records, spec, chosen, output)
    elif output is None:
        raise SettingsError("Ray writes shards. Name a folder for them with --output.")
    else:
        options = {"address": ray_address, "workers": workers, "shard_size": shard_size}
        bad = cluster.parse_on_ray(records, spec, chosen, output, **options)  # type: ignore[arg-type]
    if bad:
        raise Exit(BAD_RECORDS)
