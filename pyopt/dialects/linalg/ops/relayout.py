"""`linalg.pack` and `linalg.unpack`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyopt.ir import (
    DYNAMIC,
    DestinationStyle,
    Mixed,
    RankedTensorType,
    Trait,
    as_constant,
    merge_mixed,
    sizes_agree,
)
from pyopt.opdef import (
    Derived,
    Op,
    attribute,
    operand,
    optional_operand,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.type_constraints import ANY, INDEX, RANKED_TENSOR
from pyopt.support.integers import ceil_div

_LAYOUT_SYNTAX = (
    "[?outer_dims_perm = {outer_dims_perm}?] inner_dims_pos = {inner_dims_pos} "
    "inner_tiles = {mixed(inner_tiles, static_inner_tiles)} into {dest} {attrs} "
    ": {source.type} -> {dest.type}"
)


def packed_shape(
    shape: Sequence[int],
    inner_dims_pos: Sequence[int],
    tiles: Sequence[int],
    outer_dims_perm: Sequence[int] = (),
) -> list[int]:
    """The shape that packing gives. Sizes and tiles may be DYNAMIC."""
    outer = list(shape)
    for dim, tile in zip(inner_dims_pos, tiles, strict=True):
        outer[dim] = DYNAMIC if DYNAMIC in (outer[dim], tile) else ceil_div(outer[dim], tile)
    return [outer[dim] for dim in outer_dims_perm or range(len(outer))] + list(tiles)


def _are_distinct_dims(dims: Sequence[int], rank: int) -> bool:
    return len(set(dims)) == len(dims) and all(0 <= dim < rank for dim in dims)


class RelayoutOp(Op, DestinationStyle, traits=Trait.NO_EFFECTS):
    """A change between a plain tensor and one of tiles."""

    if TYPE_CHECKING:
        # Each kind declares these itself, since `pack` has an operand in their midst.
        outer_dims_perm = attribute(DENSE_I64S)
        inner_dims_pos = attribute(DENSE_I64S)
        inner_tiles = variadic_operand(INDEX)
        static_inner_tiles = attribute(DENSE_I64S)
        result = result(RANKED_TENSOR)

    source = operand(RANKED_TENSOR)
    dest = operand(RANKED_TENSOR)

    rules = (Derived("result", "dest", lambda type_: type_, "result type matches type of dest"),)

    @property
    def dps_init_positions(self) -> range:
        return range(1, 2)

    @property
    def packed_type(self) -> RankedTensorType:
        raise NotImplementedError

    @property
    def unpacked_type(self) -> RankedTensorType:
        raise NotImplementedError

    @property
    def mixed_tiles(self) -> list[Mixed]:
        return merge_mixed(self.static_inner_tiles, self.inner_tiles)

    @property
    def tile_of_dim(self) -> dict[int, Mixed]:
        return dict(zip(self.inner_dims_pos, self.mixed_tiles, strict=True))

    @property
    def outer_order(self) -> tuple[int, ...]:
        """`outer_dims_perm`, with the identity written out."""
        return self.outer_dims_perm or tuple(range(self.unpacked_type.rank))

    @property
    def outer_sizes(self) -> list[int]:
        """The number of tiles along each dimension of the unpacked tensor."""
        order = self.outer_order
        return [self.packed_type.shape[order.index(dim)] for dim in range(len(order))]

    def is_speculatable(self) -> bool:
        return DYNAMIC not in self.static_inner_tiles

    def verify(self) -> None:
        if self.static_inner_tiles.count(DYNAMIC) != len(self.inner_tiles):
            raise self.error("expected one inner tile operand for each dynamic tile size")
        if problem := self._layout_problem() or self._shape_problem():
            raise self.plain_error(problem)

    def _layout_problem(self) -> str | None:
        tiles, rank = self.mixed_tiles, self.unpacked_type.rank
        if 0 in map(as_constant, tiles):
            return "invalid zero tile factor"
        if not _are_distinct_dims(self.inner_dims_pos, rank):
            return "invalid inner_dims_pos vector"
        if not _are_distinct_dims(self.outer_dims_perm, rank):
            return "invalid outer_dims_perm vector"
        if len(self.outer_order) != rank:
            return "outer_dims_perm must be a permutation or empty"
        if len(tiles) > rank:
            return (
                "tiling factors must be less than or equal to the input rank for pack or output "
                "rank for unpack"
            )
        if len(tiles) != len(self.inner_dims_pos):
            return "tiling factors must equal the number of dimensions to tile"
        return None

    def _shape_problem(self) -> str | None:
        packed, unpacked, tiles = self.packed_type, self.unpacked_type, self.static_inner_tiles
        if packed.rank != unpacked.rank + len(tiles):
            return (
                "packed rank != (unpacked rank + num tiling factors), got "
                f"{packed.rank} != {unpacked.rank + len(tiles)}"
            )
        if packed.shape[unpacked.rank :] != tiles:
            return (
                "mismatch in inner tile sizes specified and shaped of tiled dimension in the "
                "packed type"
            )
        shape = packed_shape(unpacked.shape, self.inner_dims_pos, tiles, self.outer_dims_perm)
        if not sizes_agree(shape, packed.shape):
            wanted = RankedTensorType(shape, unpacked.element_type)
            return f"expected '{wanted}' for the packed domain value, got '{packed}'"
        return None


class PackOp(RelayoutOp, name="linalg.pack"):
    """Cut dimensions into tiles, which become the innermost dimensions."""

    padding_value = optional_operand(ANY)
    outer_dims_perm = attribute(DENSE_I64S, default=(), stored=False)
    inner_dims_pos = attribute(DENSE_I64S)
    inner_tiles = variadic_operand(INDEX)
    static_inner_tiles = attribute(DENSE_I64S)
    result = result(RANKED_TENSOR)

    syntax = "{source} [?padding_value({padding_value} : {padding_value.type})?] " + _LAYOUT_SYNTAX
    result_name = "pack"

    @property
    def packed_type(self) -> RankedTensorType:
        return self.dest.type

    @property
    def unpacked_type(self) -> RankedTensorType:
        return self.source.type

    @property
    def has_partial_tiles(self) -> bool:
        """Whether the static sizes prove that some tile needs padding."""
        counts = self.outer_sizes
        for dim, tile in self.tile_of_dim.items():
            size, divisor = self.source.type.shape[dim], as_constant(tile) or counts[dim]
            if size != DYNAMIC and divisor not in (DYNAMIC, 0) and size % divisor:
                return True
        return False

    def is_speculatable(self) -> bool:
        return self.padding_value is not None or super().is_speculatable()

    def verify(self) -> None:
        super().verify()
        padding, element = self.padding_value, self.source.type.element_type
        if padding is not None and padding.type is not element:
            raise self.error(f"expected padding_value has '{element}' but got: '{padding.type}'")
        if padding is None and self.has_partial_tiles:
            raise self.error(
                "invalid tile factor or output size provided. Only full tiles are supported when "
                "padding_value is not set"
            )


class UnPackOp(RelayoutOp, name="linalg.unpack"):
    """Join tiles into a plain tensor, dropping their padding."""

    outer_dims_perm = attribute(DENSE_I64S, default=(), stored=False)
    inner_dims_pos = attribute(DENSE_I64S)
    inner_tiles = variadic_operand(INDEX)
    static_inner_tiles = attribute(DENSE_I64S)
    result = result(RANKED_TENSOR)

    syntax = "{source} " + _LAYOUT_SYNTAX
    result_name = "unpack"

    @property
    def packed_type(self) -> RankedTensorType:
        return self.source.type

    @property
    def unpacked_type(self) -> RankedTensorType:
        return self.dest.type
