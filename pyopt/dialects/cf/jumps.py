"""What the branches of cf share with those of other dialects."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Self

from pyopt import ir
from pyopt.ir import Block, BranchLike, DictionaryAttr, Trait, Type, Value
from pyopt.opdef import (
    Op,
    attribute,
    operand,
    optional_attribute,
    successor,
    variadic_operand,
    variadic_successor,
)
from pyopt.opdef.attribute_constraints import DENSE_I32S, instance_of
from pyopt.opdef.type_constraints import ANY, BOOL, INTEGER
from pyopt.syntax import Parser, Printer, Token

Edge = tuple[Block, Sequence[Value]]
"""Where a branch goes, and the values that it passes."""

_INTEGER_ELEMENTS = instance_of(ir.DenseElementsAttr, "integer elements attribute").where(
    "{}", lambda elements: isinstance(elements.type.element_type, ir.IntegerType)
)


class JumpOp(Op, BranchLike, traits=Trait.PURE | Trait.TERMINATOR):
    def edge(self, successor: int) -> Edge:
        return self.successors[successor], self.forwarded(successor)


class OneWayJumpOp(JumpOp):
    dest_operands = variadic_operand(ANY)
    dest = successor()

    syntax = "{dest}[?({dest_operands} : {dest_operands.type})?] {attrs}"

    @classmethod
    def along(cls, edge: Edge) -> Self:
        return cls(edge[1], edge[0])

    def forwarded(self, successor: int) -> Sequence[Value]:
        return list(self.operands)

    def set_forwarded(self, successor: int, values: Sequence[Value]) -> None:
        self.set_operands(values)


class TwoWayJumpOp(JumpOp):
    condition = operand(BOOL)
    true_dest_operands = variadic_operand(ANY)
    false_dest_operands = variadic_operand(ANY)
    branch_weights = optional_attribute(DENSE_I32S)
    true_dest = successor()
    false_dest = successor()

    syntax = (
        "{condition} [?weights({branch_weights})?], "
        "{true_dest}[?({true_dest_operands} : {true_dest_operands.type})?], "
        "{false_dest}[?({false_dest_operands} : {false_dest_operands.type})?] {attrs}"
    )

    def forwarded(self, successor: int) -> Sequence[Value]:
        return self.false_dest_operands if successor else self.true_dest_operands

    def set_forwarded(self, successor: int, values: Sequence[Value]) -> None:
        if successor:
            self.false_dest_operands = values
        else:
            self.true_dest_operands = values

    def verify_signature(self) -> None:
        verify_weights(self, self.branch_weights)


def verify_weights(op: Op, weights: Sequence[int] | None) -> None:
    if weights and len(weights) != len(op.successors):
        raise op.plain_error(
            "expects number of branch weights to match number of successors: "
            f"{len(weights)} vs {len(op.successors)}"
        )
    if weights and not any(weights):
        raise op.plain_error("branch weights cannot all be zero")


WrittenEdge = tuple[Block, list[Token] | None, list[Type] | None]


def spell_edge(printer: Printer, edge: Edge) -> str:
    return printer.block_name(edge[0]) + (f"({printer.typed_values(edge[1])})" if edge[1] else "")


class ManyWayJumpOp(JumpOp):
    flag = operand(INTEGER)
    default_operands = variadic_operand(ANY)
    case_operands = variadic_operand(ANY)
    case_values = optional_attribute(_INTEGER_ELEMENTS)
    case_operand_segments = attribute(DENSE_I32S)
    default_destination = successor()
    case_destinations = variadic_successor()

    _summed: tuple[Sequence[int], Sequence[int]] = (), (0,)

    @classmethod
    def of(cls, flag: Value, default: Edge, cases: Sequence[tuple[int, Edge]]) -> Self:
        values = None
        if cases:
            type_ = ir.VectorType([len(cases)], flag.type)
            values = ir.DenseElementsAttr.from_numbers(type_, [number for number, _ in cases])
        passed = [edge[1] for _, edge in cases]
        operands = [value for group in passed for value in group]
        blocks = [edge[0] for _, edge in cases]
        return cls(flag, default[1], operands, values, list(map(len, passed)), default[0], blocks)

    @property
    def cases(self) -> list[tuple[int, Edge]]:
        numbers = self.case_values.numbers() if self.case_values else []
        start = 1 + self.segments[1]
        cases: list[tuple[int, Edge]] = []
        for number, block, count in zip(
            numbers, self.case_destinations, self.case_operand_segments, strict=True
        ):
            cases.append((number, (block, self.operands[start : start + count])))
            start += count
        return cases

    def _case_span(self, successor: int) -> slice:
        counts, first = self.case_operand_segments, 1 + self.segments[1]
        if self._summed[0] is not counts:  # Or asking for every case would take quadratic time.
            self._summed = counts, list(accumulate(counts, initial=0))
        ends = self._summed[1]
        return slice(first + ends[successor - 1], first + ends[successor])

    def forwarded(self, successor: int) -> Sequence[Value]:
        return self.operands[self._case_span(successor)] if successor else self.default_operands

    def set_forwarded(self, successor: int, values: Sequence[Value]) -> None:
        self.update_forwarded({successor: values})

    def update_forwarded(self, changes: Mapping[int, Sequence[Value]]) -> None:
        if 0 in changes:
            self.default_operands = changes[0]
        if any(changes):
            passed = [changes.get(at, edge[1]) for at, (_, edge) in enumerate(self.cases, 1)]
            self.case_operands = [value for values in passed for value in values]
            self.case_operand_segments = list(map(len, passed))

    @classmethod
    def parse(
        cls,
        parser: Parser,
        flag: Token,
        type_: Type,
        default: WrittenEdge,
        cases: list[tuple[int, WrittenEdge]] | None,
        attributes: DictionaryAttr | None,
    ) -> Op:
        def resolved(edge: WrittenEdge) -> Edge:
            return edge[0], parser.resolve_all(edge[1], edge[2])

        value = parser.resolve(flag, parser.expect_type(type_, INTEGER, 1))
        op = cls.of(value, resolved(default), [(n, resolved(edge)) for n, edge in cases or ()])
        return parser.with_attributes(op, attributes)

    def verify_signature(self) -> None:
        values, counts = self.case_values, self.case_operand_segments
        destinations = len(self.case_destinations)
        if min(counts, default=0) < 0:
            raise self.error("'case_operand_segments' attribute cannot have negative elements")
        if sum(counts) != len(self.case_operands):
            raise self.error(
                f"operand count ({len(self.case_operands)}) does not match with the total size "
                f"({sum(counts)}) specified in attribute 'case_operand_segments'"
            )
        if values is not None and values.type.element_type is not self.flag.type:
            raise self.error(
                f"'flag' type ('{self.flag.type}') should match case value type "
                f"('{values.type.element_type}')"
            )
        sizes = {"values": values.type.element_count if values else 0, "operand lists": len(counts)}
        for noun, size in sizes.items():
            if size != destinations:
                raise self.error(
                    f"number of case {noun} ({size}) should match number of case destinations "
                    f"({destinations})"
                )
