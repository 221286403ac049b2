"""Removes the `unrealized_conversion_cast` ops that cancel each other or are unused."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp
from pyopt.ir import Operation, Value


def _origin(cast: Operation) -> Sequence[Value] | None:
    """The nearest values in a chain of casts that already have the types which this one gives."""
    types, seen = cast.result_types, {cast}
    link: Operation | None = cast
    while link is not None and link.operands:
        if link.operand_types == types:
            return None if any(value.op is cast for value in link.operands) else link.operands
        earlier = link.operands[0].defined_by(UnrealizedConversionCastOp)
        is_chained = earlier and earlier not in seen and earlier.results == link.operands
        link = earlier if is_chained else None
        seen.add(link or cast)
    return None


def reconcile_casts(casts: Sequence[Operation]) -> None:
    for cast in reversed(casts):
        for result, value in zip(cast.results, _origin(cast) or (), strict=False):
            result.replace_uses(value)
    dead = set(casts)
    live = [c for c in casts if any(user not in dead for r in c.results for user in r.users)]
    while live:
        cast = live.pop()
        if cast in dead:
            dead.remove(cast)
            live += [value.op for value in cast.operands if value.op is not None]
    for cast in dead:
        cast.erase()
