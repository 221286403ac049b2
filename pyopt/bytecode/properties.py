"""An op's properties: its declared attributes, sorted by name, and then the sizes of its groups."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Final, Literal

from pyopt.bytecode import wire
from pyopt.bytecode.tables import Decoder, Encoder
from pyopt.bytecode.wire import Cursor, flagged, number
from pyopt.ir import I32, UNIT, Attribute, DenseArrayAttr, IntegerAttr, bool_attr
from pyopt.opdef import Op
from pyopt.opdef.fields import RESULT_SEGMENTS
from pyopt.opdef.registry import DIALECTS
from pyopt.support.diagnostics import InvalidValueError

Storage = Literal["required", "optional", "i32", "unit", "sizes"]
OPERAND_SEGMENTS: Final = "operandSegmentSizes"

STORAGE: Final[dict[tuple[type[Op], str], Storage]] = {}
"""What a dialect's `bytecode` part says of those attributes whose declaration does not tell."""


@cache
def _fields(kind: Any, has_native_sizes: bool) -> Sequence[tuple[str, Storage]]:
    if kind.dialect in DIALECTS:
        DIALECTS[kind.dialect].load("bytecode")
    layout = kind.layout
    fields: dict[str, Storage] = {}
    for key, field in layout.attributes.items():
        stated = [STORAGE[base, key] for base in kind.__mro__ if (base, key) in STORAGE]
        fields[key] = stated[0] if stated else "required" if field.arity == "one" else "optional"
    for key, has in (
        (OPERAND_SEGMENTS, layout.segmented),
        (RESULT_SEGMENTS, layout.has_result_segments),
    ):
        if has:
            fields[key] = "sizes" if has_native_sizes else "required"
    turn = {"required": 0, "optional": 0, "i32": 1, "unit": 1, "sizes": 2}
    return sorted(fields.items(), key=lambda field: (turn[field[1]], field[0]))


def _read_sizes(cursor: Cursor, count: int) -> Attribute:
    """All of them; or those that are not zero, each with its position in the low bits."""
    given, is_sparse = cursor.flagged()
    shift = min(cursor.number(), 64) if is_sparse and given else 0
    sizes = [0] * count
    for at in cursor.fitting(given):
        size = cursor.number()
        at = size & (1 << shift) - 1 if is_sparse else at
        if at >= count:
            raise InvalidValueError(f"an op with {count} groups has a size for group {at}")
        sizes[at] = size >> shift
    return DenseArrayAttr(sizes, I32)


def read_properties(
    decoder: Decoder, cursor: Cursor, kind: Any, version: int
) -> dict[str, Attribute]:
    readers: dict[Storage, Callable[[], Attribute | None]] = {
        "required": lambda: decoder.attribute(cursor),
        "optional": lambda: decoder.optional_attribute(cursor),
        "i32": lambda: IntegerAttr(cursor.number(), I32),
        "unit": lambda: UNIT if cursor.byte() else bool_attr(False),
        "sizes": lambda: _read_sizes(cursor, len(groups)),
    }
    found = {}
    for key, storage in _fields(kind, version >= wire.SEGMENTS):
        groups = kind.layout.operands if key == OPERAND_SEGMENTS else kind.layout.results
        if (value := readers[storage]()) is not None:
            found[key] = value
    cursor.finish(f"the properties of '{kind.name}'")
    return found


def write_properties(encoder: Encoder, op: Op) -> bytes:
    chunks = []
    kind: Any = type(op)
    for key, storage in _fields(kind, True):
        if storage == "optional":
            given = op.attributes.get(key)
            chunks.append(number(0) if given is None else flagged(encoder.index(given), True))
            continue
        is_operands = key == OPERAND_SEGMENTS
        value: Any = DenseArrayAttr(op.segments) if is_operands else op.attributes.get(key)
        value = value or op.layout.attributes[key].default
        if storage == "required":
            chunks.append(encoder.refer(value or DenseArrayAttr((), I32)))
        elif storage == "sizes":
            chunks += flagged(len(value.values), False), wire.numbers(value.values)
        else:
            chunks.append(number(value.unsigned) if storage == "i32" else bytes([value is UNIT]))
    return b"".join(chunks)
