"""Moves a pack above the generic that feeds it, and an unpack below the generic that reads it."""

from __future__ import annotations

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.destinations import pack_destination
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.linalg.ops.structured import PARALLEL
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import EmptyOp, ExtractOp
from pyopt.dialects.ub.ops import PoisonOp
from pyopt.ir import AffineMap, Dominance, Value, dim_expr, is_effect_free
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.permutations import permuted
from pyopt.transforms.linalg.packing.layout import Layout
from pyopt.transforms.linalg.packing.structured import may_be_partial, tiled_dims
from pyopt.transforms.linalg.padding.values import is_safe


class _Packing:
    """The layout of one operand, carried over to the generic's loops and its other operands."""

    def __init__(self, op: GenericOp, position: int, layout: Layout) -> None:
        self.op, self.position = op, position
        self.indices = indices = op.indexing_maps[position].results
        self.tiles = {
            loop: tile
            for dim, tile in zip(layout.inner, layout.tiles, strict=True)
            if (loop := indices[dim].dim) is not None
        }
        self.given = layout
        moved = [loop for dim in layout.outer if (loop := indices[dim].dim) is not None]
        places = dict(zip(sorted(moved), moved, strict=True))
        self.order = [places.get(loop, loop) for loop in range(op.num_loops)]

    def problem(self) -> str | None:
        op, loops = self.op, self.op.indexing_maps[self.position].dims
        if (
            len(op.results) != 1
            or op.index_ops
            or any(isinstance(o, ExtractOp) for o in op.body.ops)
        ):
            return "the generic has several results, or depends on its indices"
        if not all(map(is_effect_free, op.body.ops)):
            return "the generic's body has effects"
        if len(set(loops)) != len(self.indices):
            return "the operand is not indexed by distinct loops"
        reductions = [loop for loop in self.order if loop in op.reduction_dims]
        if reductions != op.reduction_dims or not set(self.tiles) <= set(op.output_maps[0].dims):
            return "the layout tiles or reorders a reduction"
        for map_ in op.indexing_maps:
            for loop in self.tiles:
                if [e for e in map_.results if loop in e.positions("dim")] not in (
                    [],
                    [dim_expr(loop)],
                ):
                    return f"loop {loop} is not one plain index of each operand"
        return None

    def layout(self, position: int) -> Layout:
        map_ = self.op.indexing_maps[position]
        plain = [dim for dim, expr in enumerate(map_.results) if expr.dim is not None]
        is_permuted = self.order != sorted(self.order)
        ranks = {dim: self.order.index(loop) for dim, loop in zip(plain, map_.dims, strict=True)}
        places = dict(zip(plain, sorted(plain, key=ranks.__getitem__), strict=True))
        outer = [places.get(dim, dim) if is_permuted else dim for dim in range(len(map_.results))]
        dims = tiled_dims(map_, self.tiles)
        own = Layout(outer, list(dims.values()), [self.tiles[loop] for loop in dims])
        return self.given if position == self.position else own

    def needs_padding(self, position: int) -> bool:
        layout, value = self.layout(position), self.op.operands[position]
        pairs = zip(layout.inner, layout.tiles, strict=True)
        return any(may_be_partial(value.type.shape[dim], tile) for dim, tile in pairs)

    def operand(self, rewriter: Rewriter, position: int, pads: bool) -> Value:
        op, value, layout = self.op, self.op.operands[position], self.layout(position)
        if layout.is_identity:
            return value
        outer, inner = layout.stated_outer, (layout.inner, layout.tiles)
        dest = pack_destination(rewriter, value, *inner, outer)
        if position >= op.num_inputs and (
            value.defined_by(EmptyOp)
            or (op.overwrites(position) and not op.reads_operand(position))
        ):
            return dest
        padding = None
        if pads and self.needs_padding(position):
            padding = rewriter.value(PoisonOp(value.type.scalar))
        return rewriter.value(linalg.pack(value, dest, *inner, padding, outer))

    def _map(self, position: int) -> AffineMap:
        old, count = self.op.indexing_maps[position], self.op.num_loops
        renamed = [dim_expr(self.order.index(loop)) for loop in range(count)]
        outer = [
            expr.substitute(renamed) for expr in permuted(old.results, self.layout(position).outer)
        ]
        inner = [dim_expr(count + [*self.tiles].index(at)) for at in tiled_dims(old, self.tiles)]
        return AffineMap(count + len(self.tiles), 0, outer + inner)

    def build(self, rewriter: Rewriter, known: dict[int, Value], pads: bool) -> Value:
        """The packed result. `known` are the operands that are packed already."""
        op, positions = self.op, range(len(self.op.operands))
        *inputs, init = [known.get(at) or self.operand(rewriter, at, pads) for at in positions]
        iterators = [*permuted(op.iterator_types, self.order), *[PARALLEL] * len(self.tiles)]
        maps = map(self._map, positions)
        new = linalg.generic(inputs, [init], maps, iterators, op.region.clone())
        new.attributes = op.discardable_attributes | new.attributes
        return rewriter.value(new)


def replace_with_source(rewriter: Rewriter, op: PackOp, packed: Value) -> Outcome:
    """Replace a pack and erase its source, whose uses would hold the next pack up for a sweep."""
    source = op.source.op
    assert source is not None
    rewriter.replace(op, tensor.cast(rewriter, packed, op.result.type))
    return rewriter.erase(source)


@pattern(PackOp, label="BubbleUpPackOpThroughGenericOpPattern")
def _pack_before_generic(op: PackOp, rewriter: Rewriter) -> Outcome:
    generic = op.source.defined_by(GenericOp)
    if generic is None or not op.source.has_one_use or op.padding_value is not None:
        return NoMatch("the source is not a generic with no other use, or the pack pads")
    if generic.parent is not op.parent:
        return NoMatch("the pack may not run whenever the generic does")
    packing, dominance = _Packing(generic, generic.num_inputs, Layout.of(op)), Dominance()
    if problem := packing.problem():
        return NoMatch(problem)
    if not all(dominance.is_available(tile, generic) for tile in op.inner_tiles):
        return NoMatch("a tile size is computed after the generic")
    with rewriter.before(generic):
        packed = packing.build(rewriter, {}, pads=False)
    return replace_with_source(rewriter, op, packed)


def generic_patterns(may_pad: bool) -> list[Pattern]:
    """With `may_pad`, the other operands of a generic may be padded with poison."""

    @pattern(GenericOp, label="PushDownUnPackOpThroughGenericOp")
    def unpack_after_generic(op: GenericOp, rewriter: Rewriter) -> Outcome:
        found = {
            at: value.op for at, value in enumerate(op.operands) if isinstance(value.op, UnPackOp)
        }
        if len(found) != 1:
            return NoMatch("not exactly one operand is unpacked")
        ((position, unpack),) = found.items()
        packing = _Packing(op, position, Layout.of(unpack))
        if problem := packing.problem():
            return NoMatch(problem)
        extents, output = op.static_loop_ranges, op.num_inputs
        growing = [at for at, tile in packing.tiles.items() if may_be_partial(extents[at], tile)]
        if growing and not (may_pad and is_safe(op, growing, {})):
            return NoMatch("a tile may be partial; that needs poison_padding and a harmless body")
        result = packing.build(rewriter, {position: unpack.source}, pads=bool(growing))
        if (layout := packing.layout(output)).is_identity:
            return rewriter.replace(op, result)
        stated = layout.inner, layout.tiles, layout.stated_outer
        return rewriter.replace(op, linalg.unpack(result, op.outputs[0], *stated))

    return [_pack_before_generic, unpack_after_generic]
