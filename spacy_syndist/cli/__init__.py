"""The ``syndist`` command. Each command imports the library when it runs, so help is quick."""

import typer

from ..process import keep_memory_level
from . import (
    convert,
    draw,
    evaluate,
    explain,
    measure,
    parse,
    score,
    search,
    sweep,
    train,
    workflow,
)
from .exits import run

app = typer.Typer(
    help="Constituency trees from pretrained transformers. Each command's --help has examples.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    parse.parse,
    search.search,
    measure.measure,
    draw.draw,
    evaluate.evaluate,
    score.score,
    sweep.sweep,
    convert.convert,
    train.train,
    explain.explain,
):
    app.command()(command)
app.add_typer(workflow.app, name="workflow")


def main() -> None:
    keep_memory_level()
    run(lambda: app(prog_name="syndist"))
