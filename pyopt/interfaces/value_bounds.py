"""What an op guarantees of the indices that it computes, and of its results' sizes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from pyopt.ir import AffineExpr, AffineMap, Mixed, Value
from pyopt.opdef.models import Interface


class Facts(ABC):
    """What a model states its facts to. Index arithmetic is taken not to overflow."""

    # Expressions, which combine with `+`, `-`, `*`, `//`, `%` and `ceildiv`.

    @abstractmethod
    def of(self, item: Mixed) -> AffineExpr:
        """The expression that stands for an index."""

    @abstractmethod
    def size(self, shaped: Value, dim: int) -> AffineExpr:
        """The expression that stands for one size of a tensor or memref."""

    @abstractmethod
    def minimum(self, choices: Sequence[AffineExpr]) -> AffineExpr: ...

    @abstractmethod
    def maximum(self, choices: Sequence[AffineExpr]) -> AffineExpr: ...

    @abstractmethod
    def one_of(self, choices: Sequence[AffineExpr]) -> AffineExpr: ...

    def results(self, map_: AffineMap, operands: Sequence[Mixed]) -> list[AffineExpr]:
        inputs = [self.of(operand) for operand in operands]
        dims, symbols = inputs[: map_.num_dims], inputs[map_.num_dims :]
        return [result.substitute(dims, symbols) for result in map_.results]

    # Statements.

    @abstractmethod
    def equal(self, value: Value, expr: AffineExpr) -> None:
        """Define a value. It is ignored unless that is an index, since other integers wrap."""

    @abstractmethod
    def at_most(self, lhs: AffineExpr | int, rhs: AffineExpr | int) -> None:
        """State that `lhs <= rhs`."""

    @abstractmethod
    def same_shape(self, shaped: Value, source: Value) -> None:
        """State that a result, or a region's argument, has the sizes of another value."""


ValueBounds: Interface[Callable[[Any, Facts], None]] = Interface("value_bounds")
"""A model takes the op and `Facts`. It is asked about the op's results and region arguments.

It need not repeat what the op says as a loop, by its destinations, or in its result shapes.
"""
