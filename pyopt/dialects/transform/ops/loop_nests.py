"""Ops that merge, reorder, outline or remove loops and branches."""

from __future__ import annotations

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.ops.handles import POSITIVE_I64
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, ops_named
from pyopt.opdef import attribute, flag, operand, result, variadic_result
from pyopt.opdef.attribute_constraints import I64_ATTR, STRING_ATTR

_PLAIN = "{target} {attrs} : {target.type}"


class ParallelForToNestedForsOp(RewritingOp, name="transform.loop.parallel_for_to_nested_fors"):
    """Turn an `scf.parallel` into a nest of `scf.for` loops, and give the outermost."""

    transformed = variadic_result(OPS)

    syntax = giving("transformed")


class LoopOutlineOp(RewritingOp, name="transform.loop.outline"):
    """Move each op into a new function, and call that."""

    func_name = attribute(STRING_ATTR)
    function = result(OPS)
    call = result(OPS)

    syntax = giving("function, call")


class LoopPipelineOp(RewritingOp, name="transform.loop.pipeline"):
    """Overlap the iterations of each `scf.for`, so that reads start early."""

    target = operand(ops_named("scf.for"))
    iteration_interval = attribute(I64_ATTR, default=1)
    read_latency = attribute(I64_ATTR, default=10)
    transformed = result(OPS)

    syntax = giving("transformed")


class LoopPromoteIfOneIterationOp(RewritingOp, name="transform.loop.promote_if_one_iteration"):
    """Replace each `scf.for` or `scf.forall` that runs once by its body."""

    syntax = _PLAIN


class LoopUnrollAndJamOp(RewritingOp, name="transform.loop.unroll_and_jam"):
    """Unroll each loop, and merge the copies of the loops inside it."""

    factor = attribute(POSITIVE_I64)

    syntax = _PLAIN


class LoopCoalesceOp(RewritingOp, name="transform.loop.coalesce"):
    """Turn the perfect nest that starts at each loop into one loop."""

    transformed = result(OPS)

    syntax = giving("transformed")


class LoopFuseSiblingOp(RewritingOp, name="transform.loop.fuse_sibling"):
    """Fuse a loop into an independent one of the same block, with the same iterations."""

    source = operand(OPS)
    fused_loop = result(OPS)

    syntax = "{target} into {source} {attrs} : {signature(target, source, fused_loop)}"
    consumes = ("target", "source")


class TakeAssumedBranchOp(TransformOp, name="transform.scf.take_assumed_branch"):
    """Replace each `scf.if` by one of its branches, which the script vouches for."""

    target = operand(OPS)
    take_else_branch = flag()

    syntax = "{target} {take_else_branch} {attrs} : ({target.type}) -> ()"
