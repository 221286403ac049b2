"""The affine dialect."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

import numpy as np

from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp, AffineParallelOp
from pyopt.dialects.affine.ops.indices import (
    AffineApplyOp,
    AffineDelinearizeIndexOp,
    AffineLinearizeIndexOp,
)
from pyopt.dialects.affine.ops.memory import AffineLoadOp, AffineStoreOp
from pyopt.interp.errors import TrapError
from pyopt.interp.machine import Held, Machine, meaning
from pyopt.interp.numbers import Data
from pyopt.interp.ops.combining import combine_by_kind, identity_of
from pyopt.interp.ops.control import iterations
from pyopt.interp.ops.indexing import checked_index, evaluate_map, near_overflow
from pyopt.interp.values import Array, any_of, index_value
from pyopt.ir import AffineMap, Mixed, Value
from pyopt.support.integers import INT64_MAX


def _numbers(machine: Machine, map_: AffineMap, operands: list[Value]) -> list[int]:
    results = evaluate_map(machine, map_, machine.all(operands))
    return [int(result.defined("a bound")) for result in results]


@meaning("affine.apply", "affine.min", "affine.max", lanewise=True)
def _apply(machine: Machine, op: AffineApplyOp) -> Array:
    results = evaluate_map(machine, op.map, machine.all(op.operands))
    if not results:
        raise TrapError("has a map without results")
    pick = np.maximum if op.name == "affine.max" else np.minimum
    data = functools.reduce(pick, [result.data for result in results])
    return Array(data, any_of(*[result.poison for result in results]))


@meaning("affine.for")
def _for(machine: Machine, op: AffineForOp) -> list[Held]:
    lower, upper = max(_numbers(machine, *op.lower)), min(_numbers(machine, *op.upper))
    carried = machine.all(op.inits)
    for (counter,) in iterations(machine, [lower], [upper], [op.step]):
        carried = machine.run_region(op.regions[0], [index_value(counter), *carried])
    return carried


@meaning("affine.if")
def _if(machine: Machine, op: AffineIfOp) -> list[Held]:
    numbers = _numbers(machine, op.condition.map, op.operands)
    tests = zip(numbers, op.condition.is_equality, strict=True)
    region = op.regions[not all(n == 0 if is_equality else n >= 0 for n, is_equality in tests)]
    return [] if region.is_empty else machine.run_region(region)


@meaning("affine.parallel")
def _parallel(machine: Machine, op: AffineParallelOp) -> list[Held]:
    lower = [max(_numbers(machine, *bound)) for bound in op.lower_bounds]
    upper = [min(_numbers(machine, *bound)) for bound in op.upper_bounds]
    kinds = list(zip(op.reductions, op.result_types, strict=True))
    totals = [identity_of(kind, type_) for kind, type_ in kinds]
    for point in iterations(machine, lower, upper, op.steps):
        terms = machine.run_region(op.regions[0], list(map(index_value, point)))
        totals = [
            combine_by_kind(kind, type_, total, term)
            for (kind, type_), total, term in zip(kinds, totals, terms, strict=True)
        ]
    return totals


def _place(machine: Machine, op: AffineLoadOp | AffineStoreOp) -> tuple[Data, ...]:
    indices = evaluate_map(machine, op.map, machine.all(op.indices))
    return checked_index(machine.memref(op.memref).shape, indices)


@meaning("affine.load")
def _load(machine: Machine, op: AffineLoadOp) -> Array:
    return machine.memref(op.memref).read(_place(machine, op))


@meaning("affine.store")
def _store(machine: Machine, op: AffineStoreOp) -> None:
    machine.memref(op.memref).write(_place(machine, op), machine.array(op.value))


def _extent(machine: Machine, item: Mixed | None) -> Data:
    assert item is not None
    extent = np.int64(item) if isinstance(item, int) else machine.array(item).defined("a basis")
    if np.any(extent <= 0):
        raise TrapError("has a basis that is not positive")
    return extent


def _require_room(machine: Machine, basis: Sequence[Mixed | None]) -> None:
    """Rewrites multiply the sizes of a basis, and take that not to overflow."""
    sizes = (_extent(machine, item).astype(float) for item in basis if item is not None)
    if machine.noise and np.any(math.prod(sizes) > INT64_MAX // 2):
        raise TrapError("has a basis whose product may overflow")


@meaning("affine.delinearize_index", lanewise=True)
def _delinearize(machine: Machine, op: AffineDelinearizeIndexOp) -> list[Array]:
    _require_room(machine, op.padded_basis)
    index = machine.array(op.linear_index)
    outer, *inner = op.padded_basis
    rest, digits = index.data, []
    for item in reversed(inner):
        rest, digit = np.divmod(rest, _extent(machine, item))
        digits.append(digit)
    poison = any_of(index.poison, near_overflow(machine, index.data))
    if machine.noise and outer is not None:  # Rewrites may rely on the outer bound.
        poison = any_of(poison, (rest < 0) | (rest >= _extent(machine, outer)))
    return [Array(digit + np.zeros_like(rest), poison) for digit in (rest, *reversed(digits))]


@meaning("affine.linearize_index", lanewise=True)
def _linearize(machine: Machine, op: AffineLinearizeIndexOp) -> Array:
    _require_room(machine, op.padded_basis)
    total, poison = np.int64(0), None
    for index, item in zip(machine.all(op.multi_index), op.padded_basis, strict=True):
        extent = None if item is None else _extent(machine, item)
        total = index.data if extent is None else total * extent + index.data
        poison = any_of(poison, index.poison, near_overflow(machine, total))
        if op.disjoint:
            poison = any_of(
                poison, index.data < 0, None if extent is None else index.data >= extent
            )
    return Array(total, poison)
