"""Contractions, reductions and products of vectors."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Final

import numpy as np

from pyopt.dialects.vector.common import can_combine
from pyopt.dialects.vector.ops import arithmetic
from pyopt.interp.errors import UnsupportedError, require_shape
from pyopt.interp.machine import Machine, meaning
from pyopt.interp.noise import unless_overflowed
from pyopt.interp.numbers import dtype_of, round_to, width_of, wrap
from pyopt.interp.ops.combining import combine, combiner_of, identity_of
from pyopt.interp.ops.floats import broken_promises
from pyopt.interp.ops.reductions import reduce_terms
from pyopt.interp.ops.vector_masks import Masking, maskable, selected
from pyopt.interp.values import Array, any_of, joined
from pyopt.ir import FloatType, Type

_ATOMIC_KINDS: Final = {
    **{kind: f"{kind}i" for kind in ("add", "mul", "and", "or", "xor")},
    **{f"{kind}i": kind for kind in ("minu", "mins", "maxu", "maxs")},
}


def _atomic_kind(kind: str, type_: Type) -> str:
    """The kind as `memref.atomic_rmw` spells it."""
    if isinstance(type_.scalar, FloatType):
        return kind if kind.endswith("f") else f"{kind}f"
    return _ATOMIC_KINDS[kind]


def _apply(kind: str, type_: Type, lhs: Array, rhs: Array) -> Array:
    return combine(combiner_of(_atomic_kind(kind, type_)), type_, lhs, rhs)


def _products(machine: Machine, type_: Type, lhs: Array, rhs: Array) -> Array:
    products = _apply("mul", type_, lhs, rhs)
    is_open = machine.noise and isinstance(type_.scalar, FloatType)
    return unless_overflowed(products, [lhs.data, rhs.data]) if is_open else products


def _neutral(kind: str, type_: Type) -> Array:
    identity = identity_of(_atomic_kind(kind, type_), type_)
    # Adding +0 would lose the sign of a sum of -0.
    return Array(-identity.data) if kind == "add" else identity


def _reduce(
    machine: Machine,
    kind: str,
    type_: Type,
    total: Array,
    terms: Array,
    axes: Sequence[int],
    mask: Array | None,
) -> Array:
    """Combine `total` with the terms along `axes`, but for those that are masked off."""
    machine.spend(terms.data.size)
    terms = selected(mask, terms, _neutral(kind, type_))
    spread = total.reshaped([1 if axis in axes else n for axis, n in enumerate(terms.shape)])
    name = combiner_of(_atomic_kind(kind, type_))
    return reduce_terms(machine, name, type_, spread, terms, axes).reshaped(total.shape)


@maskable("vector.reduction")
def _reduction(machine: Machine, op: arithmetic.ReductionOp, masking: Masking) -> Array:
    def promised(value: Array) -> Array:
        broken = broken_promises(op, value.data) if isinstance(op.dest.type, FloatType) else None
        return Array(value.data, any_of(value.poison, broken))

    total = promised(machine.array(op.acc)) if op.acc else _neutral(op.kind, op.dest.type)
    terms = promised(machine.array(op.vector)).moved(np.atleast_1d)
    return promised(_reduce(machine, op.kind, op.dest.type, total, terms, [0], masking.mask))


@maskable("vector.multi_reduction")
def _multi_reduction(
    machine: Machine, op: arithmetic.MultiDimReductionOp, masking: Masking
) -> Array:
    if not can_combine(op.kind, element := op.dest.type.scalar):
        raise UnsupportedError(f"cannot combine '{element}' by '{op.kind}'")
    terms, total = machine.all(op.operands)
    axes = [axis for axis in range(len(terms.shape)) if axis in op.reduction_dims]
    return _reduce(machine, op.kind, op.dest.type, total, terms, axes, masking.mask)


def _promoted(value: Array, type_: Type) -> Array:
    if isinstance(type_.scalar, FloatType):
        data = round_to(value.data.astype(np.float64), dtype_of(type_))
    else:
        data = wrap(value.data, width_of(type_))
    return Array(data, value.poison)


def _along(value: Array, loops: Sequence[int], order: Sequence[int]) -> Array:
    """With an axis for each loop of `order`, of size 1 where the value has none."""
    sizes = dict(zip(loops, value.shape, strict=True))
    axes = [loops.index(loop) for loop in order if loop in sizes]
    return value.transposed(axes).reshaped([sizes.get(loop, 1) for loop in order])


@maskable("vector.contract")
def _contract(machine: Machine, op: arithmetic.ContractionOp, masking: Masking) -> Array:
    type_, loops = op.result.type, range(len(op.iterator_types))
    *factors, kept = [mapping.dims for mapping in op.indexing_maps]
    order = [*kept, *[loop for loop in loops if loop not in kept]]
    sizes: dict[int, int] = {}  # The verifier lets a loop be scalable in only some operands.
    for dims, operand in zip((*factors, kept), machine.all(op.operands), strict=True):
        require_shape(operand.shape, list(map(sizes.setdefault, dims, operand.shape)))
    lhs, rhs = (
        _along(_promoted(machine.array(side), type_), dims, order)
        for side, dims in zip((op.lhs, op.rhs), factors, strict=True)
    )
    machine.reserve(np.broadcast_shapes(lhs.shape, rhs.shape))
    mask = masking.mask and masking.mask.transposed(order)
    products, total = _products(machine, type_, lhs, rhs), machine.array(op.acc)
    return _reduce(machine, op.kind, type_, total, products, loops[len(kept) :], mask)


@maskable("vector.outerproduct")
def _outer_product(machine: Machine, op: arithmetic.OuterProductOp, masking: Masking) -> Array:
    type_, (lhs, rhs, *total) = op.result.type, machine.all(op.operands)
    machine.reserve(machine.shape_of(type_))
    products = _products(machine, type_, lhs.reshaped([-1, 1]) if rhs.shape else lhs, rhs)
    if not total:
        return selected(masking.mask, products, Array(products.data, True))
    terms = products.read(np.s_[..., None])
    sums = _reduce(machine, op.kind, type_, total[0], terms, [len(products.shape)], None)
    return selected(masking.mask, sums, total[0])


@meaning("vector.scan")
def _scan(machine: Machine, op: arithmetic.ScanOp) -> list[Array]:
    """An inclusive scan starts from the first element, and an exclusive one from the initial."""
    source, initial = machine.all(op.operands)
    machine.spend(source.data.size)
    rows = source.moved(lambda data: np.moveaxis(data, op.reduction_dim, 0))
    terms = [rows.read((at, ...)) for at in range(rows.shape[0])]
    terms = terms if op.inclusive else [initial, *terms[:-1]]
    totals = terms[:1]
    for term in terms[1:]:
        totals.append(_apply(op.kind, op.dest.type, totals[-1], term))
    return [joined(totals, functools.partial(np.stack, axis=op.reduction_dim)), totals[-1]]
