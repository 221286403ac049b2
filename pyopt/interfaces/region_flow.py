"""How control and values pass between an op and its regions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.ir import Operation, Region, Trait, Value

KnownInts = Callable[[Value], int | None]
"""Gives the number that a value is known to be, if any."""


class Edge:
    """A way from `source` to `target`, on which the operands at `positions` become `received`.

    The source is the op itself, as it starts, or a terminator in it. The target is one of its
    regions, or None for the point after the op. `received` are arguments of that region or results
    of the op; any others, such as an induction variable, get their values from the op.
    """

    __slots__ = ("positions", "received", "source", "target")

    def __init__(
        self,
        source: Operation,
        target: Region | None,
        positions: Sequence[int] = (),
        received: Sequence[Value] = (),
    ) -> None:
        self.source = source
        self.target = target
        self.positions = positions
        self.received = received

    @property
    def passed(self) -> list[Value]:
        return [self.source.operands[position] for position in self.positions]


def operands_from(op: Operation, first: int = 0) -> range:
    return range(first, len(op.operands))


class RegionBranch(Operation):
    """An op whose `edges` are all the ways into, between and out of its regions."""

    def edges(self) -> list[Edge]:
        """By default one region runs, once, and its terminator gives the results."""
        edges = [Edge(self, None if region.is_empty else region) for region in self.regions]
        ends = [block.last for region in self.regions for block in region.blocks]
        exits = [last for last in ends if last is not None and last.traits & Trait.RETURN_LIKE]
        return edges + [Edge(last, None, operands_from(last), self.results) for last in exits]

    def may_take(self, edge: Edge, known: KnownInts) -> bool:
        """False if the known values rule the edge out."""
        return True

    def verify_edges(self) -> None:
        """Check that each edge passes values of the types that its target receives."""
        for edge in self.edges():
            if problem := _mismatch(edge.passed, edge.received):
                source, target = edge.source, edge.target
                start = "parent" if source is self else f"Operation {source.name}"
                end = "parent" if target is None else f"Region #{self.regions.index(target)}"
                error = self.error(f"along control flow edge from {start} to {end}: {problem}")
                raise error.note("region branch point", source.loc.position())


def _mismatch(passed: Sequence[Value], received: Sequence[Value]) -> str | None:
    if len(passed) != len(received):
        return (
            f"region branch point has {len(passed)} operands, "
            f"but region successor needs {len(received)} inputs"
        )
    for at, (given, wanted) in enumerate(zip(passed, received, strict=True)):
        if given.type is not wanted.type:
            return (
                f"successor operand type #{at} '{given.type}' should match "
                f"successor input type #{at} '{wanted.type}'"
            )
    return None
