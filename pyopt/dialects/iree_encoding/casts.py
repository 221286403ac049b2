"""What the ops that set and unset an encoding share between IREE's two dialects."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from pyopt.interfaces.shapes import KnowsResultShapes
from pyopt.ir import Mixed, Trait, sizes_agree
from pyopt.opdef import Op, operand, result
from pyopt.opdef.type_constraints import RANKED_TENSOR

if TYPE_CHECKING:
    from pyopt.rewrite import Rewriter


class EncodingCast(Op, KnowsResultShapes, traits=Trait.PURE):
    """The same elements, with an encoding added or removed."""

    source = operand(RANKED_TENSOR)
    result = result(RANKED_TENSOR)

    sets_encoding: ClassVar[bool]

    def verify_signature(self) -> None:
        name, types = (
            self.name.partition(".")[2],
            {"source": self.source.type, "result": self.result.type},
        )
        plain, encoded = ("source", "result") if self.sets_encoding else ("result", "source")
        if types[plain].encoding is not None:
            raise self.error(f"{plain} of {name} op cannot have a tensor encoding")
        if types[encoded].encoding is None:
            raise self.error(f"{encoded} of {name} op expected to have a valid tensor encoding")
        if not sizes_agree(self.source.type.shape, self.result.type.shape):
            raise self.error("expected to preserve the logical shape of the tensor")
        if self.source.type.element_type is not self.result.type.element_type:
            raise self.error("expected to preserve the element type of the tensor")

    def result_shapes(self, rewriter: Rewriter) -> list[list[Mixed]] | None:
        from pyopt.dialects.tensor.builders import mixed_sizes

        with rewriter.before(self):
            return [mixed_sizes(rewriter, self.source)]
