"""`vector.print`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.vector.common import PUNCTUATION
from pyopt.ir import Effect, FloatType, IntegralType, VectorType
from pyopt.opdef import Holds, Op, attribute, optional_attribute, optional_operand
from pyopt.opdef.attribute_constraints import STRING_ATTR
from pyopt.opdef.type_constraints import ANY


class PrintOp(Op, name="vector.print"):
    """Write a value, a string or punctuation to standard output."""

    source = optional_operand(
        ANY.where("", lambda t: isinstance(t, VectorType | IntegralType | FloatType))
    )
    punctuation = attribute(PUNCTUATION, default="newline")
    string_literal = optional_attribute(STRING_ATTR, key="stringLiteral")

    syntax = (
        "[?{source} : {source.type}?] [?str {string_literal}?] [?punctuation {punctuation}?] "
        "{attrs}"
    )
    rules = (
        Holds(
            lambda op: (
                op.string_literal is None or (op.source is None and op.punctuation == "newline")
            ),
            "failed to verify that `source` or `punctuation` are not set when printing strings",
        ),
    )

    def own_effects(self) -> Sequence[Effect]:
        return (Effect("write"),)
