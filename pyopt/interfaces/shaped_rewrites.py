"""The folds that tensor and memref ops share, and the patterns that merge two reshapes."""

import math
from collections.abc import Sequence

from pyopt.interfaces.reassociation import (
    CollapseLike,
    ExpandLike,
    ReassociativeReshape,
    composed_groups,
    direct_groups,
    has_free_sizes,
    nested_groups,
)
from pyopt.interfaces.shapes import DimLike
from pyopt.ir import DYNAMIC, DenseElementsAttr, MemRefType, Mixed, Operation, Value, fold_mixed
from pyopt.ir.strides import has_identity_layout
from pyopt.opdef import Op
from pyopt.rewrite import FoldResult, NoMatch, Outcome, Rewriter, canonicalization, fold


def known_rank(op: Operation) -> FoldResult:
    shaped = op.operands[0].type
    return shaped.rank if shaped.has_rank else None


@fold(DimLike)
def static_size(op: DimLike) -> FoldResult:
    position = op.position
    size = DYNAMIC if position is None else op.operands[0].type.shape[position]
    return None if size == DYNAMIC else size


@fold(ReassociativeReshape)
def reshape_of_nothing_or_constant(op: ReassociativeReshape) -> FoldResult:
    source, reshaped = op.src, op.results[0].type
    if source.type is reshaped:
        return source
    constant = source.constant
    if not isinstance(constant, DenseElementsAttr) or not reshaped.has_static_shape:
        return None
    # The verifier lets any tensor collapse to a scalar.
    fits = reshaped.element_count == constant.type.element_count
    return constant.with_type(reshaped) if fits else None


@fold(ReassociativeReshape)
def reshape_there_and_back(op: ReassociativeReshape) -> FoldResult:
    earlier, reshaped = op.src.op, op.results[0].type
    if not isinstance(earlier, ReassociativeReshape) or earlier.src.type is not reshaped:
        return None
    shape, groups = reshaped.shape, op.reassociation
    if not has_free_sizes(shape):
        return earlier.src
    if groups != earlier.reassociation:
        return None
    is_ambiguous = not isinstance(op, CollapseLike) and any(
        has_free_sizes([shape[dim] for dim in group]) for group in groups
    )
    return None if is_ambiguous else earlier.src


_HAS_LAYOUT = NoMatch("a memref has a layout")


def _involve_layouts(first: ReassociativeReshape, second: ReassociativeReshape) -> bool:
    types = (first.src.type, second.src.type, second.results[0].type)
    return any(isinstance(t, MemRefType) and not has_identity_layout(t) for t in types)


@canonicalization(ReassociativeReshape, label="ComposeReassociativeReshapeOps")
def merge_like_reshapes(op: ReassociativeReshape, rewriter: Rewriter) -> Outcome:
    earlier = op.src.defined_by(type(op))
    if earlier is None:
        return NoMatch("the source is not a reshape in the same direction")
    if _involve_layouts(earlier, op):
        return _HAS_LAYOUT
    groups = composed_groups(earlier.reassociation, op.reassociation)
    if groups is None:
        return NoMatch("a reshape keeps the rank")
    merged = op.rebuilt([earlier.src, *op.operands[1:]])
    merged.attributes = {k: v for k, v in op.attributes.items() if k in op.layout.attributes}
    merged.reassociation = tuple(map(tuple, groups))
    return rewriter.replace(op, merged)


def _product(rewriter: Rewriter, multiply: type[Op], sizes: Sequence[Mixed]) -> Mixed:
    folded = list(map(fold_mixed, sizes))
    number = math.prod([size for size in folded if isinstance(size, int)])
    values = [size for size in folded if isinstance(size, Value)]
    if not values:
        return number
    product = values[0]
    for factor in values[1:]:
        product = rewriter.value(multiply(product, factor))
    return product if number == 1 else rewriter.value(multiply(product, rewriter.constant(number)))


def merge_collapse_of_expand(
    op: CollapseLike, rewriter: Rewriter, cast: type[Op], multiply: type[Op]
) -> Outcome:
    """`cast` is the cast of the op's dialect, and `multiply` the op that multiplies sizes."""
    expand = op.src.defined_by(ExpandLike)
    if expand is None:
        return NoMatch("the source is not an expansion")
    if _involve_layouts(expand, op):
        return _HAS_LAYOUT
    source, reshaped = expand.src, op.results[0].type
    if source.type is reshaped:
        return NoMatch("the two reshapes end at the type that they start from")
    shrinks = source.type.rank > reshaped.rank
    fine, coarse = (expand, op) if shrinks else (op, expand)
    groups = nested_groups(fine.reassociation, coarse.reassociation)
    if groups is None:
        return NoMatch("the groups of the two reshapes overlap")
    if shrinks:
        return rewriter.replace(op, type(op)(source, groups, reshaped))
    if source.type.rank == reshaped.rank:
        return rewriter.replace(op, cast(source, reshaped))
    expanded = expand.mixed_output_shape
    sizes = [
        _product(rewriter, multiply, [expanded[dim] for dim in group]) for group in op.reassociation
    ]
    return rewriter.replace(op, expand.of(source, groups, sizes, reshaped))


@canonicalization(ExpandLike, label="ComposeExpandOfCollapseOp")
def merge_expand_of_collapse(op: ExpandLike, rewriter: Rewriter) -> Outcome:
    collapse = op.src.defined_by(CollapseLike)
    if collapse is None:
        return NoMatch("the source is not a collapse")
    if _involve_layouts(collapse, op):
        return _HAS_LAYOUT
    source, reshaped = collapse.src, op.results[0].type
    if source.type.rank == reshaped.rank:
        return NoMatch("the two reshapes end at the rank that they start from")
    start, end = (source.type.shape, collapse.reassociation), (reshaped.shape, op.reassociation)
    shrinks = source.type.rank > reshaped.rank
    groups = direct_groups(*start, *end) if shrinks else direct_groups(*end, *start)
    if groups is None:
        return NoMatch("no single reshape is sure to give the same shape")
    if shrinks:
        return rewriter.replace(op, type(collapse)(source, groups, reshaped))
    return rewriter.replace(op, op.of(source, groups, op.mixed_output_shape, reshaped))
