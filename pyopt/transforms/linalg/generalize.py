"""Turning ops into `linalg.generic`, and reordering a generic's loops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.linalg.builders import generic
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.structured import PARALLEL, IndexOp, LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import (
    AffineMap,
    Operation,
    RankedTensorType,
    Region,
    ShapedType,
    Trait,
    Value,
)
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, apply_greedily, fold_op, pattern
from pyopt.rewrite.folding import InPlace


def generalize(rewriter: Rewriter, op: LinalgOp) -> GenericOp:
    """Replace a structured op by the generic that computes the same. A generic stays as it is."""
    if isinstance(op, GenericOp):
        return op
    with rewriter.before(op):
        new = generic(op.inputs, op.outputs, op.indexing_maps, op.iterator_types, Region())
        rewriter.insert(new)
    rewriter.move_blocks(op.regions[0], new.region)
    rewriter.replace(op, new)
    return new


@pattern(LinalgOp, label="LinalgGeneralizationPattern")
def generalize_named(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    if isinstance(op, GenericOp):
        return NoMatch("the op is already a generic")
    generalize(rewriter, op)
    return REWRITTEN


def generalize_named_ops(root: Operation) -> None:
    apply_greedily(root, [generalize_named])


def interchange(
    rewriter: Rewriter, op: GenericOp, permutation: Sequence[int]
) -> GenericOp | NoMatch:
    """Reorder the loops in place, so that new loop `i` is old loop `permutation[i]`."""
    count = op.num_loops
    if not permutation or sorted(permutation) != list(range(count)):
        return NoMatch(f"expected a permutation of the op's {count} loops")
    old_loops = AffineMap.of_dims(count, map(permutation.index, range(count)))
    with rewriter.modifying(op):
        op.indexing_maps = tuple(map_.compose(old_loops) for map_ in op.indexing_maps)
        op.iterator_types = tuple(op.iterator_types[loop] for loop in permutation)
        for index in op.index_ops:
            with rewriter.before(index):
                indices = [rewriter.value(IndexOp(dim)) for dim in range(count)]
                picked = old_loops.with_results([old_loops.results[index.dim]])
                rewriter.replace(index, AffineApplyOp(picked, indices))
    return op


def _is_elementwise_on_tensors(op: Operation) -> bool:
    shaped = [type_ for type_ in op.operand_types if isinstance(type_, ShapedType)]
    return bool(op.traits & Trait.ELEMENTWISE and shaped) and all(
        isinstance(type_, RankedTensorType) for type_ in shaped + op.result_types
    )


def _destination(rewriter: Rewriter, op: Operation, type_: RankedTensorType) -> Value:
    """An operand of the result's type, whose elements nothing reads; or else a new tensor."""
    for value in op.operands:
        if value.type is type_:
            return value
    model = next(value for value in op.operands if isinstance(value.type, ShapedType))
    sizes = tensor.mixed_sizes(rewriter, model)
    empty = tensor.empty(rewriter, sizes, type_.element_type, type_.encoding)
    return tensor.cast(rewriter, empty, type_)


def elementwise_to_generic(rewriter: Rewriter, op: Operation) -> GenericOp:
    """Replace an op such as `arith.addf` on tensors by a generic that applies it to scalars."""

    def body(inside: Rewriter, elements: Sequence[Value]) -> Sequence[Value]:
        scalars = [type_.scalar for type_ in op.result_types]
        return inside.insert(op.rebuilt(elements[: len(op.operands)], scalars)).results

    with rewriter.before(op):
        outputs = [_destination(rewriter, op, result.type) for result in op.results]
        rank = outputs[0].type.rank
        maps = [
            AffineMap.of_dims(rank, range(rank if isinstance(value.type, ShapedType) else 0))
            for value in op.operands + outputs
        ]
        new = rewriter.insert(generic(op.operands, outputs, maps, [PARALLEL] * rank, body))
    rewriter.replace(op, new)
    return new


def convert_elementwise_ops(root: Operation) -> None:
    """Fold each elementwise op on ranked tensors if it can be, and otherwise make it a generic."""
    rewriter = Rewriter()
    for op in root.walk()[1:]:
        if not _is_elementwise_on_tensors(op):
            continue
        rewriter.before(op)
        answers = fold_op(op)
        folded = None if answers is None or isinstance(answers, InPlace) else answers
        if folded and (values := rewriter.realize(op, folded)):
            rewriter.replace(op, values)
        else:
            elementwise_to_generic(rewriter, op)
