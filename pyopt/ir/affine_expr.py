"""Affine expressions. Their operators simplify as MLIR's do, which decides how they print."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Final, Literal

from pyopt.support.integers import ceil_div, fits_int64

Kind = Literal["+", "*", "floordiv", "ceildiv", "mod", "constant", "dim", "symbol"]

_EXPRESSIONS: dict[tuple[object, ...], AffineExpr] = {}


class AffineExpr:
    """Interned, so `is` compares structure. `//` is floordiv and `%` is mod.

    A leaf has a `value`: the constant, or the position of the dimension or symbol.
    Any other expression has `lhs` and `rhs`.
    """

    __slots__ = ("depth", "is_symbolic", "kind", "known_divisor", "lhs", "rhs", "size", "value")
    kind: Kind
    value: int
    lhs: AffineExpr
    rhs: AffineExpr
    is_symbolic: bool  # Whether it mentions no dimension.
    depth: int
    known_divisor: int  # The largest number known to divide the value.
    size: int  # The leaves and operators of its text.

    @property
    def constant(self) -> int | None:
        return self.value if self.kind == "constant" else None

    @property
    def dim(self) -> int | None:
        """The position, if this is a bare dimension."""
        return self.value if self.kind == "dim" else None

    @property
    def is_leaf(self) -> bool:
        return self.depth == 0

    def constant_rhs(self, kind: Kind) -> int | None:
        """`c`, if this is `something <kind> c`."""
        return self.rhs.constant if self.kind == kind else None

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        rhs = as_expr(other)
        return _simplified_sum(self, rhs) or _commuted("+", self, rhs)

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        rhs = as_expr(other)
        return _simplified_product(self, rhs) or _commuted("*", self, rhs)

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return _quotient("floordiv", self, as_expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return _quotient("ceildiv", self, as_expr(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return _remainder(self, as_expr(other))

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -as_expr(other)

    def __radd__(self, other: int) -> AffineExpr:
        return self + other

    def __rmul__(self, other: int) -> AffineExpr:
        return self * other

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    def walk(self) -> Iterator[AffineExpr]:
        """Every subexpression, operands first."""
        if self.depth:
            yield from self.lhs.walk()
            yield from self.rhs.walk()
        yield self

    def positions(self, kind: Literal["dim", "symbol"]) -> set[int]:
        """The dimensions, or the symbols, that this mentions."""
        return {part.value for part in self.walk() if part.kind == kind}

    def rewrite(self, replace: Callable[[AffineExpr], AffineExpr | None]) -> AffineExpr:
        """Swap each outermost subexpression for which `replace` has an answer, and simplify."""
        replacement = replace(self)
        if replacement is not None or not self.depth:
            return replacement or self
        lhs, rhs = self.lhs.rewrite(replace), self.rhs.rewrite(replace)
        return self if lhs is self.lhs and rhs is self.rhs else combine(self.kind, lhs, rhs)

    def substitute(
        self, dims: Sequence[AffineExpr] = (), symbols: Sequence[AffineExpr] = ()
    ) -> AffineExpr:
        """Replace dimensions and symbols by position; those past the lists' ends stay."""
        if self.depth:
            lhs, rhs = self.lhs.substitute(dims, symbols), self.rhs.substitute(dims, symbols)
            return self if lhs is self.lhs and rhs is self.rhs else combine(self.kind, lhs, rhs)
        replacements = dims if self.kind == "dim" else symbols if self.kind == "symbol" else ()
        return replacements[self.value] if 0 <= self.value < len(replacements) else self

    @property
    def is_pure(self) -> bool:
        """Whether it multiplies and divides by constants only."""
        if not self.depth:
            return True
        scales = self.rhs.kind == "constant" or (self.kind == "*" and self.lhs.kind == "constant")
        return (self.kind == "+" or scales) and self.lhs.is_pure and self.rhs.is_pure

    def spell(self, name: Callable[[AffineExpr], str] | None = None, tight: bool = False) -> str:
        """`name` spells dimensions and symbols. A `tight` operand is put in parentheses."""
        if self.kind == "constant":
            return str(self.value)
        if not self.depth:
            return name(self) if name else f"{self.kind[0]}{self.value}"
        if self.kind == "+":
            text = self.lhs.spell(name) + self.rhs._spell_addend(name)
        elif self.constant_rhs("*") == -1:
            text = "-" + self.lhs.spell(name, True)
        else:
            text = f"{self.lhs.spell(name, True)} {self.kind} {self.rhs.spell(name, True)}"
        return f"({text})" if tight else text

    def _spell_addend(self, name: Callable[[AffineExpr], str] | None) -> str:
        factor = self.constant_rhs("*") or 0
        if factor == -1:
            return " - " + self.lhs.spell(name, self.lhs.kind == "+")
        if factor < -1:
            return f" - {self.lhs.spell(name, True)} * {-factor}"
        if self.kind == "constant" and self.value < 0:
            return f" - {-self.value}"
        return " + " + self.spell(name)

    def __str__(self) -> str:
        return self.spell()

    __repr__ = __str__


