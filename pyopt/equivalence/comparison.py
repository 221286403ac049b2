"""Compares what the functions of two modules compute."""

from __future__ import annotations

import numpy as np

from pyopt.equivalence.proof import state_refinement
from pyopt.equivalence.runs import Version
from pyopt.equivalence.surroundings import Variables
from pyopt.equivalence.testing import Test
from pyopt.equivalence.verdict import Settings, Verdict
from pyopt.interp.errors import BudgetError, UnsupportedError
from pyopt.interp.exchange import run_signature
from pyopt.interp.execution import definitions_in
from pyopt.interp.machine import can_run
from pyopt.interp.values import Array
from pyopt.ir import (
    Attribute,
    BaseMemRefType,
    FunctionLike,
    MemRefType,
    Operation,
    ShapedType,
    Type,
)
from pyopt.ir.sizes import joined_shape
from pyopt.ir.symbols import symbol_visibility
from pyopt.opdef.op import UnregisteredOp

__all__ = ["Settings", "Verdict", "compare_modules"]


def _outline(type_: Type) -> object:
    """What must stay the same about a type for the same values to pass through it."""
    if isinstance(type_, ShapedType):
        rank = type_.rank if type_.has_rank else None
        return rank, type_.element_type
    return type_


def _takes_same_values(old: Type, new: Type) -> bool:
    """A memref whose layout was normalized has its elements in other places."""
    is_resized = (
        isinstance(old, MemRefType)
        and isinstance(new, MemRefType)
        and joined_shape(old.shape, new.shape) is None
    )
    return _outline(old) == _outline(new) and not is_resized


def _same_signature(first: FunctionLike, second: FunctionLike) -> bool:
    old, new = run_signature(first), run_signature(second)
    return all(
        len(before) == len(after) and all(map(_takes_same_values, before, after))
        for before, after in ((old.inputs, new.inputs), (old.results, new.results))
    )


def _bufferized(first: FunctionLike, second: FunctionLike) -> frozenset[int]:
    pairs = enumerate(zip(first.signature.inputs, second.signature.inputs, strict=False))
    return frozenset(
        at
        for at, (old, new) in pairs
        if isinstance(old, BaseMemRefType) != isinstance(new, BaseMemRefType)
    )


def _unchecked(name: str, reason: str, op: Operation) -> Verdict:
    return Verdict(name, "unchecked", reason, (), op.loc.position())


def _cannot_run(name: str, op: Operation) -> Verdict:
    is_unknown = isinstance(op, UnregisteredOp)
    problem = "is an unknown op" if is_unknown else "cannot be run: it has no 'Execution' model"
    return _unchecked(name, f"'{op.name}' {problem}", op)


def _with_proof(test: Test, tested: Verdict, before: FunctionLike, after: FunctionLike) -> Verdict:
    """A proof, or a counterexample that a run confirms, is better than what trials found."""
    claim = state_refinement(before, after)
    for scalars in claim.counterexamples() if claim else ():
        if different := test.difference_on(scalars):
            return different
    if claim and claim.is_proved and (tested.status == "equal" or claim.is_ever_defined()):
        return Verdict(tested.function, "equal", position=before.loc.position(), is_proved=True)
    return tested


def _compare(name: str, before: Version, after: Version, settings: Settings) -> Verdict:
    if not _same_signature(before.function, after.function):
        return _unchecked(name, "its signature changed", before.function)
    for op in before.function.regions[0].walk():
        if not can_run(op):
            return _cannot_run(name, op)
    try:
        with np.errstate(all="ignore"):
            test = Test(name, before, after, settings)
            tested = test.verdict()
            if tested.status == "different" or not settings.proves:
                return tested
            return _with_proof(test, tested, before.function, after.function)
    except (UnsupportedError, BudgetError) as error:
        position = error.diagnostics[0].position or before.function.loc.position()
        return Verdict(name, "unchecked", error.message, (), position)


def compare_modules(
    before: Operation,
    after: Operation,
    settings: Settings | None = None,
    copies: dict[Operation, Operation] | None = None,
) -> list[Verdict]:
    """A verdict for each function of `before` that has a body, but for private ones now gone.

    If `before` is a detached copy of an op in a module, `copies` maps that op to it.
    """
    settings = settings or Settings()
    changed, verdicts = definitions_in(after), []
    variables = Variables([before, *list(after.ancestors())[-1:]])
    for name, old in definitions_in(before).items():
        new = changed.get(name)
        if new is None:
            if all(symbol_visibility(op) == "public" for op in (old, *old.ancestors())):
                verdicts.append(_unchecked(name, "it no longer exists", old))
        elif new.dialect == "llvm":
            verdicts.append(
                _unchecked(name, "it is lowered to LLVM, which pyopt does not run", new)
            )
        elif isinstance(old, FunctionLike) and isinstance(new, FunctionLike):
            constants: dict[Attribute, Array] = {}
            shared = constants, variables, settings.vscale, _bufferized(old, new)
            first, second = Version(old, copies, *shared), Version(new, None, *shared)
            verdicts.append(_compare(name, first, second, settings))
        else:
            unknown = new if isinstance(old, FunctionLike) else old
            verdicts.append(_unchecked(name, f"'{unknown.name}' is an unknown op", unknown))
    return verdicts
