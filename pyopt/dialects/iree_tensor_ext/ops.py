"""The tensor ops that IREE adds before it forms dispatches."""

from pyopt.dialects.iree_tensor_ext.sized import SOURCE, SameBytesOp, SameTensorOp
from pyopt.ir import Trait
from pyopt.opdef import dialect_named

dialect_named("iree_tensor_ext").pass_the_rest_through()


class BarrierStartOp(
    SameTensorOp, name="iree_tensor_ext.compute_barrier.start", traits=Trait.NO_EFFECTS
):
    """Where a computation starts: IREE moves no reshape up past it."""

    syntax = f"{{source}} : {SOURCE} -> {{result.type}} {{attributes}}"


class BarrierEndOp(
    SameTensorOp, name="iree_tensor_ext.compute_barrier.end", traits=Trait.NO_EFFECTS
):
    """Where a computation ends: IREE moves no reshape down past it."""

    syntax = BarrierStartOp.syntax


class BitcastOp(SameBytesOp, name="iree_tensor_ext.bitcast"):
    """The same bytes, with another shape and element type."""
