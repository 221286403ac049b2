"""The actions of structure.lark."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pyopt.ir import (
    Attribute,
    Context,
    DenseArrayAttr,
    DictionaryAttr,
    FunctionType,
    Location,
    Type,
)
from pyopt.ir.core import Block, Operation, Region
from pyopt.ir.locations import OffsetLoc
from pyopt.ir.traits import Trait
from pyopt.opdef import Op, UnregisteredOp, find_op
from pyopt.opdef.checks import attribute_error
from pyopt.opdef.op import unregistered_op
from pyopt.opdef.registry import DIALECTS, load_dialect
from pyopt.support.diagnostics import InvalidValueError, PyoptError
from pyopt.support.strings import unquote
from pyopt.syntax.actions.common import to_integer
from pyopt.syntax.actions.table import action
from pyopt.syntax.lexer import Token
from pyopt.syntax.phrases import UNREGISTERED_ADVICE, Alias
from pyopt.syntax.scopes import Argument

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser

ResultNames = list[tuple[Token, int]]
_SEGMENT_KEYS = ("operandSegmentSizes", "operand_segment_sizes")


@action
def file_items(*_: object) -> None:
    """The items have already been added, so nothing is collected."""


@action
def region_items(*_: object) -> None:
    """As for `file_items`."""


# Aliases and resources.


@action
def alias_head(parser: Parser, name: Token) -> Alias:
    noun = "type" if name.text[0] == "!" else "attribute"
    if name.text in parser.aliases:
        raise parser.error(f"redefinition of {noun} alias id '{name.text[1:]}'", name)
    if "." in name.text:
        raise parser.error(f"{noun} names with a '.' are reserved for dialect-defined names", name)
    if parser.repeats is not None:
        parser.repeats.forget()
    return parser.start_alias(name)


@action
def define_alias(parser: Parser, _: None, alias: Alias, value: Type | Attribute) -> None:
    alias.value = value
    alias.size += parser.position - alias.name.end
    parser.aliases[alias.name.text] = alias
    parser.open_alias = None
    if parser.context.definitions is not None:
        parser.context.definitions[alias.name.text] = value


@action
def metadata(
    parser: Parser, key: Token, groups: list[tuple[str, list[tuple[str, Token]] | None]] | None
) -> None:
    if key.text not in ("dialect_resources", "external_resources"):
        raise parser.error(f"unknown key '{key.text}' in file metadata dictionary", key)
    for owner, entries in groups or ():
        if parser.context.definitions is not None:
            parser.context.definitions |= {
                f"{owner}.{name}": blob.text for name, blob in entries or ()
            }
        if key.text == "external_resources" and owner in parser.context.external_resources:
            for name, value in entries or ():
                text = unquote(value.text) if value.text[0] == '"' else value.text
                parser.context.external_resources[owner][name] = text
        elif key.text == "external_resources":
            message = f"ignoring unknown external resources for '{owner}'"
            parser.warn(message, key)
        elif owner != "builtin":
            known = "unexpected 'resource' section for dialect '{}'" if load_dialect(owner) else ""
            raise parser.error((known or "dialect '{}' is unknown").format(owner), key)
        else:
            for name, blob in entries or ():
                _fill_resource(parser, name, blob)


def _fill_resource(parser: Parser, name: str, blob: Token) -> None:
    problem = f"expected hex string blob for key '{name}'"
    try:
        data = bytes.fromhex(blob.text[3:-1] if blob.text.startswith('"0x') else "?")
    except ValueError:
        raise parser.error(problem, blob) from None
    alignment = int.from_bytes(data[:4], "little")
    if len(data) < 4:
        raise parser.error(f"{problem} to encode alignment in first 4 bytes", blob)
    if alignment & (alignment - 1):
        raise parser.error(
            f"{problem} to encode alignment in first 4 bytes, "
            f"but got non-power-of-2 value: {alignment}",
            blob,
        )
    resource = parser.resource_named(name)
    resource.data, resource.alignment = data[4:], alignment


# Blocks and ops.


@action
def block_argument(_: Parser, name: Token, type_: Type, location: Location | None) -> Argument:
    return Argument(name, type_, None, location)


@action
def block_label(parser: Parser, name: Token, arguments: list[Argument] | None) -> None:
    block = parser.start_block(name)
    for argument in arguments or ():
        parser.add_argument(block, argument)


@action
def first_result_name(parser: Parser, name: Token, count: Token | None) -> ResultNames:
    if count is None:
        return [(name, 1)]
    if to_integer(count.text) < 1:
        raise parser.error("expected named operation to have at least 1 result", count)
    return [(name, to_integer(count.text))]


@action
def next_result_name(
    parser: Parser, names: ResultNames, name: Token, count: Token | None
) -> ResultNames:
    names += first_result_name(parser, name, count)
    return names


@action
def start_operation(
    parser: Parser, names: ResultNames | None, op: Operation, location: Location | None
) -> Operation:
    if location is not None:
        op.loc = location
    parser.add_operation(op)
    if names is None:
        return op
    if len(op.results) == 1 and len(names) == 1 and names[0][1] == 1:
        parser.define(names[0][0], op.results[0])
        return op
    wanted = sum(count for _, count in names)
    if not op.results:
        raise InvalidValueError("cannot name an operation with no results")
    if wanted != len(op.results):
        raise InvalidValueError(
            f"operation defines {len(op.results)} results but was provided {wanted} to bind"
        )
    results = iter(op.results)
    for name, count in names:
        for index in range(count):
            parser.define(name, next(results), index)
    return op


def kind_named(name: str, context: Context, error: Callable[[str], PyoptError]) -> type[Operation]:
    """For an op in the generic form."""
    if not name:
        raise error("empty operation name is invalid")
    if "\0" in name:
        raise error("null character not allowed in operation name")
    kind = find_op(name)
    if kind is not None:
        return kind
    prefix, dot, _ = name.partition(".")
    dialect = load_dialect(prefix) if dot else None
    if dialect is not None and not dialect.is_partial:
        raise error(
            f"unregistered operation '{name}' found in dialect ('{prefix}') that does not allow "
            "unknown operations",
        ).hint(dialect.advice_on_op(name))
    # mlir-opt has a `test` dialect, which takes any op in the generic form.
    if not context.allow_unregistered and not name.startswith("test."):
        problem = "is unknown to dialect" if dialect else "belongs to the unregistered dialect"
        raise error(
            f"operation '{name}' {problem} '{prefix}'; "
            f"pass {UNREGISTERED_ADVICE} to keep it as it is",
        ).hint(dialect.advice_on_op(name) if dialect else None)
    return unregistered_op(name)


@action
def generic_head(parser: Parser, name: Token, *parts: object) -> tuple[object, ...]:
    kind = kind_named(unquote(name.text), parser.context, partial(parser.error, at=name))
    return kind, name, *parts


@action
def generic_op(
    parser: Parser,
    head: tuple[type[Operation], Token, list[Token] | None, list[Block] | None, Attribute | None],
    regions: list[Region] | None,
    dictionary: DictionaryAttr | None,
    signature: Type,
) -> Operation:
    kind, name, operands, successors, properties = head
    operands = operands or []
    if not isinstance(signature, FunctionType):
        raise parser.error("expected function type", parser.child_offset(3))
    if len(operands) != len(signature.inputs):
        plural = "" if len(operands) == 1 else "s"
        message = f"expected {len(operands)} operand type{plural} but had {len(signature.inputs)}"
        raise parser.error(message, parser.child_offset(3))
    attributes = dict(dictionary.entries) if dictionary else {}
    segments: tuple[int, ...] = ()
    is_lenient = False
    if issubclass(kind, Op):
        is_lenient = parser.context.allow_unregistered and DIALECTS[kind.dialect].keeps_invalid_text
        try:
            attributes, segments = with_properties(kind, properties, attributes)
        except InvalidValueError as error:
            if not is_lenient:
                raise
            parser.warn_of_kept_text(name, str(error))
            kind, is_lenient = unregistered_op(kind.name), False
    if not issubclass(kind, Op):
        attributes = _as_text(dictionary, properties)
    elif successors and not is_lenient and not kind.traits & Trait.TERMINATOR:
        raise parser.error("successors in non-terminator", name)
    values = list(map(parser.resolve, operands, signature.inputs))
    op = kind.create(
        values, signature.results, attributes, regions or (), successors or (), segments
    )
    op.loc = OffsetLoc(parser.source, name.offset)
    if is_lenient:
        parser.may_keep_as_text[op] = name, _as_text(dictionary, properties)
    return op


def _as_text(
    dictionary: DictionaryAttr | None, properties: Attribute | None
) -> dict[str, Attribute]:
    """The attributes of an unregistered op."""
    attributes = dict(dictionary.entries) if dictionary else {}
    if properties is not None:
        attributes[UnregisteredOp.PROPERTIES_KEY] = properties
    return attributes


def with_properties(
    kind: type[Op], properties: Attribute | None, attributes: dict[str, Attribute]
) -> tuple[dict[str, Attribute], tuple[int, ...]]:
    layout = kind.layout
    if properties is not None and not isinstance(properties, DictionaryAttr):
        raise InvalidValueError(
            f"invalid properties {properties} for op {kind.name}: "
            "expected DictionaryAttr to set properties"
        )
    given = dict(properties.entries) if properties else {}
    sizes = None
    if layout.segmented:
        for key in _SEGMENT_KEYS:
            sizes = attributes.pop(key, given.get(key, sizes))
    for key, attribute in attributes.items():
        if key in layout.attributes and (
            message := attribute_error(layout.attributes[key], attribute)
        ):
            raise InvalidValueError(f"'{kind.name}' op {message}")
    inherent = {
        key: layout.attributes[key].constraint.upgrade(value)
        for key, value in given.items()
        if key in layout.attributes
    }
    segments = (0,) * len(layout.operands) if layout.segmented else ()
    if isinstance(sizes, DenseArrayAttr):
        segments = sizes.values
    if sizes is not None and sizes in given.values():
        problem = f"invalid properties {properties} for op {kind.name}"
        if not isinstance(sizes, DenseArrayAttr):
            raise InvalidValueError(f"{problem}: expected DenseI32ArrayAttr for key `value`")
        if len(segments) != len(layout.operands):
            counts = f"{len(segments)} vs {len(layout.operands)}"
            raise InvalidValueError(f"{problem}: size mismatch in attribute conversion: {counts}")
    return layout.stored_defaults | attributes | inherent, segments
