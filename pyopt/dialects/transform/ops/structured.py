"""Ops that change the form of one structured op."""

from __future__ import annotations

from pyopt.dialects.transform.base import is_permutation
from pyopt.dialects.transform.rewriting import RewritingOp, giving, listed
from pyopt.dialects.transform.types import OPS
from pyopt.opdef import (
    attribute,
    result,
)
from pyopt.opdef.attribute_constraints import (
    DENSE_I64S,
)


class GeneralizeOp(RewritingOp, name="transform.structured.generalize"):
    """Turn each named linalg op into a `linalg.generic`."""

    transformed = result(OPS)

    syntax = giving("transformed")


class InterchangeOp(RewritingOp, name="transform.structured.interchange"):
    """Reorder the loops of each `linalg.generic`."""

    iterator_interchange = attribute(
        DENSE_I64S.where("{} whose value is non-negative", lambda order: min((0, *order)) == 0),
        default=(),
        stored=False,
    )
    transformed = result(OPS)

    syntax = (
        "{target} [?iterator_interchange = {iterator_interchange}?] {attrs} : "
        "{signature(target, transformed)}"
    )

    def verify_signature(self) -> None:
        if not is_permutation(self.iterator_interchange):
            raise self.error(
                "expects iterator_interchange to be a permutation, found "
                + listed(self.iterator_interchange)
            )


class DecomposeInterfaceOp(RewritingOp, name="transform.structured.decompose_interface"):
    """Spell each `linalg.softmax` out as generics."""

    transformed = result(OPS)

    syntax = giving("transformed")
