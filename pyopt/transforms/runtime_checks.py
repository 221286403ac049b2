"""Puts a `cf.assert` before each op for what its verifier cannot know until it runs."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, Final

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.cf.ops import AssertOp
from pyopt.dialects.index import ops as index
from pyopt.dialects.linalg.builders import loop_ranges
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.memref.ops import access, metadata, views
from pyopt.dialects.scf.ops.branches import IfOp, YieldOp
from pyopt.dialects.tensor.builders import dim_op, dim_value
from pyopt.dialects.tensor.ops import basic as tensor
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.interfaces.slices import SliceLike
from pyopt.ir import DYNAMIC, I1, Block, MemRefType, Operation, Region, TensorType, Value
from pyopt.ir.strides import strided_like, strides_and_offset
from pyopt.rewrite import Rewriter
from pyopt.syntax import Printer, PrintOptions

Checks = Iterator[tuple[Value, str]]
"""Each condition, with what is wrong if it fails. Its assertion goes to the insertion point."""


def _compare(r: Rewriter, predicate: str, value: Value, other: Value | int) -> Value:
    return r.value(arith.CmpIOp(predicate, value, r.index(other)))


def _within(r: Rewriter, value: Value, least: Value, stop: Value) -> Value:
    tests = [r.fold(arith.CmpIOp(how, value, end)) for how, end in (("sge", least), ("slt", stop))]
    return r.fold(arith.AndIOp(*tests))


def _rank(r: Rewriter, shaped: Value) -> Value:
    return r.value(
        (tensor.RankOp if isinstance(shaped.type, TensorType) else metadata.RankOp)(shaped)
    )


def _size(r: Rewriter, shaped: Value, dim: int) -> Value:
    return r.value(dim_op(shaped, r.constant(dim)))


def _element(r: Rewriter, shaped: Value, indices: Sequence[Value]) -> Checks:
    if indices:
        zero = r.constant(0)
        tests = (_within(r, at, zero, dim_value(r, shaped, dim)) for dim, at in enumerate(indices))
        yield reduce(lambda a, b: r.fold(arith.AndIOp(a, b)), tests), "out-of-bounds access"


def _dim(r: Rewriter, op: Operation) -> Checks:
    rank = _rank(r, op.operands[0])
    yield _within(r, op.operands[1], r.constant(0), rank), "index is out of bounds"


def _cast(r: Rewriter, op: Operation) -> Checks:
    source, type_ = op.operands[0], op.results[0].type
    if not type_.has_rank:
        return
    if not source.type.has_rank:
        yield _compare(r, "eq", _rank(r, source), type_.rank), "rank mismatch"
    layout = strides_and_offset(type_) if isinstance(type_, MemRefType) else None
    if layout:
        unknown = [DYNAMIC] * type_.rank
        any_layout = metadata.CastOp(source, strided_like(type_, unknown, unknown, DYNAMIC))
        found = r.insert(metadata.ExtractStridedMetadataOp(r.value(any_layout)))
    for dim, size in enumerate(type_.shape):
        if size != DYNAMIC and (not source.type.has_rank or source.type.shape[dim] == DYNAMIC):
            yield _compare(r, "eq", _size(r, source, dim), size), f"size mismatch of dim {dim}"
    if layout and layout[1] != DYNAMIC:
        yield _compare(r, "eq", found.offset, layout[1]), "offset mismatch"
    for dim, stride in enumerate(layout[0] if layout else ()):
        if stride != DYNAMIC:
            yield _compare(r, "eq", found.strides[dim], stride), f"stride mismatch of dim {dim}"


def _copy(r: Rewriter, op: access.CopyOp) -> Checks:
    if not all(value.type.has_rank for value in op.operands):
        return
    for dim, sizes in enumerate(zip(op.source.type.shape, op.target.type.shape, strict=True)):
        if DYNAMIC in sizes:
            first, second = [
                _size(r, value, dim) if size == DYNAMIC else r.constant(size)
                for value, size in zip(op.operands, sizes, strict=True)
            ]
            problem = f"size of {dim}-th source/target dim does not match"
            yield _compare(r, "eq", first, second), problem


def _alignment(r: Rewriter, op: metadata.AssumeAlignmentOp) -> Checks:
    address = r.value(metadata.ExtractAlignedPointerAsIndexOp(op.memref))
    rest = r.value(arith.RemUIOp(address, r.constant(op.alignment)))
    yield _compare(r, "eq", rest, 0), f"memref is not aligned to {op.alignment}"


def _expansion(r: Rewriter, op: views.ExpandShapeOp) -> Checks:
    shape = op.result.type.shape
    for dim, group in enumerate(op.reassociation):
        if static := math.prod([shape[at] for at in group if shape[at] != DYNAMIC]):
            rest = r.value(arith.RemSIOp(_size(r, op.src, dim), r.constant(static)))
            problem = "static result dims in reassoc group do not divide src dim evenly"
            yield _compare(r, "eq", rest, 0), problem


def _either(r: Rewriter, condition: Value, *sides: Callable[[], Value]) -> Value:
    choice = r.insert(IfOp(condition, [I1], Region(Block()), Region(Block())))
    for region, side in zip(choice.regions, sides, strict=True):
        with r.at_end(region.entry):
            r.insert(YieldOp([side()]))
    return choice.results[0]


def _slice(r: Rewriter, op: SliceLike) -> Checks:
    source, zero, one = op.operands[0], r.constant(0), r.constant(1)
    is_view = isinstance(source.type, MemRefType)
    sizes = r.insert(metadata.ExtractStridedMetadataOp(source)).sizes if is_view else None

    def check(dim: int, offset: Value, size: Value, stride: Value) -> Checks:
        extent = dim_value(r, source, dim) if sizes is None else sizes[dim]

        def is_at_most_end() -> Value:
            ends = _compare(r, "sge", offset, zero), _compare(r, "sle", offset, extent)
            return r.value(arith.AndIOp(*ends))

        def ends_inside() -> Value:
            span = r.value(arith.MulIOp(r.value(arith.SubIOp(size, one)), stride))
            return _within(r, r.value(arith.AddIOp(offset, span)), zero, extent)

        is_empty = _compare(r, "eq", size, zero)
        starts = _either(r, is_empty, is_at_most_end, lambda: _within(r, offset, zero, extent))
        yield starts, f"offset {dim} is out-of-bounds"
        ends = _either(r, _compare(r, "sgt", size, zero), ends_inside, lambda: r.constant(1, I1))
        yield ends, f"{op.name.partition('.')[2]} runs out-of-bounds along dimension {dim}"

    for dim, items in enumerate(zip(*op.window, strict=True)):
        yield from check(dim, *map(r.index, items))


def _structured(r: Rewriter, op: LinalgOp) -> Checks:
    """At both ends of the loops, each index lies within its operand."""
    extents = loop_ranges(r, op)
    zero, one = r.constant(0), r.constant(1)
    runs = None
    for extent in extents:
        test = r.value(index.CmpOp("slt", r.constant(0), r.index(extent)))
        runs = r.value(arith.AndIOp(runs, test)) if runs else test
    if runs is None:
        return
    guard = r.insert(IfOp(runs, then_region=Region(Block())).ensure_terminators())
    r.at_start(guard.then_region.entry)
    lasts = [r.fold(index.SubOp(r.index(extent), one)) for extent in extents]
    for at, (value, map_) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        corners = [
            [folded_apply(r, map_.with_results([expr]), corner) for expr in map_.results]
            for corner in ([0] * len(extents), lasts)
        ]
        for dim, (expr, *pair) in enumerate(zip(map_.results, *corners, strict=True)):
            ends, place = (
                list(map(r.index, pair)),
                f"dimension #{dim} of input/output operand #{at}",
            )
            least = r.fold(index.MinSOp(*ends))
            yield r.fold(index.CmpOp("sge", least, zero)), f"unexpected negative result on {place}"
            needed = r.fold(index.AddOp(r.fold(index.MaxSOp(*ends)), one))
            fits = index.CmpOp(
                "sle" if expr.dim is None else "eq", needed, dim_value(r, value, dim)
            )
            yield r.fold(fits), f"{place} is incompatible with inferred dimension size"


_CHECKS: Final[dict[type[Operation], Callable[[Rewriter, Any], Checks]]] = {
    **dict.fromkeys(
        (access.LoadOp, access.StoreOp, access.AtomicRMWOp, access.GenericAtomicRMWOp),
        lambda r, op: _element(r, op.memref, op.indices),
    ),
    tensor.ExtractOp: lambda r, op: _element(r, op.tensor, op.indices),
    tensor.InsertOp: lambda r, op: _element(r, op.dest, op.indices),
    **dict.fromkeys((metadata.DimOp, tensor.DimOp), _dim),
    **dict.fromkeys((metadata.CastOp, tensor.CastOp), _cast),
    **dict.fromkeys((views.SubViewOp, ExtractSliceOp), _slice),
    LinalgOp: _structured,
    access.CopyOp: _copy,
    metadata.AssumeAlignmentOp: _alignment,
    views.ExpandShapeOp: _expansion,
}


def insert_runtime_checks(root: Operation, shows_ops: bool) -> None:
    options = PrintOptions(local_scope=True, skip_regions=True, elide_elements_above=16)
    printer, rewriter = Printer(root, options), Rewriter()
    for op in root.walk_post_order():
        checks = _CHECKS.get(LinalgOp if isinstance(op, LinalgOp) else type(op))
        if checks is None:
            continue
        shown = f"\n{printer.operation(op)}" if shows_ops else ""
        rewriter.before(op)
        for condition, problem in checks(rewriter, op):
            message = (
                f"ERROR: Runtime op verification failed{shown}\n^ {problem}\nLocation: {op.loc}"
            )
            rewriter.insert(AssertOp(condition, message))
