"""Pads all the tiles that some loops will need ahead of those loops, into one packed tensor."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from pyopt.analysis.value_bounds import constant_bound, provably_at_most
from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineMaxOp
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.scf.ops.branches import YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceOp
from pyopt.interfaces.shapes import DimLike
from pyopt.interfaces.trapping import may_trap
from pyopt.ir import (
    INDEX,
    AffineMap,
    Mixed,
    Operation,
    Value,
    dim_exprs,
    is_effect_free,
    symbol_expr,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.transforms.generic.licm import surely_runs
from pyopt.transforms.linalg.padding.carried import (
    can_carry_padded,
    carry_padded,
    carry_tile,
    tile_update,
)

_ADDS_TRAP = "the pad or its amounts may trap, and a loop around them may not run"


class Packing(NamedTuple):
    tiles: Value
    pad: PadOp  # The copy that makes them.
    loops: list[ForOp]  # The original loops that the leading dimensions of `tiles` stand for.
    carrier: ForOp | None = None  # The loop that updates the tile, if that is an output.


class _Recipe:
    """The ops and loops inside `outer` that a pad depends on, each after what it needs."""

    def __init__(self, pad: PadOp, outer: ForOp) -> None:
        self.outer = outer
        self.ops: dict[Operation, None] = {}
        self.problem: str | None = None
        for inner in pad.region.walk():
            self._need([value for value in inner.operands if not pad.defines(value)])
        self._need(pad.source.op.operands if pad.source.op else ())
        if pad.source.op is not None and outer.contains(pad.source.op):
            self.ops[pad.source.op] = None
        self._need(pad.operands[1:])
        self.ops[pad] = None
        self._restore_nesting()
        self.loops = [op for op in self.ops if isinstance(op, ForOp)]
        if not self.problem and any(map(self._adds_trap, self.ops)):
            self.problem = _ADDS_TRAP

    def _adds_trap(self, op: Operation) -> bool:
        """Whether the op may trap, and its copy leaves a loop that may not run."""
        left = [a for a in op.ancestors() if self.outer.contains(a) and a not in self.ops]
        return not isinstance(op, ForOp) and not all(map(surely_runs, left)) and may_trap(op)

    def _restore_nesting(self) -> None:
        """Have each loop, with what its bounds need, come before the loops that it holds."""
        needed, self.ops = self.ops, {}
        for op in needed:
            if isinstance(op, ForOp):
                around = [each for each in op.ancestors() if each in needed]
                self._need([loop.regions[0].entry.arguments[0] for loop in reversed(around)])
            self.ops[op] = None

    def _need(self, values: Sequence[Value]) -> None:
        for value in filter(self.outer.defines, values):
            op = value.op or (value.parent_block.parent_op if value.parent_block else None)
            if op is None or op in self.ops:
                continue
            if isinstance(op, ForOp) and value is op.induction_var and value.type is INDEX:
                self._need(op.operands[:3])
                if not all(map(self.is_fixed, (op.lower_bound, op.step))):
                    self.problem = "the start or step of a loop changes in the nest"
                if self.limit(op) is None:
                    self.problem = "the end of a loop has no bound outside the nest"
            elif value.constant is None and (
                value.op is None or value.type is not INDEX or op.regions or not is_effect_free(op)
            ):
                self.problem = "the padded data is not available before the loops"
            else:
                self._need(op.operands)
            self.ops[op] = None

    def is_fixed(self, value: Value) -> bool:
        return not self.outer.defines(value) or value.constant is not None

    def limit(self, loop: ForOp) -> Mixed | None:
        """An end for the loop that holds in every iteration of those around it."""
        end = loop.upper_bound
        return constant_bound(end, "upper") if end.constant or self.outer.defines(end) else end

    def outside(self, rewriter: Rewriter, value: Value) -> Value:
        """A fixed value, where it can be used before the nest."""
        return (
            rewriter.clone(value.op).results[0] if value.op and self.outer.defines(value) else value
        )


def _tile_count(rewriter: Rewriter, recipe: _Recipe, loop: ForOp) -> Value:
    limit = recipe.limit(loop)
    assert limit is not None
    end = rewriter.index(limit)
    if isinstance(end.op, DimLike) and end.op.position is not None:
        end = tensor.dim_value(rewriter, end.op.operands[0], end.op.position)
    start, step = (recipe.outside(rewriter, value) for value in (loop.lower_bound, loop.step))
    lower, upper = dim_exprs(2)
    count, operands = (upper - lower).ceildiv(symbol_expr(0)), [start, end, step]
    if provably_at_most(start, end):
        return rewriter.fold(AffineApplyOp(AffineMap(2, 1, [count]), operands))
    return rewriter.fold(AffineMaxOp(AffineMap(2, 1, [count, 0]), operands))


def _iteration(rewriter: Rewriter, loop: ForOp) -> Value:
    counter, lower = dim_exprs(2)
    map_ = AffineMap(2, 1, [(counter - lower).ceildiv(symbol_expr(0))])
    return rewriter.fold(AffineApplyOp(map_, [loop.induction_var, loop.lower_bound, loop.step]))


def _place(iterations: Sequence[Value], shape: Sequence[int]) -> tuple[list[Mixed], list[Mixed]]:
    return [*iterations, *[0] * len(shape)], [*[1] * len(iterations), *shape]


def _stored_shape(pad: PadOp, order: Sequence[int]) -> list[int]:
    shape = pad.result.type.shape
    return [shape[dim] for dim in order or range(len(shape))]


def _pack(rewriter: Rewriter, recipe: _Recipe, pad: PadOp, order: Sequence[int]) -> Packing:
    """Build the loops that fill the packed tensor."""
    shape = _stored_shape(pad, order)
    counts = [_tile_count(rewriter, recipe, loop) for loop in recipe.loops]
    packed = tensor.empty(rewriter, [*counts, *shape], pad.result.type.element_type)
    copies: dict[Any, Any] = {}
    nest: list[ForOp] = []
    iterations: list[Value] = []
    for op in recipe.ops:
        if not isinstance(op, ForOp):
            copy = rewriter.clone(op, copies)
            continue
        lower, upper, step = (copies.get(value, value) for value in op.operands[:3])
        loop = rewriter.insert(ForOp.build(lower, upper, step, [packed]))
        copies[op.induction_var], packed = loop.body.arguments
        rewriter.at_end(loop.body)
        nest.append(loop)
        iterations.append(_iteration(rewriter, loop))
    assert isinstance(copy, PadOp)
    value, place = copy.results[0], _place(iterations, shape)
    if order:
        room = tensor.extract_slice(rewriter, packed, *place, None, value.type.with_shape(shape))
        value = rewriter.value(linalg.transpose(value, room, order))
    if nest:
        value = tensor.insert_slice(rewriter, value, packed, *place)
    for loop in reversed(nest):
        rewriter.at_end(loop.body)
        rewriter.insert(YieldOp([value]))
        value = loop.results[0]
    return Packing(value, copy, recipe.loops)


def _refusal(pad: PadOp, order: Sequence[int]) -> NoMatch | None:
    type_ = pad.result.type
    if pad.source.defined_by(ExtractSliceOp) is None:
        return NoMatch("the pad's source is not a slice")
    if pad.constant_padding_value is None or pad.constant_padding_value.constant is None:
        return NoMatch("the padding is not a constant")
    if not type_.has_static_shape:
        return NoMatch("the padded tile has a dynamic size")
    if order and len(order) != type_.rank:
        return NoMatch(f"the transposition does not have {type_.rank} dimensions")
    return None


def _loops_around(pad: PadOp) -> list[ForOp]:
    """Innermost first, up to the first op that is no `scf.for`."""
    around = takewhile(lambda op: isinstance(op, ForOp), pad.ancestors())
    return [op for op in around if isinstance(op, ForOp)]


def pack_tiles(
    rewriter: Rewriter, pad: PadOp, outer: Operation, order: Sequence[int] = ()
) -> Packing | NoMatch:
    """Pad every tile ahead of the loop `outer`, and leave the pad where it is."""
    if not isinstance(outer, ForOp) or outer not in _loops_around(pad):
        return NoMatch("the pad is not directly inside that nest of scf.for loops")
    if (refusal := _refusal(pad, order)) is not None:
        return refusal
    if not order and (update := tile_update(outer, pad)):
        if not surely_runs(outer) and may_trap(pad):
            return NoMatch(_ADDS_TRAP)
        return _pack_output(rewriter, pad, outer, update)
    recipe = _Recipe(pad, outer)
    if recipe.problem:
        return NoMatch(recipe.problem)
    with rewriter.before(outer):
        return _pack(rewriter, recipe, pad, order)


def _pack_output(rewriter: Rewriter, pad: PadOp, loop: ForOp, update: InsertSliceOp) -> Packing:
    cut, type_ = pad.source, pad.result.type
    loop = carry_tile(rewriter, loop, pad, update)
    with rewriter.before(loop):
        tensor.empty(rewriter, type_.shape, type_.element_type)  # It shows in MLIR's output.
        copies: dict[Any, Any] = {pad.source: cut}
        filler = pad.constant_padding_value
        if filler and filler.op and loop.defines(filler) and not pad.defines(filler):
            rewriter.clone(filler.op, copies)
        copy = rewriter.clone(pad, copies)
    return Packing(copy.result, copy, [], loop)


def hoist_pad(
    rewriter: Rewriter, pad: PadOp, depth: int, order: Sequence[int] = ()
) -> PadOp | NoMatch:
    """Move a pad of a slice above up to `depth` loops. Tiles are stored transposed by `order`."""
    loops, type_ = _loops_around(pad)[: max(depth, 0)], pad.result.type
    if not loops:
        return NoMatch("the pad is not directly inside an scf.for")
    if (update := tile_update(loops[-1], pad)) and not can_carry_padded(pad, update):
        return NoMatch("the padded data is not available before the loops")
    packing = pack_tiles(rewriter, pad, loops[-1], order)
    if isinstance(packing, NoMatch):
        return packing
    if packing.carrier is not None:
        carry_padded(rewriter, packing.carrier, pad, packing.tiles)
        return packing.pad
    shape = _stored_shape(pad, order)
    with rewriter.before(pad):
        place = _place([_iteration(rewriter, loop) for loop in packing.loops], shape)
        value = tensor.extract_slice(rewriter, packing.tiles, *place, None, type_.with_shape(shape))
        if order:
            room = tensor.empty(rewriter, type_.shape, type_.element_type, type_.encoding)
            back = [order.index(dim) for dim in range(type_.rank)]
            value = rewriter.value(linalg.transpose(value, room, back))
    rewriter.replace(pad, value)
    return packing.pad
