"""Makes a buffer in the likeness of another, and fits one to a type."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import AllocOp
from pyopt.dialects.memref.ops.metadata import CastOp, DimOp, can_cast
from pyopt.interfaces.buffer_options import buffer_like
from pyopt.ir import DYNAMIC, BaseMemRefType, MemRefType, Value
from pyopt.ir.strides import strides_and_offset
from pyopt.rewrite import Rewriter


def _layout_numbers(type_: MemRefType) -> tuple[int, ...]:
    found = strides_and_offset(type_)
    return (DYNAMIC,) if found is None else (*found[0], found[1])


def cast_always_holds(source: BaseMemRefType, target: BaseMemRefType) -> bool:
    """Whether the target's layout claims nothing that the source's does not."""
    if not can_cast(source, target) or not isinstance(target, MemRefType):
        return can_cast(source, target)
    if not isinstance(source, MemRefType) or strides_and_offset(source) is None:
        return False
    pairs = zip(_layout_numbers(source), _layout_numbers(target), strict=True)
    return all(found != DYNAMIC or wanted == DYNAMIC for found, wanted in pairs)


def allocate_like(
    rewriter: Rewriter, buffer: Value, type_: BaseMemRefType, alignment: int = 0
) -> Value:
    sizes = [rewriter.value(DimOp(buffer, rewriter.constant(dim))) for dim in type_.dynamic_dims]
    return rewriter.value(AllocOp(sizes, (), alignment or None, type_))


def cast_or_copy(
    rewriter: Rewriter,
    buffer: Value,
    type_: BaseMemRefType,
    alignment: int = 0,
    copy: Callable[[Value, Value], object] | None = None,
) -> Value | None:
    """The buffer's contents in this type. None if no such buffer can be allocated."""
    if cast_always_holds(buffer.type, type_):
        return rewriter.value(CastOp(buffer, type_))
    if not isinstance(type_, MemRefType) or not buffer.type.has_rank:
        return None
    is_open = type_.layout is not None and DYNAMIC in _layout_numbers(type_)
    allocated = buffer_like(type_, type_.memory_space) if is_open else type_
    if is_open and not cast_always_holds(allocated, type_):
        return None
    target = allocate_like(rewriter, buffer, allocated, alignment)
    if copy is None:
        rewriter.insert(CopyOp(buffer, target))
    else:
        copy(buffer, target)
    return rewriter.value(CastOp(target, type_)) if is_open else target
