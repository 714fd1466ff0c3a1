"""Progress bars, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress

_CONSOLE = Console(stderr=True)


@contextmanager
def progress(
    title: str, total: int | None = None, *, show: bool = True
) -> Iterator[Callable[[int], None]]:
    """Gives a function that moves the bar on."""
    if not (show and sys.stderr.isatty()):
        yield lambda steps: None
        return
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=_CONSOLE,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(escape(title), total=total)
        yield lambda steps: bar.advance(task, steps)


def note(message: str) -> None:
    """Say something at once, apart from the results."""
    print(message, file=sys.stderr, flush=True)
