"""Coalescing and unroll-and-jam of `scf.for` nests."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from pyopt.analysis.extents import is_allocated_size
from pyopt.analysis.value_bounds import provably_at_most
from pyopt.dialects.affine.builders import folded_apply, folded_max
from pyopt.dialects.affine.ops.indices import AffineDelinearizeIndexOp
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.arith.integer_arithmetic import fits
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.interfaces.control_editing import replace_with_block
from pyopt.ir import INDEX, AffineMap, Mixed, Value, dim_expr, fold_mixed, symbol_exprs
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.limits import UNROLLED_OPS
from pyopt.transforms.loops.dependences import broken_within
from pyopt.transforms.loops.jamming import jam, jammed_loops, overtaking
from pyopt.transforms.loops.lowering import inline_if_trivial

_A, _B, _C = symbol_exprs(3)


@explained
def unroll_and_jam(rewriter: Rewriter, loop: ForOp, factor: int) -> Outcome:
    """A factor above the number of iterations stands for that number."""
    count, step, type_ = loop.trip_count, loop.number(loop.step), loop.step.type
    if factor == 1:
        return REWRITTEN
    if any(loop.defines(bound) for each in jammed_loops(loop) for bound in each.operands[:3]):
        return NoMatch("the bounds of an inner loop are computed inside this one")
    if loop.results:
        return NoMatch("the loop carries values")
    if count is None or step is None or (count > factor and count % factor):
        return NoMatch("the number of iterations is not a constant that the factor divides")
    factor = min(factor, count)
    if not count or loop.body.first is loop.body.last:
        return REWRITTEN
    if not fits(step * factor, type_.width, not loop.unsigned_cmp):
        return NoMatch("the unrolled step is not a number of the loop's type")
    if factor * len(loop.region.walk()) > UNROLLED_OPS:
        return NoMatch(f"the body would have more than {UNROLLED_OPS} ops")
    reordering = overtaking(loop, factor, step)
    if reordering and (reason := broken_within(loop, reordering)):
        return NoMatch(reason)
    with rewriter.before(loop), rewriter.modifying(loop):
        loop.step = rewriter.fold(arith.MulIOp(loop.step, rewriter.constant(factor, type_)))

    def counter_at(copy: int) -> Value:
        return rewriter.fold(
            arith.AddIOp(loop.induction_var, rewriter.constant(step * copy, type_))
        )

    inline_if_trivial(rewriter, jam(rewriter, loop, factor, counter_at))
    return REWRITTEN


class _IndexMath:
    """The arithmetic of coalescing, in affine ops."""

    def __init__(self, rewriter: Rewriter, loop: ForOp) -> None:
        self.rewriter, self.type = rewriter, loop.step.type

    def value(self, item: Mixed) -> Value:
        return item if isinstance(item, Value) else self.rewriter.constant(item, self.type)

    def normalized(self, lower: Value, upper: Value, step: Value) -> Sequence[Mixed]:
        return 0, folded_apply(self.rewriter, (_B - _A).ceildiv(_C), [lower, upper, step]), 1

    def clamped(self, count: Mixed) -> Mixed:
        return folded_max(self.rewriter, AffineMap(0, 1, [_A, 0]), [count])

    def scaled(self, counter: Value, lower: Value, step: Value) -> Mixed:
        return folded_apply(self.rewriter, dim_expr(0) * _B + _A, [counter, lower, step])

    def product(self, counts: Sequence[Value]) -> Mixed:
        total: Mixed = 1
        for count in counts:
            total = folded_apply(self.rewriter, _A * _B, [total, count])
        return total

    def digits(self, counter: Value, counts: Sequence[Value]) -> list[Value]:
        return self.rewriter.insert(
            AffineDelinearizeIndexOp.build(counter, list(map(fold_mixed, counts)))
        ).results


class _IntegerMath(_IndexMath):
    """The same in arith ops, for loops over other integers."""

    def normalized(self, lower: Value, upper: Value, step: Value) -> Sequence[Mixed]:
        if (lower.constant_int, step.constant_int) == (0, 1):
            return lower, upper, step
        if lower.constant_int != 0:
            upper = self.rewriter.fold(arith.SubIOp(upper, lower))
        if step.constant_int != 1:
            upper = self.rewriter.fold(arith.CeilDivSIOp(upper, step))
        return 0, upper, 1

    def clamped(self, count: Mixed) -> Mixed:
        return self.rewriter.value(arith.MaxSIOp(self.value(count), self.value(0)))

    def scaled(self, counter: Value, lower: Value, step: Value) -> Mixed:
        if step.constant_int != 1:
            counter = self.rewriter.value(arith.MulIOp(counter, step))
        return (
            self.rewriter.value(arith.AddIOp(counter, lower))
            if lower.constant_int != 0
            else counter
        )

    def product(self, counts: Sequence[Value]) -> Mixed:
        total, *others = [count for count in counts if count.constant_int != 1] or [self.value(1)]
        for count in others:
            total = self.rewriter.value(arith.MulIOp(total, count))
        return total

    def digits(self, counter: Value, counts: Sequence[Value]) -> list[Value]:
        first = next((at for at, each in enumerate(counts) if each.constant_int != 1), len(counts))
        leading, digits = [self.value(0) for _ in range(first)], []
        for count in reversed(counts[first + 1 :]):
            if count.constant_int == 1:
                digits.append(self.value(0))
            else:
                digits.append(self.rewriter.value(arith.RemSIOp(counter, count)))
                counter = self.rewriter.value(arith.DivSIOp(counter, count))
        return [*leading, counter, *reversed(digits)][: len(counts)]


def _why_not_coalesce(band: Sequence[ForOp]) -> str | None:
    type_, counts = band[0].step.type, [loop.trip_count for loop in band]
    if any(loop.unsigned_cmp or loop.step.type is not type_ for loop in band):
        return "a loop is unsigned, or counts in another type"
    if 0 in counts:
        return "a loop never runs"
    if not all(argument.has_one_use for loop in band[:-1] for argument in loop.iter_args):
        return "the body uses a value that an outer loop carries"
    if None in counts:
        return None if type_.width >= INDEX.width else "the number of iterations may overflow"
    spans = [
        (loop.number(loop.upper_bound) or 0) - (loop.number(loop.lower_bound) or 0) for loop in band
    ]
    if not all(
        fits(number, type_.width, True) for number in (math.prod(filter(None, counts)), *spans)
    ):
        return "the number of iterations overflows"
    return None


def _coalesce(rewriter: Rewriter, band: Sequence[ForOp]) -> Outcome:
    if reason := _why_not_coalesce(band):
        return NoMatch(reason)
    outer, body = band[0], band[-1].body
    maths = (_IndexMath if outer.step.type is INDEX else _IntegerMath)(rewriter, outer)
    # The product of two negative counts would run a nest that is empty.
    doubtful = [
        loop
        for loop in band
        if loop.trip_count is None and not provably_at_most(loop.lower_bound, loop.upper_bound)
        if loop.lower_bound.constant_int != 0 or not is_allocated_size(loop.upper_bound, outer)
    ]
    for loop in band:
        rewriter.before(outer)
        lower, _, step = loop.operands[:3]
        start, count, stride = maths.normalized(*loop.operands[:3])
        bounds = (
            start,
            maths.clamped(count) if loop in doubtful and len(doubtful) > 1 else count,
            stride,
        )
        rewriter.set_operands(loop, [*map(maths.value, bounds), *loop.init_args])
        if (lower.constant_int, step.constant_int) != (0, 1):
            counter, users = loop.induction_var, set(loop.induction_var.users)
            rewriter.at_start(body)
            scaled = maths.value(maths.scaled(counter, lower, step))
            rewriter.replace_uses(counter, scaled, users.__contains__)
    counts, users = [loop.upper_bound for loop in band], set(outer.induction_var.users)
    rewriter.before(outer)
    rewriter.set_operand(outer, 1, maths.value(maths.product(counts)))
    rewriter.at_start(body)
    digits = maths.digits(outer.induction_var, counts)
    rewriter.replace_uses(outer.induction_var, digits[0], users.__contains__)
    for loop, digit in zip(band[:0:-1], reversed(digits), strict=False):
        replace_with_block(rewriter, loop, loop.body, [digit, *loop.init_args])
    return REWRITTEN


def _can_merge(band: Sequence[ForOp]) -> bool:
    """Whether all bounds are known before the band, and each loop hands on what it carries."""
    return all(
        not any(map(band[0].defines, inner.operands[:3]))
        and (outer.iter_args, outer.yielded) == (inner.init_args, inner.results)
        for outer, inner in pairwise(band)
    )


@explained
def coalesce_nest(rewriter: Rewriter, loop: ForOp) -> Outcome:
    """Merge each band of a perfect nest that can be one loop. `loop` itself remains."""
    nest, outcomes = [loop], []
    while isinstance(inner := nest[-1].body.first, ForOp) and inner.next is inner.block.last:
        nest.append(inner)
    while len(nest) > 1:
        start = next(at for at in range(len(nest)) if _can_merge(nest[at:]))
        if start < len(nest) - 1:
            with rewriter.before(loop):
                outcomes.append(_coalesce(rewriter, nest[start:]))
        del nest[start:]
    if REWRITTEN in outcomes:
        return REWRITTEN
    return outcomes[0] if outcomes else NoMatch("no perfectly nested loop has independent bounds")
