"""The tiled layout that a pack makes and an unpack undoes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.destinations import pack_destination
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp
from pyopt.interfaces.reassociation import groups_of_lengths
from pyopt.ir import Mixed, Value
from pyopt.rewrite import Rewriter
from pyopt.support.permutations import inverted, permuted


class Layout(NamedTuple):
    """The plain dimension behind each outer dimension and each tile, and the tiles' sizes."""

    outer: Sequence[int]
    inner: Sequence[int]
    tiles: Sequence[Mixed]

    @staticmethod
    def of(op: RelayoutOp) -> Layout:
        return Layout(op.outer_order, op.inner_dims_pos, op.mixed_tiles)

    @property
    def stated_outer(self) -> Sequence[int]:
        """`outer`, or nothing if it is in order."""
        return () if list(self.outer) == sorted(self.outer) else self.outer

    @property
    def is_identity(self) -> bool:
        return not (self.inner or self.stated_outer)

    @property
    def strip_mining(self) -> list[int]:
        """The order of the packed dimensions that puts each tile right after its count."""
        return inverted([*self.outer, *self.inner])

    @property
    def groups(self) -> list[list[int]]:
        """The strip-mined dimensions that make up each plain one."""
        return groups_of_lengths(1 + (dim in self.inner) for dim in range(len(self.outer)))

    def after_transposing_packed(self, order: Sequence[int]) -> Layout | None:
        """None if the permutation mixes tiles with outer dimensions."""
        rank = len(self.outer)
        if any(position >= rank for position in order[:rank]):
            return None
        inner_order = [position - rank for position in order[rank:]]
        return Layout(
            permuted(self.outer, order[:rank]),
            permuted(self.inner, inner_order),
            permuted(self.tiles, inner_order),
        )

    def renumbered(self, new_dims: Sequence[int]) -> Layout:
        """The same packed tensor, when plain dimension `d` moves to `new_dims[d]`."""
        return Layout(permuted(new_dims, self.outer), permuted(new_dims, self.inner), self.tiles)

    def pack(self, rewriter: Rewriter, source: Value, padding: Value | None) -> PackOp:
        """Insert a pack into a new `tensor.empty`."""
        dest = pack_destination(rewriter, source, self.inner, self.tiles, self.outer)
        return rewriter.insert(
            linalg.pack(source, dest, self.inner, self.tiles, padding, self.outer)
        )

    def unpack(self, rewriter: Rewriter, source: Value, dest: Value) -> UnPackOp:
        return rewriter.insert(linalg.unpack(source, dest, self.inner, self.tiles, self.outer))


def is_like_pad(op: RelayoutOp) -> bool:
    """Whether there is a single tile, whose dimensions are the leading plain ones in order."""
    in_order = list(op.inner_dims_pos) == list(range(len(op.inner_dims_pos)))
    return in_order and all(count == 1 for count in op.outer_sizes)
