"""Ops that choose which code runs next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.ir import Region
from pyopt.opdef.models import Interface

Branching: Interface[Callable[[Any, int], int]] = Interface("choices")
"""A model gives the number of the successor that a branch takes, from its first operand."""

Sinking: Interface[Callable[[Any], Sequence[Region]]] = Interface("choices")
"""A model gives the regions that run once or not at all, and so are cheap places for work."""
