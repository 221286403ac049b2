"""For the lowerings that turn one op into several blocks."""

from __future__ import annotations

from pyopt.ir import Block, Operation, Trait
from pyopt.rewrite import NoMatch


def branching_refusal(op: Operation) -> NoMatch | None:
    """Why the op's region cannot take more blocks, if it cannot."""
    owner = op.parent_op
    assert owner is not None
    is_single = getattr(owner, "implicit_terminator", None) or getattr(owner, "single_block", False)
    if is_single or owner.traits & Trait.GRAPH_REGIONS or _has_fixed_blocks(owner):
        return NoMatch(f"'{owner.name}' holds only one block, so it must be lowered first")
    return None


def _has_fixed_blocks(owner: Operation) -> bool:
    fields = owner.layout.regions if owner.layout else ()
    return any(field.blocks or field.max_blocks for field in fields)


def split_after(op: Operation) -> Block:
    """A new block for what follows `op`. The earlier ops move, since each of them moves once."""
    rest = op.block
    assert rest.parent is not None
    head = rest.parent.insert(Block(), rest)
    head.set_arguments(rest.arguments)
    rest.set_arguments(())
    for branch in list(rest.users):
        branch.set_successors([head if block is rest else block for block in branch.successors])
    while op.parent is rest:
        head.append(rest.first or op)
    return rest
