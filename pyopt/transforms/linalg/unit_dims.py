"""Drops the loops and dimensions of size one from generics and pads."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.linalg.builders import generic
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.shapes import loop_sources, operand_shape
from pyopt.dialects.linalg.ops.structured import IndexOp
from pyopt.dialects.memref.layouts import subview_type
from pyopt.dialects.memref.ops import views
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import DimOp, EmptyOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceLike, InsertSliceOp
from pyopt.interfaces.slices import rank_reduction, window_in, without_dims
from pyopt.ir import (
    AffineExpr,
    MemRefType,
    Mixed,
    Operation,
    RankedTensorType,
    Region,
    Type,
    Value,
    as_constant,
    constant_expr,
    dim_expr,
    fold_mixed,
)
from pyopt.ir.strides import has_identity_layout
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, apply_greedily, pattern
from pyopt.rewrite.patterns import patterns_of
from pyopt.rewrite.tracing import explained
from pyopt.support.permutations import permuted
from pyopt.transforms.generic.result_dims import RESULT_DIM_PATTERNS
from pyopt.transforms.tensor.empty_folding import empty_tensor_patterns

_LONG_CHAIN = 8  # Shorter ones are left to the driver, which orders constants as MLIR does.
_NO_UNIT_DIMS = NoMatch("no dimension of size one can go")


def _groups(rank: int, dropped: Sequence[int], joins_next: bool = False) -> list[list[int]]:
    """Each dropped dimension joins the kept one before it, or else the one after it."""
    kept = without_dims(range(rank), dropped)
    if not kept:
        return []
    cuts = [0, *([dim + 1 for dim in kept[:-1]] if joins_next else kept[1:]), rank]
    return [list(range(start, stop)) for start, stop in pairwise(cuts)]


def _narrowed(rewriter: Rewriter, value: Value, dropped: Sequence[int], by_slices: bool) -> Value:
    if not dropped:
        return value
    type_, is_buffer = value.type, isinstance(value.type, MemRefType)
    narrow = type_.with_shape(without_dims(type_.shape, dropped))
    if not by_slices:
        groups = _groups(type_.rank, dropped)
        if is_buffer:
            return rewriter.value(views.CollapseShapeOp(value, groups, narrow))
        return tensor.collapse_shape(rewriter, value, groups, narrow)
    window = window_in(rewriter, value, [0] * type_.rank, tensor.mixed_sizes(rewriter, value))
    if is_buffer:
        narrow = subview_type(type_, window, rank_reduction(type_.shape, narrow.shape) or ())
    kind = views.SubViewOp if is_buffer else ExtractSliceOp
    return rewriter.fold(kind.of([value], window, narrow))


def _widened(
    rewriter: Rewriter, value: Value, dest: Value, dropped: Sequence[int], by_slices: bool
) -> Value:
    """Undoes `_narrowed`, to give a tensor like `dest`."""
    if not dropped:
        return value
    if not by_slices:
        return tensor.expand_shape(rewriter, value, _groups(dest.type.rank, dropped), dest.type)
    window = window_in(rewriter, dest, [0] * dest.type.rank, tensor.mixed_sizes(rewriter, dest))
    return rewriter.fold(InsertSliceOp.of([value, dest], window))


def _can_reshape(type_: Type) -> bool:
    if isinstance(type_, MemRefType):
        return has_identity_layout(type_)
    return isinstance(type_, RankedTensorType) and type_.encoding is None


def _windows_fit(op: GenericOp, new_loops: Sequence[AffineExpr]) -> bool:
    """`i + j` may index part of a dimension, but once `j` is gone, `i` must span all of it."""
    facts, sources = BoundSolver(), loop_sources(op.indexing_maps) or ()
    for value, map_ in zip(op.operands, op.indexing_maps, strict=True):
        for dim, expr in enumerate(map_.results):
            if expr.dim is None and (plain := expr.substitute(new_loops)).dim is not None:
                position, at = sources[new_loops.index(plain)]
                spare = facts.size(value, dim) - facts.size(op.operands[position], at)
                if facts.bound(spare, "exact") != 0:
                    return False
    return True


@explained
def drop_unit_loops(rewriter: Rewriter, op: GenericOp, by_slices: bool) -> Outcome:
    loops = [loop for loop, extent in enumerate(op.static_loop_ranges) if extent != 1]
    new_loops = [
        dim_expr(loops.index(loop)) if loop in loops else constant_expr(0)
        for loop in range(op.num_loops)
    ]
    maps, dropped = [], []
    for value, old_map in zip(op.operands, op.indexing_maps, strict=True):
        map_ = old_map.substitute(new_loops, (), len(loops), 0)
        shape = operand_shape(value.type)
        units = [
            at for at, size in enumerate(shape) if size == 1 and map_.results[at].constant == 0
        ]
        if units and not _can_reshape(value.type):
            return NoMatch("an operand with a dimension of size one has a layout or an encoding")
        maps.append(map_.with_results(without_dims(map_.results, units)))
        dropped.append(units)
    if tuple(maps) == op.indexing_maps or loop_sources(tuple(maps)) is None:
        return _NO_UNIT_DIMS
    if not _windows_fit(op, new_loops):
        return NoMatch("an operand may be longer than its window of size one reaches")
    operands = [
        _narrowed(rewriter, value, dims, by_slices)
        for value, dims in zip(op.operands, dropped, strict=True)
    ]
    count, iterators = op.num_inputs, [op.iterator_types[loop] for loop in loops]
    new = rewriter.insert(generic(operands[:count], operands[count:], maps, iterators, Region()))
    rewriter.move_blocks(op.region, new.region)
    for index in new.index_ops:
        with rewriter.before(index):
            if (loop := new_loops[index.dim].dim) is None:
                rewriter.replace(index, rewriter.constant(0))
            elif loop != index.dim:
                rewriter.replace(index, IndexOp(loop))
    results = zip(new.results, op.outputs, dropped[count:], strict=False)
    return rewriter.replace(op, [_widened(rewriter, *each, by_slices) for each in results])


@explained
def drop_unpadded_units(rewriter: Rewriter, op: PadOp, by_slices: bool) -> Outcome:
    type_ = op.result.type
    if op.constant_padding_value is None or op.source.type.encoding or type_.encoding:
        return NoMatch("the padding varies, or the tensor has an encoding")
    spans = zip(op.source.type.shape, type_.shape, op.mixed_low, op.mixed_high, strict=True)
    dropped = [dim for dim, span in enumerate(spans) if [*map(as_constant, span)] == [1, 1, 0, 0]]
    if not dropped:
        return _NO_UNIT_DIMS
    padding = tensor.padding_outside(rewriter, op)
    source = _narrowed(rewriter, op.source, dropped, by_slices)
    low, high = (without_dims(map(fold_mixed, at), dropped) for at in (op.mixed_low, op.mixed_high))
    narrow = type_.with_shape(without_dims(type_.shape, dropped))
    padded, dest = tensor.pad(rewriter, source, low, high, padding, op.nofold, narrow), op.result
    if by_slices:
        sizes: list[Mixed] = tensor.mixed_sizes(rewriter, padded)
        for dim in dropped:
            sizes.insert(dim, 1)
        dest = tensor.empty(rewriter, sizes, type_.element_type)
    return rewriter.replace(op, _widened(rewriter, padded, dest, dropped, by_slices))


def _unit_dims(type_: RankedTensorType) -> list[int]:
    return [] if type_.encoding else [dim for dim, size in enumerate(type_.shape) if size == 1]


@pattern(ExtractSliceOp, label="RankReducedExtractSliceOp")
def _extract_without_units(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    type_ = op.result.type
    if not (units := _unit_dims(type_)):
        return _NO_UNIT_DIMS
    narrow = type_.with_shape(without_dims(type_.shape, units))
    part = rewriter.value(ExtractSliceOp.of([op.source], op.window, narrow))
    groups = _groups(type_.rank, units, joins_next=True)
    return rewriter.replace(op, tensor.expand_shape(rewriter, part, groups, type_))


@pattern(InsertSliceLike, label="RankReducedInsertSliceOp")
def _insert_without_units(op: InsertSliceLike, rewriter: Rewriter) -> Outcome:
    if not (units := _unit_dims(op.source.type)):
        return _NO_UNIT_DIMS
    with rewriter.before(op.place_for_operands):
        groups = _groups(op.source.type.rank, units, joins_next=True)
        part = tensor.collapse_shape(rewriter, op.source, groups)
    return rewriter.replace(op, op.of([part, op.dest], op.window))


@pattern(GenericOp, label="MoveInitOperandsToInput")
def _read_inits_as_inputs(op: GenericOp, rewriter: Rewriter) -> Outcome:
    """A reduction that lost its loop may still read its init."""
    read = [position for position in op.dps_init_positions if op.reads_operand(position)]
    if not (op.has_tensor_semantics and op.is_all_parallel and read):
        return NoMatch("the op is not a parallel one on tensors that reads an init")
    maps = op.indexing_maps
    if not all(
        len(set(maps[at].dims)) == op.num_loops
        and (op.overwrites(at) or op.operands[at].defined_by(EmptyOp))
        for at in read
    ):
        return NoMatch("an element of an init may be written twice, or never")
    inputs, outputs = [*op.inputs, *(op.operands[at] for at in read)], op.outputs
    for position in read:
        init = op.operands[position]
        with rewriter.after_value(init):
            sizes = tensor.mixed_sizes(rewriter, init)
            blank = tensor.empty(rewriter, sizes, init.type.element_type, init.type.encoding)
        outputs[position - op.num_inputs] = blank

    def body(inside: Rewriter, elements: Sequence[Value]) -> Sequence[Value]:
        old = [*range(op.num_inputs), *read]
        mapping: dict[Value, Value] = dict(
            zip(permuted(op.body.arguments, old), elements, strict=False)
        )
        for inner in op.body.ops[:-1]:
            inside.clone(inner, mapping)
        return [mapping.get(value, value) for value in op.yielded]

    new_maps = [*op.input_maps, *(maps[at] for at in read), *op.output_maps]
    new = generic(inputs, outputs, new_maps, op.iterator_types, body)
    new.attributes = op.discardable_attributes | new.attributes
    return rewriter.replace(op, new)


def unit_dim_patterns(by_slices: bool) -> list[Pattern]:
    return [
        pattern(GenericOp, label="DropUnitDims")(
            lambda op, rewriter: drop_unit_loops(rewriter, op, by_slices)
        ),
        pattern(PadOp, label="DropPadUnitDims")(
            lambda op, rewriter: drop_unpadded_units(rewriter, op, by_slices)
        ),
    ]


def _cleanup_patterns(by_slices: bool) -> list[Pattern]:
    reshapes = patterns_of("tensor.collapse_shape", "tensor.expand_shape")
    return [
        *([] if by_slices else [_extract_without_units, _insert_without_units, *reshapes]),
        *patterns_of("linalg.fill", "tensor.empty"),
        *empty_tensor_patterns(),
        *RESULT_DIM_PATTERNS,
    ]


def _shorten_size_queries(root: Operation) -> None:
    """The driver would follow each `tensor.dim` up a long chain of insertions, one op at a time."""
    origins: dict[Value, tuple[Value, int]] = {}
    for op in root.walk():
        if isinstance(op, InsertSliceOp):
            origin, length = origins.get(op.dest, (op.dest, 0))
            origins[op.result] = origin, length + 1
        elif isinstance(op, DimOp) and origins.get(op.source, (None, 0))[1] > _LONG_CHAIN:
            op.set_operand(0, origins[op.source][0])


def fold_unit_extent_dims(root: Operation, by_slices: bool) -> None:
    rewriter = Rewriter()
    for op in root.walk_post_order():
        if isinstance(op, GenericOp) and op is not root:
            rewriter.before(op)
            drop_unit_loops(rewriter, op, by_slices)
        elif isinstance(op, PadOp) and op is not root:
            rewriter.before(op)
            drop_unpadded_units(rewriter, op, by_slices)
    _shorten_size_queries(root)
    apply_greedily(root, [_read_inits_as_inputs, *_cleanup_patterns(by_slices)])
