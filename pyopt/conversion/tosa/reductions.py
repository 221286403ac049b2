"""Lowers reductions and Fourier transforms to linalg."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Final

from pyopt.conversion.tosa import common
from pyopt.conversion.tosa.common import constant, fill, filled, generic, loop_index, resized, unfit
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.index import ops as index
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.primitives import ReduceOp as LinalgReduceOp
from pyopt.dialects.math.ops import CosOp, SinOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tosa.base import ignores_nan
from pyopt.dialects.tosa.ops.reductions import ArgMaxOp, AxisOp, FFT2dOp, FourierOp, ReduceOp
from pyopt.ir import BF16, F32, I1, I32, I64, AffineMap, FloatType, Mixed, Value
from pyopt.ir.mixed import fold_mixed
from pyopt.opdef import Op
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.scalars.formulas import Term

# What combines floats, what combines integers, and what it starts from. A boolean stands for the
# least or the greatest number.
_REDUCTIONS: Final[dict[str, tuple[type[Op] | None, type[Op], int]]] = {
    "tosa.reduce_all": (None, arith.AndIOp, 1),
    "tosa.reduce_any": (None, arith.OrIOp, 0),
    "tosa.reduce_max": (arith.MaximumFOp, arith.MaxSIOp, False),
    "tosa.reduce_min": (arith.MinimumFOp, arith.MinSIOp, True),
    "tosa.reduce_product": (arith.MulFOp, arith.MulIOp, 1),
    "tosa.reduce_sum": (arith.AddFOp, arith.AddIOp, 0),
}
_OF_BOOLEANS: Final[dict[type[Op], type[Op]]] = {
    arith.MaxSIOp: arith.MaxUIOp,
    arith.MinSIOp: arith.MinUIOp,
}


def _kept_axes(op: AxisOp) -> list[int]:
    return [axis for axis in range(op.input.type.rank) if axis != op.axis]


def _kept_sizes(op: AxisOp, rewriter: Rewriter) -> list[Mixed]:
    shape, axes = op.input.type.shape, _kept_axes(op)
    return common.sizes_from(rewriter, [shape[a] for a in axes], *[(op.input, a) for a in axes])


def _reduce(op: ReduceOp, rewriter: Rewriter, inits: list[Value], body: common.Body) -> list[Value]:
    inputs = [op.input] * len(inits)
    region = common.region_for(rewriter, inputs + inits, body)
    types = [init.type for init in inits]
    return rewriter.insert(LinalgReduceOp(inputs, inits, [op.axis], types, region)).results


@pattern(ReduceOp)
def lower_reduction(op: ReduceOp, rewriter: Rewriter) -> Outcome:
    element = op.input.type.scalar
    of_floats, of_integers, start = _REDUCTIONS[op.name]
    combine = of_floats if isinstance(element, FloatType) else of_integers
    if unfit(op) or combine is None or (of_floats is None and element is not I1):
        return unfit(op) or NoMatch("its elements are not booleans")
    if element is I1:
        combine = _OF_BOOLEANS.get(combine, combine)
    sizes = _kept_sizes(op, rewriter)
    total = F32 if element is BF16 and combine is arith.AddFOp else element
    first = common.extremum_start(op.input, total, start) if isinstance(start, bool) else start
    init = filled(rewriter, sizes, total, first)

    def skip_nans(x: Term, _: Term, so_far: Term, all_nan: Term) -> Sequence[Term]:
        combined, is_nan = x.to(combine, so_far), x.test("uno", x)
        return is_nan.choose(so_far, combined), all_nan & is_nan

    if ignores_nan(op):
        inits = [init, fill(rewriter, constant(rewriter, 1, I1), sizes)]
        result, all_nan = _reduce(op, rewriter, inits, skip_nans)
        choices = [all_nan, fill(rewriter, constant(rewriter, math.nan, total), sizes), result]
        empty = tensor.empty(rewriter, sizes, total)
        result = rewriter.value(linalg.named_op("linalg.select", choices, [empty]))
    else:
        (result,) = _reduce(op, rewriter, [init], lambda x, y: resized(x, total).to(combine, y))
    if total is not element:
        empty = tensor.empty(rewriter, sizes, element)
        (result,) = generic(rewriter, [result], [empty], (), lambda x, _: resized(x, element))
    groups = [[axis] for axis in _kept_axes(op)]
    if groups:
        joined = min(op.axis, len(groups) - 1)
        groups[joined] = [joined, joined + 1]
    (shape,) = op.inferred_shapes()
    expanded = tensor.expand_shape(rewriter, result, groups, result.type.with_shape(shape))
    return rewriter.replace(op, tensor.cast(rewriter, expanded, op.output.type))


@pattern(ArgMaxOp)
def lower_argmax(op: ArgMaxOp, rewriter: Rewriter) -> Outcome:
    if refusal := unfit(op):
        return refusal
    element, rank, sizes = op.input.type.scalar, op.input.type.rank, _kept_sizes(op, rewriter)
    positions = filled(rewriter, sizes, op.output.type.scalar, 0)
    greatest = filled(rewriter, sizes, element, common.extremum_start(op.input, element, False))

    def body(x: Term, best_at: Term, best: Term) -> Sequence[Term]:
        here = loop_index(x, op.axis).cast(arith.IndexCastOp, best_at.scalar)
        if x.is_float and not ignores_nan(op):
            wins = x.test("ugt", best) & best.test("ord", best)
        else:
            wins = x.test("ogt" if x.is_float else "ugt" if element is I1 else "sgt", best)
        new_best = wins.choose(x, best)
        return wins.choose(here, best_at), new_best

    maps = [AffineMap.identity(rank), *[AffineMap.of_dims(rank, _kept_axes(op))] * 2]
    result, _ = generic(rewriter, [op.input], [positions, greatest], maps, body)
    return rewriter.replace(op, tensor.cast(rewriter, result, op.output.type))


def _as_float(term: Term, element: Any) -> Term:
    whole = term.cast(arith.IndexCastUIOp, I64 if element.width > 32 else I32)
    return whole.cast(arith.UIToFPOp, element)


@pattern(FourierOp)
def lower_fourier_transform(op: FourierOp, rewriter: Rewriter) -> Outcome:
    """As the sums that define it, which takes quadratic time."""
    if refusal := unfit(op):
        return refusal
    element, sizes = op.input_real.type.scalar, tensor.mixed_sizes(rewriter, op.input_real)
    if not isinstance(op, FFT2dOp):
        one, two = rewriter.constant(1), rewriter.constant(2)
        half = rewriter.fold(arith.DivUIOp(rewriter.index(sizes[2]), two))
        sizes[2] = fold_mixed(rewriter.fold(arith.AddIOp(half, one)))
    sums = [filled(rewriter, sizes, element, 0) for _ in op.results]
    image = [Term(rewriter, tensor.dim_value(rewriter, op.input_real, axis)) for axis in (1, 2)]
    turn = constant(rewriter, math.tau, element)
    lengths = [_as_float(size, element) for size in image]

    def body(real: Term, *rest: Term) -> Sequence[Term]:
        *imaginary, real_sum, imaginary_sum = rest
        to_y, to_x, y, x = (loop_index(real, loop) for loop in (1, 2, 3, 4))
        steps = [y.to(index.MulOp, to_y), x.to(index.MulOp, to_x)]
        steps = [step.to(index.RemUOp, size) for step, size in zip(steps, image, strict=True)]
        down, across = (_as_float(step, element) for step in steps)
        share = down / lengths[0] + across / lengths[1]
        angle = Term(real.rewriter, turn.value) * share
        if isinstance(op, FFT2dOp) and op.inverse:
            angle *= -1
        cos, sin = angle.to(CosOp), angle.to(SinOp)
        if not imaginary:
            along, aside = real * cos, real * sin
            return real_sum + along, imaginary_sum - aside
        along, aside = real * cos + imaginary[0] * sin, imaginary[0] * cos - real * sin
        return real_sum + along, imaginary_sum + aside

    maps = [AffineMap.of_dims(5, (0, 3, 4))] * len(op.operands) + [
        AffineMap.of_dims(5, range(3))
    ] * 2
    results = zip(generic(rewriter, op.operands, sums, maps, body), op.result_types, strict=True)
    return rewriter.replace(op, [tensor.cast(rewriter, *pair) for pair in results])


PATTERNS: Final = (lower_reduction, lower_argmax, lower_fourier_transform)
