"""The choices in how a padded op is written, which change no value."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor.shapes import result_shapes
from pyopt.dialects.ub.ops import POISON, PoisonOp
from pyopt.ir import (
    Attribute,
    Mixed,
    Type,
    Value,
)
from pyopt.rewrite import Rewriter


def filler_of(rewriter: Rewriter, padding: Attribute, element: Type) -> Value:
    if padding is POISON:
        return rewriter.value(PoisonOp(element))
    return rewriter.constant(padding, element)


class PadStyle:
    """The style of today's MLIR."""

    def needs_pad(self, operand: Value, box: Sequence[Mixed]) -> bool:
        """Whether an operand that does not grow is padded all the same, for its type."""
        return list(box) != list(operand.type.shape)

    def reuse(self, rewriter: Rewriter, padding: Attribute, element: Type) -> None:
        """Called where an earlier pad serves for an operand."""
        filler_of(rewriter, padding, element)  # It shows in MLIR's output.

    def box(
        self, rewriter: Rewriter, op: LinalgOp, operand: Value, box: Sequence[Mixed]
    ) -> Sequence[Mixed]:
        """The box of an operand that changes, just before its pad is built."""
        return box

    def amounts(self, rewriter: Rewriter, amounts: list[Mixed]) -> list[Mixed]:
        return amounts

    def result_sizes(self, rewriter: Rewriter, op: LinalgOp) -> Sequence[Sequence[Mixed]]:
        return result_shapes(rewriter, op) or []

    def cuts_back(self, output: Value, padded: Value) -> bool:
        """Whether the result for this output is sliced to its old sizes."""
        return True
