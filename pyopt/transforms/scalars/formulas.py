"""Writes arith and math ops as Python expressions. Ops appear in the order of evaluation."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pyopt.dialects.arith import ops as arith
from pyopt.ir import FloatType, Operation, Type, Value
from pyopt.opdef import Op
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter


def _operator(of_floats: type[Op] | None, of_integers: type[Op]) -> Callable[[Term, Operand], Term]:
    def apply(self: Term, other: Operand) -> Term:
        return self.to(of_floats if of_floats and self.is_float else of_integers, other)

    return apply


class Term:
    """A value. An op takes the fast-math `flags` of its first operand, and passes them on.

    A number as a later operand becomes a constant of the first one's type.
    """

    def __init__(self, rewriter: Rewriter, value: Value, flags: Iterable[str] = ()) -> None:
        self.rewriter = rewriter
        self.value = value
        self.flags = frozenset(flags)

    @property
    def scalar(self) -> Type:
        return self.value.type.scalar  # type: ignore[no-any-return]

    @property
    def is_float(self) -> bool:
        return isinstance(self.scalar, FloatType)

    def with_flags(self, flags: Iterable[str]) -> Term:
        return Term(self.rewriter, self.value, flags)

    def _built(self, op: Operation) -> Term:
        return Term(self.rewriter, self.rewriter.value(op), self.flags)

    def _value(self, operand: Operand) -> Value:
        return (operand if isinstance(operand, Term) else self.number(operand)).value

    def _flags(self, kind: type[Op], is_flagged: bool = True) -> dict[str, frozenset[str]]:
        has_flags = is_flagged and self.flags and "fastmath" in kind.declared_fields
        return {"fastmath": self.flags} if has_flags else {}

    def number(self, number: float, scalar: Type | None = None) -> Term:
        """A constant of this shape."""
        type_ = self.value.type.with_scalar(scalar or self.scalar)
        return Term(self.rewriter, self.rewriter.constant(number, type_), self.flags)

    def numbers(self, *numbers: float) -> list[Term]:
        return [self.number(number) for number in numbers]

    def to(self, kind: type[Op], *others: Operand, flagged: bool = True) -> Term:
        """The op on this term and the others."""
        operands = map(self._value, others)
        return self._built(kind(self.value, *operands, **self._flags(kind, flagged)))

    def cast(self, kind: type[Op], scalar: Type, **attributes: object) -> Term:
        type_ = self.value.type.with_scalar(scalar)
        return self._built(kind(self.value, result=type_, **self._flags(kind), **attributes))

    def test(self, predicate: str, other: Operand, *, flagged: bool = True) -> Term:
        kind = arith.CmpFOp if self.is_float else arith.CmpIOp
        flags = self._flags(kind, flagged)
        return self._built(kind(predicate, self.value, self._value(other), **flags))

    def choose(self, if_true: Term, if_false: Term) -> Term:
        return if_true._built(arith.SelectOp(self.value, if_true.value, if_false.value))

    def __neg__(self) -> Term:
        return self.to(arith.NegFOp)

    __add__ = _operator(arith.AddFOp, arith.AddIOp)
    __sub__ = _operator(arith.SubFOp, arith.SubIOp)
    __mul__ = _operator(arith.MulFOp, arith.MulIOp)
    __truediv__ = _operator(arith.DivFOp, arith.DivSIOp)
    __and__ = _operator(None, arith.AndIOp)
    __or__ = _operator(None, arith.OrIOp)
    __lshift__ = _operator(None, arith.ShLIOp)
    __rshift__ = _operator(None, arith.ShRUIOp)


Operand = Term | float
Formula = Callable[..., Term | NoMatch]
"""Gets an op and a term for each operand. Returns the result, or refuses before it builds."""


def formula_pattern(kind: type[Operation], formula: Formula, has_constants: bool = True) -> Pattern:
    def rewrite(op: Operation, rewriter: Rewriter) -> Outcome:
        if has_constants and not getattr(op.results[0].type, "has_static_shape", True):
            return NoMatch("no constant has a dynamic shape")
        result = formula(op, *[Term(rewriter, value) for value in op.operands])
        return result if isinstance(result, NoMatch) else rewriter.replace(op, result.value)

    return Pattern(rewrite, (kind,), f"Expand{kind.__name__}", 1)
