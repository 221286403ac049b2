"""Dependences of loads and stores whose subscripts are plain arithmetic, through subviews too."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from pyopt.analysis.accesses import Access, Overlaps, accesses_in
from pyopt.analysis.dependence import (
    TOO_MANY_PAIRS,
    Reordering,
    Run,
    broken_dependence,
    describe,
    is_local,
    meeting,
)
from pyopt.analysis.integer_points import may_hold
from pyopt.dialects.arith.ops import AddIOp, MulIOp, SubIOp
from pyopt.dialects.memref.ops import access as memref
from pyopt.dialects.memref.ops.views import SubViewOp
from pyopt.dialects.scf.ops.parallel import InParallelOp
from pyopt.dialects.vector.ops import memory, transfers
from pyopt.ir import INDEX, AffineExpr, Operation, Value, VectorType, as_constant
from pyopt.support.limits import COMPOSED_SIZE, DEPENDENCE_PAIRS

_DEEPEST_ARITHMETIC = 32
_CONTIGUOUS = (memory.LoadOp, memory.StoreOp, memory.LoadUnderMaskOp, memory.StoreUnderMaskOp)


def _extents(op: Any) -> Sequence[int] | None:
    """How many elements the op touches in each dimension, from its `indices` on."""
    if isinstance(op, memref.LoadOp | memref.StoreOp):
        return [1] * len(op.indices)
    is_transfer = isinstance(op, transfers.TransferReadOp | transfers.TransferWriteOp)
    if not is_transfer and not isinstance(op, _CONTIGUOUS):
        return None
    moved, rank = (op.results[0] if op.results else op.value_to_store).type, len(op.indices)
    if any(moved.scalable) or isinstance(op.base.type.element_type, VectorType):
        return None
    if is_transfer:
        sizes = {e.dim: n for e, n in zip(op.permutation_map.results, moved.shape, strict=True)}
        return [sizes.get(dim, 1) for dim in range(rank)]
    return [1] * (rank - moved.rank) + [*moved.shape] if moved.rank <= rank else None


def _subviews(value: Value) -> list[SubViewOp]:
    """Those with unit strides that lead to the value, the last first."""
    views = []
    while (view := value.defined_by(SubViewOp)) and {*map(as_constant, view.mixed_strides)} <= {1}:
        views.append(view)
        value = view.operands[0]
    return views


class _Located(Access):
    """An access to the memref that its operand is a subview of."""

    __slots__ = ("extents", "views")

    def __init__(self, access: Access) -> None:
        super().__init__(access.op, access.memref, access.writes)
        self.extents = _extents(access.op)
        self.views = _subviews(access.memref) if access.memref and self.extents is not None else []
        if self.views:
            self.memref = self.views[-1].operands[0]

    @property
    def place(self) -> object:
        if self.extents is None:
            return super().place
        return (*self.views, *self.op.indices, *self.extents)  # type: ignore[attr-defined]


class _Run(Run):
    _arithmetic_depth = 0

    def _formula(self, value: Value) -> AffineExpr | None:
        op = value.op
        if not isinstance(op, AddIOp | SubIOp | MulIOp) or value.type is not INDEX:
            return super()._formula(value)
        if self._arithmetic_depth == _DEEPEST_ARITHMETIC:
            return None
        self._arithmetic_depth += 1
        lhs, rhs = map(self.of, op.operands)
        self._arithmetic_depth -= 1
        if lhs.size + rhs.size > COMPOSED_SIZE:
            return None
        if isinstance(op, MulIOp):
            return None if lhs.constant is None and rhs.constant is None else lhs * rhs
        return lhs + rhs if isinstance(op, AddIOp) else lhs - rhs

    def window(self, access: Any) -> list[tuple[AffineExpr, int]] | None:
        if access.extents is None:
            return super().window(access)
        window = list(zip(map(self.of, access.op.indices), access.extents, strict=True))
        for view in access.views:
            inner, dropped = iter(window), view.dropped_dims
            window = []
            for dim, offset in enumerate(view.mixed_offsets):
                start, size = (0, 1) if dim in dropped else next(inner)
                window.append((self.bounds(offset)[0] + start, size))
        return window


def located_accesses(ops: Iterable[Operation]) -> list[Access]:
    """The updates that end an `scf.forall` are to tensors, though they declare no effects."""
    found = [access for op in ops for access in accesses_in(op)]
    return [_Located(each) for each in found if not isinstance(each.op.parent_op, InParallelOp)]


def distinct_accesses(loop: Operation) -> list[Access]:
    """One of each set of `located_accesses` that do the same in the same block."""
    run = _Run(loop)
    return list(
        {
            (each.op.parent, each.memref, each.writes, *(run.window(each) or ())): each
            for each in located_accesses([loop])
        }.values()
    )


def broken_order(
    first: Sequence[Access],
    first_loop: Operation,
    second: Sequence[Access],
    second_loop: Operation,
    reordering: Reordering,
) -> str | None:
    """Why `located_accesses` of two loops, or of one, cannot be reordered so, if they cannot."""
    pairs = list(islice(Overlaps().pairs(first, second), DEPENDENCE_PAIRS + 1))
    if len(pairs) > DEPENDENCE_PAIRS:
        return TOO_MANY_PAIRS
    one = _Run(first_loop)
    other = one.another(second_loop)
    for early, late in pairs:
        ways = list(reordering(early, one, late, other))
        if ways and may_hold(meeting(early, one, late, other), ways):
            return f"{describe(late.op)} may depend on {describe(early.op)}"
    return None


def broken_within(
    loop: Operation, reordering: Reordering, overlaps: Overlaps | None = None
) -> str | None:
    """`broken_dependence`, which here also reads the subscripts of accesses that are not affine."""
    shared = [each for each in located_accesses([loop]) if not is_local(each, loop)]
    return broken_dependence(loop, reordering, overlaps, shared, _Run)
