"""Turning a pack or an unpack that moves no element into a reshape."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.reassociation import collapsing_groups
from pyopt.ir import DYNAMIC
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.linalg.packing.layout import Layout, is_like_pad


def _is_one_dimensional(shape: Sequence[int]) -> bool:
    return sum(size != 1 for size in shape) <= 1


def _reshape_groups(op: RelayoutOp) -> list[list[int]] | NoMatch:
    layout, plain, packed = Layout.of(op), op.unpacked_type.shape, op.packed_type.shape
    if op.source.type.scalar is not op.dest.type.scalar:
        return NoMatch("the element types differ")
    dims = list(range(len(plain)))
    splits_last = list(layout.outer) == dims and list(layout.inner) == dims[-1:]
    if isinstance(op, UnPackOp):  # As in MLIR, though the sizes have been shown to fit.
        splits_last &= DYNAMIC not in plain
    is_line = _is_one_dimensional(plain) and _is_one_dimensional(op.static_inner_tiles)
    large = [at for at in layout.strip_mining if packed[at] != 1]
    if not (splits_last or is_line or is_like_pad(op)) or large != sorted(large):
        return NoMatch("the elements may change their order")
    groups = collapsing_groups(packed, plain)
    if groups is None or any([packed[at] for at in group].count(DYNAMIC) > 1 for group in groups):
        return NoMatch("the shapes do not show which dimensions belong together")
    return groups


@pattern(PackOp, label="SimplifyPackToExpandShape")
def pack_as_expansion(op: PackOp, rewriter: Rewriter) -> Outcome:
    if op.padding_value is not None:
        return NoMatch("the pack pads")
    groups = _reshape_groups(op)
    if isinstance(groups, NoMatch):
        return groups
    return rewriter.replace(op, tensor.expand_shape(rewriter, op.source, groups, op.dest.type))


def _keeps_every_element(op: UnPackOp) -> bool:
    facts, rank = BoundSolver(), op.dest.type.rank
    for number, dim in enumerate(op.inner_dims_pos):
        tile = op.source.type.shape[rank + number]
        if tile == DYNAMIC:
            return False
        room = facts.size(op.source, op.outer_order.index(dim)) * tile
        if tile != 1 and facts.bound(room - facts.size(op.dest, dim), "exact") != 0:
            return False
    return True


@pattern(UnPackOp, label="SimplifyUnPackToCollapseShape")
def unpack_as_collapse(op: UnPackOp, rewriter: Rewriter) -> Outcome:
    if op.dest.type.encoding is not None:
        return NoMatch("the encoding is not known to survive a reshape")
    if not _keeps_every_element(op):
        return NoMatch("the unpack may drop padding")
    groups = _reshape_groups(op)
    if isinstance(groups, NoMatch):
        return groups
    collapsed = tensor.collapse_shape(rewriter, op.source, groups)
    return rewriter.replace(op, tensor.cast(rewriter, collapsed, op.dest.type))


RESHAPING_PATTERNS = (pack_as_expansion, unpack_as_collapse)
