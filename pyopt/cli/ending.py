"""How a command ends: with an exit status, and never with a traceback."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable

from pyopt.cli import failures
from pyopt.cli.terminal import Terminal
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, PyoptError

# The IR is one large cycle that stays alive, so frequent collections only cost time.
_COLLECTOR_THRESHOLDS = (2_000_000, 100, 100)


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
        return work(terminal)
    except KeyboardInterrupt:
        return failures.INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output once more at exit, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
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


def run_and_exit(run: Callable[[list[str]], int], arguments: list[str]) -> None:
    gc.set_threshold(*_COLLECTOR_THRESHOLDS)
    status = run(arguments)
    gc.freeze()  # Leave without tearing the IR down.
    sys.exit(status)
