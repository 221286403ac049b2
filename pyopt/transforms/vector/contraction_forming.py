"""Turns sums of products into contractions, which then absorb the ops around them."""

from __future__ import annotations

from pyopt.dialects.arith.ops import ExtFOp, ExtSIOp, MulFOp, MulIOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import UNIT_DIM, dims_of, last
from pyopt.dialects.vector.ops.arithmetic import ContractionOp, MultiDimReductionOp, OuterProductOp
from pyopt.dialects.vector.ops.shapes import BroadcastOp, TransposeOp
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.support.permutations import inverted, permuted


@pattern(MultiDimReductionOp, label="MultiReduceToContract")
def sum_of_products(op: MultiDimReductionOp, rewriter: Rewriter) -> Outcome:
    product, rank = op.source.op, op.source.type.rank
    kept = [dim for dim in range(rank) if dim not in op.reduction_dims]
    if op.kind != "add" or not isinstance(product, MulIOp | MulFOp) or len(kept) == rank:
        return NoMatch("it is not a sum of products")
    maps = [AffineMap.identity(rank), AffineMap.identity(rank), AffineMap.of_dims(rank, kept)]
    kinds = ["parallel" if dim in kept else "reduction" for dim in range(rank)]
    new = ContractionOp(product.lhs, product.rhs, op.acc, maps, kinds, "add", op.acc.type)
    return rewriter.replace(op, new)


def _repeated(value: Value) -> Value | None:
    """The vector to which a broadcast only adds leading dimensions."""
    op = value.defined_by(BroadcastOp)
    dims = dims_of(op.source.type) if op else []
    is_repeated = 0 < len(dims) < value.type.rank and last(dims_of(value.type), len(dims)) == dims
    return op.source if op and is_repeated else None


@pattern(ContractionOp, label="CombineContractBroadcastMask")
def absorb_broadcasts(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    operands, loops, extents = list(op.operands), op.loops, op.extents()
    reduced = {loop for loop, kind in enumerate(op.iterator_types) if kind == "reduction"}
    for side in (0, 1):
        if (source := _repeated(operands[side])) is not None:
            added = loops[side][: -source.type.rank]
            if all(extents[loop] == UNIT_DIM for loop in reduced.intersection(added)):
                operands[side], loops[side] = source, loops[side][len(added) :]
    lhs, rhs, result = map(set, loops)
    if operands == op.operands:
        return NoMatch("no operand is a broadcast along leading dimensions that are not summed")
    if not lhs & rhs & reduced or not result <= lhs | rhs:
        return NoMatch("the operands would lose a loop that a contraction needs")
    outer, mask = vector.outer_and_mask(op)
    rewriter.before(outer)
    new = op.on(operands, loops)
    if mask is not None and mask.type is not new.mask_type:
        mask = vector.shape_cast(rewriter, mask, new.mask_type)
    return rewriter.replace(outer, vector.masked(rewriter, new, mask))


@pattern(ContractionOp, label="CombineContractABTranspose")
def absorb_transposes(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    operands, loops = list(op.operands), op.loops
    for side in (0, 1):
        if turn := operands[side].defined_by(TransposeOp):
            operands[side] = turn.vector
            loops[side] = permuted(loops[side], inverted(turn.permutation))
    if operands == op.operands:
        return NoMatch("no operand is a transpose")
    return rewriter.replace(op, op.on(operands, loops))


@pattern(TransposeOp, label="CombineContractResultTranspose")
def absorb_result_transpose(op: TransposeOp, rewriter: Rewriter) -> Outcome:
    inner = op.vector.defined_by(ContractionOp)
    before = inner and inner.acc.defined_by(TransposeOp)
    if not (inner and before and op.vector.has_one_use):
        return NoMatch("it is not the only user of a contraction into a transpose")
    if list(op.permutation) != inverted(before.permutation):
        return NoMatch("it does not undo the transpose of the accumulator")
    lhs, rhs, result = inner.loops
    loops = [lhs, rhs, permuted(result, op.permutation)]
    return rewriter.replace(op, inner.on([inner.lhs, inner.rhs, before.vector], loops))


@pattern(ContractionOp, label="FoldArithExtIntoContractionOp")
def absorb_extensions(op: ContractionOp, rewriter: Rewriter) -> Outcome:
    left, right = op.lhs.op, op.rhs.op
    if not (isinstance(left, ExtFOp | ExtSIOp) and isinstance(right, type(left))):
        return NoMatch("the operands are not both signed or float extensions")
    if left.source.type.scalar is not right.source.type.scalar:
        return NoMatch("the operands are extended from two types")
    return rewriter.replace(op, op.on([left.source, right.source, op.acc], op.loops))


@pattern(MulIOp, MulFOp, label="FoldArithToVectorOuterProduct")
def product_of_broadcasts(op: MulIOp | MulFOp, rewriter: Rewriter) -> Outcome:
    for first, second in (op.operands, op.operands[::-1]):
        turn = first.defined_by(TransposeOp)
        if turn is None or turn.permutation != (1, 0) or first.type.scalable == (True, False):
            continue
        if (column := _repeated(turn.vector)) and (row := _repeated(second)):
            return rewriter.replace(op, OuterProductOp(column, row, result=op.result.type))
    return NoMatch("it does not multiply a repeated column by a repeated row")


REDUCTION_TO_CONTRACT_PATTERNS = (
    sum_of_products,
    absorb_broadcasts,
    absorb_transposes,
    absorb_result_transpose,
)
EXTENSION_PATTERNS = (absorb_extensions,)
ELEMENTWISE_TO_VECTOR_PATTERNS = (product_of_broadcasts,)
