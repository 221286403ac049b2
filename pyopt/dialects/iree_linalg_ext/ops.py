"""Data tiling as the IREE of December 2023 to February 2024 spells it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt import ir
from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.ir import RankedTensorType, Trait, Type
from pyopt.opdef import Op, attribute, variadic_result
from pyopt.opdef.attribute_constraints import AFFINE_MAP_ARRAY_ATTR, TYPE_ATTR, type_of
from pyopt.opdef.records import INDEX_FIELD, TYPES_FIELD, RecordAttr, keyword_among
from pyopt.opdef.type_constraints import INDEX

ROLES = ("LHS", "RHS", "RESULT")


class EncodingAttr(RecordAttr, name="iree_linalg_ext.encoding"):
    """Which operand of which contraction a tensor is."""

    fields: ClassVar = {
        "user": keyword_among("MATMUL", "BATCH_MATMUL"),
        "role": keyword_among(*ROLES),
        "element_types": TYPES_FIELD,
        "original_type": TYPE_ATTR,
        "matmul_narrow_M": INDEX_FIELD,
        "matmul_narrow_N": INDEX_FIELD,
        "user_indexing_maps": AFFINE_MAP_ARRAY_ATTR,
    }
    required = ("role",)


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
