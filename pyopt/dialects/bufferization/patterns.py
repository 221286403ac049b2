"""The canonicalization patterns of the bufferization dialect."""

from __future__ import annotations

from pyopt.analysis.buffer_flow import frees, is_new_buffer
from pyopt.dialects.arith.ops import OrIOp
from pyopt.dialects.bufferization.builders import cast_or_copy
from pyopt.dialects.bufferization.ops import (
    AllocTensorOp,
    CloneOp,
    DeallocOp,
    ToBufferOp,
    ToTensorOp,
)
from pyopt.dialects.memref.ops.access import LoadOp
from pyopt.dialects.memref.ops.metadata import CastOp as MemrefCastOp
from pyopt.dialects.memref.ops.metadata import DimOp as MemrefDimOp
from pyopt.dialects.memref.ops.metadata import ExtractStridedMetadataOp, can_cast
from pyopt.dialects.tensor.ops.basic import CastOp as TensorCastOp
from pyopt.dialects.tensor.ops.basic import DimOp as TensorDimOp
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.ir import (
    I1,
    MemRefType,
    Operation,
    RankedTensorType,
    Value,
    all_effects,
    merge_mixed,
    split_mixed,
)
from pyopt.ir.sizes import with_constants
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

# Allocated tensors.


@canonicalization(TensorDimOp, label="FoldDimOfAllocTensorOp", owner=AllocTensorOp.name)
def dim_of_allocation(op: TensorDimOp, rewriter: Rewriter) -> Outcome:
    allocation, position = op.source.defined_by(AllocTensorOp), op.position
    if allocation is None:
        return NoMatch("the source is not an alloc_tensor")
    dynamic = allocation.result.type.dynamic_dims if position is not None else []
    if position is None or position not in dynamic:
        return NoMatch("the position is not that of a dynamic size")
    if allocation.copy is not None:
        return rewriter.replace(op, TensorDimOp(allocation.copy, rewriter.constant(position)))
    return rewriter.replace(op, allocation.dynamic_sizes[dynamic.index(position)])


@canonicalization(AllocTensorOp, label="ReplaceStaticShapeDims")
def constant_sizes_into_type(op: AllocTensorOp, rewriter: Rewriter) -> Outcome:
    type_ = op.result.type
    if op.copy is not None or not isinstance(type_, RankedTensorType):
        return NoMatch("the shape does not come from size operands")
    sizes, shape = split_mixed(with_constants(merge_mixed(type_.shape, op.dynamic_sizes)))
    if len(sizes) == len(op.dynamic_sizes):
        return NoMatch("no size is a non-negative constant")
    static = AllocTensorOp(sizes, None, op.size_hint, op.memory_space, type_.with_shape(shape))
    return rewriter.replace(op, TensorCastOp(rewriter.value(static), type_))


# Between tensors and buffers.


@canonicalization(TensorDimOp, label="DimOfToTensorFolder", owner=ToTensorOp.name)
def dim_of_loaded_tensor(op: TensorDimOp, rewriter: Rewriter) -> Outcome:
    load = op.source.defined_by(ToTensorOp)
    if load is None:
        return NoMatch("the source is not a to_tensor")
    return rewriter.replace(op, MemrefDimOp(load.buffer, op.operands[1]))


@canonicalization(MemrefDimOp, label="DimOfCastOp", owner=ToBufferOp.name)
def dim_of_buffer(op: MemrefDimOp, rewriter: Rewriter) -> Outcome:
    origin = op.source.defined_by(ToBufferOp)
    if origin is None:
        return NoMatch("the source is not a to_buffer")
    return rewriter.replace(op, TensorDimOp(origin.tensor, op.operands[1]))


@canonicalization(LoadOp, label="LoadOfToBuffer", owner=ToBufferOp.name)
def load_from_tensor(op: LoadOp, rewriter: Rewriter) -> Outcome:
    origin = op.memref.defined_by(ToBufferOp)
    if origin is None:
        return NoMatch("the memref is not a to_buffer")
    only_read = all(isinstance(user, LoadOp | MemrefDimOp) for user in op.memref.users)
    if not origin.read_only and not only_read:
        return NoMatch("the buffer may have been written to")
    return rewriter.replace(op, ExtractOp(origin.tensor, op.indices))


@canonicalization(ToBufferOp, label="ToBufferOfCast")
def buffer_before_cast(op: ToBufferOp, rewriter: Rewriter) -> Outcome:
    cast = op.tensor.defined_by(TensorCastOp)
    if cast is None or not isinstance(cast.source.type, RankedTensorType):
        return NoMatch("the tensor is not a cast of a ranked one")
    type_ = op.buffer.type.with_shape(cast.source.type.shape)
    assert isinstance(type_, MemRefType)
    if not can_cast(type_, op.buffer.type):
        return NoMatch("the two buffer types cannot be cast")
    buffer = rewriter.value(ToBufferOp(cast.source, op.read_only, type_))
    return rewriter.replace(op, MemrefCastOp(buffer, op.buffer.type))


