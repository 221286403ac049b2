"""The static shapes that operands are padded to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyopt.analysis.value_bounds import constant_bound, dim_bound
from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.tensor.builders import mixed_size
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, Mixed, Value, as_constant, symbol_expr
from pyopt.rewrite import NoMatch, Rewriter


def slice_box(value: Value) -> list[int] | NoMatch:
    """The box of a slice whose every size is a constant, or an op that shows a constant bound."""
    cut = value.defined_by(ExtractSliceOp)
    if cut is None:
        return NoMatch("is not a slice, so it has no static bound")
    box = []
    for dim, size in enumerate(without_dims(cut.mixed_sizes, cut.dropped_dims)):
        bound = constant_bound(size, "upper", depth=1)
        if bound is None or bound < 0:
            return NoMatch(f"has no static bound in dimension {dim}")
        box.append(bound)
    return box


def bounding_box(value: Value) -> list[int] | NoMatch:
    """The box of any tensor, from all that is known of its sizes."""
    box = []
    for dim, size in enumerate(value.type.shape):
        bound = dim_bound(value, dim, "upper") if size == DYNAMIC else size
        if bound is None or bound < 0:
            return NoMatch(f"has no static bound in dimension {dim}")
        box.append(bound)
    return box


def rounded_box(
    rewriter: Rewriter,
    value: Value,
    multiples: Mapping[int, int],
    keep_dynamic: bool = False,
    sizes: Sequence[Mixed] = (),
) -> list[Mixed] | NoMatch:
    """A box that rounds some dimensions up to multiples, and leaves the others as they are.

    A dynamic size is first replaced by its static bound, unless `keep_dynamic`. A caller that has
    the value's `sizes` at hand may give them, and they are rounded as they are.
    """
    box: list[Mixed] = list(value.type.shape)
    for dim, multiple in multiples.items():
        size: Mixed | None = sizes[dim] if sizes else box[dim]
        if size == DYNAMIC:
            size = (
                mixed_size(rewriter, value, dim) if keep_dynamic else dim_bound(value, dim, "upper")
            )
        if size is None or (as_constant(size) or 0) < 0:
            return NoMatch(f"has no static bound in dimension {dim}")
        box[dim] = folded_apply(rewriter, symbol_expr(0).ceildiv(multiple) * multiple, [size])
    return box
