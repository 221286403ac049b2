"""Patterns that merge constants and cancel signs."""

from __future__ import annotations

from functools import partial

from pyopt.dialects.arith import ops
from pyopt.dialects.arith.integer_arithmetic import bounds, fits
from pyopt.dialects.arith.ops import AddIOp, MulIOp, OverflowingOp, SubIOp
from pyopt.ir import IntegerAttr, IntegerType, ShapedType, Value
from pyopt.rewrite import (
    NoMatch,
    Outcome,
    Rewriter,
    Var,
    canonicalization,
    rewrite_rule,
    scalar_constant,
    terms,
)
from pyopt.support.limits import FOLDED_WIDTH

x, y, fastmath = Var(), Var(), Var()
add, subtract, multiply = terms(AddIOp, SubIOp, MulIOp)
mulf, divf, negate = terms(ops.MulFOp, ops.DivFOp, ops.NegFOp)

_LEFT, _RIGHT = 0, 1
_CYCLE = NoMatch("the op uses its own result")
_TOO_WIDE = NoMatch(f"the type is wider than the {FOLDED_WIDTH} bits that are folded")


class _Step:
    """An addition or subtraction with a constant on one side: `sign * variable + offset`."""

    def __init__(self, op: OverflowingOp, side: int, constant: IntegerAttr) -> None:
        subtracts = isinstance(op, SubIOp)
        self.variable = op.operands[1 - side]
        self.sign = -1 if subtracts and side == _LEFT else 1
        self.subtracts_constant = subtracts and side == _RIGHT
        self._constant = constant

    def offset(self, signed: bool) -> int:
        number = self._constant.signed if signed else self._constant.unsigned
        return -number if self.subtracts_constant else number

    def unsigned_image(self, low: int, high: int) -> tuple[int, int]:
        """The results for a range of the variable, without those that wrap."""
        first, last = sorted(self.sign * end + self.offset(False) for end in (low, high))
        return max(first, 0), min(last, bounds(self._constant.type.width, False)[1])


def _always_wraps(first: _Step, second: _Step, width: int) -> bool:
    low, high = second.unsigned_image(*first.unsigned_image(*bounds(width, False)))
    return low > high


def _merge_steps(
    side: int,
    inner_kind: type[OverflowingOp],
    inner_side: int,
    op: OverflowingOp,
    rewriter: Rewriter,
) -> Outcome:
    constant, inner = op.operands[side].constant, op.operands[1 - side].defined_by(inner_kind)
    inner_constant = inner.operands[inner_side].constant if inner else None
    if not (
        inner and isinstance(constant, IntegerAttr) and isinstance(inner_constant, IntegerAttr)
    ):
        return NoMatch("the op and its operand do not both take a constant")
    if inner is op:
        return _CYCLE
    width = constant.type.width
    if width > FOLDED_WIDTH:
        return _TOO_WIDE
    first, second = _Step(inner, inner_side, inner_constant), _Step(op, side, constant)
    subtracts = first.subtracts_constant and second.subtracts_constant

    def merged(signed: bool) -> int:
        offset = second.sign * first.offset(signed) + second.offset(signed)
        return -offset if subtracts else offset

    # A flag promises the exact result, which the new op computes only if its constant is exact.
    flags = set(op.overflow & inner.overflow)
    if second.subtracts_constant and isinstance(inner, AddIOp):
        flags.clear()  # MLIR keeps none here.
    if "nsw" in flags and not fits(merged(True), width, True):
        flags.remove("nsw")
    if "nuw" in flags and not (
        fits(merged(False), width, False) or _always_wraps(first, second, width)
    ):
        flags.remove("nuw")
    total = rewriter.constant(merged(True), constant.type)
    if first.sign != second.sign:
        return rewriter.replace(op, SubIOp(total, first.variable, overflow=flags))
    kind = SubIOp if subtracts else AddIOp
    return rewriter.replace(op, kind(first.variable, total, overflow=flags))


