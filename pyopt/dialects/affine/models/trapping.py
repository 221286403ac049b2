"""An affine op traps if it divides by a number that is not positive."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.analysis.value_bounds import provably_at_most
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp, AffineParallelOp
from pyopt.dialects.affine.ops.indices import BasisOp, MapOp
from pyopt.interfaces.trapping import Trapping
from pyopt.ir import AffineExpr
from pyopt.opdef.models import implements


def _may_divide_by_zero(exprs: Iterable[AffineExpr]) -> bool:
    parts = (part for expr in exprs for part in expr.walk())
    divisors = (part.rhs for part in parts if part.kind in ("floordiv", "ceildiv", "mod"))
    return any((divisor.constant or 0) <= 0 for divisor in divisors)


@implements(Trapping, MapOp)
def map_divides(op: MapOp) -> bool:
    return _may_divide_by_zero(op.map.results)


@implements(Trapping, AffineForOp, AffineParallelOp)
def bound_divides(op: AffineForOp | AffineParallelOp) -> bool:
    return _may_divide_by_zero([*op.lower[0].results, *op.upper[0].results])


@implements(Trapping, AffineIfOp)
def condition_divides(op: AffineIfOp) -> bool:
    return _may_divide_by_zero(op.condition.map.results)


@implements(Trapping, BasisOp)
def basis_may_be_empty(op: BasisOp) -> bool:
    return not all(provably_at_most(1, extent) for extent in op.basis)