@canonicalization(ToBufferOp, label="ToBufferToTensorFolding")
def buffer_of_loaded_tensor(op: ToBufferOp, rewriter: Rewriter) -> Outcome:
    load = op.tensor.defined_by(ToTensorOp)
    if load is None:
        return NoMatch("the tensor is not a to_tensor")
    buffer = cast_or_copy(rewriter, load.buffer, op.buffer.type)
    if buffer is None:
        return NoMatch("a buffer of that type can be neither cast to nor allocated")
    return rewriter.replace(op, buffer)


# Clones.


def _frees_anything(op: Operation) -> bool:
    effects = all_effects(op)
    return effects is not None and any(effect.kind == "free" for effect in effects)


@canonicalization(CloneOp, label="SimplifyClones")
def clone_of_dying_buffer(op: CloneOp, rewriter: Rewriter) -> Outcome:
    """The op's contract forbids writing to either buffer afterwards, so they can be one."""
    if not op.is_used:
        return rewriter.erase(op)
    source, type_ = op.input, op.output.type
    if source.type is not type_ and not can_cast(source.type, type_):
        return NoMatch("the two types cannot be cast")
    groups = [[user for user in v.users if frees(user, v)] for v in (op.output, source)]
    if any(len(group) > 1 for group in groups):
        return NoMatch("a buffer is freed in several places")
    releases = [group[0] for group in groups if group]
    if len(releases) == 2 and releases[0].parent is releases[1].parent:
        return NoMatch("both buffers are freed in one block")
    redundant = next((free for free in releases if free.parent is op.parent), None)
    if redundant is None or redundant.is_before(op):
        return NoMatch("neither buffer is freed later in this block")
    if redundant.results:
        return NoMatch(f"'{redundant.name}' does more than free the buffer")
    between = op.next
    while between is not None and between is not redundant:
        if _frees_anything(between):
            return NoMatch("something else is freed in between")
        between = between.next
    if source.type is not type_:
        source = rewriter.value(MemrefCastOp(source, type_))
    rewriter.replace(op, source)
    return rewriter.erase(redundant)


# Conditional deallocation.


def _set_freed(op: DeallocOp, pairs: list[tuple[Value, Value]], rewriter: Rewriter) -> Outcome:
    with rewriter.modifying(op):
        op.set_freed(pairs)
    return REWRITTEN


@canonicalization(DeallocOp, label="DeallocRemoveDuplicateDeallocMemrefs")
def merge_repeated_buffers(op: DeallocOp, rewriter: Rewriter) -> Outcome:
    if len(set(op.memrefs)) == len(op.memrefs):
        return NoMatch("no buffer is listed twice")
    conditions: dict[Value, Value] = {}
    for buffer, condition in op.freed:
        if conditions.setdefault(buffer, condition) is not condition:
            conditions[buffer] = rewriter.value(OrIOp(conditions[buffer], condition))
    return _set_freed(op, list(conditions.items()), rewriter)


@canonicalization(DeallocOp, label="DeallocRemoveDuplicateRetainedMemrefs")
def merge_repeated_retained(op: DeallocOp, rewriter: Rewriter) -> Outcome:
    distinct = list(dict.fromkeys(op.retained))
    if len(distinct) == len(op.retained):
        return NoMatch("no buffer is retained twice")
    merged = rewriter.insert(DeallocOp(op.memrefs, op.conditions, distinct))
    results = dict(zip(distinct, merged.results, strict=True))
    return rewriter.replace(op, [results[buffer] for buffer in op.retained])


@canonicalization(DeallocOp, label="EraseEmptyDealloc")
def erase_without_buffers(op: DeallocOp, rewriter: Rewriter) -> Outcome:
    if op.memrefs:
        return NoMatch("there are buffers to free")
    return rewriter.replace(op, [rewriter.constant(0, I1)] * len(op.results))


@canonicalization(DeallocOp, label="EraseAlwaysFalseDealloc")
def drop_false_conditions(op: DeallocOp, rewriter: Rewriter) -> Outcome:
    kept = [pair for pair in op.freed if pair[1].constant_int != 0]
    if len(kept) == len(op.memrefs):
        return NoMatch("no condition is false")
    return _set_freed(op, kept, rewriter)


def _allocation_behind(buffer: Value) -> Value:
    metadata = buffer.defined_by(ExtractStridedMetadataOp)
    return metadata.source if metadata and is_new_buffer(metadata.source) else buffer


@canonicalization(DeallocOp, label="SkipExtractMetadataOfAlloc")
def free_allocation_directly(op: DeallocOp, rewriter: Rewriter) -> Outcome:
    pairs = [(_allocation_behind(buffer), condition) for buffer, condition in op.freed]
    if pairs == op.freed:
        return NoMatch("no buffer is the base of a fresh allocation")
    return _set_freed(op, pairs, rewriter)


@canonicalization(DeallocOp, label="RemoveAllocDeallocPairWhenNoOtherUsers")
def drop_unused_allocations(op: DeallocOp, rewriter: Rewriter) -> Outcome:
    unused = {
        buffer: buffer.op
        for buffer in op.memrefs
        if buffer.op and buffer.has_one_use and is_new_buffer(buffer)
        if len(buffer.op.own_effects() or ()) == 1
    }
    if not unused:
        return NoMatch("no buffer is allocated only to be freed")
    _set_freed(op, [pair for pair in op.freed if pair[0] not in unused], rewriter)
    for allocation in unused.values():
        rewriter.erase(allocation)
    return REWRITTEN
