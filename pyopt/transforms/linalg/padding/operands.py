"""The padding function: a structured op on larger operands, with its results cut back."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Final, NamedTuple

from pyopt.dialects.affine.bounds import ValueBounds
from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.shapes import result_shapes
from pyopt.dialects.ub.ops import POISON, PoisonOp
from pyopt.ir import DYNAMIC, Attribute, Mixed, Operation, Type, Value, dim_exprs, static_sizes
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.linalg.padding.composition import already_padded, holds_padding
from pyopt.transforms.linalg.padding.values import Assignment, choose_values, is_safe


class SafeValue:
    """The type of `SAFE_VALUE`."""


SAFE_VALUE: Final = SafeValue()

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


class _Growth:
    """Which loops get more iterations, and whether the padded operands still agree on them."""

    def __init__(self, op: LinalgOp, boxes: Mapping[int, Sequence[Mixed]]) -> None:
        self.op = op
        self.facts = ValueBounds()
        self.boxes = boxes
        self.grown = {
            (position, dim)
            for position, box in boxes.items()
            for dim, size in enumerate(box)
            if size != DYNAMIC
            and self.facts.bound(
                self.facts.of(size) - self.facts.size(op.operands[position], dim), "exact"
            )
            != 0
        }
        self.loops: set[int] = set()
        self.mismatch: str | None = None
        self.is_fatal = False
        for loop in range(op.num_loops):
            self._compare_sizes(loop)
        self._check_windows()

    def _size(self, position: int, dim: int) -> int:
        shape = (
            static_sizes(self.boxes[position])
            if position in self.boxes
            else self.op.operands[position].type.shape
        )
        return int(shape[dim])

    def _disagree(self, position: int, is_fatal: bool) -> None:
        advice = "" if position in self.boxes else f"; pad operand {position} too"
        if self.mismatch is None or is_fatal:
            self.mismatch = (
                f"the size of operand {position} may disagree with that of the padded "
                f"operands{advice}"
            )
        self.is_fatal |= is_fatal

    def _compare_sizes(self, loop: int) -> None:
        maps = enumerate(self.op.indexing_maps)
        places = [
            (position, dim)
            for position, map_ in maps
            for dim, expr in enumerate(map_.results)
            if expr.dim == loop
        ]
        grown = [place for place in places if place in self.grown]
        if not grown:
            return
        size = self._size(*grown[0])
        if size == DYNAMIC or not any(
            self._size(*place) == size for place in places if place not in grown
        ):
            self.loops.add(
                loop
            )  # Otherwise an operand of just that size shows that nothing is added.
        for place in places:
            if self._size(*place) != size or (size == DYNAMIC and place not in grown):
                self._disagree(place[0], is_fatal=DYNAMIC not in (size, self._size(*place)))

    def _check_windows(self) -> None:
        """An index such as `i + j` must stay inside its operand as the loops grow."""
        extents = [self._size(*source) for source in self.op.loop_sources]
        for position, map_ in enumerate(self.op.indexing_maps):
            for dim, expr in enumerate(map_.results):
                if expr.dim is None and expr.positions("dim") & self.loops:
                    sizes = [extents[loop] for loop in expr.positions("dim")] + [
                        self._size(position, dim)
                    ]
                    last = map_.with_results([expr]).evaluate(
                        [max(extent - 1, 0) for extent in extents]
                    )[0]
                    is_rising = all(
                        part.kind != "mod" and (part.constant or 0) >= 0 for part in expr.walk()
                    )
                    if DYNAMIC in sizes or last is None or last >= sizes[-1] or not is_rising:
                        self._disagree(position, is_fatal=True)


def _filler(rewriter: Rewriter, padding: Attribute, element: Type) -> Value:
    if padding is POISON:
        return rewriter.value(PoisonOp(element))
    return rewriter.constant(padding, element)


def _pad_high(
    rewriter: Rewriter,
    value: Value,
    box: Sequence[Mixed],
    filler: Value,
    nofold: bool,
    as_in_2021: bool,
) -> Value:
    wanted, size = dim_exprs(2)
    low: list[Mixed] = [0] * len(box)
    high = [
        folded_apply(rewriter, wanted - size, [goal, tensor.mixed_size(rewriter, value, dim)])
        if goal != DYNAMIC
        else 0
        for dim, goal in enumerate(box)
    ]
    if as_in_2021:
        low, high = [*map(rewriter.index, low)], [*map(rewriter.index, high)]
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
    as_in_2021: bool = False,
    respell: Callable[[Value, Sequence[Mixed]], Sequence[Mixed]] = lambda _, box: box,
) -> Padding | NoMatch:
    """Build the padded form of an op in front of it. Scalars and rank-0 tensors are never padded.

    `as_in_2021` spells every amount of padding as an operand, and cuts back only padded outputs.
    `respell` may give an operand's box in other values, just before its pad is built.
    """
    if not op.has_tensor_semantics:
        return NoMatch("the op does not work on tensors")
    with rewriter.before(op):
        boxes = _boxes(op, value_of, box_of)
        if isinstance(boxes, NoMatch):
            return boxes
        growth = _Growth(op, boxes)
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
            is_unchanged = all(grown != position for grown, _ in growth.grown) and (
                as_in_2021 or list(box) == list(operand.type.shape)
            )
            if is_unchanged and position not in nofold:
                continue
            earlier = already_padded(operands[position], box, values[position])
            if earlier is not None and not holds_padding(earlier, values[position]):
                rest = {other: value for other, value in relied_on.items() if other != position}
                earlier, relied_on = (
                    (earlier, rest) if is_safe(op, growth.loops, rest) else (None, relied_on)
                )
            if earlier is None or not as_in_2021:
                filler = _filler(rewriter, values[position], operand.type.scalar)
            if earlier is None and not is_unchanged:
                box = respell(operand, box)
            operands[position] = earlier or _pad_high(
                rewriter, operand, box, filler, position in nofold, as_in_2021
            )
            if made := operands[position].defined_by(PadOp):
                pads.append(made)
        return Padding(*_apply(rewriter, op, operands, as_in_2021), pads, growth.mismatch)


def _apply(
    rewriter: Rewriter, op: LinalgOp, operands: list[Value], as_in_2021: bool
) -> tuple[LinalgOp, list[Value]]:
    """The op on its padded operands, and its results in their original sizes."""
    shapes = (
        [tensor.mixed_sizes(rewriter, output) for output in op.outputs]
        if as_in_2021
        else result_shapes(rewriter, op) or []
    )
    padded = rewriter.insert(linalg.with_operands(op, operands))
    results = [
        result
        if as_in_2021 and new is old
        else tensor.extract_slice(rewriter, result, [0] * len(sizes), sizes, result_type=old.type)
        for result, new, old, sizes in zip(
            padded.results, padded.outputs, op.outputs, shapes, strict=True
        )
    ]
    return padded, results
