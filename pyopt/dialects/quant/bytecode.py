"""Reads the quantized types in the encoding that MLIR writes them in."""

from __future__ import annotations

from pyopt.bytecode.tables import DECODERS, Decoder
from pyopt.bytecode.wire import Cursor
from pyopt.dialects.quant.ops import CalibratedType, QuantizedType, uniform_type
from pyopt.ir import F64, DenseElementsAttr, FloatAttr, FloatType, IntegerType, Type
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import to_unsigned

_KINDS = ("", "bare", "any", "calibrated", "per tensor", "per axis", "per block")


def _double(cursor: Cursor) -> float:
    return F64.format.to_float(to_unsigned(cursor.signed(), 64))


def _integers(cursor: Cursor) -> list[int]:
    return [cursor.signed() for _ in cursor.items()]


def _read(decoder: Decoder, cursor: Cursor) -> Type:
    kind = cursor.pick(_KINDS, "kind of quant type")
    if kind == "calibrated":
        expressed = decoder.type(cursor, FloatType)
        return CalibratedType(expressed, FloatAttr(_double(cursor)), FloatAttr(_double(cursor)))
    signedness = "i" if cursor.number() & 1 else "ui"
    integer = IntegerType(decoder.type(cursor, IntegerType).width or 1, signedness)  # type: ignore[arg-type]
    if kind in ("bare", "any"):
        given = decoder.type(cursor, FloatType) if kind == "any" else None
        return QuantizedType(integer, cursor.signed(), cursor.signed(), given)
    expressed = decoder.type(cursor, FloatType)
    if kind == "per tensor":
        pairs = [(_double(cursor), cursor.signed())]
        return uniform_type((integer, cursor.signed(), cursor.signed()), expressed, (), pairs)
    axes = [cursor.number()] if kind == "per axis" else []
    storage, block_sizes = (integer, cursor.signed(), cursor.signed()), None
    if axes:
        scales, zeros = [_double(cursor) for _ in cursor.items()], _integers(cursor)
        shape = [len(scales)]
    else:
        axes, block_sizes = _integers(cursor), _integers(cursor)
        reals, zero_points = (decoder.attribute(cursor, DenseElementsAttr) for _ in range(2))
        shape, zeros = list(reals.type.shape), zero_points.numbers()
        scales = list(map(expressed.format.to_float, reals.numbers()))
    if not 0 < len(scales) == len(zeros) or len(block_sizes or axes) != len(axes):
        raise InvalidValueError("the lists of a quantized type differ in length")
    pairs = list(zip(scales, zeros, strict=True))
    return uniform_type(storage, expressed, shape, pairs, axes, block_sizes)


def _decode(decoder: Decoder, cursor: Cursor) -> Type:
    type_ = _read(decoder, cursor)
    decoder.check(Type, type_)
    return type_


DECODERS["quant", Type] = _decode
