"""Moves the layout maps of memref types into the subscripts of their loads and stores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyopt.analysis.aliasing import is_argument
from pyopt.analysis.dependence import describe
from pyopt.analysis.integer_points import Projection, implies
from pyopt.dialects.affine.composition import canonicalize_map, fully_compose
from pyopt.dialects.affine.ops.control import AffineParallelOp, AffineYieldOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.affine.ops.memory import AccessOp, AffineLoadOp, AffinePrefetchOp, AffineStoreOp
from pyopt.dialects.func.ops import CallOp, FuncOp, ReturnOp
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.memref.ops.allocation import AllocLikeOp, DeallocOp
from pyopt.dialects.memref.ops.views import ReinterpretCastOp
from pyopt.ir import (
    DYNAMIC,
    AffineExpr,
    AffineMap,
    AffineMapAttr,
    FunctionType,
    MemRefType,
    Operation,
    SymbolTables,
    Type,
    Value,
    dim_exprs,
)
from pyopt.ir.strides import affine_layout, has_identity_layout, known_strides
from pyopt.ir.symbols import symbol_references
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.affine.accesses import move_access


def _layout(type_: MemRefType) -> AffineMap:
    layout = type_.layout
    return (
        layout if isinstance(layout, AffineMapAttr) else affine_layout(*known_strides(type_))
    ).value


def _tiled_size(result: AffineExpr) -> AffineExpr | None:
    """The extent of a result, in terms of the sizes of the dimensions, if it is of a tiling."""
    if result.kind == "dim":
        return result
    if result.is_leaf or result.lhs.kind != "dim" or (result.rhs.constant or 0) < 1:
        return None
    return {"floordiv": result.lhs.ceildiv(result.rhs), "mod": result.rhs}.get(result.kind)


def normalized(type_: Type) -> Type:
    """The type without a layout that has room for each element, or else the same type."""
    if not isinstance(type_, MemRefType) or has_identity_layout(type_) or not type_.rank:
        return type_
    layout, shape, dims = _layout(type_), [], dim_exprs(type_.rank)
    is_tiling = any(result.kind == "floordiv" for result in layout.results)
    if layout.positions("symbol") or not (is_tiling or type_.has_static_shape):
        return type_
    sizes = list(zip(dims, type_.shape, strict=True))
    inside = dims + [size - 1 - dim for dim, size in sizes if size != DYNAMIC]
    for result in layout.results:
        if any(type_.shape[dim] == DYNAMIC for dim in result.positions("dim")):
            last = DYNAMIC - 1 if _tiled_size(result) else None
        elif modulus := result.constant_rhs("mod"):
            last = modulus - 1 if modulus > 0 else None
        else:
            last = Projection(inside).upper_bound(result) if implies(inside, [result]) else None
            last = last and max(last, -1)  # An empty memref allows any bound.
        if last is None:
            return type_
        shape.append(last + 1)
    return MemRefType(shape, type_.element_type, None, type_.memory_space)


def _has_layout(value: Value) -> bool:
    return normalized(value.type) is not value.type


def _may_change(value: Value) -> bool:
    """Whether what makes the value could make it without a layout."""
    if isinstance(value.op, ReinterpretCastOp):
        return value.type.has_static_shape and len(_layout(value.type).results) == 1
    return is_argument(value) or isinstance(value.op, AllocLikeOp | CallOp | AffineParallelOp)


def _passes_on(user: Operation) -> bool:
    is_yield = isinstance(user, AffineYieldOp) and isinstance(user.parent_op, AffineParallelOp)
    return is_yield or isinstance(user, CallOp | ReturnOp)


def _values(function: FuncOp) -> Iterator[Value]:
    for op in function.walk():
        yield from op.results
        for region in op.regions:
            yield from (argument for block in region.blocks for argument in block.arguments)


def _obstacle(function: FuncOp) -> Operation | None:
    """An op that makes or uses a memref with a layout, and would notice the change."""
    for value in filter(_has_layout, _values(function)):
        for user in value.users:
            if not _may_change(value):
                is_fine = not _passes_on(user)
            elif isinstance(
                user, AffineLoadOp | AffineStoreOp | AffinePrefetchOp | LoadOp | StoreOp
            ):
                is_fine = user.memref is value
            else:
                is_fine = _passes_on(user) or isinstance(user, DeallocOp | ReinterpretCastOp)
            if not is_fine:
                return user
    return None


def _resize(rewriter: Rewriter, op: AllocLikeOp, layout: AffineMap, new: MemRefType) -> None:
    sizes = []
    with rewriter.before(op):
        old = [rewriter.index(size) for size in op.mixed_sizes] if new.dynamic_dims else []
        for dim in new.dynamic_dims:
            extent = AffineMap(len(old), 0, [_tiled_size(layout.results[dim]) or 0])
            sizes.append(rewriter.value(AffineApplyOp(extent, old)))
    with rewriter.modifying(op):
        op.dynamic_sizes, op.symbol_operands = sizes, []


def _move_indices(rewriter: Rewriter, op: LoadOp | StoreOp, layout: AffineMap) -> None:
    def each_result(map_: AffineMap, operands: Sequence[Value]) -> list[Value]:
        parts = [map_.with_results([result]) for result in map_.results]
        return [rewriter.value(AffineApplyOp(part, operands)) for part in parts]

    with rewriter.before(op), rewriter.modifying(op):
        with rewriter.attempt() as draft:  # As in MLIR, all share the operands of one composed map.
            indices = each_result(layout, op.indices)
            composed = canonicalize_map(*fully_compose(AffineMap.identity(len(indices)), indices))
            draft.undo()
        op.indices = each_result(*composed)


def _normalize_value(rewriter: Rewriter, value: Value) -> None:
    layout, new = _layout(value.type), normalized(value.type)
    layout = AffineMap(layout.num_dims, 0, layout.results)
    if isinstance(value.op, AllocLikeOp) and isinstance(new, MemRefType):
        _resize(rewriter, value.op, layout, new)
    if isinstance(cast := value.op, ReinterpretCastOp) and isinstance(new, MemRefType):
        with rewriter.before(cast):
            for size in value.type.shape:
                rewriter.constant(size - 1)  # Unused, but MLIR leaves them.
            flat = ReinterpretCastOp.of(cast.operands[:1], ([0], new.shape, [1]), new)
            rewriter.replace(cast, flat)
        value = flat.results[0]
    rewriter.set_type(value, new)
    for user in list(value.users):
        if isinstance(user, AccessOp):
            move_access(rewriter, user, value, layout)
        elif isinstance(user, LoadOp | StoreOp):
            _move_indices(rewriter, user, layout)


@explained
def normalize_function(rewriter: Rewriter, function: FuncOp, obstacle: Operation | None) -> Outcome:
    if obstacle is not None:
        return NoMatch(f"{describe(obstacle)}, here or across a call, depends on the layout")
    for value in [each for each in _values(function) if _has_layout(each) and _may_change(each)]:
        _normalize_value(rewriter, value)
    signature = function.signature
    with rewriter.modifying(function):
        function.function_type = FunctionType(
            *(map(normalized, types) for types in (signature.inputs, signature.results))
        )
    return REWRITTEN


def normalize_memrefs(rewriter: Rewriter, module: Operation) -> None:
    """Functions that call one another change together, or not at all."""
    functions = [op for op in module.walk() if isinstance(op, FuncOp)]
    obstacles = {function: _obstacle(function) for function in functions}
    linked: dict[Operation, list[FuncOp]] = {function: [] for function in functions}
    symbols = SymbolTables()
    for op in module.walk():
        for target in (symbols.lookup(op, name) for name in symbol_references(op)):
            caller = op.enclosing(FuncOp)
            if isinstance(target, FuncOp) and isinstance(op, CallOp) and caller is not None:
                linked[caller].append(target)
                linked[target].append(caller)
            elif isinstance(target, FuncOp):
                obstacles[target] = op
    pending: Sequence[FuncOp] = [function for function in functions if obstacles[function]]
    while pending:
        found = {
            other: obstacles[f] for f in pending for other in linked[f] if not obstacles[other]
        }
        obstacles |= found
        pending = list(found)
    for function in functions:
        normalize_function(rewriter, function, obstacles[function])
