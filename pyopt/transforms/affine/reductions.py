"""Recognizes the values that an `affine.for` carries only to combine others into them."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.vector.builders import COMBINING_KINDS
from pyopt.ir import Attribute, Operation, Value
from pyopt.rewrite import NoMatch, number_like
from pyopt.support.integers import signed_range


class Reduction(NamedTuple):
    """`combiner` joins `value` into what the loop carries. `kind` is as in `vector.reduction`."""

    kind: str
    combiner: Operation
    value: Value

    def neutral(self, type_: Any) -> Attribute:
        least, greatest = signed_range(type_.scalar.width)
        integers = {"mul": 1, "and": -1, "minui": -1, "minsi": greatest, "maxsi": least}
        floats = {"minimumf": math.inf, "maximumf": -math.inf}
        floats |= {"minnumf": math.nan, "maxnumf": -math.nan}
        return number_like((integers | floats).get(self.kind, 0), type_)

    def is_neutral(self, value: Value) -> bool:
        return value.constant is self.neutral(value.type)


def reductions_of(loop: AffineForOp) -> list[Reduction] | NoMatch:
    found = []
    for carried, yielded in zip(loop.iter_args, loop.yielded, strict=True):
        op = yielded.op
        is_alone = carried.has_one_use and yielded.has_one_use
        if op is None or type(op) not in COMBINING_KINDS or op not in carried.users or not is_alone:
            return NoMatch("the loop carries a value that is not a reduction")
        other = op.operands[op.operands[0] is carried]
        found.append(Reduction(COMBINING_KINDS[type(op)], op, other))
    return found
