"""Measures how far a fault moves a function's results, without the semantic check.

It has inputs and a measure of its own, and shares only the interpreter with the check.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Final

import numpy as np

from pyopt.interp.errors import ExecutionError, TrapError
from pyopt.interp.execution import call
from pyopt.interp.machine import Machine
from pyopt.interp.numbers import dtype_of, round_to, wrap
from pyopt.interp.values import Array
from pyopt.ir import INDEX, Attribute, FunctionLike, IntegralType, ShapedType, Type

_DRAWS: Final = 40
_STEPS: Final = 20_000
_MODEL_SIZE: Final = 4


def _argument(random: np.random.Generator, type_: Type, size: int, is_model: bool) -> Array:
    shape = [n if n >= 0 else size for n in type_.shape] if isinstance(type_, ShapedType) else []
    if not isinstance(type_.scalar, IntegralType):
        scale = 1 if is_model else random.choice([0.5, 3, 100])
        return Array(round_to(random.normal(0, scale, shape), dtype_of(type_)))
    if is_model:  # Valid as tokens, as their types, and as a mask.
        numbers = (random.random(shape) < 0.8).astype(int)
    elif type_ is INDEX and random.random() < 0.5:
        numbers = np.asarray(size)
    else:
        limit = random.choice([3, 20, 300, 1000 if type_.scalar is INDEX else 1 << 62])
        numbers = random.integers(-limit * (random.random() < 0.6), limit, shape)
    return Array(wrap(numbers, type_.scalar.width))


def _move(old: Array, new: Array, is_model: bool) -> float:
    """Relative to the size of the results. In a small program, any other integer is far."""
    is_defined = ~old.mask
    if old.shape != new.shape or new.mask[is_defined].any():
        return math.inf
    if old.data.dtype.kind in "iO" and not is_model:
        return math.inf if np.any(old.data[is_defined] != new.data[is_defined]) else 0
    was, now = (side.data[is_defined].astype(float) for side in (old, new))
    is_finite = np.isfinite(was)
    if not np.array_equal(was[~is_finite], now[~is_finite], equal_nan=True):
        return math.inf
    change = np.linalg.norm(was[is_finite] - now[is_finite])
    move = change and change / np.linalg.norm(was[is_finite])
    return math.inf if math.isnan(move) else float(move)


class Witness:
    """Keeps the results of the original. A model runs once, and a small program many times."""

    def __init__(self, function: FunctionLike, is_model: bool) -> None:
        self._function, self._is_model = function, is_model
        self._constants: dict[Attribute, Array] = {}
        self._known = list(self._originals()) if is_model else None

    def _run(self, function: FunctionLike, arguments: list[Array]) -> list[Array]:
        machine = Machine(math.inf if self._is_model else _STEPS, constants=self._constants)
        machine.wraps_conversions = self._is_model
        return call(machine, function, arguments)[0]

    def _originals(self) -> Iterator[tuple[list[Array], list[Array]]]:
        random, takes = np.random.default_rng(2025), self._function.signature.inputs
        for _ in range(1 if self._is_model or not takes else _DRAWS):
            size = _MODEL_SIZE if self._is_model else int(random.integers(1, 13))
            arguments = [_argument(random, type_, size, self._is_model) for type_ in takes]
            try:
                yield arguments, self._run(self._function, arguments)
            except ExecutionError:
                if self._is_model:
                    raise

    def moves(self, faulty: FunctionLike) -> Iterator[float]:
        """For each input on which the original is defined. A new trap is infinitely far."""
        for arguments, results in self._known or self._originals():
            try:
                pairs = zip(results, self._run(faulty, arguments), strict=True)
            except ExecutionError as error:
                yield math.inf if isinstance(error, TrapError) else 0
            else:
                with np.errstate(all="ignore"):
                    move = max((_move(*pair, self._is_model) for pair in pairs), default=0)
                yield move
