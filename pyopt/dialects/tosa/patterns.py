"""The canonicalization patterns of the tosa ops."""

from __future__ import annotations

from typing import Final

from pyopt.dialects.quant.ops import storage_of
from pyopt.dialects.tensor.builders import cast
from pyopt.dialects.tosa import builders
from pyopt.dialects.tosa.base import dense_of, ignores_nan, kinds, scalar_of, shape_values
from pyopt.dialects.tosa.ops.elementwise import ClampOp, SelectOp
from pyopt.dialects.tosa.ops.layout import ConcatOp, PadOp, ReshapeOp, SliceOp, TransposeOp
from pyopt.dialects.tosa.ops.windows import Conv2DOp, DepthwiseConv2DOp, MaxPool2dOp
from pyopt.ir import DYNAMIC, FloatType, IntegerType
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization
from pyopt.support.permutations import permuted

(LOGICAL_NOT,) = kinds("logical_not")
_MOST_PADDING: Final = 8192  # What TOSA's level `8k` allows.


@canonicalization(MaxPool2dOp, label="MaxPool2dIsNoOp")
def pool_of_one_pixel(op: MaxPool2dOp, rewriter: Rewriter) -> Outcome:
    type_ = op.input.type
    if type_ is not op.output.type or not type_.has_static_shape or type_.shape[1:3] != (1, 1):
        return NoMatch("the input and the output are not both one pixel")
    return rewriter.replace(op, op.input)


def _pads_like(pad: PadOp, op: Conv2DOp | DepthwiseConv2DOp | MaxPool2dOp) -> bool:
    """Whether the op takes the constant as it takes its own padding."""
    dense = dense_of(pad.pad_const)
    if dense is None:
        return False
    if isinstance(op, MaxPool2dOp):
        least = builders.extreme(dense.type.scalar, is_greatest=False)
        return dense.splat_value is least and not ignores_nan(op)
    is_float = isinstance(dense.type.scalar, FloatType)
    return scalar_of(pad.pad_const) == (0 if is_float else scalar_of(op.input_zp))


