"""The loops whose iterations may run in any order, and their terminators."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from pyopt import ir
from pyopt.interfaces.loops import Carried, Counter
from pyopt.interfaces.region_flow import Edge
from pyopt.interfaces.structured_control import Assignments, SingleBodyLoop, bind_loop_arguments
from pyopt.ir import (
    DYNAMIC,
    Block,
    DestinationStyle,
    DictionaryAttr,
    Mixed,
    Operation,
    Region,
    Trait,
    Type,
    Value,
    merge_mixed,
    split_mixed,
)
from pyopt.opdef import (
    Op,
    attribute,
    operand,
    optional_attribute,
    variadic_operand,
    variadic_region,
    variadic_result,
)
from pyopt.opdef import region as region_field
from pyopt.opdef.attribute_constraints import DENSE_I64S, array_of, instance_of
from pyopt.opdef.type_constraints import ANY, INDEX, RANKED_TENSOR
from pyopt.syntax import Parser, Printer, Token, dialect_action

DEVICE_MAPPING = array_of(instance_of(ir.DialectAttr, ""), "Device Mapping array attribute")
_STATIC_BOUNDS = ("staticLowerBound", "staticUpperBound", "staticStep")

_Written = Sequence[Token | int]


def _resolve_bounds(
    parser: Parser, counters: list[Token], bounds: Sequence[_Written]
) -> list[list[Mixed]]:
    for group in bounds:
        if len(group) != len(counters):
            first = group[0] if group else None
            at = first.offset - 1 if isinstance(first, Token) else parser.child_offset(1)
            raise parser.op_error(f"expected {len(counters)} operands", at)
    return [
        [item if isinstance(item, int) else parser.resolve(item, ir.INDEX) for item in group]
        for group in bounds
    ]


def _print_bounds(printer: Printer, bounds: Sequence[Sequence[Mixed]]) -> str:
    lower, upper, steps = map(printer.mixed, bounds)
    return f"= ({lower}) to ({upper}) step ({steps})"


class ReduceReturnOp(Op, name="scf.reduce.return", traits=Trait.PURE | Trait.TERMINATOR):
    """Give the combination of a reduction's two arguments."""

    result = operand(ANY)

    syntax = "{result} {attrs} : {result.type}"
    parents = ("scf.reduce",)

    def verify(self) -> None:
        for wanted in self.block.argument_types[:1]:
            if self.result.type is not wanted:
                raise self.error(f"must have type '{wanted}' (the type of the reduction inputs)")


class ReduceOp(Op, name="scf.reduce", traits=Trait.TERMINATOR | Trait.RECURSIVE_EFFECTS):
    """End an iteration of `scf.parallel`, with a region to combine each of its values."""

    values = variadic_operand(ANY)
    reductions = variadic_region(blocks=1)

    parents = ("scf.parallel",)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        values: list[Value] | None,
        regions: list[Region] | None,
        attributes: DictionaryAttr | None,
    ) -> Op:
        return parser.with_attributes(cls(values, regions), attributes)

    def fits_custom_form(self) -> bool:
        return bool(self.regions) or not self.attributes  # A lone dictionary reads as a region.

    def print(self, printer: Printer) -> str:
        head = f"({printer.typed_values(self.operands)})" if self.operands else ""
        regions = ", ".join(map(printer.region, self.regions))
        return f"{head} {regions}{printer.attribute_dict(self)}"

    def verify(self) -> None:
        if len(self.regions) != len(self.operands):
            raise self.error(
                f"expects number of reduction regions: {len(self.regions)} to be the same as "
                f"number of reduction operands: {len(self.operands)}"
            )

    def verify_regions(self) -> None:
        for at, (value, region) in enumerate(zip(self.operands, self.regions, strict=True)):
            if region.entry.argument_types != [value.type] * 2:
                raise self.error(
                    f"expected two block arguments with type '{value.type}' "
                    f"in the {at}-th reduction region"
                )
            if not isinstance(region.entry.last, ReduceReturnOp):
                raise self.error(
                    "reduction bodies must be terminated with an 'scf.reduce.return' op"
                )


@dialect_action("scf")
def parallel_head(
    parser: Parser,
    counters: list[Token],
    lower: list[Token],
    upper: list[Token],
    steps: list[Token],
    inits: list[Token] | None,
    types: list[Type] | None,
) -> list[object]:
    bounds = _resolve_bounds(parser, counters, (lower, upper, steps))
    bind_loop_arguments(parser, counters)
    return [*bounds, parser.resolve_all(inits, types), types or ()]


