"""Keeps dimensions and symbols valid when a body is inlined into an affine loop or condition."""

from __future__ import annotations

from pyopt.dialects.affine.scopes import affine_scope, is_valid_dim, is_valid_symbol
from pyopt.ir import AffineMap, AffineMapAttr, BlockArgument, CallLike, Operation, Region, Trait
from pyopt.ir.affine_expr import dim_exprs

_ACCESSES = ("affine.load", "affine.store", "affine.vector_load", "affine.vector_store")


def _map_of(op: Operation) -> AffineMap | None:
    """The map that the op's last operands are the inputs of."""
    attribute = op.attributes.get("map") if op.dialect == "affine" else None
    return attribute.value if isinstance(attribute, AffineMapAttr) else None


def _without_symbols(map_: AffineMap) -> AffineMap:
    dims = dim_exprs(map_.num_inputs)
    return map_.substitute(dims[: map_.num_dims], dims[map_.num_dims :], map_.num_inputs, 0)


def stays_affine(op: Operation, call: CallLike, body: Region) -> bool:
    """Whether an op of `body` is fit to stand where `call` does."""
    if not op.traits & Trait.NO_EFFECTS and op.name not in _ACCESSES:
        return False
    map_, scope = _map_of(op), affine_scope(call)
    if map_ is None:
        return True
    may_be_dims = all(result.is_pure for result in _without_symbols(map_).results)
    for position, value in enumerate(op.operands[len(op.operands) - map_.num_inputs :]):
        if isinstance(value, BlockArgument) and value.block is body.entry:
            is_valid = is_valid_dim if may_be_dims or position < map_.num_dims else is_valid_symbol
            if not is_valid(call.call_arguments[value.index], scope):
                return False
        elif value.constant is None:
            return False
    return True


def demote_symbols(op: Operation) -> None:
    """Make the symbols of an inlined op dimensions, if one of them now varies with a loop."""
    map_ = _map_of(op)
    symbols = op.operands[len(op.operands) - map_.num_symbols :] if map_ else ()
    if map_ and not all(is_valid_symbol(symbol, affine_scope(op)) for symbol in symbols):
        op.attributes["map"] = AffineMapAttr(_without_symbols(map_))
