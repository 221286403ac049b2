"""Lowers `vector.contract` and `vector.outerproduct` to simpler products."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.dialects.arith.ops import ExtFOp, ExtSIOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, bit_width, dims_of, vector_of
from pyopt.dialects.vector.ops.arithmetic import ContractionOp, FMAOp, OuterProductOp, ReductionOp
from pyopt.ir import FloatType, Type, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.transforms.vector.unrolling import from_rows, positions

Factor = tuple[Value, list[int]]
"""An operand, and the loop of each of its dimensions."""

_MATMUL: Final = ("parallel", "parallel", "reduction")
_MATVEC: Final = ("parallel", "reduction")


def _multiply_into(
    rewriter: Rewriter, kind: str, x: Value, y: Value, acc: Value | None, mask: Value | None = None
) -> Value:
    is_float_vector = isinstance(x.type, VectorType) and isinstance(x.type.scalar, FloatType)
    if acc is not None and is_float_vector and kind == "add":
        return vector.select_lanes(rewriter, mask, rewriter.value(FMAOp(x, y, acc)), acc)
    product = rewriter.value(vector.combiner("mul", x, y))
    return product if acc is None else vector.combine(rewriter, kind, product, acc, mask)


@pattern(OuterProductOp, label="OuterProductOpLowering")
def lower_outer_product(op: OuterProductOp, rewriter: Rewriter) -> Outcome:
    if refusal := vector.combiner_refusal(op.kind, op.result.type):
        return refusal
    outer, mask = vector.outer_and_mask(op)
    rewriter.before(outer)
    if not isinstance(op.rhs.type, VectorType):
        scale = vector.broadcast(rewriter, op.rhs, op.lhs.type)
        return rewriter.replace(
            outer, _multiply_into(rewriter, op.kind, op.lhs, scale, op.acc, mask)
        )
    if op.lhs.type.scalable[0]:
        return NoMatch("the number of rows is scalable")

    def row(index: int) -> Value:
        scale = vector.broadcast(rewriter, vector.extract(rewriter, op.lhs, index), op.rhs.type)
        acc, lanes = (value and vector.extract(rewriter, value, index) for value in (op.acc, mask))
        return _multiply_into(rewriter, op.kind, scale, op.rhs, acc, lanes)

    return rewriter.replace(outer, from_rows(rewriter, rewriter.constant(0, op.result.type), row))


def _factors(op: ContractionOp) -> list[Factor] | None:
    """For a product of a matrix and a matrix or vector: the one with the result's rows first."""
    lhs, rhs, result = op.loops
    reduced = {loop for loop, kind in enumerate(op.iterator_types) if kind == "reduction"}
    if len(reduced) != 1 or len(result) != len(op.iterator_types) - 1 or reduced & set(result):
        return None
    layouts = [[{0, 2}, {1, 2}]] if op.iterator_types == _MATMUL else []
    if len(op.iterator_types) == 2:
        layouts = [[{0, 1}, reduced], [reduced, {0, 1}]]
    if [set(lhs), set(rhs)] not in layouts:
        return None
    return [(op.lhs, lhs), (op.rhs, rhs)][:: 1 if result[0] in lhs else -1]


def _ordered(rewriter: Rewriter, factor: Factor, loops: Sequence[int]) -> Value:
    """Transposes it, if need be, so that its dimensions come in the order of these loops."""
    value, own = factor
    order = [own.index(loop) for loop in loops if loop in own]
    return value if order == sorted(order) else vector.transpose(rewriter, value, order)


def _widened(rewriter: Rewriter, value: Value, scalar: Type) -> Value:
    if value.type.scalar is scalar:
        return value
    extend = ExtFOp if isinstance(scalar, FloatType) else ExtSIOp
    return rewriter.value(extend(value, value.type.with_scalar(scalar)))


