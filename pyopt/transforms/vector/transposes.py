"""Lowers `vector.transpose` to moves of single elements, or to shuffles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, dims_of, non_unit
from pyopt.dialects.vector.lanes import strided_lanes
from pyopt.dialects.vector.ops.shapes import ShapeCastOp, ShuffleOp, TransposeOp
from pyopt.ir import F32, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.permutations import permuted
from pyopt.transforms.vector.unrolling import from_rows, positions

Rows = list[Value]

# The shuffles of x86 treat each four lanes of a row, a quad, alike. 4 to 7 are those of the second.
_LOW_SINGLES, _HIGH_SINGLES = (0, 4, 1, 5), (2, 6, 3, 7)
_LOW_PAIRS, _HIGH_PAIRS, _INNER_PAIRS = (0, 1, 4, 5), (2, 3, 6, 7), (2, 3, 4, 5)


def _within_quads(rewriter: Rewriter, first: Value, second: Value, picks: Sequence[int]) -> Value:
    size = first.type.element_count
    mask = [quad + pick % 4 + pick // 4 * size for quad in range(0, size, 4) for pick in picks]
    return rewriter.value(ShuffleOp(first, second, mask))


def _whole_quads(rewriter: Rewriter, firsts: Rows, seconds: Rows) -> Rows:
    """The even quads of each pair of rows, and then the odd ones."""
    lanes = range(2 * firsts[0].type.element_count)
    return [
        rewriter.value(ShuffleOp(first, second, [at for at in lanes if at // 4 % 2 == parity]))
        for parity in (0, 1)
        for first, second in zip(firsts, seconds, strict=True)
    ]


def _interleaved_rows(rewriter: Rewriter, matrix: Value) -> Rows:
    rows = [rewriter.fold(vector.extract_op(matrix, row)) for row in range(matrix.type.shape[0])]
    return [
        _within_quads(rewriter, first, second, picks)
        for first, second in zip(rows[::2], rows[1::2], strict=True)
        for picks in (_LOW_SINGLES, _HIGH_SINGLES)
    ]


def _two_apart(rows: Rows) -> list[tuple[Value, Value]]:
    return [(rows[at], rows[at + 2]) for at in range(len(rows)) if at % 4 < 2]


def _transposed_quads(rewriter: Rewriter, matrix: Value) -> Rows:
    """Transposes each block of four rows by four lanes."""
    pairs = _two_apart(_interleaved_rows(rewriter, matrix))
    return [
        _within_quads(rewriter, *pair, picks)
        for pair in pairs
        for picks in (_LOW_PAIRS, _HIGH_PAIRS)
    ]


def _blended_quads(rewriter: Rewriter, matrix: Value) -> Rows:
    """The same with fewer shuffles. LLVM would turn the blends back, were they not assembly."""
    from pyopt.dialects.llvm.ops.functions import InlineAsmOp  # Only for AVX2.

    def blend(row: Value, inner: Value, lanes: str) -> Value:
        text = f"vblendps $0, $1, $2, {lanes}"
        return rewriter.value(
            InlineAsmOp([row, inner], text, "=x,x,x", row.type, asm_dialect="intel")
        )

    pairs = _two_apart(_interleaved_rows(rewriter, matrix))
    inners = [_within_quads(rewriter, *pair, _INNER_PAIRS) for pair in pairs]
    return [
        blend(row, inner, lanes)
        for pair, inner in zip(pairs, inners, strict=True)
        for row, lanes in zip(pair, ("0xcc", "0x33"), strict=True)
    ]


def _transposed_16x16(rewriter: Rewriter, matrix: Value) -> Value:
    rows = _transposed_quads(rewriter, matrix)
    upper, lower = (
        _whole_quads(rewriter, rows[at : at + 4], rows[at + 4 : at + 8]) for at in (0, 8)
    )
    rows = _whole_quads(rewriter, upper, lower)
    return from_rows(rewriter, vector.poison(rewriter, matrix.type), rows.__getitem__)


def _matrix_shape(op: TransposeOp) -> tuple[int, ...]:
    """The two sizes above one, if there are no more, they are fixed, and it exchanges them."""
    shape = tuple(size for size, _ in non_unit(dims_of(op.vector.type)))
    return shape if len(shape) == 2 and not (op.keeps_order or any(op.vector.type.scalable)) else ()


def _reshaped(rewriter: Rewriter, value: Value, *shape: int) -> Value:
    return vector.shape_cast(rewriter, value, VectorType(shape, value.type.element_type))


@pattern(TransposeOp, label="Transpose2DWithUnitDimToShapeCast")
def row_or_column(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    if op.permutation != (1, 0) or UNIT_DIM not in dims_of(op.result.type):
        return NoMatch("it does not turn a single row or column")
    return rewriter.replace(op, ShapeCastOp(op.vector, op.result.type))


@pattern(TransposeOp, label="TransposeOpLowering")
def move_elements(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    if any(op.vector.type.scalable):
        return NoMatch("the vector is scalable")
    order = list(op.permutation)
    while order and order[-1] == len(order) - 1:
        order.pop()
    result = vector.poison(rewriter, op.result.type)
    for position in positions(op.vector.type.shape[: len(order)]):
        part = rewriter.fold(vector.extract_op(op.vector, *position))
        result = rewriter.fold(vector.insert_op(part, result, *permuted(position, order)))
    return rewriter.replace(op, result)


def _shuffling(by_rows: bool) -> Pattern:
    @pattern(TransposeOp, label="TransposeOp2DToShuffleLowering")
    def shuffle(op: TransposeOp, rewriter: Rewriter) -> Outcome:
        if not (shape := _matrix_shape(op)):
            return NoMatch("it does not transpose a matrix")
        rows, columns = shape
        flat = _reshaped(rewriter, op.vector, rows * columns)
        if by_rows and shape == (16, 16):
            turned = _transposed_16x16(rewriter, _reshaped(rewriter, flat, *shape))
        else:
            mask = strided_lanes([range(columns), range(rows)], [1, columns])
            turned = rewriter.value(ShuffleOp(flat, flat, mask))
        return rewriter.replace(op, ShapeCastOp(turned, op.result.type))

    return shuffle


@pattern(TransposeOp, label="TransposeOpLowering", benefit=10)
def shuffle_for_avx2(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    shape = _matrix_shape(op)
    if shape not in ((4, 8), (8, 8)) or op.vector.type.element_type is not F32:
        return NoMatch("it does not transpose a 4x8 or 8x8 matrix of f32")
    count = op.vector.type.element_count
    matrix = _reshaped(rewriter, _reshaped(rewriter, op.vector, count), *shape)
    if shape == (4, 8):
        rows = _transposed_quads(rewriter, matrix)
        rows = _whole_quads(rewriter, rows[::2], rows[1::2])
    else:
        rows = _blended_quads(rewriter, matrix)
        rows = _whole_quads(rewriter, rows[:4], rows[4:])
    turned = from_rows(rewriter, rewriter.constant(0, matrix.type), rows.__getitem__)
    return rewriter.replace(op, ShapeCastOp(_reshaped(rewriter, turned, count), op.result.type))


_SHUFFLES: Final = {"shuffle_1d": [_shuffling(False)], "shuffle_16x16": [_shuffling(True)]}


def transpose_patterns(strategy: str = "eltwise", avx2: bool = False) -> list[Pattern]:
    special = [shuffle_for_avx2] if avx2 else []
    return [*special, row_or_column, *_SHUFFLES.get(strategy, ()), move_elements]
