"""The base of types and attributes: immutable, and equal only when identical."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, ClassVar, Final, Self

if TYPE_CHECKING:
    from pyopt.ir.attributes import Attribute
    from pyopt.ir.dense import Resource
    from pyopt.ir.types import Type

_LARGE: Final = 1_024
_INSTANCES: dict[tuple[object, ...], Any] = {}
_large_instances: MutableMapping[tuple[object, ...], Any] = {}


def _is_large(item: object) -> bool:
    if isinstance(item, (tuple, str, bytes)) and len(item) > _LARGE:
        return True
    for part in item if isinstance(item, tuple) else ():
        if _is_large(part):
            return True
    return getattr(item, "is_large", False)


def _keep_weakly(key: tuple[object, ...], instance: Interned) -> None:
    global _large_instances
    if not _large_instances:
        from weakref import WeakValueDictionary

        _large_instances = WeakValueDictionary()
    _large_instances[key] = instance


class Interned:
    """Subclasses name their `parameters`, and their `__new__` passes them to `_intern`.

    A small one lives as long as the process, which makes it quick to find. One that `is_large`
    goes with its last user, so no cache that outlives a module may hold it.
    """

    parameters: ClassVar[tuple[str, ...]] = ()
    is_large = False

    @classmethod
    def _intern(cls, *values: object) -> Self:
        key = (cls, *values)
        instance: Self | None = _INSTANCES.get(key)
        if instance is None:
            instance = _large_instances.get(key) if _large_instances else None
        if instance is None:
            instance = object.__new__(cls)
            for position, name in enumerate(cls.parameters):
                setattr(instance, name, values[position])
            if _is_large(values):
                instance.is_large = True
                _keep_weakly(key, instance)
            else:
                _INSTANCES[key] = instance
        return instance

    def children(self) -> Iterator[Interned]:
        """The types and attributes directly inside this one."""
        pending = [getattr(self, name) for name in reversed(self.parameters)]
        while pending:
            item = pending.pop()
            if isinstance(item, Interned):
                yield item
            elif isinstance(item, tuple):
                pending.extend(reversed(item))

    def with_children(self, replace: Callable[[Any], Interned]) -> Self:
        """The same, but with `replace` applied to each of `children`."""

        def rebuilt(item: object) -> object:
            if isinstance(item, tuple):
                return tuple(map(rebuilt, item))
            return replace(item) if isinstance(item, Interned) else item

        old = [getattr(self, name) for name in self.parameters]
        new = list(map(rebuilt, old))
        return self if new == old else self._intern(*new)

    def spell(self, speller: Speller) -> str:
        """The text, with nested types and attributes spelled through `speller`."""
        raise NotImplementedError

    def alias_name(self) -> str | None:
        """The stem of the alias under which a printed file names this, if any."""
        return None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Speller:
    """Spells types and attributes in full. The printer refines it with aliases and elision."""

    elide_elements_above: int | None = None
    hex_elements_above: int | None = 100

    def __init__(self) -> None:
        self._distinct_numbers: dict[Attribute, int] = {}
        self.resources: dict[Resource, None] = {}

    def type(self, type_: Type) -> str:
        return type_.spell(self)

    def types(self, types: Iterable[Type]) -> str:
        return ", ".join([self.type(type_) for type_ in types])

    def attribute(self, attribute: Attribute) -> str:
        return self.in_full(attribute)

    def in_full(self, attribute: Attribute) -> str:
        """The attribute itself rather than its alias, with its type."""
        text = attribute.spell(self)
        type_ = attribute.trailing_type()
        return text if type_ is None else f"{text} : {self.type(type_)}"

    def brief(self, attribute: Attribute) -> str:
        """Without the type where it is the default one, as inside an array."""
        return attribute.spell(self) if attribute.has_default_type() else self.attribute(attribute)

    def hex_digits(self, data: bytes) -> str:
        import binascii  # Few runs need it, and it is faster than `bytes.hex`.

        return binascii.hexlify(data).upper().decode()

    def distinct_number(self, attribute: Attribute) -> int:
        return self._distinct_numbers.setdefault(attribute, len(self._distinct_numbers))
