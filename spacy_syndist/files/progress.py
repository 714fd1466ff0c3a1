"""Progress bars, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@contextmanager
def progress(
    title: str, total: int | None = None, *, show: bool = True
) -> Iterator[Callable[[int], None]]:
    """Gives a function that moves the bar on."""
    if not (show and sys.stderr.isatty()):
        yield lambda steps: None
        return
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=_console(),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(escape(title), total=total)
        yield lambda steps: bar.advance(task, steps)


@cache
def _console() -> Any:
    """One for all bars, so that they can nest."""
    from rich.console import Console

    return Console(stderr=True)


def note(message: str) -> None:
    """Say something at once, apart from the results."""
    print(message, file=sys.stderr, flush=True)
