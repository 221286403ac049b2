"""Ops that restructure loops."""

from __future__ import annotations

from pyopt.dialects.transform.ops.handles import POSITIVE_I64
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, ops_named
from pyopt.opdef import (
    attribute,
    operand,
    result,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import (
    BOOL_ATTR,
)


class LoopPeelOp(RewritingOp, name="transform.loop.peel"):
    """Split off the partial last iteration of each `scf.for`, or its first one."""

    target = operand(ops_named("scf.for"))
    peel_front = attribute(BOOL_ATTR, default=False)
    fail_if_already_divisible = attribute(BOOL_ATTR, default=False)
    peeled_loop = result(OPS)
    remainder_loop = result(OPS)

    syntax = giving("peeled_loop, remainder_loop")


class LoopUnrollOp(RewritingOp, name="transform.loop.unroll"):
    """Repeat the body of each loop."""

    factor = attribute(POSITIVE_I64)

    syntax = "{target} {attrs} : {target.type}"


class ForallToForOp(RewritingOp, name="transform.loop.forall_to_for"):
    """Turn an `scf.forall` into a nest of `scf.for` loops."""

    transformed = variadic_result(OPS)

    syntax = giving("transformed")


class ForallToParallelOp(RewritingOp, name="transform.loop.forall_to_parallel"):
    """Turn an `scf.forall` into an `scf.parallel`."""

    transformed = variadic_result(OPS)

    syntax = giving("transformed")
