"""The actions for the builtin attributes and locations, but for elements and affine maps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt import ir
from pyopt.ir import Attribute, Location, Type, locations
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.strings import unquote
from pyopt.syntax.actions.common import to_integer
from pyopt.syntax.actions.table import action
from pyopt.syntax.lexer import Token
from pyopt.syntax.phrases import DeferredLoc

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser


def float_bits(text: str, type_: ir.FloatType) -> int:
    """A decimal literal is a value; a hexadecimal one is a bit pattern."""
    if "." in text:
        return type_.format.from_float(float(text))
    if text in ("true", "false") or text[0] == '"':
        raise InvalidValueError("expected floating point literal")
    if "x" not in text:
        raise InvalidValueError("unexpected decimal integer literal for a floating point value")
    if text[0] == "-":
        raise InvalidValueError("hexadecimal float literal should not have a leading minus")
    bits = to_integer(text)
    if bits.bit_length() > type_.width:
        raise InvalidValueError("hexadecimal float constant out of range for type")
    return bits


def fits(value: int, type_: ir.IntegralType) -> bool:
    """A signless type takes the values of both the signed and the unsigned one."""
    if value < 0:
        return type_.signedness != "ui" and (~value).bit_length() < type_.width
    is_signed = type_.signedness == "si" or type_ is ir.INDEX
    return value == 0 or value.bit_length() <= type_.width - is_signed


@action
def negated(_: Parser, digits: Token) -> Token:
    return Token("-" + digits.text, digits.end)


@action
def number_attribute(parser: Parser, number: Token, type_: Type | None) -> Attribute:
    text, is_float = number.text, "." in number.text
    digits = number.offset + (text[0] == "-")
    type_ = type_ or (ir.F64 if is_float else ir.I64)
    if isinstance(type_, ir.FloatType):
        try:
            return ir.FloatAttr.from_bits(float_bits(text, type_), type_)
        except InvalidValueError as error:
            failure = parser.error(str(error), digits)
            if "unexpected decimal" in str(error):
                failure.note("add a trailing dot to make the literal a float")
            raise failure from None
    if is_float:
        raise parser.error("floating point value not valid for specified type", parser.peek())
    if not isinstance(type_, ir.IntegralType):
        raise parser.error("integer literal not valid for specified type", digits)
    if text[0] == "-" and type_.signedness == "ui":
        raise parser.error("negative integer literal not valid for unsigned integer type", digits)
    value = to_integer(text)
    if not fits(value, type_) or (text[0] == "-" and value == 0):
        raise parser.error("integer constant out of range for attribute", digits)
    return ir.IntegerAttr(value, type_)


@action
def true_attribute(_: Parser) -> Attribute:
    return ir.bool_attr(True)


@action
def false_attribute(_: Parser) -> Attribute:
    return ir.bool_attr(False)


@action
def unit_attribute(_: Parser) -> Attribute:
    return ir.UNIT


@action
def string_attribute(_: Parser, text: str, type_: Type | None) -> Attribute:
    return ir.StringAttr(text, type_ or ir.NONE)


@action
def symbol_attribute(_: Parser, path: list[str]) -> Attribute:
    return ir.SymbolRefAttr(*path)


@action
def array_attribute(_: Parser, elements: list[Attribute] | None) -> Attribute:
    return ir.ArrayAttr(elements or ())


@action
def type_attribute(_: Parser, type_: Type) -> Attribute:
    return ir.TypeAttr(type_)


@action
def dynamic(_: Parser) -> int:
    return ir.DYNAMIC


@action
def strided_layout(_: Parser, strides: list[int] | None, offset: int | None) -> Attribute:
    return ir.StridedLayoutAttr(strides or (), offset or 0)


@action
def distinct_attribute(parser: Parser, number: Token, referenced: Attribute | None) -> Attribute:
    if to_integer(number.text) >> 64:
        raise parser.error("expected an unsigned 64-bit integer", number.end)
    referenced = referenced or ir.UNIT
    known: ir.DistinctAttr = parser.distinct.setdefault(
        to_integer(number.text), ir.DistinctAttr(referenced)
    )
    if known.referenced is not referenced:
        raise InvalidValueError(
            f"referenced attribute does not match previous definition: {known.referenced}"
        )
    return known


@action
def dictionary(parser: Parser, entries: list[tuple[Token, Attribute | None]] | None) -> Attribute:
    values: dict[str, Attribute] = {}
    for token, value in entries or ():
        key = unquote(token.text) if token.text[0] == '"' else token.text
        if not key:
            raise parser.error("expected valid attribute name", token)
        if key in values:
            raise parser.error(f"duplicate key '{key}' in dictionary attribute", token)
        values[key] = value or ir.UNIT
    return ir.DictionaryAttr(values)


# Locations.


def _defined(parser: Parser, location: Location) -> Location:
    """Only the location of an op or an argument may name an alias that comes later."""
    if isinstance(location, DeferredLoc):
        parser.alias_value(location.alias)
    return location


@action
def location_attribute(parser: Parser, location: Location) -> Location:
    return _defined(parser, location)


@action
def unknown_location(_: Parser) -> Location:
    return ir.UNKNOWN_LOC


@action
def location_alias(parser: Parser, name: Token) -> Location:
    if name.text not in parser.aliases:
        parser.has_deferred_locations = True
        return DeferredLoc(name)
    value = parser.alias_value(name)
    if not isinstance(value, Location):
        raise InvalidValueError(f"expected location, but found '{value}'")
    return value


@action
def name_location(parser: Parser, name: str, child: Location | None) -> Location:
    return locations.NameLoc(name, child and _defined(parser, child))


@action
def file_location(
    _: Parser,
    file: str,
    line: int,
    column: int | None,
    end_line: int | None,
    end_column: int | None,
) -> Location:
    end = None if end_column is None else (line if end_line is None else end_line, end_column)
    return locations.FileLoc(file, line, column or 0, end)


@action
def callsite_location(parser: Parser, callee: Location, caller: Location) -> Location:
    return locations.CallSiteLoc(_defined(parser, callee), _defined(parser, caller))


@action
def fused_location(
    parser: Parser, metadata: Attribute | None, parts: list[Location] | None
) -> Location:
    return locations.fuse_locations([_defined(parser, part) for part in parts or ()], metadata)
