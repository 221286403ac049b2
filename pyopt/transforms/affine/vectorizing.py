"""Rewrites independent `affine.for` loops to work on vectors, through vector transfers."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.builders import composed_apply
from pyopt.dialects.affine.ops.control import AffineForOp, AffineYieldOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineMinOp
from pyopt.dialects.affine.ops.memory import AffineLoadOp, AffineStoreOp
from pyopt.dialects.arith.ops import ConstantOp, SelectOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.ops.arithmetic import ReductionOp
from pyopt.ir import I1, INDEX, AffineMap, Block, Operation, Region, Type, Value, VectorType
from pyopt.ir.affine_expr import dim_expr
from pyopt.ir.dense import DenseElementsAttr
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.affine.lanes import Lanes, LoopChoice
from pyopt.transforms.affine.loops import is_multiple_of
from pyopt.transforms.affine.reductions import Reduction, reductions_of


class _Widening:
    """Builds the vector form of a nest before it. `Lanes` has checked that there is one."""

    def __init__(self, rewriter: Rewriter, lanes: Lanes) -> None:
        self.rewriter, self.lanes = rewriter, lanes
        self.scalars: dict[Value, Value] = {}
        self.vectors: dict[Value, Value] = {}
        self.bodies: list[Block] = []  # Of the new vector loops around the insertion point.

    def _type(self, scalar: Type) -> VectorType:
        return VectorType(self.lanes.sizes, scalar)

    def _same(self, values: Sequence[Value]) -> list[Value]:
        return [self.scalars.get(value, value) for value in values]

    def _splat(self, constant: Value) -> Value:
        assert constant.constant is not None
        with self.rewriter.at_start(self.bodies[-1]):
            splat = DenseElementsAttr.from_attributes(
                self._type(constant.type), [constant.constant]
            )
            self.vectors[constant] = self.rewriter.constant(splat)
        return self.vectors[constant]

    def _widened(self, value: Value) -> Value:
        """A constant is made again where the one at hand is out of reach."""
        known = self.vectors.get(value)
        if value.defined_by(ConstantOp) and (not known or known.parent_block not in self.bodies):
            return self._splat(value)
        if known is None:
            (scalar,) = self._same([value])
            with self.rewriter.after_value(scalar):
                self.rewriter.loc = value.loc
                known = vector.broadcast(self.rewriter, scalar, self._type(value.type))
            self.vectors[value] = known
        return known

    def _iterations_left(self, loop: AffineForOp) -> Value:
        map_, operands = loop.upper
        kind = AffineApplyOp if len(map_.results) == 1 else AffineMinOp
        stop = self.rewriter.insert(kind(map_, self._same(operands)))
        counter = self.scalars[loop.induction_var]
        left = composed_apply(self.rewriter, dim_expr(0) - dim_expr(1), [stop.result, counter])
        if not stop.is_used:
            self.rewriter.erase(stop)
        return left

    def _transfer(self, op: AffineLoadOp | AffineStoreOp) -> None:
        rewriter, indices = self.rewriter, self._same(op.indices)
        stored = self._widened(op.value) if isinstance(op, AffineStoreOp) else None
        if op.map is not AffineMap.identity(len(op.map.results)):
            parts = [op.map.with_results([result]) for result in op.map.results]
            indices = [rewriter.value(AffineApplyOp(part, indices)) for part in parts]
        moves = self.lanes.moves[op]
        results = [
            dim_expr(moves[at][0]) if at in moves else 0 for at in range(len(self.lanes.sizes))
        ]
        permutation = AffineMap(len(indices), 0, results)
        if stored is None:
            type_, padding = (
                self._type(op.results[0].type),
                vector.poison(rewriter, op.results[0].type),
            )
            read = vector.read_op(op.memref, indices, type_, padding, permutation=permutation)
            self.vectors[op.results[0]] = rewriter.value(read)
            return
        mask = None
        if op in self.lanes.masked:
            order = sorted(moves, key=lambda at: moves[at][0])
            shape = VectorType([self.lanes.sizes[at] for at in order], I1)
            left = [self._iterations_left(moves[at][1]) for at in order]
            mask = vector.create_mask(rewriter, left, shape)
        rewriter.insert(
            vector.write_op(stored, op.memref, indices, permutation=permutation, mask=mask)
        )

    def loop(self, loop: AffineForOp) -> list[Value]:
        """Returns the scalars that the new loop computes, if it is a reduction."""
        rewriter, dim = self.rewriter, self.lanes.dims.get(loop)
        reductions = reductions_of(loop) if dim is not None else []
        assert isinstance(reductions, list)
        inits = [
            rewriter.constant(each.neutral(self._type(each.value.type))) for each in reductions
        ] or [self._widened(init) for init in loop.inits]
        step = loop.step * (1 if dim is None else self.lanes.sizes[dim])
        types = [init.type for init in inits]
        body = Block([INDEX, *types])
        bounds = self._same(loop.lower[1]), self._same(loop.upper[1])
        maps = loop.lower_bound_map, loop.upper_bound_map
        new = rewriter.insert(AffineForOp(*bounds, inits, *maps, step, types, Region(body)))
        self.scalars[loop.induction_var] = new.induction_var
        self.vectors.update(zip(loop.iter_args, new.iter_args, strict=True))
        with rewriter.at_end(body):
            self._body(loop, new, reductions)
        if dim is None:
            self.vectors.update(zip(loop.results, new.results, strict=True))
        totals = []
        for each, init, result in zip(reductions, loop.inits, new.results, strict=False):
            total = rewriter.value(ReductionOp(each.kind, result, None, (), init.type))
            if not each.is_neutral(init):
                total = rewriter.value(vector.combiner(each.kind, total, init))
            totals.append(total)
        return totals

    def _body(self, loop: AffineForOp, new: AffineForOp, reductions: list[Reduction]) -> None:
        rewriter, mask = self.rewriter, None
        outside = self.bodies
        self.bodies = [*outside, new.body] if loop in self.lanes.dims else outside
        if reductions and not is_multiple_of(loop, self.lanes.sizes[0]):
            mask = vector.create_mask(rewriter, [self._iterations_left(loop)], self._type(I1))
        for op in loop.body.ops[:-1]:
            rewriter.loc = op.loc
            self._op(op)
        rewriter.insert(AffineYieldOp([self._widened(value) for value in loop.yielded]))
        for carried, neutral in zip(new.iter_args, new.inits, strict=True) if mask else ():
            (combiner,) = carried.users
            at = int(combiner.operands[0] is carried)
            with rewriter.before(combiner):
                kept = rewriter.value(SelectOp(mask, combiner.operands[at], neutral))
            rewriter.set_operand(combiner, at, kept)
        self.bodies = outside

    def _op(self, op: Operation) -> None:
        if isinstance(op, AffineForOp):
            self.loop(op)
        elif isinstance(op, AffineLoadOp | AffineStoreOp):
            self._transfer(op)
        elif isinstance(op, AffineApplyOp):
            self.scalars[op.result] = self.rewriter.value(op.rebuilt(self._same(op.operands)))
        elif isinstance(op, ConstantOp):
            self._splat(op.results[0])
            if op.results[0].type is INDEX:
                with self.rewriter.after_value(self.vectors[op.results[0]]):
                    self.scalars[op.results[0]] = self.rewriter.value(op.rebuilt())
        else:
            operands = [self._widened(value) for value in op.operands]
            new = self.rewriter.insert(op.rebuilt(operands, map(self._type, op.result_types)))
            self.vectors.update(zip(op.results, new.results, strict=True))


@explained
def vectorize(
    rewriter: Rewriter, root: AffineForOp, sizes: Sequence[int], choice: LoopChoice
) -> Outcome:
    dims = choice.nest_at(root)
    if isinstance(dims, NoMatch):
        return dims
    lanes = Lanes(root, dims, sizes)
    if (obstacle := lanes.obstacle()) is not None:
        return NoMatch(obstacle)
    with rewriter.before(root):
        widening = _Widening(rewriter, lanes)
        totals = widening.loop(root)
    choice.done.add(widening.scalars[root.induction_var].owner or root)
    return rewriter.replace(root, totals)
