"""How the interpreter runs an op that it does not know by itself."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from pyopt.ir import FunctionType
from pyopt.opdef.models import Interface

DEFAULT_VSCALE: Final = 2
"""Not 1, which would hide a scalable size that is taken for a fixed one."""

Execution: Interface[Callable[..., object]] = Interface("execution")
"""A model gets the op and a NumPy value for each operand. It returns the result, or a tuple.

A memref arrives as a copy, which is stored back afterwards. Poison in an operand makes every result
poison. To trap, `raise op.error(text)`.
"""

RunSignature: Interface[Callable[[Any], FunctionType]] = Interface("execution")
"""For a function that takes or returns handles: the types of the values that they hold."""
