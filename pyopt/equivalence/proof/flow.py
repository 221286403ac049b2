"""Runs a function on terms, down every path at once."""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Final

import z3

from pyopt.dialects.arith.ops import SelectOp
from pyopt.dialects.cf import ops as cf
from pyopt.dialects.cf.jumps import JumpOp
from pyopt.dialects.func.function import FunctionOp
from pyopt.dialects.func.ops import CallOp
from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp
from pyopt.dialects.ub.ops import POISON
from pyopt.equivalence.proof import is_scalar
from pyopt.equivalence.proof.floats import broken_promises, liberties, unknown_function
from pyopt.equivalence.proof.integers import DIVISIONS
from pyopt.equivalence.proof.terms import (
    FALSE,
    MEANINGS,
    TRUE,
    InexpressibleError,
    Outcome,
    Scalar,
    Term,
    any_of,
    choose,
    from_bits,
    width_of,
)
from pyopt.ir import (
    Block,
    FloatAttr,
    FunctionLike,
    IntegerAttr,
    Operation,
    Region,
    SymbolTables,
    Trait,
    Value,
)

_MOST_OPS: Final = 2_000
_DEEPEST: Final = 50

Path = tuple[Term, Sequence[Scalar]]
"""When a place is reached in some way, and the values that it then receives."""


def _merge(paths: Sequence[Path]) -> Sequence[Scalar]:
    merged = paths[0][1]
    for taken, values in paths[1:]:
        merged = [choose(taken, new, old) for new, old in zip(values, merged, strict=True)]
    return merged


def _constant(result: Value) -> Scalar:
    constant = result.constant
    if not (constant is POISON or isinstance(constant, IntegerAttr | FloatAttr)):
        raise InexpressibleError
    number = constant.bits if isinstance(constant, FloatAttr) else getattr(constant, "value", 0)
    term = from_bits(z3.BitVecVal(number, width_of(result.type)), result.type)
    return Scalar(term, TRUE if constant is POISON else FALSE)


class Execution:
    """`results` are what the function returns, unless `traps` holds.

    An op whose fastmath flags leave its result open is an unknown function, and its kind joins
    `open_kinds`. But given `changed`, an op of a kind that is not open there is computed exactly,
    which is one of the results that it allows.
    """

    def __init__(
        self, function: FunctionLike, arguments: Sequence[Scalar], changed: Execution | None = None
    ) -> None:
        self.function = function
        self.traps: Term = FALSE
        self.open_kinds: set[object] = set()
        self._changed = changed
        self._symbols = SymbolTables()
        self._values: dict[Value, Scalar] = {}
        self._ops_run = self._depth = 0
        self.results = self._run_region(function.function_body, arguments, TRUE)

    def _trap(self, reached: Term, condition: Term) -> None:
        if condition is not FALSE:
            self.traps = any_of(self.traps, z3.And(reached, condition))

    def _run_region(
        self, region: Region, arguments: Sequence[Scalar], reached: Term
    ) -> Sequence[Scalar]:
        self._depth += 1
        order = TopologicalSorter({block: block.predecessors for block in region.blocks})
        try:
            blocks = list(order.static_order())
        except CycleError:
            raise InexpressibleError from None
        if not blocks or self._depth > _DEEPEST:
            raise InexpressibleError
        arrivals: dict[Block, list[Path]] = {region.entry: [(reached, arguments)]}
        exits: list[Path] = []
        for block in filter(arrivals.__contains__, blocks):
            here = any_of(*[taken for taken, _ in arrivals[block]])
            self._values.update(zip(block.arguments, _merge(arrivals[block]), strict=True))
            *body, end = block.ops
            for op in body:
                self._values.update(zip(op.results, self._run_op(op, here), strict=True))
            if isinstance(end, JumpOp):
                for edge, taken in enumerate(self._choices(end, here)):
                    path = taken, self._read(end.forwarded(edge))
                    arrivals.setdefault(end.successors[edge], []).append(path)
            elif end.traits & Trait.RETURN_LIKE:
                exits.append((here, self._read(end.operands)))
            else:
                raise InexpressibleError
        self._depth -= 1
        return _merge(exits)

    def _read(self, values: Sequence[Value]) -> list[Scalar]:
        return [self._values[value] for value in values]

    def _choices(self, op: Operation, reached: Term) -> list[Term]:
        """When each of the op's successors, or each of its regions, is taken."""
        if isinstance(op, cf.BranchOp | ExecuteRegionOp):
            return [reached]
        if not isinstance(op, cf.CondBranchOp | cf.SwitchOp | IfOp | IndexSwitchOp):
            raise InexpressibleError
        selector, is_poison = self._values[op.operands[0]]
        self._trap(reached, is_poison)
        # The first target is taken unless the selector has the number of a later one.
        if isinstance(op, cf.SwitchOp):
            numbers = [number for number, _ in op.cases]
        else:
            numbers = list(op.cases) if isinstance(op, IndexSwitchOp) else [0]
        later: list[Term] = []
        for number in numbers:
            later.append(z3.And(selector == number, z3.Not(any_of(*later))))
        return [z3.And(reached, taken) for taken in (z3.Not(any_of(*later)), *later)]

    def _run_op(self, op: Operation, reached: Term) -> Sequence[Scalar]:
        self._ops_run += 1
        if self._ops_run > _MOST_OPS or not all(map(is_scalar, op.result_types)):
            raise InexpressibleError
        operands = self._read(op.operands)
        if op.name in MEANINGS:
            return self._compute(op, operands, reached)
        if op.traits & Trait.CONSTANT:
            return [_constant(op.results[0])]
        if isinstance(op, SelectOp):
            chosen = choose(operands[0].term == 1, *operands[1:])
            return [Scalar(chosen.term, any_of(operands[0].poison, chosen.poison))]
        if isinstance(op, cf.AssertOp):
            self._trap(reached, any_of(operands[0].poison, operands[0].term == 0))
            return []
        if isinstance(op, CallOp):
            return self._run_region(self._callee(op).body, operands, reached)
        ways = zip(self._choices(op, reached), op.regions, strict=True)
        return _merge([(taken, self._run_region(r, (), taken)) for taken, r in ways if r.first])

    def _callee(self, call: CallOp) -> FunctionOp:
        callee = self._symbols.lookup(call, call.callee)
        if callee is None and self._changed:  # A copy of one function is in no module.
            callee = self._symbols.lookup(self._changed.function, call.callee)
        if not isinstance(callee, FunctionOp):
            raise InexpressibleError
        return callee

    def _compute(self, op: Operation, operands: Sequence[Scalar], reached: Term) -> list[Scalar]:
        meaning, terms = MEANINGS[op.name], [operand.term for operand in operands]
        kind = op.name, liberties(op)
        if kind[1] and (self._changed is None or kind in self._changed.open_kinds):
            self.open_kinds.add(kind)
            meaning = unknown_function
        found = meaning(op, *terms)
        outcome = found if isinstance(found, Outcome) else Outcome([found])
        inherited = any_of(*[operand.poison for operand in operands])
        if op.name in DIVISIONS:
            self._trap(reached, any_of(operands[1].poison, terms[1] == 0))
        if outcome.traps is not FALSE:
            self._trap(reached, z3.And(z3.Not(inherited), outcome.traps))
        poison = any_of(inherited, outcome.poison, broken_promises(op, *terms, *outcome.terms))
        return [Scalar(term, poison) for term in outcome.terms]
