"""Ops that name a window by offsets, sizes and strides, and may drop its unit dimensions."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

from pyopt.ir import DYNAMIC, Mixed, ShapedType, Type, Value
from pyopt.ir.mixed import as_constant, fold_mixed, merge_mixed, split_mixed, static_sizes
from pyopt.ir.sizes import with_constants
from pyopt.opdef import Op, attribute, variadic_operand
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.type_constraints import INDEX

if TYPE_CHECKING:
    from pyopt.rewrite import Rewriter

T = TypeVar("T")

Window = tuple[Sequence[Mixed], Sequence[Mixed], Sequence[Mixed]]
"""Offsets, sizes and strides."""

OFFSETS = "{mixed(offsets, static_offsets)}"
SIZES = "{mixed(sizes, static_sizes)}"
STRIDES = "{mixed(strides, static_strides)}"
WINDOW_SYNTAX = f"{OFFSETS} {SIZES} {STRIDES}"


class SliceLike(Op):
    """List it after a base that declares the operands which precede the window."""

    offsets = variadic_operand(INDEX)
    sizes = variadic_operand(INDEX)
    strides = variadic_operand(INDEX)
    static_offsets = attribute(DENSE_I64S)
    static_sizes = attribute(DENSE_I64S)
    static_strides = attribute(DENSE_I64S)

    @classmethod
    def of(cls, values: Sequence[Value], window: Window, result_type: Type | None = None) -> Self:
        """The op on these leading operands."""
        dynamic, static = zip(*map(split_mixed, window), strict=True)
        return cls(*values, *dynamic, *static, *([result_type] if result_type else []))

    @property
    def mixed_offsets(self) -> list[Mixed]:
        return merge_mixed(self.static_offsets, self.offsets)

    @property
    def mixed_sizes(self) -> list[Mixed]:
        return merge_mixed(self.static_sizes, self.sizes)

    @property
    def mixed_strides(self) -> list[Mixed]:
        return merge_mixed(self.static_strides, self.strides)

    @property
    def window(self) -> Window:
        return self.mixed_offsets, self.mixed_sizes, self.mixed_strides

    @property
    def has_zero_offsets(self) -> bool:
        return all(as_constant(offset) == 0 for offset in self.mixed_offsets)

    @property
    def has_unit_strides(self) -> bool:
        return all(as_constant(stride) == 1 for stride in self.mixed_strides)

    def has_window_of(self, other: SliceLike) -> bool:
        return self.window == other.window

    def covers(self, shape: Sequence[int]) -> bool:
        """Whether the window is known to be the whole of such a shape."""
        sizes = tuple(map(as_constant, self.mixed_sizes))
        is_whole = DYNAMIC not in shape and sizes == tuple(shape)
        return is_whole and self.has_zero_offsets and self.has_unit_strides

    def window_with_constants(self) -> Window | None:
        """The window with numbers for the constants in the first of its lists that has any."""
        if not self.has_constant_operand:
            return None
        offsets, sizes, strides = window = self.window
        steps = [item if as_constant(item) == DYNAMIC else fold_mixed(item) for item in strides]
        choices = (
            (with_constants(offsets), sizes, strides),
            (offsets, with_constants(sizes), strides),
            (offsets, sizes, steps),
        )
        return next((choice for choice in choices if choice != window), None)

    @property
    def has_constant_operand(self) -> bool:
        return any(value.constant_int is not None for value in self.operands)

    def verify_window(self, rank: int, offset_count: int | None = None) -> None:
        offset_count = rank if offset_count is None else offset_count
        lists = [
            ("offset", offset_count, self.static_offsets, self.offsets),
            ("size", rank, self.static_sizes, self.sizes),
            ("stride", rank, self.static_strides, self.strides),
        ]
        first = 1 if offset_count == len(self.static_offsets) == 1 else 0
        for at in range(first, 2):
            (noun, _, left, _), (next_noun, _, right, _) = lists[at : at + 2]
            if len(left) != len(right):
                raise self.plain_error(
                    f"expected mixed {noun}s rank to match mixed {next_noun}s rank ({len(left)} vs "
                    f"{len(right)}) so the rank of the result type is well-formed."
                )
        for noun, count, static, values in lists:
            verify_mixed_list(self, noun, count, static, values)
        for noun, _, static, _ in lists[:2]:
            for number in static:
                if DYNAMIC < number < 0:
                    raise self.plain_error(f"expected {noun}s to be non-negative, but got {number}")

    def verify_in_bounds(self, shape: Sequence[int]) -> None:
        if message := bounds_error(shape, self.window):
            raise self.plain_error(message)


def verify_mixed_list(
    op: Op, noun: str, count: int, static: Sequence[int], values: Sequence[Value]
) -> None:
    if len(static) != count:
        raise op.plain_error(f"expected {count} {noun} values, got {len(static)}")
    if len(values) != static.count(DYNAMIC):
        raise op.plain_error(f"expected {static.count(DYNAMIC)} dynamic {noun} values")


def window_in(
    rewriter: Rewriter,
    shaped: Value,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed] | None = None,
) -> Window:
    """No static offset verifies in a dimension of size 0, so that one becomes an operand."""
    pairs = zip(offsets, shaped.type.shape, strict=True)
    offsets = [offset if extent else rewriter.index(offset) for offset, extent in pairs]
    return offsets, sizes, strides or [1] * len(sizes)


def bounds_error(shape: Sequence[int], window: Window) -> str | None:
    """How the static part of a window lies outside a shape, if it does."""
    rows = zip(shape, *map(static_sizes, window), strict=True)
    for dim, (extent, offset, size, stride) in enumerate(rows):
        if DYNAMIC in (extent, offset):
            continue
        if offset >= extent:
            return f"offset {dim} is out-of-bounds: {offset} >= {extent}"
        if DYNAMIC not in (size, stride) and (last := offset + (size - 1) * stride) >= extent:
            return f"slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
    return None


def rank_reduction(full: Sequence[int], reduced: Sequence[int]) -> list[int] | None:
    """The unit dimensions to drop from `full` to get `reduced`; of a choice, the later ones."""
    dropped: list[int] = []
    for dim, size in enumerate(full):
        at = dim - len(dropped)
        if at < len(reduced) and size == reduced[at]:
            continue
        if size != 1:
            return None
        dropped.append(dim)
    return dropped if len(full) - len(dropped) == len(reduced) else None


def leading_rank_reduction(full: Sequence[int], reduced: Sequence[int]) -> list[int]:
    """Like `rank_reduction` for shapes known to match, but of a choice it drops the earlier."""
    backwards = rank_reduction(full[::-1], reduced[::-1])
    assert backwards is not None, "the shapes differ in more than unit dimensions"
    return sorted(len(full) - 1 - dim for dim in backwards)


def reduction_problem(full: ShapedType, reduced: ShapedType) -> str | None:
    """Which of "rank", "sizes" and "elements" keeps one type from being the other, reduced."""
    if reduced.rank > full.rank:
        return "rank"
    if rank_reduction(full.shape, reduced.shape) is None:
        return "sizes"
    return None if full.element_type is reduced.element_type else "elements"


def without_dims(items: Iterable[T], dropped: Collection[int]) -> list[T]:
    return [item for dim, item in enumerate(items) if dim not in dropped]


def with_known_sizes(
    sizes: Sequence[Mixed], dropped: Collection[int], shape: Sequence[int]
) -> list[Mixed]:
    """A window's sizes, with numbers wherever the `shape` of its contents has them."""
    refined = list(sizes)
    for dim, size in zip(without_dims(range(len(sizes)), dropped), shape, strict=True):
        if size != DYNAMIC:
            refined[dim] = size
    return refined
