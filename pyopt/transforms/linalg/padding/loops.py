"""Pads the loops of a structured op to given extents, and its operands to match."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.value_bounds import provably_at_most, provably_equal
from pyopt.dialects.affine.builders import folded_apply, folded_max
from pyopt.dialects.affine.ops.indices import AffineMinOp
from pyopt.dialects.linalg.ops.primitives import PrimitiveOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.tiling.structured import StructuredTiler, rises
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import (
    AffineExpr,
    AffineMap,
    Mixed,
    Operation,
    RankedTensorType,
    Value,
    as_constant,
    dim_expr,
    dim_exprs,
    fold_mixed,
    symbol_expr,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.linalg.padding import operands as padded
from pyopt.transforms.linalg.padding.style import filler_of
from pyopt.transforms.linalg.padding.values import Assignment, choose_values


def _rounded(rewriter: Rewriter, extent: Mixed, multiple: Mixed) -> Mixed:
    minimum = extent.defined_by(AffineMinOp) if isinstance(extent, Value) else None
    if minimum and any(
        expr.constant == fold_mixed(multiple)
        or (expr.is_leaf and multiple in minimum.operands and provably_at_most(extent, multiple))
        for expr in minimum.map.results
    ):
        return multiple
    rounding = AffineMap(1, 1, [dim_expr(0).ceildiv(symbol_expr(0)) * symbol_expr(0)])
    return folded_apply(rewriter, rounding, [extent, multiple])


class _Goals:
    def __init__(
        self, rewriter: Rewriter, op: LinalgOp, sizes: Sequence[Mixed], are_multiples: bool
    ) -> None:
        self.rewriter, self.are_multiples = rewriter, are_multiples
        self.extents = StructuredTiler(op).extents(rewriter)
        self.sizes = {
            loop: size for loop, size in enumerate(sizes[: op.num_loops]) if as_constant(size) != 0
        }

    def extent(self, loop: int) -> Mixed:
        if loop not in self.sizes:
            return self.extents[loop]
        size = self.sizes[loop]
        return _rounded(self.rewriter, self.extents[loop], size) if self.are_multiples else size

    def grows(self, loop: int) -> bool:
        extent, size = as_constant(self.extents[loop]), as_constant(self.sizes[loop])
        if not self.are_multiples:
            return not provably_equal(self.extents[loop], self.sizes[loop])
        return size != 1 and (extent is None or size is None or extent % size != 0)

    def shrinks(self, loop: int) -> bool:
        least = 1 if self.are_multiples else self.extents[loop]
        return provably_at_most(self.sizes[loop], least, margin=1)

    def size(self, value: Value, dim: int, expr: AffineExpr) -> Mixed:
        """Of a dimension that `expr` indexes."""
        loops = expr.positions("dim")
        if not loops or not rises(expr):
            return tensor.mixed_size(self.rewriter, value, dim)
        extents = [self.extent(loop) if loop in loops else 1 for loop in range(len(self.extents))]
        reach = expr.substitute([extent - 1 for extent in dim_exprs(len(extents))])
        last = folded_apply(self.rewriter, AffineMap(len(extents), 0, [reach]), extents)
        size = folded_apply(self.rewriter, dim_expr(0) + 1, [last])
        if isinstance(size, int) and not self.are_multiples:
            return max(size, value.type.shape[dim])
        if expr.dim is not None:
            return size
        own = tensor.mixed_size(self.rewriter, value, dim)  # A window need not reach the end.
        if provably_at_most(own, size):
            return size
        return folded_max(self.rewriter, AffineMap.identity(2), [size, own])


@explained
def pad_loops(
    rewriter: Rewriter, op: LinalgOp, sizes: Sequence[Mixed], are_multiples: bool, given: Assignment
) -> tuple[LinalgOp, list[Operation]] | NoMatch:
    """A size of 0 leaves a loop as it is. Without `given` values, safe ones are chosen."""
    if not op.has_tensor_semantics:
        return NoMatch("the op does not work on tensors")
    tensors = [
        at for at, type_ in enumerate(op.operand_types) if isinstance(type_, RankedTensorType)
    ]
    if given and not given.keys() >= set(tensors):
        return NoMatch("a tensor has no padding value")
    with rewriter.before(op), rewriter.attempt() as attempt:
        goals = _Goals(rewriter, op, sizes, are_multiples)
        growing = set(filter(goals.grows, goals.sizes))
        values = given or choose_values(op, growing, {}, tensors)
        indices = [expr for map_ in op.indexing_maps for expr in map_.results]
        problem = None
        if any(map(goals.shrinks, goals.sizes)):
            problem = "a loop is longer than its padded size"
        elif any(growing & expr.positions("dim") for expr in indices if not rises(expr)):
            problem = "a padded loop is in an index that does not rise with it"
        if problem or values is None:
            attempt.undo()
            return NoMatch(problem or "no padding value provably leaves the result unchanged")
        operands = list(op.operands)
        for position in tensors:
            value, results = operands[position], op.indexing_maps[position].results
            box = [fold_mixed(goals.size(value, dim, expr)) for dim, expr in enumerate(results)]
            filler = filler_of(rewriter, values[position], value.type.scalar)
            operands[position] = padded.pad_high(rewriter, value, box, filler, False, padded.MODERN)
        pads = [pad for position in tensors if (pad := operands[position].op)]
        if isinstance(op, PrimitiveOp):
            operands = padded.with_equal_shapes(rewriter, op, operands)
        new, replacements = padded.apply_padded(rewriter, op, operands, padded.MODERN)
    rewriter.replace(op, replacements)
    return new, pads