class ParallelOp(SingleBodyLoop, name="scf.parallel"):
    """A nest of loops whose iterations are independent, but for reductions."""

    lower_bound = variadic_operand(INDEX)
    upper_bound = variadic_operand(INDEX)
    step = variadic_operand(INDEX)
    init_vals = variadic_operand(ANY)
    outputs = variadic_result(ANY)
    region = region_field(blocks=1)

    implicit_terminator = ReduceOp

    @classmethod
    def build(
        cls,
        lower: Sequence[Value],
        upper: Sequence[Value],
        steps: Sequence[Value],
        inits: Sequence[Value] = (),
    ) -> Self:
        """A loop whose body has its arguments and, only if nothing is reduced, a terminator."""
        body = Region(Block([ir.INDEX] * len(steps)))
        loop = cls(lower, upper, steps, inits, [init.type for init in inits], body)
        return loop if inits else loop.ensure_terminators()

    @property
    def induction_vars(self) -> Sequence[Value]:
        return self.body.arguments

    @property
    def bounds(self) -> list[list[Value]]:
        """The lower bounds, the upper bounds and the steps."""
        return [self.lower_bound, self.upper_bound, self.step]

    @property
    def counters(self) -> list[Counter]:
        return list(map(Counter, self.induction_vars, *self.bounds))

    @classmethod
    def parse(
        cls, parser: Parser, head: list[object], body: Region, attributes: DictionaryAttr | None
    ) -> Op:
        return parser.with_attributes(cls(*head, body), attributes)

    def print(self, printer: Printer) -> str:
        head = f" ({printer.values(self.induction_vars)}) {_print_bounds(printer, self.bounds)}"
        if self.init_vals:
            head += f" init ({printer.values(self.init_vals)})"
        head += printer.result_types(self.result_types)
        body = printer.region(self.region, arguments=False)
        return f"{head} {body}{printer.attribute_dict(self)}"

    def verify(self) -> None:
        steps, arguments, reduce = self.step, self.body.arguments, self.body.terminator
        if not steps:
            raise self.error("needs at least one tuple element for lowerBound, upperBound and step")
        if not len(self.lower_bound) == len(self.upper_bound) == len(steps):
            raise self.error("expects as many lower bounds and upper bounds as steps")
        if any(step.constant_int is not None and step.constant_int <= 0 for step in steps):
            raise self.error("constant step operand must be positive")
        if len(arguments) != len(steps):
            raise self.error(
                f"expects the same number of induction variables: {len(arguments)} "
                f"as bound and step values: {len(steps)}"
            )
        if any(argument.type is not ir.INDEX for argument in arguments):
            raise self.error("expects arguments for the induction variable to be of index type")
        for noun, parts in (("reductions", reduce.regions), ("initial values", self.init_vals)):
            if len(parts) != len(self.results):
                raise self.error(
                    f"expects number of results: {len(self.results)} to be the same as "
                    f"number of {noun}: {len(parts)}"
                )
        for output, value in zip(self.results, reduce.operands, strict=False):
            if output.type is not value.type:
                raise reduce.error(
                    f"expects type of {output.index}-th reduction operand: '{value.type}' to be "
                    f"the same as the {output.index}-th result type: '{output.type}'"
                )
        if [init.type for init in self.init_vals] != self.result_types:
            raise self.error("expects the initial values to have the types of the results")


class InParallelOp(
    Op,
    name="scf.forall.in_parallel",
    traits=Trait.PURE | Trait.TERMINATOR | Trait.NO_TERMINATOR | Trait.GRAPH_REGIONS,
):
    """End an iteration of `scf.forall`, with the updates that it makes to the shared outputs."""

    region = region_field(blocks=1)

    parents = ("scf.forall",)
    single_block = True

    @classmethod
    def implicit(cls) -> Op:
        return cls(Region(Block()))

    @classmethod
    def parse(cls, parser: Parser, body: Region, attributes: DictionaryAttr | None) -> Op:
        return parser.with_attributes(cls(Region(Block()) if body.is_empty else body), attributes)

    def print(self, printer: Printer) -> str:
        return f" {printer.region(self.region, arguments=False)}{printer.attribute_dict(self)}"

    def verify_regions(self) -> None:
        loop = self.parent_op
        assert isinstance(loop, ForallOp)
        for op in self.children():
            if op.name != "tensor.parallel_insert_slice":
                raise self.error("expected only ParallelCombiningOpInterface ops")
            if op.operands[1] not in loop.iter_args:
                raise op.error("may only insert into an output block argument")


@dialect_action("scf")
def normalized_bounds(_: Parser, upper: _Written) -> Sequence[_Written]:
    return [0] * len(upper), upper, [1] * len(upper)


@dialect_action("scf")
def forall_head(
    parser: Parser,
    counters: list[Token],
    bounds: Sequence[_Written],
    shared: Assignments | None,
    types: list[Type] | None,
) -> tuple[list[list[Mixed]], list[Value]]:
    if len(shared or ()) != len(types or ()):
        raise parser.op_error("mismatch between out operands and types")
    inits = bind_loop_arguments(parser, counters, shared or (), types or ())
    return _resolve_bounds(parser, counters, bounds), inits


