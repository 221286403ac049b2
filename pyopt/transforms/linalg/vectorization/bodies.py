"""Vectorizes a structured op by running each op of its body on all iterations at once."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.expansion import expand_map
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import dims_of, vector_of
from pyopt.dialects.vector.ops.arithmetic import MultiDimReductionOp
from pyopt.dialects.vector.ops.shapes import BroadcastOp, StepOp
from pyopt.interfaces.trapping import may_trap
from pyopt.ir import INDEX, AffineMap, Operation, ShapedType, Value, VectorType, dim_expr
from pyopt.rewrite import Outcome, Rewriter
from pyopt.transforms.linalg.vectorization.accesses import origin
from pyopt.transforms.linalg.vectorization.extractions import vectorize_extraction
from pyopt.transforms.linalg.vectorization.legality import combiner_of
from pyopt.transforms.linalg.vectorization.request import Request
from pyopt.transforms.linalg.vectorization.space import Space


def _along(indexing: AffineMap, loops: Sequence[int]) -> AffineMap:
    """The permutation map of a transfer with a dimension for each loop. It repeats along a gap."""
    places = {expr.dim: dim_expr(at) for at, expr in enumerate(indexing.results)}
    return AffineMap(len(indexing.results), 0, [places.get(loop, 0) for loop in loops])


def _read(space: Space, position: int, zero: Value) -> Value:
    """An input gets every loop, and an output only its own."""
    op, rewriter = space.op, space.rewriter
    base, indexing = op.operands[position], op.indexing_maps[position]
    if not isinstance(base.type, ShapedType):
        return base
    loops = space.loops if position < op.num_inputs else sorted(indexing.dims)
    type_ = space.vector_type(base.type.element_type, loops)
    padding = vector.poison(rewriter, type_.element_type)
    read = vector.read_op(
        base, [zero] * base.type.rank, type_, padding, permutation=_along(indexing, loops)
    )
    value = space.transfer(read, indexing.dims).results[0]
    return value if loops else vector.extract(rewriter, value)


def _write(space: Space, value: Value, base: Value, indexing: AffineMap) -> Sequence[Value]:
    rewriter, loops = space.rewriter, sorted(indexing.dims)
    indices = origin(rewriter, base)
    if loops:
        value = space.spread(value, loops)
    else:
        value = vector.broadcast(rewriter, value, VectorType((), value.type))
    write = vector.write_op(value, base, indices, permutation=_along(indexing, loops))
    return space.transfer(write, indexing.dims).results


def _indices(space: Space, loop: int) -> Value:
    """Steps run along the last dimension, so any other loop trades places with that."""
    rewriter, order = space.rewriter, list(space.loops)
    steps = rewriter.value(StepOp(space.vector_type(INDEX, [loop])))
    if loop == order[-1]:
        return steps
    order[loop], order[-1] = order[-1], loop
    repeated = vector.broadcast(rewriter, steps, space.vector_type(INDEX, order))
    return vector.transpose(rewriter, repeated, order)


def _reduce(
    space: Space, combiner: Operation, term: Value, total: Value, kept: Sequence[int]
) -> Value:
    reduced = [loop for loop in space.loops if loop not in kept]
    kind = vector.COMBINING_KINDS[type(combiner)]
    reduction = MultiDimReductionOp(kind, space.spread(term), total, reduced)
    return vector.masked(space.rewriter, reduction, space.mask(exact=reduced)).results[0]


def _apply_to_lanes(space: Space, op: Operation, operands: list[Value]) -> Sequence[Value]:
    """An op that may trap gets a divisor or exponent of 1 in the lanes that are no iteration."""
    rewriter = space.rewriter
    if may_trap(op) and (mask := space.mask()):
        last = space.spread(operands[-1])
        ones = rewriter.constant(1, last.type)
        operands = [*operands[:-1], vector.select_lanes(rewriter, mask, last, ones)]
    dims = max((dims_of(value.type) for value in operands), key=len, default=[])
    if not dims:
        return rewriter.insert(op.rebuilt(operands)).results
    operands = [
        rewriter.fold(BroadcastOp(value, vector_of(dims, value.type.scalar))) for value in operands
    ]
    types = [vector_of(dims, type_) for type_ in op.result_types]
    return rewriter.insert(op.rebuilt(operands, types)).results


def _expand_affine_ops(rewriter: Rewriter, op: LinalgOp) -> None:
    for inner in op.body.ops:
        if isinstance(inner, AffineApplyOp):
            with rewriter.before(inner):
                rewriter.replace(inner, expand_map(rewriter, inner.map, inner.operands))


def vectorize_body(rewriter: Rewriter, op: LinalgOp, request: Request) -> Outcome:
    space = Space(rewriter, op, request)
    _expand_affine_ops(rewriter, op)
    zero = rewriter.constant(0)
    lanes: dict[Value, Value] = {arg: _read(space, arg.index, zero) for arg in op.body.arguments}
    reductions = {
        combiner_of(op, position): (total, indexing.dims)
        for position, (total, indexing) in enumerate(
            zip(op.output_arguments, op.output_maps, strict=True)
        )
        if not indexing.is_permutation and len(indexing.dims) < op.num_loops
    }
    for inner in op.body.ops[:-1]:
        operands = [lanes.get(value, value) for value in inner.operands]
        results: Sequence[Value]
        if inner in reductions:
            total, kept = reductions[inner]
            term = operands[inner.operands[0] is total]
            results = [_reduce(space, inner, term, lanes[total], kept)]
        elif isinstance(inner, IndexOp):
            results = [_indices(space, inner.dim)]
        elif isinstance(inner, ExtractOp) and space.loops:
            results = [vectorize_extraction(space, inner, operands[1:])]
        else:
            results = _apply_to_lanes(space, inner, operands)
        lanes.update(zip(inner.results, results, strict=True))
    outputs = zip(op.yielded, op.outputs, op.output_maps, strict=True)
    written = [_write(space, lanes.get(value, value), base, map_) for value, base, map_ in outputs]
    return rewriter.replace(op, [result for results in written for result in results])
