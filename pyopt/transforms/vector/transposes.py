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

Stage = Sequence[tuple[int, int, Sequence[int]]]
"""One layer of a network of shuffles: for each new row, two old rows and a mask."""


def _within_quads(size: int, first: Sequence[int], second: Sequence[int], order: str) -> list[int]:
    """A mask that picks alike from each four lanes of two rows, `a` and `b`, in this order."""
    mask = []
    for quad in range(0, size, 4):
        picks = {"a": iter(first), "b": (size + lane for lane in second)}
        mask += [quad + next(picks[row]) for row in order]
    return mask


def _of_quads(quads: Sequence[int]) -> list[int]:
    return [4 * quad + lane for quad in quads for lane in range(4)]


def _transposed_quads(rows: int, size: int) -> list[Stage]:
    """Transposes each block of four rows by four lanes: x86's unpack instructions."""
    halves = ((0, 1), (2, 3))
    singles = [_within_quads(size, half, half, "abab") for half in halves]
    pairs = [_within_quads(size, half, half, "aabb") for half in halves]
    return [
        [(row, row + 1, mask) for row in range(0, rows, 2) for mask in singles],
        [(row, row + 2, mask) for row in range(rows) if row % 4 < 2 for mask in pairs],
    ]


def _network_16x16() -> list[Stage]:
    masks = _of_quads((0, 2, 4, 6)), _of_quads((1, 3, 5, 7))
    return [
        *_transposed_quads(16, 16),
        [(row, row + 4, mask) for at in (0, 8) for mask in masks for row in range(at, at + 4)],
        [(row, row + 8, mask) for mask in masks for row in range(8)],
    ]


def _network_avx2(rows: int) -> list[Stage]:
    masks = _of_quads((0, 2)), _of_quads((1, 3))
    pairs = [(0, 1), (2, 3)] if rows == 4 else [(row, row + 4) for row in range(4)]
    return [*_transposed_quads(rows, 8), [(*pair, mask) for mask in masks for pair in pairs]]


def _through(rewriter: Rewriter, matrix: Value, network: Sequence[Stage], start: Value) -> Value:
    rows = [rewriter.fold(vector.extract_op(matrix, row)) for row in range(matrix.type.shape[0])]
    for stage in network:
        rows = [rewriter.value(ShuffleOp(rows[a], rows[b], mask)) for a, b, mask in stage]
    return from_rows(rewriter, start, rows.__getitem__)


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
            matrix = _reshaped(rewriter, flat, *shape)
            turned = _through(
                rewriter, matrix, _network_16x16(), vector.poison(rewriter, matrix.type)
            )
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
    turned = _through(rewriter, matrix, _network_avx2(shape[0]), rewriter.constant(0, matrix.type))
    return rewriter.replace(op, ShapeCastOp(_reshaped(rewriter, turned, count), op.result.type))


_SHUFFLES: Final = {"shuffle_1d": [_shuffling(False)], "shuffle_16x16": [_shuffling(True)]}


def transpose_patterns(strategy: str = "eltwise", avx2: bool = False) -> list[Pattern]:
    special = [shuffle_for_avx2] if avx2 else []
    return [*special, row_or_column, *_SHUFFLES.get(strategy, ()), move_elements]
