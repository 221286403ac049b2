"""What the attributes of a function's arguments and result may be."""

from __future__ import annotations

from typing import Final

from pyopt import ir
from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.constraints import ANY_POINTER
from pyopt.opdef.type_constraints import ANY, INTEGER

_UNIT, _TYPE = (ir.UnitAttr, "a unit"), (ir.TypeAttr, "a type")
_NUMBER = ir.IntegerAttr, "an integer"
_POINTERS, _INTEGERS, _ALL = (ANY_POINTER, "pointer"), (INTEGER, "integer"), (ANY, "")

# The kind of each attribute, and of the value that has it.
_RULES: Final = {
    f"llvm.{name}": rule
    for names, rule in {
        "noalias readonly readnone writeonly nest nocapture nofree nonnull": (_UNIT, _POINTERS),
        "sret byval byref elementtype inalloca preallocated": (_TYPE, _POINTERS),
        "align dereferenceable dereferenceable_or_null": (_NUMBER, _POINTERS),
        "signext zeroext": (_UNIT, _INTEGERS),
        "alignstack": (_NUMBER, _ALL),
        "noundef inreg returned": (_UNIT, _ALL),
    }.items()
    for name in names.split()
}
_NOT_FOR_RESULTS: Final = {
    f"llvm.{name}"
    for name in "alignstack allocalign allocptr byref byval inalloca nest nocapture nofree "
    "preallocated readnone readonly returned sret writeonly".split()
}


def parameter_error(type_: ir.Type, extras: ir.DictionaryAttr, is_result: bool) -> str | None:
    for key, value in extras.entries:
        if is_result and key in _NOT_FOR_RESULTS:
            return f'"{key}" is not a valid result attribute'
        if key in _RULES:
            (kind, kind_name), (holders, holder_name) = _RULES[key]
            if not isinstance(value, kind):
                return f'"{key}" should be {kind_name} attribute'
            if types.is_compatible(type_) and not holders.accepts(type_):
                return f'"{key}" attribute attached to non-{holder_name} LLVM type'
    return None
