"""Splits a reduction loop into a parallel loop of partial results, and a shorter reduction."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.affine.builders import composed_apply
from pyopt.dialects.bufferization.ops import AllocTensorOp
from pyopt.dialects.linalg.builders import created_sizes, generic
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.structured import PARALLEL, REDUCTION, IndexOp, LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.interfaces.reassociation import collapsed_shape, groups_of_lengths
from pyopt.ir import (
    DYNAMIC,
    I1,
    AffineExpr,
    AffineMap,
    Operation,
    RankedTensorType,
    Value,
    dim_expr,
    split_mixed,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.linalg.reductions import Reduction, reductions_of

Input = tuple[Value, AffineMap]


class SplitOptions(NamedTuple):
    factor: int
    place: int  # Of the partial results' new dimension.
    is_inner_parallel: bool
    scales: bool  # Whether the inputs keep their shape, and are indexed by `outer * n + inner`.
    allocates: bool


class _Split:
    """The old loop becomes `outer * inner_size + inner`. One of the two is parallel."""

    def __init__(self, op: LinalgOp, options: SplitOptions) -> None:
        self.op, self.options = op, options
        self.loop = loop = op.reduction_dims[0]
        factor, rest = options.factor, op.static_loop_ranges[loop] // options.factor
        is_inner = options.is_inner_parallel
        self.parallel = loop if options.scales else loop + 1 if is_inner else options.place
        self.count = rest if options.scales else factor
        self.sizes = [rest, factor] if options.scales or is_inner else [factor, rest]
        self.moved = [dim_expr(old + (old >= self.parallel)) for old in range(op.num_loops)]
        pair = [dim_expr(self.parallel), self.moved[loop]]
        self.pair = pair[::-1] if is_inner else pair
        self.old_loops = list(self.moved)
        self.old_loops[loop] = self.pair[0] * self.sizes[1] + self.pair[1]

    def map_of(self, results: Sequence[AffineExpr]) -> AffineMap:
        return AffineMap(self.op.num_loops + 1, 0, results)

    def input(self, rewriter: Rewriter, value: Value, map_: AffineMap) -> Input:
        indices = [
            self.pair
            if expr.dim == self.loop and not self.options.scales
            else [expr.substitute(self.old_loops)]
            for expr in map_.results
        ]
        if self.pair in indices:
            pairs = zip(indices, value.type.shape, strict=True)
            shape = [n for at, size in pairs for n in (self.sizes if at is self.pair else [size])]
            groups = groups_of_lengths(map(len, indices))
            value = tensor.cast(
                rewriter, value, value.type.with_shape(collapsed_shape(shape, groups))
            )
            type_ = RankedTensorType(shape, value.type.element_type)
            value = tensor.expand_shape(rewriter, value, groups, type_)
        return value, self.map_of([expr for group in indices for expr in group])

    def blank(self, rewriter: Rewriter, init: Value) -> Operation:
        sizes = created_sizes(rewriter, init)
        sizes.insert(self.options.place, self.count)
        dynamic, shape = split_mixed(sizes)
        kind = AllocTensorOp if self.options.allocates else EmptyOp
        return rewriter.insert(kind(dynamic, result=RankedTensorType(shape, init.type.scalar)))

    def output_map(self, map_: AffineMap) -> AffineMap:
        results = [expr.substitute(self.moved) for expr in map_.results]
        results.insert(self.options.place, dim_expr(self.parallel))
        return self.map_of(results)

    def partial_op(self, rewriter: Rewriter, inits: list[Value], given: list[Input]) -> GenericOp:
        op, iterators, body = self.op, list(self.op.iterator_types), self.op.regions[0].clone()
        iterators.insert(self.parallel, PARALLEL)
        if self.options.scales:
            # No other operand shows the extents of the two loops.
            given = [*given, (tensor.empty(rewriter, self.sizes, I1), self.map_of(self.pair))]
            arguments = list(body.entry.arguments)
            arguments.insert(op.num_inputs, body.entry.add_argument(I1))
            body.entry.set_arguments(arguments)
        maps = [*(map_ for _, map_ in given), *map(self.output_map, op.output_maps)]
        new = rewriter.insert(generic([value for value, _ in given], inits, maps, iterators, body))
        for index in new.index_ops:
            if (expr := self.old_loops[index.dim]).dim != index.dim:
                with rewriter.before(index):
                    loops = [rewriter.value(IndexOp(loop)) for loop in range(new.num_loops)]
                    rewriter.replace(index, composed_apply(rewriter, self.map_of([expr]), loops))
        return new

    def merge(self, partial: Value, init: Value, reduction: Reduction) -> GenericOp:
        loops, place = range(partial.type.rank), self.options.place
        kept = AffineMap.of_dims(len(loops), [loop for loop in loops if loop != place])
        iterators = [REDUCTION if loop == place else PARALLEL for loop in loops]
        maps = AffineMap.identity(len(loops)), kept
        return generic([partial], [init], maps, iterators, reduction.body)


def _problem(op: LinalgOp, options: SplitOptions) -> str | None:
    loops = op.reduction_dims
    if options.factor <= 1:
        return "the split factor must be greater than 1"
    if options.is_inner_parallel and options.scales:
        return "use_scaling_algorithm does not support inner_parallel"
    if not loops or (len(loops) > 1 and not options.scales):
        return "the op does not have exactly one reduction loop"
    if (extent := op.static_loop_ranges[loops[0]]) == DYNAMIC or extent % options.factor:
        return "the split factor is not known to divide the reduction loop"
    if len(op.outputs) != 1 or loops[0] in op.output_maps[0].positions("dim"):
        return "the op has several outputs, or its reduction loop indexes the output"
    if not 0 <= options.place <= min(op.outputs[0].type.rank, op.num_loops):
        return "insert_split_dimension is beyond the output's rank"
    return None


@explained
def split_reduction(
    rewriter: Rewriter, op: LinalgOp, options: SplitOptions
) -> list[Operation] | NoMatch:
    """Gives the tensor for the partial results, its fill, the split op and the merging op."""
    problem = _problem(op, options)
    reductions = NoMatch(problem) if problem else reductions_of(rewriter, op)
    if isinstance(reductions, NoMatch):
        return reductions
    split, (reduction,), (init,) = _Split(op, options), reductions, op.outputs
    inputs = [split.input(rewriter, *each) for each in zip(op.inputs, op.input_maps, strict=True)]
    blank = split.blank(rewriter, init)
    fill = reduction.filled(rewriter, blank.results[0])
    partial = split.partial_op(rewriter, fill.results, inputs)
    merge = split.merge(partial.results[0], init, reduction)
    rewriter.replace(op, merge)
    return [blank, fill, partial, merge]
