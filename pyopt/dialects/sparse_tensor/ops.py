"""Reads `#sparse_tensor.encoding`. pyopt has none of the dialect's ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.dialects.sparse_tensor.encoding import (
    FORMATS,
    PROPERTIES,
    DimSliceAttr,
    Level,
    SparseTensorEncodingAttr,
)
from pyopt.ir import (
    DYNAMIC,
    AffineExpr,
    AffineMap,
    Attribute,
    ComplexType,
    FloatAttr,
    IntegerAttr,
    TypedAttr,
    dim_expr,
    symbol_expr,
)
from pyopt.opdef import dialect_named
from pyopt.support.diagnostics import InvalidValueError
from pyopt.syntax import Parser, Token, dialect_action

_action = dialect_action("sparse_tensor")
_WIDTH_NOUNS = {"posWidth": "position", "crdWidth": "index"}
_VALUE_KEYS = ("explicitVal", "implicitVal")
_PLAIN_FORMATS = ("dense", "batch", "structured")

Dimension = tuple[Token, AffineExpr | None, Attribute | None]
Variables = tuple[list[Token], list[Token]]
LevelMap = tuple[list[Level], AffineMap, AffineMap | None, list[DimSliceAttr]]


def _declare(parser: Parser, names: Sequence[Token], make: Callable[[int], AffineExpr]) -> None:
    variables = parser.affine_variables
    assert variables is not None
    for position, name in enumerate(names):
        if name.text in variables:
            raise parser.error(f"redefinition of identifier '{name.text}'", name)
        variables[name.text] = make(position)


@_action
def no_settings(_: Parser) -> list[tuple[Token, object]]:
    return []


@_action
def declare_variables(
    parser: Parser, symbols: list[Token] | None, levels: list[Token] | None = None
) -> Variables:
    parser.affine_variables = {}
    _declare(parser, symbols or (), symbol_expr)
    _declare(parser, levels or (), dim_expr)
    return symbols or [], levels or []


@_action
def dimensions(parser: Parser, found: list[Dimension] | None) -> list[Dimension]:
    """From here on, the dimensions take the place of the levels as variables."""
    names = [name for name, _, _ in found or ()]
    variables = parser.affine_variables or {}
    levels = [name for name, variable in variables.items() if variable.kind == "dim"]
    _declare(parser, names, dim_expr)
    for name in levels:
        del variables[name]
    return found or []


@_action
def dimension(
    parser: Parser, name: Token, expr: AffineExpr | None, part: Attribute | None
) -> Dimension:
    if part is not None and not isinstance(part, DimSliceAttr):
        raise parser.error("expected SparseTensorDimSliceAttr", name)
    return name, expr, part


@_action
def level(
    parser: Parser,
    expr: AffineExpr,
    name: Token,
    sizes: list[int] | None,
    properties: list[Token] | None,
) -> tuple[AffineExpr, Level]:
    if name.text == "structured":
        if sizes is None or len(sizes) != 2:
            raise parser.error("expected exactly 2 structured sizes", name)
        if min(sizes) < 0:
            raise parser.error("expected structured size to be >= 0", name)
        if sizes[0] > sizes[1]:
            raise parser.error("expected n <= m in n_out_of_m", name)
    elif sizes is not None:
        raise parser.error("expected ')' in level-specifier list", name.end)
    for found in properties or ():
        if found.text not in PROPERTIES:
            raise parser.error(f"unknown level property: {found.text}", found)
    if name.text not in FORMATS:
        raise parser.error(f"unknown level format: {name.text}", name)
    if properties and name.text in _PLAIN_FORMATS:
        raise parser.error("invalid level type: level format doesn't support the properties", name)
    return expr, (name.text, tuple(sizes or ()), frozenset(p.text for p in properties or ()))


def _check_level_names(parser: Parser, declared: list[Token], bound: list[Token]) -> None:
    positions = {name.text: position for position, name in enumerate(declared)}
    for name in bound:
        if name.text not in positions:
            raise parser.error(f"use of undeclared identifier '{name.text}'", name)
    if len(declared) != len(bound):
        raise parser.error(
            "Level-rank mismatch between forward-declarations and specifiers. Declared "
            f"{len(declared)} level-variables; but got {len(bound)} level-specifiers.",
            parser.peek(),
        )
    for position, name in enumerate(bound):
        if positions[name.text] != position:
            raise parser.error(
                f"Level-variable ordering mismatch. The variable '{name.text}' was "
                f"forward-declared as level {positions[name.text]}; but is bound by "
                f"specification {position}.",
                name,
            )


@_action
def level_map(
    parser: Parser, variables: Variables, dims: list[Dimension], levels: list[Any]
) -> LevelMap:
    parser.affine_variables = None
    symbols, declared = variables
    if declared:
        _check_level_names(parser, declared, [name for name, _ in levels])
        levels = [found for _, found in levels]
    forward = AffineMap(len(dims), len(symbols), [expr for expr, _ in levels])
    exprs = [expr for _, expr, _ in dims if expr is not None]
    backward = AffineMap(len(levels), len(symbols), exprs) if exprs else None
    whole = DimSliceAttr(DYNAMIC, DYNAMIC, DYNAMIC)
    slices = [part if isinstance(part, DimSliceAttr) else whole for _, _, part in dims]
    is_sliced = any(part is not None for _, _, part in dims)
    return [found for _, found in levels], forward, backward, slices if is_sliced else []


def _is_number(value: object) -> bool:
    is_complex = isinstance(value, TypedAttr) and isinstance(value.type, ComplexType)
    return is_complex or isinstance(value, IntegerAttr | FloatAttr)


def _parse_encoding(
    parser: Parser, settings: list[tuple[Token, Any]], last: tuple[Token, Any] | None
) -> Attribute:
    mnemonic = parser.before_rule() - len("encoding")
    given: dict[str, Any] = {}
    for token, value in [*settings, last] if last else settings:
        key = token.text
        if key in _WIDTH_NOUNS and not isinstance(value, IntegerAttr):
            raise parser.error(f"expected an integral {_WIDTH_NOUNS[key]} bitwidth", mnemonic)
        if key in _VALUE_KEYS and not _is_number(value):
            raise parser.error(f"expected a numeric value for {key}", mnemonic)
        if key not in ("map", *_WIDTH_NOUNS, *_VALUE_KEYS):
            raise parser.error(f"unexpected key: {key}", mnemonic)
        given[key] = value
    if "map" not in given:
        raise parser.error("expected a non-empty array for lvlTypes", mnemonic)
    levels, forward, backward, slices = given["map"]
    pos_width, crd_width = (given[key].value if key in given else 0 for key in _WIDTH_NOUNS)
    explicit, implicit = map(given.get, _VALUE_KEYS)
    encoding = SparseTensorEncodingAttr(
        levels, forward, slices, (pos_width, crd_width), (explicit, implicit)
    )
    if problem := encoding.structure_error(backward):
        raise parser.error(problem, mnemonic)
    return encoding


def _parse_slice(_: Parser, offset: int, size: int, stride: int) -> Attribute:
    if any(DYNAMIC < extent < 0 for extent in (offset, size, stride)):
        raise InvalidValueError("expect positive value or ? for slice offset/size/stride")
    for noun, extent in (("size", size), ("stride", stride)):
        if extent == 0:
            raise InvalidValueError(f"expect positive value or ? for slice {noun}")
    return DimSliceAttr(offset, size, stride)


dialect_named("sparse_tensor").add_attribute("encoding", _parse_encoding)
dialect_named("sparse_tensor").add_attribute("slice", _parse_slice)
