"""Calls, branches and loops: the func, cf and scf dialects."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from pyopt.dialects.cf import ops as cf
from pyopt.dialects.scf.ops.branches import IfOp, IndexSwitchOp
from pyopt.dialects.scf.ops.loops import ForOp, WhileOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp
from pyopt.dialects.tensor.ops.slices import ParallelInsertSliceOp
from pyopt.interp.errors import ExecutionError, TrapError, UnsupportedError, either_way
from pyopt.interp.machine import JUMPS, Held, Machine, meaning
from pyopt.interp.numbers import unsigned, width_of, wrap
from pyopt.interp.ops.indexing import near_overflow
from pyopt.interp.ops.tensors import slice_update
from pyopt.interp.values import Array, Cells, index_value
from pyopt.ir import INDEX, Operation

if TYPE_CHECKING:
    from pyopt.dialects.func.ops import ConstantOp


@meaning("func.constant")
def _function_value(machine: Machine, op: ConstantOp) -> Operation:
    return machine.symbol(op, op.value)


@meaning("gpu.barrier", lanewise=True)
def _barrier(machine: Machine, op: Operation) -> None:
    """There is only one thread."""


@meaning("cf.assert", lanewise=True)
def _assert(machine: Machine, op: cf.AssertOp) -> None:
    if machine.array(op.arg).defined("a condition").all():
        return
    test = op.arg.op
    sides = machine.all(test.operands) if test and test.name == "arith.cmpi" else []
    numbers = [int(side.data) for side in sides if not side.shape]
    raise TrapError(f"failed: {op.msg}", either_way(*numbers) if len(numbers) == 2 else ())


@meaning("ub.unreachable")
def _unreachable(machine: Machine, op: Operation) -> None:
    raise TrapError("was reached")


def _switch(machine: Machine, op: cf.SwitchOp) -> int:
    flag, modulus = machine.integer(op.flag, "a condition"), 1 << width_of(op.flag.type)
    matches = (at for at, (case, _) in enumerate(op.cases, 1) if (case - flag) % modulus == 0)
    return next(matches, 0)


JUMPS["cf.br"] = lambda machine, op: 0
JUMPS["cf.cond_br"] = lambda machine, op: int(not machine.integer(op.condition, "a condition"))
JUMPS["cf.switch"] = _switch


@meaning("scf.if")
def _if(machine: Machine, op: IfOp) -> list[Held]:
    region = op.regions[not machine.integer(op.condition, "a condition")]
    return [] if region.is_empty else machine.run_region(region)


@meaning("scf.index_switch")
def _index_switch(machine: Machine, op: IndexSwitchOp) -> list[Held]:
    regions = dict(zip(op.cases, op.case_regions, strict=True))
    return machine.run_region(regions.get(machine.integer(op.arg), op.default_region))


@meaning("scf.execute_region")
def _execute_region(machine: Machine, op: Operation) -> list[Held]:
    return machine.run_region(op.regions[0])


def iterations(
    machine: Machine, lower: Sequence[int], upper: Sequence[int], steps: Sequence[int]
) -> Iterator[tuple[int, ...]]:
    """The points of a nest of loops, in order."""
    bounds = list(zip(lower, upper, steps, strict=True))
    for start, stop, step in bounds:
        if step <= 0:
            raise TrapError(f"has the step {step}, which is not positive")
        if start >= stop:
            return  # As for nested loops, the later steps are never used.
    count = math.prod(-((start - stop) // step) for start, stop, step in bounds)
    machine.expect(count)
    runs = [range(*bound) for bound in bounds]
    points = zip(runs[0], strict=False) if len(runs) == 1 else itertools.product(*runs)
    yield from machine.paced(points, count)


@meaning("scf.for")
def _for(machine: Machine, op: ForOp) -> list[Held]:
    width = width_of(op.step.type)
    bounds = [machine.array(bound).defined("a bound") for bound in op.operands[:3]]
    lower, upper, step = (int(unsigned(b, width) if op.unsigned_cmp else b) for b in bounds)
    carried = machine.all(op.init_args)
    is_empty = lower >= upper
    may_wrap = not is_empty and max(upper + step, upper - lower) >> (width - 1)
    is_huge = op.step.type is INDEX and any(near_overflow(machine, bound) for bound in bounds)
    if machine.noise and (may_wrap or is_huge):
        raise TrapError("may overflow its counter")
    for (counter,) in iterations(machine, [lower], [upper], [step]):
        held = Array(wrap(counter, width))
        carried = machine.run_region(op.regions[0], [held, *carried])
    return carried


@meaning("scf.while")
def _while(machine: Machine, op: WhileOp) -> list[Held]:
    carried = machine.all(op.operands)
    while True:
        condition, *passed = machine.run_region(op.before, carried)
        if not condition.defined("a condition"):
            return passed
        carried = machine.run_region(op.after, passed)


def _points(machine: Machine, op: ParallelOp | ForallOp) -> Iterator[tuple[int, ...]]:
    bounds = list(map(machine.integers, op.bounds))
    if np.any(near_overflow(machine, np.array(bounds))):
        raise TrapError("may overflow its counters")
    return iterations(machine, *bounds)


@meaning("scf.parallel")
def _parallel(machine: Machine, op: ParallelOp) -> list[Held]:
    totals = machine.all(op.init_vals)
    for point in _points(machine, op):
        reduce = machine.run_block(op.body, list(map(index_value, point)))
        terms = zip(reduce.regions, totals, machine.all(reduce.operands), strict=True)
        totals = [machine.run_region(region, [total, term])[0] for region, total, term in terms]
    return totals


@meaning("scf.forall")
def _forall(machine: Machine, op: ForallOp) -> list[Held]:
    """Each iteration reads the shared outputs as they were before the loop."""
    inits = machine.all(op.shared_outs)
    outputs = dict(zip(op.iter_args, map(Cells.copy_of, inits), strict=True))
    for point in _points(machine, op):
        machine.run_block(op.body, [*map(index_value, point), *inits])
        for update in op.updates:
            try:
                if not isinstance(update, ParallelInsertSliceOp) or update.dest not in outputs:
                    raise UnsupportedError("is unknown to the interpreter")
                cells = outputs[update.dest]
                cells.write(*slice_update(machine, update, cells.shape))
            except ExecutionError as error:
                error.locate(update)
                raise
    return [cells.read() for cells in outputs.values()]


@meaning("tensor.parallel_insert_slice")
def _parallel_insert(machine: Machine, op: Operation) -> None:
    raise UnsupportedError("can be run only by the scf.forall whose output it writes")
