"""Permutations, each a list that gives the old position of every new one."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def permuted(items: Sequence[T], order: Sequence[int]) -> list[T]:
    return [items[position] for position in order]


def inverted(order: Sequence[int]) -> list[int]:
    """Also the order that sorts any list of numbers, keeping equal ones as they were."""
    return sorted(range(len(order)), key=order.__getitem__)
