"""From bytecode to verified IR."""

from __future__ import annotations

from functools import partial

from pyopt.bytecode import builtin, wire  # noqa: F401 (it registers its decoders)
from pyopt.bytecode.properties import read_properties
from pyopt.bytecode.tables import Decoder, UnreadableError, private_encoding
from pyopt.bytecode.wire import Cursor, Section
from pyopt.ir import (
    NONE,
    UNKNOWN_LOC,
    Attribute,
    Block,
    Context,
    DictionaryAttr,
    Operation,
    Region,
    Resource,
    Trait,
    Type,
    Value,
    verify,
)
from pyopt.ir.locations import FileLoc
from pyopt.opdef import Op, UnregisteredOp, find_op
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, error_at
from pyopt.support.inputs import BYTECODE_MAGIC
from pyopt.support.limits import NESTING, TOO_DEEP, room_to_nest
from pyopt.support.source import Position
from pyopt.syntax.actions.structure import kind_named, with_properties


class _Values:
    """The values of the open regions, by number. One may be used before it is defined."""

    def __init__(self) -> None:
        self.slots: list[Value | None] = []
        self.next = 0

    def use(self, cursor: Cursor) -> Value:
        index = cursor.number()
        value = self.slots[index] = wire.entry_of(self.slots, index, "value") or Value(
            NONE, None, 0
        )
        return value

    def define(self, value: Value) -> None:
        early = wire.entry_of(self.slots, self.next, "value")
        if early is not None:
            early.replace_uses(value)
        self.slots[self.next] = value
        self.next += 1


