"""Turns a perfect nest of `affine.for` loops into one loop."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.ops.control import SYMBOL_IDENTITY, AffineForOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineMaxOp, AffineMinOp
from pyopt.dialects.affine.scopes import affine_scope, is_valid_symbol
from pyopt.interfaces.control_editing import replace_with_block
from pyopt.ir import AffineExpr, AffineMap, Value, dim_expr, symbol_expr
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.affine.loops import may_run_backwards, perfect_nest

_INDEX, _SIZE = dim_expr(0), symbol_expr(0)


def _coalesce(rewriter: Rewriter, band: Sequence[AffineForOp]) -> Outcome:
    outer, scope = band[0], affine_scope(band[0])
    if any(loop.step != 1 or loop.lower_bound_map.single_constant != 0 for loop in band):
        return NoMatch("a loop does not count from 0 in steps of 1")
    if any(loop.yielded != list(loop.iter_args) for loop in band):
        return NoMatch("a loop carries values that change")
    if not all(is_valid_symbol(value, scope) for loop in band for value in loop.upper[1]):
        return NoMatch("a bound is not an affine symbol, so their product would not be affine")

    def apply(expr: AffineExpr, index: Value, size: Value) -> Value:
        return rewriter.value(AffineApplyOp(AffineMap(1, 1, [expr]), [index, size]))

    # The product of two negative bounds would run a nest that is empty.
    doubtful = [loop for loop in band if may_run_backwards(loop, outer)][1:]
    sizes: list[Value] = []
    products: list[Value] = []
    with rewriter.before(outer):
        for loop in band:
            is_plain = len(loop.upper_bound_map.results) == 1
            size = rewriter.value((AffineApplyOp if is_plain else AffineMinOp)(*loop.upper))
            if loop in doubtful:
                size = rewriter.value(AffineMaxOp(AffineMap(0, 1, [_SIZE, 0]), [size]))
            products.append(apply(_INDEX * _SIZE, products[-1], size) if sizes else size)
            sizes.append(size)
        with rewriter.modifying(outer):
            outer.upper = SYMBOL_IDENTITY, products[-1:]
        rewriter.at_start(outer.body)
        rest, users, counters = outer.induction_var, set(outer.induction_var.users), []
        for size in reversed(sizes[1:]):
            counters.append(apply(_INDEX % _SIZE, rest, size))
            rest = apply(_INDEX // _SIZE, rest, size)
    rewriter.replace_uses(outer.induction_var, rest, users.__contains__)
    for loop, counter in zip(reversed(band), counters, strict=False):
        replace_with_block(rewriter, loop, loop.body, [counter, *loop.inits])
    return REWRITTEN


@explained
def coalesce_nest(rewriter: Rewriter, loop: AffineForOp) -> Outcome:
    """Merge each band of the nest whose bounds are known before it. `loop` itself remains."""
    nest, outcomes = perfect_nest(loop), []
    while len(nest) > 1:
        start = next(
            at
            for at, outer in enumerate(nest)
            if not any(outer.defines(value) for each in nest[at:] for value in each.operands)
        )
        if start < len(nest) - 1:
            outcomes.append(_coalesce(rewriter, nest[start:]))
        del nest[start:]
    if REWRITTEN in outcomes:
        return REWRITTEN
    return outcomes[0] if outcomes else NoMatch("no perfectly nested loop has independent bounds")
