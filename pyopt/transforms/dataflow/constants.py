"""Sparse conditional constant propagation."""

from __future__ import annotations

from pyopt.analysis.dataflow import Constants
from pyopt.ir import Block, Operation, Trait, Value, is_removable
from pyopt.rewrite import IN_PLACE, REWRITTEN, NoMatch, Outcome, Rewriter, fold_op
from pyopt.rewrite.folding import materialize
from pyopt.rewrite.tracing import explained


class _Pool:
    """One constant of each value, at the start of each isolated region."""

    def __init__(self, rewriter: Rewriter, root: Operation) -> None:
        self.analysis = Constants(root)
        self._rewriter = rewriter
        self._made: dict[tuple[object, ...], Value] = {}

    def constant_for(self, value: Value, home: Block) -> Value | None:
        attribute, dialect = self.analysis.facts.get(value, (None, ""))
        op = None if attribute is None else materialize(attribute, value.type, dialect)
        if op is None:
            return None
        key = home, op.dialect, attribute, value.type
        if key not in self._made:
            self._rewriter.move(op, home, home.first)
            self._made[key] = op.results[0]
        return self._made[key]


@explained
def use_constants(rewriter: Rewriter, op: Operation, pool: _Pool, home: Block) -> Outcome:
    if op.parent not in pool.analysis.reached:
        return NoMatch("it never runs")
    constants = [pool.constant_for(result, home) for result in op.results]
    if not any(constants):
        if len(op.results) > 1 and not op.regions:  # Its fold may replace some results itself.
            operands, attributes, segments = list(op.operands), dict(op.attributes), op.segments
            if fold_op(op) is IN_PLACE:
                op.attributes, op.segments = attributes, segments
                rewriter.set_operands(op, operands)
                return REWRITTEN
        return NoMatch("no result is the same constant on every path")
    rewriter.redirect(op, constants)
    return rewriter.erase(op) if all(constants) and is_removable(op) else REWRITTEN


def propagate_constants(rewriter: Rewriter, root: Operation) -> None:
    """Replace each value that is one constant on all the paths that can run."""
    pool = _Pool(rewriter, root)
    pending: list[tuple[Block, Block]] = []

    def enter(op: Operation, home: Block | None) -> None:
        if op.traits & (Trait.ISOLATED | Trait.UNREGISTERED):
            home = None
        for region in op.regions:
            pending.extend((block, home or region.entry) for block in reversed(region.blocks))

    enter(root, None)
    while pending:
        block, home = pending.pop()
        for op in block.ops:
            if op.results:
                use_constants(rewriter, op, pool, home)
            if op.parent is not None:
                enter(op, home)
        for argument in block.arguments:
            if (constant := pool.constant_for(argument, home)) is not None:
                rewriter.replace_uses(argument, constant)
