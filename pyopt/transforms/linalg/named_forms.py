"""Rewrites from one named op to another."""

from __future__ import annotations

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.mapped import (
    ELEMENTWISE_KIND,
    BatchMatmulOp,
    ElementwiseOp,
    MatmulOp,
)
from pyopt.dialects.linalg.ops.named import ConvolutionOp, PointwiseOp
from pyopt.dialects.linalg.ops.primitives import TransposeOp
from pyopt.dialects.linalg.ops.scalars import ARITY
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.ops.syntax import INDEXING_MAPS
from pyopt.dialects.memref.ops.allocation import AllocOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.reassociation import groups_of_lengths
from pyopt.ir import MemRefType, Operation, Value, split_mixed
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.rewrite.tracing import explained
from pyopt.support.permutations import permuted

_NOT_ON_TENSORS = NoMatch("the op does not work on tensors")


@pattern(PointwiseOp, label="NamedToElementwisePattern")
def to_elementwise(op: PointwiseOp, rewriter: Rewriter) -> Outcome:
    function = op.name.removeprefix("linalg.")
    if function not in ARITY:
        return NoMatch("no kind of linalg.elementwise has the op's name")
    attributes = {
        "kind": ELEMENTWISE_KIND.attr(function),
        "indexing_maps": INDEXING_MAPS.wrap(op.indexing_maps),
    }
    return rewriter.replace(op, ElementwiseOp.build(op.inputs, op.outputs, attributes))


@pattern(ElementwiseOp, label="FoldTransposePattern")
def absorb_transposes(op: ElementwiseOp, rewriter: Rewriter) -> Outcome:
    inputs, maps = op.inputs, list(op.indexing_maps)
    for position, value in enumerate(op.inputs):
        if (transpose := value.defined_by(TransposeOp)) and maps[position].is_identity:
            inputs[position], maps[position] = transpose.input, transpose.input_maps[0]
    if inputs == op.inputs:
        return NoMatch("no input is a transpose that is read in order")
    attributes = {"kind": op.attributes["kind"], "indexing_maps": INDEXING_MAPS.wrap(tuple(maps))}
    return rewriter.replace(op, ElementwiseOp.build(inputs, op.outputs, attributes))


@pattern(ConvolutionOp, label="SimplifyDepthwiseConvOp")
def drop_unit_multiplier(op: ConvolutionOp, rewriter: Rewriter) -> Outcome:
    if not op.name.startswith("linalg.depthwise_conv_2d_nhwc_hwcm"):
        return NoMatch("the op is not a 2-D depthwise convolution with a multiplier")
    if not op.has_tensor_semantics:
        return _NOT_ON_TENSORS
    image, kernel, *zero_points, init = op.operands
    if kernel.type.shape[-1] != 1 or init.type.shape[-1] != 1:
        return NoMatch("the multiplier is not known to be one")
    kernel = tensor.collapse_shape(rewriter, kernel, groups_of_lengths([1, 1, 2]))
    groups = groups_of_lengths([1, 1, 1, 2])
    narrow = tensor.collapse_shape(rewriter, init, groups)
    name, inputs = op.name.replace("hwcm", "hwc"), [image, kernel, *zero_points]
    result = rewriter.value(linalg.named_op(name, inputs, [narrow], op.attributes))
    return rewriter.replace(op, tensor.expand_shape(rewriter, result, groups, init.type))


def _transposed(rewriter: Rewriter, value: Value, order: list[int]) -> Value:
    """A new tensor or buffer."""
    sizes = [linalg.created_size(rewriter, value, dim) for dim in order]
    element = value.type.element_type
    if not isinstance(value.type, MemRefType):
        return rewriter.value(
            linalg.transpose(value, tensor.empty(rewriter, sizes, element), order)
        )
    dynamic, shape = split_mixed(sizes)
    buffer = rewriter.value(AllocOp(dynamic, (), None, MemRefType(shape, element)))
    rewriter.insert(linalg.transpose(value, buffer, order))
    return buffer


@explained
def transpose_filter(rewriter: Rewriter, op: Operation) -> LinalgOp | NoMatch:
    """From a filter whose output channels come first to one that has them last."""
    if not isinstance(op, LinalgOp) or not op.name.startswith("linalg.conv_2d_nhwc_fhwc"):
        return NoMatch("the op is not a conv_2d_nhwc_fhwc")
    inputs = op.inputs
    inputs[1] = _transposed(rewriter, inputs[1], [1, 2, 3, 0])
    steps = {key: value for key, value in op.attributes.items() if key in ("strides", "dilations")}
    new = linalg.named_op(op.name.replace("fhwc", "hwcf"), inputs, op.outputs, steps)
    rewriter.replace(op, new)
    return new


@explained
def transpose_factor(rewriter: Rewriter, op: Operation, position: int) -> LinalgOp | NoMatch:
    """Transpose one input of a matrix product, and read it through a transposing map."""
    if not isinstance(op, MatmulOp | BatchMatmulOp) or not op.has_default_maps:
        return NoMatch("the op is not a matmul or batch_matmul with the default maps")
    if not op.has_tensor_semantics:
        return _NOT_ON_TENSORS
    inputs, maps = op.inputs, list(op.indexing_maps)
    *batch, rows, columns = range(inputs[position].type.rank)
    order = [*batch, columns, rows]
    inputs[position] = _transposed(rewriter, inputs[position], order)
    maps[position] = maps[position].with_results(permuted(maps[position].results, order))
    attributes = {key: value for key, value in op.attributes.items() if key == "cast"}
    attributes["indexing_maps"] = INDEXING_MAPS.wrap(tuple(maps))
    new = op.build(inputs, op.outputs, attributes)
    rewriter.replace(op, new)
    return new