@canonicalization(Conv2DOp, DepthwiseConv2DOp, MaxPool2dOp, label="FoldPadToTensorOp")
def absorb_pad(op: Conv2DOp | DepthwiseConv2DOp | MaxPool2dOp, rewriter: Rewriter) -> Outcome:
    pad = op.input.defined_by(PadOp)
    amounts = shape_values(pad.padding) if pad else None
    if pad is None or amounts is None or len(amounts) != 8 or min(amounts) < 0:
        return NoMatch("the input is not padded by known amounts")
    if any(amounts[:2] + amounts[6:]):
        return NoMatch("the batch or the channels are padded")
    total = [a + b for a, b in zip(amounts[2:6], op.pad, strict=True)]
    limits = op.kernel if isinstance(op, MaxPool2dOp) else (_MOST_PADDING + 1,) * 2
    if any(amount >= limits[side // 2] for side, amount in enumerate(total)):
        return NoMatch("the op cannot have that much padding")
    if not _pads_like(pad, op):
        return NoMatch("the op pads with another value")
    new = op.rebuilt([pad.input, *op.operands[1:]])
    new.pad = total
    if not isinstance(new, MaxPool2dOp):
        new.local_bound = new.local_bound  # MLIR stores it from here on.
    return rewriter.replace(op, new)


@canonicalization(ConcatOp, label="ConcatOptimization")
def concat_of_one(op: ConcatOp, rewriter: Rewriter) -> Outcome:
    if len(op.inputs) != 1 or op.inputs[0].type.scalar is not op.output.type.scalar:
        return NoMatch("there are several inputs")
    return rewriter.replace(op, cast(rewriter, op.inputs[0], op.output.type))


@canonicalization(SelectOp, label="SelectOfNot")
def select_by_negation(op: SelectOp, rewriter: Rewriter) -> Outcome:
    negation = op.condition.defined_by(LOGICAL_NOT)
    if negation is None:
        return NoMatch("the condition is not negated")
    rewriter.set_operands(op, [negation.input, op.on_false, op.on_true])
    return REWRITTEN


@canonicalization(TransposeOp, label="ConsolidateTransposeOptimization")
def merge_transposes(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    inner = op.input.defined_by(TransposeOp)
    if inner is None or len(inner.perms) != len(op.perms):
        return NoMatch("the input is not a transpose")
    return rewriter.replace(
        op, TransposeOp(inner.input, op.output.type, permuted(inner.perms, op.perms))
    )


@canonicalization(TransposeOp, label="TransposeIsReshape")
def transpose_as_reshape(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    if any(isinstance(other, TransposeOp) for other in (op.input.op, *op.output.users)):
        return NoMatch("it can merge with another transpose")
    source = op.input.type
    if not source.has_rank or len(source.dynamic_dims) > 1:
        return NoMatch("more than one size is unknown")
    moved = [dim for dim in op.perms if source.shape[dim] != 1]
    if moved != sorted(moved):
        return NoMatch("it changes the order of the elements")
    sizes = builders.shape(rewriter, permuted(source.shape, op.perms))
    return rewriter.replace(op, ReshapeOp(op.input, op.output.type, sizes))


@canonicalization(ClampOp, label="ClampIsNoOp")
def clamp_to_everything(op: ClampOp, rewriter: Rewriter) -> Outcome:
    element = op.input.type.scalar
    if not isinstance(element, IntegerType | FloatType) or op.input.type is not op.output.type:
        return NoMatch("the elements are quantized, or the types differ")
    whole = [builders.extreme(element, is_greatest) for is_greatest in (False, True)]
    if [op.min_val, op.max_val] != whole or ignores_nan(op):
        return NoMatch("some value would change")
    return rewriter.replace(op, op.input)


@canonicalization(ClampOp, label="ClampClampOptimization")
def merge_clamps(op: ClampOp, rewriter: Rewriter) -> Outcome:
    inner = op.input.defined_by(ClampOp)
    if inner is None or storage_of(inner.input.type) is not storage_of(op.input.type):
        return NoMatch("the input is not a clamp")
    if (op.nan_mode, inner.nan_mode) == ("IGNORE", "PROPAGATE"):
        return NoMatch("a NaN would become another bound")
    if op.min_val.value >= inner.max_val.value or inner.min_val.value >= op.max_val.value:
        return NoMatch("the ranges do not overlap")
    merged = ClampOp(
        input=inner.input,
        output=op.output.type,
        min_val=max(op.min_val, inner.min_val, key=lambda bound: bound.value),
        max_val=min(op.max_val, inner.max_val, key=lambda bound: bound.value),
        nan_mode=inner.nan_mode,
    )
    return rewriter.replace(op, merged)


@canonicalization(SliceOp, label="ConcatSliceOptimization")
def slice_of_concat(op: SliceOp, rewriter: Rewriter) -> Outcome:
    concat, starts, sizes = (
        op.input.defined_by(ConcatOp),
        shape_values(op.start),
        shape_values(op.size),
    )
    if concat is None or not op.input.type.has_static_shape:
        return NoMatch("the input is not a concat of a static shape")
    if starts is None or sizes is None or sizes[concat.axis] < 0:
        return NoMatch("the box is not known")
    for part in concat.inputs:
        if not part.type.has_static_shape:
            break
        length = part.type.shape[concat.axis]
        if 0 <= starts[concat.axis] <= length - sizes[concat.axis]:
            box = [builders.shape(rewriter, numbers) for numbers in (starts, sizes)]
            return rewriter.replace(op, SliceOp(part, op.output.type, *box))
        starts[concat.axis] -= length
    return NoMatch("no one part is known to hold the box")


@canonicalization(SliceOp, label="PadSliceOptimization")
def slice_of_pad(op: SliceOp, rewriter: Rewriter) -> Outcome:
    """Keep only the padding that the slice takes."""
    pad, starts, sizes = op.input.defined_by(PadOp), shape_values(op.start), shape_values(op.size)
    if pad is None or not op.input.has_one_use:
        return NoMatch("the input is not a pad that only the slice uses")
    amounts = shape_values(pad.padding)
    if not (starts and sizes and amounts and pad.input.type.has_rank and op.input.type.has_rank):
        return NoMatch("the box, the padding or the rank is not known")
    new_starts, new_amounts = starts[:], amounts[:]
    for dim, (whole, start, size) in enumerate(
        zip(pad.input.type.shape, starts, sizes, strict=True)
    ):
        low, high = amounts[2 * dim : 2 * dim + 2]
        if whole == DYNAMIC and (start, size) == (0, -1):
            continue
        if min(whole, start, size, low, high) < 0 or start + size > low + whole + high:
            return NoMatch("the box is not known to lie within the pad")
        new_starts[dim] = max(start - low, 0)
        new_amounts[2 * dim : 2 * dim + 2] = max(low - start, 0), max(start + size - low - whole, 0)
    if (new_starts, new_amounts) == (starts, amounts):
        return NoMatch("the slice takes all of the padding")
    padding = builders.shape(rewriter, new_amounts)
    padded = builders.inferred(rewriter, PadOp, pad.input, padding, pad.pad_const)
    new_start = builders.shape(rewriter, new_starts)
    return rewriter.replace(op, SliceOp(padded, op.output.type, new_start, op.size))


@canonicalization(SliceOp, label="SliceDynamicSizeCanonicalization")
def state_slice_sizes(op: SliceOp, rewriter: Rewriter) -> Outcome:
    sizes = shape_values(op.size)
    if sizes is None or not op.output.type.has_rank:
        return NoMatch("the sizes are not known")
    pairs = zip(sizes, op.output.type.shape, strict=False)
    stated = [given if size == -1 and given != DYNAMIC else size for size, given in pairs]
    if stated == sizes or len(stated) != len(sizes):
        return NoMatch("the result's type tells no more than the sizes")
    return rewriter.replace(
        op, SliceOp(op.input, op.output.type, op.start, builders.shape(rewriter, stated))
    )
