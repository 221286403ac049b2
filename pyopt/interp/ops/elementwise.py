"""What the ops that work element by element share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from pyopt.interp.errors import require_shape
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.values import Array, any_of
from pyopt.ir import Operation, ShapedType

Kernel = Callable[..., Array | list[Array]]
"""Takes the machine, the op and an `Array` for each operand. Returns an `Array` or a list."""

KERNELS: Final[dict[str, Kernel]] = {}


def apply_kernel(machine: Machine, op: Operation, operands: list[Array]) -> list[Array]:
    """A result is poison wherever an operand is."""
    outcome = KERNELS[op.name](machine, op, *operands)
    results = outcome if isinstance(outcome, list) else [outcome]
    poison = any_of(*[operand.poison for operand in operands])
    if poison is None:
        return results
    return [Array(result.data, any_of(result.poison, poison)) for result in results]


def operands_of(machine: Machine, op: Operation) -> list[Array]:
    """The operands, of which those that are shaped must agree in size."""
    operands = [machine.contents(value) for value in op.operands]
    if isinstance(op.results[0].type, ShapedType):
        shaped = [machine.array(v) for v in op.operands if isinstance(v.type, ShapedType)]
        for operand in shaped:
            require_shape(operand.shape, shaped[0].shape)
            machine.spend(operand.data.size)
    return operands


def _run(machine: Machine, op: Operation) -> list[Array]:
    return apply_kernel(machine, op, operands_of(machine, op))


def elementwise(*names: str) -> Callable[[Kernel], Kernel]:
    def register(kernel: Kernel) -> Kernel:
        KERNELS.update(dict.fromkeys(names, kernel))
        meaning(*names, lanewise=True)(_run)
        return kernel

    return register
