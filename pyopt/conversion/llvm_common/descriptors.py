"""The structs that stand for memrefs.

A ranked one holds the allocated pointer, the aligned pointer, the offset, the sizes and the
strides. An unranked one holds the rank, and a pointer to a ranked one.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Final

from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.types import LLVMTypes, fits_bare_pointer, pointer_into
from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp
from pyopt.dialects.llvm.ops.arithmetic import AddOp, MulOp
from pyopt.dialects.llvm.types import POINTER, PointerType, member_type
from pyopt.ir import DYNAMIC, I8, BaseMemRefType, MemRefType, Mixed, Type, Value
from pyopt.ir.strides import known_strides
from pyopt.rewrite import Rewriter

ALLOCATED, ALIGNED, OFFSET, SIZES, STRIDES = range(5)
RANK, RANKED = range(2)
POINTER_SIZE: Final = 8

Position = tuple[int, ...]


def _positions(memref: BaseMemRefType) -> list[Position]:
    """Of the scalars in a descriptor, in the order in which a function takes them."""
    if not memref.has_rank:
        return [(RANK,), (RANKED,)]
    per_dim = [(field, dim) for field in (SIZES, STRIDES) for dim in range(memref.rank)]
    return [(ALLOCATED,), (ALIGNED,), (OFFSET,), *per_dim]


def scalar_types(types: LLVMTypes, memref: BaseMemRefType) -> list[Type]:
    return [member_type(types.of(memref), position) for position in _positions(memref)]


def unpack(b: Builder, descriptor: Value, memref: BaseMemRefType) -> list[Value]:
    return [b.extract(descriptor, *position) for position in _positions(memref)]


class Descriptor:
    """One that is being filled in. A number that is put in becomes a constant just then."""

    def __init__(self, b: Builder, memref: BaseMemRefType) -> None:
        self.b = b
        self.value = b.poison(b.types.of(memref))

    def put(self, item: Mixed, *position: int) -> None:
        self.value = self.b.insert(self.value, self.b.index(item), *position)

    def put_first(self, *items: Mixed) -> None:
        for position, item in enumerate(items):
            self.put(item, position)

    def put_dims(self, sizes: Iterable[Mixed], strides: Iterable[Mixed]) -> None:
        for dim, (size, stride) in enumerate(zip(sizes, strides, strict=True)):
            self.put(size, SIZES, dim)
            self.put(stride, STRIDES, dim)


def pack(b: Builder, scalars: Sequence[Mixed], memref: BaseMemRefType) -> Value:
    descriptor, rank = Descriptor(b, memref), memref.rank if memref.has_rank else 0
    descriptor.put_first(*scalars[:SIZES])
    descriptor.put_dims(scalars[SIZES : SIZES + rank], scalars[SIZES + rank :])
    return descriptor.value


def from_pointers(b: Builder, allocated: Value, aligned: Value, memref: MemRefType) -> Value:
    """For a memref whose type says all else."""
    strides, offset = known_strides(memref)
    return pack(b, [allocated, aligned, offset, *memref.shape, *strides], memref)


def materialize_memref(
    rewriter: Rewriter, types: LLVMTypes, inputs: Sequence[Value], type_: Type, memref: Any
) -> Value | None:
    """A memref or its descriptor, from the arguments that a function takes for it."""
    b, given = Builder(rewriter, types), [value.type for value in inputs]
    if types.convert(memref) is None:
        return None
    if len(given) == 1 and isinstance(given[0], PointerType) and fits_bare_pointer(memref):
        descriptor = from_pointers(b, inputs[0], inputs[0], memref)
    elif given == scalar_types(types, memref):
        descriptor = pack(b, inputs, memref)
    else:
        return None
    if type_ is descriptor.type:
        return descriptor
    return rewriter.value(UnrealizedConversionCastOp([descriptor], [type_]))


def element_address(
    b: Builder, descriptor: Value, memref: MemRefType, indices: Sequence[Value], exact: bool = False
) -> Value:
    """It is `exact` if the indices are known to be in bounds, so that only a step back wraps."""
    (strides, offset), element = known_strides(memref), b.types.of(memref.element_type)
    base = b.extract(descriptor, ALIGNED)
    if offset:
        shift = b.extract(descriptor, OFFSET) if offset == DYNAMIC else b.index(offset)
        base = b.address(base, element, shift)
    exact = exact and all(stride >= 0 for stride in strides if stride != DYNAMIC)
    overflow, no_wrap = (("nsw", "nuw"), ("inbounds", "nuw")) if exact else ((), ())
    total = None
    for dim, (term, stride) in enumerate(zip(indices, strides, strict=False)):
        if stride != 1:
            step = b.extract(descriptor, STRIDES, dim) if stride == DYNAMIC else b.index(stride)
            term = b.make(MulOp, term.type, term, step, overflow=overflow)
        total = term if total is None else b.make(AddOp, term.type, total, term, overflow=overflow)
    return base if total is None else b.address(base, element, total, no_wrap=no_wrap)


# Behind an unranked descriptor.


def field_address(b: Builder, ranked: Value, memref: BaseMemRefType, field: int) -> Value:
    """Of a pointer or the offset, in the ranked descriptor at an address."""
    return b.address(ranked, pointer_into(memref), field) if field else ranked


def load_field(b: Builder, ranked: Value, memref: BaseMemRefType, field: int) -> Value:
    type_ = b.types.index if field == OFFSET else pointer_into(memref)
    return b.load(field_address(b, ranked, memref, field), type_)


def read_fields(b: Builder, descriptor: Value, memref: BaseMemRefType, *fields: int) -> list[Value]:
    """Pointers or the offset, whether the memref is ranked or not."""
    if memref.has_rank:
        return [b.extract(descriptor, field) for field in fields]
    ranked = b.extract(descriptor, RANKED)
    return [load_field(b, ranked, memref, field) for field in fields]


def ranked_size(b: Builder, unranked: Value) -> Value:
    """The bytes of the ranked descriptor that an unranked one points to."""
    one, two, index_size = map(b.index, (1, 2, -(-b.types.index.width // 8)))
    pointers = b.mul(two, b.index(POINTER_SIZE))
    count = b.add(b.mul(two, b.extract(unranked, RANK)), one)
    return b.add(pointers, b.mul(count, index_size))


def move_ranked(b: Builder, unranked: Value, to_heap: bool) -> Value:
    """The descriptor with what it points to copied to the heap, or back, to outlive a call."""
    size = ranked_size(b, unranked)
    if to_heap:
        (memory,) = b.call_runtime("malloc", size, result=POINTER)
    else:
        memory = b.alloca(I8, size)
    source = b.extract(unranked, RANKED)
    b.copy_bytes(memory, source, size)
    if not to_heap:
        b.call_runtime("free", source)
    moved = b.poison(unranked.type)
    return b.insert(b.insert(moved, b.extract(unranked, RANK), RANK), memory, RANKED)
