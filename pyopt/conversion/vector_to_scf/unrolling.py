"""Moves a vector row by row, with one transfer for each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from pyopt.conversion.vector_to_scf import rows
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.ops.slices import ExtractOp, InsertOp
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import Dominance, Mixed, Operation, Value
from pyopt.rewrite import Outcome, Rewriter

Values = Sequence[Value]


def _each_row(
    rewriter: Rewriter,
    op: Transfer,
    carried: Values,
    move: Callable[[int, Value, Values, Rewriter], Values],
) -> Values:
    for index in range(op.vector_type.shape[0]):
        row = rewriter.constant(index)
        carried = rows.guarded(rewriter, op, row, carried, partial(move, index, row, carried))
    return carried


def _row_mask(rewriter: Rewriter, op: Transfer, index: int) -> Value | None:
    if op.mask is None or rows.first_dim(op) is None:
        return op.mask
    return None if rows.masks_whole_rows(op) else vector.extract(rewriter, op.mask, index)


class Unroller:
    def __init__(self, options: rows.Options) -> None:
        self.options = options
        self.into_padding: set[Operation] = set()  # Reads that are inserted over their padding.

    def _only_insert(self, op: TransferReadOp) -> InsertOp | None:
        """The insert of the vector, if the rows can go straight to its destination."""
        user = next(iter(op.vector.users), None)
        if not (op.vector.has_one_use and isinstance(user, InsertOp)):
            return None
        if op in self.into_padding:
            return user
        is_ready = all(Dominance().is_available(value, op) for value in user.operands[1:])
        return user if is_ready and not rows.needs_guard(op) else None

    def read(self, op: TransferReadOp, rewriter: Rewriter) -> Outcome:
        if refusal := self.options.obstacle_to_rows(op):
            return refusal
        user = self._only_insert(op)
        start = user.dest if user else vector.broadcast(rewriter, op.padding, op.vector_type)

        def move(index: int, row: Value, carried: Values, inside: Rewriter) -> Values:
            indices, mask = rows.row_indices(inside, op, row), _row_mask(inside, op, index)
            new = inside.insert(rows.row_transfer(op, rows.row_type(op), op.base, indices, mask))
            if user is None or op in self.into_padding:
                self.into_padding.add(new)
            (value,) = new.results
            value = value if value.type.rank else vector.only_element(inside, value)
            return [
                vector.insert(inside, value, carried[0], *(user.position if user else ()), index)
            ]

        (result,) = _each_row(rewriter, op, [start], move)
        if user is None:
            return rewriter.replace(op, result)
        rewriter.replace(user, result)
        return rewriter.erase(op)

    def write(self, op: TransferWriteOp, rewriter: Rewriter) -> Outcome:
        if refusal := self.options.obstacle_to_rows(op):
            return refusal
        part = op.value_to_store.defined_by(ExtractOp)
        if part is None or len(part.position) == part.source.type.rank:
            source, position = op.value_to_store, list[Mixed]()
        else:
            source, position = part.source, part.position

        def move(index: int, row: Value, carried: Values, inside: Rewriter) -> Values:
            indices = rows.row_indices(inside, op, row)
            value = vector.extract(inside, source, *position, index)
            if op.vector_type.rank == 1:
                value = vector.broadcast(inside, value, rows.row_type(op))
            base, mask = (*carried, op.base)[0], _row_mask(inside, op, index)
            return inside.insert(rows.row_transfer(op, value, base, indices, mask)).results

        return rewriter.replace(op, _each_row(rewriter, op, rows.tensor_of(op), move))
