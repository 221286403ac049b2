"""How the interpreter runs an op that it does not know by itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, Protocol

from pyopt.ir import Attribute, FunctionType, Operation, Region, Value
from pyopt.opdef.models import Interface

DEFAULT_VSCALE: Final = 2
"""Not 1, which would hide a scalable size that is taken for a fixed one."""

Data = Any
"""A NumPy array or scalar. Its masked elements are poison."""


class Run(Protocol):
    """What the interpreter does for a model of `Interpretation`. Its arrays are read-only."""

    state: dict[Any, Any]
    """Lasts from the first op of a run to its last."""

    is_noisy: bool
    """Whether this run is to learn how far results may move, and which are left open."""

    def of(self, value: Value) -> Data: ...

    def constant(self, attribute: Attribute) -> Data: ...

    def symbol(self, name: str) -> Operation: ...

    def region(self, region: Region, *arguments: Data) -> tuple[Data, ...]:
        """Returns the operands of its terminator."""

    def reserve(self, shape: Sequence[int], terms: int = 1) -> None:
        """Count the work for an array, each element of which takes so many terms."""

    def require_shape(
        self, actual: Sequence[int], wanted: Sequence[int], problem: str = ""
    ) -> None:
        """Trap in a way that tells the semantic check which sizes to try. -1 stands for any."""

    def require_indices(self, indices: Data, size: int) -> None:
        """The same, for indices that must be less than the size, and not negative."""

    def inexact(self, result: Value, data: Data, magnitude: Data, error: Data = None) -> Data:
        """Data that may be off by `error` epsilons, or is open if `magnitude` overflows."""

    def summed(
        self, result: Value, data: Data, magnitude: Data, count: int, terms: Sequence[Data] = ()
    ) -> Data:
        """Sums of `count` terms in any order, whose absolute values add up to `magnitude`."""


def is_nearly_whole_power(base: Data, exponent: Data) -> Data:
    """Where a power is NaN, though it would be a number had its exponent been rounded otherwise."""
    distance = abs(exponent - exponent.round())
    return (base < 0) & (distance > 0) & (distance < 1 / 16)


Execution: Interface[Callable[..., object]] = Interface("execution")
"""A model gets the op and a NumPy value for each operand. It returns the result, or a tuple.

A memref arrives as a copy, which is stored back afterwards. Poison in an operand makes every result
poison. To trap, `raise op.error(text)`.
"""

Interpretation: Interface[Callable[[Any, Run], object]] = Interface("execution")
"""A model gets the op and a `Run`, and answers as one of `Execution` does.

Only the elements that it masks are poison. It raises `NotImplementedError(text)` for what it cannot
compute.
"""

RunSignature: Interface[Callable[[Any], FunctionType]] = Interface("execution")
"""For a function that takes or returns handles: the types of the values that they hold."""
