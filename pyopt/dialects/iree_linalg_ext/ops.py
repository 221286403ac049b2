"""Data tiling as the IREE of December 2023 to February 2024 spells it."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.ir import RankedTensorType, Trait, Type
from pyopt.opdef import Op, attribute, variadic_result
from pyopt.opdef.attribute_constraints import (
    AFFINE_MAP_ARRAY_ATTR,
    TYPE_ARRAY_ATTR,
    TYPE_ATTR,
    TYPED_INDEX_ATTR,
    keyword_among,
    type_of,
)
from pyopt.opdef.parametrized import AttrDef, optional_parameter, parameter
from pyopt.opdef.type_constraints import INDEX

ROLES = ("LHS", "RHS", "RESULT")


class EncodingAttr(AttrDef, name="iree_linalg_ext.encoding"):
    """Which operand of which contraction a tensor is."""

    user = optional_parameter(keyword_among("MATMUL", "BATCH_MATMUL"))
    role = parameter(keyword_among(*ROLES))
    element_types = optional_parameter(TYPE_ARRAY_ATTR)
    original_type = optional_parameter(TYPE_ATTR)
    matmul_narrow_M = optional_parameter(TYPED_INDEX_ATTR)
    matmul_narrow_N = optional_parameter(TYPED_INDEX_ATTR)
    user_indexing_maps = optional_parameter(AFFINE_MAP_ARRAY_ATTR)

    syntax = "<{struct}>"


class SetEncodingOp(EncodingCast, name="iree_linalg_ext.set_encoding"):
    """Give a tensor an encoding."""

    syntax = "{attrs} {source} : {source.type} -> {result.type}"
    sets_encoding = True


class UnsetEncodingOp(EncodingCast, name="iree_linalg_ext.unset_encoding"):
    """Take a tensor's encoding away."""

    syntax = SetEncodingOp.syntax
    sets_encoding = False


class UpperBoundTileSizeOp(Op, name="iree_linalg_ext.upper_bound_tile_size", traits=Trait.PURE):
    """For each dimension of an encoded type, the multiple to pad it to."""

    tensor_type = attribute(
        type_of(RankedTensorType, "type attribute of ranked tensor of any type values"),
        key="tensorType",
    )
    sizes = variadic_result(INDEX)

    syntax = "{attrs} {tensor_type} -> {sizes.type}"

    def infer_result_types(self) -> Sequence[Type] | None:
        return [ir.INDEX] * self.tensor_type.rank
