"""What follows from the edges of an op with regions: which values reach which, and when."""

from __future__ import annotations

from pyopt.interfaces.region_flow import Edge, KnownInts, RegionBranch
from pyopt.ir import Operation, Region, Value

Use = tuple[Operation, int]
"""An op, and a position among its operands."""


class Slot:
    """The region arguments and results, in that order, that receive the same operands."""

    def __init__(self, sources: tuple[Use, ...]) -> None:
        self.receivers: list[Value] = []
        self.sources = sources
        self.passed = tuple([user.operands[position] for user, position in sources])

    @property
    def is_used(self) -> bool:
        return any(value.users for value in self.receivers)


class ValueFlow:
    """The slots of one op. A value that the op makes itself, on any edge, is in none."""

    def __init__(self, op: RegionBranch) -> None:
        self.slots: list[Slot] = []
        self.slot_of: dict[Value, Slot] = {}
        edges = op.edges()
        by_sources: dict[tuple[Use, ...], Slot] = {}
        for target in (*op.regions, None):
            values = op.results if target is None else target.first and target.first.arguments
            if not values:
                continue
            incoming = [_uses_by_receiver(edge) for edge in edges if edge.target is target]
            for value in values:
                sources = tuple([uses[value] for uses in incoming if value in uses])
                if len(sources) < len(incoming):
                    continue
                if not sources or sources not in by_sources:
                    by_sources[sources] = Slot(sources)
                    self.slots.append(by_sources[sources])
                self.slot_of[value] = by_sources[sources]
                by_sources[sources].receivers.append(value)

    def origins(self, slot: Slot, most: int | None = None) -> list[Value]:
        """The values that reach the slot, through any others. It stops on finding `most`."""
        found: dict[Value, None] = {}
        pending, seen = [slot], {slot}
        while pending:
            for value in pending.pop().passed:
                earlier = self.slot_of.get(value)
                if earlier is None:
                    found[value] = None
                    if len(found) == most:
                        return list(found)
                elif earlier not in seen:
                    seen.add(earlier)
                    pending.append(earlier)
        return list(found)


def _uses_by_receiver(edge: Edge) -> dict[Value, Use]:
    pairs = zip(edge.received, edge.positions, strict=True)
    return {value: (edge.source, position) for value, position in pairs}


def reachable_regions(
    op: RegionBranch, after: Region | None = None, known: KnownInts = lambda _: None
) -> set[Region]:
    """The regions that may run once the op starts, or once the region `after` has run."""
    onward: dict[Region | None, list[Region]] = {}
    for edge in op.edges():
        if edge.target is not None and op.may_take(edge, known):
            start = None if edge.source is op else edge.source.parent_region
            onward.setdefault(start, []).append(edge.target)
    reached: set[Region] = set()
    pending = [after]
    while pending:
        targets = onward.pop(pending.pop(), [])
        reached.update(targets)
        pending += targets
    return reached


def may_repeat(op: RegionBranch, region: Region) -> bool:
    """Whether the region may run more than once each time that the op does."""
    return region in reachable_regions(op, region)


def are_exclusive(op: RegionBranch, first: Region, second: Region) -> bool:
    """Whether no run of the op runs both regions."""
    return (
        first is not second
        and second not in reachable_regions(op, first)
        and first not in reachable_regions(op, second)
    )
