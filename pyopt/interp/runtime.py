"""The functions of LLVM's runner libraries, which test programs declare without a body."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Sequence
from typing import Final

import numpy as np

from pyopt.interp.machine import Held, Machine, Outside
from pyopt.interp.printing import NUMBER, PUNCTUATION, Printout, memref_layout
from pyopt.interp.values import Array, MemRef, row_major
from pyopt.ir import (
    F64,
    I64,
    INDEX,
    ComplexType,
    FloatType,
    FunctionLike,
    IntegerType,
    Operation,
    ShapedType,
    Type,
)
from pyopt.ir.symbols import symbol_name

_SCALARS: Final[dict[str, Type]] = {
    **{name.upper(): FloatType(name) for name in ("f16", "bf16", "f32", "f64")},
    **{f"I{width}": IntegerType(width) for width in (8, 16, 32, 64)},
    **{f"C{width}": ComplexType(FloatType(f"f{width}")) for width in (32, 64)},
    "Ind": INDEX,
}
_NUMBER_PRINTERS: Final = {
    **{f"print{name}": _SCALARS[name] for name in ("F16", "BF16", "F32", "F64", "I64")},
    "printU64": INDEX,
}
_MARK_PRINTERS: Final = {f"print{name.title()}": text for name, text in PUNCTUATION.items()}
_MEMREF_PRINTER: Final = re.compile(r"printMemref(Shape|\dd)?(\w+)")
_ADDRESS: Final = 0x10000


def _name(function: Operation) -> str:
    return (symbol_name(function) or "").removeprefix("_mlir_ciface_")


def _header(held: Held, type_: ShapedType, shows_layout: bool) -> str:
    """A tensor counts as the packed memref that bufferization would make of it."""
    sizes = list(held.shape)
    is_own = shows_layout and isinstance(held, MemRef)
    offset, strides = (held.offset, list(held.strides)) if is_own else (0, row_major(sizes))
    return (
        f"{'Unranked ' * (not type_.has_rank)}Memref base@ = {_ADDRESS:#x} rank = {len(sizes)} "
        f"offset = {offset} sizes = {sizes} strides = {strides}"
    )


def printout_of(
    function: Operation, arguments: Sequence[Held], shows_layout: bool = True
) -> Printout | None:
    """What a call prints; None unless the function has a printer's name and signature."""
    if not isinstance(function, FunctionLike) or function.signature.results:
        return None
    name, takes = _name(function), function.signature.inputs
    if name in _MARK_PRINTERS and not takes:
        return Printout(_MARK_PRINTERS[name])
    if len(takes) != 1:
        return None
    (held,), (type_,), wanted = arguments, takes, _NUMBER_PRINTERS.get(name)
    if wanted and (type_ is wanted or {type_, wanted} == {I64, INDEX}):
        return Printout(NUMBER, (held, wanted))
    match = _MEMREF_PRINTER.fullmatch(name)
    if not match or not isinstance(type_, ShapedType) or type_.scalar is not _SCALARS.get(match[2]):
        return None
    header = _header(held, type_, shows_layout)
    if match[1] == "Shape":
        return Printout(header + "\n")
    contents = held.read() if isinstance(held, MemRef) else held
    layout = f"{header} data = \n{memref_layout(held.shape)}\n"
    return Printout(layout, (contents, type_.scalar), as_characters=match[2] == "I8")


class Runtime(Outside):
    """Prints and tells the time, as `mlir-runner` does when it is given its libraries."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write

    def print(self, printout: Printout) -> None:
        self._write(printout.text())

    def call(self, machine: Machine, function: Operation, arguments: Sequence[Held]) -> list[Held]:
        if printout := printout_of(function, arguments):
            machine.print(printout)
            return []
        if isinstance(function, FunctionLike):
            signature = function.signature
            called = _name(function), [*signature.inputs], [*signature.results]
            if called == ("rtclock", [], [F64]):
                return [Array(np.float64(time.time()))]
            if called == ("nanoTime", [], [I64]):
                return [Array(np.int64(time.time_ns()))]
            if called == ("printFlops", [F64], []):
                sys.stderr.write(f"{arguments[0].data / 1e9:f} GFLOPS\n")
                return []
        return super().call(machine, function, arguments)
