"""The actions for `dense`, `sparse`, `dense_resource` and `array`."""

from __future__ import annotations

import math
import struct
from typing import TYPE_CHECKING

from pyopt import ir
from pyopt.ir import Attribute, DenseAttr, DenseElementsAttr, ShapedType, Type
from pyopt.ir.dense import NumberType, number_type
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.expressions import expression
from pyopt.support.limits import NESTING
from pyopt.support.strings import unquote
from pyopt.syntax.actions.attributes import fits, float_bits
from pyopt.syntax.actions.common import to_integer
from pyopt.syntax.actions.table import action
from pyopt.syntax.lexer import Token

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser

_ITEM = r"\[{0,16}+-?[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?\]*+"
_NESTED_NUMBERS = rf"\s*+((?=\[\[){_ITEM}(?:, *+{_ITEM})*+)(?=>)"
_ONLY_PUNCTUATION = str.maketrans("", "", "0123456789.eE+- ")
_ONLY_NUMBERS = str.maketrans(",[]", "   ")


class Literal:
    """Nested lists, flattened: the text of each number or string, and where the first starts."""

    def __init__(self, texts: list[str], shape: tuple[int, ...], offset: int) -> None:
        self.texts = texts
        self.shape = shape
        self.offset = offset


@action
def scalar_literal(_: Parser, token: Token) -> Literal:
    return Literal([token.text], (), token.offset)


@action
def complex_literal(_: Parser, real: Token, imaginary: Token) -> Literal:
    return Literal([real.text, imaginary.text], (), real.offset)


@action
def row_literal(_: Parser, row: Token) -> Literal:
    texts = row.text[1:-1].replace(",", " ").split()
    return Literal(texts, (len(texts),), row.offset)


@action
def list_literal(parser: Parser, items: list[Literal] | None) -> Literal:
    if not items:
        return Literal([], (0,), parser.position)
    if len(items[0].shape) > NESTING:
        raise parser.too_deep(parser.position)
    if any(item.shape != items[0].shape for item in items):
        message = "tensor literal is invalid; ranks are not consistent between elements"
        raise parser.error(message, parser.position - 1)
    texts = [text for item in items for text in item.texts]
    return Literal(texts, (len(items), *items[0].shape), items[0].offset)


