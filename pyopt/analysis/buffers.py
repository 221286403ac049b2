"""Which memrefs may share memory. As in MLIR's loop passes, a function's arguments never do."""

from __future__ import annotations

from pyopt.ir import BaseMemRefType, FunctionLike, Operation, Value, is_effect_free
from pyopt.ir.symbols import symbol_references


def _memrefs(op: Operation) -> list[Value]:
    return [value for value in op.operands if isinstance(value.type, BaseMemRefType)]


def viewed_by(op: Operation | None) -> Value | None:
    """The memref of which the op only makes a view."""
    if op is None or op.regions or len(memrefs := _memrefs(op)) != 1 or not is_effect_free(op):
        return None
    return memrefs[0] if any(isinstance(t, BaseMemRefType) for t in op.result_types) else None


def root_buffer(value: Value) -> Value:
    while source := viewed_by(value.op):
        value = source
    return value


def is_allocated(root: Value) -> bool:
    effects = root.op.own_effects() if root.op else None
    return any(effect.kind == "allocate" and effect.value is root for effect in effects or ())


def _identity(root: Value) -> object:
    """What tells a buffer from all others; None if it may be any. A global has its name."""
    if root.op is None:
        block = root.parent_block
        return root if block and block.is_entry and isinstance(root.owner, FunctionLike) else None
    if is_allocated(root):
        return root
    is_named = not root.op.operands and is_effect_free(root.op)
    return tuple(symbol_references(root.op)) or None if is_named else None


def may_alias(first: Value, second: Value) -> bool:
    identities = [_identity(root_buffer(value)) for value in (first, second)]
    return None in identities or identities[0] == identities[1]


def may_access(op: Operation, buffer: Value, only_changes: bool = False) -> bool:
    """Whether the op itself may touch the buffer; with `only_changes`, write or free it.

    An op of unknown effects reaches its operands, the globals, and buffers of unknown origin.
    """
    effects = op.own_effects()
    if effects is None:
        is_private = isinstance(_identity(root_buffer(buffer)), Value)
        return not is_private or any(may_alias(value, buffer) for value in _memrefs(op))
    kinds = ("write", "free") if only_changes else ("read", "write", "free")
    touched = [effect.value for effect in effects if effect.kind in kinds]
    return any(
        may_alias(value, buffer)
        for value in (_memrefs(op) if None in touched else touched)
        if value is not None and isinstance(value.type, BaseMemRefType)
    )
