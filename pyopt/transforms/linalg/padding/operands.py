"""The padding function: a structured op on larger operands, with its results cut back."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Final, NamedTuple

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.primitives import PrimitiveOp
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.ir import (
    DYNAMIC,
    Attribute,
    Mixed,
    Operation,
    Value,
    dim_exprs,
    static_sizes,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.linalg.padding.composition import already_padded, holds_padding
from pyopt.transforms.linalg.padding.growth import Growth
from pyopt.transforms.linalg.padding.style import PadStyle, filler_of
from pyopt.transforms.linalg.padding.values import Assignment, choose_values, is_safe


class SafeValue:
    """The type of `SAFE_VALUE`."""


SAFE_VALUE: Final = SafeValue()
MODERN: Final = PadStyle()

PaddingValue = Callable[[int], Attribute | SafeValue | None]
"""For an operand's position: its padding, `SAFE_VALUE` to have one chosen, or None for no pad."""

BoxFinder = Callable[[int], Sequence[Mixed] | NoMatch | None]
"""For an operand's position: the sizes to pad it to, why there are none, or None not to pad it.

A size of DYNAMIC leaves that dimension as it is.
"""


class NoBox(NoMatch):
    """The refusal when an operand has no sizes to be padded to."""


class Padding(NamedTuple):
    """The original op is still there: the caller replaces it by `replacements`."""

    op: LinalgOp
    replacements: list[Value]
    pads: list[Operation]
    mismatch: str | None  # How the operands' sizes may disagree, where that was allowed.


def pad_high(
    rewriter: Rewriter,
    value: Value,
    box: Sequence[Mixed],
    filler: Value,
    nofold: bool,
    style: PadStyle,
) -> Value:
    wanted, size = dim_exprs(2)
    low: list[Mixed] = [0] * len(box)
    high = [
        folded_apply(rewriter, wanted - size, [goal, tensor.mixed_size(rewriter, value, dim)])
        if goal != DYNAMIC
        else 0
        for dim, goal in enumerate(box)
    ]
    low, high = style.amounts(rewriter, low), style.amounts(rewriter, high)
    return tensor.pad(
        rewriter, value, low, high, filler, nofold, value.type.with_shape(static_sizes(box))
    )


def _boxes(
    op: LinalgOp, value_of: PaddingValue, box_of: BoxFinder
) -> dict[int, Sequence[Mixed]] | NoMatch:
    boxes = {}
    for position, operand in enumerate(op.operands):
        box = (
            box_of(position)
            if operand_shape(operand.type) and value_of(position) is not None
            else None
        )
        if isinstance(box, NoMatch):
            return NoBox(f"operand {position} {box.reason}")
        if box is not None:
            boxes[position] = box
    return boxes


def _values(
    op: LinalgOp, positions: Collection[int], value_of: PaddingValue, loops: set[int]
) -> Assignment | None:
    given = {
        position: value
        for position in positions
        if isinstance(value := value_of(position), Attribute)
    }
    free = [position for position in positions if position not in given]
    if not free:
        return given
    found = choose_values(op, loops, given, free)
    # Given values are obeyed, safe or not, as long as the choice of the rest is not to blame.
    if found is None and given and all(position >= op.num_inputs for position in free):
        return choose_values(op, (), given, free)
    return found


@explained
def pad(
    rewriter: Rewriter,
    op: LinalgOp,
    value_of: PaddingValue,
    box_of: BoxFinder,
    nofold: Collection[int] = (),
    *,
    allow_mismatch: bool = False,
    style: PadStyle = MODERN,
) -> Padding | NoMatch:
    """Build the padded form of an op in front of it. What has no dimensions is never padded."""
    if not op.has_tensor_semantics:
        return NoMatch("the op does not work on tensors")
    with rewriter.before(op):
        boxes = _boxes(op, value_of, box_of)
        if isinstance(boxes, NoMatch):
            return boxes
        growth = Growth(op, boxes)
        growth.fit_windows(rewriter)
        if growth.mismatch and (growth.is_fatal or not allow_mismatch):
            return NoMatch(growth.mismatch)
        values = _values(op, boxes, value_of, growth.loops)
        if values is None:
            return NoMatch("no padding value provably leaves the result unchanged")
        operands = list(op.operands)
        pads: list[Operation] = []
        relied_on = dict(values)
        for position, box in boxes.items():
            operand = operands[position]
            grows = any(grown == position for grown, _ in growth.grown)
            is_unchanged = not grows and not style.needs_pad(operand, box)
            if is_unchanged and position not in nofold:
                continue
            earlier = already_padded(operands[position], box, values[position])
            if earlier is not None and not holds_padding(earlier, values[position]):
                rest = {other: value for other, value in relied_on.items() if other != position}
                earlier, relied_on = (
                    (earlier, rest) if is_safe(op, growth.loops, rest) else (None, relied_on)
                )
            if earlier is not None:
                style.reuse(rewriter, values[position], operand.type.scalar)
            else:
                filler = filler_of(rewriter, values[position], operand.type.scalar)
                box = box if is_unchanged else style.box(rewriter, op, operand, box)
            operands[position] = earlier or pad_high(
                rewriter, operand, box, filler, position in nofold, style
            )
            if made := operands[position].defined_by(PadOp):
                pads.append(made)
        if isinstance(op, PrimitiveOp):
            operands = with_equal_shapes(rewriter, op, operands)
        return Padding(*apply_padded(rewriter, op, operands, style), pads, growth.mismatch)


def with_equal_shapes(rewriter: Rewriter, op: LinalgOp, operands: list[Value]) -> list[Value]:
    """For ops whose verifier wants a size to be static in every operand or in none."""
    pairs = list(zip(operands, op.indexing_maps, strict=True))
    static = {
        loop: size
        for value, map_ in pairs
        for loop, size in zip(map_.dims, value.type.shape, strict=True)
        if size != DYNAMIC
    }
    shapes = [[static.get(loop, DYNAMIC) for loop in map_.dims] for _, map_ in pairs]
    return [
        tensor.cast(rewriter, value, value.type.with_shape(shape))
        for value, shape in zip(operands, shapes, strict=True)
    ]


def apply_padded(
    rewriter: Rewriter, op: LinalgOp, operands: list[Value], style: PadStyle
) -> tuple[LinalgOp, list[Value]]:
    """The op on its padded operands, and its results in their original sizes."""
    shapes = style.result_sizes(rewriter, op)
    padded = rewriter.insert(linalg.with_operands(op, operands))
    results = [
        result
        if not style.cuts_back(old, new)
        else tensor.extract_slice(rewriter, result, [0] * len(sizes), sizes, result_type=old.type)
        for result, new, old, sizes in zip(
            padded.results, padded.outputs, op.outputs, shapes, strict=True
        )
    ]
    return padded, results
