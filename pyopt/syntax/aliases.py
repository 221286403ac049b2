"""Spells types and attributes through aliases such as `#map`, and writes their definitions."""

from __future__ import annotations

from typing import Any

from pyopt.ir import Attribute, Location, Speller, Type
from pyopt.ir.interned import Interned


class AliasSpeller(Speller):
    """Names aliases as it meets them.

    An alias must follow those that it mentions, which can change the numbers. Then
    `settle_aliases` returns False, and the caller spells everything once more.
    """

    def __init__(self, use_aliases: bool) -> None:
        super().__init__()
        self._use_aliases = use_aliases
        self._texts: dict[Interned, str] = {}
        self._aliases: dict[Interned, str] = {}
        self._bodies: dict[Interned, str] = {}
        self._counts: dict[str, int] = {}
        self._totals: dict[str, int] = {}
        self._depths: dict[Interned, int] = {}
        # Locations that only ops have are defined at the end of the file; these are not.
        self._early_locations: list[Location] = []
        self._may_defer = False
        self._may_name = True
        self._passed_over: set[Interned] = set()

    def type(self, type_: Type) -> str:
        return self._texts.get(type_) or self._spell_new(type_)

    def attribute(self, attribute: Attribute) -> str:
        if isinstance(attribute, Location) and not self._may_defer:
            self._early_locations.append(attribute)
        return self._texts.get(attribute) or self._spell_new(attribute)

    def trailing_location(self, location: Location, may_defer: bool) -> str:
        """` loc(...)` for an op, or for an argument, whose own location is never an alias."""
        location = location.resolved()
        outer, self._may_defer = self._may_defer, may_defer
        text = self.attribute(location)
        self._may_defer = outer
        if location not in self._aliases:
            return f" {text}"
        return f" loc({text})" if may_defer else f" {self._bodies[location]}"

    def without_new_aliases(self, attribute: Attribute) -> str:
        """Uses only the aliases that other parts of the file call for."""
        self._may_name = False
        text = self.attribute(attribute)
        self._may_name = True
        return text

    def _spell_new(self, item: Type | Attribute) -> str:
        stem = item.alias_name() if self._use_aliases else None
        if stem is not None and item not in self._aliases:
            if self._may_name:
                self._aliases[item] = self._next_alias(item)
            else:
                self._passed_over.add(item)
                stem = None
        text = self.in_full(item) if isinstance(item, Attribute) else item.spell(self)
        if stem is not None:
            self._bodies[item], text = text, self._aliases[item]
        if self._may_name:
            self._texts[item] = text
        return text

    def _next_alias(self, item: Interned) -> str:
        stem = f"{'!' if isinstance(item, Type) else '#'}{item.alias_name()}"
        number = self._counts.get(stem, 0)
        self._counts[stem] = number + 1
        return stem + self.alias_suffix(number, self._totals.get(stem, 0))

    def alias_suffix(self, number: int, total: int) -> str:
        """What follows the stem. `total` aliases share it; that is 0 until it is known."""
        return str(number) if number else ""

    def _depth(self, item: Interned) -> int:
        if item not in self._depths:
            inner = max(map(self._depth, item.children()), default=0)
            self._depths[item] = inner + 1 if inner else int(item in self._aliases)
        return self._depths[item]

    def settle_aliases(self) -> bool:
        """Put the aliases in their final order. Returns whether their names stayed the same."""
        order = sorted(
            self._aliases, key=lambda a: (self._depth(a), not isinstance(a, Type), a.alias_name())
        )
        self._totals, self._counts = self._counts, {}
        provisional, self._aliases = self._aliases, {item: self._next_alias(item) for item in order}
        self._texts.clear()
        is_settled = provisional == self._aliases and self._passed_over.isdisjoint(provisional)
        return self._number_distinct_attributes(order) and is_settled

    def _number_distinct_attributes(self, order: list[Any]) -> bool:
        """Those in the definitions of aliases come first. Returns whether they did already."""
        before, self._distinct_numbers = self._distinct_numbers, {}
        for item in order if before else ():
            if not isinstance(item, Location):
                self._spell_new(item)
        return self._distinct_numbers.items() <= before.items()

    def alias_definitions(self) -> tuple[str, str]:
        """The lines that go before the ops, and those that go after them."""
        reached = _closure([item for item in self._aliases if isinstance(item, Location)])
        # Only a location may name a location that is defined later.
        others = [item for item in reached if not isinstance(item, Location)]
        late = reached - _closure([*self._early_locations, *others])
        before: list[str] = []
        after: list[str] = []
        for item, alias in self._aliases.items():
            (after if item in late else before).append(f"{alias} = {self._bodies[item]}\n")
        return "".join(before), "".join(after)


def _closure(roots: list[Interned]) -> set[Interned]:
    found: set[Interned] = set()
    pending: list[Interned] = list(roots)
    while pending:
        item = pending.pop()
        if item not in found:
            found.add(item)
            pending.extend(item.children())
    return found
