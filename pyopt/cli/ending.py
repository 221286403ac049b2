"""How a command ends: with an exit status, and never with a traceback."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Callable

from pyopt.cli import failures
from pyopt.cli.terminal import Terminal
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, PyoptError


def guarded(
    program: str,
    arguments: list[str],
    work: Callable[[Terminal], int],
    error_status: int = failures.REJECTED,
) -> int:
    """The status that `work` returns, or that for what it raises, which is reported."""
    terminal = Terminal(program)
    terminal.shows_tracebacks = "--traceback" in arguments or "-traceback" in arguments
    try:
        status = work(terminal)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return failures.INTERRUPTED
    except BrokenPipeError:
        return failures.PIPE_CLOSED
    except PyoptError as error:
        if error.__cause__ is not None:
            failures.show_traceback(error.__cause__, terminal)
        for diagnostic in error.diagnostics:
            terminal.report(diagnostic)
    except InvalidValueError as error:
        terminal.report(Diagnostic("error", None, str(error)))
    except Exception as error:
        return max(failures.report_crash(error, terminal), error_status)
    return error_status


def _prepare_streams() -> None:
    """A closed stream gets a stand-in that fails as it would, so that no file takes its number."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            wrong_way = os.O_WRONLY if mode == "r" else os.O_RDONLY
            setattr(sys, name, os.fdopen(os.open(os.devnull, wrong_way), mode, errors="replace"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _drop_unwritten() -> None:
    """Python flushes the streams once more at exit, where a failure would change the status."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run_and_exit(run: Callable[[list[str]], int], arguments: list[str]) -> None:
    _prepare_streams()
    try:
        status = run(arguments)
    except BrokenPipeError:  # While an error was being reported.
        status = failures.PIPE_CLOSED
    _drop_unwritten()
    gc.freeze()  # Leave without tearing the IR down.
    sys.exit(status)
