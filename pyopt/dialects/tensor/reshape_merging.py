"""The patterns that merge two reshapes, of tensors or of memrefs."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pyopt.dialects.arith.ops import MulIOp
from pyopt.interfaces.reassociation import (
    CollapseLike,
    ExpandLike,
    ReassociativeReshape,
    composed_groups,
    direct_groups,
    nested_groups,
)
from pyopt.ir import MemRefType, Mixed, Value
from pyopt.ir.mixed import fold_mixed
from pyopt.ir.strides import has_identity_layout
from pyopt.opdef import find_op
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization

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


def _product(rewriter: Rewriter, sizes: Sequence[Mixed]) -> Mixed:
    folded = list(map(fold_mixed, sizes))
    number = math.prod([size for size in folded if isinstance(size, int)])
    values = [size for size in folded if isinstance(size, Value)]
    if not values:
        return number
    product = values[0]
    for factor in values[1:]:
        product = rewriter.value(MulIOp(product, factor))
    return product if number == 1 else rewriter.value(MulIOp(product, rewriter.constant(number)))


@canonicalization(CollapseLike, label="ComposeCollapseOfExpandOp")
def merge_collapse_of_expand(op: CollapseLike, rewriter: Rewriter) -> Outcome:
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
        cast = find_op(f"{op.dialect}.cast")
        assert cast is not None
        return rewriter.replace(op, cast(source, reshaped))
    expanded = expand.mixed_output_shape
    sizes = [_product(rewriter, [expanded[dim] for dim in group]) for group in op.reassociation]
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
