"""Affine maps and integer sets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from pyopt.ir.affine_expr import (
    AffineExpr,
    as_expr,
    constant_expr,
    dim_expr,
    dim_exprs,
    symbol_exprs,
)

_MAPS: dict[tuple[object, ...], AffineMap] = {}
_SETS: dict[tuple[object, ...], IntegerSet] = {}


@cache
def _spell_variables(num_dims: int, num_symbols: int) -> str:
    dims = ", ".join([f"d{position}" for position in range(num_dims)])
    symbols = ", ".join([f"s{position}" for position in range(num_symbols)])
    return f"({dims})[{symbols}]" if symbols else f"({dims})"


class AffineMap:
    """`(dims)[symbols] -> (results)`. Interned, so `is` compares structure."""

    __slots__ = ("num_dims", "num_symbols", "results")
    num_dims: int
    num_symbols: int
    results: tuple[AffineExpr, ...]

    def __new__(
        cls, num_dims: int, num_symbols: int, results: Iterable[AffineExpr | int]
    ) -> AffineMap:
        key = (num_dims, num_symbols, tuple(map(as_expr, results)))
        instance = _MAPS.get(key)
        if instance is None:
            instance = _MAPS[key] = object.__new__(cls)
            instance.num_dims, instance.num_symbols, instance.results = key
        return instance

    @staticmethod
    @cache
    def identity(rank: int) -> AffineMap:
        return AffineMap(rank, 0, dim_exprs(rank))

    @staticmethod
    def of_dims(num_dims: int, positions: Iterable[int]) -> AffineMap:
        """The permutation or projection whose results are the given dimensions."""
        return AffineMap(num_dims, 0, map(dim_expr, positions))

    @property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    def with_results(self, results: Iterable[AffineExpr | int]) -> AffineMap:
        return AffineMap(self.num_dims, self.num_symbols, results)

    @property
    def is_identity(self) -> bool:
        return self.results == AffineMap.identity(self.num_dims).results

    @property
    def is_minor_identity(self) -> bool:
        """Whether the results are the last dimensions, in order."""
        first = self.num_dims - len(self.results)
        return all(result.dim == first + at for at, result in enumerate(self.results))

    def is_projected_permutation(self, allow_zeros: bool = False) -> bool:
        """Whether the results are distinct dimensions, or zeros where those are allowed."""
        dims = [r.dim for r in self.results if not (allow_zeros and r.constant == 0)]
        fits = self.num_symbols == 0 and len(self.results) <= self.num_dims
        return fits and None not in dims and len(set(dims)) == len(dims)

    @property
    def is_permutation(self) -> bool:
        return self.num_dims == len(self.results) and self.is_projected_permutation()

    @property
    def dims(self) -> list[int]:
        """The positions of those results that are bare dimensions."""
        return [result.value for result in self.results if result.kind == "dim"]

    @property
    def single_constant(self) -> int | None:
        return self.results[0].constant if len(self.results) == 1 else None

    def positions(self, kind: Literal["dim", "symbol"]) -> set[int]:
        """The dimensions, or the symbols, that some result mentions."""
        return {position for result in self.results for position in result.positions(kind)}

    def substitute(
        self,
        dims: Sequence[AffineExpr],
        symbols: Sequence[AffineExpr],
        num_dims: int,
        num_symbols: int,
    ) -> AffineMap:
        return AffineMap(num_dims, num_symbols, [r.substitute(dims, symbols) for r in self.results])

    def compose(self, inner: AffineMap) -> AffineMap:
        """`self(inner(...))`. The symbols of `inner` follow those of `self`."""
        shifted = symbol_exprs(inner.num_symbols, self.num_symbols)
        arguments = [result.substitute((), shifted) for result in inner.results]
        return self.substitute(arguments, (), inner.num_dims, self.num_symbols + inner.num_symbols)

    def evaluate(self, inputs: Sequence[int]) -> list[int | None]:
        """The results at constant dimensions and symbols; None for one that is undefined."""
        values = [constant_expr(value) for value in inputs]
        dims, symbols = values[: self.num_dims], values[self.num_dims :]
        return [result.substitute(dims, symbols).constant for result in self.results]

    def inverse(self) -> AffineMap | None:
        """Maps the results back to the dimensions, each through its first bare occurrence."""
        first = {
            r.value: at for at, r in reversed(list(enumerate(self.results))) if r.kind == "dim"
        }
        if len(first) != self.num_inputs:
            return None
        return AffineMap.of_dims(len(self.results), [first[dim] for dim in range(self.num_dims)])

    def __str__(self) -> str:
        results = ", ".join([result.spell() for result in self.results])
        return f"{_spell_variables(self.num_dims, self.num_symbols)} -> ({results})"

    __repr__ = __str__


class IntegerSet:
    """The points at which each result of `map` is zero, or at least zero. Interned."""

    __slots__ = ("is_equality", "map")
    map: AffineMap
    is_equality: tuple[bool, ...]

    def __new__(cls, map: AffineMap, is_equality: Iterable[bool]) -> IntegerSet:
        key = (map, tuple(is_equality))
        instance = _SETS.get(key)
        if instance is None:
            instance = _SETS[key] = object.__new__(cls)
            instance.map, instance.is_equality = key
        return instance

    def __str__(self) -> str:
        pairs = zip(self.map.results, self.is_equality, strict=True)
        constraints = ", ".join([f"{expr} {'==' if equal else '>='} 0" for expr, equal in pairs])
        return f"{_spell_variables(self.map.num_dims, self.map.num_symbols)} : ({constraints})"

    __repr__ = __str__
