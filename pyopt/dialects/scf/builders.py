"""Shorthands that insert an `scf.if` or an `scf.for` with its body.

As in MLIR, a driver hears only of the outer op, and meets those inside on its next sweep.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects.scf.ops.branches import IfOp, YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.ir import Block, Location, Value
from pyopt.rewrite import Rewriter

Body = Callable[[Rewriter], Sequence[Value]]
"""Inserts ops, and gives the values to yield."""


def _fill(block: Block, body: Body, loc: Location) -> Block:
    inside = Rewriter()
    inside.at_end(block)
    inside.loc = loc
    inside.insert(YieldOp(body(inside)))
    return block


def branch(
    rewriter: Rewriter, condition: Value, then: Body, otherwise: Body | None = None
) -> list[Value]:
    blocks = [_fill(Block(), body, rewriter.loc) for body in (then, otherwise) if body]
    op = rewriter.insert(IfOp(condition, blocks[0].terminator.operand_types))
    for region, block in zip(op.regions, blocks, strict=False):
        region.append(block)
    return op.results


def loop(
    rewriter: Rewriter,
    bounds: Sequence[Value],
    inits: Sequence[Value],
    body: Callable[[Rewriter, Value, Sequence[Value]], Sequence[Value]],
) -> list[Value]:
    """`bounds` include the step. `body` gets the induction variable and the carried values."""
    block = Block([value.type for value in (bounds[0], *inits)])
    counter, *carried = block.arguments
    op = rewriter.insert(ForOp(*bounds, inits, outputs=[value.type for value in inits]))
    op.region.append(_fill(block, lambda inside: body(inside, counter, carried), rewriter.loc))
    return op.results
