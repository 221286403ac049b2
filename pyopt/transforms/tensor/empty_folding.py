"""Replaces ops that only rearrange a `tensor.empty` by a new one."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.tensor import builders
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp, ExpandShapeOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.dialects.tensor.shapes import dynamic_sizes, result_shape
from pyopt.ir import Operation
from pyopt.ir.mixed import static_sizes
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern

_NOT_EMPTY = NoMatch("the source is not a tensor.empty")


def _replace_with_empty(op: Operation, rewriter: Rewriter) -> Outcome:
    shape, tensor = result_shape(rewriter, op.results[0]), op.results[0].type
    is_reshape = isinstance(op, ExpandShapeOp | CollapseShapeOp)  # Then the cast restores it.
    encoding = None if is_reshape else tensor.with_shape(static_sizes(shape)).encoding
    empty = builders.empty(rewriter, shape, tensor.element_type, encoding)
    return rewriter.replace(op, builders.cast(rewriter, empty, tensor))


@pattern(ConcatOp, label="FoldConcatsOfEmpty")
def concat_of_empties(op: ConcatOp, rewriter: Rewriter) -> Outcome:
    if not all(value.defined_by(EmptyOp) for value in op.inputs):
        return NoMatch("an input is not a tensor.empty")
    return rewriter.replace(op, EmptyOp(dynamic_sizes(rewriter, op.result), op.result.type))


@pattern(PackOp, UnPackOp, label="FoldEmptyTensorWithPackOp")
def relayout_of_empty(op: PackOp | UnPackOp, rewriter: Rewriter) -> Outcome:
    if op.source.defined_by(EmptyOp) is None:
        return _NOT_EMPTY
    if isinstance(op, PackOp) and op.padding_value is not None:
        return NoMatch("the padding is not unspecified")
    return rewriter.replace(op, op.dest)


def empty_tensor_patterns(fold_single_use_only: bool = False) -> list[Pattern]:
    """With `fold_single_use_only`, one that has other uses is not sliced or reshaped."""

    def rearranged_empty(op: Operation, rewriter: Rewriter) -> Outcome:
        source = op.operands[0]
        if source.defined_by(EmptyOp) is None:
            return _NOT_EMPTY
        if fold_single_use_only and not source.has_one_use:
            return NoMatch("the tensor.empty has other uses")
        return _replace_with_empty(op, rewriter)

    reshapes = ExpandShapeOp, CollapseShapeOp
    return [
        pattern(ExtractSliceOp, label="FoldEmptyTensorWithExtractSliceOp")(rearranged_empty),
        pattern(*reshapes, label="FoldEmptyTensorWithReshapeOp")(rearranged_empty),
        concat_of_empties,
    ]
