"""The folds of the linalg dialect."""

from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.named import NamedOp
from pyopt.dialects.linalg.ops.primitives import TransposeOp
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.ir import DenseElementsAttr, Operation
from pyopt.rewrite import FoldResult, fold


@fold(GenericOp, NamedOp, SoftmaxOp)
def absorb_memref_casts(op: Operation) -> FoldResult:
    if op.results:
        return None
    from pyopt.dialects.memref.builders import absorb_casts  # Only with memrefs.

    return absorb_casts(op)


@fold(IndexOp)
def index_of_unit_loop(op: IndexOp) -> FoldResult:
    parent = op.parent_op
    return 0 if isinstance(parent, LinalgOp) and parent.static_loop_ranges[op.dim] == 1 else None


@fold(TransposeOp)
def identity_transpose(op: TransposeOp) -> FoldResult:
    is_identity = list(op.permutation) == sorted(op.permutation)
    return op.input if is_identity and op.result_types == [op.input.type] else None


@fold(RelayoutOp)
def relayout_of_splat(op: RelayoutOp) -> FoldResult:
    source, type_ = op.source.constant, op.dest.type
    if not (isinstance(source, DenseElementsAttr) and source.is_splat and type_.has_static_shape):
        return None
    padding = op.padding_value if isinstance(op, PackOp) else None
    if padding is not None and (
        padding.constant is None or padding.constant is not source.splat_value
    ):
        return None
    return source.with_type(type_) if source.type.element_type is type_.element_type else None
