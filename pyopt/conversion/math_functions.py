"""The functions that `--convert-math-to-funcs` adds.

In their texts, `T` is the type of the result, and `E` that of the last operand.
"""

from __future__ import annotations

import re
from typing import Final

from pyopt.ir import Context, Operation
from pyopt.support.integers import signed_range
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source

# Both powers square the base once for each bit of the exponent.
_SQUARING = """
^loop(%product: T, %square: T, %left: E):
  %bit = arith.andi %left, %one : E
  %has_bit = arith.cmpi ne, %bit, %zero : E
  cf.cond_br %has_bit, ^multiply, ^shift(%product : T)
^multiply:
  %larger = MULTIPLY %product, %square : T
  cf.br ^shift(%larger : T)
^shift(%power: T):
  %rest = arith.shrui %left, %one : E
  %is_done = arith.cmpi eq, %rest, %zero : E
  cf.cond_br %is_done, DONE
^square:
  %squared = MULTIPLY %square, %square : T
  cf.br ^loop(%power, %squared, %rest : T, T, E)
"""

_IPOWI = (
    """(%base: T, %exponent: T) -> T ATTRIBUTES {
  %zero = arith.constant 0 : T
  %one = arith.constant 1 : T
  %minus_one = arith.constant -1 : T
  %is_zeroth = arith.cmpi eq, %exponent, %zero : T
  cf.cond_br %is_zeroth, ^zeroth, ^sign
^zeroth:
  return %one : T
^sign:
  %is_inverse = arith.cmpi sle, %exponent, %zero : T
  cf.cond_br %is_inverse, ^inverse, ^loop(%one, %base, %exponent : T, T, T)
^inverse:
  %is_zero = arith.cmpi eq, %base, %zero : T
  cf.cond_br %is_zero, ^of_zero, ^not_zero
^of_zero:
  %undefined = arith.divsi %one, %zero : T
  return %undefined : T
^not_zero:
  %is_one = arith.cmpi eq, %base, %one : T
  cf.cond_br %is_one, ^of_one, ^not_one
^of_one:
  return %one : T
^not_one:
  %is_minus_one = arith.cmpi eq, %base, %minus_one : T
  cf.cond_br %is_minus_one, ^of_minus_one, ^fraction
^of_minus_one:
  %parity = arith.andi %exponent, %one : T
  %is_odd = arith.cmpi ne, %parity, %zero : T
  cf.cond_br %is_odd, ^odd, ^even
^odd:
  return %minus_one : T
^even:
  return %one : T
^fraction:
  return %zero : T
"""
    + _SQUARING.replace("MULTIPLY", "arith.muli").replace(
        "DONE", "^done, ^square\n^done:\n  return %power : T"
    )
    + "}"
)

# The least exponent has no negation, so it is one more factor than the greatest.
_FPOWI = (
    """(%base: T, %exponent: E) -> T ATTRIBUTES {
  %unit = arith.constant 1.0 : T
  %zero = arith.constant 0 : E
  %one = arith.constant 1 : E
  %least = arith.constant LEAST : E
  %greatest = arith.constant GREATEST : E
  %is_zeroth = arith.cmpi eq, %exponent, %zero : E
  cf.cond_br %is_zeroth, ^zeroth, ^sign
^zeroth:
  return %unit : T
^sign:
  %is_inverse = arith.cmpi sle, %exponent, %zero : E
  %is_least = arith.cmpi eq, %exponent, %least : E
  %negated = arith.subi %zero, %exponent : E
  %size = arith.select %is_inverse, %negated, %exponent : E
  %count = arith.select %is_least, %greatest, %size : E
  cf.br ^loop(%unit, %base, %count : T, T, E)
"""
    + _SQUARING.replace("MULTIPLY", "arith.mulf").replace("DONE", "^done(%power : T), ^square")
    + """
^done(%almost: T):
  cf.cond_br %is_least, ^last_factor, ^complete(%almost : T)
^last_factor:
  %full = arith.mulf %almost, %base : T
  cf.br ^complete(%full : T)
^complete(%whole: T):
  cf.cond_br %is_inverse, ^invert, ^end(%whole : T)
^invert:
  %inverse = arith.divf %unit, %whole : T
  cf.br ^end(%inverse : T)
^end(%result: T):
  return %result : T
}"""
)

_CTLZ = """(%bits: T) -> T ATTRIBUTES {
  %all = arith.constant WIDTH : T
  %zero = arith.constant 0 : T
  %is_zero = arith.cmpi eq, %bits, %zero : T
  %result = scf.if %is_zero -> T {
    scf.yield %all : T
  } else {
    %step = arith.constant 1 : index
    %one = arith.constant 1 : T
    %width = arith.constant WIDTH : index
    %none = arith.constant 0 : T
    %last:2 = scf.for %i = %step to %width step %step
        iter_args(%rest = %bits, %count = %none) -> (T, T) {
      %is_found = arith.cmpi slt, %rest, %zero : T
      %next:2 = scf.if %is_found -> (T, T) {
        scf.yield %rest, %count : T, T
      } else {
        %more = arith.addi %count, %one : T
        %shifted = arith.shli %rest, %one : T
        scf.yield %shifted, %more : T, T
      }
      scf.yield %next#0, %next#1 : T, T
    }
    scf.yield %last#1 : T
  }
  return %result : T
}"""

_TEXTS: Final = {"math.ipowi": _IPOWI, "math.fpowi": _FPOWI, "math.ctlz": _CTLZ}


def name_for(op: Operation) -> str:
    types = dict.fromkeys(map(str, op.operand_types))
    return "_".join(["__mlir", *op.name.split("."), *types])


def definition_for(op: Operation) -> Operation:
    last = op.operands[-1].type
    least, greatest = signed_range(last.width)
    words = {
        "T": op.results[0].type,
        "E": last,
        "WIDTH": last.width,
        "LEAST": least,
        "GREATEST": greatest,
        "ATTRIBUTES": "attributes {llvm.linkage = #llvm.linkage<linkonce_odr>}",
    }
    body = re.sub(r"\b[A-Z]+\b", lambda word: str(words[word[0]]), _TEXTS[op.name])
    source = Source(f"func.func private @{name_for(op)}{body}", "<generated>")
    function = parse_source(source, Context(allow_unregistered=True)).children()[0]
    for inner in function.walk():
        inner.loc = op.loc
        for block in [block for region in inner.regions for block in region.blocks]:
            for argument in block.arguments:
                argument.location = op.loc
    return function
