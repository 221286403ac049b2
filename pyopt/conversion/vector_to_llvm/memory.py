"""Loads and stores of vectors."""

from __future__ import annotations

from typing import Any, Final

from pyopt import ir
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    Descriptor,
    element_address,
)
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.types import preferred_alignment
from pyopt.dialects.vector.ops import memory as vector
from pyopt.ir import DictionaryAttr, Value
from pyopt.ir.strides import known_strides
from pyopt.rewrite import NoMatch

_SEVERAL_ROWS: Final = NoMatch("only 1-D vectors can be lowered to LLVM")
_EMPTY: Final = DictionaryAttr({})


def _converted(op: Any, operands: list[Value]) -> dict[str, list[Value]]:
    """The operands by the names of their fields."""
    return {field.name: operands[slice(*field.span(op))] for field in op.layout.operands}


def _alignment(b: Builder, op: Any, moved: Value) -> int:
    natural = moved.type if b.options.use_vector_alignment else op.base.type.element_type
    return op.alignment or preferred_alignment(b.types.of(natural))


@lowers(vector.LoadOp, vector.MaskedLoadOp, vector.ExpandLoadOp)
def load(op: Any, operands: list[Value], b: Builder) -> Value | NoMatch:
    if op.result.type.rank > 1:
        return _SEVERAL_ROWS
    type_, count = b.types.of(op.result.type), 1 + len(op.indices)
    address = element_address(b, operands[0], op.base.type, operands[1:count])
    if isinstance(op, vector.ExpandLoadOp):
        extras = _aligned_argument(op.alignment, 0)
        return b.make("masked.expandload", type_, address, *operands[count:], arg_attrs=extras)
    alignment = _alignment(b, op, op.result)
    if isinstance(op, vector.MaskedLoadOp):
        return b.make("masked.load", type_, address, *operands[count:], alignment=alignment)
    return b.load(address, type_, alignment=alignment, nontemporal=op.nontemporal)


@lowers(vector.StoreOp, vector.MaskedStoreOp, vector.CompressStoreOp)
def store(op: Any, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    if op.value_to_store.type.rank > 1:
        return _SEVERAL_ROWS
    new = _converted(op, operands)
    address = element_address(b, new["base"][0], op.base.type, new["indices"])
    (value,), alignment = new["value_to_store"], _alignment(b, op, op.value_to_store)
    if isinstance(op, vector.CompressStoreOp):
        extras = _aligned_argument(op.alignment, 1)
        b.do("masked.compressstore", value, address, *new["mask"], arg_attrs=extras)
    elif isinstance(op, vector.MaskedStoreOp):
        b.do("masked.store", value, address, *new["mask"], alignment=alignment)
    else:
        b.store(value, address, alignment=alignment, nontemporal=op.nontemporal)
    return []


def _aligned_argument(alignment: int | None, position: int) -> tuple[DictionaryAttr, ...] | None:
    if (alignment or 1) == 1:
        return None
    aligned = DictionaryAttr({"llvm.align": ir.IntegerAttr(alignment or 1)})
    return tuple([aligned if at == position else _EMPTY for at in range(3)])


@lowers(vector.GatherOp, vector.ScatterOp)
def gather_or_scatter(op: Any, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    memref, (base, *offsets, indices, mask, other) = op.base.type, operands
    if known_strides(memref)[0][-1:] not in ((), (1,)):
        return NoMatch("the memref's last stride is not 1")
    if op.indices.type.rank > 1:
        return _SEVERAL_ROWS
    start, alignment = element_address(b, base, memref, offsets), _alignment(b, op, op.operands[-1])
    element, pointers = b.types.of(memref.element_type), indices.type.with_scalar(start.type)
    addresses = b.address(start, element, indices, type_=pointers)
    if isinstance(op, vector.GatherOp):
        return [b.make("masked.gather", other.type, addresses, mask, other, alignment=alignment)]
    b.do("masked.scatter", other, addresses, mask, alignment=alignment)
    return []


@lowers(vector.TypeCastOp)
def type_cast(op: vector.TypeCastOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    type_ = op.result.type
    if not (op.memref.type.has_static_shape and type_.has_static_shape):
        return NoMatch("a shape is dynamic")
    descriptor = Descriptor(b, type_)
    for field in (ALLOCATED, ALIGNED):
        descriptor.put(b.extract(operands[0], field), field)
    descriptor.put(0, OFFSET)
    descriptor.put_dims(type_.shape, known_strides(type_)[0])
    return descriptor.value
