"""The types of views: how a subview, a reshape or a transpose changes strides."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pyopt.interfaces.reassociation import Groups, collapsed_shape
from pyopt.interfaces.slices import Window, rank_reduction, without_dims
from pyopt.ir import DYNAMIC, AffineMapAttr, MemRefType
from pyopt.ir.affine_simplify import simplify_map
from pyopt.ir.mixed import static_sizes
from pyopt.ir.sizes import agree, scaled, size_sum
from pyopt.ir.strides import (
    affine_layout,
    contiguous_strides,
    has_identity_layout,
    known_strides,
    strided_like,
    strides_and_offset,
)


def subview_type(source: MemRefType, window: Window, dropped: Sequence[int] = ()) -> MemRefType:
    offsets, sizes, steps = map(static_sizes, window)
    strides, offset = known_strides(source)
    return strided_like(
        source,
        without_dims(sizes, dropped),
        without_dims(map(scaled, strides, steps), dropped),
        size_sum([offset, *map(scaled, offsets, strides)]),
    )


def dropped_view_dims(
    full: MemRefType, reduced: MemRefType, sizes: Sequence[int]
) -> list[int] | None:
    """Which dimensions of size one a view of lower rank lacks. Its strides settle any choice."""
    count = full.rank - reduced.rank
    units = [dim for dim, size in enumerate(sizes) if size == 1] if count else []
    if len(units) == count:
        return units
    before, after = strides_and_offset(full), strides_and_offset(reduced)
    if before is None or after is None:
        return None
    surplus = Counter(before[0])
    surplus.subtract(after[0])
    dropped = []
    for dim in units:
        stride = before[0][dim]
        if surplus[stride] < 0:
            return None
        if surplus[stride]:
            surplus[stride] -= 1
            dropped.append(dim)
    if len(dropped) != count:
        return None
    # Dynamic strides all look alike, so the choice may not fit the sizes.
    fits = tuple(without_dims(sizes, dropped)) == reduced.shape
    return dropped if fits else rank_reduction(sizes, reduced.shape)


def _contiguous_like(source: MemRefType, shape: Sequence[int]) -> MemRefType:
    return MemRefType(shape, source.element_type, None, source.memory_space)


def expanded_type(source: MemRefType, shape: Sequence[int], groups: Groups) -> MemRefType:
    if has_identity_layout(source):
        return _contiguous_like(source, shape)
    source_strides, offset = known_strides(source)
    strides = [1] * len(shape)
    for stride, group in zip(source_strides, groups, strict=True):
        running = stride
        for dim in reversed(group):
            strides[dim], running = running, scaled(running, shape[dim])
    return strided_like(source, shape, strides, offset)


def collapsed_type(source: MemRefType, groups: Groups) -> MemRefType | None:
    """None if a group is known not to be contiguous."""
    shape = collapsed_shape(source.shape, groups)
    if has_identity_layout(source):
        return _contiguous_like(source, shape)
    source_strides, offset = known_strides(source)
    strides = []
    for group in groups:
        inner = next((dim for dim in reversed(group) if source.shape[dim] != 1), group[0])
        # A dynamic size may be one, and then the stride is that of a dimension further out.
        is_known = source.shape[inner] != DYNAMIC or inner == group[0]
        strides.append(running := source_strides[inner] if is_known else DYNAMIC)
        for dim in reversed(group[1:]):
            running = scaled(running, source.shape[dim])
            if source.shape[dim - 1] != 1 and not agree(running, source_strides[dim - 1]):
                return None
    return strided_like(source, shape, strides, offset)


def transposed_type(source: MemRefType, permutation: Sequence[int]) -> MemRefType:
    strides, offset = known_strides(source)
    shape = [source.shape[dim] for dim in permutation]
    return strided_like(source, shape, [strides[dim] for dim in permutation], offset)


def with_canonical_layout(memref: MemRefType) -> MemRefType:
    """One spelling for each strided layout: none if it is contiguous, else an affine map."""
    strides, offset = known_strides(memref)
    if offset == 0 and strides == contiguous_strides(memref.shape):
        return _contiguous_like(memref, memref.shape)
    layout = AffineMapAttr(simplify_map(affine_layout(strides, offset).value))
    return MemRefType(memref.shape, memref.element_type, layout, memref.memory_space)
