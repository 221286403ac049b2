"""Behaviour that ops on tensors and memrefs share. An op opts in by inheriting."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Mixed, Operation, Trait, Value
from pyopt.ir.mixed import merge_mixed
from pyopt.opdef import Op


class SizedByOperands(Operation):
    """An op with one result, and an operand for each of that result's dynamic sizes."""

    @property
    def size_operands(self) -> Sequence[Value]:
        return self.operands

    @property
    def mixed_sizes(self) -> list[Mixed]:
        return merge_mixed(self.results[0].type.shape, self.size_operands)


def verify_size_count(op: Operation, sizes: Sequence[Value]) -> None:
    found, wanted = len(sizes), len(op.results[0].type.dynamic_dims)
    if found != wanted:
        raise op.error(f"incorrect number of dynamic sizes, has {found}, expected {wanted}")


class DimLike(Op, traits=Trait.NO_EFFECTS):
    """`tensor.dim` or `memref.dim`, whose operands are a shaped value and a position."""

    syntax = "{attrs} {source}, {index} : {source.type}"
    result_name = "dim"

    @property
    def position(self) -> int | None:
        """The dimension, if it is a constant within the rank of the source."""
        source, index = self.operands
        position, shape = index.constant_int, getattr(source.type, "shape", ())
        return position if position is not None and 0 <= position < len(shape) else None

    def is_speculatable(self) -> bool:
        return self.position is not None