# The op and the side of its constant, then the same for its other operand.
for _label, _kind, _side, _inner_kind, _inner_side in (
    ("AddIAddConstant", AddIOp, _RIGHT, AddIOp, _RIGHT),
    ("AddISubConstantRHS", AddIOp, _RIGHT, SubIOp, _RIGHT),
    ("AddISubConstantLHS", AddIOp, _RIGHT, SubIOp, _LEFT),
    ("SubIRHSAddConstant", SubIOp, _RIGHT, AddIOp, _RIGHT),
    ("SubILHSAddConstant", SubIOp, _LEFT, AddIOp, _RIGHT),
    ("SubIRHSSubConstantRHS", SubIOp, _RIGHT, SubIOp, _RIGHT),
    ("SubIRHSSubConstantLHS", SubIOp, _RIGHT, SubIOp, _LEFT),
    ("SubILHSSubConstantRHS", SubIOp, _LEFT, SubIOp, _RIGHT),
    ("SubILHSSubConstantLHS", SubIOp, _LEFT, SubIOp, _LEFT),
):
    canonicalization(_kind, label=_label)(partial(_merge_steps, _side, _inner_kind, _inner_side))


def _is(value: Value, number: int) -> bool:
    constant = scalar_constant(value)
    return isinstance(constant, IntegerAttr) and constant.signed == number


rewrite_rule("AddIMulNegativeOneRhs", add(x, multiply(y, -1)), gives=subtract(x, y))
rewrite_rule("AddIMulNegativeOneLhs", add(multiply(y, -1), x), gives=subtract(x, y))


@canonicalization(SubIOp, label="SubISubILHSRHSLHS")
def cancel_minuend(op: SubIOp, rewriter: Rewriter) -> Outcome:
    inner, type_ = op.lhs.defined_by(SubIOp), op.result.type
    if inner is None or inner.lhs is not op.rhs:
        return NoMatch("the op is not (a - b) - a")
    if isinstance(type_, ShapedType) and not type_.has_static_shape:
        return NoMatch("no zero constant has a dynamic shape")
    zero = rewriter.constant(0, type_)
    return rewriter.replace(op, SubIOp(zero, inner.rhs, overflow=op.overflow & inner.overflow))


@canonicalization(MulIOp, label="MulIMulIConstant")
def merge_factors(op: MulIOp, rewriter: Rewriter) -> Outcome:
    inner = op.lhs.defined_by(MulIOp)
    first, second = inner.rhs.constant if inner else None, op.rhs.constant
    if not (inner and isinstance(first, IntegerAttr) and isinstance(second, IntegerAttr)):
        return NoMatch("the op and its operand do not both take a constant")
    if inner is op:
        return _CYCLE
    if first.type.width > FOLDED_WIDTH:
        return _TOO_WIDE
    product, flags = first.signed * second.signed, op.overflow & inner.overflow
    # `nuw` can stay: if the factors' product wraps, the flag allows only a zero operand.
    if not fits(product, first.type.width, True):
        flags -= {"nsw"}
    factor = rewriter.constant(product, first.type)
    return rewriter.replace(op, MulIOp(inner.lhs, factor, overflow=flags))


def _low_half_only(
    kind: type[OverflowingOp], op: ops.AddUIExtendedOp | ops.MulExtendedOp, rewriter: Rewriter
) -> Outcome:
    if op.results[1].users:
        return NoMatch("the second result is used")
    return rewriter.replace(op, [rewriter.value(kind(op.lhs, op.rhs)), None])


canonicalization(ops.AddUIExtendedOp, label="AddUIExtendedToAddI")(partial(_low_half_only, AddIOp))
canonicalization(ops.MulSIExtendedOp, label="MulSIExtendedToMulI")(partial(_low_half_only, MulIOp))
canonicalization(ops.MulUIExtendedOp, label="MulUIExtendedToMulI")(partial(_low_half_only, MulIOp))


@canonicalization(ops.MulSIExtendedOp, label="MulSIExtendedRHSOne")
def spread_sign(op: ops.MulSIExtendedOp, rewriter: Rewriter) -> Outcome:
    type_ = op.lhs.type
    if not _is(op.rhs, 1):
        return NoMatch("the right operand is not one")
    if not isinstance(type_.scalar, IntegerType):
        return NoMatch("a sign cannot be extended to an index")
    is_negative = rewriter.value(ops.CmpIOp("slt", op.lhs, rewriter.constant(0, type_)))
    return rewriter.replace(op, [op.lhs, rewriter.value(ops.ExtSIOp(is_negative, type_))])


for _label, _scale in (("MulFOfNegF", mulf), ("DivFOfNegF", divf)):
    _negated = _scale(negate(x), negate(y), fastmath=fastmath)
    rewrite_rule(_label, _negated, gives=_scale(x, y, fastmath=fastmath))
