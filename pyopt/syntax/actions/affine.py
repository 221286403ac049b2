"""The actions for affine expressions, maps and sets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt import ir
from pyopt.ir import AffineExpr, AffineMap, Attribute, IntegerSet
from pyopt.ir.affine_expr import combine
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import INT64_MAX
from pyopt.support.limits import NESTING
from pyopt.syntax.actions.common import to_integer
from pyopt.syntax.actions.table import action
from pyopt.syntax.lexer import Token

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser

Constraint = tuple[AffineExpr, bool]


@action
def affine_variables(
    parser: Parser, dims: list[Token] | None, symbols: list[Token] | None
) -> tuple[int, int]:
    variables: dict[str, AffineExpr] = {}
    for names, make in ((dims, ir.dim_expr), (symbols, ir.symbol_expr)):
        for position, name in enumerate(names or ()):
            if name.text in variables:
                raise parser.error(f"redefinition of identifier '{name.text}'", name)
            variables[name.text] = make(position)
    parser.affine_variables = variables
    return len(dims or ()), len(symbols or ())


@action
def affine_map(
    parser: Parser, counts: tuple[int, int], results: list[AffineExpr] | None
) -> AffineMap:
    parser.affine_variables = None
    return AffineMap(*counts, results or ())


@action
def integer_set(
    parser: Parser, counts: tuple[int, int], constraints: list[Constraint] | None
) -> IntegerSet:
    expressions, equalities = zip(*(constraints or [(ir.constant_expr(0), True)]), strict=True)
    return IntegerSet(affine_map(parser, counts, list(expressions)), equalities)


@action
def affine_map_attribute(parser: Parser, body: AffineMap | IntegerSet) -> Attribute:
    if not isinstance(body, AffineMap):
        raise parser.error("expected AffineMap, but got IntegerSet", parser.child_offset(0))
    return ir.AffineMapAttr(body)


@action
def affine_set_attribute(parser: Parser, body: AffineMap | IntegerSet) -> Attribute:
    if not isinstance(body, IntegerSet):
        raise parser.error("expected IntegerSet, but got AffineMap", parser.child_offset(0))
    return ir.IntegerSetAttr(body)


@action
def at_least(_: Parser, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return lhs - rhs, False


@action
def at_most(_: Parser, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return rhs - lhs, False


@action
def equal_to(_: Parser, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return lhs - rhs, True


def _within_limit(parser: Parser, expr: AffineExpr) -> AffineExpr:
    if expr.depth > NESTING:
        raise parser.too_deep(parser.position)
    return expr


@action
def affine_sum(parser: Parser, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return _within_limit(parser, lhs + rhs)


@action
def affine_difference(parser: Parser, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return _within_limit(parser, lhs - rhs)


@action
def affine_product(parser: Parser, lhs: AffineExpr, operator: Token, rhs: AffineExpr) -> AffineExpr:
    if not (rhs.is_symbolic or (operator.text == "*" and lhs.is_symbolic)):
        operand = (
            "at least one of the multiply operands"
            if operator.text == "*"
            else f"right operand of {operator.text}"
        )
        message = f"non-affine expression: {operand} has to be either a constant or symbolic"
        raise parser.error(message, operator)
    return _within_limit(parser, combine(operator.text, lhs, rhs))


@action
def affine_negation(_: Parser, operand: AffineExpr) -> AffineExpr:
    return -operand


@action
def affine_constant(_: Parser, digits: Token) -> AffineExpr:
    value = to_integer(digits.text)
    if value > INT64_MAX:
        raise InvalidValueError("constant too large for index")
    return ir.constant_expr(value)


@action
def affine_variable(parser: Parser, name: Token) -> AffineExpr:
    variable = (parser.affine_variables or {}).get(name.text)
    if variable is None:
        raise InvalidValueError("use of undeclared identifier")
    return variable


def _operand(parser: Parser, name: Token, is_symbol: bool) -> AffineExpr:
    """A value is a dimension or a symbol according to its first mention."""
    if parser.affine_variables is not None:
        raise parser.error("unexpected ssa identifier", name)
    for names, make in zip(parser.affine_operands, (ir.dim_expr, ir.symbol_expr), strict=True):
        for position, known in enumerate(names):
            if known.text == name.text:
                return make(position)
    parser.affine_operands[is_symbol].append(name)
    return _operand(parser, name, is_symbol)


@action
def affine_dim_value(parser: Parser, name: Token) -> AffineExpr:
    return _operand(parser, name, is_symbol=False)


@action
def affine_symbol_value(parser: Parser, name: Token) -> AffineExpr:
    return _operand(parser, name, is_symbol=True)
