"""Patterns of `tensor.expand_shape`, `tensor.collapse_shape` and `tensor.concat`."""

from __future__ import annotations

from pyopt.dialects.arith.ops import MulIOp
from pyopt.dialects.tensor.builders import collapse_shape, preserves_static_information, uncast
from pyopt.dialects.tensor.ops.basic import CastOp, FromElementsOp, SplatOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp, ExpandShapeOp
from pyopt.interfaces.reassociation import ReassociativeReshape, collapsed_shape
from pyopt.interfaces.shaped_rewrites import merge_collapse_of_expand
from pyopt.ir import DYNAMIC, RankedTensorType, sizes_agree
from pyopt.ir.mixed import static_sizes
from pyopt.ir.sizes import with_constants
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

_NO_CAST = NoMatch("the source is not a cast that forgets sizes")


@canonicalization(CollapseShapeOp, label="ComposeCollapseOfExpandOp")
def collapse_of_expand(op: CollapseShapeOp, rewriter: Rewriter) -> Outcome:
    return merge_collapse_of_expand(op, rewriter, CastOp, MulIOp)


@canonicalization(ExpandShapeOp, label="ConvertToStaticExpandShape")
def expand_with_static_sizes(op: ExpandShapeOp, rewriter: Rewriter) -> Outcome:
    original = uncast(op.src)
    if original is op.src:
        return _NO_CAST
    groups, shape = op.reassociation, op.result.type.shape
    sizes = [
        given if size == DYNAMIC else size
        for size, given in zip(shape, op.mixed_output_shape, strict=True)
    ]
    for group, total in zip(groups, original.type.shape, strict=True):
        if total != DYNAMIC:
            span = slice(group[0], group[-1] + 1)
            sizes[span] = with_constants(sizes[span])
    expanded = static_sizes(sizes)
    if tuple(expanded) == shape:
        return NoMatch("no size becomes static")
    collapsed = collapsed_shape(expanded, groups)
    if not sizes_agree(collapsed, original.type.shape):
        return NoMatch("the constant sizes contradict the source's shape")
    source = rewriter.value(CastOp(op.src, op.src.type.with_shape(collapsed)))
    refined = rewriter.value(op.of(source, groups, sizes, op.result.type.with_shape(expanded)))
    return rewriter.replace(op, CastOp(refined, op.result.type))


@canonicalization(ExpandShapeOp, CollapseShapeOp, label="FoldReshapeWithSplat")
def reshape_splat(op: ReassociativeReshape, rewriter: Rewriter) -> Outcome:
    splat = op.src.defined_by(SplatOp)
    if splat is None or splat.dynamic_sizes or not op.results[0].type.has_static_shape:
        return NoMatch("the source is not a splat of static shape")
    return rewriter.replace(op, SplatOp(splat.input, [], op.results[0].type))


@canonicalization(ExpandShapeOp, CollapseShapeOp, label="FoldReshapeWithFromElements")
def reshape_elements(op: ReassociativeReshape, rewriter: Rewriter) -> Outcome:
    elements, reshaped = op.src.defined_by(FromElementsOp), op.results[0].type
    if elements is None or reshaped.element_count != len(elements.operands):
        return NoMatch("the source is not a tensor.from_elements of the result's size")
    return rewriter.replace(op, FromElementsOp(elements.operands, reshaped))


@canonicalization(CollapseShapeOp, label="FoldCollapseOfCastOp")
def collapse_before_cast(op: CollapseShapeOp, rewriter: Rewriter) -> Outcome:
    source, collapsed = uncast(op.src), op.result.type
    if source is op.src:
        return _NO_CAST
    shape = collapsed_shape(source.type.shape, op.reassociation)
    if RankedTensorType(shape, collapsed.element_type) is not collapsed:
        refined = collapse_shape(rewriter, source, op.reassociation)
        return rewriter.replace(op, CastOp(refined, collapsed))
    with rewriter.modifying(op):
        op.src = source
    return REWRITTEN


@canonicalization(ConcatOp, label="SingleInputConcatOp")
def concat_of_one_as_cast(op: ConcatOp, rewriter: Rewriter) -> Outcome:
    if len(op.operands) != 1:
        return NoMatch("there are several inputs")
    return rewriter.replace(op, CastOp(op.operands[0], op.result.type))


@canonicalization(ConcatOp, label="InferConcatOperandTypes")
def refine_concat_inputs(op: ConcatOp, rewriter: Rewriter) -> Outcome:
    joined = op.inferred_type
    shape = list(joined.shape)
    outcome: Outcome = NoMatch("each input has all the sizes that the others have")
    for position, value in enumerate(op.inputs):
        shape[op.dim] = value.type.shape[op.dim]
        refined = joined.with_shape(shape)
        if not preserves_static_information(refined, value.type):
            cast = rewriter.value(CastOp(value, refined))
            rewriter.set_operand(op, position, cast)
            outcome = REWRITTEN
    return outcome


@canonicalization(ConcatOp, label="InferConcatResultType")
def refine_concat_result(op: ConcatOp, rewriter: Rewriter) -> Outcome:
    joined = op.inferred_type
    if preserves_static_information(joined, op.result.type):
        return NoMatch("the result has all the sizes that the inputs give")
    refined = rewriter.value(ConcatOp(op.dim, op.inputs, joined))
    return rewriter.replace(op, CastOp(refined, op.result.type))
