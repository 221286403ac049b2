"""`vector.mask`, and the ops that can run under one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, NamedTuple

import numpy as np

from pyopt.dialects.vector.ops.masks import MaskOp
from pyopt.interp.errors import ExecutionError, require_shape
from pyopt.interp.machine import Held, Machine, meaning
from pyopt.interp.values import Array, any_of


class Masking(NamedTuple):
    """The operands of the `vector.mask` around an op. Without one, both are None."""

    mask: Array | None = None
    passthru: Array | None = None


MaskedMeaning = Callable[[Machine, Any, Masking], Any]

_MASKED: Final[dict[str, MaskedMeaning]] = {}


def maskable(*names: str) -> Callable[[MaskedMeaning], MaskedMeaning]:
    def register(function: MaskedMeaning) -> MaskedMeaning:
        _MASKED.update(dict.fromkeys(names, function))
        meaning(*names)(lambda machine, op: function(machine, op, Masking()))
        return function

    return register


def selected(mask: Array | None, if_set: Array, otherwise: Array) -> Array:
    if mask is None:
        return if_set
    picks = mask.data != 0
    poison = any_of(np.where(picks, if_set.mask, otherwise.mask), mask.poison)
    return Array(np.where(picks, if_set.data, otherwise.data), poison)


@meaning("vector.mask")
def _mask(machine: Machine, op: MaskOp) -> Held:
    masking = Masking(*machine.all(op.operands))
    *masked, terminator = op.mask_region.entry.ops
    if not masked:
        values = machine.all(terminator.operands)
        if masking.passthru is None:
            return values
        for value in (machine.array(op.mask), values[0]):
            require_shape(value.shape, masking.passthru.shape)
        return selected(masking.mask, values[0], masking.passthru)
    try:
        return _MASKED[masked[0].name](machine, masked[0], masking)
    except ExecutionError as error:
        error.locate(masked[0])
        raise
