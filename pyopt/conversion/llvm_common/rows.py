"""Elementwise ops: the table of those that become one llvm op, and vectors of several rows."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from itertools import product
from typing import Any, Final

from pyopt import ir
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.dialects.llvm import types as llvm
from pyopt.dialects.llvm.ops.arithmetic import CompareOp, SelectOp
from pyopt.dialects.llvm.ops.intrinsics import intrinsic
from pyopt.ir import Attribute, Operation, Type, Value
from pyopt.opdef import EnumAttr, Op
from pyopt.rewrite import NoMatch

Row = type[Op] | str
"""An llvm op, or the name of an intrinsic."""

_ROWS: Final[dict[type[Operation], Row]] = {}
_FLAGS: Final = {"fastmath": "fastmath", "overflowFlags": "overflow"}


def row_positions(type_: Type) -> list[tuple[int, ...]]:
    """Where the vectors are in nested arrays."""
    shape = []
    while isinstance(type_, llvm.ArrayType):
        shape.append(range(type_.size))
        type_ = type_.element_type
    return list(product(*shape))


def by_rows(
    b: Builder, op: Operation, operands: list[Value], build: Callable[..., Value]
) -> Value | NoMatch:
    """Apply `build` to the result's type and the operands; or, for arrays, to each row."""
    type_ = b.types.of(op.results[0].type)
    if not isinstance(operands[0].type, llvm.ArrayType):
        return build(type_, *operands)
    result = b.poison(type_)
    for position in row_positions(type_):
        rows = [b.extract(operand, *position) for operand in operands]
        result = b.insert(result, build(llvm.member_type(type_, position), *rows), *position)
    return result


def annotated_like(op: Op, value: Value, *others: str) -> Value:
    """The value, whose op now has the discardable attributes of `op`, and any `others` named."""
    assert value.op is not None
    value.op.attributes.update(op.discardable_attributes)
    value.op.attributes.update({key: op.attributes[key] for key in others if key in op.attributes})
    return value


def float_refusal(op: Operation) -> NoMatch | None:
    """A narrow float is stored as an integer, with which LLVM would compute something else."""
    for value in (*op.operands, *op.results):
        if isinstance(scalar := value.type.scalar, ir.FloatType) and not llvm.is_float(scalar):
            return NoMatch(f"LLVM has no arithmetic on '{scalar}'")
    return None


@cache
def _as_llvm(kind: type[Op], key: str, attribute: Attribute) -> tuple[str, Attribute | None]:
    """An arith op's flags, as those of an llvm op if it has such."""
    field = kind.layout.fields.get(_FLAGS[key])
    if field is None or not isinstance(attribute, EnumAttr):
        return key, attribute
    return field.key, field.to_attribute(attribute.value)


def build_row(b: Builder, op: Operation, type_: Type, *operands: Value) -> Value:
    """The op's row, with its attributes."""
    row = _ROWS[type(op)]
    kind: Any = intrinsic(row) if isinstance(row, str) else row
    attributes: dict[str, Any] = dict(kind.layout.stored_defaults)
    for key, attribute in op.attributes.items():
        if issubclass(kind, CompareOp) and key not in ("predicate", *_FLAGS):
            continue  # As in mlir-opt.
        name, value = _as_llvm(kind, key, attribute) if key in _FLAGS else (key, attribute)
        attributes[name] = value
    return b.raw(kind, list(operands), type_, attributes)


def one_to_one(op: Operation, operands: list[Value], b: Builder) -> Value | NoMatch:
    refusal = None if _ROWS[type(op)] is SelectOp else float_refusal(op)
    if refusal is None and not isinstance(operands[0].type, llvm.ArrayType):
        return build_row(b, op, b.types.of(op.results[0].type), *operands)
    return refusal or by_rows(b, op, operands, lambda *parts: build_row(b, op, *parts))


def add_rows(table: Mapping[type[Operation], Row], *, is_whole: bool = True) -> None:
    """Unless a row `is_whole`, the op needs a lowering of its own, which may call `one_to_one`."""
    _ROWS.update(table)
    if is_whole:
        lowers(*table)(one_to_one)
