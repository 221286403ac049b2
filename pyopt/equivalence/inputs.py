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

from pyopt.equivalence.elements import ANY_INTEGER, NEAR_ZERO, POSITIVE, ZERO, Elements
from pyopt.equivalence.hints import Hints
from pyopt.equivalence.trials import Trial, standard_trial
from pyopt.interfaces.execution import DEFAULT_VSCALE
from pyopt.interp.errors import (
    BadIndexError,
    BudgetError,
    ExecutionError,
    TrapError,
)
from pyopt.interp.exchange import run_signature
from pyopt.interp.execution import running
from pyopt.interp.numbers import dtype_of
from pyopt.interp.ops.memrefs import PACKED, Spacing
from pyopt.interp.values import Array, index_value
from pyopt.ir import INDEX, BaseMemRefType, FunctionLike, IntegralType, ShapedType, Type
from pyopt.ir.symbols import symbol_name
from pyopt.support.strings import to_bytes

T = TypeVar("T")

_ROUND: Final = (4, 8, 2, 12, 16, 1)  # For a function that needs whole tiles.
_LARGEST_REPAIR: Final = 1 << 16
_LARGEST_INPUT: Final = 1 << 27
_UNRANKED_RANK: Final = 2
_RUNS_PER_TRIAL: Final = 40
_ELEMENTS_PER_RUN: Final = 1 << 20  # Of dynamic shapes, which repairs can grow without end.


class Choice(NamedTuple):
    """`sizes` holds the dynamic sizes, and the index arguments that count as sizes, in order."""

    sizes: tuple[int, ...]
    integers: int
    spacing: Spacing


class Case(NamedTuple):
    """All that a run depends on. `elements` gives seeded numbers for whatever has this name."""

    trial: Trial
    choice: Choice
    arguments: list[Array]
    elements: Callable[[str], Elements]


def stated_shape(type_: Type) -> Sequence[int]:
    """With a negative number for each size that the type leaves open."""
    if not isinstance(type_, ShapedType):
        return ()
    return type_.shape if type_.has_rank else [-1] * _UNRANKED_RANK


