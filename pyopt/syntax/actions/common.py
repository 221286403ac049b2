"""The actions of common.lark."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt.ir import AffineExpr, AffineMap, Block, DictionaryAttr, Location, Type, Value
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import fits_int64
from pyopt.support.limits import LITERAL_DIGITS
from pyopt.support.strings import unquote
from pyopt.syntax.actions.table import action
from pyopt.syntax.lexer import Token
from pyopt.syntax.scopes import Argument

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser


def to_integer(text: str) -> int:
    """A decimal or hexadecimal literal, perhaps negative."""
    if len(text) > LITERAL_DIGITS:
        raise InvalidValueError(
            f"integer literal is longer than the limit of {LITERAL_DIGITS} digits"
        )
    return int(text, 16 if "x" in text else 10)


def _int64(value: int) -> int:
    if not fits_int64(value):
        raise InvalidValueError("integer value too large")
    return value


@action
def list_start(_: Parser, item: object) -> list[object]:
    return [item]


@action
def list_append(_: Parser, items: list[object], item: object) -> list[object]:
    items.append(item)
    return items


@action
def list_or_empty(_: Parser, items: list[object] | None) -> list[object]:
    return items or []


@action
def keyword(_: Parser, token: Token) -> str:
    return unquote(token.text) if token.text[0] == '"' else token.text


@action
def string(_: Parser, token: Token) -> str:
    return unquote(token.text)


@action
def symbol(_: Parser, token: Token) -> str:
    return unquote(token.text[1:]) if token.text[1] == '"' else token.text[1:]


@action
def successor(parser: Parser, name: Token) -> Block:
    return parser.block_named(name)


@action
def integer(_: Parser, digits: Token) -> int:
    return _int64(to_integer(digits.text))


@action
def bits(_: Parser, digits: Token) -> int:
    """Like `integer`, but up to the largest unsigned number."""
    number = to_integer(digits.text)
    _int64(number >> 1)
    return number


@action
def negative_integer(_: Parser, digits: Token) -> int:
    return _int64(-to_integer(digits.text))


@action
def true(_: Parser) -> bool:
    return True


@action
def false(_: Parser) -> bool:
    return False


@action
def typed_values(parser: Parser, names: list[Token], types: list[Type]) -> list[Value]:
    return parser.resolve_all(names, types)


@action
def argument(
    _: Parser,
    name: Token,
    type_: Type,
    attributes: DictionaryAttr | None,
    location: Location | None,
) -> Argument:
    return Argument(name, type_, attributes, location)


@action
def untyped_argument(parser: Parser, name: Token, location: Location | None) -> Token:
    if location is not None:
        parser.given_locations[name] = location
    return name


@action
def unnamed_argument(
    _: Parser, type_: Type, attributes: DictionaryAttr | None, location: Location | None
) -> Argument:
    return Argument(None, type_, attributes, location)


@action
def subscripts(parser: Parser, results: list[AffineExpr] | None) -> tuple[AffineMap, list[Token]]:
    dims, symbols = parser.take_affine_operands()
    return AffineMap(len(dims), len(symbols), results or ()), dims + symbols


FunctionResult = tuple[Type, DictionaryAttr | None]


class FunctionHead:
    def __init__(
        self,
        visibility: str | None,
        name: str,
        parameters: list[Argument],
        results: list[FunctionResult],
        attributes: DictionaryAttr | None,
    ) -> None:
        self.visibility = visibility
        self.name = name
        self.parameters = parameters
        self.results = results
        self.attributes = attributes


@action
def lone_result(_: Parser, type_: Type) -> list[FunctionResult]:
    return [(type_, None)]


@action
def function_head(
    parser: Parser,
    visibility: Token | None,
    name: str,
    parameters: list[Argument] | None,
    results: list[FunctionResult] | None,
    attributes: DictionaryAttr | None,
) -> FunctionHead:
    if visibility is not None and visibility.text not in ("public", "private", "nested"):
        raise parser.op_error("expected valid '@'-identifier for symbol name", visibility)
    parameters = parameters or []
    named = [parameter for parameter in parameters if parameter.name is not None]
    if named and len(named) < len(parameters):
        wanted = "SSA identifier" if parameters[0].name else "type instead of SSA identifier"
        raise parser.op_error(
            f"expected {wanted}", parser.child_offset(2) if parameters[0].name else named[0].name
        )
    parser.bind_arguments(named)
    spelled = visibility.text if visibility else None
    return FunctionHead(spelled, name, parameters, results or [], attributes)
