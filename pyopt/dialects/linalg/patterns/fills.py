"""Patterns that look through `linalg.fill`."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects.linalg.builders import created_sizes, fill
from pyopt.dialects.linalg.ops.named import CopyOp, FillOp
from pyopt.dialects.linalg.ops.primitives import TransposeOp
from pyopt.dialects.linalg.ops.relayout import PackOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp, ExpandShapeOp
from pyopt.dialects.tensor.ops.slices import InsertSliceOp
from pyopt.ir import DYNAMIC, AffineMap, Operation, Value, as_constant, static_sizes, symbol_exprs
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, canonicalization
from pyopt.rewrite.patterns import PatternFunction

_NOT_A_FILL = NoMatch("the source is not a fill")


def _fill_pattern(*roots: type[Operation], label: str) -> Callable[[PatternFunction], Pattern]:
    return canonicalization(*roots, label=label, owner=FillOp.name)


def _same_scalar(first: Value, second: Value) -> bool:
    return first is second or (first.constant is not None and first.constant is second.constant)


@_fill_pattern(ConcatOp, label="FoldConcatsOfFill")
def concat_of_fills(op: ConcatOp, rewriter: Rewriter) -> Outcome:
    fills = [value.op for value in op.inputs if isinstance(value.op, FillOp)]
    if len(fills) != len(op.inputs) or not all(
        _same_scalar(f.value, fills[0].value) for f in fills
    ):
        return NoMatch("the inputs are not all fills of one value")
    dest = rewriter.value(ConcatOp(op.dim, [filled.output for filled in fills], op.result.type))
    return rewriter.replace(op, fill(fills[0].value, dest))


@_fill_pattern(CopyOp, label="FoldFillWithCopy")
def copy_of_fill(op: CopyOp, rewriter: Rewriter) -> Outcome:
    if op.segments != (1, 1):
        return NoMatch("the copy does not have one input and one output")
    source, dest = op.operands
    if isinstance(source.op, FillOp) and source.type.scalar is dest.type.scalar:
        return rewriter.replace(op, fill(source.op.value, dest))
    if not isinstance(dest.op, FillOp):
        return NoMatch("neither operand is a fill of the result's element type")
    kept = {key: value for key, value in op.attributes.items() if key in op.layout.attributes}
    return rewriter.replace(op, CopyOp.build([source], [dest.op.output], kept))


@_fill_pattern(ExtractOp, label="FoldFillWithTensorExtract")
def extract_from_fill(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    filled = op.tensor.defined_by(FillOp)
    return _NOT_A_FILL if filled is None else rewriter.replace(op, filled.value)


@_fill_pattern(PackOp, label="FoldFillWithPack")
def pack_of_fill(op: PackOp, rewriter: Rewriter) -> Outcome:
    filled = op.source.defined_by(FillOp)
    if filled is None or filled.value.type is not op.dest.type.element_type:
        return _NOT_A_FILL
    if op.padding_value is not None and not _same_scalar(op.padding_value, filled.value):
        return NoMatch("the padding differs from the fill")
    if not op.dest.has_one_use:
        return NoMatch("the destination has other uses")
    return rewriter.replace(op, fill(filled.value, op.dest))


@_fill_pattern(PadOp, label="FoldFillWithPad")
def pad_of_fill(op: PadOp, rewriter: Rewriter) -> Outcome:
    filled = op.source.defined_by(FillOp)
    if filled is None or op.constant_padding_value is not filled.value:
        return NoMatch("the source is not a fill of the padding value")
    from pyopt.dialects.tensor.shapes import result_shape  # Few runs get this far.

    sizes = result_shape(rewriter, op.result)
    type_ = op.result.type.with_shape(static_sizes(sizes))
    dest = tensor.empty(rewriter, sizes, type_.element_type, type_.encoding)
    rewriter.loc = filled.loc
    whole = rewriter.value(fill(filled.value, dest))
    return rewriter.replace(op, tensor.cast(rewriter, whole, op.result.type))


@_fill_pattern(CollapseShapeOp, ExpandShapeOp, label="FoldFillWithTensorReshape")
def reshape_of_fill(op: CollapseShapeOp | ExpandShapeOp, rewriter: Rewriter) -> Outcome:
    filled = op.src.defined_by(FillOp)
    if filled is None:
        return _NOT_A_FILL
    reshape = op.rebuilt([filled.output, *op.operands[1:]])
    reshape.loc = filled.loc
    return rewriter.replace(op, fill(filled.value, rewriter.value(reshape)))


def _reach(op: InsertSliceOp, dim: int) -> tuple[int, int] | None:
    """The lowest and highest index that the slice touches, if they are static."""
    offset, size, stride = op.static_offsets[dim], op.static_sizes[dim], op.static_strides[dim]
    if DYNAMIC in (offset, size, stride):
        return None
    end = offset + (size - 1) * stride
    return min(offset, end), max(offset, end)


def _are_disjoint(first: InsertSliceOp, second: InsertSliceOp) -> bool:
    for dim in range(first.dest.type.rank):
        ours, theirs = _reach(first, dim), _reach(second, dim)
        if ours and theirs and (ours[1] < theirs[0] or theirs[1] < ours[0]):
            return True
    return False


def _keeps_rank(op: InsertSliceOp) -> bool:
    return op.source.type.rank == op.dest.type.rank


@_fill_pattern(InsertSliceOp, label="FoldInsertPadIntoFill")
def insert_pad_into_fill(op: InsertSliceOp, rewriter: Rewriter) -> Outcome:
    pad = op.source.defined_by(PadOp)
    if pad is None or not _keeps_rank(op):
        return NoMatch("the source is not a pad of the destination's rank")
    below, seen = op.dest.op, {op}
    while isinstance(below, InsertSliceOp) and below not in seen:
        if not (_keeps_rank(below) and _are_disjoint(op, below)):
            return NoMatch("an earlier slice may have been written where the padding goes")
        seen.add(below)
        below = below.dest.op
    if not isinstance(below, FillOp) or pad.constant_padding_value is not below.value:
        return NoMatch("the destination is not a fill of the padding value")
    from pyopt.dialects.affine.builders import folded_apply  # Few runs get this far.

    low, offset, step = symbol_exprs(3)
    offsets = [
        folded_apply(rewriter, AffineMap(0, 2, [low + offset]), [amount, start])
        if as_constant(stride) == 1
        else folded_apply(rewriter, AffineMap(0, 3, [low * step + offset]), [amount, start, stride])
        for amount, start, stride in zip(
            pad.mixed_low, op.mixed_offsets, op.mixed_strides, strict=True
        )
    ]
    sizes = created_sizes(rewriter, pad.source)
    inserted = tensor.insert_slice(rewriter, pad.source, op.dest, offsets, sizes, op.mixed_strides)
    return rewriter.replace(op, inserted)


@_fill_pattern(TransposeOp, label="FoldFillWithTranspose")
def transpose_of_fill(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    filled = op.input.defined_by(FillOp)
    return _NOT_A_FILL if filled is None else rewriter.replace(op, fill(filled.value, op.init))
