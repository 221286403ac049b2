"""Recognizes the body of a structured op as a reduction, and reduces whole arrays."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import numpy as np

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.interp.machine import Machine
from pyopt.interp.noise import finite_size
from pyopt.interp.numbers import Data, float_limits, round_to, widened, width_of, wrap
from pyopt.interp.ops.combining import ORDER_FREE, combine
from pyopt.interp.values import Array, any_of, joined
from pyopt.ir import Operation, Type, Value

_IN_ORDER: Final = {"arith.addf": np.add, "arith.mulf": np.multiply}
_PRODUCT_UNDER: Final = {"arith.addf": "arith.mulf", "arith.addi": "arith.muli"}
_EXACT_IN_DOUBLE: Final = 1 << 53


def _is_plain(op: Operation) -> bool:
    """Whether no flag of the op can make poison."""
    flags = {*getattr(op, "overflow", ()), *getattr(op, "fastmath", ())}
    return flags.isdisjoint(("nsw", "nuw", "nnan", "ninf"))


def combiners(op: LinalgOp) -> list[tuple[Operation, Value]] | None:
    """For each output, the op that adds a term to it and that term, if nothing else reads it."""
    found = []
    for total, yielded in zip(op.body.arguments[op.num_inputs :], op.yielded, strict=False):
        step = yielded.op
        if not (
            step is not None
            and (step.name in ORDER_FREE or step.name in _IN_ORDER)
            and total in step.operands
            and total.has_one_use
            and yielded.has_one_use
            and _is_plain(step)
        ):
            return None
        found.append((step, step.operands[step.operands[0] is total]))
    return found if len(found) == len(op.outputs) else None


def product_under(step: Operation, term: Value) -> Operation | None:
    """The multiplication, if `step` sums products."""
    product = term.op
    if product is None or product.parent is not step.parent or not term.has_one_use:
        return None
    is_product = product.name == _PRODUCT_UNDER.get(step.name) and _is_plain(product)
    return product if is_product else None


def reduce_terms(
    machine: Machine, name: str, type_: Type, total: Array, terms: Array, axes: Sequence[int]
) -> Array:
    """Combine `total`, which has size 1 along `axes`, with the terms in row-major order."""
    kept = [axis for axis in range(len(total.shape)) if axis not in axes]
    rows = terms.moved(lambda data: data.transpose(*kept, *axes).reshape(total.data.size, -1))
    rows = joined([total.reshaped([-1, 1]), rows], np.hstack)
    if name not in _IN_ORDER:
        while (count := rows.shape[1]) > 1:
            half = count // 2
            left, right = rows.read(np.s_[:, :half]), rows.read(np.s_[:, half : 2 * half])
            pairs = combine(name, type_, left, right)
            rows = joined([pairs, rows.read(np.s_[:, 2 * half :])], np.hstack)
        return rows.reshaped(total.shape)
    data = _IN_ORDER[name].accumulate(rows.data, axis=1, dtype=rows.data.dtype)[:, -1]
    result = Array(data, None if rows.poison is None else rows.poison.any(axis=1))
    if machine.noise:
        sizes = finite_size(rows.data)
        if name == "arith.addf":
            magnitude, summed = sizes.sum(axis=1), [rows.data]
        else:
            magnitude = np.where(_may_leave_range(sizes, data), np.inf, finite_size(data))
            summed = []
        result = machine.noise.disturb_sum(result, magnitude, rows.shape[1], summed)
    return result.reshaped(total.shape)


def _may_leave_range(sizes: Data, product: Data) -> Data:
    """Whether some order of multiplying each row overflows or underflows."""
    limits, factors = float_limits(product.dtype), np.where(sizes == 0, 1, sizes)
    largest, least = np.maximum(factors, 1).prod(axis=1), np.minimum(factors, 1).prod(axis=1)
    return (largest > float(limits.max)) | (least < float(limits.tiny))


def _sum_products(lhs: Data, rhs: Data, extents: Sequence[int], axes: Sequence[int]) -> Data:
    """Each side has an axis for each loop, of size 1 where it does not vary."""
    loops = [[loop for loop, size in enumerate(side.shape) if size > 1] for side in (lhs, rhs)]
    varying = {*loops[0], *loops[1]}
    kept = sorted(varying.difference(axes))
    sums = np.einsum(lhs.squeeze(), loops[0], rhs.squeeze(), loops[1], kept, optimize=True)
    repeats = math.prod(extents[axis] for axis in axes if axis not in varying)
    return (sums * repeats).reshape([n if loop in kept else 1 for loop, n in enumerate(extents)])


def contract(
    machine: Machine,
    step: Operation,
    total: Array,
    factors: Sequence[Array],
    extents: Sequence[int],
    axes: Sequence[int],
) -> Array:
    """Add the sums of products to `total`, through NumPy's matrix multiplication."""
    factors = [f if f.shape else f.reshaped([1] * len(extents)) for f in factors]
    tainted = [f.poison.any(tuple(axes), keepdims=True) for f in factors if f.poison is not None]
    poison, count = any_of(total.poison, *tainted), math.prod(extents[axis] for axis in axes)
    lhs, rhs = (widened(factor.data) for factor in factors)
    if step.name == "arith.addi":
        if np.abs(lhs).max() * np.abs(rhs).max() * count >= _EXACT_IN_DOUBLE:
            lhs, rhs = (factor.data.astype(np.int64) for factor in factors)
        sums = _sum_products(lhs, rhs, extents, axes).astype(np.int64)
        return Array(wrap(total.data + sums, width_of(step.results[0].type)), poison)
    sums = widened(total.data) + _sum_products(lhs, rhs, extents, axes)
    result = Array(round_to(sums, total.data.dtype), poison)
    if machine.noise is None:
        return result
    magnitude = _sum_products(finite_size(lhs), finite_size(rhs), extents, axes)
    magnitude = finite_size(total.data) + magnitude
    return machine.noise.disturb_sum(result, magnitude, count, [total.data, lhs, rhs])
