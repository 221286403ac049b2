"""Builds any op from its name and the parts of its generic form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pyopt.api.text import parse_attribute, parse_type
from pyopt.ir import Attribute, Block, Operation, Region, Type, Value
from pyopt.opdef import Op, find_op
from pyopt.opdef.registry import load_dialect
from pyopt.opdef.rules import KnownTypes
from pyopt.support.diagnostics import InvalidValueError, error_at


def op_kind(name: str) -> type[Op]:
    kind = find_op(name)
    if kind is None:
        dialect = load_dialect(name.partition(".")[0])
        hint = dialect.advice_on_op(name) if dialect else None
        raise error_at(None, f"there is no op '{name}'" + (f"; {hint}" if hint else ""))
    return kind


def _infer_results(op: Op) -> None:
    fields = op.layout.operands
    known: KnownTypes = {field.name: [v.type for v in field.parts(op)] for field in fields}
    try:
        op.infer_types(known, op.attributes)
        op.add_results(known)
    except (TypeError, LookupError, AttributeError) as error:
        # Inference takes the op to be well formed, which nothing has checked yet.
        op.erase()
        raise op.error("cannot infer its result types from these operands; give them") from error


def _with_implied_body(
    kind: Any, groups: list[list[Value]], types: list[Type] | None, given: dict[str, Attribute]
) -> Operation:
    """A named linalg op, such as `linalg.matmul`."""
    inputs, outputs = groups
    if len(inputs) + len(outputs) != (count := kind.operand_count(given)):
        raise error_at(None, f"'{kind.name}' takes {count} operands")
    try:
        op: Operation = kind.build(inputs, outputs, kind.layout.stored_defaults | given, types)
    except InvalidValueError as error:
        raise error_at(None, f"'{kind.name}' op {error}") from None
    return op


def build(
    name: str,
    operands: Sequence[Value | Sequence[Value]] = (),
    result_types: Sequence[Type | str] | None = None,
    attributes: Mapping[str, Attribute | str] | None = None,
    *,
    regions: Sequence[Region] = (),
    successors: Sequence[Block] = (),
) -> Operation:
    """A new op that is in no block. A string stands for the type or attribute that it spells.

    An op with several lists of operands takes one item for each: `[[lhs, rhs], [output]]`.
    """
    kind = op_kind(name)
    groups = [[item] if isinstance(item, Value) else list(item) for item in operands]
    layout = kind.layout
    if layout.segmented and len(groups) != len(layout.operands):
        fields = ", ".join(field.name for field in layout.operands)
        raise error_at(None, f"'{name}' takes one item of operands for each of: {fields}")
    given = {
        key: parse_attribute(value) if isinstance(value, str) else value
        for key, value in (attributes or {}).items()
    }
    types = [parse_type(type_) if isinstance(type_, str) else type_ for type_ in result_types or ()]
    if not regions and hasattr(kind, "body_builder"):
        return _with_implied_body(kind, groups, None if result_types is None else types, given)
    op = kind.create(
        [value for group in groups for value in group],
        types,
        layout.stored_defaults | given,
        list(regions) or [Region() for field in layout.regions if field.arity == "one"],
        successors,
        tuple(map(len, groups)) if layout.segmented else (),
    )
    if result_types is None:
        _infer_results(op)
    return op
