"""What the operands and results of llvm ops may be."""

from __future__ import annotations

from typing import Any

from pyopt import ir
from pyopt.dialects.llvm import types
from pyopt.opdef import Holds
from pyopt.opdef.type_constraints import (
    ANY,
    BOOL,
    SIGNLESS_INTEGER,
    TypeConstraint,
    any_of,
    exactly,
)

COMPATIBLE = ANY.where("LLVM dialect-compatible type", types.is_outwardly_compatible)
PRIMITIVE = COMPATIBLE.where(
    "primitive LLVM type", lambda t: t is not types.VOID and not isinstance(t, types.FunctionType)
)
FLOAT = ANY.where("floating point LLVM type", types.is_float)
ANY_POINTER = TypeConstraint("LLVM pointer type", types.PointerType)
STRUCT = TypeConstraint("LLVM structure type", types.StructType)
AGGREGATE = ANY.where(
    "LLVM aggregate type", lambda t: isinstance(t, types.StructType | types.ArrayType)
)
NON_AGGREGATE = COMPATIBLE.where(
    "LLVM-compatible non-aggregate type", lambda t: not AGGREGATE.accepts(t)
)
VECTOR = TypeConstraint("LLVM dialect-compatible vector type", ir.VectorType, types.is_vector)
TOKEN = exactly(types.TOKEN, "LLVM token type")


def _has_size(type_: ir.Type) -> bool:
    if isinstance(type_, types.TargetType):
        return type_.may_be_stored
    return not isinstance(type_, types.StructType) or type_.body is not None


LOADABLE = PRIMITIVE.where("LLVM type with size", _has_size)


DEREFERENCES_POINTER = Holds(
    lambda op: op.dereferenceable is None or ANY_POINTER.accepts(op.result.type),
    "expected op to return a single LLVM pointer type",
)


def vector_of(element: TypeConstraint[Any]) -> TypeConstraint[ir.VectorType]:
    description = f"LLVM dialect-compatible vector of {element.description}"
    return VECTOR.where(description, lambda t: element.accepts(t.element_type))


INTEGERS, FLOATS, POINTERS, BOOLS = (
    any_of(scalar, vector_of(scalar)) for scalar in (SIGNLESS_INTEGER, FLOAT, ANY_POINTER, BOOL)
)
