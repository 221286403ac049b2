"""The shapes of an op's results, in terms of its operands."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from pyopt.ir import (
    DYNAMIC,
    AffineExpr,
    Mixed,
    Operation,
    Value,
    constant_expr,
    dim_exprs,
    symbol_exprs,
)
from pyopt.opdef.models import Interface

Shapes = Sequence[Sequence[Mixed]]
"""For each result, its sizes."""


class Sizes(ABC):
    """What a model computes sizes with. It builds ops for a pass, and none for an analysis.

    So a model may hand the values that it gets back to these methods, or return them, but must
    not look at what defines them.
    """

    @abstractmethod
    def dim(self, shaped: Value, dim: int) -> Value:
        """One size of a ranked tensor or memref, as a value even if it is static."""

    @abstractmethod
    def apply(self, expr: AffineExpr, operands: Sequence[Mixed]) -> Mixed:
        """The value of an expression. The operands are its dimensions, then its symbols."""

    @abstractmethod
    def index(self, size: Mixed) -> Value:
        """A value as it is, or a number as a value."""

    def of(self, shaped: Value, dim: int) -> Mixed:
        """One size of a ranked tensor or memref, as a number if it is static."""
        size: int = shaped.type.shape[dim]
        return self.dim(shaped, dim) if size == DYNAMIC else size

    def shape(self, shaped: Value) -> list[Mixed]:
        return [self.of(shaped, dim) for dim in range(shaped.type.rank)]

    def shape_before(self, op: Operation, shaped: Value) -> list[Mixed]:
        """Like `shape`, but any new ops go just before `op`."""
        return self.shape(shaped)

    def sum(self, terms: Sequence[Mixed]) -> Mixed:
        return self.apply(sum(dim_exprs(len(terms)), constant_expr(0)), terms)

    def product(self, factors: Sequence[Mixed]) -> Mixed:
        return self.apply(math.prod(symbol_exprs(len(factors)), start=constant_expr(1)), factors)


ShapesModel = Callable[[Any, Sizes], Shapes | None]
ResultShapes: Interface[ShapesModel] = Interface("result_shapes")
"""A model takes the op and a `Sizes`. It returns None if the op cannot tell its shapes."""
