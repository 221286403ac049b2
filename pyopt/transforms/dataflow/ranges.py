"""Simplifies integer arithmetic by the ranges of its values."""

from __future__ import annotations

from typing import Any

from pyopt.analysis.integer_ranges import integer_ranges
from pyopt.dialects.arith import ops as arith
from pyopt.interfaces.integer_ranges import IntRange
from pyopt.ir import (
    BaseMemRefType,
    IntegerAttr,
    Operation,
    Trait,
    Value,
    is_dead,
)
from pyopt.rewrite import (
    REWRITTEN,
    NoMatch,
    Outcome,
    Rewriter,
    apply_greedily,
    pattern,
    scalar_constant,
)
from pyopt.rewrite.folding import materialize, number_like
from pyopt.rewrite.tracing import explained

Ranges = dict[Value, IntRange]

_UNSIGNED: dict[Any, type[Operation]] = {
    arith.DivSIOp: arith.DivUIOp,
    arith.CeilDivSIOp: arith.CeilDivUIOp,
    arith.FloorDivSIOp: arith.DivUIOp,
    arith.RemSIOp: arith.RemUIOp,
    arith.MinSIOp: arith.MinUIOp,
    arith.MaxSIOp: arith.MaxUIOp,
    arith.ExtSIOp: arith.ExtUIOp,
}


def _replace_if_constant(rewriter: Rewriter, value: Value, ranges: Ranges) -> bool:
    number, type_ = ranges[value].constant if value in ranges else None, value.type
    has_constants = getattr(type_, "has_static_shape", True) and not isinstance(
        type_, BaseMemRefType
    )
    if number is None or not value.users or not has_constants or value.owner is None:
        return False
    constant = materialize(number_like(number, type_), type_, value.owner.dialect)
    if constant is not None:
        constant.loc = value.loc
        ranges[rewriter.value(constant)] = ranges[value]
        rewriter.replace_uses(value, constant.results[0])
    return constant is not None


def optimize_by_ranges(root: Operation) -> None:
    """Replace the integers that have one value, and the remainders that change nothing."""
    ranges = integer_ranges(root)

    @pattern(Operation, label="MaterializeKnownConstantValues")
    def use_constants(op: Operation, rewriter: Rewriter) -> Outcome:
        if op.traits & Trait.CONSTANT:
            return NoMatch("it is a constant")
        changed = sum(_replace_if_constant(rewriter, result, ranges) for result in op.results)
        if changed and is_dead(op):
            return rewriter.erase(op)
        for block in [block for region in op.regions for block in region.blocks]:
            rewriter.at_start(block)
            changed += sum(_replace_if_constant(rewriter, each, ranges) for each in block.arguments)
        return REWRITTEN if changed else NoMatch("no range of an integer in use has just one value")

    @pattern(arith.RemSIOp, arith.RemUIOp, label="DeleteTrivialRem")
    def drop_remainder(op: arith.DivisionOp, rewriter: Rewriter) -> Outcome:
        divisor = scalar_constant(op.rhs)
        if not isinstance(divisor, IntegerAttr) or op.lhs not in ranges:
            return NoMatch("the divisor is not a constant, or the dividend has no range")
        low, high = ranges[op.lhs].bounds(op.is_signed)
        if not 0 <= low <= high < divisor.value:
            return NoMatch(f"the dividend goes from {low} to {high}")
        return rewriter.replace(op, op.lhs)

    apply_greedily(root, [drop_remainder, use_constants])


@explained
def drop_sign(rewriter: Rewriter, op: Operation, ranges: Ranges) -> Outcome:
    is_comparison = isinstance(op, arith.CmpIOp)
    values = op.operands if is_comparison else op.operands + op.results
    if not all(value in ranges and ranges[value].smin >= 0 for value in values):
        return NoMatch("an operand or the result may be negative")
    rewriter.before(op)
    if isinstance(op, arith.CmpIOp):
        return rewriter.replace(op, arith.CmpIOp("u" + op.predicate[1:], op.lhs, op.rhs))
    unsigned = _UNSIGNED[type(op)].create(list(op.operands), op.result_types, dict(op.attributes))
    return rewriter.replace(op, unsigned)


def make_unsigned(rewriter: Rewriter, root: Operation) -> None:
    """Replace signed ops by unsigned ones where nothing is negative."""
    ranges = integer_ranges(root)
    for op in root.walk_post_order():
        if type(op) in _UNSIGNED or (isinstance(op, arith.CmpIOp) and op.predicate[0] == "s"):
            drop_sign(rewriter, op, ranges)
