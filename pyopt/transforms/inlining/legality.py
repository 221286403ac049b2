"""Whether a function's body may stand in the place of a call."""

from __future__ import annotations

from pyopt.dialects.affine.scopes import affine_scope, is_valid_dim, is_valid_symbol
from pyopt.ir import (
    AffineMapAttr,
    BlockArgument,
    CallLike,
    FunctionLike,
    Operation,
    Region,
    Trait,
    Value,
)

_AFFINE_REGIONS = ("affine.for", "affine.if", "affine.parallel")
_AFFINE_ACCESSES = ("affine.load", "affine.store", "affine.vector_load", "affine.vector_store")
# The dialects whose regions take inlined code, and those whose ops stay where they are.
_HOSTS = ("affine", "func", "linalg", "memref", "scf", "tensor")
_IMMOVABLE = ("builtin", "sparse_tensor", "transform")


def why_not_inline(call: CallLike, callee: FunctionLike) -> str | None:
    host, body = call.parent_op, callee.function_body
    assert host is not None
    if "no_inline" in call.attributes or "no_inline" in callee.attributes:
        return "the call or the callee is marked 'no_inline'"
    if call.traits & Trait.TERMINATOR or callee.contains(call):
        return "the call ends its block, or is inside the callee"
    if host.dialect not in _HOSTS or host.traits & Trait.UNREGISTERED:
        return f"'{host.name}' takes no inlined code"
    if not body.has_one_block and not _takes_many_blocks(host):
        return f"the callee has several blocks, and '{host.name}' holds one"
    if body.has_one_block and not body.entry.terminator.traits & Trait.RETURN_LIKE:
        return "the callee does not return"
    keeps_affine_scope = host.traits & Trait.AFFINE_SCOPE or host.name in _AFFINE_REGIONS
    for op in body.walk():
        if op.traits & Trait.UNREGISTERED or op.dialect in _IMMOVABLE:
            return f"'{op.name}' cannot be moved"
        if op.dialect == "affine" and not keeps_affine_scope:
            return f"'{op.name}' cannot be moved into '{host.name}'"
    if host.dialect == "affine" and not all(_stays_affine(op, call, body) for op in body.walk()):
        return f"the body would not be valid inside '{host.name}'"
    return None


def _takes_many_blocks(host: Operation) -> bool:
    return isinstance(host, FunctionLike) or host.name == "scf.execute_region"


def _stays_affine(op: Operation, call: CallLike, body: Region) -> bool:
    """Whether an op, and what it takes for a dimension or a symbol, is still fit in a loop."""
    if not op.traits & Trait.NO_EFFECTS and op.name not in _AFFINE_ACCESSES:
        return False
    map_ = op.attributes.get("map")
    if op.dialect != "affine" or not isinstance(map_, AffineMapAttr):
        return True
    scope = affine_scope(call)

    def stays_valid(value: Value, is_dim: bool) -> bool:
        if isinstance(value, BlockArgument) and value.block is body.entry:
            is_valid = is_valid_dim if is_dim else is_valid_symbol
            return is_valid(call.call_arguments[value.index], scope)
        return value.constant is not None

    inputs = op.operands[len(op.operands) - map_.value.num_inputs :]
    return all(stays_valid(value, n < map_.value.num_dims) for n, value in enumerate(inputs))