class ForallOp(SingleBodyLoop, DestinationStyle, name="scf.forall"):
    """A nest of independent iterations, which update slices of shared tensors."""

    dynamic_lower_bound = variadic_operand(INDEX)
    dynamic_upper_bound = variadic_operand(INDEX)
    dynamic_step = variadic_operand(INDEX)
    static_lower_bound = attribute(DENSE_I64S, key="staticLowerBound")
    static_upper_bound = attribute(DENSE_I64S, key="staticUpperBound")
    static_step = attribute(DENSE_I64S, key="staticStep")
    shared_outs = variadic_operand(RANKED_TENSOR)
    mapping = optional_attribute(DEVICE_MAPPING)
    outputs = variadic_result(ANY)
    region = region_field(blocks=1)

    implicit_terminator = InParallelOp

    @classmethod
    def build(
        cls,
        lower: Sequence[Mixed],
        upper: Sequence[Mixed],
        steps: Sequence[Mixed],
        inits: Sequence[Value] = (),
        mapping: ir.ArrayAttr | Sequence[ir.Attribute] | None = None,
        body: Region | None = None,
    ) -> Self:
        """Without `body`, it gets one with its arguments and an empty terminator."""
        values, statics = zip(*map(split_mixed, (lower, upper, steps)), strict=True)
        types = [init.type for init in inits]
        region = body or Region(Block([*[ir.INDEX] * len(steps), *types]))
        loop = cls(*values, *statics, inits, mapping, types, region)
        return loop if body is not None else loop.ensure_terminators()

    @property
    def rank(self) -> int:
        return len(self.static_lower_bound)

    @property
    def induction_vars(self) -> Sequence[Value]:
        return self.body.arguments[: self.rank]

    @property
    def iter_args(self) -> Sequence[Value]:
        return self.body.arguments[self.rank :]

    @property
    def bounds(self) -> list[list[Mixed]]:
        """The lower bounds, the upper bounds and the steps."""
        return [merge_mixed(static, values) for static, values in self._stored_bounds()]

    @property
    def counters(self) -> list[Counter]:
        return list(map(Counter, self.induction_vars, *self.bounds))

    @property
    def carried(self) -> list[Carried]:
        rows = zip(self.shared_outs, self.iter_args, self.results, strict=True)
        return [Carried(init, argument, None, result) for init, argument, result in rows]

    def edges(self) -> list[Edge]:
        skip = Edge(self, None, self.dps_init_positions, self.results)
        return [skip if (e.source, e.target) == (self, None) else e for e in super().edges()]

    def _stored_bounds(self) -> Sequence[tuple[Sequence[int], Sequence[Value]]]:
        return (
            (self.static_lower_bound, self.dynamic_lower_bound),
            (self.static_upper_bound, self.dynamic_upper_bound),
            (self.static_step, self.dynamic_step),
        )

    @property
    def updates(self) -> list[Operation]:
        """The ops in the terminator."""
        return self.body.terminator.children()

    @property
    def dps_init_positions(self) -> range:
        return range(len(self.operands) - self.segments[-1], len(self.operands))

    @classmethod
    def parse(
        cls,
        parser: Parser,
        head: tuple[list[list[Mixed]], list[Value]],
        body: Region,
        attributes: DictionaryAttr | None,
    ) -> Op:
        (lower, upper, steps), inits = head
        return parser.with_attributes(cls.build(lower, upper, steps, inits, body=body), attributes)

    def print(self, printer: Printer) -> str:
        lower, upper, steps = bounds = self.bounds
        constants = [ir.as_constant(item) for item in lower + steps]
        is_normalized = constants == [0] * self.rank + [1] * self.rank
        head = f" ({printer.values(self.induction_vars)}) "
        head += f"in ({printer.mixed(upper)})" if is_normalized else _print_bounds(printer, bounds)
        if self.results:
            head += f" shared_outs{printer.assignments(self.iter_args, self.shared_outs)}"
            head += f" -> ({printer.types_of(self.results)})"
        body = printer.region(self.region, arguments=False, terminator=bool(self.results))
        return f"{head} {body}{printer.attribute_dict(self, _STATIC_BOUNDS)}"

    def verify(self) -> None:
        rank, inits, arguments = self.rank, self.shared_outs, self.body.arguments
        if len(self.results) != len(inits):
            raise self.error(
                f"produces {len(self.results)} results, but has only {len(inits)} outputs"
            )
        if len(arguments) != rank + len(inits):
            raise self.error(f"region expects {rank} arguments")
        for at, argument in enumerate(self.induction_vars):
            if argument.type is not ir.INDEX:
                raise self.error(f"expects {at}-th block argument to be an index")
        for at, (argument, init) in enumerate(zip(self.iter_args, inits, strict=True)):
            if argument.type is not init.type:
                raise self.error(
                    f"type mismatch between {at}-th output and corresponding block argument"
                )
        if self.mapping and len(self.mapping) < rank:
            raise self.error("mapping attribute size must match op rank")
        nouns = ("lower bound", "upper bound", "step")
        for noun, (static, values) in zip(nouns, self._stored_bounds(), strict=True):
            if len(static) != rank:
                raise self.plain_error(f"expected {rank} {noun} values, got {len(static)}")
            if static.count(DYNAMIC) != len(values):
                raise self.plain_error(f"expected {static.count(DYNAMIC)} dynamic {noun} values")

    def verify_regions(self) -> None:
        self.verify_edges()
