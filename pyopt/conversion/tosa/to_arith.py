"""Lowers `tosa.const` and `tosa.apply_scale` to arith."""

from __future__ import annotations

from pyopt.conversion.driver import Target, convert
from pyopt.conversion.tosa.common import resized, width
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.tosa.ops.constants import ConstOp
from pyopt.dialects.tosa.ops.elementwise import ApplyScaleOp
from pyopt.ir import I32, I64, Operation
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.scalars.formulas import Term, formula_pattern


@pattern(ConstOp)
def lower_constant(op: ConstOp, rewriter: Rewriter) -> Outcome:
    if op.values.type is not op.output.type:
        return NoMatch("arith has no quantized constants")
    return rewriter.replace(op, arith.ConstantOp.create([], op.result_types, {"value": op.values}))


def _scale_in_64_bits(
    op: ApplyScaleOp, value: Term, multiplier: Term, shift: Term
) -> Term | NoMatch:
    if op.rounding_mode == "INEXACT_ROUND":
        return NoMatch("rounding_mode = INEXACT_ROUND is not supported")
    zero, one, thirty_one = value.number(0), value.number(1, I64), value.number(31, I32)
    shift = resized(shift, I32, is_signed=False)
    product = resized(value, I64) * resized(multiplier, I64)
    wide_shift = resized(shift, I64, is_signed=False)
    product += one << wide_shift >> one
    if op.rounding_mode == "DOUBLE_ROUND":
        up, down = product.numbers(1 << 30, -1 << 30)
        nudged = value.test("sge", zero).choose(up, down) + product
        product = shift.test("sgt", thirty_one).choose(nudged, product)
    return resized(product.to(arith.ShRSIOp, wide_shift), op.output.type.scalar)


def _scale_in_32_bits(
    op: ApplyScaleOp, value: Term, multiplier: Term, shift: Term
) -> Term | NoMatch:
    """The product is kept as a low and a high word, and each rounding is added with its carry."""
    if op.rounding_mode == "INEXACT_ROUND" or max(map(width, (value.scalar, op.output.type))) > 32:
        return NoMatch("it needs more than 32 bits")
    rewriter, shift = value.rewriter, resized(shift, I32, is_signed=False)
    zero, one, two, thirty, word = shift.numbers(0, 1, 2, 30, 32)
    value, multiplier = resized(value, I32), resized(multiplier, I32)
    words = rewriter.insert(arith.MulSIExtendedOp(value.value, multiplier.value)).results
    low, high = (Term(rewriter, each) for each in words)
    drops_low, rounds_high = shift.test("sge", word), shift.test("sgt", word)
    left, right = word - shift, shift - word
    left, right = drops_low.choose(zero, left), drops_low.choose(right, zero)
    if op.rounding_mode == "DOUBLE_ROUND":
        minus_one = shift.number(-1)
        nudge = drops_low.choose(value.test("sge", zero).choose(one, minus_one), zero)
        carry = ((low >> thirty) + nudge).to(arith.ShRSIOp, two)
        low, high = low + (nudge << thirty), high + carry
    rounded = low + rounds_high.choose(zero, one << shift - one)
    high += resized(low.test("ugt", rounded), I32, is_signed=False)
    high += rounds_high.choose(one << right - one, zero)
    high = (high << left).to(arith.ShRSIOp, right)
    return resized(drops_low.choose(zero, rounded >> shift) + high, op.output.type.scalar)


def convert_to_arith(root: Operation, with_apply_scale: bool, in_32_bits: bool) -> None:
    formulas = [_scale_in_32_bits] * in_32_bits + [_scale_in_64_bits] if with_apply_scale else []
    patterns = [lower_constant, *[formula_pattern(ApplyScaleOp, each) for each in formulas]]
    illegal = {kind.name: False for each in patterns for kind in each.roots}
    convert(root, Target({"arith": True, **illegal}), patterns)
