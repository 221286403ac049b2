"""What a comparison is told, and what it answers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from pyopt.interfaces.execution import DEFAULT_VSCALE
from pyopt.interp.numbers import Data
from pyopt.ir import FunctionLike
from pyopt.support.source import Position


class Settings(NamedTuple):
    """`budget` is the steps of work that one run of the original may take.

    With `aliasing`, memref arguments also overlap. Without `proves`, there are only trials.
    """

    seed: int = 0
    trials: int = 7
    budget: int = 2_000_000
    aliasing: bool = False
    proves: bool = True
    vscale: int = DEFAULT_VSCALE


class Verdict(NamedTuple):
    """`detail` is the first difference, or the reason that a function is unchecked.

    A difference has its arguments as text in `inputs`, and as NumPy arrays in `arrays`.
    `conditions` says what else it needs, such as a layout or the contents of a global.
    """

    function: str
    status: Literal["equal", "different", "unchecked"]
    detail: str = ""
    inputs: tuple[str, ...] = ()
    position: Position | None = None
    arrays: tuple[Data, ...] = ()
    conditions: tuple[str, ...] = ()
    is_proved: bool = False  # Otherwise an "equal" rests on trials.
    # Whether the inputs of a difference also show one for another version of the function.
    shows_in: Callable[[FunctionLike], bool] | None = None
