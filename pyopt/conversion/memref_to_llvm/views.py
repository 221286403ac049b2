"""The ops that read a descriptor, or make another for the same memory."""

from __future__ import annotations

from typing import Any

from pyopt import ir
from pyopt.conversion.blocks import branching_refusal, split_after
from pyopt.conversion.llvm_common import descriptors
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    RANK,
    RANKED,
    SIZES,
    STRIDES,
    Descriptor,
    field_address,
    read_fields,
)
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.types import pointer_into
from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp
from pyopt.dialects.llvm.ops.arithmetic import AddrSpaceCastOp, PtrToIntOp
from pyopt.dialects.llvm.ops.branches import BrOp, CondBrOp
from pyopt.dialects.llvm.types import StructType
from pyopt.dialects.memref.ops import metadata, views
from pyopt.ir import DYNAMIC, BaseMemRefType, Block, MemRefType, Operation, Value, merge_mixed
from pyopt.ir.strides import known_strides
from pyopt.rewrite import NoMatch


@lowers(metadata.RankOp)
def rank(op: metadata.RankOp, operands: list[Value], b: Builder) -> Value:
    type_ = op.memref.type
    return b.index(type_.rank) if type_.has_rank else b.extract(operands[0], RANK)


@lowers(metadata.DimOp)
def size(op: metadata.DimOp, operands: list[Value], b: Builder) -> Value:
    (descriptor, dim), type_, index = operands, op.source.type, b.types.index
    if not type_.has_rank:
        scalar = b.types.of(MemRefType([], type_.element_type))
        offset = b.address(b.extract(descriptor, RANKED), scalar, 0, OFFSET)
        return b.load(b.address(offset, index, b.add(b.index(1), dim)), index)
    known = op.index.constant_int
    if known is not None and 0 <= known < type_.rank:
        static = type_.shape[known]
        return b.extract(descriptor, SIZES, known) if static == DYNAMIC else b.index(static)
    if not type_.rank:
        return b.poison(index)
    one, sizes = b.index(1), b.extract(descriptor, SIZES)
    return b.load(b.address(b.spill(sizes, one), sizes.type, 0, dim), index)


@lowers(metadata.ExtractAlignedPointerAsIndexOp)
def aligned_address(op: Any, operands: list[Value], b: Builder) -> Value:
    return b.make(PtrToIntOp, b.types.index, *read_fields(b, operands[0], op.source.type, ALIGNED))


@lowers(metadata.ExtractStridedMetadataOp)
def strided_metadata(op: Any, operands: list[Value], b: Builder) -> list[Value]:
    (descriptor,), type_ = operands, op.source.type
    allocated, aligned = read_fields(b, descriptor, type_, ALLOCATED, ALIGNED)
    results = [descriptors.from_pointers(b, allocated, aligned, op.base_buffer.type)]
    results.append(b.extract(descriptor, OFFSET))
    for field in (SIZES, STRIDES):
        results += [b.extract(descriptor, field, dim) for dim in range(type_.rank)]
    return results


def _assume(b: Builder, truth: Value, tag: str, *operands: Value) -> None:
    b.do("assume", truth, *operands, op_bundle_sizes=(len(operands),), op_bundle_tags=(tag,))


@lowers(metadata.AssumeAlignmentOp)
def assume_alignment(op: Any, operands: list[Value], b: Builder) -> Value:
    first = descriptors.element_address(b, operands[0], op.memref.type, ())
    _assume(b, b.number(1, ir.I1), "align", first, b.index(op.alignment))
    return operands[0]


@lowers(metadata.DistinctObjectsOp)
def assume_distinct(op: Operation, operands: list[Value], b: Builder) -> list[Value]:
    if len(operands) > 1:
        pairs = zip(operands, op.operands, strict=True)
        starts = [descriptors.element_address(b, new, old.type, ()) for new, old in pairs]
        truth = b.number(1, ir.I1)
        for at, first in enumerate(starts):
            for second in starts[at + 1 :]:
                _assume(b, truth, "separate_storage", first, second)
    return operands


@lowers(metadata.CastOp)
def cast(op: metadata.CastOp, operands: list[Value], b: Builder) -> Value:
    (descriptor,), source, target = operands, op.source.type, op.dest.type
    if source.has_rank == target.has_rank:
        return descriptor
    if target.has_rank:
        return b.load(b.extract(descriptor, RANKED), b.types.of(target))
    ranked = b.spill(descriptor)
    return b.pack(b.types.of(target), [b.index(source.rank), ranked])


def _unranked_on_stack(
    b: Builder, type_: BaseMemRefType, rank: Value
) -> tuple[Value, Value, Value]:
    """A new descriptor, and the address and size of the ranked one behind it, which is not set."""
    descriptor = b.pack(b.types.of(type_), [rank])
    size = descriptors.ranked_size(b, descriptor)
    ranked = b.alloca(ir.I8, size)
    return b.insert(descriptor, ranked, RANKED), ranked, size


@lowers(metadata.MemorySpaceCastOp)
def cast_memory_space(op: Any, operands: list[Value], b: Builder) -> Value:
    (descriptor,), source, target = operands, op.source.type, op.dest.type

    def moved(pointers: list[Value]) -> list[Value]:
        return [b.make(AddrSpaceCastOp, pointer_into(target), pointer) for pointer in pointers]

    if target.has_rank:
        scalars = descriptors.unpack(b, descriptor, source)
        return descriptors.pack(b, moved(scalars[:OFFSET]) + scalars[OFFSET:], target)
    rank, old = b.unpack(descriptor)
    result, new, size = _unranked_on_stack(b, target, rank)
    pointers = [descriptors.load_field(b, old, source, field) for field in (ALLOCATED, ALIGNED)]
    for field, pointer in enumerate(moved(pointers)):
        b.store(pointer, field_address(b, new, target, field))
    old, new = field_address(b, old, source, OFFSET), field_address(b, new, target, OFFSET)
    b.copy_bytes(new, old, b.sub(size, b.index(2 * descriptors.POINTER_SIZE)))
    return result


