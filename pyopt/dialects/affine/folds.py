"""The folds of the affine dialect."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.composition import (
    Applied,
    Operands,
    canonicalize_map,
    compose,
    fully_compose,
)
from pyopt.dialects.affine.ops.control import (
    SYMBOL_IDENTITY,
    AffineForOp,
    AffineIfOp,
    AffineParallelOp,
)
from pyopt.dialects.affine.ops.indices import (
    AffineApplyOp,
    AffineDelinearizeIndexOp,
    AffineLinearizeIndexOp,
    AffineMaxOp,
    MinMaxOp,
)
from pyopt.dialects.affine.ops.memory import AffineLoadOp, AffinePrefetchOp, AffineStoreOp, DmaOp
from pyopt.dialects.affine.simplification import drop_dominated
from pyopt.dialects.ub.ops import POISON
from pyopt.ir import (
    AffineExpr,
    AffineMap,
    DenseElementsAttr,
    IntegerSet,
    Operation,
    SymbolTables,
    Value,
    constant_expr,
    fold_mixed,
    split_mixed,
)
from pyopt.ir.dense import number_attr, number_type
from pyopt.rewrite import IN_PLACE, FoldResult, fold


def _at_constants(map_: AffineMap, operands: Sequence[Value]) -> list[AffineExpr]:
    numbers = {
        variable: constant_expr(value.constant_int)
        for variable, value in Operands.of(map_, operands).variables().items()
        if value.constant_int is not None
    }
    return [result.rewrite(numbers.get) for result in map_.results]


def _constant_results(map_: AffineMap, operands: Sequence[Value]) -> list[int] | None:
    numbers = [r.value for r in _at_constants(map_, operands) if r.kind == "constant"]
    return numbers if len(numbers) == len(map_.results) else None


def _is_undefined(expr: AffineExpr) -> bool:
    if expr.depth != 1 or expr.lhs.constant is None or expr.rhs.constant is None:
        return False
    return expr.rhs.value < 1 if expr.kind == "mod" else expr.rhs.value == 0


@fold(AffineApplyOp)
def fold_apply(op: AffineApplyOp) -> FoldResult:
    operand = Operands.of(op.map, op.operands).variables().get(op.map.results[0])
    if operand is not None:
        return operand
    (result,) = _at_constants(op.map, op.operands)
    return POISON if any(map(_is_undefined, result.walk())) else result.constant


@fold(MinMaxOp)
def fold_min_max(op: MinMaxOp) -> FoldResult:
    old, new = op.map.results, _at_constants(op.map, op.operands)
    if all(result.kind == "constant" for result in new):
        return (max if isinstance(op, AffineMaxOp) else min)(result.value for result in new)
    if len(old) == op.map.num_symbols == 1 and old[0].dim == 0:  # MLIR folds no other lone operand.
        return op.operands[0]
    folded = op.map.with_results(
        after if after.kind == "constant" else before
        for before, after in zip(old, new, strict=True)
    )
    if folded is op.map:
        return None
    op.map = folded
    return IN_PLACE


def _simplified_bound(bound: Applied, is_lower: bool) -> Applied:
    if (numbers := _constant_results(*bound)) is not None:
        return AffineMap(0, 0, [max(numbers) if is_lower else min(numbers)]), []
    map_, operands = canonicalize_map(*compose(*bound))
    map_ = drop_dominated(map_, operands, is_max=is_lower)
    return map_.with_results(dict.fromkeys(map_.results)), operands


def _results_of_empty_loop(op: AffineForOp) -> list[Value] | None:
    inits, count = dict(zip(op.iter_args, op.inits, strict=True)), op.trip_count
    for own, value in zip(op.iter_args, op.yielded, strict=True):
        is_outside = value not in inits
        if value is op.induction_var or not (value is own or count == 1 or (count and is_outside)):
            return None
    return [inits.get(value, value) for value in op.yielded]


def _is_settled(op: AffineForOp) -> bool:
    """A quick test for the commonest loops, which the driver visits at each change inside them."""
    if op.results or len(op.operands) > 1 or op.lower_bound_map.single_constant is None:
        return False
    if not op.operands:
        return op.upper_bound_map.single_constant is not None
    is_argument = op.operands[0].op is None and op.lower_bound_map.num_inputs == 0
    return is_argument and op.upper_bound_map is SYMBOL_IDENTITY


@fold(AffineForOp)
def fold_for(op: AffineForOp) -> FoldResult:
    if _is_settled(op):
        return None
    old = op.lower, op.upper
    new = _simplified_bound(op.lower, is_lower=True), _simplified_bound(op.upper, is_lower=False)
    if new != old:
        op.lower, op.upper = new
    if op.results and op.trip_count == 0:
        return op.inits
    results = _results_of_empty_loop(op) if op.results and op.body.first is op.body.last else None
    return results or (IN_PLACE if new != old else None)


@fold(AffineParallelOp)
def fold_parallel(op: AffineParallelOp) -> FoldResult:
    lower, upper = compose(*op.lower), compose(*op.upper)
    if (lower, upper) == (op.lower, op.upper):
        return None
    op.lower_bounds_map, op.upper_bounds_map = lower[0], upper[0]
    op.set_operands(lower[1] + upper[1])
    return IN_PLACE


@fold(AffineIfOp)
def fold_if(op: AffineIfOp) -> FoldResult:
    map_, operands = canonicalize_map(*fully_compose(op.condition.map, op.operands))
    if (map_, operands) == (op.condition.map, op.operands):
        return None
    op.condition = IntegerSet(map_, op.condition.is_equality)
    op.set_operands(operands)
    return IN_PLACE


@fold(AffineLoadOp, AffineStoreOp, AffinePrefetchOp, DmaOp)
def fold_memref_casts(op: Operation) -> FoldResult:
    if not any(value.op and value.op.name == "memref.cast" for value in op.operands):
        return None
    from pyopt.dialects.memref.builders import absorb_casts  # Only with memrefs.

    return absorb_casts(op, keep=op.value if isinstance(op, AffineStoreOp) else None)


@fold(AffineLoadOp)
def fold_load_of_constant(op: AffineLoadOp) -> FoldResult:
    source = op.memref.op
    if source is None or source.name != "memref.get_global":
        return None
    definition = SymbolTables().lookup(source, source.attributes["name"].path[0])  # type: ignore[attr-defined]
    attributes = definition.attributes if definition is not None else {}
    contents, scalar = attributes.get("initial_value"), op.result.type
    if "constant" not in attributes or not isinstance(contents, DenseElementsAttr):
        return None
    if number_type(contents.type.element_type) is not scalar:
        return None
    position = 0
    for index, size in zip(op.map.results, contents.type.shape, strict=True):
        if not contents.is_splat and (index.constant is None or not 0 <= index.value < size):
            return None
        position = position * size + (index.constant or 0)
    return number_attr(contents.stored_numbers()[0 if contents.is_splat else position], scalar)


def _make_basis_static(op: AffineDelinearizeIndexOp | AffineLinearizeIndexOp) -> bool:
    old = op.basis
    new = [
        fold_mixed(extent)
        if isinstance(extent, Value) and (extent.constant_int or 0) > 0
        else extent
        for extent in old
    ]
    if new != old:
        op.dynamic_basis, op.static_basis = split_mixed(new)
    return new != old


@fold(AffineDelinearizeIndexOp)
def fold_delinearize(op: AffineDelinearizeIndexOp) -> FoldResult:
    if _make_basis_static(op):
        return IN_PLACE
    if len(op.results) == 1:
        return op.linear_index
    rest, digits = op.linear_index.constant_int, []
    if rest is None or op.dynamic_basis:
        return None
    for extent in reversed(op.static_basis[op.has_outer_bound :]):
        rest, digit = divmod(rest, extent)
        digits.append(digit)
    return [rest, *reversed(digits)]


@fold(AffineLinearizeIndexOp)
def fold_linearize(op: AffineLinearizeIndexOp) -> FoldResult:
    if _make_basis_static(op):
        return IN_PLACE
    if len(op.multi_index) <= 1:
        return op.multi_index or 0
    total = 0
    for index, extent in zip(op.multi_index, op.padded_basis, strict=True):
        if index.constant_int is None or isinstance(extent, Value):
            return None
        total = total * (extent or 0) + index.constant_int
    return total
