"""What the search asks of a way to shrink a module."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from pyopt.ir import Operation

Edit = Callable[[], object]
"""Changes the module that it was found in. The result need not be valid."""


def _apply_each(edits: Sequence[Edit]) -> None:
    for edit in edits:
        edit()


class Strategy(NamedTuple):
    """`apply` gets a run of what `find` gives: many at first if `in_bulk`, and at last one."""

    name: str
    find: Callable[[Operation], Iterable[Any]]
    apply: Callable[[Sequence[Any]], None] = _apply_each
    in_bulk: bool = True
