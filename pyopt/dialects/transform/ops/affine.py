"""Ops that simplify `affine.min` and `affine.max`."""

from __future__ import annotations

from pyopt.dialects.transform.rewriting import RewritingOp
from pyopt.dialects.transform.types import OPS
from pyopt.opdef import attribute, variadic_operand
from pyopt.opdef.attribute_constraints import DENSE_I64S


class SimplifyBoundedAffineOpsOp(RewritingOp, name="transform.affine.simplify_bounded_affine_ops"):
    """Simplify each target, given a half-open range for the results of some other ops."""

    bounded_values = variadic_operand(OPS)
    lower_bounds = attribute(DENSE_I64S)
    upper_bounds = attribute(DENSE_I64S)

    syntax = (
        "{target} with[[?{bounded_values} : {bounded_values.type}?]] within {lower_bounds} "
        "and {upper_bounds} {attrs} : {target.type}"
    )

    def verify_signature(self) -> None:
        for side, bounds in (("lower", self.lower_bounds), ("upper", self.upper_bounds)):
            if len(bounds) != len(self.bounded_values):
                raise self.error(
                    f"incorrect number of {side} bounds, expected {len(self.bounded_values)} "
                    f"but found {len(bounds)}"
                )


class SimplifyMinMaxAffineOpsOp(RewritingOp, name="transform.affine.simplify_min_max_affine_ops"):
    """Drop from each target the results that value bounds show cannot win."""

    syntax = "{target} {attrs} : {target.type}"
