"""Whether a candidate still fails: in a pipeline of passes, or as a command sees it."""

from __future__ import annotations

import io
import os
import re
import shlex
import signal
import subprocess
import tempfile
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pyopt.ir import Context, Operation, Trait
from pyopt.ir.equivalence import ops_equivalent
from pyopt.passes.base import Pass
from pyopt.passes.manager import Observer, PassManager
from pyopt.passes.pipeline import Pipeline
from pyopt.rewrite import scalar_constant
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, PyoptError
from pyopt.support.strings import to_bytes

if TYPE_CHECKING:
    from pyopt.equivalence.comparison import Settings

CHANGED_RESULT = "a changed result"
_PLACEHOLDER = "{}"
_QUOTED_OR_OPERATOR = r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|([|&;<>]+)"""


class Failure(NamedTuple):
    """`mark` is what else tells two failures apart. The `step` of one not yet seen is empty."""

    kind: str
    detail: str = ""
    step: str = ""
    mark: object = None

    def fits(self, sought: Failure) -> bool:
        return (self.kind, self.mark) == (sought.kind, sought.mark) and sought.step in (
            "",
            self.step,
        )

    def __str__(self) -> str:
        where = f" in pass '{self.step}'" if self.step else ""
        return self.kind + where + (f": {self.detail}" if self.detail else "")


class Test(Protocol):
    def __call__(self, text: str, module: Operation, sought: Failure | None) -> Failure | None:
        """How a candidate fails, if it does. This may change `module`."""


class _ChangedResultError(Exception):
    pass


class _Watcher(Observer):
    """Knows which pass is running, and compares results across those that `sought` may be in."""

    def __init__(self, settings: Settings | None, sought: Failure | None) -> None:
        self.settings, self.sought = settings, sought
        self.step = ""
        self._original: Operation | None = None

    def before_pass(self, step: Pass, op: Operation) -> None:
        self.step = step.name
        is_checked = self.sought and Failure(CHANGED_RESULT, step=step.name).fits(self.sought)
        self._original = op.clone() if is_checked else None

    def after_pass(self, step: Pass, op: Operation) -> None:
        if self._original is None or ops_equivalent(self._original, op):
            return
        from pyopt.equivalence.comparison import compare_modules

        for verdict in compare_modules(self._original, op, self.settings, {op: self._original}):
            if verdict.status == "different":
                raise _ChangedResultError(f"@{verdict.function}: {verdict.detail}")


def _raise_errors(diagnostic: Diagnostic) -> None:
    if diagnostic.severity == "error":
        raise PyoptError(diagnostic)


@dataclass(frozen=True)
class PipelineTest:
    """Finds a crash, an error such as the verifier's, or a changed result."""

    pipeline: Pipeline
    settings: Settings | None = None
    allow_unregistered: bool = False

    def __call__(self, text: str, module: Operation, sought: Failure | None) -> Failure | None:
        """Running a program costs far more than changing it, so that is done only if sought."""
        watcher = _Watcher(self.settings, sought)
        context = Context(allow_unregistered=self.allow_unregistered, handler=_raise_errors)
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                PassManager(context, [watcher]).run(self.pipeline, module)
        except _ChangedResultError as change:
            return Failure(CHANGED_RESULT, str(change), watcher.step)
        except PyoptError as error:
            message = error.diagnostics[0].message
            # Types, names and numbers change as the file shrinks.
            wording = re.sub(r"<.*>|@[\w.$]+|[-\d]+", "", message)
            return Failure("an error", message, watcher.step, wording)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = None if isinstance(error, RecursionError) else (frame.filename, frame.lineno)
            detail = f"{type(error).__name__}: {error}"
            return Failure("a crash", detail, watcher.step, (type(error), place))
        return None

    def suspects(self, module: Operation) -> list[int]:
        """Where in `module.walk()` the ops are that the passes erase, and then those they change.

        A model repeats its layers, so of ops that look alike there is only the first.
        """
        ops = module.walk()
        states = [(list(op.operands), dict(op.attributes)) for op in ops]
        looks = list(map(_look, ops))
        self("", module, None)
        erased = [at for at, op in enumerate(ops) if at and op.parent is None]
        changed = [at for at, op in enumerate(ops) if states[at] != (op.operands, op.attributes)]
        firsts: dict[object, int] = {}
        for at in erased + changed:
            if not ops[at].traits & (Trait.CONSTANT | Trait.TERMINATOR):
                firsts.setdefault(looks[at], at)
        return list(firsts.values())


def _look(op: Operation) -> object:
    makers = [(value.op.name, scalar_constant(value)) for value in op.operands if value.op]
    return op.name, *op.attributes.values(), *makers


class CommandTest:
    """Wants a command to exit with 0. Each `{}` in its words stands for the candidate's file."""

    def __init__(self, command: str) -> None:
        try:
            self.words = shlex.split(command)
        except ValueError as error:
            raise InvalidValueError(f"cannot split --test into words: {error}") from None
        if not any(_PLACEHOLDER in word for word in self.words):
            raise InvalidValueError(f"--test needs {_PLACEHOLDER} where the file's name goes")
        operators = filter(None, re.findall(_QUOTED_OR_OPERATOR, command, re.DOTALL))
        if operator := "!" if self.words[0] == "!" else next(operators, None):
            raise InvalidValueError(
                f"no shell reads --test, so '{operator}' means nothing there; "
                "write a script, or sh -c '... \"$0\" ...' {}"
            )

    def __call__(self, text: str, module: Operation, sought: Failure | None) -> Failure | None:
        with tempfile.TemporaryDirectory(prefix="pyopt-reduce-") as folder:
            path = os.path.join(folder, "candidate.mlir")
            with open(path, "wb") as file:
                file.write(to_bytes(text))
            status = _exit_status([word.replace(_PLACEHOLDER, path) for word in self.words])
        return None if status else Failure("a command that exits with 0")


def _exit_status(words: list[str]) -> int:
    null = subprocess.DEVNULL
    try:
        # In a session of its own, Ctrl-C cannot make it pass, and its children end with it.
        process = subprocess.Popen(
            words, stdin=null, stdout=null, stderr=null, start_new_session=True
        )
    except OSError as error:
        raise InvalidValueError(f"cannot run '{words[0]}': {error.strerror}") from None
    try:
        return process.wait()
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
            process.wait()
