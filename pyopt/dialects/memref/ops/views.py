"""Ops that give another view of a buffer."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.memref import layouts
from pyopt.dialects.memref.constraints import STRIDED_MEMREF, verify_same_storage
from pyopt.interfaces.reassociation import CollapseLike, ExpandLike, ReassociativeReshape
from pyopt.interfaces.shapes import verify_size_count
from pyopt.interfaces.slices import (
    OFFSETS,
    SIZES,
    STRIDES,
    WINDOW_SYNTAX,
    SliceLike,
    reduction_problem,
    without_dims,
)
from pyopt.ir import DYNAMIC, I8, MemRefType, Mixed, Trait
from pyopt.ir.mixed import merge_mixed
from pyopt.ir.sizes import size_product
from pyopt.ir.strides import has_identity_layout, known_strides, strides_and_offset
from pyopt.opdef import Op, attribute, operand, result, variadic_operand
from pyopt.opdef.attribute_constraints import BARE_MAP_ATTR
from pyopt.opdef.type_constraints import ANY_MEMREF, INDEX, MEMREF, SIGNLESS_INTEGER_OR_INDEX

_BYTES = MEMREF.where(
    "1D memref of 8-bit signless integer values",
    lambda memref: memref.rank == 1 and memref.element_type is I8,
)
_SHAPE = MEMREF.where(
    "1D memref of signless integer or index values",
    lambda memref: memref.rank == 1 and SIGNLESS_INTEGER_OR_INDEX.accepts(memref.element_type),
)
_TYPES_SYNTAX = " {attrs} : {source.type} to {result.type}"


class _OfRanked(Op, traits=Trait.PURE):
    source = operand(MEMREF)


class _OfAny(Op, traits=Trait.PURE):
    source = operand(ANY_MEMREF)


def _verify_same_space(op: Op, base: MemRefType, view: MemRefType, noun: str) -> None:
    if base.memory_space is not view.memory_space:
        raise op.plain_error(
            f"different memory spaces specified for base memref type '{base}' and {noun} memref "
            f"type '{view}'"
        )


class SubViewOp(_OfRanked, SliceLike, name="memref.subview"):
    """A window of a memref, perhaps without some of its unit dimensions."""

    result = result(MEMREF)

    syntax = "{source}" + WINDOW_SYNTAX + _TYPES_SYNTAX
    result_name = "subview"

    @property
    def dropped_dims(self) -> list[int]:
        full = layouts.subview_type(self.source.type, self.window)
        dropped = layouts.dropped_view_dims(full, self.result.type, self.static_sizes)
        assert dropped is not None
        return dropped

    def verify_signature(self) -> None:
        base, view = self.source.type, self.result.type
        self.verify_window(base.rank)
        _verify_same_space(self, base, view, "subview")
        if strides_and_offset(base) is None:
            raise self.plain_error(f"base type '{base}' is not strided")
        full = layouts.subview_type(base, self.window)
        problem = reduction_problem(full, view) or self._layout_problem(full)
        if problem is not None:
            wanted = {
                "rank": "rank to be smaller or equal to the source rank",
                "elements": f"element type to be '{full.element_type}'",
            }.get(
                problem,
                f"type to be '{full}' or a rank-reduced version. (mismatch of result {problem})",
            )
            raise self.plain_error(f"expected result {wanted}, but got '{view}'")
        self.verify_in_bounds(base.shape)

    def _layout_problem(self, full: MemRefType) -> str | None:
        strides, offset = known_strides(full)
        dropped = layouts.dropped_view_dims(full, self.result.type, self.static_sizes)
        wanted = tuple(without_dims(strides, dropped or ())), offset
        return (
            "layout" if dropped is None or strides_and_offset(self.result.type) != wanted else None
        )


class ReinterpretCastOp(_OfAny, SliceLike, name="memref.reinterpret_cast"):
    """The buffer of a memref under a new offset, sizes and strides."""

    result = result(STRIDED_MEMREF)

    syntax = f"{{source}} to offset: {OFFSETS}, sizes: {SIZES}, strides: {STRIDES}{_TYPES_SYNTAX}"
    result_name = "reinterpret_cast"

    def verify_signature(self) -> None:
        view = self.result.type
        self.verify_window(view.rank, offset_count=1)
        verify_same_storage(self, self.source.type, view, "source type")
        strides, offset = known_strides(view)
        for noun, in_type, given in (
            ("size", view.shape, self.static_sizes),
            ("offset", [offset], self.static_offsets),
            ("stride", strides, self.static_strides),
        ):
            for dim, (found, wanted) in enumerate(zip(in_type, given, strict=True)):
                if found not in (DYNAMIC, wanted):
                    raise self.plain_error(
                        f"expected result type with {noun} = "
                        f"{'dynamic' if wanted == DYNAMIC else wanted} instead of {found}"
                        + ("" if noun == "offset" else f" in dim = {dim}")
                    )


class ViewOp(Op, name="memref.view", traits=Trait.PURE):
    """Part of a buffer of bytes, as a contiguous memref of any element type."""

    source = operand(_BYTES)
    byte_shift = operand(INDEX)
    sizes = variadic_operand(INDEX)
    result = result(MEMREF)

    syntax = "{source}[{byte_shift}][{sizes}]" + _TYPES_SYNTAX
    result_name = "view"

    @property
    def mixed_sizes(self) -> list[Mixed]:
        return merge_mixed(self.result.type.shape, self.sizes)

    def verify_signature(self) -> None:
        base, view = self.source.type, self.result.type
        for role, memref in (("base", base), ("result", view)):
            if not has_identity_layout(memref):
                raise self.plain_error(f"unsupported map for {role} memref type '{memref}'")
        _verify_same_space(self, base, view, "view")
        verify_size_count(self, self.sizes)


class TransposeOp(Op, name="memref.transpose", traits=Trait.PURE):
    """The same buffer with its dimensions in another order."""

    source = operand(STRIDED_MEMREF)
    permutation = attribute(BARE_MAP_ATTR)
    result = result(STRIDED_MEMREF)

    syntax = "{source} {permutation}" + _TYPES_SYNTAX
    result_name = "transpose"

    def verify_signature(self) -> None:
        if not self.permutation.is_permutation:
            raise self.error("expected a permutation map")
        if self.permutation.num_dims != self.source.type.rank:
            raise self.error("expected a permutation map of same rank as the input")
        transposed = layouts.transposed_type(self.source.type, self.permutation.dims)
        wanted = layouts.with_canonical_layout(transposed)
        if layouts.with_canonical_layout(self.result.type) is not wanted:
            raise self.error(
                f"result type '{self.result.type}' is not equivalent to the canonical transposed "
                f"input type '{wanted}'"
            )


class ReshapeOp(Op, name="memref.reshape", traits=Trait.SPECULATABLE):
    """A contiguous buffer in a shape that another memref holds."""

    source = operand(ANY_MEMREF)
    shape = operand(_SHAPE, "read")
    result = result(ANY_MEMREF)

    syntax = "{source}({shape}) {attrs} : {signature(source, shape, result)}"
    result_name = "reshape"

    def verify_signature(self) -> None:
        source, view, length = self.source.type, self.result.type, self.shape.type.shape[0]
        if source.element_type is not view.element_type:
            raise self.error(
                "element types of source and destination memref types should be the same"
            )
        for role, memref in (("source", source), ("result", view)):
            if isinstance(memref, MemRefType) and not has_identity_layout(memref):
                raise self.error(f"{role} memref type should have identity affine map")
        if view.has_rank and length == DYNAMIC:
            raise self.error(
                "cannot use shape operand with dynamic length to reshape to statically-ranked "
                "memref type"
            )
        if view.has_rank and length != view.rank:
            raise self.error("length of shape operand differs from the result's memref rank")


def _verify_groups(
    op: ReassociativeReshape, collapsed: Sequence[int], expanded: Sequence[int]
) -> None:
    groups, count = op.reassociation, 0
    if len(groups) != len(collapsed):
        raise op.error(
            f"invalid number of reassociation groups: found {len(groups)}, "
            f"expected {len(collapsed)}"
        )
    for at, (size, group) in enumerate(zip(collapsed, groups, strict=True)):
        if not group:
            raise op.error("reassociation indices must not be empty")
        for dim in group:
            if dim != count:
                raise op.error("reassociation indices must be contiguous")
            if dim >= len(expanded):
                raise op.error(f"reassociation index {dim} is out of bounds")
            count += 1
        product = size_product([expanded[dim] for dim in group])
        if (size == DYNAMIC) != (product == DYNAMIC):
            raise op.error(
                f"collapsed dim ({at}) must be dynamic if and only if reassociation group is "
                "dynamic"
            )
        if size != product:
            raise op.error(
                f"collapsed dim size ({size}) must equal reassociation group size ({product})"
            )
    if not collapsed and any(size != 1 for size in expanded):
        raise op.error("rank 0 memrefs can only be extended/collapsed with/from ones")
    if collapsed and count != len(expanded):
        raise op.error(
            f"expanded rank ({len(expanded)}) inconsistent with number of reassociation indices "
            f"({count})"
        )


class ExpandShapeOp(ExpandLike, name="memref.expand_shape"):
    """Split dimensions of a memref into several."""

    src = operand(STRIDED_MEMREF)
    result = result(STRIDED_MEMREF)

    result_name = "expand_shape"

    def verify_signature(self) -> None:
        source, view = self.src.type, self.result.type
        if source.rank > view.rank:
            raise self.error(
                f"has source rank {source.rank} and result rank {view.rank}. This is not an "
                f"expansion ({source.rank} > {view.rank})."
            )
        _verify_groups(self, source.shape, view.shape)
        wanted = layouts.expanded_type(source, view.shape, self.reassociation)
        if wanted is not view:
            raise self.error(f"expected expanded type to be '{wanted}' but found '{view}'")
        self.verify_output_shape("bounds")
        for dim, size in enumerate(view.shape):
            if size not in (DYNAMIC, self.static_output_shape[dim]):
                raise self.error(f"invalid output shape provided at pos {dim}")


class CollapseShapeOp(CollapseLike, name="memref.collapse_shape"):
    """Merge contiguous runs of dimensions of a memref."""

    src = operand(STRIDED_MEMREF)
    result = result(STRIDED_MEMREF)

    result_name = "collapse_shape"

    def verify_signature(self) -> None:
        source, view = self.src.type, self.result.type
        if source.rank < view.rank:
            raise self.error(
                f"has source rank {source.rank} and result rank {view.rank}. This is not a "
                f"collapse ({source.rank} < {view.rank})."
            )
        _verify_groups(self, view.shape, source.shape)
        wanted = layouts.collapsed_type(source, self.reassociation)
        if wanted is None:
            raise self.error("invalid source layout map or collapsing non-contiguous dims")
        if wanted is not view:
            raise self.error(f"expected collapsed type to be '{wanted}' but found '{view}'")
