"""A `tensor.extract` in a body: one element for all lanes, a run of elements, or a gather."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.extents import is_inside
from pyopt.dialects.arith.ops import AddIOp, MulIOp
from pyopt.dialects.linalg.ops.structured import IndexOp
from pyopt.dialects.tensor.builders import dim_op
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM
from pyopt.dialects.vector.ops.masks import ConstantMaskOp
from pyopt.dialects.vector.ops.memory import GatherOp
from pyopt.ir import DYNAMIC, I1, INDEX, AffineMap, Value, VectorType, dim_exprs
from pyopt.transforms.linalg.vectorization.space import Space


def _varying(space: Space, loops: Sequence[int]) -> set[Value]:
    """The values of the body that may change along these loops."""
    found: set[Value] = set(space.op.body.arguments)
    for op in space.op.body.ops:
        if op.dim in loops if isinstance(op, IndexOp) else found.intersection(op.operands):
            found.update(op.results)
    return found


def _counts_lanes(space: Space, index: Value) -> bool:
    """Whether it is the index of the last loop, plus terms that are the same in each lane."""
    *outer, last = space.loops
    varying = _varying(space, [last, *[loop for loop in outer if space.dims[loop] != UNIT_DIM]])
    while isinstance(index.op, AddIOp) and index in varying:
        moving = [term for term in index.op.operands if term in varying]
        if len(moving) != 1:
            return False
        index = moving[0]
    return isinstance(index.op, IndexOp) and index.op.dim == last and index in varying


def _first_lane(space: Space, index: Value) -> Value:
    if not isinstance(index.type, VectorType):
        return index
    row = VectorType([index.type.element_count], INDEX, [any(index.type.scalable)])
    return vector.extract(space.rewriter, vector.shape_cast(space.rewriter, index, row), 0)


def _flat_offsets(space: Space, source: Value, indices: Sequence[Value]) -> Value:
    rewriter, offsets = space.rewriter, space.spread(indices[0])
    for dim, index in enumerate(indices[1:], 1):
        size = space.spread(rewriter.value(dim_op(source, rewriter.constant(dim))))
        scaled = rewriter.value(MulIOp(offsets, size))
        offsets = rewriter.value(AddIOp(space.spread(index), scaled))
    return offsets


def _moving_rank(space: Space, op: ExtractOp) -> int | None:
    """How many of the tensor's last dimensions one transfer runs along; None for a gather."""
    if not op.indices:
        return 0
    if sum(size > 1 or scalable for size, scalable in space.dims) != 1:
        return None
    shape, varying = (
        op.tensor.type.shape,
        _varying(space, [at for at in space.loops if space.extents[at] != 1]),
    )
    if any(
        index in varying and size != 1 for index, size in zip(op.indices[:-1], shape, strict=False)
    ):
        return None
    # A loop that may not run must keep the read from happening.
    unsure = [loop for loop in space.loops if space.extents[loop] == DYNAMIC]
    if op.indices[-1] not in varying:
        is_safe = not unsure or all(is_inside(op.tensor, *pair) for pair in enumerate(op.indices))
        return 0 if is_safe else None
    rank = min(len(shape), len(space.dims))
    is_row = space.dims[-1][0] > 1 and _counts_lanes(space, op.indices[-1])
    return (
        rank if is_row and min(unsure, default=len(space.dims)) >= len(space.dims) - rank else None
    )


def vectorize_extraction(space: Space, op: ExtractOp, indices: Sequence[Value]) -> Value:
    """`indices` are those of the op, already vectorized."""
    rewriter, type_, rank = space.rewriter, space.vector_type(op.result.type), len(indices)
    # MLIR makes a gather's constants whichever way it reads.
    everywhere = rewriter.constant(1, type_.with_scalar(I1))
    zeros, corner = rewriter.constant(0, type_), [rewriter.constant(0)] * rank
    moving = _moving_rank(space, op)
    if moving is None:
        offsets = _flat_offsets(space, op.tensor, indices)
        gather = GatherOp(op.tensor, corner, offsets, everywhere, zeros, None, type_)
        return vector.masked(rewriter, gather, space.mask()).results[0]
    repeated = type_.rank - moving
    read = vector.read_op(
        op.tensor,
        [_first_lane(space, index) for index in indices],
        type_,
        vector.poison(rewriter, type_.element_type),
        permutation=AffineMap(rank, 0, [0] * repeated + [*dim_exprs(moving, rank - moving)]),
        in_bounds=[True] * type_.rank,
    )
    mask = (
        space.mask(space.loops[repeated:])
        if moving
        else rewriter.value(ConstantMaskOp([1], read.mask_type))
    )
    return vector.masked(rewriter, read, mask).results[0]