class InputSearch:
    """The inputs of one trial depend only on the seed, the trial, the function and the hints."""

    def __init__(
        self,
        function: FunctionLike,
        seed: int,
        trial: Trial | int,
        hints: Hints | None = None,
        vscale: int = DEFAULT_VSCALE,
    ) -> None:
        self._function, self._types = function, run_signature(function, vscale).inputs
        self._trial = standard_trial(trial) if isinstance(trial, int) else trial
        self._hints = hints or Hints()
        self._first_level = ANY_INTEGER if self._trial.kind.is_wild else NEAR_ZERO
        name = to_bytes(symbol_name(function) or "")
        self._seed = [seed, self._trial.number, zlib.crc32(name)]

    def find(self, attempt: Callable[[list[Array]], T]) -> T:
        """What `attempt` returns for the first inputs that it accepts, or else its first error."""
        return self.find_case(lambda case: attempt(case.arguments))

    def find_case(
        self,
        attempt: Callable[[Case], T],
        start: Choice | None = None,
        agreeing: Sequence[int] | None = None,
    ) -> T:
        """`agreeing` holds sizes that were valid before: those that were equal start equal."""
        with running(self._function):
            pending = [*self._starts(agreeing)][::-1] + ([start] if start else [])
        seen: set[Choice] = set()
        failures: list[ExecutionError] = []
        extra_runs = 0
        while pending and len(seen) + extra_runs < _RUNS_PER_TRIAL + len(pending[0].sizes):
            choice = pending.pop()
            if choice in seen:
                continue
            seen.add(choice)
            try:
                with running(self._function):
                    case = self._case(choice)
                extra_runs += self._dynamic_elements(case) // _ELEMENTS_PER_RUN
                return attempt(case)
            except TrapError as trap:
                failures.append(trap)
                pending += reversed(self._repaired(choice, trap))
            except BudgetError as excess:
                smaller = choice._replace(
                    sizes=tuple(min(size, 3) for size in choice.sizes),
                    integers=max(choice.integers, POSITIVE * self._has_integers),
                )
                if smaller in seen or any(isinstance(old, BudgetError) for old in failures):
                    raise
                failures.insert(0, excess)
                pending.append(smaller)
        raise failures[0]

    def case_of(self, arguments: list[Array]) -> Case:
        """For scalars that were found in another way."""
        return self._case(Choice((), self._first_level, PACKED))._replace(arguments=arguments)

    def _dynamic_elements(self, case: Case) -> int:
        pairs = zip(self._types, case.arguments, strict=True)
        return sum(held.data.size for type_, held in pairs if min((0, *stated_shape(type_))) < 0)

    @property
    def _has_integers(self) -> bool:
        return any(
            isinstance(type_.scalar, IntegralType)
            and not (type_ is INDEX and self._trial.indices_are_sizes)
            for type_ in self._types
        )

    def _starts(self, agreeing: Sequence[int] | None) -> Iterator[Choice]:
        trial = self._trial
        count = sum(size < 0 for type_ in self._types for size in stated_shape(type_))
        count += self._types.count(INDEX) * trial.indices_are_sizes
        has_memrefs = any(isinstance(type_, BaseMemRefType) for type_ in self._types)
        first = Choice((), self._first_level, trial.spacing if has_memrefs else PACKED)
        if not count:
            yield first
            return
        random, primes = np.random.default_rng(self._seed), np.resize(trial.sizes, max(count, 4))
        sizes = [int(size) for size in random.permutation(primes)[:count]]
        if agreeing and len(agreeing) == count:
            renamed = dict(zip(dict.fromkeys(agreeing), random.permutation(primes), strict=False))
            sizes = [int(renamed[size]) for size in agreeing]
        if trial.size is not None:
            # Zero hides the other sizes, and a large size in every place is too much work.
            is_everywhere = 0 < trial.size <= max(_ROUND)
            chosen = sizes if is_everywhere else [random.choice(sizes)]
            sizes = [trial.size if size in chosen else size for size in sizes]
        yield first._replace(sizes=tuple(sizes))
        for size in (int(random.choice(primes)), *_ROUND):
            yield first._replace(sizes=(size,) * count)

    def _repaired(self, choice: Choice, trap: TrapError) -> list[Choice]:
        """The choices to try next, the likeliest first."""
        resized = [
            choice._replace(
                sizes=tuple(new if size == old else size for size in choice.sizes),
                integers=self._first_level,
            )
            for old, new in sorted(trap.repairs, key=lambda repair: repair[0] == self._trial.size)
            if old in choice.sizes and old != new and 0 <= new <= _LARGEST_REPAIR
        ]
        packed = [choice._replace(spacing=PACKED)]
        if not (self._has_integers or isinstance(trap, BadIndexError)) or choice.integers == ZERO:
            return resized + packed
        tamer = [choice._replace(integers=choice.integers + 1)]
        # A bad index probably came from the data, and equals one of the sizes only by chance.
        is_data = isinstance(trap, BadIndexError) and self._has_integers
        return (tamer + resized if is_data else resized + tamer) + packed

    def _case(self, choice: Choice) -> Case:
        trial, sizes, inputs = self._trial, iter(choice.sizes), []
        scalars = [at for at, type_ in enumerate(self._types) if not isinstance(type_, ShapedType)]
        # Each hint goes to two of the scalars in turn.
        focus = trial.focus // 2 if len(scalars) > 1 else trial.focus

        def elements(name: str) -> Elements:
            seed = [*self._seed, zlib.crc32(to_bytes(name))]
            return Elements(seed, trial.kind, choice.integers, self._hints, focus)

        source = elements("")
        for at, type_ in enumerate(self._types):
            dtype_of(type_)
            if type_ is INDEX and trial.indices_are_sizes:
                inputs.append(index_value(next(sizes)))
            elif at in scalars:
                is_focus = at == scalars[trial.focus % len(scalars)]
                inputs.append(source.scalar_or_hint(type_, is_focus))
            else:
                shape = [next(sizes) if size < 0 else size for size in stated_shape(type_)]
                if math.prod(size or 1 for size in shape) > _LARGEST_INPUT:
                    raise BudgetError(f"needs an input of more than {_LARGEST_INPUT} elements")
                inputs.append(source.array(type_, shape))
        return Case(trial, choice, inputs, elements)
