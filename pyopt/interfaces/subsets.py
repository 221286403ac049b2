"""Ops that take a part out of a tensor, or put one into it. `analysis/subsets.py` compares them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from pyopt.interfaces.slices import Window
from pyopt.ir import Operation, Value
from pyopt.opdef.models import Interface
from pyopt.rewrite import Rewriter

OpT = TypeVar("OpT", bound=Operation, covariant=True)


class Subset(Generic[OpT]):
    """A part of the op's `container`."""

    container_position: ClassVar[int] = 0

    def __init__(self, op: OpT) -> None:
        self.op = op

    @property
    def container(self) -> Value:
        """An extraction's source, or an insertion's destination."""
        return self.op.operands[self.container_position]

    @property
    def window(self) -> Window | None:
        """A box that holds the part. None if the part is the whole container."""
        return None

    @property
    def selection(self) -> object:
        """What else decides which elements of the window go where, such as a mask."""
        return None


class Extraction(Subset[OpT]):
    """The op's one result is the part."""

    def round_trips(self, insertion: Insertion[Operation]) -> bool:
        """Whether what is put into this very part may stand for what would be taken out again."""
        return True


class Insertion(Subset[OpT]):
    """The op replaces the part by its `source`. As it stands, the part is the whole container."""

    source_position: ClassVar[int] = 0
    container_position = 1

    @property
    def source(self) -> Value:
        return self.op.operands[self.source_position]

    @property
    def extraction_operands(self) -> Sequence[Value]:
        """The values that `build_extraction` uses."""
        return [self.container]

    def build_extraction(self, rewriter: Rewriter) -> Value | None:
        """The part as it is before the op, as a tensor, if that can be built."""
        return self.container


Subsetting: Interface[type[Subset[Any]]] = Interface("subsets")
"""A model is an `Extraction` or an `Insertion`."""


def subset_of(op: Operation | None) -> Subset[Operation] | None:
    model = Subsetting.model_of(op) if op is not None else None
    return model(op) if model else None


def extraction_of(op: Operation | None) -> Extraction[Operation] | None:
    subset = subset_of(op)
    return subset if isinstance(subset, Extraction) else None


def insertion_of(op: Operation | None) -> Insertion[Operation] | None:
    subset = subset_of(op)
    return subset if isinstance(subset, Insertion) else None
