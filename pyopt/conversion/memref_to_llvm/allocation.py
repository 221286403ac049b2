"""Memory on the heap, on the stack and in globals."""

from __future__ import annotations

import math
from typing import Any, Final

from pyopt import ir
from pyopt.conversion.blocks import branching_refusal, split_after
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.descriptors import (
    ALLOCATED,
    SIZES,
    STRIDES,
    Descriptor,
    read_fields,
)
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.types import (
    nested_arrays,
    pointer_into,
    size_in_bytes,
)
from pyopt.dialects.llvm.ops import arithmetic, globals, memory
from pyopt.dialects.llvm.ops.branches import BrOp
from pyopt.dialects.llvm.ops.constants import UndefOp
from pyopt.dialects.llvm.ops.functions import ReturnOp
from pyopt.dialects.llvm.types import POINTER
from pyopt.dialects.memref.ops import allocation as memref
from pyopt.ir import DYNAMIC, Block, MemRefType, Type, Value
from pyopt.ir.strides import has_identity_layout
from pyopt.rewrite import NoMatch, Outcome
from pyopt.support.integers import power_of_two

_LEAST_ALIGNMENT: Final = 16
_NEVER_FREED: Final = 0xDEADBEEF
_NOT_ROW_MAJOR: Final = NoMatch("the memref's layout is not the identity")


class _RowMajor:
    """Builds the sizes, strides and number of elements of a new buffer."""

    def __init__(self, b: Builder, type_: MemRefType, dynamic_sizes: list[Value]) -> None:
        self.b, self.type, given = b, type_, iter(dynamic_sizes)
        self.element: Type = b.types.of(type_.element_type)
        self.sizes = [next(given) if size == DYNAMIC else b.index(size) for size in type_.shape]
        self.strides: list[Value] = []
        self.count, known = b.index(1), 1
        for size, value in zip(reversed(type_.shape), reversed(self.sizes), strict=True):
            self.strides.insert(0, self.count)
            is_first = known == 1
            known = DYNAMIC if DYNAMIC in (known, size) else ir.INDEX.wrap(known * size)
            if is_first:
                self.count = value
            else:
                self.count = b.mul(self.count, value) if known == DYNAMIC else b.index(known)

    def bytes(self) -> Value:
        return self.b.size_of(self.element, self.count)

    def descriptor(self, allocated: Value, aligned: Value) -> Value:
        descriptor = Descriptor(self.b, self.type)
        descriptor.put_first(allocated, aligned, 0)
        for field, values in ((SIZES, self.sizes), (STRIDES, self.strides)):
            for dim, value in enumerate(values):
                descriptor.put(value, field, dim)
        return descriptor.value


def _round_up(b: Builder, value: Value, multiple: Value) -> Value:
    bumped = b.add(value, b.sub(multiple, b.index(1)))
    return b.sub(bumped, b.make(arithmetic.URemOp, value.type, bumped, multiple))


def _in_space(b: Builder, pointer: Value, type_: Type) -> Value:
    return pointer if pointer.type is type_ else b.make(arithmetic.AddrSpaceCastOp, type_, pointer)


def _runtime_name(b: Builder, name: str) -> str:
    generic = f"_mlir_memref_to_llvm_{name.removeprefix('m')}"
    return generic if b.options.use_generic_functions else name


