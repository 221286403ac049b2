"""Absorbing a reshape into a structured op by splitting the op's loops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg.builders import generic, loop_ranges, transpose, with_operands
from pyopt.dialects.linalg.ops.named import CopyOp, FillOp
from pyopt.dialects.linalg.ops.primitives import TransposeOp
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ExpandShapeOp
from pyopt.interfaces.reassociation import Groups, collapsed_shape, groups_of_lengths
from pyopt.interfaces.trapping import may_trap
from pyopt.ir import (
    AffineMap,
    Dominance,
    Mixed,
    Operation,
    RankedTensorType,
    Value,
    dim_exprs,
    is_effect_free,
    sizes_agree,
    static_sizes,
    symbol_expr,
)
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.linalg.elementwise_fusion.producers import is_sole_use


def _split_extents(
    extents: Sequence[Mixed], map_: AffineMap, groups: Groups, sizes: Sequence[Mixed]
) -> list[list[Mixed]]:
    """The extents of the loops that each loop becomes, when one operand is split into `sizes`."""
    split = [[extent] for extent in extents]
    for loop, group in zip(map_.dims, groups, strict=True):
        split[loop] = [sizes[dim] for dim in group]
    return split


def _refusal(op: LinalgOp, position: int, groups: Groups, shape: Sequence[int]) -> NoMatch | None:
    if not (op.has_tensor_semantics and op.has_only_projected_permutations and groups):
        return NoMatch("the op's loops cannot be split")
    if any(getattr(type_, "encoding", None) for type_ in op.operand_types):
        return NoMatch("an encoding may not hold for the split dimensions")
    split = _split_extents(op.static_loop_ranges, op.indexing_maps[position], groups, shape)
    for value, map_ in zip(op.operands, op.indexing_maps, strict=True):
        sizes = static_sizes(size for loop in map_.dims for size in split[loop])
        parts = groups_of_lengths(len(split[loop]) for loop in map_.dims)
        if tuple(collapsed_shape(sizes, parts)) != operand_shape(value.type):
            return NoMatch("the operands disagree about which sizes are static")
    return None


class _Expansion:
    def __init__(self, rewriter: Rewriter, op: LinalgOp, extents: list[list[Mixed]]) -> None:
        self.rewriter, self.op, self.extents = rewriter, op, extents
        self.loops = groups_of_lengths(map(len, extents))

    def _groups(self, map_: AffineMap) -> list[list[int]]:
        return groups_of_lengths(len(self.loops[loop]) for loop in map_.dims)

    def _operand(self, value: Value, map_: AffineMap) -> Value:
        sizes = [size for loop in map_.dims for size in self.extents[loop]]
        if len(sizes) == len(map_.results):
            return value
        type_ = RankedTensorType(static_sizes(sizes), value.type.element_type)
        return tensor.expand_shape(self.rewriter, value, self._groups(map_), type_, sizes)

    def build(self, given: dict[int, Value]) -> LinalgOp:
        """The op on split operands, some of which may be `given` already."""
        op, rewriter, count = self.op, self.rewriter, sum(map(len, self.loops))
        operands = [
            given.get(at) or self._operand(value, op.indexing_maps[at])
            for at, value in enumerate(op.operands)
        ]
        maps = [
            AffineMap.of_dims(count, [new for loop in map_.dims for new in self.loops[loop]])
            for map_ in op.indexing_maps
        ]
        if isinstance(op, FillOp | CopyOp):
            return rewriter.insert(with_operands(op, operands))
        if isinstance(op, TransposeOp):
            order = [maps[0].dims.index(loop) for loop in range(count)]
            return rewriter.insert(transpose(operands[0], operands[1], order))
        kinds = [kind for kind, new in zip(op.iterator_types, self.loops, strict=True) for _ in new]
        inputs, outputs = operands[: op.num_inputs], operands[op.num_inputs :]
        expanded = rewriter.insert(generic(inputs, outputs, maps, kinds, op.regions[0].clone()))
        for index in expanded.index_ops:
            self._linearize(index)
        return expanded

    def _linearize(self, index: IndexOp) -> None:
        outer, *inner = self.loops[index.dim]
        if not inner and outer == index.dim:
            return
        rewriter, (minor, major) = self.rewriter, dim_exprs(2)
        step = AffineMap(2, 1, [minor + major * symbol_expr(0)])
        with rewriter.after(index):
            indices = [rewriter.value(IndexOp(loop)) for loop in inner]
            total: Mixed = rewriter.value(IndexOp(outer))
            for value, extent in zip(indices, self.extents[index.dim][1:], strict=True):
                total = folded_apply(rewriter, step, [value, total, extent])
            rewriter.replace(index, rewriter.index(total))

    def collapsed_results(self, expanded: LinalgOp) -> list[Value]:
        return [
            new
            if new.type is old.type
            else tensor.collapse_shape(self.rewriter, new, self._groups(map_), old.type)
            for new, old, map_ in zip(
                expanded.results, self.op.results, self.op.output_maps, strict=True
            )
        ]


def _expand(
    rewriter: Rewriter, op: LinalgOp, position: int, groups: Groups, sizes: Sequence[Mixed]
) -> _Expansion:
    rewriter.before(op)
    extents = _split_extents(loop_ranges(rewriter, op), op.indexing_maps[position], groups, sizes)
    return _Expansion(rewriter, op, extents)


@pattern(LinalgOp, label="FoldWithProducerReshapeOpByExpansion")
def expand_consumer(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    for position, value in enumerate(op.inputs):
        collapse = value.defined_by(CollapseShapeOp)
        if collapse is None or not value.has_one_use or not collapse.reassociation:
            continue
        source, groups = collapse.src, collapse.reassociation
        if refusal := _refusal(op, position, groups, source.type.shape):
            return refusal
        expansion = _expand(rewriter, op, position, groups, tensor.mixed_sizes(rewriter, source))
        return rewriter.replace(
            op, expansion.collapsed_results(expansion.build({position: source}))
        )
    return NoMatch("no input comes from a collapse that only this op uses")


def definitions_to_hoist(values: Sequence[Value], op: Operation) -> list[Operation] | None:
    """The ops to move before `op` for the values to be available there; None if they cannot be."""
    dominance, pending, found = Dominance(), list(values), set()
    while pending:
        value = pending.pop()
        maker = value.op
        if maker in found or dominance.is_available(value, op):
            continue
        if maker is None or maker is op or maker.parent is not op.parent:
            return None
        if maker.regions or not is_effect_free(maker):
            return None
        found.add(maker)
        pending += maker.operands
    op.block.number_ops()
    return sorted(found, key=lambda maker: maker.order)


@pattern(ExpandShapeOp, label="FoldReshapeWithGenericOpByExpansion")
def expand_producer(op: ExpandShapeOp, rewriter: Rewriter) -> Outcome:
    producer, number = op.src.defined_by(LinalgOp), op.src.index
    if producer is None or not is_sole_use(op.src):
        return NoMatch("the source does not come from a structured op that only this one uses")
    if not sizes_agree(op.static_output_shape, op.result.type.shape):
        return NoMatch("the output shape contradicts the result's type")
    position = producer.num_inputs + number
    if refusal := _refusal(producer, position, op.reassociation, op.static_output_shape):
        return refusal
    if op.parent is not producer.parent and may_trap(op):
        return NoMatch("the reshape may trap, and does not run whenever the producer does")
    hoisted = definitions_to_hoist(op.output_shape, producer)
    if hoisted is None:
        return NoMatch("the sizes cannot be computed before the producer")
    for maker in hoisted:
        rewriter.move_before(maker, producer)
    expansion = _expand(rewriter, producer, position, op.reassociation, op.mixed_output_shape)
    expanded = expansion.build({})
    results = expansion.collapsed_results(expanded)
    rewriter.replace(op, tensor.cast(rewriter, expanded.results[number], op.result.type))
    return rewriter.replace(producer, results)
