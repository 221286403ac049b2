"""Which loads see only what was stored just before them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile

from pyopt.analysis.accesses import Access, Overlaps, accesses_in
from pyopt.analysis.dependence import Run, conflicts, is_written_before, representatives
from pyopt.analysis.integer_points import implies
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.ir import AffineExpr, Value
from pyopt.ir.affine_simplify import flatten
from pyopt.transforms.affine.loops import constant_trip_count


def _writes_all_of(store: Access, load: Access) -> bool:
    """Whether the store, with the loops around it alone, has just filled a box around the load."""
    loops = list(takewhile(lambda op: not op.contains(load.op), store.op.ancestors()))
    top, run = (loops or [store.op])[-1], Run()
    if top.block.ancestor_of(load.op) is None or not is_written_before(store.op, load.op):
        return False
    first: dict[AffineExpr, AffineExpr] = {}
    last: dict[AffineExpr, AffineExpr] = {}
    for loop in loops:
        if (
            not isinstance(loop, AffineForOp)
            or loop.step != 1
            or any(map(top.defines, loop.operands))
        ):
            return False
        counter, (start, *others) = run.of(loop.induction_var), run.bounds(loop.lower)
        count, (stop, *more) = constant_trip_count(loop), run.bounds(loop.upper)
        if others or (more and not count):
            return False
        first[counter], last[counter] = start, (start + count if count else stop) - 1
    inside, unused = [last[counter] - first[counter] for counter in first], set(first)
    for (at, size), (wanted, length) in zip(
        run.window(store) or (), run.window(load) or (), strict=False
    ):
        moving = [part for part in at.walk() if part in first]
        if moving and (
            len(moving) > 1 or moving[0] not in unused or (flatten(at) or {}).get(moving[0]) != 1
        ):
            return False
        unused -= set(moving)
        inside += [wanted - at.rewrite(first.get), at.rewrite(last.get) + size - wanted - length]
    return implies(run.domain(load.op), inside)


def is_covered(load: Access, accesses: Iterable[Access]) -> bool:
    """Whether one of these accesses has always stored the element before the load reads it."""
    stores = [a for a in accesses if a.writes and a.subscripts and a.memref is load.memref]
    return load.subscripts is not None and any(_writes_all_of(store, load) for store in stores)


def _is_regular(store: Access, nest: Sequence[AffineForOp]) -> bool:
    """Whether it writes the same elements in each iteration of the nest."""
    assert store.subscripts is not None
    loops = list(takewhile(lambda op: op is not nest[-1], store.op.ancestors()))
    if not all(isinstance(loop, AffineForOp) for loop in loops):
        return False
    counters = {loop.regions[0].entry.arguments[0] for loop in loops}
    values = {*store.subscripts[1], *[value for loop in loops for value in loop.operands]}
    return not any(map(Run(nest[0]).varies, values - counters))


def scratch_buffers(nest: Sequence[AffineForOp], overlaps: Overlaps) -> set[Value | None]:
    """Those of which each iteration writes the same elements, and reads only what it wrote."""
    accesses = accesses_in(nest[0])
    groups: dict[Value | None, list[Access]] = {}
    for access in representatives(accesses):
        groups.setdefault(access.memref, []).append(access)
    pairs = conflicts(accesses, accesses, overlaps)
    aliased = {a.memref for a, b in pairs if a.memref is not b.memref} if pairs else groups
    return {
        memref
        for memref, group in groups.items()
        if memref is not None
        and memref not in aliased
        and not nest[0].defines(memref)
        and all(each.subscripts for each in group)
        and all(_is_regular(a, nest) if a.writes else is_covered(a, group) for a in group)
    }