def _same_memory(b: Builder, op: Any, source: Value) -> Descriptor:
    """The result's descriptor, with the pointers of the source's."""
    descriptor = Descriptor(b, op.result.type)
    descriptor.put_first(*read_fields(b, source, op.source.type, ALLOCATED, ALIGNED))
    return descriptor


@lowers(views.ReinterpretCastOp)
def reinterpret(op: views.ReinterpretCastOp, operands: list[Value], b: Builder) -> Value:
    static, rank = op.static_offsets + op.static_sizes + op.static_strides, op.result.type.rank
    offset, *per_dim = merge_mixed(static, operands[1:])
    descriptor = _same_memory(b, op, operands[0])
    descriptor.put(offset, OFFSET)
    descriptor.put_dims(per_dim[:rank], per_dim[rank:])
    return descriptor.value


@lowers(views.TransposeOp)
def transpose(op: views.TransposeOp, operands: list[Value], b: Builder) -> Value:
    if op.permutation.is_identity:
        return operands[0]
    (source,), descriptor = operands, Descriptor(b, op.source.type)
    for field in (ALLOCATED, ALIGNED, OFFSET):
        descriptor.put(b.extract(source, field), field)
    for dim, expr in enumerate(op.permutation.results):
        for field in (SIZES, STRIDES):
            descriptor.put(b.extract(source, field, expr.value), field, dim)
    return descriptor.value


@lowers(views.ViewOp)
def view(op: views.ViewOp, operands: list[Value], b: Builder) -> Value:
    (source, shift, *sizes), type_ = operands, op.result.type
    descriptor = Descriptor(b, type_)
    descriptor.put(b.extract(source, ALLOCATED), ALLOCATED)
    descriptor.put(b.address(b.extract(source, ALIGNED), ir.I8, shift), ALIGNED)
    descriptor.put(0, OFFSET)
    inner: list[Value] = []  # The stride and size of the dimension before.
    for dim, static in reversed(list(enumerate(known_strides(type_)[0]))):
        size = sizes.pop() if type_.shape[dim] == DYNAMIC else b.index(type_.shape[dim])
        descriptor.put(size, SIZES, dim)
        inner = [b.mul(*inner) if static == DYNAMIC else b.index(static), size]
        descriptor.put(inner[0], STRIDES, dim)
    return descriptor.value


@lowers(views.ReshapeOp)
def reshape(op: views.ReshapeOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    type_, shape = op.result.type, op.shape.type
    if not isinstance(type_, MemRefType):
        return branching_refusal(op) or _reshape_to_unranked(b, op, *operands)
    descriptor = _same_memory(b, op, operands[0])
    descriptor.put(0, OFFSET)
    running = None
    for dim, static in reversed(list(enumerate(known_strides(type_)[0]))):
        stride = running if running and static == DYNAMIC else b.index(static)
        size = b.index(dim if type_.shape[dim] == DYNAMIC else type_.shape[dim])
        if type_.shape[dim] == DYNAMIC:
            address = descriptors.element_address(b, operands[1], shape, [size], exact=True)
            size = b.resize(b.load(address, b.types.of(shape.element_type)), b.types.index)
            if shape.element_type is ir.INDEX:  # Of no use, but mlir-opt has them.
                for cast_to in (ir.INDEX, b.types.index):
                    size = b.rewriter.value(UnrealizedConversionCastOp([size], [cast_to]))
        descriptor.put(size, SIZES, dim)
        descriptor.put(stride, STRIDES, dim)
        running = b.mul(stride, size)
    return descriptor.value


def _reshape_to_unranked(b: Builder, op: Any, source: Value, shape: Value) -> Value:
    """A loop fills in the sizes and strides, last first."""
    rewriter, index, type_ = b.rewriter, b.types.index, op.result.type
    rank = b.extract(shape, SIZES, 0)
    result, ranked, _ = _unranked_on_stack(b, type_, rank)
    for field, value in enumerate(read_fields(b, source, op.source.type, *range(SIZES))):
        b.store(value, field_address(b, ranked, type_, field))
    head = StructType([*[pointer_into(type_)] * 2, index, index])
    sizes = b.address(ranked, head, 0, SIZES)
    strides = b.address(sizes, index, rank)
    given, one = b.extract(shape, ALIGNED), b.index(1)
    rest = split_after(op)
    test, body = (op.parent_region.insert(Block(), rest) for _ in range(2))
    dim, stride = (test.add_argument(index, op.loc) for _ in range(2))
    rewriter.insert(BrOp([b.sub(rank, one), one], test))
    rewriter.at_end(test)
    rewriter.insert(CondBrOp(b.compare("sge", dim, b.index(0)), true_dest=body, false_dest=rest))
    rewriter.at_end(body)
    element = b.types.of(op.shape.type.element_type)
    size = b.resize(b.load(b.address(given, element, dim), element), index)
    b.store(size, b.address(sizes, index, dim))
    b.store(stride, b.address(strides, index, dim))
    following = b.mul(stride, size)
    rewriter.insert(BrOp([b.sub(dim, one), following], test))
    return result


@lowers(views.SubViewOp, views.ExpandShapeOp, views.CollapseShapeOp)
def not_expanded(*_: object) -> NoMatch:
    return NoMatch("--expand-strided-metadata must run first")
