"""The actions for the builtin types."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt import ir
from pyopt.ir import DYNAMIC, Attribute, Type
from pyopt.ir.types import MAX_INTEGER_WIDTH
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.floats import FORMATS
from pyopt.support.integers import INT64_MAX
from pyopt.syntax.actions.common import to_integer
from pyopt.syntax.actions.table import action
from pyopt.syntax.lexer import Token

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser

_NAMED: dict[str, Type] = {"index": ir.INDEX, "none": ir.NONE}
_NUMBERS = (ir.IntegralType, ir.FloatType)
_TENSOR_ELEMENTS = (*_NUMBERS, ir.ComplexType, ir.VectorType, ir.DialectType)
_MEMREF_ELEMENTS = (*_NUMBERS, ir.ComplexType, ir.VectorType, ir.BaseMemRefType)
_LAYOUTS = (ir.AffineMapAttr, ir.StridedLayoutAttr)
_MEMORY_SPACES = (ir.IntegerAttr, ir.StringAttr, ir.DictionaryAttr, ir.DialectAttr)


@action
def named_type(parser: Parser, name: Token) -> Type:
    if name.text in FORMATS:
        return ir.FloatType(name.text)
    prefix = name.text.rstrip("0123456789")
    if prefix in ("i", "si", "ui") and prefix != name.text:
        width = to_integer(name.text[len(prefix) :])
        if width > MAX_INTEGER_WIDTH:
            raise InvalidValueError(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")
        return ir.IntegerType(width, prefix)  # type: ignore[arg-type]
    if name.text not in _NAMED:
        end = parser.before_rule()
        is_value = parser.text[end - 1] in "=[" and not (
            parser.open_alias and parser.open_alias.name.text[0] == "!"
        )
        raise parser.error(
            f"expected {'attribute value' if is_value else 'non-function type'}", end
        )
    return _NAMED[name.text]


@action
def function_type(_: Parser, inputs: list[Type] | None, results: list[Type]) -> Type:
    return ir.FunctionType(inputs or (), results)


@action
def complex_type(parser: Parser, element: Type) -> Type:
    if not isinstance(element, ir.IntegerType | ir.FloatType):
        raise parser.error("invalid element type for complex", parser.child_offset(0))
    return ir.ComplexType(element)


@action
def tuple_type(_: Parser, types: list[Type] | None) -> Type:
    return ir.TupleType(types or ())


def _sizes(parser: Parser, token: Token | None, forbidden: str) -> list[int]:
    if token is None:
        return []
    if forbidden in token.text:
        raise parser.error("expected non-function type", token.offset + token.text.index(forbidden))
    texts = [size.strip(" \t\n\r\f\v[]") for size in token.text.split("x")[:-1]]
    sizes = [DYNAMIC if text == "?" else to_integer(text) for text in texts]
    if max(sizes) > INT64_MAX:
        at = token.text.index(texts[sizes.index(max(sizes))])
        raise parser.error("invalid dimension", token.offset + at)
    return sizes


@action
def vector_type(parser: Parser, shape: Token | None, element: Type) -> Type:
    sizes = _sizes(parser, shape, "?")
    if not isinstance(element, _NUMBERS) and not getattr(element, "is_vector_element", False):
        raise InvalidValueError(
            "failed to verify 'elementType': VectorElementTypeInterface instance"
        )
    if 0 in sizes:
        listed = ", ".join(map(str, sizes))
        raise InvalidValueError(f"vector types must have positive constant sizes but got {listed}")
    scalable = ["[" in size for size in shape.text.split("x")[:-1]] if shape else []
    return ir.VectorType(sizes, element, scalable)


@action
def tensor_type(
    parser: Parser, shape: Token | None, element: Type, encoding: Attribute | None
) -> Type:
    if not isinstance(element, _TENSOR_ELEMENTS):
        raise parser.error("invalid tensor element type", parser.child_offset(1))
    if shape is not None and shape.text[0] == "*":
        if encoding is not None:
            raise parser.error("cannot apply encoding to unranked tensor", parser.peek())
        return ir.UnrankedTensorType(element)
    sizes = _sizes(parser, shape, "[")
    if encoding is not None and (problem := encoding.encoding_error(sizes, element)):
        raise parser.error(problem, parser.position - 1)
    return ir.RankedTensorType(sizes, element, encoding)


@action
def memref_type(
    parser: Parser, shape: Token | None, element: Type, extras: list[Attribute] | None
) -> Type:
    if not isinstance(element, _MEMREF_ELEMENTS):
        raise parser.error("invalid memref element type", parser.child_offset(1))
    is_unranked = shape is not None and shape.text[0] == "*"
    layout = space = None
    for extra in extras or ():
        if not isinstance(extra, _LAYOUTS):
            problem = "multiple memory spaces specified in memref type" if space else None
            space = extra
        elif is_unranked:
            problem = "cannot have affine map for unranked memref type"
        else:
            problem = "expected memory space to be last in memref type" if space else None
            layout = extra
        if problem:
            raise parser.error(problem, parser.position - 1)
    if space is not None and not isinstance(space, _MEMORY_SPACES):
        raise InvalidValueError("unsupported memory space Attribute")
    if is_unranked:
        return ir.UnrankedMemRefType(element, space)
    sizes = _sizes(parser, shape, "[")
    if isinstance(layout, ir.StridedLayoutAttr) and len(layout.strides) != len(sizes):
        raise InvalidValueError("expected the number of strides to match the rank")
    if isinstance(layout, ir.AffineMapAttr) and layout.value.num_dims != len(sizes):
        raise InvalidValueError(
            "memref layout mismatch between rank and affine map: "
            f"{len(sizes)} != {layout.value.num_dims}"
        )
    return ir.MemRefType(sizes, element, layout, space)
