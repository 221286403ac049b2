"""Moving expansions up and collapses down, past each other and past pads."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ExpandShapeOp
from pyopt.interfaces.reassociation import Groups, groups_of_lengths
from pyopt.ir import DYNAMIC, Dominance, Mixed, RankedTensorType, Value, static_sizes
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


def _pad_refusal(pad: PadOp, groups: Groups) -> NoMatch | None:
    value = pad.constant_padding_value
    if value is None or pad.defines(value):
        return NoMatch("the padding value is computed inside the pad")
    amounts = zip(groups, pad.static_low, pad.static_high, strict=True)
    if any(len(group) > 1 and (low or high) for group, low, high in amounts):
        return NoMatch("a padded dimension is reshaped")
    if pad.source.type.encoding or pad.result.type.encoding:
        return NoMatch("an encoding may not hold for the split dimensions")
    return None


def _spread(whole: Sequence[Mixed], groups: Groups, split: Sequence[Mixed]) -> list[Mixed]:
    """One item for each expanded dimension: from `whole` if it is alone in its group."""
    return [
        whole[at] if len(group) == 1 else split[dim]
        for at, group in enumerate(groups)
        for dim in group
    ]


def _pad_expanded(rewriter: Rewriter, pad: PadOp, source: Value, groups: Groups) -> Value:
    zeros, value = [0] * source.type.rank, pad.constant_padding_value
    assert value is not None
    low, high = _spread(pad.mixed_low, groups, zeros), _spread(pad.mixed_high, groups, zeros)
    shape = static_sizes(_spread(pad.result.type.shape, groups, source.type.shape))
    type_ = pad.result.type.with_shape(shape)
    return tensor.pad(rewriter, source, low, high, value, pad.nofold, type_)


@pattern(PadOp, label="FoldPadWithProducerReshapeOpByExpansion")
def pad_before_collapse(op: PadOp, rewriter: Rewriter) -> Outcome:
    collapse = op.source.defined_by(CollapseShapeOp)
    if collapse is None or not op.source.has_one_use:
        return NoMatch("the source does not come from a collapse that only this op uses")
    groups = collapse.reassociation
    if refusal := _pad_refusal(op, groups):
        return refusal
    padded = _pad_expanded(rewriter, op, collapse.src, groups)
    return rewriter.replace(op, tensor.collapse_shape(rewriter, padded, groups, op.result.type))


@pattern(ExpandShapeOp, label="FoldReshapeWithProducerPadOpByExpansion")
def expand_before_pad(op: ExpandShapeOp, rewriter: Rewriter) -> Outcome:
    pad, groups = op.src.defined_by(PadOp), op.reassociation
    if pad is None or not op.src.has_one_use:
        return NoMatch("the source does not come from a pad that only this op uses")
    if refusal := _pad_refusal(pad, groups):
        return refusal
    wanted, source = op.mixed_output_shape, pad.source
    needed = [wanted[dim] for group in groups if len(group) > 1 for dim in group]
    with rewriter.after_value(source):
        place, dominance = rewriter.next_op, Dominance()
        if place is None or not all(
            isinstance(s, int) or dominance.is_available(s, place) for s in needed
        ):
            rewriter.before(op)
        sizes = _spread(tensor.mixed_sizes(rewriter, source), groups, wanted)
        type_ = source.type.with_shape(static_sizes(sizes))
        expanded = tensor.expand_shape(rewriter, source, groups, type_, sizes)
    padded = _pad_expanded(rewriter, pad, expanded, groups)
    return rewriter.replace(op, tensor.cast(rewriter, padded, op.result.type))


def _are_independent(merged: Sequence[int], split: Sequence[int]) -> bool:
    """Whether one dimension is only merged, only split, or split back into what it was."""
    if len(merged) == len(split):
        return merged == split and merged.count(DYNAMIC) <= 1
    return 1 in (len(merged), len(split))


@pattern(ExpandShapeOp, label="BubbleUpExpandThroughParallelCollapse")
def expand_before_collapse(op: ExpandShapeOp, rewriter: Rewriter) -> Outcome:
    collapse = op.src.defined_by(CollapseShapeOp)
    if collapse is None or not op.reassociation:
        return NoMatch("the source does not come from a collapse")
    source, wanted = collapse.src, op.mixed_output_shape
    pairs = list(zip(collapse.reassociation, op.reassociation, strict=True))
    if source.type.encoding or op.result.type.encoding:
        return NoMatch("an encoding may not hold for the split dimensions")
    for merged, split in pairs:
        before = [source.type.shape[dim] for dim in merged]
        if not _are_independent(before, [op.static_output_shape[dim] for dim in split]):
            return NoMatch("a dimension is merged and then split in another way")
    given = tensor.mixed_sizes(rewriter, source)
    sizes: list[Mixed] = []
    splits: list[int] = []
    merges: list[int] = []
    for merged, split in pairs:
        only_merged, only_split = len(merged) > len(split), len(split) > len(merged)
        sizes += [given[dim] for dim in merged] if only_merged else [wanted[dim] for dim in split]
        splits += [len(split)] if only_split else [1] * len(merged)
        merges += [len(merged)] if only_merged else [1] * len(split)
    if len(splits) != len(sizes):
        type_ = RankedTensorType(static_sizes(sizes), source.type.element_type)
        source = tensor.expand_shape(rewriter, source, groups_of_lengths(splits), type_, sizes)
    if len(merges) != len(sizes):
        source = tensor.collapse_shape(rewriter, source, groups_of_lengths(merges))
    return rewriter.replace(op, tensor.cast(rewriter, source, op.result.type))
