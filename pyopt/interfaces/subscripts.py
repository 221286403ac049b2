"""What the dependence analysis asks of an op: its subscripts, its formula or its condition."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.ir import AffineMap, IntegerSet, Value
from pyopt.opdef.models import Interface

Formula = tuple[AffineMap, Sequence[Value]]

Subscripting: Interface[Callable[[Any], tuple[Formula, Sequence[int]]]] = Interface("subscripts")
"""For an op with one effect: the first element that it touches, and the shape that it covers."""

Computing: Interface[Callable[[Any, Value], Formula | None]] = Interface("subscripts")
"""A model gets the op and one of its results, and gives that as a map with one result."""

Guarding: Interface[Callable[[Any], IntegerSet]] = Interface("subscripts")
"""The first region runs if the operands are in the set, and the second if they are not."""

Hinting: Interface[Callable[[Any], bool]] = Interface("subscripts")
"""A model says that the op touches no data, though it declares no effects so as to be kept."""
