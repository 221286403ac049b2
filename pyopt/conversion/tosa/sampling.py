"""Lowers the ops whose elements come from computed places to `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.conversion.tosa import common
from pyopt.conversion.tosa.common import clamp, extract, generic, loop_index, resized, unfit
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tosa import builders as tosa
from pyopt.dialects.tosa.base import shape_values
from pyopt.dialects.tosa.ops.layout import GatherOp, ReshapeOp, ReverseOp, TileOp
from pyopt.dialects.tosa.ops.scaling import ResizeOp
from pyopt.ir import DYNAMIC, I32, INDEX, AffineMap, Mixed, Operation, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern
from pyopt.transforms.scalars.formulas import Term


def _unranked(op: Operation) -> NoMatch | None:
    """These ops only move elements, so any kind of element will do."""
    return (
        None
        if all(getattr(t, "has_rank", 1) for t in op.operand_types + op.result_types)
        else unfit(op)
    )


@pattern(ReverseOp)
def lower_reverse(op: ReverseOp, rewriter: Rewriter) -> Outcome:
    if refusal := _unranked(op):
        return refusal
    sizes = common.sizes_like(rewriter, op.input.type.shape, op.input)
    length = common.dim(rewriter, op.input, op.axis)

    def body(near: Term) -> Term:
        indices = []
        for axis in range(len(sizes)):
            index = loop_index(near, axis)
            indices.append(Term(near.rewriter, length) - 1 - index if axis == op.axis else index)
        return extract(op.input, *indices)

    (result,) = generic(
        rewriter, [], [tensor.empty(rewriter, sizes, op.input.type.scalar)], (), body
    )
    return rewriter.replace(op, tensor.cast(rewriter, result, op.output.type))


@pattern(TileOp)
def lower_tile(op: TileOp, rewriter: Rewriter) -> Outcome:
    """Broadcast along a new axis before each old one, and leave the merging to a reshape."""
    multiples = shape_values(op.multiples)
    if multiples is None or _unranked(op):
        return _unranked(op) or NoMatch("the multiples are not constant")
    source, target = op.input.type, op.output.type
    if len(target.dynamic_dims) > 1:
        return NoMatch("a reshape cannot have more than one dynamic size")
    sizes: list[Mixed] = []
    for axis, (times, size) in enumerate(zip(multiples, source.shape, strict=True)):
        if times < 0 and DYNAMIC not in (size, target.shape[axis]):
            times = target.shape[axis] // size
        # MLIR takes a multiple that nothing tells to be the size itself.
        sizes += [common.dim(rewriter, op.input, axis) if n < 0 else n for n in (times, size)]
    read = AffineMap.of_dims(len(sizes), range(1, len(sizes), 2))
    empty = tensor.empty(rewriter, sizes, source.scalar)
    (copies,) = generic(rewriter, [op.input], [empty], [read], lambda x, _: x)
    return rewriter.replace(op, ReshapeOp(copies, target, tosa.shape(rewriter, target.shape)))


@pattern(GatherOp)
def lower_gather(op: GatherOp, rewriter: Rewriter) -> Outcome:
    if refusal := _unranked(op):
        return refusal
    sources = (op.values, 0), (op.indices, 1), (op.values, 2)
    sizes = [
        rewriter.index(tensor.mixed_size(rewriter, *source)) if size == DYNAMIC else size
        for size, source in zip(op.output.type.shape, sources, strict=True)
    ]

    def body(row: Term, _: Term) -> Term:
        batch = loop_index(row, 0)
        return extract(op.values, batch, row.cast(arith.IndexCastOp, INDEX), loop_index(row, 2))

    empty = tensor.empty(rewriter, sizes, op.output.type.scalar)
    read = AffineMap.of_dims(3, (0, 1))
    return rewriter.replace(op, generic(rewriter, [op.indices], [empty], [read], body))


def _image_sizes(op: ResizeOp, rewriter: Rewriter) -> list[Mixed]:
    return common.sizes_like(rewriter, op.output.type.shape, op.input)


def _without(rewriter: Rewriter, image: Value, ones: Sequence[int]) -> Value:
    """Collapse these axes, each into the one after it."""
    groups: list[list[int]] = [[]]
    for axis in range(4):
        groups[-1].append(axis)
        groups += [[]] * (axis < 3 and axis not in ones)
    return tensor.collapse_shape(rewriter, image, groups)


@pattern(ResizeOp, benefit=3)
def broadcast_resize(op: ResizeOp, rewriter: Rewriter) -> Outcome:
    """Along an axis with one pixel, all samples are equal."""
    if refusal := _unranked(op):
        return refusal
    target = op.output.type
    ones = [axis for axis in (1, 2) if op.input.type.shape[axis] == 1]
    if all(target.shape[axis] == 1 for axis in ones) or DYNAMIC in target.shape[1:3]:
        return NoMatch("it does not broadcast to a static size")
    narrow = target.with_shape([1 if a in ones else size for a, size in enumerate(target.shape)])
    sample = _without(rewriter, rewriter.value(op.rebuilt(None, [narrow])), ones)
    empty = tensor.empty(rewriter, _image_sizes(op, rewriter), target.scalar)
    read = AffineMap.of_dims(4, [axis for axis in range(4) if axis not in ones])
    return rewriter.replace(op, generic(rewriter, [sample], [empty], [read], lambda x, _: x))


@pattern(ResizeOp, benefit=2)
def resize_one_pixel(op: ResizeOp, rewriter: Rewriter) -> Outcome:
    source, target = op.input.type, op.output.type
    if _unranked(op) or not op.grid or source.shape[1:3] + target.shape[1:3] != (1, 1, 1, 1):
        return NoMatch("the images are not both one pixel")
    if source is target:
        return rewriter.replace(op, op.input)
    if refusal := unfit(op):
        return refusal

    def body(x: Term, _: Term) -> Term:
        x = resized(x, target.scalar)
        is_scaled = op.mode == "BILINEAR" and not x.is_float
        return x * op.grid[0][1] * op.grid[1][1] if is_scaled else x

    pixel = _without(rewriter, op.input, (1, 2))
    batch, _, _, channels = _image_sizes(op, rewriter)
    empty = tensor.empty(rewriter, [batch, channels], target.scalar)
    (result,) = generic(rewriter, [pixel], [empty], (), body)
    type_ = result.type.with_shape(target.shape)
    return rewriter.replace(op, tensor.expand_shape(rewriter, result, [[0], [1, 2, 3]], type_))


class _Axis:
    """Where, along `h` or `w`, an element of a resized image lies in the input."""

    def __init__(self, size: int, last: Term, up: Term, zero: Term, no_share: Term) -> None:
        self.size, self.last, self.up, self.zero = size, last, up, zero
        # The pixel before it, and the way to the next: a fraction, or for integers its numerator.
        self.pixel, self.share = zero, no_share if no_share.is_float else zero

    def locate(self, index: Term, down: Term, offset: Term, is_before: bool) -> None:
        """`is_before` if some samples lie before the first pixel, and their share matters."""
        if self.size == 1:
            return
        place = index * down + offset
        if self.share.is_float:
            element = self.share.scalar
            self.pixel = place.to(arith.FloorDivSIOp, self.up)
            rest = place - self.pixel * self.up if is_before else place.to(arith.RemSIOp, self.up)
            self.share = rest.cast(arith.SIToFPOp, element) / self.up.cast(arith.UIToFPOp, element)
        else:
            self.pixel = place.to(arith.FloorDivSIOp if is_before else arith.DivSIOp, self.up)
            self.share = place - self.pixel * self.up

    def indices(self, *pixels: Term) -> list[Term]:
        inside = [clamp(pixel, self.zero, self.last) for pixel in pixels]
        return [pixel.cast(arith.IndexCastOp, INDEX) for pixel in inside]

    def nearest(self, one: Term) -> Term:
        if self.size == 1:
            return one.number(0, INDEX)
        share = self.share
        is_past = share.test("oge", 0.5) if share.is_float else (share << one).test("sge", self.up)
        return self.indices(self.pixel + is_past.choose(one, self.zero))[0]

    def blend(self, first: Term, second: Term, whole: Term) -> Term:
        if self.size == 1:
            return first if first.is_float else first * whole
        return first * (whole - self.share) + second * self.share


@pattern(ResizeOp)
def lower_resize(op: ResizeOp, rewriter: Rewriter) -> Outcome:
    if not op.grid or common.unfit_image(op):
        return common.unfit_image(op) or NoMatch("the scale, offset or border is not constant")
    element, is_bilinear = op.output.type.scalar, op.mode == "BILINEAR"
    sizes, ups, downs, offsets, borders = zip(*op.grid, strict=True)

    def body(near: Term) -> Term:
        batch, *image, channel = (loop_index(near, loop) for loop in range(4))
        zero, no_share = near.number(0, I32), near.number(0)
        lasts = zero.numbers(*[size - 1 for size in sizes])
        image = [index.cast(arith.IndexCastOp, I32) for index in image]
        scale = zero.numbers(ups[0], downs[0], ups[1], downs[1])
        shifts = zero.numbers(*offsets, *borders)
        y, x = (_Axis(sizes[n], lasts[n], scale[2 * n], zero, no_share) for n in range(2))
        for n, axis in enumerate((y, x)):
            axis.locate(image[n], scale[2 * n + 1], shifts[n], is_bilinear and offsets[n] < 0)
        one = zero.number(1)
        if not is_bilinear:
            return resized(
                extract(op.input, batch, y.nearest(one), x.nearest(one), channel), element
            )
        rows, columns = (axis.indices(axis.pixel, axis.pixel + one) for axis in (y, x))
        corners = [
            extract(op.input, batch, row, column, channel) for row in rows for column in columns
        ]
        corners = [resized(corner, element) for corner in corners]
        if near.is_float:
            tall = wide = near.number(1)
        else:
            x.share, y.share = resized(x.share, element), resized(y.share, element)
            tall, wide = resized(y.up, element), resized(x.up, element)
        return y.blend(
            x.blend(corners[0], corners[1], wide), x.blend(corners[2], corners[3], wide), tall
        )

    empty = tensor.empty(rewriter, _image_sizes(op, rewriter), element)
    return rewriter.replace(op, generic(rewriter, [], [empty], (), body))


PATTERNS: Final = (
    lower_reverse,
    lower_tile,
    lower_gather,
    broadcast_resize,
    resize_one_pixel,
    lower_resize,
)
