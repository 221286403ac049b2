"""Which formula each complex op gets."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from pyopt.conversion.complex_to_standard import arithmetic, functions
from pyopt.conversion.complex_to_standard.parts import magnitude, parts
from pyopt.conversion.driver import Converter, Target, conversion, convert
from pyopt.dialects.complex import ops as complex_
from pyopt.ir import Operation, Value
from pyopt.rewrite import NoMatch
from pyopt.transforms.scalars.formulas import Term

_FORMULAS: Final[dict[type[Operation], Callable[..., Term]]] = {
    complex_.AbsOp: lambda z: magnitude(*parts(z)),
    complex_.AddOp: partial(arithmetic.by_parts, Term.__add__),
    complex_.SubOp: partial(arithmetic.by_parts, Term.__sub__),
    complex_.MulOp: arithmetic.multiply,
    complex_.EqualOp: partial(arithmetic.compare, "oeq", Term.__and__),
    complex_.NotEqualOp: partial(arithmetic.compare, "une", lambda a, b: a | b),
    complex_.NegOp: arithmetic.negate,
    complex_.ConjOp: partial(arithmetic.negate, both=False),
    complex_.SignOp: arithmetic.sign,
    complex_.PowiOp: arithmetic.to_integer_power,
    complex_.AngleOp: functions.angle,
    complex_.Atan2Op: functions.arctangent,
    complex_.SinOp: functions.sine,
    complex_.CosOp: partial(functions.sine, is_cosine=True),
    complex_.TanOp: functions.tangent,
    complex_.TanhOp: partial(functions.tangent, is_hyperbolic=True),
    complex_.ExpOp: functions.exponential,
    complex_.Expm1Op: functions.exponential_minus_one,
    complex_.LogOp: functions.logarithm,
    complex_.Log1pOp: functions.logarithm_of_one_plus,
    complex_.SqrtOp: functions.square_root,
    complex_.RsqrtOp: functions.inverse_square_root,
    complex_.PowOp: functions.power,
}
_PLAIN: Final = (
    *(complex_.AddOp, complex_.SubOp, complex_.MulOp, complex_.NegOp, complex_.ConjOp),
    *(complex_.EqualOp, complex_.NotEqualOp, complex_.AngleOp, complex_.SinOp, complex_.CosOp),
)
_KEPT: Final = ("arith", "math", "complex.create", "complex.re", "complex.im")


def has_formula(op: Operation) -> bool:
    return type(op) in _FORMULAS or isinstance(op, complex_.DivOp)


def convert_complex_to_standard(root: Operation, scales_division: bool) -> None:
    quotient = arithmetic.scaled_quotient if scales_division else arithmetic.quotient
    formulas = _FORMULAS | {complex_.DivOp: partial(arithmetic.divide, quotient)}

    @conversion(*formulas, label="ComplexToStandard")
    def lower(op: Operation, operands: list[Value], converter: Converter) -> Value | NoMatch:
        part = operands[0].type.element_type
        if type(op) not in _PLAIN and part.format.specials == "finite":
            return NoMatch(f"its formula needs an infinity or a NaN, and '{part}' has neither")
        flags = getattr(op, "fastmath", None) or ()
        return formulas[type(op)](*[Term(converter, value, flags) for value in operands]).value

    convert(root, Target(dict.fromkeys(_KEPT, True)), [lower])
