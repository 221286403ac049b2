"""What the loops and branches of the scf and affine dialects share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from pyopt.ir import INDEX, Block, LoopLike, Operation, Region, Trait, Type, Value
from pyopt.opdef import Op
from pyopt.support.integers import ceil_div
from pyopt.syntax import Argument, Parser, Printer, Token

Assignments = list[tuple[Token, Token]]


def verify_edge(
    op: Operation,
    source: Operation | None,
    target: Region | None,
    passed: Sequence[Value],
    received: Sequence[Value],
) -> None:
    """Check the values that a terminator passes to a region. None stands for `op` itself."""
    if len(passed) != len(received):
        problem = (
            f"region branch point has {len(passed)} operands, "
            f"but region successor needs {len(received)} inputs"
        )
    else:
        for at, (given, wanted) in enumerate(zip(passed, received, strict=True)):
            if given.type is not wanted.type:
                problem = (
                    f"successor operand type #{at} '{given.type}' should match "
                    f"successor input type #{at} '{wanted.type}'"
                )
                break
        else:
            return
    start = "parent" if source is None else f"Operation {source.name}"
    end = "parent" if target is None else f"Region #{op.regions.index(target)}"
    error = op.error(f"along control flow edge from {start} to {end}: {problem}")
    raise error.note("region branch point", (source or op).loc.position())


def verify_yields(op: Operation) -> None:
    """Check that each terminator that leaves a region gives the op's results."""
    for region in op.regions:
        for block in region.blocks:
            if block.last is not None and block.last.traits & Trait.RETURN_LIKE:
                verify_edge(op, block.last, None, block.last.operands, op.results)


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


class SingleBodyLoop(Op, LoopLike, traits=Trait.RECURSIVE_EFFECTS | Trait.ALLOCATION_SCOPE):
    """A loop whose one block takes its induction variables first."""

    @property
    def body(self) -> Block:
        return self.regions[0].entry


class CountedLoop(SingleBodyLoop):
    """A sequential loop with one induction variable, whose last operands are its inits."""

    @property
    def induction_var(self) -> Value:
        return self.body.arguments[0]

    @property
    def iter_args(self) -> Sequence[Value]:
        return self.body.arguments[1:]

    @property
    def initial_values(self) -> list[Value]:
        return self.operands[len(self.operands) - len(self.results) :]

    @property
    def yielded(self) -> list[Value]:
        return list(self.body.terminator.operands)

    @property
    def trip_count(self) -> int | None:
        """How often the body runs, if that is known."""
        raise NotImplementedError

    def verify_flow(self, inits: Sequence[Value]) -> None:
        region, last = self.regions[0], self.body.terminator
        stages = [("init", inits, "region iter_arg", self.iter_args)]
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
        for source, passed in ((None, inits), (last, last.operands)):
            verify_edge(self, source, region, passed, self.iter_args)
            verify_edge(self, source, None, passed, self.results)

    def print_iter_args(self, printer: Printer) -> str:
        if not self.results:
            return ""
        assignments = printer.assignments(self.iter_args, self.initial_values)
        return f" iter_args{assignments} -> ({printer.types_of(self.results)})"


class Conditional(Op, traits=Trait.RECURSIVELY_PURE):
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