@lowers(memref.AllocOp)
def allocate(op: memref.AllocOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    type_ = op.memref.type
    if not has_identity_layout(type_):
        return _NOT_ROW_MAJOR
    buffer, pointer, index = _RowMajor(b, type_, operands), pointer_into(type_), b.types.index
    size, alignment = buffer.bytes(), None

    def call(name: str, *arguments: Value) -> Value:
        (memory,) = b.call_runtime(_runtime_name(b, name), *arguments, result=POINTER)
        return _in_space(b, memory, pointer)

    if b.options.use_aligned_alloc:
        element_size = size_in_bytes(buffer.element)
        multiple = op.alignment or max(_LEAST_ALIGNMENT, power_of_two(element_size))
        alignment = b.index(multiple)
        if math.prod([n for n in type_.shape if n != DYNAMIC], start=element_size) % multiple:
            size = _round_up(b, size, alignment)
        return buffer.descriptor(*[call("aligned_alloc", alignment, size)] * 2)
    if op.alignment:
        alignment = b.index(op.alignment)
    elif isinstance(type_.element_type, ir.ShapedType | ir.ComplexType) or (
        getattr(type_.element_type, "signedness", "i") != "i"
    ):
        alignment = b.size_of(buffer.element)  # `malloc` aligns only for scalars.
    if alignment is None:
        return buffer.descriptor(*[call("malloc", size)] * 2)
    allocated = call("malloc", b.add(size, alignment))
    start = _round_up(b, b.make(arithmetic.PtrToIntOp, index, allocated), alignment)
    return buffer.descriptor(allocated, b.make(arithmetic.IntToPtrOp, pointer, start))


@lowers(memref.DeallocOp)
def free(op: memref.DeallocOp, operands: list[Value], b: Builder) -> list[Value]:
    (pointer,) = read_fields(b, operands[0], op.memref.type, ALLOCATED)
    b.call_runtime(_runtime_name(b, "free"), _in_space(b, pointer, POINTER))
    return []


@lowers(memref.AllocaOp)
def allocate_on_stack(op: memref.AllocaOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    type_ = op.memref.type
    if not has_identity_layout(type_):
        return _NOT_ROW_MAJOR
    buffer = _RowMajor(b, type_, operands)
    fields = {"elem_type": buffer.element, "alignment": op.alignment}
    pointer = b.make(memory.AllocaOp, pointer_into(type_), buffer.count, **fields)
    return buffer.descriptor(pointer, pointer)


@lowers(memref.AllocaScopeOp)
def restore_stack(op: memref.AllocaScopeOp, _: list[Value], b: Builder) -> list[Value] | NoMatch:
    if refusal := branching_refusal(op):
        return refusal
    converter: Any = b.rewriter
    region, body, leave = op.parent_region, op.body_region.entry, op.body_region.entry.terminator
    assert region is not None
    join = rest = split_after(op)
    if op.results:
        join = region.insert(Block(), rest)
        for type_ in op.result_types:
            join.add_argument(b.types.of(type_), op.loc)
        join.append(BrOp([], rest)).loc = op.loc
    converter.move_blocks(op.body_region, region, join)
    stack = b.make("stacksave", POINTER)
    converter.insert(BrOp([], body))
    converter.before(leave)
    b.do("stackrestore", stack).loc = op.loc
    converter.replace(leave, BrOp(converter.converted_operands(leave), join))
    return list(join.arguments) if op.results else []


@lowers(memref.GlobalOp)
def global_(op: memref.GlobalOp, _: list[Value], b: Builder) -> Outcome:
    type_, value = op.type, op.initial_value
    if b.types.convert(type_) is None:
        return NoMatch(f"the type '{type_}' cannot be converted")
    if not has_identity_layout(type_):
        return _NOT_ROW_MAJOR
    array = nested_arrays(type_.shape, b.types.of(type_.element_type))
    if isinstance(value, ir.DenseElementsAttr) and not type_.rank:
        value = value.member(0)
    new = globals.GlobalOp(
        sym_name=op.sym_name,
        linkage="external" if ir.symbol_visibility(op) == "public" else "private",
        global_type=array,
        constant=op.constant,
        value=None if value is ir.UNIT else value,
        alignment=op.alignment,
        addr_space=pointer_into(type_).address_space,
    )
    b.rewriter.insert(new)
    if value is ir.UNIT:
        b.rewriter.at_end(new.initializer.append(Block()))
        b.do(ReturnOp, b.make(UndefOp, array))
    return b.rewriter.erase(op)


@lowers(memref.GetGlobalOp)
def global_address(op: memref.GetGlobalOp, _: list[Value], b: Builder) -> Value | NoMatch:
    type_ = op.result.type
    if not has_identity_layout(type_):
        return _NOT_ROW_MAJOR
    buffer, pointer = _RowMajor(b, type_, []), pointer_into(type_)
    buffer.bytes()  # Unused, but mlir-opt has it.
    array = nested_arrays(type_.shape, buffer.element)
    start = b.make(globals.AddressOfOp, pointer, target=op.symbol)
    first = b.address(start, array, *[0] * (type_.rank + 1))
    marker = b.constant(ir.index_attr(_NEVER_FREED), ir.I64)
    return buffer.descriptor(b.make(arithmetic.IntToPtrOp, pointer, marker), first)
