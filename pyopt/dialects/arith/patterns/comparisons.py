"""Patterns for comparisons and `arith.select`."""

from __future__ import annotations

from pyopt.dialects.arith import ops
from pyopt.dialects.arith.evaluation import width_of
from pyopt.dialects.arith.integer_arithmetic import RELATIONS, bounds
from pyopt.dialects.arith.ops import CmpFOp, CmpIOp, SelectOp, XOrIOp
from pyopt.ir import I1, FloatAttr, IntegerType, Value, bool_attr
from pyopt.rewrite import (
    Constant,
    NoMatch,
    Of,
    Outcome,
    Rewriter,
    Var,
    canonicalization,
    rewrite_rule,
    terms,
)
from pyopt.support.integers import trunc_div
from pyopt.support.limits import FOLDED_WIDTH

condition, x, y, z, predicate = Var(), Var(), Var(), Var(), Var()
compare, select, xor = terms(CmpIOp, SelectOp, XOrIOp)
true = Constant(lambda constant: constant is bool_attr(True), "true")

_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "le": "gt", "gt": "le"}
_IS_SHAPED = Of(lambda value: value.type is not I1, condition), "the condition is not a scalar"


def _negation(condition: Value, rewriter: Rewriter) -> Value:
    return rewriter.value(XOrIOp(condition, rewriter.constant(1, I1)))


rewrite_rule(
    "XOrINotCmpI",
    xor(compare(x, y, predicate=predicate, result=condition), true),
    gives=compare(x, y, predicate=Of(lambda word: word[:-2] + _OPPOSITES[word[-2:]], predicate)),
    unless=[_IS_SHAPED],
)


def _rounding_matters(limit: FloatAttr, width: int, signed: bool) -> bool:
    """Whether an integer may compare differently with `limit` once it is a float."""
    format = limit.type.format
    low, high = bounds(width, signed)
    overflows = max(-low, high) > trunc_div(*format.to_ratio(format.largest()))
    if not format.has_zero or (overflows and format.specials != "ieee"):
        return True
    if format.is_infinite(limit.bits):
        return overflows
    exponent = trunc_div(*format.to_ratio(limit.bits)).bit_length() - 1
    return width > format.precision and format.precision <= exponent <= width - signed


@canonicalization(CmpFOp, label="CmpFIntToFPConst")
def compare_before_conversion(op: CmpFOp, rewriter: Rewriter) -> Outcome:
    conversion, limit = op.lhs.defined_by(ops.IntegerToFloatOp), op.rhs.constant
    if conversion is None or not isinstance(limit, FloatAttr):
        return NoMatch("the op does not compare a converted integer with a constant")
    format, integer = limit.type.format, conversion.source
    width, signed = width_of(integer), isinstance(conversion, ops.SIToFPOp)
    if format.is_nan(limit.bits) or width > FOLDED_WIDTH or _rounding_matters(limit, width, signed):
        return NoMatch("the conversion may change the outcome")

    def decided(outcome: bool) -> Outcome:
        return rewriter.replace(op, ops.ConstantOp(bool_attr(outcome)))

    relation, (low, high) = op.predicate[1:], bounds(width, signed)
    if relation not in RELATIONS:
        return decided(op.predicate in ("ord", "true"))
    top, bottom = format.to_ratio(limit.bits)
    if format.is_infinite(limit.bits) or not low * bottom <= top <= high * bottom:
        return decided(RELATIONS[relation](0, top))
    if top % bottom:
        if relation in ("eq", "ne"):
            return decided(relation == "ne")
        # The limit moves toward zero, to a whole number that is on its near side.
        includes_limit = (relation[0] == "l") == (top > 0)
        relation = relation[0] + ("e" if includes_limit else "t")
    predicate = relation if relation in ("eq", "ne") else ("s" if signed else "u") + relation
    whole = rewriter.constant(trunc_div(top, bottom), integer.type)
    return rewriter.replace(op, CmpIOp(predicate, integer, whole))


rewrite_rule(
    "RedundantSelectFalse",
    select(condition, x, select(condition, y, z)),
    gives=select(condition, x, z),
)
rewrite_rule(
    "RedundantSelectTrue",
    select(condition, select(condition, x, y), z),
    gives=select(condition, x, z),
)
rewrite_rule(
    "SelectNotCond",
    select(xor(condition, true), x, y),
    gives=select(condition, y, x),
    unless=[_IS_SHAPED],
)


def _choices(op: SelectOp) -> tuple[int | None, int | None]:
    return op.true_value.constant_int, op.false_value.constant_int


@canonicalization(SelectOp, label="SelectI1ToNot")
def negate_condition(op: SelectOp, rewriter: Rewriter) -> Outcome:
    if op.result.type is not I1 or _choices(op) != (0, 1):
        return NoMatch("the choices are not false and true")
    return rewriter.replace(op, _negation(op.condition, rewriter))


@canonicalization(SelectOp, label="SelectToExtUI")
def extend_condition(op: SelectOp, rewriter: Rewriter) -> Outcome:
    type_, choices = op.result.type, _choices(op)
    if not isinstance(type_, IntegerType) or type_ is I1 or choices not in ((1, 0), (0, 1)):
        return NoMatch("the choices are not the integers zero and one")
    bit = op.condition if choices[0] else _negation(op.condition, rewriter)
    return rewriter.replace(op, ops.ExtUIOp(bit, type_))
