"""The sequential loops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from pyopt.dialects.scf.ops.branches import YieldOp
from pyopt.interfaces.loops import Counter, LoopLike
from pyopt.interfaces.region_flow import Edge, KnownInts, RegionBranch, operands_from
from pyopt.interfaces.structured_control import (
    Assignments,
    CountedLoop,
    bind_loop_arguments,
    count_steps,
)
from pyopt.ir import (
    INDEX,
    Block,
    DictionaryAttr,
    FunctionType,
    IntegerAttr,
    Region,
    Trait,
    Type,
    Value,
)
from pyopt.opdef import Op, flag, operand, variadic_operand, variadic_result
from pyopt.opdef import region as region_field
from pyopt.opdef.type_constraints import ANY, BOOL, FUNCTION, SIGNLESS_INTEGER_OR_INDEX
from pyopt.syntax import Parser, Printer, Token, dialect_action

_ForHead = tuple[list[Value], list[Value], bool]


@dialect_action("scf")
def for_head(
    parser: Parser,
    unsigned: Token | None,
    counter: Token,
    lower: Token,
    upper: Token,
    step: Token,
    carried: Assignments | None,
    types: list[Type] | None,
    counter_type: Type | None,
) -> _ForHead:
    type_ = counter_type or INDEX
    inits = bind_loop_arguments(parser, [counter], carried or (), types or (), type_)
    return parser.resolve_all([lower, upper, step], type_), inits, unsigned is not None


class ForOp(CountedLoop, name="scf.for"):
    """Count from a lower bound to an upper one, carrying values between iterations."""

    lower_bound = operand(SIGNLESS_INTEGER_OR_INDEX)
    upper_bound = operand(SIGNLESS_INTEGER_OR_INDEX)
    step = operand(SIGNLESS_INTEGER_OR_INDEX)
    init_args = variadic_operand(ANY)
    unsigned_cmp = flag(key="unsignedCmp")
    outputs = variadic_result(ANY)
    region = region_field(blocks=1)

    implicit_terminator = YieldOp

    @classmethod
    def build(
        cls,
        lower: Value,
        upper: Value,
        step: Value,
        inits: Sequence[Value] = (),
        unsigned: bool = False,
    ) -> Self:
        """A loop whose body has its arguments and, only if nothing is carried, a terminator."""
        body = Block([lower.type])
        types = [body.add_argument(init.type, init.loc).type for init in inits]
        loop = cls(lower, upper, step, inits, unsigned, types, Region(body))
        return loop if inits else loop.ensure_terminators()

    @classmethod
    def parse(
        cls, parser: Parser, head: _ForHead, body: Region, attributes: DictionaryAttr | None
    ) -> Op:
        bounds, inits, unsigned = head
        op = cls(*bounds, inits, unsigned, [init.type for init in inits], body)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        lower, upper, step = map(printer.value, self.operands[:3])
        counter = self.induction_var
        head = f" {printer.value(counter)} = {lower} to {upper} step {step}"
        head = " unsigned" * self.unsigned_cmp + head + self.print_iter_args(printer)
        if counter.type is not INDEX:
            head += f"  : {printer.type(counter.type)}"
        body = printer.region(self.region, arguments=False, terminator=bool(self.results))
        return f"{head} {body}{printer.attribute_dict(self, ('unsignedCmp',))}"

    @property
    def init_positions(self) -> range:
        return operands_from(self, 3)

    @property
    def counters(self) -> list[Counter]:
        bounds = self.lower_bound, self.upper_bound, self.step
        return [Counter(self.induction_var, *bounds, is_signed=not self.unsigned_cmp)]

    def number(self, value: Value) -> int | None:
        """A constant bound or step, with the sign that the loop gives it."""
        constant = value.constant
        if not isinstance(constant, IntegerAttr):
            return None
        return constant.unsigned if self.unsigned_cmp else constant.signed

    @property
    def trip_count(self) -> int | None:
        if self.lower_bound is self.upper_bound:
            return 0
        lower, upper, step = map(self.number, self.operands[:3])
        span = self._symbolic_span() if lower is None or upper is None else upper - lower
        return count_steps(span, step)

    def _symbolic_span(self) -> int | None:
        """`c`, if the upper bound is the lower one plus `c` and that cannot wrap."""
        total = self.upper_bound.op
        if total is None or total.name != "arith.addi" or self.lower_bound not in total.operands:
            return None
        flags = getattr(total.attributes.get("overflowFlags"), "value", ())
        if ("nuw" if self.unsigned_cmp else "nsw") not in flags:
            return None
        return self.number(total.operands[total.operands[0] is self.lower_bound])

    def is_speculatable(self) -> bool:
        # With any other step, the induction variable could wrap and the loop never end.
        return self.step.constant_int == 1 and all(op.is_speculatable() for op in self.body.ops)

    def verify_signature(self) -> None:
        if len(set(self.operand_types[:3])) > 1:
            raise self.error(
                "failed to verify that all of {lowerBound, upperBound, step} have same type"
            )
        if len(self.init_args) != len(self.results):
            raise self.error("mismatch in number of loop-carried values and defined values")

    def verify_regions(self) -> None:
        self.verify_flow()
        if self.body.argument_types[:1] != [self.step.type]:
            raise self.error("expected induction variable to be same type as bounds and step")


class ConditionOp(Op, name="scf.condition", traits=Trait.PURE | Trait.TERMINATOR):
    """Pass values to the body of a `while` loop if a condition holds, or else out of it."""

    condition = operand(BOOL)
    args = variadic_operand(ANY)

    syntax = "({condition}) {attrs} [?{args} : {args.type}?]"
    parents = ("scf.while",)


@dialect_action("scf")
def while_head(
    parser: Parser, carried: Assignments | None, type_: Type
) -> tuple[list[Value], Sequence[Type]]:
    signature, carried = parser.expect_type(type_, FUNCTION, 1), carried or []
    if len(signature.inputs) != len(carried):
        raise parser.op_error(
            "expected as many input types as operands "
            f"(expected {len(carried)} got {len(signature.inputs)})",
            parser.child_offset(1),
        )
    return bind_loop_arguments(parser, (), carried, signature.inputs), signature.results


class WhileOp(Op, LoopLike, RegionBranch, name="scf.while", traits=Trait.RECURSIVE_EFFECTS):
    """Alternate between two regions until the first one's condition fails."""

    inits = variadic_operand(ANY)
    outputs = variadic_result(ANY)
    before = region_field(blocks=1)
    after = region_field(blocks=1)

    single_block = True

    @property
    def condition_op(self) -> ConditionOp:
        last = self.before.entry.last
        assert isinstance(last, ConditionOp)
        return last

    def edges(self) -> list[Edge]:
        before, after, test = self.before.entry, self.after.entry, self.condition_op
        return [
            Edge(self, self.before, operands_from(self), before.arguments),
            Edge(test, None, operands_from(test, 1), self.results),
            Edge(test, self.after, operands_from(test, 1), after.arguments),
            Edge(after.terminator, self.before, operands_from(after.terminator), before.arguments),
        ]

    def may_take(self, edge: Edge, known: KnownInts) -> bool:
        test = self.condition_op
        holds = known(test.condition) if edge.source is test else None
        return holds is None or bool(holds) == (edge.target is self.after)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        head: tuple[list[Value], Sequence[Type]],
        before: Region,
        after: Region,
        attributes: DictionaryAttr | None,
    ) -> Op:
        return parser.with_attributes(cls(*head, before, after), attributes)

    def print(self, printer: Printer) -> str:
        arguments = self.before.entry.arguments
        head = f" {printer.assignments(arguments, self.operands)}" if self.operands else ""
        head += f" : {printer.type(FunctionType(self.operand_types, self.result_types))}"
        before, after = printer.region(self.before, arguments=False), printer.region(self.after)
        return f"{head} {before} do {after}{printer.attribute_dict(self, keyword=True)}"

    def verify(self) -> None:
        for noun, region, kind in (
            ("before", self.before, ConditionOp),
            ("after", self.after, YieldOp),
        ):
            last = region.entry.terminator
            if not isinstance(last, kind):
                error = self.error(f"expects the '{noun}' region to terminate with '{kind.name}'")
                raise error.note("terminator here", last.loc.position())

    def verify_regions(self) -> None:
        self.verify_edges()
