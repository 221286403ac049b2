"""The functions of the C library that compute math ops."""

from __future__ import annotations

from typing import Final

from pyopt.ir import F32, F64, FunctionLike, Operation, Type, Value
from pyopt.ir.symbols import symbol_name
from pyopt.opdef.registry import DIALECTS

_STEMS: Final = {"math.absf": "fabs", "math.powf": "pow"} | {
    f"math.{name}": name
    for name in """acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh erf erfc exp exp2 expm1
    floor fma log log10 log1p log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc""".split()
}
FUNCTIONS: Final[dict[tuple[str, Type], str]] = {
    (name, type_): stem + suffix
    for name, stem in _STEMS.items()
    for type_, suffix in ((F32, "f"), (F64, ""))
}
"""By the name of the op and its type."""

_OPS: Final = {function: key for key, function in FUNCTIONS.items()}


def op_computed_by(function: Operation) -> Operation | None:
    """A detached op on values of its own, if this declares such a function."""
    name, type_ = _OPS.get(symbol_name(function) or "", ("", F64))
    kind = DIALECTS["math"].load().find_op(name) if name else None
    if kind is None or not isinstance(function, FunctionLike):
        return None
    op = kind(*[Value(type_, None, 0) for _ in kind.layout.operands])
    signature = function.signature
    return op if [*signature.inputs, *signature.results] == [*op.operand_types, type_] else None
