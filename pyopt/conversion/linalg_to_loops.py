"""Lowering structured ops on memrefs to loops of loads and stores."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal

from pyopt.dialects.affine.ops.control import SYMBOL_IDENTITY, AffineForOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.affine.ops.memory import AffineLoadOp, AffineStoreOp
from pyopt.dialects.affine.scopes import affine_scope, is_valid_dim, is_valid_symbol
from pyopt.dialects.linalg.builders import loop_ranges
from pyopt.dialects.linalg.ops.structured import PARALLEL, IndexOp, LinalgOp
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ParallelOp
from pyopt.ir import (
    INDEX,
    AffineMap,
    Block,
    MemRefType,
    Mixed,
    Operation,
    Region,
    Value,
    constant_expr,
)
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, apply_greedily, pattern
from pyopt.rewrite.patterns import patterns_of

LoopKind = Literal["for", "parallel", "affine"]


def _subscripts(rewriter: Rewriter, map_: AffineMap, indices: Sequence[Value]) -> list[Value]:
    return [
        rewriter.value(AffineApplyOp(map_.with_results([expr]), indices))
        if expr.dim is None
        else indices[expr.dim]
        for expr in map_.results
    ]


def _emit_iteration(
    rewriter: Rewriter, op: LinalgOp, indices: Sequence[Value], is_affine: bool
) -> None:
    def load(buffer: Value, at: list[Value]) -> Operation:
        identity, element = AffineMap.identity(len(at)), buffer.type.element_type
        return AffineLoadOp(buffer, at, identity, element) if is_affine else LoadOp(buffer, at)

    def store(value: Value, buffer: Value, at: list[Value]) -> Operation:
        identity = AffineMap.identity(len(at))
        return (
            AffineStoreOp(value, buffer, at, identity) if is_affine else StoreOp(value, buffer, at)
        )

    mapping: dict[Any, Any] = {}
    for value, map_, argument in zip(op.operands, op.indexing_maps, op.body.arguments, strict=True):
        if isinstance(value.type, MemRefType):
            mapping[argument] = rewriter.value(load(value, _subscripts(rewriter, map_, indices)))
        else:
            mapping[argument] = value
    targets = [_subscripts(rewriter, map_, indices) for map_ in op.output_maps]
    for inner in op.body.ops[:-1]:
        if isinstance(inner, IndexOp):
            mapping[inner.result] = indices[inner.dim]
        else:
            rewriter.clone(inner, mapping)
    for value, buffer, subscripts in zip(op.yielded, op.outputs, targets, strict=True):
        rewriter.insert(store(mapping.get(value, value), buffer, subscripts))


def _affine_loop(extent: Value, scope: Region | None) -> Operation:
    zero, size = AffineMap(0, 0, [constant_expr(0)]), extent.constant_int
    identity = SYMBOL_IDENTITY if is_valid_symbol(extent, scope) else AffineMap.identity(1)
    upper = identity if size is None else zero.with_results([size])
    operands = [extent] if size is None else []
    return AffineForOp(
        (), operands, (), zero, upper, 1, (), Region(Block([INDEX]))
    ).ensure_terminators()


def _loops(rewriter: Rewriter, op: LinalgOp, kind: LoopKind) -> list[Operation] | None:
    """A detached nest, outermost first. None if an affine loop could not have its bound."""
    extents: list[Mixed] = loop_ranges(rewriter, op)
    bounds = [[rewriter.index(bound) for bound in (0, extent, 1)] for extent in extents]
    if kind == "affine":
        scope = affine_scope(op)
        is_valid = all(is_valid_dim(upper, scope) for _, upper, _ in bounds)
        return [_affine_loop(upper, scope) for _, upper, _ in bounds] if is_valid else None
    loops: list[Operation] = []
    for iterator, run in groupby(zip(op.iterator_types, bounds, strict=True), lambda pair: pair[0]):
        ranges = [each for _, each in run]
        if kind == "parallel" and iterator == PARALLEL:
            loops.append(ParallelOp.build(*zip(*ranges, strict=True)))
        else:
            loops += [ForOp.build(lower, upper, step) for lower, upper, step in ranges]
    return loops


def lower_to_loops(
    rewriter: Rewriter, op: LinalgOp, kind: LoopKind = "for"
) -> list[Operation] | NoMatch:
    """Replace an op on memrefs by a loop nest, which is returned outermost first."""
    if not op.has_buffer_semantics:
        return NoMatch("the op is not on memrefs")
    indices: list[Value] = []
    with rewriter.before(op), rewriter.attempt() as attempt:
        loops = _loops(rewriter, op, kind)
        if loops is None:
            attempt.undo()
            return NoMatch("a size is neither a symbol nor an affine function of affine loops")
        for loop in loops:
            body = rewriter.insert(loop).regions[0].entry
            indices += body.arguments
            rewriter.at_start(body)
        _emit_iteration(rewriter, op, indices, kind == "affine")
    rewriter.erase(op)
    return loops


def convert_to_loops(root: Operation, kind: LoopKind = "for") -> None:
    @pattern(LinalgOp, label="LinalgRewritePattern")
    def lower(op: LinalgOp, rewriter: Rewriter) -> Outcome:
        outcome = lower_to_loops(rewriter, op, kind)
        return outcome if isinstance(outcome, NoMatch) else REWRITTEN

    apply_greedily(root, [lower, *patterns_of("memref.dim", "tensor.dim", "affine.apply")])
