"""Whether a load sees only what was stored just before it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile

from pyopt.analysis.accesses import Access
from pyopt.analysis.dependence import Run, is_written_before
from pyopt.analysis.integer_points import implies
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.ir import AffineExpr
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
        if not (count := constant_trip_count(loop)):
            return False
        counter, (start,) = run.of(loop.induction_var), run.bounds(loop.lower)
        first[counter], last[counter] = start, start + (count - 1)
    inside, unused = [], set(first)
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
