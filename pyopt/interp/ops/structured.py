"""Structured linalg ops, named or generic, run from their maps and their body."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

import numpy as np

from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.interp.errors import TrapError, UnsupportedError, either_way
from pyopt.interp.machine import FAMILIES, Machine, meaning
from pyopt.interp.ops.indexing import checked_index, evaluate_map
from pyopt.interp.ops.lanes import Box, box_indices, box_shape, boxes, is_lanewise, spend_on
from pyopt.interp.ops.reductions import combiners, contract, product_under, reduce_terms
from pyopt.interp.values import Array, Cells, MemRef, index_value
from pyopt.ir import AffineMap, Operation, Value, VectorType

# A smaller contraction adds its products in order, and so rounds as compiled loops do.
_LEAST_MATRIX_POINTS: Final = 1 << 18
_LARGEST_FACTOR: Final = 1 << 26
_STEPS_TO_START: Final = 20  # Setting up a nest takes as long as this many scalar ops.
_STEPS_PER_BOX: Final = 4
_PRODUCTS_PER_ELEMENT: Final = 20  # How much cheaper a point is in a matrix multiplication.


def _is_direct(map_: AffineMap) -> bool:
    return map_.is_projected_permutation(allow_zeros=True) or not map_.results


class _Nest:
    """One run of a structured op. In a box, every array has an axis for each loop."""

    def __init__(self, machine: Machine, op: LinalgOp) -> None:
        self.machine, self.op, self.maps = machine, op, op.indexing_maps
        if any(isinstance(type_, VectorType) for type_ in op.operand_types):
            raise UnsupportedError("cannot be run on vectors")
        self.operands = machine.all(op.operands)
        self.extents = [self.operands[at].shape[dim] for at, dim in op.loop_sources]
        self._check_sizes()
        self.outputs: list[Cells] = [
            held if isinstance(held, MemRef) else Cells.copy_of(held)
            for held in self.operands[op.num_inputs :]
        ]
        self.operands[op.num_inputs :] = self.outputs

    def _check_sizes(self) -> None:
        for position, (map_, held) in enumerate(zip(self.maps, self.operands, strict=True)):
            for dim, (expr, size) in enumerate(zip(map_.results, held.shape, strict=True)):
                if expr.dim is not None and size != self.extents[expr.dim]:
                    raise TrapError(
                        f"has mismatched sizes: dimension {dim} of operand {position} is {size} "
                        f"where {self.extents[expr.dim]} is needed",
                        either_way(size, self.extents[expr.dim]),
                    )

    def run(self) -> None:
        if not all(self.extents):
            return
        if not self._can_use_lanes():
            self._run_points()
            return
        kept = sorted(self.maps[-1].positions("dim"))
        reduced = [loop for loop in range(len(self.extents)) if loop not in kept]
        steps = combiners(self.op) if reduced else None
        if steps and self._try_contraction(steps, reduced):
            return
        spend_on(self.machine, self.op.body, self.extents)
        if steps:
            self._run_reduction(steps, kept, reduced)
            return
        self.machine.expect(math.prod(self.extents[loop] for loop in reduced))
        ops = self.op.body.ops[:-1]
        for box in boxes(self.extents, kept):
            self.machine.expect(_STEPS_PER_BOX)
            self.machine.steps += _STEPS_PER_BOX
            self._evaluate(box, ops)
            self._store(box, self.machine.all(self.op.yielded))

    def _can_use_lanes(self) -> bool:
        """Whether points that write different elements are independent."""
        written = self.op.output_maps
        if not is_lanewise(self.op.body) or not written or not all(map(_is_direct, written)):
            return False
        if any(map_.positions("dim") != written[0].positions("dim") for map_ in written):
            return False
        views = [
            pair
            for pair in zip(self.operands, self.maps, strict=True)
            if isinstance(pair[0], MemRef)
        ]
        is_pointwise = len(written[0].positions("dim")) == len(self.extents)
        return not any(
            at != len(views) - back
            and view.allocation is output.allocation
            and not (is_pointwise and view is output and map_ is output_map)
            for back, (output, output_map) in enumerate(reversed(views[-len(written) :]), 1)
            for at, (view, map_) in enumerate(views)
        )

    def _place(self, map_: AffineMap, shape: Sequence[int], box: Box) -> tuple[slice, ...]:
        """The part of an operand with a direct map that a box touches."""
        if not all(shape):
            checked_index(shape, [index_value(0)] * len(shape))
        return tuple(slice(0, 1) if expr.dim is None else box[expr.dim] for expr in map_.results)

    def _load(self, position: int, box: Box) -> Array:
        held, map_ = self.operands[position], self.maps[position]
        if not _is_direct(map_):
            indices = evaluate_map(self.machine, map_, box_indices(box))
            gathered: Array = held.read(checked_index(held.shape, indices))
            return gathered
        loops = [-1 if expr.dim is None else expr.dim for expr in map_.results]
        order = sorted(range(len(loops)), key=loops.__getitem__)
        shape = [size if loop in loops else 1 for loop, size in enumerate(box_shape(box))]
        part: Array = held.read((*self._place(map_, held.shape, box), ...))
        return part.moved(lambda data: data.transpose(order).reshape(shape))

    def _store(self, box: Box, values: Sequence[Array]) -> None:
        for cells, map_, value in zip(self.outputs, self.op.output_maps, values, strict=True):
            loops = [expr.dim for expr in map_.results if expr.dim is not None]
            others = [loop for loop in range(len(box)) if loop not in loops]
            shape = [size if loop in loops else 1 for loop, size in enumerate(box_shape(box))]
            place = self._place(map_, cells.shape, box)
            turned = value.broadcast(tuple(shape)).transposed([*loops, *others])
            cells.write(place, turned.reshaped(box_shape(place)))

    def _evaluate(self, box: Box, ops: Sequence[Operation]) -> None:
        machine = self.machine
        for position, argument in enumerate(self.op.body.arguments):
            if argument.uses() or not _is_direct(self.maps[position]):
                machine.values[argument] = self._load(position, box)
        if any(isinstance(op, IndexOp) for op in ops):
            machine.loop_indices = box_indices(box)
        machine.run_ops(ops)

    def _run_reduction(
        self, steps: list[tuple[Operation, Value]], kept: list[int], reduced: list[int]
    ) -> None:
        machine, skipped = self.machine, [step for step, _ in steps]
        ops = [op for op in self.op.body.ops[:-1] if op not in skipped]
        totals = self.op.body.arguments[self.op.num_inputs :]
        for box in boxes(self.extents, [*kept, *reduced]):
            self._evaluate(box, ops)
            terms = [machine.array(term).broadcast(box_shape(box)) for _, term in steps]
            names, types = [step.name for step in skipped], [total.type for total in totals]
            rows = zip(names, types, machine.all(totals), terms, strict=True)
            self._store(box, [reduce_terms(machine, *row, reduced) for row in rows])

    def _try_contraction(self, steps: list[tuple[Operation, Value]], reduced: list[int]) -> bool:
        (step, term), points = steps[0], math.prod(self.extents)
        product = product_under(step, term)
        if len(steps) > 1 or product is None or points < _LEAST_MATRIX_POINTS:
            return False
        ops = [op for op in self.op.body.ops[:-1] if op not in (step, product)]
        dtype = self.outputs[0].data.dtype
        is_coarse = step.name == "arith.addf" and dtype.itemsize == 1
        if dtype.hasobject or is_coarse or self._largest_value(ops) > _LARGEST_FACTOR:
            return False
        self.machine.spend(points / _PRODUCTS_PER_ELEMENT)
        box = tuple(slice(0, extent) for extent in self.extents)
        self._evaluate(box, ops)
        total = self.machine.array(self.op.body.arguments[-1])
        factors = self.machine.all(product.operands)
        self._store(box, [contract(self.machine, step, total, factors, self.extents, reduced)])
        return True

    def _largest_value(self, ops: Sequence[Operation]) -> int:
        """The most elements that a value has when these ops run on the whole nest at once."""
        arguments = zip(self.op.body.arguments, self.maps, strict=False)
        loops: dict[Value, set[int]] = {value: map_.positions("dim") for value, map_ in arguments}
        for op in ops:
            own = {op.dim} if isinstance(op, IndexOp) else set()
            used = own.union(*[loops.get(operand, ()) for operand in op.operands])
            loops.update(dict.fromkeys(op.results, used))
        return max(math.prod(self.extents[loop] for loop in used) for used in loops.values())

    def _run_points(self) -> None:
        machine = self.machine
        machine.expect(count := math.prod(self.extents))
        for point in machine.paced(np.ndindex(*self.extents), count):
            indices = machine.loop_indices = list(map(index_value, point))
            places = [
                checked_index(held.shape, evaluate_map(machine, map_, indices))
                for held, map_ in zip(self.operands, self.maps, strict=True)
            ]
            elements = [held.read(at) for held, at in zip(self.operands, places, strict=True)]
            machine.steps += len(elements)
            yielded = machine.run_region(self.op.regions[0], elements)
            written = places[self.op.num_inputs :]
            for cells, place, value in zip(self.outputs, written, yielded, strict=True):
                cells.write(place, value)


def _structured(machine: Machine, op: LinalgOp) -> list[Array]:
    enclosing = machine.loop_indices
    machine.steps += _STEPS_TO_START
    nest = _Nest(machine, op)
    nest.run()
    machine.loop_indices = enclosing
    return [cells.read() for cells in nest.outputs if not isinstance(cells, MemRef)]


FAMILIES[LinalgOp] = _structured


@meaning("linalg.index", lanewise=True)
def _index(machine: Machine, op: IndexOp) -> Array:
    return machine.loop_indices[op.dim]
