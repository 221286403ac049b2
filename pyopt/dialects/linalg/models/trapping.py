"""A linalg op traps if the sizes of its operands do not fit each other."""

from __future__ import annotations

from pyopt.analysis.extents import same_sizes
from pyopt.dialects.linalg.ops.relayout import RelayoutOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.interfaces.trapping import Trapping
from pyopt.ir import DYNAMIC, Value
from pyopt.opdef.models import implements


@implements(Trapping, LinalgOp)
def sizes_may_differ(op: LinalgOp) -> bool:
    """The verifier has checked a window such as `i + j` only if every size is static."""
    places: list[list[tuple[Value, int]]] = [[] for _ in range(op.num_loops)]
    for value, map_ in zip(op.operands, op.indexing_maps, strict=True):
        for dim, expr in enumerate(map_.results):
            if expr.dim is not None:
                places[expr.dim].append((value, dim))
            elif DYNAMIC in (value.type.shape[dim], *op.static_loop_ranges):
                return True
    return not all(map(same_sizes, places))


@implements(Trapping, RelayoutOp)
def tiles_may_not_fit(op: RelayoutOp) -> bool:
    return not (op.packed_type.has_static_shape and op.unpacked_type.has_static_shape) or bool(
        op.inner_tiles
    )
