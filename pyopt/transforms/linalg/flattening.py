"""Merges all the loops of an elementwise op into one."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.arith.ops import DivSIOp, RemSIOp
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.named import PointwiseOp
from pyopt.dialects.linalg.ops.primitives import MapOp
from pyopt.dialects.linalg.ops.structured import PARALLEL, IndexOp, LinalgOp
from pyopt.dialects.memref.layouts import collapsed_type
from pyopt.dialects.memref.ops.views import CollapseShapeOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import DYNAMIC, AffineMap, MemRefType, Mixed, Value
from pyopt.ir.strides import has_identity_layout, known_strides
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.linalg.generalize import generalize


def _is_contiguous(buffer: MemRefType) -> bool:
    if has_identity_layout(buffer):
        return True
    is_known = min(*known_strides(buffer)[0], *buffer.shape[1:]) >= 0
    return is_known and collapsed_type(buffer, [range(buffer.rank)]) is not None


def _flat(rewriter: Rewriter, value: Value) -> Value:
    groups = [list(range(value.type.rank))]
    if isinstance(value.type, MemRefType):
        return rewriter.value(CollapseShapeOp(value, groups, collapsed_type(value.type, groups)))
    return tensor.collapse_shape(rewriter, value, groups)


def _recover_indices(rewriter: Rewriter, op: LinalgOp, extents: Sequence[Mixed]) -> None:
    old, indices = op.index_ops, []
    with rewriter.at_start(op.body):
        rest = rewriter.value(IndexOp(0))
        for extent in map(rewriter.index, reversed(extents[1:])):
            indices.append(rewriter.fold(RemSIOp(rest, extent)))
            rest = rewriter.fold(DivSIOp(rest, extent))
    for index in old:
        rewriter.replace(index, [rest, *reversed(indices)][index.dim])


@explained
def flatten(rewriter: Rewriter, op: LinalgOp) -> LinalgOp | NoMatch:
    if op.num_loops <= 1:
        return op
    pairs = list(zip(op.operands, op.indexing_maps, strict=True))
    if not all(map_.is_identity or not map_.results for _, map_ in pairs):
        return NoMatch("an operand is transposed or broadcast")
    buffers = [value.type for value, map_ in pairs if map_.results]
    if not all(_is_contiguous(type_) for type_ in buffers if isinstance(type_, MemRefType)):
        return NoMatch("a memref is not known to be contiguous")
    if not isinstance(op, PointwiseOp | MapOp):
        op = generalize(rewriter, op)  # Its attributes count the loops.
    rewriter.before(op)
    extents = linalg.loop_ranges(rewriter, op)
    operands = [_flat(rewriter, value) if map_.results else value for value, map_ in pairs]
    if isinstance(op, GenericOp):
        maps = [AffineMap.of_dims(1, [0] if map_.results else []) for _, map_ in pairs]
        inputs, outputs = operands[: op.num_inputs], operands[op.num_inputs :]
        new: LinalgOp = linalg.generic(inputs, outputs, maps, [PARALLEL], op.region.clone())
    else:
        new = linalg.with_operands(op, operands)
    if rewriter.insert(new).has_index_semantics:
        _recover_indices(rewriter, new, extents)
    results = []
    for flat, old in zip(new.results, op.results, strict=True):
        sizes = [
            size if size != DYNAMIC else rewriter.index(extent)
            for size, extent in zip(old.type.shape, extents, strict=True)
        ]
        results.append(tensor.expand_shape(rewriter, flat, [range(len(sizes))], old.type, sizes))
    rewriter.replace(op, results)
    return new
