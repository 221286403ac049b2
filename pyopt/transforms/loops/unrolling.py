"""Unrolls `scf.for` and `affine.for` by a factor."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.analysis.value_bounds import provably_at_most
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.scf.editing import split_loop
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.interfaces.control_editing import replace_with_block
from pyopt.interfaces.structured_control import CountedLoop
from pyopt.ir import AffineMap, Value, dim_expr
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.support.integers import ceil_div, fits_int64
from pyopt.transforms.affine import loops as affine


def unroll(rewriter: Rewriter, loop: ForOp | AffineForOp, factor: int) -> Outcome:
    """Repeat the body `factor` times, leaving any other iterations to a second loop.

    A loop that is left with one iteration is replaced by its body.
    """
    if factor < 1:
        return NoMatch("the factor is not positive")
    if loop.body.first is loop.body.last and (factor > 1 or isinstance(loop, ForOp)):
        return REWRITTEN
    with rewriter.before(loop):
        if isinstance(loop, ForOp):
            return _unroll_scf(rewriter, loop, factor)
        return _unroll_affine(rewriter, loop, factor)


def _repeat_body(
    rewriter: Rewriter, loop: CountedLoop, factor: int, counter_at: Callable[[int], Value]
) -> None:
    *work, last = loop.body.ops
    counter, original, carried = loop.induction_var, loop.yielded, loop.yielded
    with rewriter.before(last):
        rewriter.loc = loop.loc
        for copy in range(1, factor):
            mapping = dict(zip(loop.iter_args, carried, strict=True))
            if counter.users:
                mapping[counter] = counter_at(copy)
            for op in work:
                rewriter.clone(op, mapping)
            carried = [mapping.get(value, value) for value in original]
    with rewriter.modifying(last):
        last.set_operands(carried)


def _inline_if_single(rewriter: Rewriter, loop: ForOp) -> Outcome:
    if loop.trip_count != 1:
        return REWRITTEN
    return replace_with_block(rewriter, loop, loop.body, [loop.lower_bound, *loop.init_args])


def _dynamic_split(rewriter: Rewriter, loop: ForOp, factor: int) -> tuple[Value, Value]:
    """Where the last whole group of iterations ends, and the step between groups."""
    (lower, upper, step), emit = loop.operands[:3], rewriter.value
    if loop.unsigned_cmp:
        upper = emit(arith.MaxUIOp(upper, lower))
    elif not provably_at_most(lower, upper):
        upper = emit(arith.MaxSIOp(upper, lower))
    span = emit(arith.SubIOp(upper, lower))
    slack = emit(arith.SubIOp(step, rewriter.constant(1, step.type)))
    count = emit(arith.DivUIOp(emit(arith.AddIOp(span, slack)), step))
    copies = rewriter.constant(factor, step.type)
    grouped = emit(arith.SubIOp(count, emit(arith.RemSIOp(count, copies))))
    split = emit(arith.AddIOp(lower, emit(arith.MulIOp(grouped, step))))
    return split, emit(arith.MulIOp(step, copies))


def _unroll_scf(rewriter: Rewriter, loop: ForOp, factor: int) -> Outcome:
    step, type_ = loop.step, loop.step.type
    first, stop, stride = map(loop.number, loop.operands[:3])
    if factor == 1 or loop.trip_count == 0:
        return _inline_if_single(rewriter, loop)
    if (
        not 0
        < (1 if stride is None else stride) * factor
        < 1 << type_.width - (not loop.unsigned_cmp)
    ):
        return NoMatch("the unrolled step is not a positive number of the loop's type")
    split: Value | None
    if first is None or stop is None or stride is None:
        split, new_step = _dynamic_split(rewriter, loop, factor)
    else:
        end = first + ceil_div(stop - first, stride) // factor * factor * stride
        split = rewriter.constant(end, type_) if end < stop else None
        new_step = rewriter.constant(stride * factor, type_)
    if split is not None:
        _inline_if_single(rewriter, split_loop(rewriter, loop, split))
    with rewriter.modifying(loop):
        loop.step = new_step

    def counter_at(copy: int) -> Value:
        offset = rewriter.value(arith.MulIOp(step, rewriter.constant(copy, type_)))
        return rewriter.value(arith.AddIOp(loop.induction_var, offset))

    _repeat_body(rewriter, loop, factor, counter_at)
    return _inline_if_single(rewriter, loop)


def _unroll_affine(rewriter: Rewriter, loop: AffineForOp, factor: int) -> Outcome:
    step = loop.step
    if len(loop.lower_bound_map.results) != 1:
        return NoMatch("the lower bound is a maximum")
    if step <= 0 or not fits_int64(step * factor):
        return NoMatch("the unrolled step is not a positive index")
    count = affine.constant_trip_count(loop)
    if factor > 1 and count is not None and count < factor:
        return NoMatch("the loop has fewer iterations than the factor")
    if not affine.is_multiple_of(loop, factor):
        if len(loop.upper_bound_map.results) != 1:
            return NoMatch("the upper bound is a minimum, which the factor may not divide")
        affine.add_remainder_loop(rewriter, loop, factor)
    with rewriter.modifying(loop):
        loop.step = step * factor

    def counter_at(copy: int) -> Value:
        shifted = AffineMap(1, 0, [dim_expr(0) + copy * step])
        return rewriter.value(AffineApplyOp(shifted, [loop.induction_var]))

    _repeat_body(rewriter, loop, factor, counter_at)
    affine.inline_if_single(rewriter, loop)
    return REWRITTEN
