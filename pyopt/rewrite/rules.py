"""Folds written as rows: `Rule(made_by(SubIOp, x, y), y, gives=x)`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyopt.ir import DenseElementsAttr, FloatAttr, IntegerAttr, Operation, ShapedType, Trait, Value
from pyopt.rewrite.folding import FoldResult

Bindings = dict["Var", Value]


def scalar_constant(value: Value) -> IntegerAttr | FloatAttr | None:
    """The number that a value is, or is a splat of."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr):
        return constant.splat_value
    return constant if isinstance(constant, IntegerAttr | FloatAttr) else None


class Matcher:
    def matches(self, value: Value, bound: Bindings) -> bool:
        raise NotImplementedError


class Var(Matcher):
    """Any value. Where a variable is repeated, so must the value be."""

    def matches(self, value: Value, bound: Bindings) -> bool:
        return bound.setdefault(self, value) is value


class Constant(Matcher):
    """A scalar or splat constant that passes a test."""

    def __init__(self, test: Callable[[Any], bool]) -> None:
        self.test = test

    def matches(self, value: Value, bound: Bindings) -> bool:
        constant = scalar_constant(value)
        return constant is not None and self.test(constant)


class _MadeBy(Matcher):
    def __init__(self, kind: type[Operation], operands: list[Matcher]) -> None:
        self.kind = kind
        self.operands = operands

    def matches(self, value: Value, bound: Bindings) -> bool:
        op = value.op
        return isinstance(op, self.kind) and _all_match(self.operands, op, bound)


def _as_matcher(item: Matcher | float) -> Matcher:
    """An int matches that integer at any width, so -1 is all ones; a float matches to the bit."""
    if isinstance(item, Matcher):
        return item
    if isinstance(item, int):
        return Constant(lambda c: isinstance(c, IntegerAttr) and c.value == c.type.wrap(item))
    return Constant(lambda c: isinstance(c, FloatAttr) and repr(c.value) == repr(item))


def _all_match(matchers: list[Matcher], op: Operation, bound: Bindings) -> bool:
    for matcher, operand in zip(matchers, op.operands, strict=False):
        if not matcher.matches(operand, bound):
            return False
    return True


def made_by(kind: type[Operation], *operands: Matcher | float) -> Matcher:
    """A result of such an op, whose first operands match."""
    return _MadeBy(kind, [_as_matcher(operand) for operand in operands])


class Rule:
    """A fold of an op whose operands match, in this order, and for which `when(op)` holds."""

    def __init__(
        self,
        *operands: Matcher | float,
        gives: Var | int,
        when: Callable[[Any], bool] | None = None,
    ) -> None:
        self.operands = [_as_matcher(operand) for operand in operands]
        self.gives = gives
        self.when = when
        # Most rules fail on what made one operand, which is quick to see.
        matchers = list(enumerate(self.operands))
        self._makers = [(at, m.kind) for at, m in matchers if isinstance(m, _MadeBy)]
        self._constants = [at for at, m in matchers if isinstance(m, Constant)]

    def __call__(self, op: Operation) -> FoldResult:
        for position, kind in self._makers:
            if not isinstance(op.operands[position].op, kind):
                return None
        for position in self._constants:
            maker = op.operands[position].op
            if maker is None or not maker.traits & Trait.CONSTANT:
                return None
        bound: Bindings = {}
        if not _all_match(self.operands, op, bound) or (self.when and not self.when(op)):
            return None
        wanted = op.results[0].type
        if isinstance(self.gives, Var):
            return bound[self.gives] if bound[self.gives].type is wanted else None
        return (
            None if isinstance(wanted, ShapedType) and not wanted.has_static_shape else self.gives
        )
