"""Lists of sizes or offsets in which some are static numbers and some are values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.ir.core import Mixed, Value
from pyopt.ir.types import DYNAMIC


def merge_mixed(static: Iterable[int], values: Iterable[Value]) -> list[Mixed]:
    """`static`, with the next of `values` in place of each DYNAMIC."""
    remaining = iter(values)
    return [next(remaining) if number == DYNAMIC else number for number in static]


def split_mixed(items: Sequence[Mixed]) -> tuple[list[Value], list[int]]:
    """The values and the static list that an op stores: the reverse of `merge_mixed`."""
    return [item for item in items if isinstance(item, Value)], static_sizes(items)


def static_sizes(items: Iterable[Mixed]) -> list[int]:
    """DYNAMIC for each value, even for one that is a constant."""
    return [DYNAMIC if isinstance(item, Value) else item for item in items]


def as_constant(item: Mixed) -> int | None:
    """The number, if `item` is static or a constant value."""
    return item.constant_int if isinstance(item, Value) else item


def fold_mixed(item: Mixed) -> Mixed:
    """A constant value as its number; anything else as it is."""
    constant = as_constant(item)
    return item if constant is None else constant


def same_mixed(first: Mixed, second: Mixed) -> bool:
    """Whether both are one value, or equal constants."""
    return fold_mixed(first) == fold_mixed(second)
