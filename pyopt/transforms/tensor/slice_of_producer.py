"""Computing only the slice of a result that is used."""

from __future__ import annotations

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.named import FillOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.tiling.structured import StructuredTiler
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.dialects.tensor.pad_slicing import swap_slice_with_pad
from pyopt.interfaces.tiling import Window
from pyopt.ir import Mixed
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


@pattern(ExtractSliceOp, label="BubbleUpExtractSliceOpPattern")
def slice_operands_instead(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    producer = op.source.defined_by(LinalgOp)
    if producer is None or not op.source.has_one_use:
        return NoMatch("the source does not come from a structured op that serves only the slice")
    if len(producer.outputs) != 1 or not producer.has_tensor_semantics:
        return NoMatch("the producer has several outputs, or works on buffers")
    if not op.has_unit_strides or op.result.type.rank != op.source.type.rank:
        return NoMatch("the slice has strides, or drops dimensions")
    written = producer.output_maps[0]
    if not written.is_projected_permutation():
        return NoMatch("the producer's output is not indexed by plain loops")
    tiler, loops = StructuredTiler(producer), range(producer.num_loops)
    # A slice may start anywhere, as a tile of size 1 does.
    if refusals := tiler.refusals([int(loop in written.dims) for loop in loops], loops):
        return NoMatch(next(iter(refusals.values())))
    offsets: list[Mixed] = [0] * len(loops)
    sizes = tiler.extents(rewriter)
    for loop, offset, size in zip(written.dims, op.mixed_offsets, op.mixed_sizes, strict=True):
        offsets[loop], sizes[loop] = offset, size
    (part,) = tiler.tile(rewriter, Window(offsets, sizes), ()).values
    return rewriter.replace(op, tensor.cast(rewriter, part, op.result.type))


@pattern(ExtractSliceOp, label="SwapExtractSliceOfFill")
def fill_slice_instead(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    fill = op.source.defined_by(FillOp)
    if fill is None or not op.source.has_one_use:
        return NoMatch("the source does not come from a fill that serves only the slice")
    dest = tensor.extract_slice(rewriter, fill.outputs[0], *op.window, op.result.type)
    return rewriter.replace(op, linalg.fill(fill.inputs[0], dest))


@pattern(ExtractSliceOp, label="ExtractSliceOfPadTensorSwapPattern")
def pad_slice_instead(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    pad = op.source.defined_by(PadOp)
    if pad is None:
        return NoMatch("the source is not a pad")
    if not op.has_unit_strides:
        return NoMatch("the slice has strides")
    swapped = swap_slice_with_pad(rewriter, pad, op.mixed_offsets, op.mixed_sizes)
    if isinstance(swapped, NoMatch):
        return swapped
    value, wanted = swapped.value, op.result.type
    if op.dropped_dims:
        sizes = tensor.mixed_sizes(rewriter, value)
        value = tensor.extract_slice(rewriter, value, [0] * len(sizes), sizes, None, wanted)
    return rewriter.replace(op, tensor.cast(rewriter, value, wanted))
