"""Moves ops into the conditional regions that alone use them."""

from __future__ import annotations

from pyopt.interfaces.choices import Sinking
from pyopt.ir import Operation, Region, Trait, is_effect_free
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained


@explained
def sink(
    rewriter: Rewriter, op: Operation, region: Region, outsiders: dict[Operation, Operation]
) -> Outcome:
    """`outsiders` remembers a user that kept each op out, so that its uses are searched once."""

    def is_outside(user: Operation) -> bool:
        return region.ancestor_block(user.parent) is None

    if op not in outsiders or not is_outside(outsiders[op]):
        users = (user for result in op.results for user in result.users)
        outsiders[op] = next(filter(is_outside, users), op)
    if outsiders[op] is not op:
        return NoMatch(f"{outsiders[op].name} uses it outside the region")
    if op.traits & Trait.TERMINATOR or op.contains(region.parent) or not is_effect_free(op):
        return NoMatch("it has effects")
    rewriter.move(op, region.entry, region.entry.first)
    del outsiders[op]
    return REWRITTEN


def sink_into_branches(rewriter: Rewriter, root: Operation) -> int:
    """Returns how many moves it made."""
    moved = 0
    outsiders: dict[Operation, Operation] = {}
    for branch in root.walk_post_order():
        model = Sinking.model_of(branch) if branch.regions else None
        for region in model(branch) if model else ():
            pending = [op for block in region.blocks for op in block.ops]
            while pending:
                for value in pending.pop().operands:
                    op = value.op
                    if op is None or op.parent_region is region or not root.contains(op):
                        continue
                    if sink(rewriter, op, region, outsiders) is REWRITTEN:
                        moved += 1
                        pending.append(op)
    return moved
