"""Constant bounds on indices and sizes, found from the ops that compute them.

Index arithmetic is taken not to overflow, as in the affine dialect. A fact that involves an
induction variable holds where that variable is in scope. Ops are known by name, so that asking
loads no other dialect.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, Literal

from pyopt.ir import (
    DYNAMIC,
    INDEX,
    AffineExpr,
    AffineMap,
    DestinationStyle,
    Mixed,
    TensorType,
    Value,
    as_constant,
    constant_expr,
    merge_mixed,
    symbol_expr,
)
from pyopt.ir.affine_constraints import Constraints

BoundKind = Literal["lower", "upper", "exact"]

_MOST_DEFINITIONS: Final = 64  # How many values one question looks through.
_LARGEST_EXPRESSION: Final = 200


class IndexFacts(Constraints):
    """Constraints whose variables stand for values. Only constants are looked through."""

    def __init__(self) -> None:
        super().__init__()
        self.known: dict[object, AffineExpr] = {}
        self._variable_count = 0

    def variable(self) -> AffineExpr:
        self._variable_count += 1
        return symbol_expr(self._variable_count - 1)

    def of(self, item: Mixed) -> AffineExpr:
        constant = as_constant(item)
        if constant is not None:
            return constant_expr(constant)
        if item not in self.known:
            self.known[item] = self.variable()
        return self.known[item]

    def results(self, map_: AffineMap, operands: Sequence[Mixed]) -> list[AffineExpr]:
        inputs = [self.of(operand) for operand in operands]
        dims, symbols = inputs[: map_.num_dims], inputs[map_.num_dims :]
        return [result.substitute(dims, symbols) for result in map_.results]

    def bound(self, expr: AffineExpr, kind: BoundKind) -> int | None:
        bound = self.upper_bound(expr) if kind == "upper" else self.lower_bound(expr)
        return None if kind == "exact" and bound != self.upper_bound(expr) else bound


def counter_range(counter: Value) -> tuple[Mixed, Mixed, Mixed] | None:
    """The bounds and step, if `counter` is an induction variable of a signed scf loop."""
    block = counter.parent_block
    loop: Any = block.parent_op if block is not None and counter.op is None else None
    name, at = loop.name if loop is not None else "", counter.index
    if name == "scf.for" and at == 0 and not loop.unsigned_cmp:
        return loop.lower_bound, loop.upper_bound, loop.step
    if name in ("scf.parallel", "scf.forall") and at < len(loop.induction_vars):
        lower, upper, steps = loop.bounds
        return lower[at], upper[at], steps[at]
    return None


class ValueBounds(IndexFacts):
    """Learns what defines each value and size that it is asked about."""

    def of(self, item: Mixed) -> AffineExpr:
        if isinstance(item, int) or item in self.known or item.constant_int is not None:
            return super().of(item)
        return self._learn(item, lambda own: self._define(item, own))

    def size(self, shaped: Value, dim: int) -> AffineExpr:
        type_ = shaped.type
        if not type_.has_rank or not 0 <= dim < type_.rank:
            return self.known.setdefault((shaped, dim), self.variable())
        if type_.shape[dim] != DYNAMIC:
            return constant_expr(type_.shape[dim])
        if (shaped, dim) not in self.known:
            size = self._learn((shaped, dim), lambda _: self._define_size(shaped, dim))
            self.assume_non_negative(size)
        return self.known[shaped, dim]

    def _learn(self, key: object, define: Callable[[AffineExpr], AffineExpr | None]) -> AffineExpr:
        own = self.known[key] = self.variable()
        found = define(own) if len(self.known) <= _MOST_DEFINITIONS else None
        if found is not None and sum(1 for _ in found.walk()) <= _LARGEST_EXPRESSION:
            self.known[key] = found
        return self.known[key]

    def _define(self, value: Value, own: AffineExpr) -> AffineExpr | None:
        op: Any = value.op
        if value.type is not INDEX:
            return None
        if op is None:
            return self._define_counter(value, own)
        if op.name in _ARITHMETIC:
            return _ARITHMETIC[op.name](*map(self.of, op.operands))
        if op.name in ("tensor.dim", "memref.dim") and op.operands[1].constant_int is not None:
            return self.size(op.operands[0], op.operands[1].constant_int)
        if op.name == "affine.apply":
            return self.results(op.map, op.operands)[0]
        if op.name in ("affine.min", "affine.max"):
            return self._choose(own, self.results(op.map, op.operands), op.name[-3:])
        if op.name in ("arith.minsi", "arith.maxsi"):
            return self._choose(own, [*map(self.of, op.operands)], op.name[-5:-2])
        if op.name == "arith.select":
            return self._choose(own, [*map(self.of, op.operands[1:])], "any")
        return None

    def _choose(self, own: AffineExpr, choices: list[AffineExpr], which: str) -> AffineExpr | None:
        """`own` is the "min", the "max" or "any" of `choices`."""
        for sign, exact_side in ((1, "max"), (-1, "min")):
            signed = [choice * sign for choice in choices]
            if which == exact_side:
                for choice in signed:
                    if all(self.proves_non_negative(choice - other) for other in signed):
                        return choice * sign
                self.assume_non_negative(*[own * sign - choice for choice in signed])
                continue
            bounds = [b for b in map(self.lower_bound, signed) if b is not None]
            if len(bounds) == len(choices):
                self.assume_non_negative(own * sign - min(bounds))
        return None

    def _define_counter(self, counter: Value, own: AffineExpr) -> AffineExpr | None:
        block = counter.parent_block
        loop: Any = block.parent_op if block is not None else None
        if (scf_range := counter_range(counter)) is not None:
            lower, upper = [self.of(scf_range[0])], [self.of(scf_range[1])]
            step = as_constant(scf_range[2])
        elif loop is not None and loop.name == "affine.for" and counter.index == 0:
            lower, upper, step = self.results(*loop.lower), self.results(*loop.upper), loop.step
        else:
            return None
        # With a constant step, the variable counts the iterations.
        strided = step is not None and step > 1 and len(lower) == 1
        value = lower[0] + own * (step or 1) if strided else own
        self.assume_non_negative(*[value - bound for bound in lower])
        self.assume_non_negative(*[bound - value - 1 for bound in upper])
        return value

    def _define_size(self, shaped: Value, dim: int) -> AffineExpr | None:
        op: Any = shaped.op
        if op is None:
            return None
        if isinstance(op, DestinationStyle):
            return self.size(_tied_init(op, shaped), dim)
        if op.name in ("tensor.cast", "memref.cast"):
            return self.size(op.operands[0], dim)
        if op.name in ("tensor.empty", "tensor.generate", "memref.alloc", "memref.alloca"):
            return self.of(op.operands[shaped.type.dynamic_dims.index(dim)])
        if op.name in ("tensor.extract_slice", "memref.subview"):
            # Only static sizes of one are dropped, so the dynamic ones keep their order.
            dynamic = shaped.type.dynamic_dims
            return self.of(op.sizes[dynamic.index(dim)]) if len(op.sizes) == len(dynamic) else None
        if op.name == "tensor.pad":
            low, high = merge_mixed(op.static_low, op.low), merge_mixed(op.static_high, op.high)
            return self.size(op.operands[0], dim) + self.of(low[dim]) + self.of(high[dim])
        return None


def _tied_init(op: DestinationStyle, result: Value) -> Value:
    return [init for init in op.dps_inits if isinstance(init.type, TensorType)][result.index]


def _by_positive(
    divide: Callable[[AffineExpr, AffineExpr], AffineExpr],
) -> Callable[[AffineExpr, AffineExpr], AffineExpr | None]:
    return lambda lhs, rhs: divide(lhs, rhs) if (rhs.constant or 0) > 0 else None


_ARITHMETIC: Final[dict[str, Callable[[AffineExpr, AffineExpr], AffineExpr | None]]] = {
    "arith.addi": AffineExpr.__add__,
    "arith.subi": AffineExpr.__sub__,
    "arith.muli": AffineExpr.__mul__,
    "arith.floordivsi": _by_positive(AffineExpr.__floordiv__),
    "arith.ceildivsi": _by_positive(AffineExpr.ceildiv),
}


def constant_bound(item: Mixed, kind: BoundKind) -> int | None:
    """A closed bound on an index, or its only value."""
    facts = ValueBounds()
    return facts.bound(facts.of(item), kind)


def dim_bound(shaped: Value, dim: int, kind: BoundKind) -> int | None:
    """A closed bound on one size of a tensor or buffer, or its only value."""
    facts = ValueBounds()
    return facts.bound(facts.size(shaped, dim), kind)


def provably_equal(first: Mixed, second: Mixed) -> bool:
    facts = ValueBounds()
    return facts.bound(facts.of(first) - facts.of(second), "exact") == 0


def provably_at_most(first: Mixed, second: Mixed, margin: int = 0) -> bool:
    """Whether `first + margin <= second`."""
    facts = ValueBounds()
    return facts.proves_non_negative(facts.of(second) - facts.of(first) - margin)
