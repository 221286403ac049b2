"""What splitting a reduction needs: its combining op, and the value that this ignores."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pyopt.dialects.arith.enums import OVERFLOW
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.bodies import combiners
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.ir import Attribute, FloatAttr, FloatType, IntegerAttr, IntegralType, Operation, Value
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.support.integers import signed_range

_NO_COMBINER = "Failed to anaysis the reduction operation."  # MLIR's spelling, which tests expect.


def _neutral_float(combiner: Operation, name: str, type_: FloatType) -> Attribute | None:
    if name in ("addf", "mulf"):
        return FloatAttr(float(name == "mulf"), type_)
    if name not in ("maximumf", "minimumf", "maxnumf", "minnumf"):
        return None
    is_maximum, flags, layout = "max" in name, getattr(combiner, "fastmath", ()), type_.format
    if "num" in name and "nnan" not in flags and layout.nan():
        return FloatAttr(-math.nan if is_maximum else math.nan, type_)
    infinity = None if "ninf" in flags else layout.infinity(is_maximum)
    return FloatAttr.from_bits(infinity or layout.largest(is_maximum), type_)


def neutral_element(combiner: Operation) -> Attribute | None:
    """None unless the op's terms may also be combined in any order."""
    name, type_ = combiner.name.removeprefix("arith."), combiner.results[0].type
    if isinstance(type_, FloatType):
        return _neutral_float(combiner, name, type_)
    if not isinstance(type_, IntegralType):
        return None
    least, greatest = signed_range(type_.width)
    numbers = dict.fromkeys(("addi", "ori", "xori", "maxui"), 0)
    numbers |= {"muli": 1, "andi": -1, "minui": -1, "maxsi": least, "minsi": greatest}
    return IntegerAttr(numbers[name], type_) if name in numbers else None


class Reduction:
    """How one output accumulates."""

    def __init__(self, combiner: Operation, neutral: Attribute) -> None:
        self.combiner = combiner
        self.neutral = neutral

    def filled(self, rewriter: Rewriter, blank: Value) -> Operation:
        return rewriter.insert(linalg.fill(rewriter.constant(self.neutral), blank))

    def body(self, inside: Rewriter, elements: Sequence[Value]) -> Sequence[Value]:
        """The body of the op that combines partial results."""
        return inside.insert(self.combiner.rebuilt(elements)).results


def reductions_of(rewriter: Rewriter, op: LinalgOp) -> list[Reduction] | NoMatch:
    """One for each output. In another order a sum may overflow, so this drops overflow flags."""
    if not op.has_tensor_semantics:
        return NoMatch("expected operation to have tensor semantics")
    found = []
    for position in range(len(op.outputs)):
        chain = combiners(op, position) or []
        if len(chain) != 1:
            return NoMatch(f"{_NO_COMBINER} Output {position} is not combined by a single op.")
        if (neutral := neutral_element(chain[0])) is None:
            return NoMatch("Failed to get an identity value for the reduction operation.")
        found.append(Reduction(chain[0], neutral))
    for reduction in found:
        if "overflowFlags" in reduction.combiner.attributes:
            with rewriter.modifying(reduction.combiner):
                reduction.combiner.attributes["overflowFlags"] = OVERFLOW.wrap(())
    return found
