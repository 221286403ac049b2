"""Data tiling as today's IREE spells it."""

from __future__ import annotations

from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.ir.types import spell_size
from pyopt.opdef import variadic_operand
from pyopt.opdef.attribute_constraints import (
    AFFINE_MAP_ARRAY_ATTR,
    DENSE_I64S,
    TYPE_ARRAY_ATTR,
    TYPE_ATTR,
    TYPED_INDEX_ATTR,
    keyword_among,
)
from pyopt.opdef.parametrized import AttrDef, optional_parameter, parameter
from pyopt.opdef.type_constraints import INDEX

_SIZES = DENSE_I64S.spelled("sizes", lambda sizes, _: f"[{', '.join(map(spell_size, sizes))}]")
_HEAD = "{attrs} {source} [?encoding_dims{{{encoding_dims}}}?] : {source.type} -> {result.type}"


class EncodingAttr(AttrDef, name="iree_encoding.encoding"):
    """Which operand of which contraction a tensor is."""

    operand_index = parameter(TYPED_INDEX_ATTR)
    op_type = parameter(keyword_among("matmul", "scaled_matmul", "conv"))
    element_types = parameter(TYPE_ARRAY_ATTR)
    original_element_type = optional_parameter(TYPE_ATTR)
    user_indexing_maps = optional_parameter(AFFINE_MAP_ARRAY_ATTR)
    iteration_sizes = optional_parameter(_SIZES)

    syntax = "<{struct}>"
    alias = "encoding"


class SetEncodingOp(EncodingCast, name="iree_encoding.set_encoding"):
    """Give a tensor an encoding, with the values of its dynamic iteration sizes."""

    encoding_dims = variadic_operand(INDEX)

    syntax = _HEAD
    sets_encoding = True


class UnsetEncodingOp(EncodingCast, name="iree_encoding.unset_encoding"):
    """Take a tensor's encoding away, given the dynamic sizes of the result."""

    result_dims = variadic_operand(INDEX)
    encoding_dims = variadic_operand(INDEX)

    syntax = _HEAD + "[?{{{result_dims}}}?]"
    sets_encoding = False

    def verify_signature(self) -> None:
        super().verify_signature()
        found, wanted = len(self.result_dims), len(self.result.type.dynamic_dims)
        if found != wanted:
            raise self.error(
                f"result type has {wanted} dynamic dimensions but {found} dimension values"
            )
