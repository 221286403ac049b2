"""Loads and stores: plain, masked, scattered and compressed."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.vector.common import MASK, PROPER_VECTOR, Maskable, dims_of, non_unit
from pyopt.ir import (
    I1,
    BaseMemRefType,
    IntegralType,
    MemRefType,
    ShapedType,
    TensorType,
    Trait,
    Value,
    VectorType,
)
from pyopt.ir.strides import contiguous_strides, strides_and_offset
from pyopt.opdef import (
    Op,
    attribute,
    operand,
    optional_attribute,
    optional_result,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import BOOL_ATTR, I64_ATTR
from pyopt.opdef.type_constraints import INDEX, MEMREF, RANKED_TENSOR, SHAPED, VECTOR

_ALIGNMENT = I64_ATTR.where(
    "{} whose value is positive and whose value is a power of two > 0",
    lambda value: value > 0 and value.bit_count() == 1,
)
_FIXED_MASK = MASK.where("fixed-length {}", lambda t: not any(t.scalable))
_INDEX_VECTOR = PROPER_VECTOR.where(
    "vector of integer or index values", lambda t: isinstance(t.element_type, IntegralType)
)
_TENSOR_OR_MEMREF = SHAPED.where(
    "Tensor or MemRef of any type values", lambda t: isinstance(t, TensorType | MemRefType)
)


def _verify_access(
    op: Op, base: ShapedType, indices: Sequence[Value], vector: VectorType, noun: str
) -> None:
    if not base.has_rank:
        raise op.error("requires base to be a memref or ranked tensor type")
    if base.element_type is not vector.element_type:
        raise op.error(f"base and {noun} element type should match")
    _verify_index_count(op, base, indices)


def _verify_index_count(op: Op, base: ShapedType, indices: Sequence[Value]) -> None:
    if len(indices) != base.rank:
        raise op.error(f"requires {base.rank} indices")


def has_unit_last_stride(base: MemRefType) -> bool:
    strided = strides_and_offset(base)
    return strided is not None and all(stride == 1 for stride in strided[0][-1:])


def _verify_contiguous(op: Op, base: MemRefType, vector: VectorType) -> None:
    """A vector of one element is contiguous under any layout."""
    if non_unit(dims_of(vector)) and not has_unit_last_stride(base):
        raise op.error("most minor memref dim must have unit stride")


def _verify_pass_thru(op: MaskedLoadOp | ExpandLoadOp | GatherOp) -> None:
    if op.pass_thru.type is not op.result.type:
        raise op.error("expected pass_thru of same type as result type")


class LoadOp(Op, name="vector.load"):
    """Read a vector from a memref."""

    base = operand(MEMREF, "read")
    indices = variadic_operand(INDEX)
    nontemporal = attribute(BOOL_ATTR, default=False, stored=False)
    alignment = optional_attribute(_ALIGNMENT)
    result = result(VECTOR)

    syntax = "{base}[{indices}] {attrs} : {base.type}, {result.type}"

    def verify_signature(self) -> None:
        base, vector = self.base.type, self.result.type
        _verify_contiguous(self, base, vector)
        if base.rank < vector.rank:
            raise self.error("destination memref has lower rank than the result vector")
        if isinstance(base.element_type, VectorType) and base.element_type is not vector:
            raise self.error("base memref and result vector types should match")
        if base.element_type not in (vector, vector.element_type):
            raise self.error("base and result element types should match")
        _verify_index_count(self, base, self.indices)


class StoreOp(Op, name="vector.store"):
    """Write a vector to a memref."""

    value_to_store = operand(VECTOR)
    base = operand(MEMREF, "write")
    indices = variadic_operand(INDEX)
    nontemporal = attribute(BOOL_ATTR, default=False, stored=False)
    alignment = optional_attribute(_ALIGNMENT)

    syntax = "{value_to_store}, {base}[{indices}] {attrs} : {base.type}, {value_to_store.type}"

    def verify_signature(self) -> None:
        base, vector = self.base.type, self.value_to_store.type
        _verify_contiguous(self, base, vector)
        if base.rank < vector.rank:
            raise self.error("source memref has lower rank than the vector to store")
        if isinstance(base.element_type, VectorType) and base.element_type is not vector:
            raise self.error("base memref and valueToStore vector types should match")
        if base.element_type not in (vector, vector.element_type):
            raise self.error("base and valueToStore element type should match")
        _verify_index_count(self, base, self.indices)


class LoadUnderMaskOp(Op):
    base = operand(MEMREF, "read")
    indices = variadic_operand(INDEX)
    mask = operand(MASK)
    pass_thru = operand(PROPER_VECTOR)
    alignment = optional_attribute(_ALIGNMENT)
    result = result(PROPER_VECTOR)

    syntax = (
        "{base}[{indices}], {mask}, {pass_thru} {attrs} : {base.type}, {mask.type}, "
        "{pass_thru.type} into {result.type}"
    )


class MaskedLoadOp(LoadUnderMaskOp, name="vector.maskedload"):
    """Read the elements that a mask selects, each from its own place."""

    def verify_signature(self) -> None:
        _verify_access(self, self.base.type, self.indices, self.result.type, "result")
        if self.result.type.shape != self.mask.type.shape:
            raise self.error("expected result shape to match mask shape")
        _verify_pass_thru(self)


class ExpandLoadOp(LoadUnderMaskOp, name="vector.expandload"):
    """Spread consecutive elements over the lanes that a mask selects."""

    mask = operand(_FIXED_MASK)

    def verify_signature(self) -> None:
        _verify_access(self, self.base.type, self.indices, self.result.type, "result")
        if self.result.type.shape[0] != self.mask.type.shape[0]:
            raise self.error("expected result dim to match mask dim")
        _verify_pass_thru(self)


class StoreUnderMaskOp(Op):
    base = operand(MEMREF, "write")
    indices = variadic_operand(INDEX)
    mask = operand(MASK)
    value_to_store = operand(PROPER_VECTOR)
    alignment = optional_attribute(_ALIGNMENT)

    syntax = (
        "{base}[{indices}], {mask}, {value_to_store} {attrs} : {base.type}, {mask.type}, "
        "{value_to_store.type}"
    )


class MaskedStoreOp(StoreUnderMaskOp, name="vector.maskedstore"):
    """Write the elements that a mask selects, each to its own place."""

    def verify_signature(self) -> None:
        stored = self.value_to_store.type
        _verify_access(self, self.base.type, self.indices, stored, "valueToStore")
        if stored.shape != self.mask.type.shape:
            raise self.error("expected valueToStore shape to match mask shape")


class CompressStoreOp(StoreUnderMaskOp, name="vector.compressstore"):
    """Write the elements that a mask selects, one after another."""

    mask = operand(_FIXED_MASK)

    def verify_signature(self) -> None:
        stored = self.value_to_store.type
        _verify_access(self, self.base.type, self.indices, stored, "valueToStore")
        if stored.shape[0] != self.mask.type.shape[0]:
            raise self.error("expected valueToStore dim to match mask dim")


def _verify_indexed(op: GatherOp | ScatterOp, vector: VectorType, noun: str) -> None:
    _verify_access(op, op.base.type, op.offsets, vector, noun)
    for name, other in (("indices", op.indices), ("mask", op.mask)):
        if vector.shape != other.type.shape:
            raise op.error(f"expected {noun} dim to match {name} dim")


class GatherOp(Op, Maskable, name="vector.gather"):
    """Read each element from an index of its own."""

    base = operand(_TENSOR_OR_MEMREF, "read")
    offsets = variadic_operand(INDEX)
    indices = operand(_INDEX_VECTOR)
    mask = operand(MASK)
    pass_thru = operand(PROPER_VECTOR)
    alignment = optional_attribute(_ALIGNMENT)
    result = result(PROPER_VECTOR)

    syntax = (
        "{base}[{offsets}] [{indices}], {mask}, {pass_thru} {attrs} : {base.type}, "
        "{indices.type}, {mask.type}, {pass_thru.type} into {result.type}"
    )
    supports_passthru = True

    @property
    def mask_type(self) -> VectorType:
        return self.indices.type.with_scalar(I1)

    def verify_signature(self) -> None:
        _verify_indexed(self, self.result.type, "result")
        _verify_pass_thru(self)


class ScatterOp(Op, name="vector.scatter"):
    """Write each element to an index of its own."""

    base = operand(_TENSOR_OR_MEMREF, "write")
    offsets = variadic_operand(INDEX)
    indices = operand(_INDEX_VECTOR)
    mask = operand(MASK)
    value_to_store = operand(PROPER_VECTOR)
    alignment = optional_attribute(_ALIGNMENT)
    result = optional_result(RANKED_TENSOR)

    syntax = (
        "{base}[{offsets}] [{indices}], {mask}, {value_to_store} {attrs} : {base.type}, "
        "{indices.type}, {mask.type}, {value_to_store.type} [?-> {result.type}?]"
    )

    def verify_signature(self) -> None:
        _verify_indexed(self, self.value_to_store.type, "valueToStore")


def _is_row_major(memref: MemRefType) -> bool:
    return strides_and_offset(memref) == (contiguous_strides(memref.shape), 0)


def _full_shape(memref: BaseMemRefType) -> list[int]:
    return [*memref.shape, *[size for size, _ in dims_of(memref.element_type)]]


class TypeCastOp(Op, name="vector.type_cast", traits=Trait.PURE):
    """View a memref of scalars as a memref of vectors."""

    memref = operand(MEMREF.where("statically shaped {}", lambda t: t.has_static_shape))
    result = result(MEMREF)

    syntax = "{memref} {attrs} : {memref.type} to {result.type}"

    def verify_signature(self) -> None:
        source, target = self.memref.type, self.result.type
        if not _is_row_major(source):
            raise self.error("expects operand to be a memref with identity layout")
        if target.layout is not None:
            raise self.error("expects result to be a memref with identity layout")
        if source.memory_space is not target.memory_space:
            raise self.error("expects result in same memory space")
        if source.element_type.scalar is not target.element_type.scalar:
            raise self.error(
                f"expects result and operand with same underlying scalar type: '{target}'"
            )
        if _full_shape(source) != _full_shape(target):
            raise self.error(
                f"expects concatenated result and operand shapes to be equal: '{target}'"
            )
