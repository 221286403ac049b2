"""Patterns that merge casts, or move them past other ops."""

from __future__ import annotations

from functools import partial

from pyopt.dialects.arith import ops
from pyopt.dialects.arith.evaluation import format_of, width_of
from pyopt.dialects.arith.ops import CastOp, ExtSIOp, ExtUIOp, TruncIOp
from pyopt.rewrite import (
    NoMatch,
    Of,
    Outcome,
    Rewriter,
    Var,
    canonicalization,
    rewrite_rule,
    scalar_constant,
    terms,
)
from pyopt.support.integers import trunc_div

x, y, middle, result, predicate = Var(), Var(), Var(), Var(), Var()
compare, truncate, bitcast = terms(ops.CmpIOp, TruncIOp, ops.BitcastOp)
extsi, extui, index_cast, index_castui = terms(ExtSIOp, ExtUIOp, ops.IndexCastOp, ops.IndexCastUIOp)

_UNLIKE = Of(lambda x, y: x.type is not y.type, x, y), "the operands are extended from two types"
_ORDERS = Of(lambda word: word not in ("eq", "ne"), predicate), "the predicate is an ordering"
_DROPS_ALL = (
    Of(lambda x, result: not 0 < width_of(x) < width_of(result), x, result),
    "the op does not drop just some of the extension's bits",
)
_ENDS_ELSEWHERE = (
    Of(lambda x, result: x.type is not result.type, x, result),
    "the op does not cast back to the starting type",
)
_DROPS_BITS = (
    Of(lambda middle, result: width_of(middle) < width_of(result), middle, result),
    "the first cast drops bits",
)
_BITWISE = dict(zip(("And", "Or", "XOrI"), terms(ops.AndIOp, ops.OrIOp, ops.XOrIOp), strict=True))

for name, ext in (("ExtUI", extui), ("ExtSI", extsi)):
    for stem, bitwise in _BITWISE.items():
        rewrite_rule(
            f"{stem}Of{name}", bitwise(ext(x), ext(y)), gives=ext(bitwise(x, y)), unless=[_UNLIKE]
        )
    rewrite_rule(
        f"CmpI{name}",
        compare(ext(x), ext(y), predicate=predicate),
        gives=compare(x, y, predicate=predicate),
        unless=[_UNLIKE, _ORDERS],
    )
    rewrite_rule(
        f"TruncI{name}To{name}", truncate(ext(x), result=result), gives=ext(x), unless=[_DROPS_ALL]
    )

for name, cast in (("IndexCast", index_cast), ("IndexCastUI", index_castui)):
    there_and_back = cast(cast(x, result=middle), result=result)
    rewrite_rule(f"{name}Of{name}", there_and_back, gives=x, unless=[_ENDS_ELSEWHERE, _DROPS_BITS])

rewrite_rule("IndexCastOfExtSI", index_cast(extsi(x)), gives=index_cast(x))
rewrite_rule("IndexCastUIOfExtUI", index_castui(extui(x)), gives=index_castui(x))
rewrite_rule("BitcastOfBitcast", bitcast(bitcast(x)), gives=bitcast(x))
rewrite_rule("ExtSIOfExtUI", extsi(extui(x)), gives=extui(x))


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
