"""Lowers `vector.multi_reduction` and `vector.scan`."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, Dim, dims_of, lane_count, vector_of
from pyopt.dialects.vector.ops.arithmetic import MultiDimReductionOp, ReductionOp, ScanOp
from pyopt.dialects.vector.patterns.arithmetic import reduce_unit_dims
from pyopt.ir import I1, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.permutations import permuted
from pyopt.transforms.vector.unrolling import from_rows


def _merged(dims: list[Dim]) -> list[Dim]:
    size, scalable = lane_count(dims)
    return [(size, bool(scalable))] if dims else []


class _Reducing:
    """One step from any reduction towards one of the rows or columns of a matrix."""

    def __init__(self, op: MultiDimReductionOp, rewriter: Rewriter, inner: bool) -> None:
        self.op, self.rewriter, self.inner = op, rewriter, inner
        self.outer, self.mask = vector.outer_and_mask(op)
        self.dims = dims_of(op.source.type)
        self.kept = [dim for dim in range(len(self.dims)) if dim not in op.reduction_dims]
        self.reduced = list(dict.fromkeys(d for d in op.reduction_dims if 0 <= d < len(self.dims)))

    def step(self) -> Outcome:
        if not self.reduced:
            return reduce_unit_dims(self.op, self.rewriter)
        self.rewriter.before(self.outer)
        order = self.kept + self.reduced if self.inner else self.reduced + self.kept
        if any(order[dim] != dim for dim in self.kept):
            result = self._transposed(order)
        elif len(self.dims) == 1:
            result = self._of_row()
        elif len(self.kept) != 1 or len(self.reduced) != 1:
            if sum(self.op.source.type.scalable) > 1:
                return NoMatch("several dimensions are scalable")
            result = self._flattened()
        elif self.dims[0][1]:
            return NoMatch("the number of rows is scalable")
        else:
            result = self._of_each_row() if self.inner else self._across_rows()
        return self.rewriter.replace(self.outer, result)

    def _reduce(self, source: Value, acc: Value, dims: Iterable[int], mask: Value | None) -> Value:
        new = MultiDimReductionOp(self.op.kind, source, acc, list(dims))
        return vector.masked(self.rewriter, new, mask).results[0]

    def _transposed(self, order: list[int]) -> Value:
        mask = self.mask and vector.transpose(self.rewriter, self.mask, order)
        source = vector.transpose(self.rewriter, self.op.source, order)
        return self._reduce(source, self.op.acc, sorted(map(order.index, self.reduced)), mask)

    def _flattened(self) -> Value:
        kept, reduced = (_merged(permuted(self.dims, dims)) for dims in (self.kept, self.reduced))
        rewriter, acc = self.rewriter, self.op.acc
        flat = vector_of(kept + reduced if self.inner else reduced + kept, acc.type.scalar)
        mask = self.mask and vector.shape_cast(rewriter, self.mask, flat.with_scalar(I1))
        source = vector.shape_cast(rewriter, self.op.source, flat)
        if not kept:
            return self._reduce(source, acc, [0], mask)
        row = vector.shape_cast(rewriter, acc, vector_of(kept, flat.scalar))
        return vector.shape_cast(
            rewriter, self._reduce(source, row, [int(self.inner)], mask), acc.type
        )

    def _reduce_row(self, row: Value, acc: Value, mask: Value | None) -> Value:
        new = ReductionOp(self.op.kind, row, acc, dest=acc.type)
        return vector.masked(self.rewriter, new, mask).results[0]

    def _of_row(self) -> Value:
        rewriter, op = self.rewriter, self.op
        if self.dims[0][1] and not self.inner:
            return self._reduce_row(op.source, op.acc, self.mask)
        matrix = vector_of([UNIT_DIM, *self.dims], op.acc.type)
        source = vector.shape_cast(rewriter, op.source, matrix)
        acc = vector.broadcast(rewriter, op.acc, VectorType([1], op.acc.type))
        mask = self.mask and vector.broadcast(rewriter, self.mask, matrix.with_scalar(I1))
        return vector.extract(rewriter, self._reduce(source, acc, [1], mask), 0)

    def _of_each_row(self) -> Value:
        rewriter, op = self.rewriter, self.op

        def element(index: int) -> Value:
            row, acc = (vector.extract(rewriter, value, index) for value in (op.source, op.acc))
            return self._reduce_row(
                row, acc, self.mask and vector.extract(rewriter, self.mask, index)
            )

        return from_rows(rewriter, rewriter.constant(0, op.dest.type), element)

    def _across_rows(self) -> Value:
        result = self.op.acc
        for index in range(self.dims[0][0]):
            row = vector.extract(self.rewriter, self.op.source, index)
            mask = self.mask and vector.extract(self.rewriter, self.mask, index)
            result = vector.combine(self.rewriter, self.op.kind, row, result, mask)
        return result


def multi_reduction_patterns(inner: bool = False) -> list[Pattern]:
    """With `inner`, down to `vector.reduction` of each row; otherwise, to arithmetic on rows."""

    @pattern(MultiDimReductionOp, label="MultiReductionLowering")
    def lower(op: MultiDimReductionOp, rewriter: Rewriter) -> Outcome:
        return (
            vector.combiner_refusal(op.kind, op.acc.type) or _Reducing(op, rewriter, inner).step()
        )

    return [lower]


@pattern(ScanOp, label="ScanToArithOps")
def lower_scan(op: ScanOp, rewriter: Rewriter) -> Outcome:
    type_, dim, initial = op.source.type, op.reduction_dim, op.initial_value
    if dim < 0 or type_.scalable[dim]:
        return NoMatch("the length of the scanned dimension is not fixed")
    if refusal := vector.combiner_refusal(op.kind, type_):
        return refusal
    result = rewriter.constant(0, type_)
    sizes = [1 if at == dim else size for at, size in enumerate(type_.shape)]
    pieces: list[Value] = []
    for index in range(type_.shape[dim]):
        offsets = [index if at == dim else 0 for at in range(type_.rank)]
        pieces.append(vector.extract_block(rewriter, op.source, offsets, sizes))
        if index == 0:
            reshape = vector.shape_cast if initial.type.rank else vector.broadcast
            total = pieces[0] if op.inclusive else reshape(rewriter, initial, pieces[0].type)
        else:
            total = vector.combine(rewriter, op.kind, total, pieces[-1 if op.inclusive else -2])
        result = vector.insert_block(rewriter, total, result, offsets)
    if initial.type.rank:
        return rewriter.replace(op, [result, vector.shape_cast(rewriter, total, initial.type)])
    last = vector.broadcast(rewriter, vector.only_element(rewriter, total), initial.type)
    return rewriter.replace(op, [result, last])


SCAN_PATTERNS = (lower_scan,)
