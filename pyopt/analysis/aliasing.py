"""Whether two memrefs may share memory. As in MLIR, a function's arguments are taken not to."""

from __future__ import annotations

from collections.abc import Container

from pyopt.interfaces.views import Separating, viewed_by
from pyopt.ir import FunctionLike, Operation, Value, all_effects
from pyopt.ir.symbols import symbol_references


def _view_chain(memref: Value) -> list[Value]:
    """The memref, the one that it is a view of, and so on. Dead code may have a cycle."""
    chain = {memref: None}
    while (source := viewed_by(memref)) is not None and source not in chain:
        chain[memref := source] = None
    return list(chain)


def buffer_of(memref: Value) -> Value:
    """The memref that this one is a view of, through any number of views."""
    return _view_chain(memref)[-1]


def _separated(memref: Value) -> Value | None:
    """The result of a `Separating` op that the memref is, or is a view of."""
    return next((v for v in _view_chain(memref) if v.op and Separating.model_of(v.op)), None)


def are_declared_apart(first: Value, second: Value) -> bool:
    one, other = _separated(first), _separated(second)
    return one is not None and other is not None and one is not other and one.op is other.op


def is_allocation(buffer: Value) -> bool:
    effects = buffer.op.own_effects() if buffer.op is not None else None
    return any(effect.kind == "allocate" and effect.value is buffer for effect in effects or ())


def is_argument(buffer: Value) -> bool:
    block = buffer.parent_block
    is_entry = buffer.op is None and block is not None and block.is_entry
    return is_entry and isinstance(buffer.owner, FunctionLike)


def global_of(buffer: Value) -> object:
    """The symbol, if the buffer is the address of one."""
    op = buffer.op
    is_address = op is not None and not op.operands and op.own_effects() == ()
    return next(symbol_references(op), None) if op and is_address else None


def may_alias(first: Value, second: Value) -> bool:
    """A buffer of unknown origin, such as one that a loop carries, may be any other."""
    buffers = buffer_of(first), buffer_of(second)
    if buffers[0] is buffers[1]:
        return True
    symbols = [global_of(buffer) for buffer in buffers]
    if not all(
        s or is_allocation(b) or is_argument(b) for s, b in zip(symbols, buffers, strict=True)
    ):
        return True
    if any(symbols) and any(map(is_argument, buffers)):
        return True
    return symbols[0] is not None and symbols[0] is symbols[1]


def may_access(op: Operation, memref: Value, kinds: Container[str]) -> bool:
    """Whether the op, or one inside it, may have an effect of these kinds on the memref."""
    effects = all_effects(op)
    return effects is None or any(
        effect.kind in kinds and (effect.value is None or may_alias(effect.value, memref))
        for effect in effects
    )
