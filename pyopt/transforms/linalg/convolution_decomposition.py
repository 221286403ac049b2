"""Turns a convolution or a pooling of two dimensions, one of which is trivial, into one of one."""

from __future__ import annotations

import re
from typing import Final

from pyopt.dialects.linalg.builders import named_op
from pyopt.dialects.linalg.contraction import infer_convolution_dims
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import I64, DenseElementsAttr, Mixed, Value, VectorType
from pyopt.rewrite import NoMatch, Rewriter

_POOLINGS: Final = (
    "nhwc_sum nhwc_max nhwc_max_unsigned nhwc_min nhwc_min_unsigned nchw_sum nchw_max"
)
_WITH_1D_FORM: Final = [
    *"conv_2d conv_2d_nhwc_hwcf conv_2d_nchw_fchw depthwise_conv_2d_nhwc_hwc".split(),
    *[f"pooling_{kind}" for kind in _POOLINGS.split()],
]


def _window(rewriter: Rewriter, value: Value, dim: int) -> tuple[list[Mixed], list[Mixed]]:
    """All of a tensor but for one dimension, of which an image may have more than is read."""
    sizes = tensor.mixed_sizes(rewriter, value)
    sizes[dim] = 1
    return [0] * len(sizes), sizes


def decompose_convolution(rewriter: Rewriter, op: LinalgOp) -> LinalgOp | NoMatch:
    """Returns the new op, which works on slices of the operands."""
    loops = infer_convolution_dims(op)
    if op.name.removeprefix("linalg.") not in _WITH_1D_FORM or loops is None:
        return NoMatch("it is no named convolution or pooling with a form of one dimension")
    if not op.has_tensor_semantics:
        return NoMatch("it works on memrefs")
    maps = op.indexing_maps
    for image, tap in zip(loops.output_image, loops.filter_loop, strict=True):
        dims = [maps[2].dims.index(image), maps[1].dims.index(tap), maps[2].dims.index(image)]
        if all(op.operands[at].type.shape[dims[at]] == 1 for at in (1, 2)):
            break
    else:
        return NoMatch("in neither dimension do both the window and the output have the size 1")
    rewriter.before(op)
    slices = []
    for value, dim in zip(op.operands, dims, strict=True):
        type_ = value.type.with_shape(value.type.shape[:dim] + value.type.shape[dim + 1 :])
        slices.append(
            tensor.extract_slice(rewriter, value, *_window(rewriter, value, dim), result_type=type_)
        )
    steps = {
        key: DenseElementsAttr.from_numbers(
            VectorType([1], I64), [numbers[image == loops.output_image[0]]]
        )
        for key, numbers in (("strides", loops.strides), ("dilations", loops.dilations))
        if op.name != "linalg.conv_2d"
    }
    name = re.sub(r"(?<=_)([a-z]{0,2})hw", r"\1w", op.name.replace("_2d", "_1d"))
    smaller = rewriter.insert(named_op(name, slices[:2], slices[2:], steps))
    window = _window(rewriter, op.outputs[0], dims[2])
    rewriter.replace(op, tensor.insert_slice(rewriter, smaller.results[0], op.outputs[0], *window))
    return smaller
