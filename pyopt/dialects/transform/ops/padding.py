"""Ops that pad operands, and hoist pads."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.transform.base import TransformOp, is_permutation
from pyopt.dialects.transform.directives import verify_mixed
from pyopt.dialects.transform.rewriting import RewritingOp, listed
from pyopt.dialects.transform.types import OPS, OPS_OR_PARAMS
from pyopt.opdef import (
    attribute,
    flag,
    operand,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import (
    ARRAY_ATTR,
    DENSE_I64S,
    I64_ARRAY_ATTR,
    I64_ATTR,
    STRING_ATTR,
    array_of,
)

COPY_BACK_OPS = ("bufferization.materialize_in_destination", "linalg.copy", "none")


class PadOp(RewritingOp, name="transform.structured.pad"):
    """Pad the operands of each op to static sizes."""

    padding_values = attribute(ARRAY_ATTR, default=())
    padding_dimensions = attribute(I64_ARRAY_ATTR, default=())
    pad_to_multiple_of = variadic_operand(OPS_OR_PARAMS)
    static_pad_to_multiple_of = attribute(DENSE_I64S, default=(), stored=False)
    nofold_flags = attribute(I64_ARRAY_ATTR, default=())
    transpose_paddings = attribute(array_of(I64_ARRAY_ATTR, "array of arrays of i64"), default=())
    copy_back_op = attribute(STRING_ATTR, default=COPY_BACK_OPS[0])
    use_prescribed_tensor_shapes = flag()
    padded = result(OPS)
    pad = result(OPS)
    copy = result(OPS)

    syntax = (
        "{target} [?pad_to_multiple_of {mixed(pad_to_multiple_of, static_pad_to_multiple_of)}?] "
        "{use_prescribed_tensor_shapes} {attrs} : "
        "{signature(target, pad_to_multiple_of, padded, pad, copy)}"
    )

    def verify_signature(self) -> None:
        dims, multiples = self.padding_dimensions, self.static_pad_to_multiple_of
        verify_mixed(self, self.pad_to_multiple_of, multiples)
        if set(self.nofold_flags) - {0, 1}:
            raise self.error(
                "expects nofold_flags to contain booleans (0/1), found "
                f"[{listed(self.nofold_flags)}]"
            )
        if any(dim < 0 for dim in dims):
            raise self.error(
                f"expects padding_dimensions to contain positive integers, found [{listed(dims)}]"
            )
        if multiples and len(multiples) != len(dims):
            raise self.error("expects as many multiples as padding_dimensions")
        for order in self.transpose_paddings:
            if not is_permutation(order):
                raise self.error(
                    f"expects transpose_paddings to be a permutation, found [{listed(order)}]"
                )
        if self.copy_back_op not in COPY_BACK_OPS:
            raise self.error("invalid copy_back_op")


def _verify_transpose(op: TransformOp, order: Sequence[int]) -> None:
    if not is_permutation(order):
        raise op.error(f"expects transpose to be a permutation, found {listed(order)}")


class HoistPadOp(RewritingOp, name="transform.structured.hoist_pad"):
    """Compute all the tiles of a `tensor.pad` ahead of some loops."""

    num_loops = attribute(I64_ATTR)
    transpose = attribute(DENSE_I64S, default=())
    transformed = result(OPS)

    syntax = (
        "{target} by {num_loops} loops[?, transpose by {transpose}?] {attrs} : "
        "{signature(target, transformed)}"
    )

    def verify_signature(self) -> None:
        _verify_transpose(self, self.transpose)


class HoistPadBuildPackingLoopNestOp(
    TransformOp, name="transform.structured.hoist_pad.build_packing_loop_nest"
):
    """Compute all the tiles of a `tensor.pad` ahead of a loop, without using them yet."""

    target = operand(OPS)
    loop = operand(OPS)
    transpose = attribute(DENSE_I64S, default=())
    packing_loop = result(OPS)

    syntax = (
        "{target} above {loop}[?, transpose by {transpose}?] {attrs} : "
        "{signature(target, loop, packing_loop)}"
    )

    def verify_signature(self) -> None:
        _verify_transpose(self, self.transpose)
