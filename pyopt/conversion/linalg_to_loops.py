"""Lowering structured ops on memrefs to `scf.for` loops of loads and stores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.linalg.builders import loop_ranges
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.ir import AffineMap, MemRefType, Operation, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, apply_greedily, pattern
from pyopt.rewrite.patterns import patterns_of


def _subscripts(rewriter: Rewriter, map_: AffineMap, indices: Sequence[Value]) -> list[Value]:
    return [
        rewriter.value(AffineApplyOp(map_.with_results([expr]), indices))
        if expr.dim is None
        else indices[expr.dim]
        for expr in map_.results
    ]


def _emit_iteration(rewriter: Rewriter, op: LinalgOp, indices: Sequence[Value]) -> None:
    mapping: dict[Any, Any] = {}
    for value, map_, argument in zip(op.operands, op.indexing_maps, op.body.arguments, strict=True):
        if isinstance(value.type, MemRefType):
            mapping[argument] = rewriter.value(LoadOp(value, _subscripts(rewriter, map_, indices)))
        else:
            mapping[argument] = value
    targets = [_subscripts(rewriter, map_, indices) for map_ in op.output_maps]
    for inner in op.body.ops[:-1]:
        if isinstance(inner, IndexOp):
            mapping[inner.result] = indices[inner.dim]
        else:
            rewriter.clone(inner, mapping)
    for value, buffer, subscripts in zip(op.yielded, op.outputs, targets, strict=True):
        rewriter.insert(StoreOp(mapping.get(value, value), buffer, subscripts))


def lower_to_loops(rewriter: Rewriter, op: LinalgOp) -> list[ForOp] | NoMatch:
    """Replace an op on memrefs by a loop nest, which is returned outermost first."""
    if not op.has_buffer_semantics:
        return NoMatch("the op is not on memrefs")
    loops: list[ForOp] = []
    with rewriter.before(op):
        bounds = [
            [rewriter.index(bound) for bound in (0, extent, 1)]
            for extent in loop_ranges(rewriter, op)
        ]
        for lower, upper, step in bounds:
            loops.append(rewriter.insert(ForOp.build(lower, upper, step)))
            rewriter.at_start(loops[-1].region.entry)
        _emit_iteration(rewriter, op, [loop.region.entry.arguments[0] for loop in loops])
    rewriter.erase(op)
    return loops


@pattern(LinalgOp, label="LinalgRewritePattern")
def _lower(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    outcome = lower_to_loops(rewriter, op)
    return outcome if isinstance(outcome, NoMatch) else REWRITTEN


def convert_to_loops(root: Operation) -> None:
    apply_greedily(root, [_lower, *patterns_of("memref.dim", "tensor.dim", "affine.apply")])
