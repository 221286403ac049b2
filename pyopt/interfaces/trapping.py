"""Whether an op may trap, and so must not move to where it would run more often.

MLIR calls an op speculatable even if it reads out of bounds or gets sizes that disagree. That
decides which values are affine symbols, so pyopt keeps it, and such an op has a model here.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyopt.ir import Operation, TensorType, Trait
from pyopt.opdef.models import Interface

Trapping: Interface[Callable[[Any], bool]] = Interface("trapping")
"""A model says whether the op may trap, leaving the ops inside it aside."""


def may_trap(root: Operation) -> bool:
    """Whether running the op, or one inside it, where it would not have run may be undefined."""
    return not root.is_speculatable() or any(map(_traps_by_itself, root.walk()))


def _traps_by_itself(op: Operation) -> bool:
    model = Trapping.model_of(op)
    if model is not None and model(op):
        return True
    tensors = {value for value in op.operands if isinstance(value.type, TensorType)}
    may_differ = len(tensors) > 1 and not all(value.type.has_static_shape for value in tensors)
    return may_differ and bool(op.traits & Trait.ELEMENTWISE)
