"""Chooses the affine loops to vectorize, and checks that each op in them has a vector form."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from pyopt.analysis.accesses import Overlaps, accesses_in, is_unseen
from pyopt.analysis.dependence import Run, conflicts, describe
from pyopt.analysis.integer_points import equal, implies
from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.affine.ops.control import AffineForOp, AffineYieldOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.affine.ops.memory import AffineLoadOp, AffineStoreOp
from pyopt.dialects.arith.ops import ConstantOp
from pyopt.ir import AffineExpr, FloatType, IntegralType, Operation, Trait, Value
from pyopt.ir.affine_simplify import ONE, flatten
from pyopt.ir.strides import has_identity_layout
from pyopt.rewrite import NoMatch
from pyopt.transforms.affine.loops import is_multiple_of, loops_in, perfect_nest
from pyopt.transforms.affine.parallelizing import independence

_Access = AffineLoadOp | AffineStoreOp


def _moving(op: _Access, loop: AffineForOp, run: Run) -> dict[int, AffineExpr]:
    """The subscripts that change with the loop."""
    counter, subscripts = run.of(loop.induction_var), run.results(op.map, op.indices)
    return {dim: at for dim, at in enumerate(subscripts) if counter in at.walk()}


class LoopChoice:
    """`wanted` has, for each dimension of the vectors, a dimension of the buffers or -1 for any.

    Those are counted from the last.
    """

    def __init__(self, wanted: Sequence[int], may_reduce: bool) -> None:
        self.wanted, self.may_reduce, self.overlaps = wanted, may_reduce, Overlaps()
        self.done: set[Operation] = set()
        """The vector loops that have been built."""

    def _refusal(self, loop: AffineForOp, wanted: int) -> NoMatch | None:
        run, found = Run(), set()
        for op in loop.region.walk():
            if op in self.done:
                return NoMatch("a loop inside it is vectorized already")
            if isinstance(op, _Access):
                moving = _moving(op, loop, run)
                found |= {len(op.map.results) - 1 - dim for dim in moving}
                if not has_identity_layout(op.memref.type):
                    return NoMatch(f"the buffer of {describe(op)} has a layout")
            values = [value for value in (*op.operands, *op.results) if not _is_buffer(op, value)]
            if not all(isinstance(value.type, IntegralType | FloatType) for value in values):
                return NoMatch(f"{describe(op)} does not work on scalars")
        if len(found) > 1 or (wanted >= 0 and found - {wanted}):
            return NoMatch("the loop does not run along one dimension of its buffers, or the given")
        outcome = independence(loop, self.may_reduce, self.overlaps)
        return outcome if isinstance(outcome, NoMatch) else None

    def nest_at(self, loop: AffineForOp, dim: int = 0) -> dict[AffineForOp, int] | NoMatch:
        """The dimension of the vectors for this loop and for some inside it."""
        if refusal := self._refusal(loop, self.wanted[dim]):
            return refusal
        dims = {loop: dim}
        if dim + 1 < len(self.wanted):
            for inner in loops_in(loop)[:-1]:
                if not isinstance(nest := self.nest_at(inner, dim + 1), NoMatch):
                    dims |= nest
            if len(dims) == 1:
                return NoMatch("no loop inside it suits the next dimension of the vectors")
        return dims


def _is_buffer(op: Operation, value: Value) -> bool:
    return isinstance(op, _Access) and value is op.memref


class Lanes:
    """How the lanes of the vectors map to the iterations of a nest."""

    def __init__(
        self, root: AffineForOp, dims: dict[AffineForOp, int], sizes: Sequence[int]
    ) -> None:
        self.root, self.dims, self.sizes, self._run = root, dims, sizes, Run()
        self.moves: dict[Operation, dict[int, tuple[int, AffineForOp]]] = {}
        """For each access and dimension of the vector: that of the buffer, and its loop."""
        self.masked: set[Operation] = set()
        """The stores whose spare lanes might lie inside the buffer."""

    def _around(self, op: Operation) -> list[AffineForOp]:
        return [
            loop for loop in op.ancestors() if isinstance(loop, AffineForOp) and loop in self.dims
        ]

    def _has_spare_lanes(self, loop: AffineForOp) -> bool:
        return not is_multiple_of(loop, self.sizes[self.dims[loop]])

    def _ends_with_buffer(self, op: _Access, dim: int, loop: AffineForOp) -> bool:
        facts = BoundSolver()
        offset = facts.results(op.map, op.indices)[dim] - facts.of(loop.induction_var)
        size = facts.size(op.memref, dim)
        return all(
            facts.proves_non_negative(end + offset - size) for end in facts.results(*loop.upper)
        )

    @cached_property
    def _shared(self) -> set[Value | None]:
        """The memrefs whose elements two ops of the nest may touch."""
        accesses = accesses_in(self.root)
        pairs = conflicts(accesses, accesses)
        if pairs is None:
            return {each.memref for each in accesses}
        return {a.memref for a, b in pairs if a.op is not b.op}

    def _sweeps_on(self, store: AffineStoreOp, dim: int, loop: AffineForOp) -> bool:
        """Whether the loops around go on to the buffer's end, and so overwrite the spare lanes."""
        if store.parent_op is not self.root or store.memref in self._shared:
            return False
        subscripts = self._run.results(store.map, store.indices)
        terms = flatten(subscripts.pop(dim)) or {}
        others = {part for subscript in subscripts for part in subscript.walk()}
        start, span = terms.pop(ONE, 0), 1
        while loop.step == 1 and loop.trip_count:
            counter = self._run.of(loop.induction_var)
            if terms.pop(counter, 0) != span or counter in others:
                return False
            start += span * (loop.lower_bound_map.single_constant or 0)
            span *= loop.trip_count
            outer = loop.parent_op
            if not terms or not isinstance(outer, AffineForOp) or loop not in perfect_nest(outer):
                return not terms and start + span == store.memref.type.shape[dim]
            if outer.results:  # It may carry another buffer into each iteration.
                return False
            loop = outer
        return False

    def _is_consecutive(self, subscript: AffineExpr, loop: AffineForOp) -> bool:
        """Within each vector; a remainder may wrap around between two."""
        run, size = self._run, self.sizes[self.dims[loop]]
        counter, lane, starts = (
            run.of(loop.induction_var),
            run.variable(self),
            run.bounds(loop.lower),
        )
        later = subscript.rewrite({counter: counter + lane}.get)
        first = [-((counter - starts[0]) % size)] * (len(starts) == 1)
        lanes = [
            lane,
            size - 1 - lane,
            *[end - 1 - counter - lane for end in run.bounds(loop.upper)],
        ]
        given = run.domain(loop.body.terminator) + first + lanes
        return loop.step == 1 and implies(given, equal([later], [subscript + lane]))

    def _access_obstacle(self, op: _Access) -> str | None:
        moves = self.moves[op] = {}
        is_idle = is_unseen(op.results[0] if op.results else op.memref)
        for loop in self._around(op):
            for dim, subscript in _moving(op, loop, self._run).items():
                if not (is_idle or self._is_consecutive(subscript, loop)):
                    return "does not touch consecutive elements in consecutive iterations"
                if any(dim == taken for taken, _ in moves.values()):
                    return "has a subscript that changes with two of the loops"
                moves[self.dims[loop]] = dim, loop
        if isinstance(op, AffineStoreOp):
            if len(moves) < len(self.sizes):
                return "would store several lanes in one element"
            partial = [move for move in moves.values() if self._has_spare_lanes(move[1])]
            if not is_idle and not all(
                self._ends_with_buffer(op, *move) or self._sweeps_on(op, *move) for move in partial
            ):
                self.masked.add(op)
        return None

    def _is_data(self, value: Value) -> bool:
        """Whether it has a vector form. An index that differs between lanes has none."""
        owner = value.owner
        if isinstance(owner, AffineForOp) and value is owner.induction_var:
            return owner not in self.dims
        return not (isinstance(owner, AffineApplyOp) and self.root.contains(owner))

    def _is_index(self, value: Value) -> bool:
        """Whether it still has a scalar form."""
        owner = value.owner
        is_counter = isinstance(owner, AffineForOp) and value is owner.induction_var
        is_kept = is_counter or isinstance(owner, AffineApplyOp | ConstantOp)
        return is_kept or not self.root.defines(value)

    def _loop_obstacle(self, loop: AffineForOp) -> str | None:
        around = self._around(loop)
        bounds = [*self._run.bounds(loop.lower), *self._run.bounds(loop.upper)]
        counters = self._run.counters(around)
        if any(part in counters for bound in bounds for part in bound.walk()):
            return "has bounds that differ between lanes"
        if loop in self.dims and any(self.dims[outer] >= self.dims[loop] for outer in around):
            return "would share a dimension of the vectors with a loop around it"
        if loop in self.dims and loop.results and (loop.step != 1 or around):
            return "is a reduction with a step, or inside another vector loop"
        return None

    def _op_obstacle(self, op: Operation) -> str | None:
        data, indices, obstacle = op.operands, list[Value](), None
        if isinstance(op, AffineForOp):
            data, indices = op.inits, op.lower[1] + op.upper[1]
            obstacle = self._loop_obstacle(op)
        elif isinstance(op, _Access):
            data, indices = op.operands[: isinstance(op, AffineStoreOp)], op.indices
            obstacle = self._access_obstacle(op)
        elif isinstance(op, AffineApplyOp):
            data, indices = [], op.operands
        elif not isinstance(op, ConstantOp | AffineYieldOp):
            if not op.traits & Trait.ELEMENTWISE:
                return "has no vector form"
            if not op.is_speculatable() and any(map(self._has_spare_lanes, self._around(op))):
                return "may trap in the lanes past the end of the loop"
        if not all(map(self._is_data, data)) or not all(map(self._is_index, indices)):
            return "uses an index as data, or data as an index"
        return obstacle

    def obstacle(self) -> str | None:
        for op in self.root.walk():
            if (obstacle := self._op_obstacle(op)) is not None:
                return f"{describe(op)} {obstacle}"
        return None