@pattern(ContractionOp, label="ContractionOpToOuterProductOpLowering")
def as_outer_products(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    if (factors := _factors(op)) is None:
        return NoMatch("it is not a product of a matrix and a matrix or vector")
    narrow, wide = op.lhs.type.scalar, op.acc.type.scalar
    is_wider = type(narrow) is type(wide) and bit_width(narrow) < bit_width(wide)
    if narrow is not wide and not is_wider:
        return NoMatch("the operands cannot be extended to the type of the result")
    if refusal := vector.combiner_refusal(op.kind, wide):
        return refusal
    reduced = op.iterator_types.index("reduction")
    size, scalable = op.extents()[reduced]
    if scalable or op.acc.type.scalable == (True, False):
        return NoMatch("the reduced dimension is scalable, or just the rows of the result are")
    outer, mask = vector.outer_and_mask(op)
    rewriter.before(outer)
    loops, result = [reduced, *op.loops[2]], op.acc
    operands = [_ordered(rewriter, factor, loops) for factor in factors]
    mask = mask and _ordered(rewriter, (mask, sorted(loops)), loops)
    for index in range(size):
        parts = [vector.extract(rewriter, value, index) for value in operands]
        x, y = (_widened(rewriter, part, wide) for part in parts)
        lanes = mask and vector.extract(rewriter, mask, index)
        product = OuterProductOp(x, y, result, op.kind, result.type)
        (result,) = vector.masked(rewriter, product, lanes).results
    return rewriter.replace(outer, result)


def _as_dots(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    factors, type_ = _factors(op), op.result.type
    if factors is None or op.iterator_types not in (_MATMUL, _MATVEC) or op.is_masked:
        return NoMatch("it is not an unmasked product of a matrix and a matrix or vector")
    if any(type_.scalable):
        return NoMatch("the result is scalable")
    loops = range(len(op.iterator_types))
    left, right = (_ordered(rewriter, factor, loops) for factor in factors)
    result = rewriter.constant(0, type_)
    columns: dict[tuple[int, ...], Value] = {(): right}
    for index in range(type_.shape[0]):
        row = vector.extract(rewriter, left, index)
        for at in positions(type_.shape[1:]):
            if at not in columns:
                columns[at] = vector.extract(rewriter, right, *at)
            product = rewriter.value(vector.combiner("mul", row, columns[at]))
            dot = rewriter.value(ReductionOp("add", product, dest=type_.scalar))
            result = vector.insert(rewriter, dot, result, index, *at)
    return rewriter.replace(op, vector.combiner("add", result, op.acc))


def _as_elementwise(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    extents, kept = op.extents(), op.loops[2]
    if op.is_masked or any(dim != UNIT_DIM for loop, dim in extents.items() if loop not in kept):
        return NoMatch("it is masked, or reduces a dimension of several elements")
    factors = []
    for value, own in zip((op.lhs, op.rhs), op.loops, strict=False):
        loops = [loop for loop in kept if loop not in own] + own
        if loops != own:
            wide = vector_of([extents[loop] for loop in loops], value.type.scalar)
            value = vector.broadcast(rewriter, value, wide)
        factors.append(
            (value, [loops.index(loop) for loop in (*[k for k in own if k not in kept], *kept)])
        )
    turned = [vector.transpose(rewriter, *factor) for factor in factors]
    x, y = (vector.extract(rewriter, v, *[0] * (v.type.rank - len(kept))) for v in turned)
    return rewriter.replace(op, _multiply_into(rewriter, op.kind, x, y, op.acc))


def _section(rewriter: Rewriter, value: Value, dim: int | None, index: int) -> Value:
    """What lies at one index of one dimension."""
    if not dim:
        return value if dim is None else vector.extract(rewriter, value, index)
    dims = dims_of(value.type)
    start = rewriter.constant(0, vector_of(dims[:dim] + dims[dim + 1 :], value.type.scalar))
    return from_rows(
        rewriter,
        start,
        lambda at: _section(rewriter, vector.extract(rewriter, value, at), dim - 1, index),
    )


def _with_section(rewriter: Rewriter, whole: Value, part: Value, dim: int, index: int) -> Value:
    if dim == 0:
        return vector.insert(rewriter, part, whole, index)
    for at in range(whole.type.shape[0]):
        row, new = vector.extract(rewriter, whole, at), vector.extract(rewriter, part, at)
        whole = vector.insert(
            rewriter, _with_section(rewriter, row, new, dim - 1, index), whole, at
        )
    return whole


def _loop_to_unroll(op: ContractionOp) -> int:
    """A batch loop, then one of a single operand, then the first that is reduced."""
    lhs, rhs, _ = op.loops
    shared = sorted(set(lhs) & set(rhs))
    batch = [loop for loop in shared if op.iterator_types[loop] == "parallel"]
    return (batch + [loop for loop in lhs + rhs if loop not in shared] + shared)[0]


def _unroll_one_loop(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    outer, mask = vector.outer_and_mask(op)
    rewriter.before(outer)
    if len(op.iterator_types) == 1:
        product = rewriter.value(vector.combiner("mul", op.lhs, op.rhs))
        dot = ReductionOp("add", product, op.acc, dest=op.acc.type)
        return rewriter.replace(outer, vector.masked(rewriter, dot, mask))
    loop = _loop_to_unroll(op)
    lhs_dim, rhs_dim, acc_dim = dims = [
        own.index(loop) if loop in own else None for own in op.loops
    ]
    cut = [*zip(op.operands, dims, strict=True), (mask, loop)]
    if any(value and dim is not None and any(value.type.scalable[: dim + 1]) for value, dim in cut):
        return NoMatch("a dimension to unroll is scalable")
    loops = [[other for other in own if other != loop] for own in op.loops]
    result = op.acc if acc_dim is None else rewriter.constant(0, op.acc.type)
    for index in range(op.extents()[loop][0]):
        x, y = (
            _section(rewriter, op.lhs, lhs_dim, index),
            _section(rewriter, op.rhs, rhs_dim, index),
        )
        acc = result if acc_dim is None else _section(rewriter, op.acc, acc_dim, index)
        lanes = mask and _section(rewriter, mask, loop, index)
        (part,) = vector.masked(rewriter, op.on([x, y, acc], loops), lanes).results
        result = part if acc_dim is None else _with_section(rewriter, result, part, acc_dim, index)
    return rewriter.replace(outer, result)


_STRATEGIES: Final = {
    "dot": _as_dots,
    "outerproduct": as_outer_products.function,
    "parallelarith": _as_elementwise,
}


def contraction_patterns(strategy: str = "dot") -> list[Pattern]:
    """A contraction that does not suit the strategy loses one loop at a time until it does."""
    preferred = _STRATEGIES.get(strategy)

    @pattern(ContractionOp, label="ContractionOpLowering")
    def lower(op: ContractionOp, rewriter: Rewriter) -> Outcome:
        if op.kind != "add" or op.lhs.type.scalar is not op.acc.type.scalar:
            return NoMatch("it is not a sum of products in one element type")
        if len(op.extents()) != len(op.iterator_types):
            return NoMatch("no operand has one of the loops")
        if preferred and not isinstance(outcome := preferred(op, rewriter), NoMatch):
            return outcome
        return _unroll_one_loop(op, rewriter)

    return [lower, as_outer_products] if strategy == "outerproduct" else [lower]


OUTER_PRODUCT_PATTERNS = (lower_outer_product,)
