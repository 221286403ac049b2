"""Computes affine expressions and index linearizations with arith ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise, takewhile
from typing import Final

from pyopt.dialects.affine.composition import Operands
from pyopt.dialects.affine.ops.indices import (
    AffineDelinearizeIndexOp,
    AffineLinearizeIndexOp,
    BasisOp,
)
from pyopt.dialects.arith import ops as arith
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import AffineExpr, AffineMap, Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.support.diagnostics import error_at

_NSW: Final = ("nsw",)


def _modulo(
    rewriter: Rewriter, lhs: Value, rhs: Value, zero: Value | None = None, flags: Sequence[str] = ()
) -> Value:
    remainder = rewriter.value(arith.RemSIOp(lhs, rhs))
    is_negative = rewriter.value(arith.CmpIOp("slt", remainder, zero or rewriter.constant(0)))
    raised = rewriter.value(arith.AddIOp(remainder, rhs, overflow=flags))
    return rewriter.value(arith.SelectOp(is_negative, raised, remainder))


def _floor_quotient(rewriter: Rewriter, lhs: Value, rhs: Value) -> Value:
    """For a negative dividend, `-1 - (-1 - lhs) / rhs`."""
    emit, zero, minus_one = rewriter.value, rewriter.constant(0), rewriter.constant(-1)
    is_negative = emit(arith.CmpIOp("slt", lhs, zero))
    dividend = emit(arith.SelectOp(is_negative, emit(arith.SubIOp(minus_one, lhs)), lhs))
    quotient = emit(arith.DivSIOp(dividend, rhs))
    return emit(arith.SelectOp(is_negative, emit(arith.SubIOp(minus_one, quotient)), quotient))


def _ceiling_quotient(rewriter: Rewriter, lhs: Value, rhs: Value) -> Value:
    """`(lhs - 1) / rhs + 1` for a positive dividend, and `-(-lhs / rhs)` for any other."""
    emit, zero, one = rewriter.value, rewriter.constant(0), rewriter.constant(1)
    is_low = emit(arith.CmpIOp("sle", lhs, zero))
    dividends = emit(arith.SubIOp(zero, lhs)), emit(arith.SubIOp(lhs, one))
    quotient = emit(arith.DivSIOp(emit(arith.SelectOp(is_low, *dividends)), rhs))
    choices = emit(arith.SubIOp(zero, quotient)), emit(arith.AddIOp(quotient, one))
    return emit(arith.SelectOp(is_low, *choices))


_OPERATORS: Final[dict[str, Callable[[Rewriter, Value, Value], Value]]] = {
    "+": lambda rewriter, lhs, rhs: rewriter.value(arith.AddIOp(lhs, rhs)),
    "*": lambda rewriter, lhs, rhs: rewriter.value(arith.MulIOp(lhs, rhs, overflow=_NSW)),
    "mod": _modulo,
    "floordiv": _floor_quotient,
    "ceildiv": _ceiling_quotient,
}


def expand_map(rewriter: Rewriter, map_: AffineMap, operands: Sequence[Value]) -> list[Value]:
    """The value of each result."""
    variables = Operands.of(map_, operands).variables()

    def expand(expr: AffineExpr) -> Value:
        if expr.is_leaf:
            return variables.get(expr) or rewriter.constant(expr.value)
        if expr.kind not in ("+", "*") and expr.rhs.kind == "constant" and expr.rhs.value <= 0:
            noun = "modulo" if expr.kind == "mod" else "division"
            message = f"{noun} by non-positive value is not supported"
            raise error_at(rewriter.loc.position(), message)
        return _OPERATORS[expr.kind](rewriter, expand(expr.lhs), expand(expr.rhs))

    return [expand(result) for result in map_.results]


def expand_extreme(
    rewriter: Rewriter, map_: AffineMap, operands: Sequence[Value], is_max: bool
) -> Value:
    kind = arith.MaxSIOp if is_max else arith.MinSIOp
    return reduce(lambda a, b: rewriter.value(kind(a, b)), expand_map(rewriter, map_, operands))


def _strides(rewriter: Rewriter, op: BasisOp, is_in_range: bool) -> list[Value]:
    """What each index but the last is multiplied by."""
    flags = ("nsw", "nuw") if is_in_range else _NSW
    strides, static = [], 1
    dynamic: Value | None = None

    def times(value: Value) -> Value:
        return rewriter.fold(arith.MulIOp(dynamic, value, overflow=flags)) if dynamic else value

    for extent in reversed(op.basis[op.has_outer_bound :]):
        if isinstance(extent, Value):
            dynamic = times(extent)
        else:
            static *= extent
        strides.append(dynamic if dynamic and static == 1 else times(rewriter.constant(static)))
    return strides[::-1]


def expand_delinearize(rewriter: Rewriter, op: AffineDelinearizeIndexOp) -> list[Value]:
    index, strides = op.linear_index, _strides(rewriter, op, is_in_range=True)
    if not strides:
        return [index]
    zero = rewriter.constant(0)
    parts = [rewriter.value(arith.FloorDivSIOp(index, strides[0]))]
    for outer, inner in pairwise(strides):
        remainder = _modulo(rewriter, index, outer, zero, _NSW)
        parts.append(rewriter.value(arith.DivSIOp(remainder, inner)))
    return [*parts, _modulo(rewriter, index, strides[-1], zero, _NSW)]


def _invariant_depth(value: Value, user: Operation) -> int:
    """How many of the loops around `user` leave `value` the same."""
    home = value.parent_block.parent_op if value.parent_block else None
    between = takewhile(lambda op: op is not home, user.ancestors())
    return sum(isinstance(op, LoopLike) for op in between)


def expand_linearize(rewriter: Rewriter, op: AffineLinearizeIndexOp) -> Value:
    indices = op.multi_index
    if not indices:
        return rewriter.constant(0)
    terms = [
        rewriter.value(arith.MulIOp(index, stride, overflow=_NSW))
        for index, stride in zip(indices, _strides(rewriter, op, op.disjoint), strict=False)
    ] + indices[-1:]
    # Adding the terms that change least often first lets their sums leave the loops.
    order = sorted(range(len(terms)), key=lambda at: -_invariant_depth(indices[at], op))
    return reduce(
        lambda total, term: rewriter.value(arith.AddIOp(total, term, overflow=_NSW)),
        [terms[at] for at in order],
    )
