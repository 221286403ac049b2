"""Brings an affine map and its operands to canonical form, absorbing the ops that feed it."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.ops.indices import AffineApplyOp, AffineDelinearizeIndexOp
from pyopt.dialects.affine.scopes import is_valid_dim, is_valid_symbol
from pyopt.ir import AffineExpr, AffineMap, Mixed, Value, constant_expr, dim_expr, symbol_expr
from pyopt.ir.affine_simplify import ZERO, simplify_map, summands
from pyopt.support.limits import COMPOSED_SIZE

Applied = tuple[AffineMap, list[Value]]
"""A map and its operands, dimensions first."""


class Operands:
    """The dimensions and symbols of a map that is being built. None marks one that is gone."""

    def __init__(self, dims: Sequence[Value] = (), symbols: Sequence[Value] = ()) -> None:
        self.dims: list[Value | None] = [*dims]
        self.symbols: list[Value | None] = [*symbols]

    @classmethod
    def of(cls, map_: AffineMap, operands: Sequence[Value]) -> Operands:
        return cls(operands[: map_.num_dims], operands[map_.num_dims :])

    def add(self, value: Value, is_symbol: bool) -> AffineExpr:
        group = self.symbols if is_symbol else self.dims
        group.append(value)
        return (symbol_expr if is_symbol else dim_expr)(len(group) - 1)

    def absorb(self, map_: AffineMap, operands: Sequence[Value]) -> tuple[AffineExpr, ...]:
        """Append another map's operands. Returns its results in terms of them."""
        inputs = [self.add(value, at >= map_.num_dims) for at, value in enumerate(operands)]
        return self.renumber(map_, inputs)[0].results

    def variables(self) -> dict[AffineExpr, Value]:
        dims = {dim_expr(at): value for at, value in enumerate(self.dims) if value}
        return dims | {symbol_expr(at): value for at, value in enumerate(self.symbols) if value}

    def remove(self, variable: AffineExpr) -> None:
        (self.dims if variable.kind == "dim" else self.symbols)[variable.value] = None

    def applied(self, results: Sequence[AffineExpr]) -> Applied:
        values = [value for value in self.dims + self.symbols if value]
        return AffineMap(len(self.dims), len(self.symbols), results), values

    def renumber(self, map_: AffineMap, inputs: Sequence[AffineExpr]) -> Applied:
        dims, symbols = inputs[: map_.num_dims], inputs[map_.num_dims :]
        return self.applied([result.substitute(dims, symbols) for result in map_.results])


def _promote_symbols(map_: AffineMap, operands: Sequence[Value]) -> Applied:
    new = Operands((), operands[map_.num_dims :])
    return new.renumber(map_, [new.add(v, is_valid_symbol(v)) for v in operands[: map_.num_dims]])


def _demote_dims(map_: AffineMap, operands: Sequence[Value]) -> Applied:
    new = Operands()
    return new.renumber(
        map_,
        [
            new.add(v, at >= map_.num_dims and (is_valid_symbol(v) or not is_valid_dim(v)))
            for at, v in enumerate(operands)
        ],
    )


def canonicalize_map(map_: AffineMap, operands: Sequence[Value]) -> Applied:
    """Make a symbol of each operand that can be one; drop constant, unused and repeated ones."""
    if not operands:
        return map_, []
    map_, operands = _demote_dims(*_promote_symbols(map_, operands))
    used = {part for result in map_.results for part in result.walk()}
    new, inputs = Operands(), []
    seen: dict[tuple[Value, bool], AffineExpr] = {}
    for variable, value in Operands.of(map_, operands).variables().items():
        key, constant = (value, variable.kind == "symbol"), value.constant_int
        if variable not in used or constant is not None:
            inputs.append(constant_expr(constant or 0))
            continue
        if key not in seen:
            seen[key] = new.add(*key)
        inputs.append(seen[key])
    return new.renumber(map_, inputs)


def inline_numbers(map_: AffineMap, operands: Sequence[Mixed]) -> Applied:
    new = Operands()
    inputs = [
        constant_expr(item) if isinstance(item, int) else new.add(item, at >= map_.num_dims)
        for at, item in enumerate(operands)
    ]
    return new.renumber(map_, inputs)


def _replaced(results: Sequence[AffineExpr], new: dict[AffineExpr, AffineExpr]) -> list[AffineExpr]:
    return [result.rewrite(new.get) for result in results]


def _undo_delinearize(
    op: AffineDelinearizeIndexOp, results: list[AffineExpr], operands: Operands
) -> list[AffineExpr]:
    """Replace each sum that puts the op's results back together by the op's input."""
    bound = {value.index: name for name, value in operands.variables().items() if value.op is op}
    if op.dynamic_basis or len(bound) < len(op.results):
        return results
    parts, stride = [], 1
    for at, extent in zip(reversed(range(len(bound))), (*op.static_basis[::-1], 1), strict=False):
        parts.append(bound[at] * stride)
        stride *= extent
    is_symbol = any(name.kind == "symbol" for name in bound.values())
    whole = operands.add(op.linear_index, is_symbol)

    def shorten(expr: AffineExpr) -> AffineExpr | None:
        rest = summands(expr)
        if len(rest) == 1 or not set(parts) <= set(rest):
            return None
        for part in parts:
            rest.remove(part)
        return sum(rest, whole)

    shortened = [result.rewrite(shorten) for result in results]
    if shortened == results:
        (operands.symbols if is_symbol else operands.dims).pop()
    return shortened


def _has_room(results: list[AffineExpr], variable: AffineExpr, op: AffineApplyOp) -> bool:
    """A variable that is used twice doubles the text at each op of a chain."""
    growth = op.map.results[0].size - 1
    for result in results:
        if result.size * (1 + growth) > COMPOSED_SIZE:
            added = growth * sum(part is variable for part in result.walk())
            if added and result.size + added > COMPOSED_SIZE:
                return False
    return True


def _absorb_one(results: list[AffineExpr], operands: Operands) -> list[AffineExpr] | None:
    for variable, value in operands.variables().items():
        op = value.op
        if isinstance(op, AffineApplyOp) and value not in op.operands:
            if not _has_room(results, variable, op):
                continue
            operands.remove(variable)
            (inner,) = operands.absorb(*canonicalize_map(op.map, op.operands))
            return _replaced(results, {variable: inner})
        if isinstance(op, AffineDelinearizeIndexOp) and value is op.results[-1]:
            shortened = _undo_delinearize(op, results, operands)
            if shortened != results:
                return shortened
    return None


def compose(map_: AffineMap, operands: Sequence[Value]) -> Applied:
    """Absorb the operands' `affine.apply` ops while they fit, then canonicalize and simplify."""
    grown, results = Operands.of(map_, operands), list(map_.results)
    while results and (absorbed := _absorb_one(results, grown)) is not None:
        results = absorbed
    live = Operands()
    inputs = [
        ZERO if value is None else live.add(value, is_symbol)
        for group, is_symbol in ((grown.dims, False), (grown.symbols, True))
        for value in group
    ]
    map_, values = canonicalize_map(*live.renumber(grown.applied(results)[0], inputs))
    return simplify_map(map_), values


def fully_compose(map_: AffineMap, operands: Sequence[Value]) -> Applied:
    """Like `compose`, but changes nothing unless an operand comes from `affine.apply`."""
    if any(isinstance(value.op, AffineApplyOp) for value in operands):
        return compose(map_, operands)
    return map_, list(operands)
