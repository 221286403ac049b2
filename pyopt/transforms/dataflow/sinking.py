"""Moves ops into the conditional regions that alone use them."""

from __future__ import annotations

from pyopt.analysis.paths import leads_to
from pyopt.interfaces.choices import Sinking
from pyopt.ir import INDEX, Operation, Region, Trait, Value, is_effect_free
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained


def _toward_affine_use(value: Value) -> list[Value] | None:
    users = value.users
    if value.type is INDEX and any(
        op.dialect == "affine" and not op.traits & Trait.NO_EFFECTS for op in users
    ):
        return None
    return [result for op in users if op.traits & Trait.NO_EFFECTS for result in op.results]


def _would_stop_being_symbol(op: Operation, region: Region, affine_uses: dict[Value, bool]) -> bool:
    """Any index at the top of an affine scope is a symbol, but only some further in."""
    used = [result for result in op.results if leads_to(result, _toward_affine_use, affine_uses)]
    if not used:
        return False
    from pyopt.dialects.affine.scopes import is_valid_symbol  # Only with affine ops.

    block, following = op.block, op.next
    region.entry.insert(op, region.entry.first)
    stays = all(map(is_valid_symbol, used))
    block.insert(op, following)
    return not stays and bool(op.parent_op and op.parent_op.traits & Trait.AFFINE_SCOPE)


@explained
def sink(
    rewriter: Rewriter,
    op: Operation,
    region: Region,
    outsiders: dict[Operation, Operation],
    affine_uses: dict[Value, bool],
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
    if _would_stop_being_symbol(op, region, affine_uses):
        return NoMatch("an affine op needs it to stay a symbol")
    rewriter.move(op, region.entry, region.entry.first)
    del outsiders[op]
    return REWRITTEN


def sink_into_branches(rewriter: Rewriter, root: Operation) -> int:
    """Returns how many moves it made."""
    moved = 0
    outsiders: dict[Operation, Operation] = {}
    affine_uses: dict[Value, bool] = {}
    for branch in root.walk_post_order():
        model = Sinking.model_of(branch) if branch.regions else None
        for region in model(branch) if model else ():
            pending = [op for block in region.blocks for op in block.ops]
            while pending:
                for value in pending.pop().operands:
                    op = value.op
                    if op is None or op.parent_region is region or not root.contains(op):
                        continue
                    if sink(rewriter, op, region, outsiders, affine_uses) is REWRITTEN:
                        moved += 1
                        pending.append(op)
    return moved
