"""Turns the errors that a user can mend into a message and an exit code, with no traceback."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Callable
from typing import Any, NoReturn

from ..errors import SettingsError, SyndistError

FAILED, WRONG_USAGE, BAD_RECORDS, INTERRUPTED, CLOSED_PIPE = 1, 2, 3, 130, 141


def run(command: Callable[[], object]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.showwarning = _show_warning
    # As an interrupt, a request to stop removes half-written files on its way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        try:
            command()
        except SystemExit as stop:
            # typer turns a closed pipe into the exit code of any other failure.
            if isinstance(stop.__context__, BrokenPipeError):
                raise stop.__context__ from None
            sys.stdout.flush()
            raise
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        _discard_output()
        sys.exit(CLOSED_PIPE)
    except SyndistError as error:
        _fail(str(error), WRONG_USAGE if isinstance(error, SettingsError) else FAILED)
    except MemoryError:
        _fail("There is not enough memory. Give less input at a time, or a smaller model.", FAILED)
    except OSError as error:
        _discard_output()
        where = error.filename or "the output"
        _fail(f"Cannot write {where}: {error.strerror or error}. Mend that and run again.", FAILED)


def _fail(message: str, code: int) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(code)


def _discard_output() -> None:
    """Point standard output at nothing, or the flush as Python exits would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"warning: {message}", file=sys.stderr)
