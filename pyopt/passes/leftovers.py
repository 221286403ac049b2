"""Finds the ops that a lowering pipeline has left, and the passes that would convert them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from pyopt.ir import Operation, TensorType, Trait
from pyopt.passes.base import Pass
from pyopt.passes.registry import passes_by_area
from pyopt.support.diagnostics import Diagnostic, InvalidValueError

_CONTAINER = "builtin.module"


def _advice(op: Operation, converters: dict[str, list[type[Pass]]]) -> str:
    """A pass that names the op is the one to run. Whatever is on tensors is bufferized first."""
    has_tensors = any(isinstance(value.type, TensorType) for value in (*op.operands, *op.results))
    for key in (*["tensor"] * has_tensors, op.name, op.dialect):
        if flags := [f"--{kind.name}" for kind in converters.get(key, ()) if kind.can_convert(op)]:
            return " or ".join(flags)
    owner = op.parent_op
    if owner is not None and owner.dialect == op.dialect and op.traits & Trait.TERMINATOR:
        return _advice(owner, converters)
    return "no pass"


def expect_dialects(root: Operation, dialects: Sequence[str]) -> None:
    """Fail on the first op that is of none of these dialects, or is not itself listed."""
    if not dialects:
        raise InvalidValueError("--expect-dialects needs a dialect, as in --expect-dialects=llvm")
    allowed = {*dialects, _CONTAINER}
    left = [op for op in root.walk() if op.dialect not in allowed and op.name not in allowed]
    if not left:
        return
    converters: dict[str, list[type[Pass]]] = {}
    for kind in chain(*passes_by_area().values()):
        for key in kind.converts:
            converters.setdefault(key, []).append(kind)
    groups: dict[str, Counter[str]] = {}
    for op in left:
        groups.setdefault(_advice(op, converters), Counter())[op.name] += 1
    error = left[0].error(f"is outside the expected dialects ({', '.join(dialects)})")
    for advice, counts in groups.items():
        ops = ", ".join(f"{count} {name}" for name, count in counts.items())
        error.diagnostics[0].notes.append(Diagnostic("note", None, f"{advice} converts: {ops}"))
    raise error
