"""Lowers reshapes, slices, pads and concats to the tensor dialect."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from pyopt.conversion.driver import Converter, Replacement, Target, conversion, convert
from pyopt.conversion.tosa.common import Signless, dim
from pyopt.dialects.arith.ops import AddIOp, SubIOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import CastOp, DimOp, ExtractOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ExpandShapeOp
from pyopt.dialects.tensor.ops.slices import InsertSliceOp
from pyopt.dialects.tosa.base import UNKNOWN_SIZE, shape_values
from pyopt.dialects.tosa.ops.layout import ConcatOp, PadOp, ReshapeOp, SliceOp
from pyopt.ir import DYNAMIC, Mixed, Operation, Value
from pyopt.ir.mixed import fold_mixed
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern

_UNKNOWN = "a rank is unknown, or a shape is not a constant"


def _result_type(op: Any, converter: Converter) -> Any:
    return converter.types.convert(op.output.type)


def _coarsest(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The shape with the most axes that both shapes collapse to."""
    if not (first and second):
        return []
    if DYNAMIC in (*first, *second):
        return [DYNAMIC]
    shape, rests = [], (list(first), list(second))
    while all(rests):
        sizes = [rest.pop(0) for rest in rests]
        while sizes[0] != sizes[1]:
            smaller = sizes[1] < sizes[0]
            sizes[smaller] *= rests[smaller].pop(0)
        shape.append(sizes[0])
    return shape


def _groups(fine: Sequence[int], coarse: Sequence[int]) -> list[list[int]]:
    """A size of 1 joins the group before it, unless `coarse` has one in its place."""
    if DYNAMIC in coarse:
        return [list(range(len(fine)))]
    groups, end = [], 0
    for position, size in enumerate(coarse):
        start, end = end, end + 1
        takes_ones = list(coarse[position + 1 : position + 2]) != [1]
        while end < len(fine) and (
            math.prod(fine[start:end]) < size or (takes_ones and fine[end] == 1)
        ):
            end += 1
        groups.append(list(range(start, end)))
    return groups


def _cast(converter: Converter, value: Value, type_: Any) -> Value:
    return converter.fold(CastOp(value, type_))


@conversion(ReshapeOp)
def lower_reshape(
    op: ReshapeOp, operands: list[Value], converter: Converter
) -> Replacement | NoMatch:
    """A collapse, and then an expansion."""
    value, (inferred,) = operands[0], op.inferred_shapes()
    if shape_values(op.shape) is None or inferred is None or not value.type.has_rank:
        return NoMatch(_UNKNOWN)
    shape, source = list(inferred), value.type
    if not shape:
        source = source.with_shape([1] * source.rank)
    elif not source.has_static_shape and DYNAMIC not in shape:
        shape[0] = DYNAMIC
    if source.has_static_shape and source.element_count != math.prod(shape):
        return NoMatch("the number of elements changes")
    middle = _coarsest(source.shape, shape)
    value = _cast(converter, value, source)
    value = converter.fold(
        CollapseShapeOp(value, _groups(source.shape, middle), source.with_shape(middle))
    )
    groups = _groups(shape, middle)
    sizes = tensor.expanded_sizes(converter, value, groups, shape) if DYNAMIC in shape else shape
    value = converter.fold(ExpandShapeOp.of(value, groups, sizes, source.with_shape(shape)))
    return _cast(converter, value, _result_type(op, converter))


@conversion(SliceOp)
def lower_slice(op: SliceOp, operands: list[Value], converter: Converter) -> Replacement | NoMatch:
    source, starts, given = operands[0], shape_values(op.start), shape_values(op.size)
    if starts is None or given is None or not source.type.has_rank:
        return NoMatch(_UNKNOWN)
    if min(starts, default=0) < 0:
        return NoMatch("a start is unknown")
    sizes: list[Mixed] = list(given)
    for axis, size in enumerate(given):
        if size == UNKNOWN_SIZE:
            whole = dim(converter, source, axis)
            sizes[axis] = converter.value(SubIOp(whole, converter.constant(starts[axis])))
    result = tensor.extract_slice(converter, source, starts, sizes, [1] * len(sizes))
    for shape in (op.start, op.size):
        if shape.op and shape.has_one_use:
            converter.erase(shape.op)
    return tensor.cast(converter, result, _result_type(op, converter))


@pattern(PadOp)
def lower_pad(op: PadOp, rewriter: Rewriter) -> Outcome:
    (source, _, filler), amounts = op.operands, shape_values(op.padding)
    if (
        not amounts
        or min(amounts) < 0
        or not all(v.type.has_rank for v in (source, filler, op.output))
    ):
        return NoMatch(_UNKNOWN)
    value = rewriter.fold(ExtractOp(filler, [rewriter.constant(0)]))
    sizes = list(map(rewriter.constant, amounts))
    type_: Any = op.output.type
    padded = tensor.pad(rewriter, source, sizes[::2], sizes[1::2], value, False, type_)
    return rewriter.replace(op, padded)


@conversion(ConcatOp)
def lower_concat(op: ConcatOp, parts: list[Value], converter: Converter) -> Replacement | NoMatch:
    if not all(value.type.has_rank for value in (*parts, op.output)):
        return NoMatch(_UNKNOWN)
    type_, axis = _result_type(op, converter), converter.constant(op.axis)
    sizes = tensor.mixed_sizes(converter, parts[0])
    ends = [0, sizes[op.axis]]
    for part in parts[1:]:
        length = converter.fold(DimOp(part, axis))
        ends.append(fold_mixed(converter.fold(AddIOp(converter.index(ends[-1]), length))))
    sizes[op.axis] = ends[-1]
    stated = zip(type_.shape, sizes, strict=True)
    sizes = [converter.index(size) if given == DYNAMIC else given for given, size in stated]
    result = tensor.empty(converter, sizes, type_.scalar)
    for part, start in zip(parts, ends, strict=False):
        offsets = [start if each == op.axis else 0 for each in range(type_.rank)]
        window = offsets, tensor.mixed_sizes(converter, part), [1] * type_.rank
        result = converter.fold(InsertSliceOp.of([part, result], window))
    return result


def convert_to_tensor(root: Operation) -> None:
    patterns = (lower_reshape, lower_slice, lower_pad, lower_concat)
    illegal = {kind.name: False for each in patterns for kind in each.roots}
    convert(root, Target({"arith": True, "tensor": True, **illegal}), patterns, Signless())
