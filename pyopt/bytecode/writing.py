"""From IR to bytecode."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import pyopt
from pyopt.bytecode import builtin, wire
from pyopt.bytecode.properties import write_properties
from pyopt.bytecode.tables import Encoder
from pyopt.bytecode.wire import Section, counted, flagged, number, numbers
from pyopt.ir import UNKNOWN_LOC, Attribute, Block, DictionaryAttr, Operation, Region, Trait, Value
from pyopt.opdef import Op, UnregisteredOp, find_op
from pyopt.support.diagnostics import Diagnostic
from pyopt.support.inputs import BYTECODE_MAGIC
from pyopt.support.limits import room_to_nest
from pyopt.support.strings import to_bytes

Chunks = list[bytes | memoryview]


def _size(chunks: Iterable[bytes | memoryview]) -> int:
    return sum(map(len, chunks))


def _section(code: Section, chunks: Sequence[bytes | memoryview]) -> Chunks:
    return [bytes([code]) + number(_size(chunks)), *chunks]


class _Writer:
    def __init__(self) -> None:
        self.encoder = Encoder(builtin.encode)
        self.kinds: dict[type[Operation], int] = {}
        self.properties: dict[bytes, int] = {}
        self.values: dict[Value, int] = {}
        self.blocks: dict[Block, int] = {}

    def _attributes(self, op: Operation) -> tuple[dict[str, Attribute], bytes]:
        """Those that stay in the dictionary, and the properties."""
        if isinstance(op, Op):
            return op.discardable_attributes, write_properties(self.encoder, op)
        # A reader would take it for the op that it fails to be.
        if type(op) not in self.kinds and find_op(op.name):
            raise op.error("is invalid and was kept as text, which bytecode cannot hold")
        attributes = dict(op.attributes)
        properties = attributes.pop(UnregisteredOp.PROPERTIES_KEY, None)
        return attributes, self.encoder.refer(properties) if properties else b""

    def write_op(self, out: bytearray, op: Operation, value_count: int) -> None:
        encoder = self.encoder
        attributes, properties = self._attributes(op)
        parts: dict[int, bytes] = {}
        if attributes:
            parts[wire.HAS_ATTRIBUTES] = encoder.refer(DictionaryAttr(attributes))
        if properties:
            index = self.properties.setdefault(properties, len(self.properties))
            parts[wire.HAS_PROPERTIES] = number(index)
        if op.results:
            parts[wire.HAS_RESULTS] = counted([encoder.index(each.type) for each in op.results])
        if op.operands:
            parts[wire.HAS_OPERANDS] = counted([self.values[value] for value in op.operands])
        if op.successors:
            parts[wire.HAS_SUCCESSORS] = counted([self.blocks[block] for block in op.successors])
        is_isolated = op.traits & Trait.ISOLATED
        if op.regions:
            parts[wire.HAS_REGIONS] = flagged(len(op.regions), is_isolated)
        out += number(self.kinds.setdefault(type(op), len(self.kinds)))
        out += bytes([sum(parts)]) + number(encoder.location(op.loc)) + b"".join(parts.values())
        inner = bytearray() if is_isolated else out
        for region in op.regions:
            self._write_region(inner, region, 0 if is_isolated else value_count)
        if op.regions and is_isolated:
            out += b"".join(_section(Section.IR, [memoryview(inner)]))

    def _write_region(self, out: bytearray, region: Region, first: int) -> None:
        """Its values follow, in number, all those of the regions around it."""
        blocks, defined = region.blocks, list[Value]()
        for at, block in enumerate(blocks):
            self.blocks[block] = at
            defined += [*block.arguments, *[result for op in block.ops for result in op.results]]
        self.values.update(zip(defined, range(first, first + len(defined)), strict=True))
        out += numbers([len(blocks), len(defined)] if blocks else [0])
        for block in blocks:
            ops = block.ops
            out += flagged(len(ops), block.arguments)
            if block.arguments:
                out += number(len(block.arguments))
                for argument in block.arguments:
                    has_location = argument.location is not UNKNOWN_LOC
                    out += flagged(self.encoder.index(argument.type), has_location)
                    out += number(self.encoder.location(argument.location)) if has_location else b""
                out.append(0)  # The uses are in no particular order.
            for op in ops:
                self.write_op(out, op, first + len(defined))

    def names(self) -> Chunks:
        dialects, groups = {"builtin": 0}, []
        for kind in self.kinds:
            dialect, _, name = kind.name.partition(".")
            groups.append(numbers([dialects.setdefault(dialect, len(dialects)), 1]))
            groups.append(flagged(self.encoder.string(name), issubclass(kind, Op)))
        names = [self.encoder.string(name) << 1 for name in dialects]
        return _section(Section.DIALECTS, [counted(names), number(len(self.kinds)), *groups])

    def entries(self) -> Chunks:
        """Text needs no dialect, so all entries count as builtin."""
        tables = self.encoder.entries.values()
        sizes = [[_size(chunks) << 1 | is_own for is_own, chunks in table] for table in tables]
        index = [numbers(map(len, tables)), *[number(0) + counted(each) for each in sizes if each]]
        data = [chunk for table in tables for _, chunks in table for chunk in chunks]
        return _section(Section.ENTRY_SIZES, index) + _section(Section.ENTRIES, data)

    def resources(self, start: int) -> Chunks:
        """Each blob is aligned within the file, in which these sections begin at `start`."""
        resources = self.encoder.resources
        if not resources:
            return []
        index, data, size = [numbers([0, 0, len(resources)])], Chunks(), 0
        for resource in resources:
            blob: Chunks = []
            if resource.data is not None:
                head = numbers([resource.alignment or 1, len(resource.data)])
                padding = -(size + len(head)) % (resource.alignment or 1)
                blob = [head + wire.PADDING * padding, resource.data]
            index += [
                numbers([self.encoder.string(resource.name), _size(blob)]),
                bytes([wire.BLOB]),
            ]
            data += blob
            size += _size(blob)
        alignment = max(resource.alignment or 1 for resource in resources)
        before = _section(Section.RESOURCE_SIZES, index)
        before.append(bytes([Section.RESOURCES | wire.IS_ALIGNED]) + numbers([size, alignment]))
        return [*before, wire.PADDING * (-(start + _size(before)) % alignment), *data]

    def strings(self) -> Chunks:
        texts = [to_bytes(text) + b"\0" for text in self.encoder.strings]
        return _section(Section.STRINGS, [counted(list(map(len, texts[::-1]))), b"".join(texts)])


def write_bytecode(root: Operation, warn: Callable[[Diagnostic], None]) -> Chunks:
    """The file in pieces, of which the large ones are the IR's own bytes."""
    if root.results:
        raise root.error("cannot be the root of a bytecode file, as it has results")
    writer, body = _Writer(), bytearray(flagged(1, False))
    with room_to_nest():
        writer.write_op(body, root, 0)
    if writer.encoder.shares_distinct_ids:
        message = "attributes share `distinct` ids, which mlir-opt will read as separate ones"
        warn(root.diagnostic("warning", message))
    chunks: Chunks = [BYTECODE_MAGIC, number(wire.VERSION), f"pyopt {pyopt.__version__}\0".encode()]
    chunks += writer.names() + writer.entries() + _section(Section.IR, [memoryview(body)])
    chunks += writer.resources(_size(chunks)) + writer.strings()
    properties = [number(len(data)) + data for data in writer.properties]
    return chunks + _section(Section.PROPERTIES, [number(len(properties)), *properties])
