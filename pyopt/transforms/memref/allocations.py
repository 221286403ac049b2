"""Changes where a buffer lives, or how large it is."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from pyopt.analysis.value_bounds import outside_bound
from pyopt.dialects.affine.builders import composed_apply, folded_apply
from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp
from pyopt.dialects.memref.builders import subview
from pyopt.dialects.memref.layouts import collapsed_type, expanded_type, subview_type
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import (
    AllocaOp,
    AllocOp,
    DeallocOp,
    GetGlobalOp,
    GlobalOp,
)
from pyopt.dialects.memref.ops.metadata import CastOp, can_cast
from pyopt.dialects.memref.ops.views import CollapseShapeOp, ExpandShapeOp, SubViewOp
from pyopt.interfaces.calls import Calling
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import (
    BaseMemRefType,
    MemRefType,
    Mixed,
    Operation,
    SymbolRefAttr,
    SymbolTables,
    Trait,
    Type,
    Value,
    dim_exprs,
    split_mixed,
)
from pyopt.ir.sizes import byte_size
from pyopt.ir.strides import has_identity_layout
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.rewrite.tracing import explained


def stack_allocation_pattern(most_bytes: int | None) -> Pattern:
    @pattern(AllocOp, label="AllocToAllocaPattern")
    def allocate_on_stack(op: AllocOp, rewriter: Rewriter) -> Outcome:
        type_ = op.memref.type
        size = byte_size(type_.element_type)
        if not type_.has_static_shape or size is None:
            return NoMatch("the size is not static")
        if most_bytes and size * type_.element_count >= most_bytes:
            return NoMatch(f"the buffer has {most_bytes} bytes or more")
        frees = [user for user in op.memref.users if isinstance(user, DeallocOp)]
        if len(frees) != 1 or frees[0].parent is not op.parent:
            return NoMatch("the buffer is not freed just once, in its own block")
        rewriter.erase(frees[0])
        return rewriter.replace(op, AllocaOp((), op.symbol_operands, op.alignment, type_))

    return allocate_on_stack


def alloca_to_global(
    rewriter: Rewriter, op: AllocaOp, symbols: SymbolTables
) -> tuple[GetGlobalOp, GlobalOp] | NoMatch:
    table, type_ = nearest_symbol_table(op), op.memref.type
    if table is None or not type_.has_static_shape:
        return NoMatch("a global needs a static shape, and a symbol table around the op")
    taken = symbols.symbols(table)
    names = (f"alloca_{number}" if number >= 0 else "alloca" for number in count(-1))
    name = next(name for name in names if name not in taken)
    with rewriter.at_start(table.regions[0].entry):
        definition = taken[name] = rewriter.insert(GlobalOp(name, "private", type_))
    with rewriter.before(op):
        use = rewriter.insert(GetGlobalOp(SymbolRefAttr(name), type_))
    rewriter.replace(op, use)
    return use, definition


def _type_on(view: Operation, source: MemRefType) -> Type | None:
    """The type that a view would have if its source had another layout."""
    if isinstance(view, SubViewOp):
        return subview_type(source, view.window, view.dropped_dims)
    if isinstance(view, ExpandShapeOp):
        return expanded_type(source, view.result.type.shape, view.reassociation)
    return collapsed_type(source, view.reassociation) if isinstance(view, CollapseShapeOp) else None


def _takes_any_layout(user: Operation, type_: MemRefType) -> bool:
    if isinstance(user, CastOp):
        return can_cast(type_, user.dest.type)
    gives_memref = any(isinstance(result.type, BaseMemRefType) for result in user.results)
    passes_it_on = user.traits & Trait.TERMINATOR or Calling.model_of(user)
    return not (gives_memref or passes_it_on)


def _layout_dependent_user(memref: Value, type_: MemRefType) -> Operation | None:
    for user in memref.users:
        view = _type_on(user, type_)
        if isinstance(view, MemRefType):
            if found := _layout_dependent_user(user.results[0], view):
                return found
        elif not _takes_any_layout(user, type_):
            return user
    return None


def _use_other_layout(rewriter: Rewriter, old: Value, new: Value) -> None:
    """Redirect each use that can take the new layout, through any views."""
    for user in list(old.users):
        view = _type_on(user, new.type)
        if view is not None:
            with rewriter.before(user):
                again = rewriter.value(user.rebuilt([new, *user.operands[1:]], [view]))
            _use_other_layout(rewriter, user.results[0], again)
            if not user.is_used:
                rewriter.erase(user)
        elif _takes_any_layout(user, new.type):
            rewriter.replace_uses(old, new, lambda op, user=user: op is user)  # type: ignore[misc]


def _runs_before(first: Operation, second: Operation) -> bool:
    later = first.block.ancestor_of(second)
    return later is not None and first.is_before(later)


def _rotating_loop(memref: Value, trusts_caller: bool) -> LoopLike | None:
    """A loop in which no iteration reads what an earlier one left in the buffer."""
    users = [user for user in reversed(memref.users) if not isinstance(user, DeallocOp)]
    for user in users:
        loop = user.enclosing(LoopLike)
        if loop is None or not all(map(loop.contains, users)):
            continue
        overwrites = (
            isinstance(user, CopyOp) and user.target is memref and user.source is not memref
        )
        if trusts_caller or (
            overwrites and all(other is user or _runs_before(user, other) for other in users)
        ):
            return loop
    return None


@explained
def multibuffer(
    rewriter: Rewriter, op: AllocOp, factor: int, trusts_caller: bool
) -> AllocOp | NoMatch:
    """Give consecutive iterations of the loop that uses the buffer `factor` copies in turn."""
    memref, type_ = op.memref, op.memref.type
    loop = _rotating_loop(memref, trusts_caller)
    if loop is None or len(loop.counters) != 1 or loop.contains(op):
        return NoMatch("no loop of one counter holds all uses, and overwrites the buffer first")
    counter = loop.counters[0]
    lower = counter.lower[0].single_constant if isinstance(counter.lower, tuple) else counter.lower
    if lower is None or not has_identity_layout(type_):
        return NoMatch("the loop's lower bound is a map, or the buffer has a layout")
    stacked = type_.with_shape([factor, *type_.shape])
    sizes: list[Mixed] = [1, *op.mixed_sizes]
    offsets: list[Mixed] = [counter.variable, *[0] * type_.rank]
    view_type = subview_type(stacked, (offsets, sizes, [1] * len(sizes)), [0])
    if user := _layout_dependent_user(memref, view_type):
        return NoMatch(f"'{user.name}' depends on the layout of the buffer")
    with rewriter.before(op):
        new = rewriter.insert(op.rebuilt(None, [stacked]))
    with rewriter.at_start(loop.loop_regions[0].entry):
        index, start, step = dim_exprs(3)
        bounds = [counter.variable, rewriter.index(lower), rewriter.index(counter.step)]
        offsets[0] = composed_apply(rewriter, (index - start) // step % factor, bounds)
        view = subview(rewriter, new.memref, offsets, sizes, result_type=view_type)
    rewriter.replace_uses(memref, new.memref, lambda user: isinstance(user, DeallocOp))
    _use_other_layout(rewriter, memref, view)
    rewriter.erase(op)
    return new


def sizes_outside(
    rewriter: Rewriter, sizes: Sequence[Mixed], loop: Operation
) -> list[Mixed] | None:
    """An upper bound on each size that is the same in every iteration of the loop."""
    bounds = [outside_bound(size, loop) for size in sizes]
    known = [bound for bound in bounds if bound is not None]
    return [folded_apply(rewriter, *bound) for bound in known] if known == bounds else None


@explained
def make_independent(rewriter: Rewriter, op: AllocaOp, loop: Operation) -> Operation | NoMatch:
    """Replace the buffer by a view of one that is large enough for every iteration."""
    type_, sizes = op.memref.type, op.mixed_sizes
    if not any(map(loop.defines, op.operands)):
        return op
    with rewriter.before(op):
        bounds = sizes_outside(rewriter, sizes, loop) if has_identity_layout(type_) else None
        if bounds is None:
            return NoMatch("a size has no bound outside the loop, or the buffer has a layout")
        dynamic, shape = split_mixed(bounds)
        larger = rewriter.value(AllocaOp(dynamic, (), op.alignment, type_.with_shape(shape)))
        view = subview(rewriter, larger, [0] * len(sizes), sizes)
        _use_other_layout(rewriter, op.memref, view)
        if op.is_used:
            rewriter.replace(op, UnrealizedConversionCastOp([view], [type_]))
        else:
            rewriter.erase(op)
    assert view.op is not None
    return view.op
