"""Spells out `affine.delinearize_index` and `affine.linearize_index`."""

from __future__ import annotations

from typing import Final

from pyopt.dialects.affine.builders import composed_apply, folded_apply
from pyopt.dialects.affine.expansion import expand_delinearize, expand_linearize
from pyopt.dialects.affine.ops.control import AffineYieldOp
from pyopt.dialects.affine.ops.indices import (
    AffineApplyOp,
    AffineDelinearizeIndexOp,
    AffineLinearizeIndexOp,
    BasisOp,
    MinMaxOp,
)
from pyopt.dialects.affine.scopes import affine_scope, is_valid_symbol
from pyopt.ir import Mixed, Operation, dim_exprs, symbol_exprs
from pyopt.ir.affine_simplify import ZERO
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern

_BasisOp = AffineDelinearizeIndexOp | AffineLinearizeIndexOp


@pattern(AffineDelinearizeIndexOp, AffineLinearizeIndexOp, label="LowerIndexOps")
def to_arithmetic(op: _BasisOp, rewriter: Rewriter) -> Outcome:
    users = [user for result in op.results for user in result.users]
    scope = affine_scope(op)
    if not all(is_valid_symbol(value, scope) for value in op.operands) and any(
        map(_needs_dimension, users)
    ):
        return NoMatch("an affine op needs the result as a dimension")
    if isinstance(op, AffineLinearizeIndexOp):
        return rewriter.replace(op, expand_linearize(rewriter, op))
    return rewriter.replace(op, expand_delinearize(rewriter, op))


def _needs_dimension(user: Operation) -> bool:
    """Only the ops that compute indices take any index, but they pass the need on."""
    pending, seen = [user], {user}
    while pending:
        op = pending.pop()
        if isinstance(op, AffineApplyOp | BasisOp):
            later = {each for result in op.results for each in result.users} - seen
            pending += later
            seen |= later
        elif op.dialect == "affine" and not isinstance(op, MinMaxOp | AffineYieldOp):
            return True
    return False


@pattern(AffineDelinearizeIndexOp, label="LowerDelinearizeIndexOps")
def delinearize_to_applies(op: AffineDelinearizeIndexOp, rewriter: Rewriter) -> Outcome:
    (rest_expr,), (lhs, rhs) = dim_exprs(1), symbol_exprs(2)
    strides: list[Mixed] = []
    for extent in reversed(op.basis[op.has_outer_bound :]):
        strides.append(composed_apply(rewriter, lhs * rhs, [extent, strides[-1] if strides else 1]))
    rest, digits = op.linear_index, []
    for stride in reversed(strides):
        digits.append(composed_apply(rewriter, rest_expr // lhs, [rest, stride]))
        rest = composed_apply(rewriter, rest_expr % lhs, [rest, stride])
    return rewriter.replace(op, [*digits, rest])


@pattern(AffineLinearizeIndexOp, label="LowerLinearizeIndexOps")
def linearize_to_apply(op: AffineLinearizeIndexOp, rewriter: Rewriter) -> Outcome:
    lhs, rhs = symbol_exprs(2)
    strides: list[Mixed] = [1]
    for extent in reversed(op.basis[op.has_outer_bound :]):
        strides.append(folded_apply(rewriter, lhs * rhs, [extent, strides[-1]]))
    operands = [each for pair in zip(op.multi_index, strides[::-1], strict=True) for each in pair]
    symbols = symbol_exprs(len(operands))
    total = sum((a * b for a, b in zip(symbols[::2], symbols[1::2], strict=True)), ZERO)
    return rewriter.replace(op, rewriter.index(folded_apply(rewriter, total, operands)))


AS_APPLIES: Final = (delinearize_to_applies, linearize_to_apply)