def _leaf(kind: Kind, value: int) -> AffineExpr:
    expr = _EXPRESSIONS.get((kind, value))
    if expr is None:
        expr = _EXPRESSIONS[kind, value] = AffineExpr()
        expr.kind, expr.value, expr.is_symbolic, expr.depth = kind, int(value), kind != "dim", 0
        expr.size, expr.known_divisor = 1, abs(expr.value) if kind == "constant" else 1
    return expr


def _known_divisor(kind: Kind, lhs: AffineExpr, rhs: AffineExpr) -> int:
    left = lhs.known_divisor
    if kind == "*":
        return left * rhs.known_divisor
    if kind in ("+", "mod"):
        return math.gcd(left, rhs.known_divisor)
    divisor = rhs.constant
    return abs(left // divisor) if divisor and left % divisor == 0 else 1


def _binary(kind: Kind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    expr = _EXPRESSIONS.get((kind, lhs, rhs))
    if expr is None:
        expr = _EXPRESSIONS[kind, lhs, rhs] = AffineExpr()
        expr.kind, expr.lhs, expr.rhs = kind, lhs, rhs
        expr.is_symbolic = lhs.is_symbolic and rhs.is_symbolic
        expr.depth = 1 + max(lhs.depth, rhs.depth)
        expr.size = 1 + lhs.size + rhs.size
        expr.known_divisor = _known_divisor(kind, lhs, rhs)
    return expr


def dim_expr(position: int) -> AffineExpr:
    return _leaf("dim", position)


def symbol_expr(position: int) -> AffineExpr:
    return _leaf("symbol", position)


def constant_expr(value: int) -> AffineExpr:
    return _leaf("constant", value)


def dim_exprs(count: int, start: int = 0) -> list[AffineExpr]:
    return [_leaf("dim", start + position) for position in range(count)]


def symbol_exprs(count: int, start: int = 0) -> list[AffineExpr]:
    return [_leaf("symbol", start + position) for position in range(count)]


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else _leaf("constant", value)


def _folded(value: int) -> AffineExpr | None:
    return constant_expr(value) if fits_int64(value) else None


def _commuted(kind: Kind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Two bare variables go dimensions first, then by position."""
    variables = lhs.kind in ("dim", "symbol") and rhs.kind in ("dim", "symbol")
    if variables and (lhs.kind, lhs.value) > (rhs.kind, rhs.value):
        lhs, rhs = rhs, lhs
    return _binary(kind, lhs, rhs)


def _as_multiple(expr: AffineExpr) -> tuple[AffineExpr, int]:
    factor = expr.constant_rhs("*")
    return (expr, 1) if factor is None else (expr.lhs, factor)


def _simplified_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if lhs.kind == rhs.kind == "constant":
        return _folded(lhs.value + rhs.value)
    if lhs.kind == "constant" or (lhs.is_symbolic and not rhs.is_symbolic):
        return rhs + lhs
    if rhs.constant == 0:
        return lhs
    offset = lhs.constant_rhs("+")
    if offset is not None and rhs.kind == "constant":
        total = _folded(offset + rhs.value)
        return lhs.lhs + total if total else None
    (left, left_factor), (right, right_factor) = _as_multiple(lhs), _as_multiple(rhs)
    if left is right and fits_int64(left_factor + right_factor):
        return left * (left_factor + right_factor)
    if offset is not None:
        return lhs.lhs + rhs + offset
    return _sum_as_remainder(lhs, rhs) if rhs.kind == "*" else None


def _sum_as_remainder(lhs: AffineExpr, product: AffineExpr) -> AffineExpr | None:
    """`x - (x floordiv q) * q` is `x mod q`; the sum is `lhs + product`."""
    term, factor = product.lhs, product.rhs.constant
    if factor == -1 and term.kind == "*":
        quotient = term.lhs
        matches = quotient.kind == "floordiv" and quotient.lhs is lhs and quotient.rhs is term.rhs
        return lhs % term.rhs if matches else None
    if term.kind != "floordiv":
        return None
    if term.lhs is lhs and factor is not None and term.rhs.constant == -factor:
        return lhs % term.rhs
    tail = _simplified_sum(lhs.rhs, product) if lhs.kind == "+" else None
    return lhs.lhs + tail if tail else None


def _simplified_product(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if lhs.kind == rhs.kind == "constant":
        return _folded(lhs.value * rhs.value)
    if not (lhs.is_symbolic or rhs.is_symbolic):
        return None
    if not rhs.is_symbolic or lhs.kind == "constant":
        return rhs * lhs
    if rhs.constant in (0, 1):
        return lhs if rhs.value else rhs
    factor = lhs.constant_rhs("*")
    if factor is None:
        return None
    if rhs.kind != "constant":
        return lhs.lhs * rhs * factor
    product = _folded(factor * rhs.value)
    return lhs.lhs * product if product else None


def _quotient(kind: Kind, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    divisor = rhs.constant
    if not divisor:
        return _binary(kind, lhs, rhs)
    if lhs.kind == "constant":
        value = lhs.value // divisor if kind == "floordiv" else ceil_div(lhs.value, divisor)
        return _folded(value) or _binary(kind, lhs, rhs)
    if divisor == 1:
        return lhs
    factor = lhs.constant_rhs("*")
    if factor is not None and factor % divisor == 0:
        return lhs.lhs * (factor // divisor)
    splits = kind == "floordiv" and lhs.kind == "+"
    if splits and (lhs.lhs.known_divisor % divisor == 0 or lhs.rhs.known_divisor % divisor == 0):
        return lhs.lhs // divisor + lhs.rhs // divisor
    return _binary(kind, lhs, rhs)


def _remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    modulus = rhs.constant or 0
    if modulus < 1:
        return _binary("mod", lhs, rhs)
    if lhs.kind == "constant":
        return constant_expr(lhs.value % modulus)
    if lhs.known_divisor % modulus == 0:
        return constant_expr(0)
    if lhs.kind == "+":
        for multiple, rest in ((lhs.lhs, lhs.rhs), (lhs.rhs, lhs.lhs)):
            if multiple.known_divisor % modulus == 0:
                return rest % modulus
    inner = lhs.constant_rhs("mod") or 0
    return lhs.lhs % modulus if inner > 0 and inner % modulus == 0 else _binary("mod", lhs, rhs)


_OPERATORS: Final[dict[str, Callable[[AffineExpr, AffineExpr], AffineExpr]]] = {
    "+": AffineExpr.__add__,
    "*": AffineExpr.__mul__,
    "floordiv": AffineExpr.__floordiv__,
    "ceildiv": AffineExpr.ceildiv,
    "mod": AffineExpr.__mod__,
}


def combine(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """`lhs <kind> rhs`, simplified."""
    return _OPERATORS[kind](lhs, rhs)
