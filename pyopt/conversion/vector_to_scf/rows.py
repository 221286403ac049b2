"""What every way of taking the first dimension off a transfer needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.affine.builders import composed_apply
from pyopt.dialects.arith.ops import AndIOp, CmpIOp, MulIOp
from pyopt.dialects.scf import builders as scf
from pyopt.dialects.tensor.builders import dim_value
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import Dim, dims_of, vector_of
from pyopt.dialects.vector.ops.shapes import VectorScaleOp
from pyopt.dialects.vector.ops.transfers import Transfer
from pyopt.ir import RankedTensorType, Value, VectorType, dim_expr
from pyopt.rewrite import NoMatch, Rewriter


class Options(NamedTuple):
    full_unroll: bool = False
    target_rank: int = 1
    lower_tensors: bool = False
    lower_scalable: bool = False

    def obstacle(self, op: Transfer) -> NoMatch | None:
        if op.is_masked:
            return NoMatch("it is inside a vector.mask; run --lower-vector-mask first")
        if isinstance(op.base.type, RankedTensorType) and not self.lower_tensors:
            return NoMatch("it is on a tensor, and lower-tensors is off")
        if op.base.type.element_type is not op.vector_type.element_type:
            return NoMatch("the base and the vector have different element types")
        return None

    def obstacle_to_rows(self, op: Transfer) -> NoMatch | None:
        if op.vector_type.rank <= self.target_rank or op.vector_type.scalable[0]:
            return NoMatch("the rank is low enough, or the number of rows is scalable")
        return self.obstacle(op)


def counting_to(rewriter: Rewriter, dim: Dim) -> list[Value]:
    """The bounds and step of a loop along one dimension of a vector."""
    zero, length = rewriter.constant(0), rewriter.constant(dim[0])
    if dim[1]:
        length = rewriter.value(MulIOp(length, rewriter.value(VectorScaleOp())))
    return [zero, length, rewriter.constant(1)]


def first_dim(op: Transfer) -> int | None:
    """The dimension of the base along which the rows lie. None if they are all the same row."""
    return op.permutation_map.results[0].dim


def row_type(op: Transfer) -> VectorType:
    return vector_of(dims_of(op.vector_type)[1:], op.vector_type.element_type)


def row_indices(rewriter: Rewriter, op: Transfer, row: Value) -> list[Value]:
    indices = list(op.indices)
    if (dim := first_dim(op)) is not None:
        indices[dim] = composed_apply(rewriter, dim_expr(0) + dim_expr(1), [indices[dim], row])
    return indices


def row_transfer(
    op: Transfer,
    data: Value | VectorType,
    base: Value,
    indices: Sequence[Value],
    mask: Value | None,
) -> Transfer:
    mapping = op.permutation_map.with_results(op.permutation_map.results[1:])
    return vector.transfer_like(
        op,
        data,
        base=base,
        indices=indices,
        permutation=mapping,
        in_bounds=op.in_bounds[1:],
        mask=mask,
    )


def masks_whole_rows(op: Transfer) -> bool:
    """Whether it has a mask with one bit for each row."""
    return op.mask is not None and op.mask.type.rank == 1 and first_dim(op) is not None


def needs_guard(op: Transfer) -> bool:
    return masks_whole_rows(op) or not (op.in_bounds[0] or first_dim(op) is None)


def guarded(
    rewriter: Rewriter,
    op: Transfer,
    row: Value,
    carried: Sequence[Value],
    move: scf.Body,
    skip: scf.Body | None = None,
) -> Sequence[Value]:
    """Runs `move` if a row is in bounds and not masked off, and otherwise `skip`, or nothing."""
    if not needs_guard(op):
        return move(rewriter)
    dim, tests = first_dim(op), []
    assert dim is not None
    if not op.in_bounds[0]:
        size = dim_value(rewriter, op.base, dim)
        tests.append(rewriter.value(CmpIOp("sgt", size, row_indices(rewriter, op, row)[dim])))
    if op.mask is not None and masks_whole_rows(op):
        tests.append(vector.extract(rewriter, op.mask, row))
    return scf.branch(
        rewriter,
        rewriter.value(AndIOp(*tests)) if tests[1:] else tests[0],
        move,
        skip or (lambda _: carried),
    )


def tensor_of(op: Transfer) -> list[Value]:
    """For a write to a tensor, that tensor, which a loop must carry."""
    return [op.base] if op.base.type in op.result_types else []