class _Reader:
    def __init__(self, data: memoryview, position: Position, context: Context) -> None:
        self.position, self.context = position, context
        self.decoder = Decoder(context, len(data))
        file = Cursor(data, len(BYTECODE_MAGIC), len(data))
        self.version = file.number()
        producer = file.text()
        if self.version > wire.VERSION:
            raise UnreadableError(
                f"bytecode version {self.version}, from '{producer[:100]}', is newer than the "
                f"current version {wire.VERSION}"
            )
        self.decoder.shares_distinct_ids = producer.startswith("pyopt")
        self.sections: dict[int, Cursor] = {}
        while file.left:
            code, section = file.section()
            if self.sections.setdefault(code, section) is not section or code > max(Section):
                raise InvalidValueError(f"section {code} is repeated or unknown")
        self.dialects: list[str] = []
        self.op_names: list[tuple[str, bool]] = []  # With whether the writer knew the op.
        self.kinds: dict[str, type[Operation]] = {}
        self.properties: list[Cursor] = []
        self.depth = 0
        self.room = self._section(Section.IR).left  # Each region, block and value takes a byte.

    def _announced(self, count: int) -> range:
        """For what is allocated before it is read. Nested regions cannot claim the same bytes."""
        self.room -= count
        if self.room < 0:
            raise InvalidValueError("more regions, blocks or values are announced than can fit")
        return range(count)

    def _section(self, section: Section) -> Cursor:
        if section not in self.sections:
            raise InvalidValueError(f"the section of {section.name.lower()} is missing")
        return self.sections[section]

    def warn(self, message: str) -> None:
        self.context.emit(Diagnostic("warning", self.position, message))

    def read_tables(self) -> None:
        cursor = self._section(Section.STRINGS)
        sizes = [cursor.number() for _ in cursor.items()]
        self.decoder.strings = [wire.decode(cursor.take(size)[:-1]) for size in reversed(sizes)]
        self._read_names(self._section(Section.DIALECTS))
        if Section.RESOURCE_SIZES in self.sections:
            self._read_resources(self._section(Section.RESOURCE_SIZES))
        index, data = self._section(Section.ENTRY_SIZES), self._section(Section.ENTRIES)
        for table, count in ((Attribute, index.number()), (Type, index.number())):
            entries = self.decoder.entries[table]
            while len(entries) < count:
                dialect = index.pick(self.dialects, "dialect")
                for size, is_encoded in [index.flagged() for _ in index.items()]:
                    entries.append((dialect, is_encoded, data.part(size)))
        if (found := self.sections.get(Section.PROPERTIES)) and found.left:
            self.properties = [found.part(found.number()) for _ in found.items()]

    def _flagged_string(self, cursor: Cursor, since: int) -> tuple[str, bool]:
        index, flag = cursor.flagged() if self.version >= since else (cursor.number(), False)
        return wire.entry_of(self.decoder.strings, index, "string"), flag

    def _read_names(self, cursor: Cursor) -> None:
        for _ in cursor.items():
            name, has_version = self._flagged_string(cursor, wire.DIALECT_VERSIONS)
            self.dialects.append(name)
            if has_version:
                cursor.section()
        if self.version >= wire.OPTIONAL_LOCATIONS:
            cursor.number()  # How many ops there are.
        while cursor.left:
            dialect = cursor.pick(self.dialects, "dialect")
            for _ in cursor.items():
                name, was_known = self._flagged_string(cursor, wire.PROPERTIES)
                self.op_names.append((f"{dialect}.{name}" if name else dialect, was_known))

    def _read_resources(self, index: Cursor) -> None:
        data, external = self._section(Section.RESOURCES), index.number()
        while index.left:
            external -= 1
            owner = index.pick(self.decoder.strings if external >= 0 else self.dialects, "owner")
            wanted = self.context.external_resources.get(owner)
            if external >= 0 and wanted is None:
                self.warn(f"ignoring unknown external resources for '{owner}'")
            for _ in index.items():
                resource, size, kind = (
                    Resource(self.decoder.string(index)),
                    index.number(),
                    index.byte(),
                )
                blob = data.part(size)
                if external >= 0:
                    if wanted is not None and kind == wire.STRING:
                        wanted[resource.name] = self.decoder.string(blob)
                    continue
                if owner != "builtin" or (size and kind != wire.BLOB):
                    raise private_encoding(f"the resource '{resource.name}'", owner)
                if size:
                    resource.alignment, size = blob.number(), blob.number()
                    blob.align(resource.alignment)
                    resource.data = blob.take(size)
                self.decoder.resources.append(resource)

    def _kind(self, name: str) -> type[Operation]:
        if name not in self.kinds:
            self.kinds[name] = kind_named(name, self.context, partial(error_at, self.position))
        return self.kinds[name]

    def _properties(self, cursor: Cursor, name: str, was_known: bool) -> Attribute:
        stored = cursor.pick(self.properties, "set of properties")
        own = Cursor(stored.data, stored.at, stored.end)
        if not was_known:
            return self.decoder.attribute(own)
        kind = find_op(name)
        if kind is None:
            raise private_encoding(f"the op '{name}'", name.partition(".")[0])
        return DictionaryAttr(read_properties(self.decoder, own, kind, self.version))

    def _skip_use_orders(self, cursor: Cursor, value_count: int) -> None:
        for _ in cursor.items() if value_count > 1 else range(1):
            if value_count > 1:
                cursor.number()
            for _ in cursor.fitting(cursor.flagged()[0]):
                cursor.number()

    def _read_op(self, cursor: Cursor, values: _Values, blocks: list[Block]) -> Operation:
        decoder = self.decoder
        name, was_known = cursor.pick(self.op_names, "op name")
        has, location = cursor.byte(), decoder.location(cursor)
        attributes = (
            decoder.attribute(cursor, DictionaryAttr).value if has & wire.HAS_ATTRIBUTES else {}
        )
        properties = (
            self._properties(cursor, name, was_known) if has & wire.HAS_PROPERTIES else None
        )
        types = (
            [decoder.type(cursor, Type) for _ in cursor.items()] if has & wire.HAS_RESULTS else []
        )
        operands = [values.use(cursor) for _ in cursor.items()] if has & wire.HAS_OPERANDS else []
        count = cursor.items() if has & wire.HAS_SUCCESSORS else ()
        successors = [cursor.pick(blocks, "block") for _ in count]
        if has & wire.HAS_USE_ORDERS:
            self._skip_use_orders(cursor, len(types))
        region_count, is_isolated = cursor.flagged() if has & wire.HAS_REGIONS else (0, False)
        regions = [Region() for _ in self._announced(region_count)]
        kind, segments = self._kind(name), tuple[int, ...]()
        if issubclass(kind, Op):
            attributes, segments = with_properties(kind, properties, attributes)
            if successors and not kind.traits & Trait.TERMINATOR:
                raise InvalidValueError(f"'{name}' has successors, but is no terminator")
        elif properties is not None:
            attributes[UnregisteredOp.PROPERTIES_KEY] = properties
        op = kind.create(operands, types, attributes, regions, successors, segments)
        op.loc = location
        for result in op.results:
            values.define(result)
        if is_isolated and regions:
            values = _Values()
            cursor = cursor.section()[1] if self.version >= wire.NESTED_SECTIONS else cursor
        for region in regions:
            self._read_region(cursor, values, region)
        return op

    def _read_region(self, cursor: Cursor, values: _Values, region: Region) -> None:
        blocks = [region.append(Block()) for _ in self._announced(cursor.number())]
        if not blocks:
            return
        self.depth += 3
        if self.depth > NESTING:
            raise UnreadableError(TOO_DEEP)
        resume, start = values.next, len(values.slots)
        values.slots += [None] * len(self._announced(cursor.number()))
        values.next = start
        for block in blocks:
            self.read_block(cursor, values, block, blocks)
        if values.next != len(values.slots):
            raise InvalidValueError("a region defines fewer values than it announces")
        del values.slots[start:]
        values.next = resume
        self.depth -= 3

    def read_block(
        self, cursor: Cursor, values: _Values, block: Block, blocks: list[Block]
    ) -> None:
        count, has_arguments = cursor.flagged()
        for _ in cursor.items() if has_arguments else ():
            is_optional = self.version >= wire.OPTIONAL_LOCATIONS
            index, has_location = cursor.flagged() if is_optional else (cursor.number(), True)
            location = self.decoder.location(cursor) if has_location else UNKNOWN_LOC
            values.define(block.add_argument(self.decoder.entry(Type, index), location))
        if has_arguments and self.version >= wire.USE_ORDERS and cursor.byte():
            self._skip_use_orders(cursor, len(block.arguments))
        for _ in cursor.fitting(count):
            block.append(self._read_op(cursor, values, blocks))

    def read_top_block(self) -> Block:
        self.read_tables()
        self.read_block(self._section(Section.IR), _Values(), top := Block(), [])
        if self.decoder.texts_with_distinct_ids > 1 and not self.decoder.shares_distinct_ids:
            self.warn(
                "the writer numbered the `distinct` ids of each attribute anew, so ids that were "
                "shared between attributes are now separate"
            )
        return top


def read_bytecode(
    data: memoryview, name: str, context: Context, implicit_module: bool = True
) -> Operation:
    position = Position(name, 0, 0)
    try:
        with room_to_nest():
            top = _Reader(data, position, context).read_top_block()
    except UnreadableError as error:
        raise error_at(position, str(error)) from None
    except InvalidValueError as error:
        raise error_at(
            position, f"cannot read the bytecode, which may be cut short or damaged: {error}"
        ) from None
    root = top.first if top.first is top.last else None
    if root is not None and (root.name == "builtin.module" or not implicit_module):
        root.detach()
    elif implicit_module:
        root = kind_named("builtin.module", context, partial(error_at, position)).create(
            [], (), {}, [Region(top)]
        )
        root.loc = FileLoc(name, 0, 0)
    else:
        raise error_at(position, "source must contain a single top-level operation")
    verify(root)
    return root
