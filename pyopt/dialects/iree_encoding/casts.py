"""What the ops that set and unset an encoding share between IREE's two dialects."""

from __future__ import annotations

from typing import ClassVar

from pyopt.ir import Trait, sizes_agree
from pyopt.opdef import Op, operand, result
from pyopt.opdef.type_constraints import RANKED_TENSOR


class EncodingCast(Op, traits=Trait.PURE):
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
