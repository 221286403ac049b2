"""Turns an unexpected exception, which is a bug in pyopt or a plugin, into one short error."""

from __future__ import annotations

import errno

from pyopt.cli.terminal import Terminal
from pyopt.ir import Operation
from pyopt.passes.base import Pass
from pyopt.support.diagnostics import Diagnostic
from pyopt.support.limits import TOO_DEEP
from pyopt.support.plugins import plugin_line

REJECTED = 1
CRASHED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

# Anything may print, click and plugins too, so a stream that is full or closed shows up here.
_FAILED_WRITES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def _innermost(error: BaseException) -> tuple[Pass | None, Operation | None]:
    """The pass and the op that the failing code was working on, going by its variables."""
    step = op = None
    traceback = error.__traceback__
    while traceback is not None:
        variables = traceback.tb_frame.f_locals
        for value in map(variables.get, ("self", "root", "op")):
            if isinstance(value, Pass):
                step = value
            elif isinstance(value, Operation) and getattr(value, "parent", None) is not None:
                op = value
        traceback = traceback.tb_next
    return step, op


def show_traceback(error: BaseException, terminal: Terminal) -> None:
    """Only with `--traceback`."""
    if terminal.shows_tracebacks:
        import traceback

        terminal.write("".join(traceback.format_exception(error)))


def report_crash(error: Exception, terminal: Terminal) -> int:
    """Returns the exit status."""
    step, op = _innermost(error)
    position = op.loc.position() if op else None
    show_traceback(error, terminal)
    if isinstance(error, RecursionError):
        terminal.report(Diagnostic("error", position, TOO_DEEP))
        return REJECTED
    if isinstance(error, OSError) and error.errno in _FAILED_WRITES and error.filename is None:
        terminal.report(Diagnostic("error", None, f"cannot write the output: {error.strerror}"))
        return REJECTED
    where = (f" in pass '{step.name}'" if step else "") + (f" at '{op.name}'" if op else "")
    diagnostic = Diagnostic(
        "error", position, f"internal error{where}: {type(error).__name__}: {error}"
    )
    cause = f"a plugin failed at {line}" if (line := plugin_line(error)) else "this is a bug"
    diagnostic.hint = f"{cause}; --traceback shows the details"
    terminal.report(diagnostic)
    return CRASHED
