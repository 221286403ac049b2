"""IREE's ops name the dynamic sizes of their tensors, as in `tensor<?xf32>{%n}`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt.ir import Trait, Value
from pyopt.opdef import Op, SameType, operand, result, variadic_operand
from pyopt.opdef.type_constraints import INDEX, RANKED_TENSOR

SOURCE = "{source.type}[?{{{source_dims}}}?]"
RESULT = "{result.type}[?{{{result_dims}}}?]"


class SizedOp(Op):
    """The operands `source_dims` and `result_dims`, where declared, are those dynamic sizes."""

    sizes_of_result: ClassVar[str] = "result_dims"

    @property
    def result_sizes(self) -> Sequence[Value]:
        return getattr(self, self.sizes_of_result, ())

    def verify_signature(self) -> None:
        for name in ("source", "result"):
            if (dims := getattr(self, f"{name}_dims", None)) is not None:
                wanted = len(getattr(self, name).type.dynamic_dims)
                if wanted != len(dims):
                    raise self.error(
                        f"value set has {wanted} dynamic dimensions but only {len(dims)} "
                        "dimension values are attached"
                    )


class SameTensorOp(SizedOp):
    """It gives its source again, and only says something about it to IREE."""

    source = operand(RANKED_TENSOR)
    source_dims = variadic_operand(INDEX)
    result = result(RANKED_TENSOR)

    rules = (SameType("source", "result"),)
    sizes_of_result = "source_dims"


class SameBytesOp(SizedOp, traits=Trait.NO_EFFECTS):
    """It gives the bytes of its source under another type."""

    source = operand(RANKED_TENSOR)
    source_dims = variadic_operand(INDEX)
    result_dims = variadic_operand(INDEX)
    result = result(RANKED_TENSOR)

    syntax = f"{{source}} : {SOURCE} -> {RESULT} {{attributes}}"