def _regular_shape(punctuation: str) -> tuple[int, ...] | None:
    """The shape of nested lists, given their brackets and commas, if each level has one length."""
    shape: list[int] = []
    expected = ""
    for depth in range(1, len(punctuation) - len(punctuation.lstrip("[")) + 1):
        count = punctuation.count(",", 0, punctuation.find("]" * depth)) + 1
        shape.insert(0, max(count // math.prod(shape), 1))
        expected = f"[{','.join([expected] * shape[0])}]"
    return tuple(shape) if expected == punctuation else None


def read_regular_lists(parser: Parser) -> Literal | None:
    """Nested lists of plain numbers that end a `dense<`. Anything else is left to the grammar."""
    found = expression(_NESTED_NUMBERS).match(parser.text, parser.position, parser.end)
    if found is None:
        return None
    shape = _regular_shape(found[1].translate(_ONLY_PUNCTUATION))
    if shape is None:
        return None
    parser.position = found.end()
    return Literal(found[1].translate(_ONLY_NUMBERS).split(), shape, found.start(1))


def _integer(text: str, type_: ir.IntegralType) -> int:
    if text in ("true", "false"):
        if type_.width != 1:
            raise InvalidValueError("expected i1 type for 'true' or 'false' values")
        return int(text == "true")
    if text[0] == '"':
        raise InvalidValueError("expected integer elements, but parsed a string")
    if text[0] == "-" and type_.signedness == "ui":
        raise InvalidValueError("expected unsigned integer elements, but parsed negative value")
    if "." in text:
        raise InvalidValueError("expected integer elements, but parsed floating-point")
    value = to_integer(text)
    if not fits(value, type_):
        raise InvalidValueError("integer constant out of range for type")
    return value


def _numbers(parser: Parser, literal: Literal, type_: NumberType) -> list[int]:
    numbers = {}
    for text in dict.fromkeys(literal.texts):
        try:
            is_float = isinstance(type_, ir.FloatType)
            numbers[text] = float_bits(text, type_) if is_float else _integer(text, type_)  # type: ignore[arg-type]
        except InvalidValueError as error:
            at = parser.text.find(text.lstrip("-"), literal.offset)
            raise parser.error(str(error), at) from None
    return [numbers[text] for text in literal.texts]


def _packed_floats(texts: list[str], type_: NumberType) -> bytes | None:
    """All at once, when each is a decimal literal in the range of a format that `struct` knows."""
    code = type_.format.struct_code if isinstance(type_, ir.FloatType) else ""
    if not code or "".join(texts).count(".") != len(texts):
        return None
    try:
        return struct.pack(f"<{len(texts)}{code}", *map(float, texts))
    except (OverflowError, ValueError):
        return None


def _from_hex(parser: Parser, literal: Literal, type_: ShapedType) -> DenseElementsAttr:
    text = literal.texts.pop()
    import binascii  # Few runs need it.

    try:
        data = binascii.unhexlify(text[3:-1] if text.startswith('"0x') else "?")
    except ValueError:
        message = "expected string containing hex digits starting with `0x`"
        raise parser.error(message, literal.offset) from None
    return DenseElementsAttr.from_file_bytes(type_, data)


def _listed(shape: tuple[int, ...]) -> str:
    return ", ".join(map(str, shape))


def _dense(parser: Parser, literal: Literal | None, type_: ShapedType) -> DenseAttr:
    element = type_.element_type
    is_numeric = isinstance(element, NumberType | ir.ComplexType)
    if literal is not None and is_numeric and not literal.shape and literal.texts[0][0] == '"':
        return _from_hex(parser, literal, type_)
    if literal is None and type_.element_count:
        raise InvalidValueError(f"parsed zero elements, but type ('{type_}') expected at least 1")
    literal = literal or Literal([], (), 0)
    if literal.shape and literal.shape != type_.shape:
        raise InvalidValueError(
            f"inferred shape of elements literal ([{_listed(literal.shape)}]) "
            f"does not match type ([{_listed(type_.shape)}])"
        )
    if not is_numeric:
        if any(text[0] != '"' for text in literal.texts):
            raise InvalidValueError("expected string token")
        return ir.DenseStringsAttr(type_, [unquote(text) for text in literal.texts])
    wanted = math.prod(literal.shape) * (2 if isinstance(element, ir.ComplexType) else 1)
    if literal.texts and len(literal.texts) != wanted:
        raise InvalidValueError(
            f"parsed {len(literal.texts)} elements, but type ('{element}') "
            f"expected {wanted} elements"
        )
    data = _packed_floats(literal.texts, number_type(element))
    if data is not None:
        return DenseElementsAttr(type_, data)
    return DenseElementsAttr.from_numbers(type_, _numbers(parser, literal, number_type(element)))


def _elements_type(parser: Parser, given: Type | None, must_be_static: bool = True) -> ShapedType:
    type_, parser.implied_type = given or parser.implied_type, None
    if type_ is None:
        raise parser.error("expected ':'", parser.position)
    if not isinstance(type_, ShapedType):
        raise InvalidValueError("elements literal must be a shaped type")
    if must_be_static and not type_.has_static_shape:
        raise InvalidValueError("elements literal type must have static shape")
    return type_


@action
def dense_attribute(parser: Parser, literal: Literal | None, type_: Type | None) -> Attribute:
    return _dense(parser, literal, _elements_type(parser, type_))


@action
def resource_attribute(parser: Parser, name: str, type_: Type | None) -> Attribute:
    shaped = _elements_type(parser, type_, must_be_static=False)
    return ir.DenseResourceAttr(shaped, parser.resource_named(name))


@action
def sparse_attribute(
    parser: Parser, index_literal: Literal | None, value_literal: Literal | None, given: Type | None
) -> Attribute:
    type_ = _elements_type(parser, given)
    index_shape = (index_literal.shape or (1, type_.rank)) if index_literal else (0, type_.rank)
    value_shape = (value_literal and value_literal.shape) or index_shape[:1]
    indices = _dense(parser, index_literal, ir.RankedTensorType(index_shape, ir.I64))
    values = _dense(parser, value_literal, ir.RankedTensorType(value_shape, type_.element_type))
    assert isinstance(indices, DenseElementsAttr)
    if len(value_shape) != 1:
        raise InvalidValueError("expected 1-d tensor for sparse element values")
    allowed = [(value_shape[0], type_.rank), *([value_shape] if type_.rank == 1 else [])]
    if index_shape not in allowed:
        raise InvalidValueError(
            f"expected shape ([{_listed(type_.shape)}]); inferred shape of indices literal "
            f"([{_listed(index_shape)}]); inferred shape of values literal "
            f"([{_listed(value_shape)}])"
        )
    numbers = indices.numbers()
    for number in range(value_shape[0]):
        index = tuple(numbers[number * type_.rank : (number + 1) * type_.rank])
        if not all(0 <= at < size for at, size in zip(index, type_.shape, strict=True)):
            raise InvalidValueError(
                f"sparse index #{number} is not contained within the value shape, "
                f"with index=[{_listed(index)}], and type='{type_}'"
            )
    return ir.SparseElementsAttr(type_, indices, values)


@action
def dense_array(parser: Parser, type_: Type, tokens: list[Token] | None) -> Attribute:
    if not isinstance(type_, ir.IntegerType | ir.FloatType):
        raise parser.error(
            f"expected integer or float type, got: '{type_}'", parser.child_offset(0)
        )
    if type_.width % 8 and type_ is not ir.I1:
        raise parser.error("element type bitwidth must be a multiple of 8", parser.child_offset(0))
    return ir.DenseArrayAttr(
        [_array_element(parser, token, type_) for token in tokens or ()], type_
    )


def _array_element(parser: Parser, token: Token, type_: ir.IntegerType | ir.FloatType) -> int:
    if isinstance(type_, ir.FloatType):
        return _numbers(parser, scalar_literal(parser, token), type_)[0]
    is_boolean = token.text in ("true", "false")
    if "." in token.text:
        raise parser.error("expected integer literal", token)
    if type_ is ir.I1 and not is_boolean:
        raise parser.error("expected 'true' or 'false' values for i1 type", parser.peek(token.end))
    if not is_boolean and not fits(to_integer(token.text), type_):
        raise parser.error("integer constant out of range", parser.peek(token.end))
    return type_.wrap(_numbers(parser, scalar_literal(parser, token), type_)[0])
