"""The canonicalization patterns of the index dialect."""

from __future__ import annotations

from pyopt.dialects.index import ops
from pyopt.dialects.index.folds import evaluate
from pyopt.ir import Trait
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization

_ASSOCIATIVE = [kind for kind in ops.BinaryOp.__subclasses__() if kind.traits & Trait.COMMUTATIVE]


@canonicalization(*_ASSOCIATIVE, label="IndexMergeConstants")
def merge_constants(op: ops.BinaryOp, rewriter: Rewriter) -> Outcome:
    inner = op.lhs.defined_by(type(op))
    merged = evaluate(type(op), inner.rhs.constant_int, op.rhs.constant_int) if inner else None
    if inner is None or inner is op or merged is None:
        return NoMatch("the op and its operand have no constants that combine at both widths")
    return rewriter.replace(op, type(op)(inner.lhs, rewriter.value(ops.ConstantOp(merged))))


@canonicalization(ops.CmpOp, label="IndexCmpOfDifference")
def compare_without_subtracting(op: ops.CmpOp, rewriter: Rewriter) -> Outcome:
    zero_is_right = op.rhs.constant_int == 0
    difference = (op.lhs if zero_is_right else op.rhs).defined_by(ops.SubOp)
    if difference is None or not (zero_is_right or op.lhs.constant_int == 0):
        return NoMatch("the op does not compare a difference with zero")
    if op.pred not in ("eq", "ne"):
        return NoMatch("the difference may wrap around, which changes its order")
    operands = difference.operands if zero_is_right else difference.operands[::-1]
    return rewriter.replace(op, ops.CmpOp(op.pred, *operands))
