"""Rewrites single accesses: from memref ops to affine ones, and through views to their sources."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import folded_multi_apply
from pyopt.dialects.affine.composition import Operands, canonicalize_map, compose
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.affine.ops.memory import AccessOp, AffineLoadOp, AffineStoreOp
from pyopt.dialects.affine.scopes import affine_scope, is_valid_dim, is_valid_symbol
from pyopt.dialects.arith.ops import AddIOp, MulIOp
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.ir import AffineExpr, AffineMap, AffineMapAttr, Operation, Value, constant_expr
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.rewrite.tracing import explained
from pyopt.support.limits import COMPOSED_SIZE
from pyopt.transforms.memref.view_folding import View, source_indices


def _affine_access(
    op: Operation, memref: Value, map_: AffineMap, indices: list[Value]
) -> Operation:
    if op.results:
        return AffineLoadOp(memref, indices, map_, op.results[0].type)
    return AffineStoreOp(op.operands[0], memref, indices, map_)


def move_access(
    rewriter: Rewriter, op: Operation, memref: Value, remap: AffineMap, extra: Sequence[Value] = ()
) -> None:
    """Point an affine load or store at another buffer.

    `remap` takes dimensions from `extra`, then the old subscripts, then symbols from `extra`.
    """
    assert isinstance(op, AccessOp)
    _, indices, map_ = op.access
    stored, split = op.operands[: -len(indices) - 1], remap.num_dims - len(map_.results)
    with rewriter.before(op), rewriter.attempt() as applies:
        if map_ is not AffineMap.identity(map_.num_dims):
            # These end up unused, but MLIR leaves them, and its tests count on that.
            parts = [map_.with_results([result]) for result in map_.results]
            indices = [rewriter.value(AffineApplyOp(part, indices)) for part in parts]
    operands = [*extra[:split], *indices, *extra[split:]]
    new, values = canonicalize_map(*compose(remap, operands))
    op.attributes["map"] = AffineMapAttr(new)
    rewriter.set_operands(op, [*stored, memref, *values])
    if remap.is_identity and not any(value.users for value in indices):
        applies.undo()


class _Subscripts:
    """Reads sums and products of indices as affine expressions."""

    def __init__(self) -> None:
        self.operands = Operands()
        self._known: dict[Value, AffineExpr] = {}
        self._steps_left = COMPOSED_SIZE

    def of(self, value: Value) -> AffineExpr | None:
        self._steps_left -= 1
        if self._steps_left < 0:
            return None
        if value.constant_int is not None:
            return constant_expr(value.constant_int)
        if isinstance(value.op, AddIOp | MulIOp):
            lhs, rhs = map(self.of, value.op.operands)
            if lhs is None or rhs is None:
                return None
            if isinstance(value.op, AddIOp):
                return lhs + rhs
            return lhs * rhs if lhs.is_symbolic or rhs.is_symbolic else None
        if value not in self._known and (is_valid_symbol(value) or is_valid_dim(value)):
            self._known[value] = self.operands.add(value, is_valid_symbol(value))
        return self._known.get(value)


@explained
def raise_access(rewriter: Rewriter, op: LoadOp | StoreOp) -> Outcome:
    subscripts = _Subscripts()
    results = [expr for expr in map(subscripts.of, op.indices) if expr is not None]
    if len(results) < len(op.indices):
        return NoMatch("an index is not an affine function of counters and symbols")
    with rewriter.before(op):
        access = _affine_access(op, op.memref, *subscripts.operands.applied(results))
        return rewriter.replace(op, access)


@pattern(AffineLoadOp, AffineStoreOp, label="AffineAccessOfViewFolder")
def access_view_source(op: AffineLoadOp | AffineStoreOp, rewriter: Rewriter) -> Outcome:
    view = op.memref.op
    if not isinstance(view, View):
        return NoMatch("the memref is not a subview or a reshape")
    scope = affine_scope(op)
    with rewriter.attempt() as attempt:
        inner = map(rewriter.index, folded_multi_apply(rewriter, op.map, op.indices))
        indices = source_indices(rewriter, view, list(inner), in_bounds=True)
        if not all(is_valid_dim(index, scope) for index in indices):
            attempt.undo()
            return NoMatch("an offset, size or stride of the view is not affine")
    identity = AffineMap.identity(len(indices))
    return rewriter.replace(op, _affine_access(op, view.operands[0], identity, indices))
