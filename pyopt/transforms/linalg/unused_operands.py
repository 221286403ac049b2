"""The pattern lists that rid a generic of operands which it can do without."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.linalg.elementwise_fusion.operands import (
    break_dead_accumulators,
    drop_unneeded_inputs,
    drop_unneeded_operands,
)


@pattern(GenericOp, label="FoldDuplicateInputBbArgs")
def read_last_duplicate(op: GenericOp, rewriter: Rewriter) -> Outcome:
    # An output holds its first value only if no other iteration writes the same element.
    last = {
        (value, map_): at
        for at, (value, map_) in enumerate(zip(op.operands, op.indexing_maps, strict=True))
        if at < op.num_inputs or map_.is_permutation
    }
    outcome: Outcome = NoMatch("no input that is read has a later duplicate")
    for value, map_, argument in zip(op.inputs, op.input_maps, op.input_arguments, strict=True):
        duplicate = op.body.arguments[last[value, map_]]
        if argument.users and duplicate is not argument:
            with rewriter.modifying(op):
                rewriter.replace_uses(argument, duplicate)
            outcome = REWRITTEN
    return outcome


UNUSED_OPERAND_PATTERNS = (drop_unneeded_operands, break_dead_accumulators)
UNNECESSARY_INPUT_PATTERNS = (drop_unneeded_inputs, read_last_duplicate)
