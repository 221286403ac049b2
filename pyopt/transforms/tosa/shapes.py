"""Gives TOSA's values the most exact types that follow from their operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.dialects.tensor.ops.basic import CastOp
from pyopt.dialects.tosa.base import Shape, TosaOp, shape_of, tensor_type
from pyopt.dialects.tosa.builders import with_rank
from pyopt.dialects.tosa.ops.control import IfOp, WhileOp, common_shape
from pyopt.dialects.tosa.ops.elementwise import ElementwiseOp
from pyopt.ir import Operation, Region, Type, Value
from pyopt.ir.sizes import joined_shape
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern

# Beside tosa's, the ops that stay valid whatever is known of their operand's shape.
_INDIFFERENT: Final = ("tensor.dim", "tensor.rank", "tensor.extract")


class _Refinement:
    """Changes types, and remembers what they were."""

    def __init__(self) -> None:
        self.changes: list[tuple[Value, Type]] = []
        self._carried: dict[WhileOp, list[Shape]] = {}

    def assume(self, value: Value, shape: Shape) -> None:
        if (None if shape is None else tuple(shape)) != shape_of(value):
            self.changes.append((value, value.type))
            value.type = tensor_type(shape, value.type.scalar)

    def learn(self, value: Value, shape: Shape) -> None:
        """Add to what the type says, unless the two contradict each other."""
        given = shape_of(value)
        if shape is not None and given is not None:
            shape = joined_shape(given, shape)
        if shape is not None:
            self.assume(value, shape)

    def visit(self, region: Region) -> None:
        for block in region.blocks:
            for op in block.ops:
                if isinstance(op, TosaOp) and _takes_its_operands(op):
                    self._visit_regions(op)
                    for result, shape in zip(op.results, op.inferred_shapes(), strict=False):
                        self.learn(result, shape)

    def _visit_regions(self, op: TosaOp) -> None:
        if isinstance(op, IfOp):
            for region in op.regions:
                for argument, value in zip(region.entry.arguments, op.input_list, strict=True):
                    self.learn(argument, shape_of(value))
                self.visit(region)
        elif isinstance(op, WhileOp):
            self._enter(op.cond_graph, self._settle(op))

    def _enter(self, region: Region, shapes: Sequence[Shape]) -> None:
        for argument, shape in zip(region.entry.arguments, shapes, strict=True):
            self.assume(argument, shape)
        self.visit(region)

    def _settle(self, op: WhileOp) -> Sequence[Shape]:
        """Refine the body by what holds of the carried values in every iteration, and return that.

        An outer loop only ever weakens its guess, so an inner one goes on from where it stopped.
        Starting again would take time that is exponential in the depth.
        """
        inits, start = list(map(shape_of, op.operands)), len(self.changes)
        shapes = list(map(common_shape, self._carried.get(op, inits), inits))
        while True:
            self._enter(op.body_graph, shapes)
            yielded = map(shape_of, op.body_graph.entry.terminator.operands)
            self._carried[op] = list(map(common_shape, shapes, yielded))
            if self._carried[op] == shapes:
                return shapes
            shapes = self._carried[op]
            while len(self.changes) > start:
                value, type_ = self.changes.pop()
                value.type = type_


def _takes_its_operands(op: TosaOp) -> bool:
    """A rank that has come to light may be wrong for it, which the verifier will then report."""
    fields = op.layout.operands
    return all(field.constraint.accepts(v.type) for field in fields for v in field.parts(op))


def _takes_any_shape(user: Operation) -> bool:
    return user.dialect == "tosa" or user.name in _INDIFFERENT


def infer_shapes(function: Operation) -> None:
    """An op of another dialect gets its operand cast back to the type that it had."""
    refinement, rewriter = _Refinement(), Rewriter()
    refinement.visit(function.regions[0])
    for value, type_ in refinement.changes:
        others = {user for user in value.users if not _takes_any_shape(user)}
        if others and value.type is not type_:
            rewriter.after_value(value)
            rewriter.loc = value.loc
            rewriter.replace_uses(value, rewriter.value(CastOp(value, type_)), others.__contains__)


@pattern(ElementwiseOp)
def equalize_ranks(op: ElementwiseOp, rewriter: Rewriter) -> Outcome:
    types = [value.type for value in op.broadcast_operands]
    if not all(type_.has_rank for type_ in types) or len({type_.rank for type_ in types}) == 1:
        return NoMatch("the ranks are equal, or unknown")
    rank = max(type_.rank for type_ in types)
    if any(type_.rank < rank and len(type_.dynamic_dims) > 1 for type_ in types):
        return NoMatch("a reshape cannot have more than one dynamic size")
    for position, value in enumerate(list(op.broadcast_operands)):
        rewriter.set_operand(op, position, with_rank(rewriter, value, rank))
    return REWRITTEN
