"""Rewrites math ops as calls: of the C library, or of functions that it adds to the module."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from pyopt.conversion import math_functions
from pyopt.conversion.driver import Legality, Target, convert
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.func.ops import CallOp, FuncOp
from pyopt.dialects.math import ops as math
from pyopt.dialects.math.libm import FUNCTIONS
from pyopt.dialects.vector.builders import extract_op, insert_op
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    INDEX,
    UNIT,
    FunctionType,
    Operation,
    SymbolRefAttr,
    SymbolTables,
    VectorType,
)
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.opdef.registry import DIALECTS
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter

_OTHER_PASSES: dict[type[Operation], str] = {
    math.IPowIOp: "--convert-math-to-funcs",
    math.ClampFOp: "--math-expand-ops",
}


def _by_elements(op: Operation, rewriter: Rewriter) -> Outcome:
    type_ = op.results[0].type
    if not isinstance(type_, VectorType) or any(type_.scalable):
        return NoMatch("the op is not on vectors of a fixed size")
    result = rewriter.constant(0, type_)
    for position in product(*map(range, type_.shape)):
        elements = [rewriter.value(extract_op(value, *position)) for value in op.operands]
        element = rewriter.value(op.rebuilt(elements, [type_.scalar]))
        result = rewriter.value(insert_op(element, result, *position))
    return rewriter.replace(op, result)


class _Calls:
    """Calls functions, adding each to the symbol table when it is first needed."""

    def __init__(self, at_start: bool) -> None:
        self.at_start = at_start
        self.symbols = SymbolTables()

    def replace(
        self, rewriter: Rewriter, op: Operation, name: str, build: Callable[[], Operation]
    ) -> Outcome:
        table = nearest_symbol_table(op)
        if table is None:
            return NoMatch("no symbol table is around the op")
        symbols, body = self.symbols.symbols(table), table.regions[0].entry
        if name not in symbols:
            symbols[name] = body.insert(build(), body.first if self.at_start else None)
        elif getattr(symbols[name], "signature", None) is not _signature(op):
            return NoMatch(f"@{name} is not a function of the type {_signature(op)}")
        return rewriter.replace(op, CallOp(SymbolRefAttr(name), op.operands, op.result_types))


def _signature(op: Operation) -> FunctionType:
    return FunctionType(op.operand_types, op.result_types)


def convert_to_libm(root: Operation) -> None:
    calls = _Calls(at_start=True)

    def lower(op: Operation, rewriter: Rewriter) -> Outcome:
        type_ = op.results[0].type
        if (op.name, F32) not in FUNCTIONS or type_.scalar not in (F16, BF16, F32, F64):
            other = _OTHER_PASSES.get(type(op), "--convert-math-to-llvm")
            return NoMatch(f"the C library has no such function; run {other} first")
        if type_ is not type_.scalar:
            return _by_elements(op, rewriter)
        if type_ in (F16, BF16):
            wide = [rewriter.value(arith.ExtFOp(value, F32)) for value in op.operands]
            return rewriter.replace(
                op, arith.TruncFOp(rewriter.value(op.rebuilt(wide, [F32])), type_)
            )
        name = FUNCTIONS[op.name, type_]
        return calls.replace(rewriter, op, name, lambda: _declaration(name, op))

    rules = dict.fromkeys(("arith", "builtin", "func", "vector"), True) | {"math": False}
    kinds = tuple(DIALECTS["math"].load().all_ops())
    convert(root, Target(rules), [Pattern(lower, kinds, "ScalarOpToLibmCall", 1)])


def _declaration(name: str, op: Operation) -> Operation:
    function = FuncOp(name, _signature(op), "private")
    function.attributes["llvm.readnone"] = UNIT
    return function


def convert_to_functions(root: Operation, least_exponent_width: int, with_ctlz: bool) -> None:
    calls = _Calls(at_start=False)

    def lower(op: Operation, rewriter: Rewriter) -> Outcome:
        type_ = op.results[0].type
        if type_ is not type_.scalar:
            return _by_elements(op, rewriter)
        name = math_functions.name_for(op)
        return calls.replace(rewriter, op, name, lambda: math_functions.definition_for(op))

    def stays(op: Operation) -> bool:
        integer = op.operands[-1].type.scalar
        # Each body needs the constant 1, and that of `fpowi` always shifts by it.
        least_width = max(least_exponent_width, 2) if isinstance(op, math.FPowIOp) else 1
        return integer.width < least_width or integer is INDEX  # Its width is not yet known.

    kinds = (math.IPowIOp, math.FPowIOp, *[math.CountLeadingZerosOp] * with_ctlz)
    rules: dict[str, Legality] = dict.fromkeys(("arith", "cf", "func", "scf", "vector"), True)
    rules |= {kind.name: stays for kind in kinds}
    convert(root, Target(rules), [Pattern(lower, kinds, "MathToFunctionCall", 1)])
