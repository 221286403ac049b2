"""The types and attributes of TOSA, and what its operands may be."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from pyopt import ir
from pyopt.dialects.quant.ops import QuantizedType
from pyopt.opdef import Enum, dialect_named
from pyopt.opdef import type_constraints as types
from pyopt.opdef.attribute_constraints import (
    DENSE_I64S,
    I64_ATTR,
    STRING_ATTR,
    AttrConstraint,
    array_of,
    instance_of,
    keyword_among,
    type_of,
)
from pyopt.opdef.parametrized import AttrDef, TypeDef, parameter
from pyopt.opdef.type_constraints import TypeConstraint, any_of, exactly
from pyopt.support.strings import keyword_or_string

# What an earlier pyopt kept as text, such as the TOSA of other releases, must still open.
DIALECT: Final = dialect_named("tosa")
DIALECT.is_partial = DIALECT.keeps_invalid_text = True


class ShapeType(TypeDef, name="tosa.shape"):
    """A list of sizes, of a known length."""

    rank = parameter(I64_ATTR)

    syntax = "<{rank}>"

    def verify(self) -> None:
        if self.rank < 0:
            raise self.error(f"invalid rank (must be >= 0): {self.rank}")

    def representation(self) -> ir.Type:
        return ir.RankedTensorType([self.rank], ir.INDEX)


class MXInt8Type(TypeDef, name="tosa.mxint8"):
    """The 8-bit integer of the micro-scaling formats."""


NAN_MODE: Final = Enum(
    "tosa.nan_mode", ("PROPAGATE", "IGNORE"), "Supported NaN propagation strategies"
)
RESIZE_MODE: Final = Enum(
    "tosa.resize_mode", ("NEAREST_NEIGHBOR", "BILINEAR"), "Supported resize/upsampling strategies"
)
ROUNDING_MODE: Final = Enum(
    "tosa.rounding_mode",
    ("SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"),
    "Supported rounding modes",
)
BLOCK_SIZE: Final = Enum(
    "tosa.block_size", ("BLOCK_SIZE_32",), "Block size for the block_scaled formats"
)
BLOCK: Final = 32

_PROFILES: Final = ("pro_int", "pro_fp", "none")
_EXTENSIONS: Final = """none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround
    inexactround dynamic mxfp int64 shape""".split()
Enum("tosa.prof", _PROFILES, "supported TOSA profiles")
Enum("tosa.ext", _EXTENSIONS, "supported TOSA extensions")


def _word(*cases: str) -> AttrConstraint[str]:
    """In quotes where it starts with a digit."""
    return keyword_among(*cases).spelled("keyword", lambda word, _: keyword_or_string(word))


def _words(*cases: str) -> AttrConstraint[tuple[str, ...]]:
    listed = array_of(STRING_ATTR, "a list").where(
        f"a list of {', '.join(cases)}", set(cases).issuperset
    )
    return listed.spelled('"[" commas{keyword} "]"', lambda words, _: f"[{', '.join(words)}]")


_LEVEL: Final = _word("none", "8k")
_VERSION: Final = _word("1.0", "1.1.draft")


class TargetEnvAttr(AttrDef, name="tosa.target_env"):
    """What the hardware that is to run a module supports. pyopt keeps it, and checks nothing."""

    specification_version = parameter(_VERSION)
    level = parameter(_LEVEL)
    profiles = parameter(_words(*_PROFILES))
    extensions = parameter(_words(*_EXTENSIONS))

    syntax = "<{struct}>"


_SMALL_ATTRIBUTES: Final[dict[str, dict[str, AttrConstraint[Any]]]] = {
    "level": {"value": _LEVEL},
    "specification_version": {"value": _VERSION},
    "conv_quant": {"input_zp": I64_ATTR, "weight_zp": I64_ATTR},
    "matmul_quant": {"a_zp": I64_ATTR, "b_zp": I64_ATTR},
    "pad_quant": {"input_zp": I64_ATTR},
    "unary_quant": {"input_zp": I64_ATTR, "output_zp": I64_ATTR},
}
for _name, _fields in _SMALL_ATTRIBUTES.items():
    _members: dict[str, object] = {key: parameter(kind) for key, kind in _fields.items()}
    _members["syntax"] = "<{value}>" if "value" in _fields else "<{struct}>"
    type(_name, (AttrDef,), _members, name=f"tosa.{_name}")


def integers(count: int) -> AttrConstraint[tuple[int, ...]]:
    return DENSE_I64S.where(f"{{}} with exactly {count} elements", lambda it: len(it) == count)


INDEX_ELEMENTS: Final = instance_of(ir.DenseElementsAttr, "").where(
    "index elements attribute", lambda dense: dense.type.element_type is ir.INDEX
)
ACCUMULATOR: Final = type_of(ir.Type, "").where(
    "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or "
    "32-bit float",
    lambda type_: type_ in (ir.I32, ir.IntegerType(48), ir.F16, ir.F32),
)

Element = TypeConstraint[Any]
Tensor = TypeConstraint[ir.TensorType]


def _signless(*widths: int) -> Element:
    return any_of(*[exactly(ir.IntegerType(n), f"{n}-bit signless integer") for n in widths])


def _among(description: str, names: str) -> Element:
    return types.ANY.where(description, lambda type_: str(type_) in names.split())


_INTEGER: Final = types.INTEGER.where(
    "unsigned integer or signless integer", lambda type_: type_.signedness != "si"
)
_PLAIN: Final = any_of(_INTEGER, types.FLOAT)
_QUANTIZED: Final = TypeConstraint("", QuantizedType, lambda q: q.storage.width in (4, 8, 16, 32))
_NUMBER: Final = any_of(_PLAIN, _QUANTIZED, TypeConstraint("", MXInt8Type), description="number")
_MX_DATA: Final = _among(
    "micro-scaling format number", "f8E4M3FN f8E5M2 f4E2M1FN f6E2M3FN f6E3M2FN !tosa.mxint8"
)
_MX_SCALE: Final = _among("micro-scaling format scale number", "f8E8M0FNU")


def _tensor(
    description: str, element: Element, fits: Callable[[tuple[int, ...]], object] = lambda _: True
) -> Tensor:
    """Any rank that is unknown passes, and no size of zero."""
    return TypeConstraint(
        description.format(element.description),
        ir.TensorType,
        lambda tensor: (
            element.accepts(tensor.element_type)
            and (not tensor.has_rank or (0 not in tensor.shape and bool(fits(tensor.shape))))
        ),
    )


def _of_rank(rank: int, element: Element, unranked: Element | None = None) -> Tensor:
    text = f"tosa-conformant unranked tensor of {(unranked or element).description} values"
    return _tensor(f"{text} or {rank}D tensor of {{}} values", element, lambda s: len(s) == rank)


def _scalar(element: Element, unranked: Element | None = None) -> Tensor:
    text = f"tosa-conformant unranked tensor of {(unranked or element).description} values"
    return _tensor(f"{text} or tosa-conformant scalar tensor of {{}} values", element, (1,).__eq__)


def _list_of(element: Element) -> TypeConstraint[ir.RankedTensorType]:
    ranked = types.container("1D tensor", ir.RankedTensorType, element)
    return ranked.where("{}", lambda tensor: tensor.rank == 1)


def tensor_of_rank(rank: int) -> Tensor:
    return _tensor(f"{rank}-d tosa-conformant tensor", _NUMBER, lambda shape: len(shape) == rank)


def shape_of_rank(rank: int) -> TypeConstraint[ShapeType]:
    return SHAPE.where(f"Tosa shape type of rank {rank}", lambda shape: shape.rank == rank)


_ANY_RANK: Final = "tosa-conformant tensor of {} values"
_WITH_AXES: Final = "tosa-conformant tensor of at least rank 1"

TENSOR: Final = _tensor(_ANY_RANK, _NUMBER)
BOOLS: Final = _tensor(_ANY_RANK, types.BOOL)
FLOATS: Final = _tensor(_ANY_RANK, types.FLOAT)
WIDE_INTEGERS: Final = _tensor(_ANY_RANK, _signless(32, 64))
WITH_AXES: Final = _tensor(_WITH_AXES, _NUMBER, len)
INDICES: Final = _of_rank(2, _signless(32, 64), _NUMBER)
SCALAR: Final = _scalar(_NUMBER, _PLAIN)
ZERO_POINT: Final = _scalar(_PLAIN)
SCALAR_I8: Final = _scalar(_signless(8))
SCALAR_I32: Final = _scalar(_signless(32))
MULTIPLIERS: Final = _list_of(_signless(16, 32))
SHIFTS: Final = _list_of(_signless(8))
MX_DATA: Final = _tensor(_WITH_AXES, _MX_DATA, len)
MX_SCALES: Final = _tensor(_WITH_AXES, _MX_SCALE, len)
MX_DATA_3D: Final = _of_rank(3, _MX_DATA)
MX_SCALES_3D: Final = _of_rank(3, _MX_SCALE)
INTEGER_LIKE: Final = types.like(_INTEGER, "signless-integer-like")
I8_LIKE: Final = types.like(_signless(8), "signless-integer-8-bit-like")
SHAPE: Final = TypeConstraint("Shape with static rank and Index element type", ShapeType)
