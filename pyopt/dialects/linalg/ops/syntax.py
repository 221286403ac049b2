"""The pieces of text that the structured ops share."""

from __future__ import annotations

from functools import cache
from typing import TypeVar

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.ir import AffineMap, Attribute, DictionaryAttr, Type, Value
from pyopt.opdef import Op
from pyopt.opdef.attribute_constraints import AFFINE_MAP_ARRAY_ATTR, AttrConstraint
from pyopt.opdef.checks import attribute_error
from pyopt.syntax import Parser, Printer, Token, dialect_action

T = TypeVar("T")
Operands = tuple[list[Value], list[Value]]


def remembering(constraint: AttrConstraint[T]) -> AttrConstraint[T]:
    """The same constraint, for attributes that many ops share and patterns read often."""
    return AttrConstraint(
        constraint.description, cache(constraint.test), cache(constraint.unwrap), constraint.wrap
    )


INDEXING_MAPS: AttrConstraint[tuple[AffineMap, ...]] = remembering(AFFINE_MAP_ARRAY_ATTR)


def _outputs(parser: Parser, names: list[Token], types: list[Type]) -> list[Value]:
    if len(names) != len(types):
        opening = parser.text.rindex("(", 0, names[0].offset)
        raise parser.count_mismatch([Token("(", opening + 1), *names[1:]], len(types))
    return list(map(parser.resolve, names, types))


@dialect_action("linalg")
def ins_and_outs(
    parser: Parser,
    inputs: list[Token],
    input_types: list[Type],
    outputs: list[Token] | None,
    output_types: list[Type] | None,
) -> Operands:
    resolved = parser.resolve_all(inputs, input_types)
    return resolved, _outputs(parser, outputs or [], output_types or [])


@dialect_action("linalg")
def only_outs(parser: Parser, names: list[Token], types: list[Type]) -> Operands:
    return [], _outputs(parser, names, types)


def gather_attributes(
    parser: Parser,
    kind: type[LinalgOp],
    attributes: dict[str, Attribute],
    dictionary: DictionaryAttr | None,
    checked_at: int | None = None,
) -> None:
    """Add a dictionary's entries. With `checked_at`, an ill-typed one is reported after it."""
    for key, attribute in dictionary.entries if dictionary else ():
        field = kind.layout.attributes.get(key)
        if field is not None and (message := attribute_error(field, attribute)):
            if checked_at is None:
                raise parser.error(f"'{kind.name}' op {message}", parser.op_token)
            raise parser.op_error(f"'{kind.name}' op {message}", parser.peek(checked_at))
        if key in attributes:
            raise parser.op_error(f"attribute '{key}' occurs more than once in the attribute list")
        if key != "operandSegmentSizes":
            attributes[key] = attribute


def has_plain_body(op: LinalgOp) -> bool:
    """Whether no op in the body has an attribute or a flag that the op's name would not imply."""
    for inner in op.body.ops:
        declared = inner.layout.attributes if isinstance(inner, Op) else {}
        for key, value in inner.attributes.items():
            if key not in declared or declared[key].default not in (None, value):
                return False
    return True


def print_operands(op: LinalgOp, printer: Printer) -> str:
    count = op.num_inputs
    inputs, outputs = op.operands[:count], op.operands[count:]
    text = f" ins({printer.typed_values(inputs)})" if inputs else ""
    return f"{text} outs({printer.typed_values(outputs)})" if outputs else text
