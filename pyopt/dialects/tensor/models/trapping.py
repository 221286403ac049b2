"""A tensor op traps on an index that is out of bounds, or a size that cannot be."""

from __future__ import annotations

from pyopt.analysis.extents import has_window_inside, is_inside, same_sizes
from pyopt.analysis.value_bounds import BoundSolver, dim_bound, provably_at_most
from pyopt.dialects.tensor.ops.basic import (
    BitcastOp,
    CastOp,
    EmptyOp,
    ExtractOp,
    GatherOp,
    InsertOp,
    ScatterOp,
    SplatOp,
)
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.reshapes import ConcatOp, ExpandShapeOp, ReshapeOp
from pyopt.dialects.tensor.ops.slices import InsertSliceOp
from pyopt.interfaces.trapping import Trapping
from pyopt.ir import DYNAMIC, Operation
from pyopt.opdef.models import implements


@implements(Trapping, GatherOp, ScatterOp, ReshapeOp)
def depends_on_elements(op: Operation) -> bool:
    return True


@implements(Trapping, ExtractOp, InsertOp)
def index_may_be_outside(op: ExtractOp | InsertOp) -> bool:
    tensor = op.tensor if isinstance(op, ExtractOp) else op.dest
    return not all(is_inside(tensor, dim, index) for dim, index in enumerate(op.indices))


@implements(Trapping, InsertSliceOp)
def window_may_be_outside(op: InsertSliceOp) -> bool:
    return not (op.source.type.has_static_shape and has_window_inside(op, op.dest))


@implements(Trapping, CastOp, BitcastOp)
def claims_a_size(op: CastOp | BitcastOp) -> bool:
    source, dest = op.source.type, op.dest.type
    if not dest.has_rank or not source.has_rank:
        return bool(dest.has_rank)
    claims = [(dim, size) for dim, size in enumerate(dest.shape) if size != DYNAMIC]
    return any(dim_bound(op.source, dim, "exact") != size for dim, size in claims)


@implements(Trapping, EmptyOp, SplatOp)
def size_may_be_negative(op: EmptyOp | SplatOp) -> bool:
    return not all(provably_at_most(0, size) for size in op.dynamic_sizes)


@implements(Trapping, ExpandShapeOp)
def product_may_differ(op: ExpandShapeOp) -> bool:
    return bool(op.output_shape)


@implements(Trapping, ConcatOp)
def inputs_may_differ(op: ConcatOp) -> bool:
    joined = op.result.type
    if joined.shape[op.dim] != DYNAMIC and any(v.type.shape[op.dim] == DYNAMIC for v in op.inputs):
        return True
    columns = [
        [(value, dim) for value in (*op.inputs, *[op.result] * (size != DYNAMIC))]
        for dim, size in enumerate(joined.shape)
        if dim != op.dim
    ]
    return not all(map(same_sizes, columns))


@implements(Trapping, PadOp)
def amounts_may_not_fit(op: PadOp) -> bool:
    facts = BoundSolver()
    for dim, size in enumerate(op.result.type.shape):
        low, high = facts.of(op.mixed_low[dim]), facts.of(op.mixed_high[dim])
        total = low + facts.size(op.source, dim) + high
        if not all(map(facts.proves_non_negative, (low, high))) or (
            size != DYNAMIC and facts.bound(total, "exact") != size
        ):
            return True
    return False
