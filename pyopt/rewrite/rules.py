"""Rewrites written as rows: a `Rule` is a fold, and `rewrite_rule` makes a pattern that builds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pyopt.ir import DenseElementsAttr, FloatAttr, IntegerAttr, ShapedType, Trait
from pyopt.ir.core import Operation, Value
from pyopt.opdef import Op
from pyopt.rewrite.folding import FoldResult
from pyopt.rewrite.patterns import NoMatch, Outcome, Pattern, canonicalization
from pyopt.rewrite.rewriter import Rewriter

Bindings = dict["Var", Any]


def scalar_constant(value: Value) -> IntegerAttr | FloatAttr | None:
    """The number that a value is, or is a splat of."""
    constant = value.constant
    if isinstance(constant, DenseElementsAttr):
        return constant.splat_value
    return constant if isinstance(constant, (IntegerAttr, FloatAttr)) else None


class Matcher:
    def matches(self, value: Value, bound: Bindings) -> bool:
        raise NotImplementedError


class Var(Matcher):
    """Any value, or any setting of a field. Where a variable is repeated, so must that be."""

    def matches(self, value: Value, bound: Bindings) -> bool:
        return bound.setdefault(self, value) is value

    def __str__(self) -> str:
        return "_"


class Constant(Matcher):
    """A scalar or splat constant that passes a test."""

    def __init__(self, test: Callable[[Any], bool], text: str = "constant") -> None:
        self.test = test
        self.text = text

    def matches(self, value: Value, bound: Bindings) -> bool:
        constant = scalar_constant(value)
        return constant is not None and self.test(constant)

    def __str__(self) -> str:
        return self.text


def _as_matcher(item: Matcher | float) -> Matcher:
    """An int matches that integer at any width, so -1 is all ones; a float matches to the bit."""
    if isinstance(item, Matcher):
        return item
    text = repr(item)
    if isinstance(item, int):
        return Constant(lambda c: isinstance(c, IntegerAttr) and c.value == c.type.wrap(item), text)
    return Constant(lambda c: isinstance(c, FloatAttr) and repr(c.value) == text, text)


class Of:
    """A function of what some variables stand for: a rule's condition, or a field's new setting."""

    def __init__(self, function: Callable[..., object], *variables: Var) -> None:
        self.function = function
        self.variables = variables

    def evaluate(self, bound: Bindings) -> object:
        return self.function(*[bound[variable] for variable in self.variables])


def _setting(item: object, bound: Bindings) -> object:
    if isinstance(item, Of):
        return item.evaluate(bound)
    return bound[item] if isinstance(item, Var) else item


class Term(Matcher):
    """An op with these first operands and these named fields: one to match, or one to build."""

    def __init__(self, kind: type[Operation], *operands: Matcher | float, **fields: object) -> None:
        self.kind = kind
        self.operands = [_as_matcher(operand) for operand in operands]
        self.fields = fields
        # Most rules fail on what made one operand, which is quick to see.
        matchers = list(enumerate(self.operands))
        self._makers = [(at, m.kind) for at, m in matchers if isinstance(m, Term)]
        self._constants = [at for at, m in matchers if isinstance(m, Constant)]

    def matches(self, value: Value, bound: Bindings) -> bool:
        op = value.op
        return isinstance(op, self.kind) and self.describes(op, bound)

    def describes(self, op: Operation, bound: Bindings) -> bool:
        operands = op.operands
        for position, kind in self._makers:
            operand: Value = operands[position]
            if not isinstance(operand.op, kind):
                return False
        for position in self._constants:
            maker: Operation | None = operands[position].op
            if maker is None or maker.operands or not maker.traits & Trait.CONSTANT:
                return False
        for position, matcher in enumerate(self.operands):
            if not matcher.matches(operands[position], bound):
                return False
        for name, wanted in self.fields.items():
            found = getattr(op, name)
            if found != (bound.setdefault(wanted, found) if isinstance(wanted, Var) else wanted):
                return False
        return True

    def build(self, bound: Bindings, rewriter: Rewriter, like: Operation | None = None) -> Op:
        """The op, with the result types of `like`, or else those that it infers."""
        kind = self.kind
        assert issubclass(kind, Op)
        given = {name: _setting(item, bound) for name, item in self.fields.items()}
        for field, item in zip(kind.layout.operands, self.operands, strict=False):
            if isinstance(item, Term):
                given[field.name] = rewriter.value(item.build(bound, rewriter))
            else:
                given[field.name] = _setting(item, bound)
        if like is not None:
            given |= zip([f.name for f in kind.layout.results], like.result_types, strict=True)
        return kind(**given)

    def __str__(self) -> str:
        fixed = [f"{key}={item}" for key, item in self.fields.items() if not isinstance(item, Var)]
        return f"{self.kind.name}({', '.join([*map(str, self.operands), *fixed])})"


def terms(*kinds: type[Operation]) -> list[Callable[..., Term]]:
    """A function for each kind, so that a rule reads `xor(extend(x), y)`."""
    return [partial(Term, kind) for kind in kinds]


class Rule:
    """A fold of an op whose operands match, in this order, and for which `when(op)` holds."""

    def __init__(
        self,
        *operands: Matcher | float,
        gives: Var | int,
        when: Callable[[Any], bool] | None = None,
    ) -> None:
        self.term = Term(Operation, *operands)
        self.gives = gives
        self.when = when

    def __call__(self, op: Operation) -> FoldResult:
        bound: Bindings = {}
        if not self.term.describes(op, bound) or (self.when and not self.when(op)):
            return None
        wanted = op.results[0].type
        if isinstance(self.gives, Var):
            value: Value = bound[self.gives]
            return value if value.type is wanted else None
        return (
            None if isinstance(wanted, ShapedType) and not wanted.has_static_shape else self.gives
        )


def rewrite_rule(
    label: str, term: Term, *, gives: Term | Var, unless: Sequence[tuple[Of, str]] = ()
) -> Pattern:
    """A canonicalization from one term to another. Each of `unless` refuses, with its reason."""
    mismatch = NoMatch(f"the op is not {term}")

    def rewrite(op: Operation, rewriter: Rewriter) -> Outcome:
        bound: Bindings = {}
        if not term.describes(op, bound):
            return mismatch
        if any(operand.op is op for operand in op.operands):
            return NoMatch("the op uses its own result")
        for condition, reason in unless:
            if condition.evaluate(bound):
                return NoMatch(reason)
        new = bound[gives] if isinstance(gives, Var) else gives.build(bound, rewriter, op)
        return rewriter.replace(op, new)

    return canonicalization(term.kind, label=label)(rewrite)
