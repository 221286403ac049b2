"""Patterns that merge casts, or move them past other ops."""

from __future__ import annotations

from functools import partial

from pyopt.dialects.arith import ops
from pyopt.dialects.arith.evaluation import format_of, width_of
from pyopt.dialects.arith.ops import CastOp, ExtSIOp, ExtUIOp, TruncIOp
from pyopt.ir import Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization, scalar_constant
from pyopt.support.integers import trunc_div


def _narrow_operands(kind: type[CastOp], op: ops.IntegerBinaryOp | ops.CmpIOp) -> list[Value]:
    """What both operands were before an extension of one kind from one type; or nothing."""
    lhs, rhs = op.lhs.defined_by(kind), op.rhs.defined_by(kind)
    if lhs is None or rhs is None or lhs.source.type is not rhs.source.type:
        return []
    return [lhs.source, rhs.source]


_NOT_EXTENDED = NoMatch("the operands are not extended alike from one type")


def _extend_after(kind: type[CastOp], op: ops.IntegerBinaryOp, rewriter: Rewriter) -> Outcome:
    narrow = _narrow_operands(kind, op)
    if not narrow:
        return _NOT_EXTENDED
    return rewriter.replace(op, kind(rewriter.value(type(op)(*narrow)), op.result.type))


def _compare_narrow(kind: type[CastOp], op: ops.CmpIOp, rewriter: Rewriter) -> Outcome:
    narrow = _narrow_operands(kind, op)
    if not narrow:
        return _NOT_EXTENDED
    if op.predicate not in ("eq", "ne"):
        return NoMatch("the predicate is an ordering")
    return rewriter.replace(op, ops.CmpIOp(op.predicate, *narrow))


def _extend_less(kind: type[CastOp], op: TruncIOp, rewriter: Rewriter) -> Outcome:
    extension = op.source.defined_by(kind)
    if extension is None or not 0 < width_of(extension.source) < width_of(op.result):
        return NoMatch("the op does not drop just some of an extension's bits")
    return rewriter.replace(op, kind(extension.source, op.result.type))


for _suffix, _kind in (("ExtUI", ExtUIOp), ("ExtSI", ExtSIOp)):
    for _stem, _root in (("And", ops.AndIOp), ("Or", ops.OrIOp), ("XOrI", ops.XOrIOp)):
        canonicalization(_root, label=f"{_stem}Of{_suffix}")(partial(_extend_after, _kind))
    canonicalization(ops.CmpIOp, label=f"CmpI{_suffix}")(partial(_compare_narrow, _kind))
    canonicalization(TruncIOp, label=f"TruncI{_suffix}To{_suffix}")(partial(_extend_less, _kind))


def _undo_index_cast(op: CastOp, rewriter: Rewriter) -> Outcome:
    earlier = op.source.defined_by(type(op))
    if earlier is None or earlier.source.type is not op.result.type:
        return NoMatch("the op does not cast back to the starting type")
    if width_of(op.source) < width_of(op.result):
        return NoMatch("the first cast drops bits")
    return rewriter.replace(op, earlier.source)


canonicalization(ops.IndexCastOp, label="IndexCastOfIndexCast")(_undo_index_cast)
canonicalization(ops.IndexCastUIOp, label="IndexCastUIOfIndexCastUI")(_undo_index_cast)


def _cast_once(
    first: type[CastOp], merged: type[CastOp], op: CastOp, rewriter: Rewriter
) -> Outcome:
    earlier = op.source.defined_by(first)
    if earlier is None or earlier is op:
        return NoMatch(f"the operand does not come from '{first.name}'")
    return rewriter.replace(op, merged(earlier.source, op.result.type))


# A cast, the one before it, and the one that does both.
for _label, _second, _first, _merged in (
    ("IndexCastOfExtSI", ops.IndexCastOp, ExtSIOp, ops.IndexCastOp),
    ("IndexCastUIOfExtUI", ops.IndexCastUIOp, ExtUIOp, ops.IndexCastUIOp),
    ("BitcastOfBitcast", ops.BitcastOp, ops.BitcastOp, ops.BitcastOp),
    ("ExtSIOfExtUI", ExtSIOp, ExtUIOp, ExtUIOp),
):
    canonicalization(_second, label=_label)(partial(_cast_once, _first, _merged))


@canonicalization(TruncIOp, label="TruncIShrSIToTrunciShrUI")
def shift_in_zeros(op: TruncIOp, rewriter: Rewriter) -> Outcome:
    shift = op.source.defined_by(ops.ShRSIOp)
    amount = scalar_constant(shift.rhs) if shift else None
    if shift is None or amount is None or amount.value != width_of(op.source) - width_of(op.result):
        return NoMatch("the op does not drop exactly the bits that a signed shift brought in")
    bits = rewriter.constant(amount.value, shift.rhs.type)
    logical = rewriter.value(ops.ShRUIOp(shift.lhs, bits, exact=shift.exact))
    # The dropped bits are no longer copies of the sign.
    return rewriter.replace(op, TruncIOp(logical, op.result.type, overflow=op.overflow - {"nsw"}))


def _rounds_once(conversion: CastOp, op: ops.TruncFOp) -> bool:
    """Whether each integer that the conversion has to round is too large for the final type."""
    middle, final = format_of(conversion.result), format_of(op.result)
    exact_up_to = min(1 << middle.precision, trunc_div(*middle.to_ratio(middle.largest())))
    magnitude_bits = width_of(conversion.source) - isinstance(conversion, ops.SIToFPOp)
    if magnitude_bits < exact_up_to.bit_length():
        return middle.has_zero
    limit = trunc_div(*final.to_ratio(final.largest()))
    return middle.specials == "ieee" and 2 * (limit + 1) <= exact_up_to


def _convert_directly(kind: type[CastOp], op: ops.TruncFOp, rewriter: Rewriter) -> Outcome:
    conversion = op.source.defined_by(kind)
    if conversion is None:
        return NoMatch(f"the operand does not come from '{kind.name}'")
    if op.rounding is not None:
        return NoMatch("the op has a rounding mode")
    if not _rounds_once(conversion, op):
        return NoMatch("rounding twice may differ from rounding once")
    return rewriter.replace(op, kind(conversion.source, op.result.type))


for _suffix, _conversion in (("SIToFP", ops.SIToFPOp), ("UIToFP", ops.UIToFPOp)):
    canonicalization(ops.TruncFOp, label=f"TruncF{_suffix}To{_suffix}")(
        partial(_convert_directly, _conversion)
    )
