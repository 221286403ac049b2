"""The base classes of the loops and branches of the scf and affine dialects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from pyopt.interfaces.loops import Carried, LoopLike
from pyopt.interfaces.region_flow import Edge, KnownInts, RegionBranch, operands_from
from pyopt.ir import INDEX, Block, Trait, Type, Value
from pyopt.opdef import Op
from pyopt.support.integers import ceil_div
from pyopt.syntax import Argument, Parser, Printer, Token

Assignments = list[tuple[Token, Token]]


def bind_loop_arguments(
    parser: Parser,
    counters: Sequence[Token],
    carried: Sequence[tuple[Token, Token]] = (),
    types: Sequence[Type] = (),
    counter_type: Type = INDEX,
) -> list[Value]:
    """Declare the arguments of a loop's body. Returns the carried values' initial ones."""
    if len(carried) != len(types):
        raise parser.op_error("mismatch in number of loop-carried values and defined values")
    parser.bind_arguments(
        [Argument(name, counter_type) for name in counters]
        + [Argument(name, type_) for (name, _), type_ in zip(carried, types, strict=True)]
    )
    return parser.resolve_all([init for _, init in carried], types)


def count_steps(span: int | None, step: int | None) -> int | None:
    """The iterations of an scf loop. To run with a step below one would be undefined behaviour."""
    if (span is not None and span <= 0) or (step is not None and step <= 0):
        return 0
    return None if span is None or step is None else ceil_div(span, step)


class SingleBodyLoop(
    Op, LoopLike, RegionBranch, traits=Trait.RECURSIVE_EFFECTS | Trait.ALLOCATION_SCOPE
):
    """A loop whose one block takes its induction variables first."""

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    def edges(self) -> list[Edge]:
        """The body runs any number of times, and the loop makes its arguments and results."""
        sources, targets = (self, self.body.terminator), (self.regions[0], None)
        return [Edge(source, target) for source in sources for target in targets]


class CountedLoop(SingleBodyLoop):
    """A sequential loop with one induction variable, whose last operands are its inits."""

    @property
    def induction_var(self) -> Value:
        return self.body.arguments[0]

    @property
    def iter_args(self) -> Sequence[Value]:
        return self.body.arguments[1:]

    @property
    def init_positions(self) -> range:
        raise NotImplementedError

    @property
    def initial_values(self) -> list[Value]:
        return self.operands[self.init_positions.start :]

    @property
    def yielded(self) -> list[Value]:
        return list(self.body.terminator.operands)

    @property
    def trip_count(self) -> int | None:
        """How often the body runs, if that is known."""
        raise NotImplementedError

    @property
    def carried(self) -> list[Carried]:
        return list(map(Carried, self.initial_values, self.iter_args, self.yielded, self.results))

    def edges(self) -> list[Edge]:
        last = self.body.terminator
        return [
            Edge(source, target, positions, received)
            for source, positions in ((self, self.init_positions), (last, operands_from(last)))
            for target, received in ((self.regions[0], self.iter_args), (None, self.results))
        ]

    def may_take(self, edge: Edge, known: KnownInts) -> bool:
        count = self.trip_count
        if count is None:
            return True
        if edge.source is self:
            return (edge.target is None) == (count == 0)
        return edge.target is None or count > 1

    def verify_flow(self) -> None:
        inits, last = self.initial_values, self.body.terminator
        stages: list[tuple[str, Sequence[Value], str, Sequence[Value]]] = [
            ("init", inits, "region iter_arg", self.iter_args)
        ]
        if last.operands:
            stages.append(("region iter_arg", self.iter_args, "yielded value", last.operands))
        for noun, values, next_noun, others in stages:
            if len(values) != len(others):
                counts = f"{len(values)} != {len(others)}"
                raise self.error(f"different number of {noun}s and {next_noun}s: {counts}")
        if len(self.results) == len(inits):
            stages.append(("region iter_arg", self.iter_args, "loop result", self.results))
        for noun, values, next_noun, others in stages:
            for at, (value, other) in enumerate(zip(values, others, strict=True)):
                if value.type is not other.type:
                    raise self.error(
                        f"{at}-th {noun} and {at}-th {next_noun} have different type: "
                        f"'{value.type}' != '{other.type}'"
                    )
        self.verify_edges()

    def print_iter_args(self, printer: Printer) -> str:
        if not self.results:
            return ""
        assignments = printer.assignments(self.iter_args, self.initial_values)
        return f" iter_args{assignments} -> ({printer.types_of(self.results)})"


class Conditional(Op, RegionBranch, traits=Trait.RECURSIVELY_PURE):
    """An op with a `then` region, and an `else` region that may have no block."""

    @property
    def then_block(self) -> Block:
        return self.regions[0].entry

    @property
    def else_block(self) -> Block | None:
        return self.regions[1].first

    def ensure_terminators(self) -> Self:
        has_else = self.else_block is not None
        super().ensure_terminators()
        if not has_else and self.else_block is not None:
            self.else_block.detach()
        return self

    def print_branches(self, printer: Printer) -> str:
        return " else ".join(
            [
                printer.region(region, arguments=False, terminator=bool(self.results))
                for region in self.regions
                if not region.is_empty
            ]
        )

    def verify_no_arguments(self) -> None:
        for number, region in enumerate(self.regions):
            if region.first is not None and region.first.arguments:
                raise self.error(f"region #{number} should have no arguments")
