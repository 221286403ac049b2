"""Which values may stand for the dimensions and the symbols of an affine map."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import DYNAMIC, INDEX, Operation, Region, Trait, Value, is_pure

_DIM_OPS = ("memref.dim", "tensor.dim")
_INDEX_OPS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")


def affine_scope(op: Operation) -> Region | None:
    """The region around `op` within which symbols do not change."""
    region = op.parent_region
    while region is not None and region.parent and not region.parent.traits & Trait.AFFINE_SCOPE:
        region = region.parent.parent_region
    return region if region is not None and region.parent else None


def _owner(value: Value) -> Operation | None:
    block = value.parent_block
    return block.parent_op if block is not None else None


def _is_top_level(value: Value) -> bool:
    owner = _owner(value)
    return owner is not None and bool(owner.traits & Trait.AFFINE_SCOPE)


def is_affine_induction_var(value: Value) -> bool:
    owner = _owner(value) if value.op is None else None
    name = owner.name if owner is not None else ""
    return name == "affine.parallel" or (name == "affine.for" and value.index == 0)


def _is_at_or_above(value: Value, scope: Region | None) -> bool:
    block = value.parent_block
    while scope is not None and block is not None and block.parent is not scope:
        owner = scope.parent
        scope = None if owner is None or owner.traits & Trait.ISOLATED else owner.parent_region
    return scope is not None


def _size_sources(dim: Operation) -> Sequence[Value] | None:
    """The values that decide a size of a buffer, if it is made where that can be seen."""
    source, axis = dim.operands[0], dim.operands[1].constant_int
    if _is_top_level(source):
        return ()
    while source.op is not None and source.op.name == "memref.cast":
        source = source.op.operands[0]
    maker = source.op
    if maker is None or axis is None or not source.type.has_rank:
        return None
    starts = {"memref.alloc": 0, "memref.view": 2, "memref.subview": 1 + sum(maker.segments[1:2])}
    if maker.name not in starts or not 0 <= axis < source.type.rank:
        return None
    if source.type.shape[axis] != DYNAMIC:
        return ()
    return maker.operands[starts[maker.name] + source.type.dynamic_dims.index(axis) :][:1]


def is_valid_symbol(value: Value, scope: Region | None = None) -> bool:
    """Whether `value` is fixed throughout `scope`, which by default is its own."""
    if scope is None:
        if value.op is None or _is_top_level(value):
            return value.type is INDEX and _is_top_level(value)
        scope = affine_scope(value.op)
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        op = value.op
        if value.type is not INDEX:
            return False
        if _is_at_or_above(value, scope):
            continue
        if op is None:
            return False
        sources = _size_sources(op) if op.name in _DIM_OPS else op.operands if is_pure(op) else None
        if sources is None:
            return False
        pending += [source for source in sources if source not in seen]
        seen.update(sources)
    return True


def is_valid_dim(value: Value, scope: Region | None = None) -> bool:
    """Whether `value` is an affine function of symbols and affine induction variables."""
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        op = value.op
        if is_affine_induction_var(value):
            continue
        if op is not None and op.name in _INDEX_OPS and not _is_at_or_above(value, scope):
            pending += [source for source in op.operands if source not in seen]
            seen.update(op.operands)
        elif not is_valid_symbol(value, scope):
            return False
    return True


def verify_map_operands(op: Operation, operands: Sequence[Value], num_dims: int) -> None:
    scope = affine_scope(op) if operands else None
    if not all(is_valid_dim(value, scope) for value in operands[:num_dims]):
        raise op.error("operand cannot be used as a dimension id")
    if not all(is_valid_symbol(value, scope) for value in operands[num_dims:]):
        raise op.error("operand cannot be used as a symbol")
