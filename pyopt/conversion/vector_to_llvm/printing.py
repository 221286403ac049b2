"""`vector.print` of scalars, strings and punctuation, as calls of MLIR's runtime."""

from __future__ import annotations

from typing import Final

from pyopt import ir
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.dialects.arith.ops import ExtSIOp, ExtUIOp
from pyopt.dialects.llvm.ops.arithmetic import BitcastOp
from pyopt.dialects.vector.ops.printing import PrintOp
from pyopt.ir import Value
from pyopt.rewrite import NoMatch

_FLOATS: Final = (ir.F16, ir.BF16, ir.F32, ir.F64)
# The runtime takes a narrower float as its bits, after LLVM's number for its format.
_FORMAT_NUMBERS: Final = {
    ir.FloatType(name): number
    for first, names in {
        7: "f8E5M2 f8E5M2FNUZ f8E4M3 f8E4M3FN f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4",
        15: "f8E8M0FNU f6E3M2FN f6E2M3FN f4E2M1FN",
    }.items()
    for number, name in enumerate(names.split(), first)
}


def _print_scalar(b: Builder, value: Value, type_: ir.IntegralType | ir.FloatType) -> None:
    if isinstance(type_, ir.FloatType) and type_ in _FORMAT_NUMBERS:
        number = b.number(_FORMAT_NUMBERS[type_], ir.I32)
        b.call_runtime("printApFloat", number, b.resize(value, ir.I64, is_signed=False))
        return
    if isinstance(type_, ir.FloatType):
        bits = b.make(BitcastOp, ir.I16, value) if type_.width == 16 else value
        b.call_runtime(f"print{type_.name.upper()}", bits)
        return
    is_unsigned = type_ is ir.INDEX or type_.signedness == "ui"
    if value.type.width < 64:
        extension = ExtUIOp if is_unsigned or type_.width == 1 else ExtSIOp
        value = b.rewriter.value(extension(value, ir.I64))
    b.call_runtime("printU64" if is_unsigned else "printI64", value)


@lowers(PrintOp)
def print_(op: PrintOp, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    for source, value in zip(op.operands, operands, strict=True):
        type_ = source.type
        if isinstance(type_, ir.VectorType):
            return NoMatch("--convert-vector-to-scf must first break a vector into its elements")
        is_known = type_ in _FLOATS or type_ in _FORMAT_NUMBERS
        if not is_known and not (isinstance(type_, ir.IntegralType) and type_.width <= 64):
            return NoMatch(f"the runtime cannot print '{type_}'")
        _print_scalar(b, value, type_)
    if op.string_literal is not None:
        b.print_text(op.string_literal, "vector_print_str", "printString")
    elif op.punctuation != "no_punctuation":
        b.call_runtime(f"print{op.punctuation.title()}")
    return []
