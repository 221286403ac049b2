"""Ops that keep a vector, or a part of a tensor, out of memory for the length of a loop."""

from __future__ import annotations

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS
from pyopt.opdef import flag, operand, result


class HoistTransfersOp(RewritingOp, name="transform.structured.hoist_redundant_vector_transfers"):
    """Move invariant transfers on memrefs out of the loops inside each target."""

    verify_non_zero_trip = flag()
    transformed = result(OPS)

    syntax = giving("transformed")


class HoistBroadcastsOp(RewritingOp, name="transform.structured.hoist_redundant_vector_broadcasts"):
    """Move an extraction from a carried vector, and the broadcast back, out of each loop."""

    transformed = result(OPS)

    syntax = giving("transformed")


class HoistSubsetsOp(TransformOp, name="transform.loop.hoist_loop_invariant_subsets"):
    """Let each loop carry the parts of its tensors that it takes out and puts back."""

    target = operand(OPS)

    syntax = "{target} {attrs} : {target.type}"
