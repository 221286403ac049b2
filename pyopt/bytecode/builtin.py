"""The encodings of the builtin attributes and types. Any other is held as its text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from pyopt import ir
from pyopt.bytecode.tables import DECODERS, Decoder, Encoder
from pyopt.bytecode.wire import Cursor, entry_of, number, numbers, signed
from pyopt.ir import locations
from pyopt.ir.dense import NumberType, element_size
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import to_unsigned
from pyopt.support.limits import BITLESS_ELEMENTS


class Part(NamedTuple):
    """How one parameter is read and written."""

    read: Callable[[Decoder, Cursor], Any]
    write: Callable[[Encoder, Any], bytes]


def _list_of(part: Part) -> Part:
    return Part(
        lambda d, c: [part.read(d, c) for _ in c.items()],
        lambda e, items: number(len(items)) + b"".join([part.write(e, item) for item in items]),
    )


def _attribute(kind: type) -> Part:
    return Part(lambda d, c: d.attribute(c, kind), Encoder.refer)


def _type(kind: Any) -> Part:
    return Part(lambda d, c: d.type(c, kind), Encoder.refer)


_NUMBER = Part(lambda _, c: c.number(), lambda _, value: number(value))
_STRING = Part(Decoder.string, lambda e, text: number(e.string(text)))
_NAME = Part(Decoder.name, lambda e, text: e.refer(ir.StringAttr(text)))
_ATTR, _LOC, _TYPE = _attribute(ir.Attribute), _attribute(ir.Location), _type(ir.Type)
_SHAPED = _type(ir.ShapedType)
_SHAPE = _list_of(Part(lambda _, c: c.signed(), lambda _, size: signed(size)))
_BOOLS = _list_of(Part(lambda _, c: bool(c.byte()), lambda _, flag: bytes([flag])))
_PAIR = Part(
    lambda d, c: (d.name(c), d.attribute(c)),
    lambda e, pair: e.refer(ir.StringAttr(pair[0]), pair[1]),
)
_SYMBOL = Part(
    lambda d, c: d.attribute(c, ir.SymbolRefAttr).path[0], lambda e, n: e.refer(ir.SymbolRefAttr(n))
)
_RESOURCE = Part(lambda d, c: c.pick(d.resources, "resource"), lambda e, r: number(e.resource(r)))
_BLOB = Part(lambda _, c: bytes(c.take(c.number())), lambda _, data: number(len(data)) + data)


def _read_bits(decoder: Decoder, cursor: Cursor, kind: type[NumberType]) -> tuple[int, Any]:
    type_ = decoder.type(cursor, kind)
    if type_.width <= 64:
        bits = cursor.byte() if type_.width <= 8 else cursor.signed()
    else:
        words = [to_unsigned(cursor.signed(), 64).to_bytes(8, "little") for _ in cursor.items()]
        bits = int.from_bytes(b"".join(words), "little")
    return to_unsigned(bits, type_.width), type_


def _write_bits(encoder: Encoder, pair: tuple[int, NumberType]) -> bytes:
    bits, type_ = pair
    if type_.width <= 64:
        return encoder.refer(type_) + (bytes([bits]) if type_.width <= 8 else signed(bits))
    words = [bits >> at & (1 << 64) - 1 for at in range(0, max(bits.bit_length(), 1), 64)]
    return encoder.refer(type_) + number(len(words)) + b"".join(map(signed, words))


def _bits(kind: Any) -> Part:
    return Part(lambda d, c: _read_bits(d, c, kind), _write_bits)


def _static(type_: ir.ShapedType) -> ir.ShapedType:
    if not type_.has_rank or not type_.has_static_shape:
        raise InvalidValueError(f"elements cannot have the type '{type_}'")
    return type_


def _dense(type_: ir.ShapedType, data: bytes) -> ir.Attribute:
    if not isinstance(type_.element_type, NumberType | ir.ComplexType):
        raise InvalidValueError(f"numbers cannot have the type '{type_}'")
    return ir.DenseElementsAttr.from_file_bytes(_static(type_), data)


def _read_strings(decoder: Decoder, cursor: Cursor) -> ir.Attribute:
    type_ = _static(decoder.type(cursor, ir.ShapedType))
    count = 1 if cursor.number() else type_.element_count
    return ir.DenseStringsAttr(type_, [decoder.string(cursor) for _ in cursor.fitting(count)])


def _write_strings(encoder: Encoder, value: ir.DenseStringsAttr) -> bytes:
    head = encoder.refer(value.type) + number(value.is_splat)
    return head + numbers(map(encoder.string, value.strings))


def _array(element: NumberType, count: int, data: bytes) -> ir.Attribute:
    if not element.width and count > BITLESS_ELEMENTS:
        raise InvalidValueError(f"an array of '{element}' is past the limit of {BITLESS_ELEMENTS}")
    if len(data) != count * element_size(element):
        raise InvalidValueError(f"{len(data)} bytes are not {count} elements of '{element}'")
    elements = ir.DenseElementsAttr(ir.RankedTensorType([count], element), data)
    return ir.DenseArrayAttr(elements.numbers() if count else (), element)


def _array_parts(value: ir.DenseArrayAttr) -> Sequence[object]:
    size, width = element_size(value.element_type), value.element_type.width  # type: ignore[attr-defined]
    data = b"".join([to_unsigned(each, width).to_bytes(size, "little") for each in value.values])
    return value.element_type, len(value.values), data


def _range(file: str, places: list[int]) -> ir.Attribute:
    """A line, a column, and then an end column, or an end line and column."""
    if len(places) > 4:
        raise InvalidValueError("a location has more than four numbers")
    line, column, *end = [*places, 0, 0][: max(len(places), 2)]
    return locations.FileLoc(file, line, column, ([line, *end][-2], end[-1]) if end else None)


def _scalable_vector(scalable: list[bool], shape: list[int], element: ir.Type) -> ir.Type:
    if len(scalable) != len(shape):
        raise InvalidValueError("a vector does not say of each size whether it is scalable")
    return ir.VectorType(shape, element, scalable)


def _layout(type_: ir.MemRefType) -> ir.Attribute:
    return type_.layout or ir.AffineMapAttr(ir.AffineMap.identity(type_.rank))


class Form(NamedTuple):
    """`split` gives the parameters of a `kind`, or nothing if another form suits it."""

    kind: Any
    parts: Sequence[Part]
    make: Callable[..., Any]
    split: Callable[[Any], Sequence[Any] | bool | None]


def _only(value: ir.Attribute | ir.Type) -> Form:
    return Form(type(value), (), lambda: value, lambda other: other is value and ())


def _fields(kind: Any, names: str, *parts: Part) -> Form:
    """For a class whose constructor takes these of its fields."""
    return Form(kind, parts, kind, lambda value: [getattr(value, name) for name in names.split()])


_SIGNS: Final = ("i", "si", "ui")
_FUSED, _LOCS = locations.FusedLoc, _list_of(_LOC)

# The position of a form is its code. A value takes the last form that suits it.
_ATTRIBUTES: Final = (
    _fields(ir.ArrayAttr, "elements", _list_of(_ATTR)),
    Form(
        ir.DictionaryAttr,
        [_list_of(_PAIR)],
        lambda e: ir.DictionaryAttr(dict(e)),
        lambda a: [a.entries],
    ),
    _fields(ir.StringAttr, "value", _STRING),
    Form(
        ir.StringAttr,
        [_STRING, _TYPE],
        ir.StringAttr,
        lambda a: a.type is not ir.NONE and (a.value, a.type),
    ),
    Form(ir.SymbolRefAttr, [_NAME], ir.SymbolRefAttr, lambda a: a.path),
    Form(
        ir.SymbolRefAttr,
        [_NAME, _list_of(_SYMBOL)],
        lambda root, rest: ir.SymbolRefAttr(root, *rest),
        lambda a: len(a.path) > 1 and (a.path[0], a.path[1:]),
    ),
    _fields(ir.TypeAttr, "value", _TYPE),
    _only(ir.UNIT),
    Form(
        ir.IntegerAttr,
        [_bits(ir.IntegralType)],
        lambda pair: ir.IntegerAttr(*pair),
        lambda a: [(a.unsigned, a.type)],
    ),
    Form(
        ir.FloatAttr,
        [_bits(ir.FloatType)],
        lambda pair: ir.FloatAttr.from_bits(*pair),
        lambda a: [(a.bits, a.type)],
    ),
    _fields(locations.CallSiteLoc, "callee caller", _LOC, _LOC),
    _fields(locations.FileLoc, "file line column", _NAME, _NUMBER, _NUMBER),
    Form(_FUSED, [_LOCS], locations.fuse_locations, lambda a: [a.locations]),
    Form(
        _FUSED,
        [_LOCS, _ATTR],
        locations.fuse_locations,
        lambda a: a.metadata and (a.locations, a.metadata),
    ),
    _fields(locations.NameLoc, "name child", _NAME, _LOC),
    _only(ir.UNKNOWN_LOC),
    _fields(ir.DenseResourceAttr, "type resource", _SHAPED, _RESOURCE),
    Form(ir.DenseArrayAttr, [_type(NumberType), _NUMBER, _BLOB], _array, _array_parts),
    Form(ir.DenseElementsAttr, [_SHAPED, _BLOB], _dense, lambda a: (a.type, a.file_bytes())),
    Form(ir.DenseStringsAttr, [Part(_read_strings, _write_strings)], lambda a: a, lambda a: [a]),
    _fields(
        ir.SparseElementsAttr,
        "type indices values",
        _SHAPED,
        _attribute(ir.DenseElementsAttr),
        _attribute(ir.DenseAttr),
    ),
    _fields(ir.DistinctAttr, "referenced", _ATTR),
    Form(
        locations.FileLoc,
        [_NAME, _list_of(_NUMBER)],
        _range,
        lambda a: a.end != (a.line, a.column) and (a.file, (a.line, a.column, *a.end)),
    ),
)
_TYPES: Final = (
    Form(
        ir.IntegerType,
        [_NUMBER],
        lambda n: ir.IntegerType(n >> 2, entry_of(_SIGNS, n & 3, "signedness")),
        lambda t: [t.width << 2 | _SIGNS.index(t.signedness)],
    ),
    _only(ir.INDEX),
    _fields(ir.FunctionType, "inputs results", _list_of(_TYPE), _list_of(_TYPE)),
    *[_only(ir.FloatType(name)) for name in ("bf16", "f16", "f32", "f64", "f80", "f128")],
    _fields(ir.ComplexType, "element_type", _TYPE),
    Form(
        ir.MemRefType,
        [_SHAPE, _TYPE, _ATTR],
        ir.MemRefType,
        lambda t: (t.shape, t.element_type, _layout(t)),
    ),
    Form(
        ir.MemRefType,
        [_ATTR, _SHAPE, _TYPE, _ATTR],
        lambda space, shape, element, layout: ir.MemRefType(shape, element, layout, space),
        lambda t: t.memory_space and (t.memory_space, t.shape, t.element_type, _layout(t)),
    ),
    _only(ir.NONE),
    _fields(ir.RankedTensorType, "shape element_type", _SHAPE, _TYPE),
    Form(
        ir.RankedTensorType,
        [_ATTR, _SHAPE, _TYPE],
        lambda encoding, shape, element: ir.RankedTensorType(shape, element, encoding),
        lambda t: t.encoding and (t.encoding, t.shape, t.element_type),
    ),
    _fields(ir.TupleType, "types", _list_of(_TYPE)),
    _fields(ir.UnrankedMemRefType, "element_type", _TYPE),
    Form(
        ir.UnrankedMemRefType,
        [_ATTR, _TYPE],
        lambda space, element: ir.UnrankedMemRefType(element, space),
        lambda t: t.memory_space and (t.memory_space, t.element_type),
    ),
    _fields(ir.UnrankedTensorType, "element_type", _TYPE),
    _fields(ir.VectorType, "shape element_type", _SHAPE, _TYPE),
    Form(
        ir.VectorType,
        [_BOOLS, _SHAPE, _TYPE],
        _scalable_vector,
        lambda t: any(t.scalable) and (t.scalable, t.shape, t.element_type),
    ),
)
_FORMS: Final[dict[type, list[tuple[int, Form]]]] = {}
for _table in (_ATTRIBUTES, _TYPES):
    for _code, _form in enumerate(_table):
        _FORMS.setdefault(_form.kind, []).insert(0, (_code, _form))

# The parser knows which of these are valid, so it reads their text again.
_WITH_RULES: Final = (ir.IntegerType, ir.ShapedType, ir.ComplexType, ir.SparseElementsAttr)


def _decode(table: type, forms: Sequence[Form], decoder: Decoder, cursor: Cursor) -> Any:
    form = cursor.pick(forms, f"builtin {table.__name__.lower()}")
    value = form.make(*[part.read(decoder, cursor) for part in form.parts])
    if isinstance(value, _WITH_RULES):
        decoder.check(table, value)
    return value


DECODERS["builtin", ir.Attribute] = lambda d, c: _decode(ir.Attribute, _ATTRIBUTES, d, c)
DECODERS["builtin", ir.Type] = lambda d, c: _decode(ir.Type, _TYPES, d, c)


def encode(encoder: Encoder, value: ir.Attribute | ir.Type) -> list[bytes] | None:
    for code, form in _FORMS.get(type(value), ()):
        given = form.split(value)
        if isinstance(given, Sequence):
            chunks = [number(code)]
            for part, each in zip(form.parts, given, strict=True):
                # Elements are too large to copy.
                chunks += (
                    [number(len(each)), each] if part is _BLOB else [part.write(encoder, each)]
                )
            return chunks
    return None
