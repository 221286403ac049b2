"""Searches from value to value that share their work, so that many cost no more than one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from pyopt.ir import Value


def leads_to(
    start: Value, step: Callable[[Value], Iterable[Value] | None], known: dict[Value, bool]
) -> bool:
    """Whether steps lead to a goal, for which `step` gives None. `known` keeps the answers."""
    path: list[Value] = []
    onward: list[Iterator[Value]] = [iter([start])]
    seen: set[Value] = set()
    while onward:
        value = next(onward[-1], None)
        if value is None:
            onward.pop()
            del path[-1:]
        elif value not in seen and known.get(value) is not False:
            seen.add(value)
            path.append(value)
            if value in known or (following := step(value)) is None:
                known.update(dict.fromkeys(path, True))
                return True
            onward.append(iter(following))
    known.update(dict.fromkeys(seen, False))
    return False
