"""The folds of the complex dialect. Those that hold only for exact numbers need fast-math flags."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects.complex import ops
from pyopt.dialects.complex.ops import AddOp, SubOp
from pyopt.ir import FloatAttr, Value
from pyopt.rewrite import FoldResult, Rule, Term, Var, add_folds, fold

x, y = Var(), Var()


@fold(ops.ReOp, ops.ImOp)
def known_part(op: ops.ReOp | ops.ImOp) -> FoldResult:
    source, part = op.complex.op, int(isinstance(op, ops.ImOp))
    if isinstance(source, ops.ConstantOp):
        return source.value[part]
    return source.operands[part] if isinstance(source, ops.CreateOp) else None


def _allows(*flags: str) -> Callable[[ops.BinaryOp | ops.UnaryOp], bool]:
    return lambda op: op.fastmath.issuperset(flags)


def _is(value: Value, real: float, imaginary: float, any_zero: bool) -> bool:
    constant = value.defined_by(ops.ConstantOp)
    return constant is not None and all(
        isinstance(part, FloatAttr)
        and (
            part is FloatAttr(wanted, part.type)
            or (any_zero and wanted == 0 and part.type.format.is_zero(part.bits))
        )
        for part, wanted in zip(constant.value, (real, imaginary), strict=True)
    )


def _neutral_zero(zero: float) -> Rule:
    """The other zero would change the sign of a zero part."""
    return Rule(x, gives=x, when=lambda op: _is(op.rhs, zero, zero, "nsz" in op.fastmath))


# The zero part multiplies the other operand's parts, which matters for infinities and for -0.
_NEUTRAL_ONE = Rule(
    x, gives=x, when=lambda op: _allows("nnan", "nsz")(op) and _is(op.rhs, 1.0, 0.0, True)
)
_REASSOCIATES = _allows("reassoc")

add_folds(
    {
        ops.CreateOp: (Rule(Term(ops.ReOp, x), Term(ops.ImOp, x), gives=x),),
        ops.BitcastOp: (Rule(x, gives=x),),
        ops.NegOp: (Rule(Term(ops.NegOp, x), gives=x),),
        ops.ConjOp: (Rule(Term(ops.ConjOp, x), gives=x),),
        AddOp: (
            Rule(Term(SubOp, x, y), y, gives=x, when=_REASSOCIATES),
            Rule(y, Term(SubOp, x, y), gives=x, when=_REASSOCIATES),
            _neutral_zero(-0.0),
        ),
        SubOp: (Rule(Term(AddOp, x, y), y, gives=x, when=_REASSOCIATES), _neutral_zero(0.0)),
        ops.MulOp: (_NEUTRAL_ONE,),
        ops.DivOp: (_NEUTRAL_ONE,),
        ops.ExpOp: (Rule(Term(ops.LogOp, x), gives=x, when=_REASSOCIATES),),
        ops.LogOp: (Rule(Term(ops.ExpOp, x), gives=x, when=_REASSOCIATES),),
    }
)
