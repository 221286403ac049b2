"""Does integer arithmetic in fewer bits where the ranges of its values allow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyopt.analysis.integer_ranges import integer_ranges
from pyopt.dialects.arith import ops as arith
from pyopt.interfaces.integer_ranges import IntRange
from pyopt.ir import INDEX, IntegerType, Operation, Type, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, apply_greedily, pattern

_SIGNED = (
    *(arith.DivSIOp, arith.CeilDivSIOp, arith.FloorDivSIOp, arith.RemSIOp),
    *(arith.MaxSIOp, arith.MinSIOp, arith.ShRSIOp),
)
_UNSIGNED = arith.DivUIOp, arith.CeilDivUIOp, arith.RemUIOp, arith.ShRUIOp
_SHIFTS = arith.ShLIOp, arith.ShRSIOp, arith.ShRUIOp
_TOO_WIDE = NoMatch("no narrower supported width holds its values, with the sign that it reads")


def _cast(rewriter: Rewriter, value: Value, scalar: Type, signed: bool) -> Value:
    source, type_ = value.type.scalar, value.type.with_scalar(scalar)
    kind: type[arith.CastOp]
    if INDEX in (source, scalar):
        kind = arith.IndexCastOp if signed else arith.IndexCastUIOp
    elif type_.scalar.width < source.width:
        kind = arith.TruncIOp
    else:
        kind = arith.ExtSIOp if signed else arith.ExtUIOp
    return rewriter.value(kind.create([value], [type_], {}))


def _is_defined_in(op: Operation, width: int, operands: Sequence[IntRange]) -> bool:
    """Whether the op stays defined, for operands that it is defined on at its own width."""
    if isinstance(op, _SHIFTS):
        return operands[1].umax < width
    if isinstance(op, arith.RemSIOp):
        lhs, rhs = operands[:2]
        return lhs.smin > IntRange.full(width).smin or not rhs.smin <= -1 <= rhs.smax
    return True


class _Narrowing:
    def __init__(self, root: Operation, widths: Sequence[int]) -> None:
        self._ranges = integer_ranges(root)
        self._widths = widths

    def _ranges_of(self, values: Sequence[Value]) -> list[IntRange]:
        known = all(value in self._ranges for value in values)
        return [self._ranges[value] for value in values] if known else []

    def _fitting(self, ranges: Sequence[IntRange]) -> Iterator[tuple[int, bool, bool]]:
        """Each narrower width that holds the ranges, and whether with a sign and without."""
        for width in self._widths:
            signed, unsigned = (all(each.fits(width, s) for each in ranges) for s in (True, False))
            if ranges and width < ranges[0].width and (signed or unsigned):
                yield width, signed, unsigned

    def arithmetic(self, op: arith.IntegerBinaryOp, rewriter: Rewriter) -> Outcome:
        ranges = self._ranges_of([*op.operands, op.result])
        for width, signed, unsigned in self._fitting(ranges):
            is_misread = isinstance(op, _UNSIGNED if signed else _SIGNED) and signed != unsigned
            if is_misread or not _is_defined_in(op, width, ranges):
                continue
            narrow = {
                value: _cast(rewriter, value, IntegerType(width), not unsigned and known.smin < 0)
                for value, known in zip(op.operands, ranges, strict=False)
            }
            new = op.rebuilt([narrow[value] for value in op.operands], [narrow[op.lhs].type])
            if isinstance(new, arith.OverflowingOp) and not signed and "nsw" in new.overflow:
                new.overflow = [flag for flag in new.overflow if flag != "nsw"]
            wide = _cast(rewriter, rewriter.value(new), op.result.type.scalar, not unsigned)
            self._ranges[wide] = ranges[2]
            return rewriter.replace(op, wide)
        return _TOO_WIDE

    def comparison(self, op: arith.CmpIOp, rewriter: Rewriter) -> Outcome:
        ranges = self._ranges_of(op.operands)
        for width, signed, _ in self._fitting(ranges):
            if op.predicate[0] == "s" and not signed:
                continue
            narrow = {
                value: _cast(rewriter, value, IntegerType(width), not known.fits(width, False))
                for value, known in zip(op.operands, ranges, strict=True)
            }
            new = rewriter.value(op.rebuilt([narrow[value] for value in op.operands]))
            self._ranges[new] = self._ranges.get(op.result, IntRange.full(1))
            return rewriter.replace(op, new)
        return _TOO_WIDE

    def cast_chain(self, op: arith.IndexConversionOp, rewriter: Rewriter) -> Outcome:
        inner, type_ = op.source.defined_by(type(op)), op.result.type
        if inner is None or inner.source.type is not type_ or op.source.type is not INDEX:
            return NoMatch("it does not undo a cast to an index")
        if type_.width not in self._widths or type_.width > INDEX.width:
            return NoMatch("its width is not supported")
        return rewriter.replace(op, inner.source)


def narrow_integers(root: Operation, widths: Sequence[int]) -> None:
    """Each op takes the first of `widths` that is narrower and loses nothing."""
    narrowing = _Narrowing(root, widths)
    patterns = [
        pattern(arith.IntegerBinaryOp, label="NarrowElementwise")(narrowing.arithmetic),
        pattern(arith.CmpIOp, label="NarrowCmpI")(narrowing.comparison),
        pattern(arith.IndexConversionOp, label="FoldIndexCastChain")(narrowing.cast_chain),
    ]
    apply_greedily(root, patterns)
