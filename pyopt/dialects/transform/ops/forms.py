"""Ops that replace one linalg or tensor op by others that compute the same."""

from __future__ import annotations

from pyopt.dialects.transform.directives import verify_mixed
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, OPS_OR_PARAMS
from pyopt.ir import I32, Trait
from pyopt.opdef import attribute, flag, integer_enum, region, result, variadic_operand
from pyopt.opdef.attribute_constraints import ARRAY_ATTR, DENSE_I64S, I64_ATTR

_INPUT = integer_enum(
    ("lhs", "rhs"), I32, "Input to transpose when converting matmul ops to transposed variants"
)


class TransformingOp(RewritingOp):
    transformed = result(OPS)

    syntax = giving("transformed")


class SpecializeOp(TransformingOp, name="transform.structured.specialize"):
    """Turn each `linalg.generic` into the named op that computes the same."""


class FlattenElementwiseOp(TransformingOp, name="transform.structured.flatten_elementwise"):
    """Merge all the loops of each elementwise op into one."""


class TransposeConv2DOp(TransformingOp, name="transform.structured.transpose_conv2d"):
    """Transpose the filter of each `conv_2d_nhwc_fhwc`, to give a `conv_2d_nhwc_hwcf`."""


class TransposeMatmulOp(TransformingOp, name="transform.structured.transpose_matmul"):
    """Transpose one input of each matrix product, and its map."""

    input = attribute(_INPUT, key="inputToTranspose", default="lhs")

    syntax = "{target}[?<{input}>?] {attrs} : {signature(target, transformed)}"


class InsertSliceToCopyOp(TransformingOp, name="transform.structured.insert_slice_to_copy"):
    """Make each inserted slice a `linalg.copy` into its window."""


class MakeLoopIndependentOp(TransformingOp, name="transform.tensor.make_loop_independent"):
    """Make each pad or empty tensor a slice of one that has the same size in every iteration."""

    num_loops = attribute(I64_ATTR)


class ConvertConv2DToImg2ColOp(RewritingOp, name="transform.structured.convert_conv2d_to_img2col"):
    """Turn each 2-D convolution into a copy of its windows and a matrix product."""

    img2col_tensor = result(OPS)
    transformed = result(OPS)

    syntax = giving("img2col_tensor, transformed")


class ConvertToLoopsOp(RewritingOp, name="transform.structured.convert_to_loops"):
    """Lower each structured op on memrefs to `scf.for` loops."""

    result = result(OPS)

    syntax = giving("result")


class PadTilingInterfaceOp(RewritingOp, name="transform.structured.pad_tiling_interface"):
    """Pad the loops of each op to given extents, or to multiples."""

    padding_values = attribute(ARRAY_ATTR, default=())
    padding_sizes = variadic_operand(OPS_OR_PARAMS)
    static_padding_sizes = attribute(DENSE_I64S, default=(), stored=False)
    pad_to_multiple_of = flag()
    padded = result(OPS)
    pad = result(OPS)

    syntax = (
        "{target} to [?padding_sizes {mixed(padding_sizes, static_padding_sizes)}?] "
        "{pad_to_multiple_of} {attrs} : {signature(target, padding_sizes, padded, pad)}"
    )

    def verify_signature(self) -> None:
        verify_mixed(self, self.padding_sizes, self.static_padding_sizes)


class ReplaceOp(
    RewritingOp,
    name="transform.structured.replace",
    traits=Trait.ISOLATED | Trait.NO_TERMINATOR | Trait.GRAPH_REGIONS,
):
    """Replace each op, which has no operands, by a copy of the op in the region."""

    replacement = result(OPS)
    body = region(key="bodyRegion", blocks=1)

    syntax = "{target} {attributes} {body} : {signature(target, replacement)}"

    def verify(self) -> None:
        if len(ops := self.body.entry.ops) != 1:
            raise self.error("expected one operation in block")
        if ops[0].operands:
            raise ops[0].error("expected replacement without operands")
        if ops[0].regions and not ops[0].traits & Trait.ISOLATED:
            raise ops[0].error("expect op that is isolated from above")
