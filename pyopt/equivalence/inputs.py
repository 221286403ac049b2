"""Finds seeded inputs on which a function is defined.

Nothing states which dynamic sizes must agree. So each starts as a prime of its own, and a trap
tells which number should have been which; the search replaces it and runs again.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple, TypeVar

import numpy as np

from pyopt.dialects.func.function import FunctionOp
from pyopt.interp.errors import (
    BadIndexError,
    BudgetError,
    ExecutionError,
    TrapError,
    UnsupportedError,
)
from pyopt.interp.exchange import run_signature
from pyopt.interp.execution import running
from pyopt.interp.numbers import Data, dtype_of, float_limits, round_to, wrap
from pyopt.interp.values import Array
from pyopt.ir import INDEX, ComplexType, IntegralType, ShapedType, Type
from pyopt.support.strings import to_bytes

T = TypeVar("T")

_SMALL: Final = (3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67)
_LARGE: Final = (19, 37, 23, 67, 29, 41, 17, 43, 31, 47)
_TINY: Final = (1, 2, 1, 0, 3, 4)
_ROUND: Final = (4, 8, 2, 12, 16, 1)  # For a function that needs whole tiles.
_LARGEST_REPAIR: Final = 1 << 16
_LARGEST_INPUT: Final = 1 << 24
_UNRANKED_RANK: Final = 2
_RUNS_PER_TRIAL: Final = 40

# The ranges that integers fall back through, until they are valid as indices and divisors.
_EXTREME, _NEAR_ZERO, _POSITIVE, _BITS, _ZERO = range(5)
_INTEGER_RANGES: Final = {_POSITIVE: (1, 8), _BITS: (0, 2), _ZERO: (0, 1)}


class _Style(NamedTuple):
    sizes: Sequence[int]
    is_extreme: bool
    indices_are_sizes: bool
    is_zero: bool = False


_STYLES: Final = (
    _Style(_SMALL, is_extreme=False, indices_are_sizes=True),
    _Style(_SMALL, is_extreme=True, indices_are_sizes=False),
    _Style(_LARGE, is_extreme=False, indices_are_sizes=True),
    _Style(_TINY, is_extreme=True, indices_are_sizes=True),
    _Style(_SMALL, is_extreme=False, indices_are_sizes=False),
    _Style(_TINY, is_extreme=True, indices_are_sizes=False),
    _Style(_SMALL, is_extreme=False, indices_are_sizes=False, is_zero=True),
)


class _Choice(NamedTuple):
    """`sizes` holds the dynamic sizes, and the index arguments that count as sizes, in order."""

    sizes: tuple[int, ...]
    integers: int


def _stated_shape(type_: Type) -> Sequence[int]:
    if not isinstance(type_, ShapedType):
        return ()
    if any(getattr(type_, "scalable", ())):
        raise UnsupportedError(f"uses the type '{type_}', which cannot be run")
    return type_.shape if type_.has_rank else [-1] * _UNRANKED_RANK


def _sprinkled(random: np.random.Generator, data: Data, edges: Data) -> Data:
    """Few edges in a large array, or else every sum over it would be infinite or NaN."""
    share = min(0.7, 1.5 / math.sqrt(data.size or 1))
    picked = edges[random.integers(len(edges), size=data.size)]
    return np.where(random.random(data.size) < share, picked, data)


def _integers(random: np.random.Generator, count: int, width: int, level: int) -> Data:
    data = wrap(random.integers(*_INTEGER_RANGES.get(level, (-9, 10)), count), width)
    if level != _EXTREME:
        return data
    half, noise = 1 << (width - 1), int.from_bytes(random.bytes(width // 8 + 1))
    edges = [0, -1, 1, -half, -half, half - 1, half - 1, 1 - half, half // 2, width, noise]
    return _sprinkled(random, data, wrap(np.array(edges, object), width))


def _floats(random: np.random.Generator, count: int, type_: Type, is_extreme: bool) -> Data:
    dtype = dtype_of(type_)
    data = np.round(random.normal(0, 2, count), 2)
    edges = [0.0, 1.0, -1.0, -2.5]
    if is_extreme:
        limits = float_limits(dtype)
        sizes = (0, math.inf, limits.max, limits.tiny, limits.smallest_subnormal)
        edges = [
            math.nan,
            math.nan,
            *[sign * float(size) for size in sizes for sign in (1.0, -1.0)],
        ]
    data = _sprinkled(random, data, np.array(edges)) if is_extreme or count > 1 else data
    return round_to(data, dtype)


def _elements(
    random: np.random.Generator, count: int, scalar: Type, style: _Style, level: int
) -> Data:
    if style.is_zero:
        return np.zeros(count, dtype_of(scalar))
    if isinstance(scalar, IntegralType):
        return _integers(random, count, scalar.width, level)
    if isinstance(scalar, ComplexType):
        return _floats(random, 2 * count, scalar.element_type, style.is_extreme).view(
            dtype_of(scalar)
        )
    return _floats(random, count, scalar, style.is_extreme)


class InputSearch:
    """The inputs of one trial depend only on the seed, the trial and the function."""

    def __init__(self, function: FunctionOp, seed: int, trial: int) -> None:
        self._function, self._types = function, run_signature(function).inputs
        self._style = _STYLES[trial % len(_STYLES)]
        self._first_level = _EXTREME if self._style.is_extreme else _NEAR_ZERO
        self._seed = [seed, trial, zlib.crc32(to_bytes(function.sym_name))]

    def find(self, attempt: Callable[[list[Array]], T]) -> T:
        """What `attempt` returns for the first inputs that it accepts, or else its first error."""
        with running(self._function):
            pending = list(self._starts())[::-1]
        seen: set[_Choice] = set()
        failures: list[ExecutionError] = []
        while pending and len(seen) < _RUNS_PER_TRIAL + len(pending[0].sizes):
            choice = pending.pop()
            if choice in seen:
                continue
            seen.add(choice)
            try:
                with running(self._function):
                    inputs = self._inputs(choice)
                return attempt(inputs)
            except TrapError as trap:
                failures.append(trap)
                pending += reversed(self._repaired(choice, trap))
            except BudgetError as excess:
                if any(isinstance(failure, BudgetError) for failure in failures):
                    raise
                failures.insert(0, excess)
                smaller = tuple(min(size, 3) for size in choice.sizes)
                pending.append(_Choice(smaller, max(choice.integers, _POSITIVE)))
        raise failures[0]

    def _starts(self) -> Iterator[_Choice]:
        style, random = self._style, np.random.default_rng(self._seed)
        count = sum(size < 0 for type_ in self._types for size in _stated_shape(type_))
        count += self._types.count(INDEX) * style.indices_are_sizes
        primes = np.resize(style.sizes, max(count, 4))
        yield _Choice(tuple(map(int, random.permutation(primes)[:count])), self._first_level)
        for size in (int(random.choice(primes)), *_ROUND):
            yield _Choice((size,) * count, self._first_level)

    def _repaired(self, choice: _Choice, trap: TrapError) -> list[_Choice]:
        """The choices to try next, the likeliest first."""
        resized = [
            _Choice(tuple(new if size == old else size for size in choice.sizes), self._first_level)
            for old, new in trap.repairs
            if old in choice.sizes and old != new and 0 <= new <= _LARGEST_REPAIR
        ]
        has_integers = any(
            isinstance(type_.scalar, IntegralType)
            and not (type_ is INDEX and self._style.indices_are_sizes)
            for type_ in self._types
        )
        if not has_integers or choice.integers == _ZERO:
            return resized
        tamer = choice._replace(integers=choice.integers + 1)
        # A bad index probably came from the data, and equals one of the sizes only by chance.
        return [tamer, *resized] if isinstance(trap, BadIndexError) else [*resized, tamer]

    def _inputs(self, choice: _Choice) -> list[Array]:
        random, sizes, inputs = np.random.default_rng(self._seed), iter(choice.sizes), []
        for type_ in self._types:
            dtype_of(type_)
            if type_ is INDEX and self._style.indices_are_sizes:
                inputs.append(Array(np.int64(next(sizes))))
                continue
            shape = [next(sizes) if size < 0 else size for size in _stated_shape(type_)]
            if math.prod(size or 1 for size in shape) > _LARGEST_INPUT:
                raise BudgetError(f"needs an input of more than {_LARGEST_INPUT} elements")
            data = _elements(random, math.prod(shape), type_.scalar, self._style, choice.integers)
            inputs.append(Array(data.reshape(shape)))
        return inputs
