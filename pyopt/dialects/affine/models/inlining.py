"""Keeps dimensions and symbols valid when a body is inlined into an affine loop or condition."""

from __future__ import annotations

from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp, AffineParallelOp
from pyopt.dialects.affine.ops.memory import (
    AffineLoadOp,
    AffineStoreOp,
    AffineVectorLoadOp,
    AffineVectorStoreOp,
)
from pyopt.dialects.affine.scopes import affine_scope, is_valid_dim, is_valid_symbol
from pyopt.interfaces.inlining import CallSite, Inlining, InliningHost, InliningRules
from pyopt.ir import AffineMap, AffineMapAttr, BlockArgument, Operation, Trait
from pyopt.ir.affine_expr import dim_exprs
from pyopt.opdef.models import implements
from pyopt.opdef.registry import DIALECTS
from pyopt.rewrite import Rewriter

_ACCESSES = (AffineLoadOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp)
_HOSTS = (AffineForOp, AffineIfOp, AffineParallelOp)


def _map_of(op: Operation) -> AffineMap | None:
    """The map that the op's last operands are the inputs of."""
    attribute = op.attributes.get("map") if op.dialect == "affine" else None
    return attribute.value if isinstance(attribute, AffineMapAttr) else None


def _without_symbols(map_: AffineMap) -> AffineMap:
    dims = dim_exprs(map_.num_inputs)
    return map_.substitute(dims[: map_.num_dims], dims[map_.num_dims :], map_.num_inputs, 0)


def _stays_affine(op: Operation, site: CallSite) -> bool:
    """Whether an op of the callee is fit to stand where the call does."""
    if not op.traits & Trait.NO_EFFECTS and not isinstance(op, _ACCESSES):
        return False
    map_, scope = _map_of(op), affine_scope(site.call)
    if map_ is None:
        return True
    may_be_dims = all(result.is_pure for result in _without_symbols(map_).results)
    for position, value in enumerate(op.operands[len(op.operands) - map_.num_inputs :]):
        if isinstance(value, BlockArgument) and value.block is site.body.entry:
            is_valid = is_valid_dim if may_be_dims or position < map_.num_dims else is_valid_symbol
            if not is_valid(site.arguments[value.index], scope):
                return False
        elif value.constant is None:
            return False
    return True


@implements(Inlining, *DIALECTS["affine"].load().all_ops())
class AffineRules(InliningRules[Operation]):
    def why_not_move(self, site: CallSite) -> str | None:
        if site.host.traits & Trait.AFFINE_SCOPE or isinstance(site.host, _HOSTS):
            return None
        return f"'{self.op.name}' cannot be moved into '{site.host.name}'"

    def adjust(self, rewriter: Rewriter) -> None:
        """Make the op's symbols dimensions, if one of them now varies with a loop."""
        op, map_ = self.op, _map_of(self.op)
        symbols = op.operands[len(op.operands) - map_.num_symbols :] if map_ else ()
        if map_ and not all(is_valid_symbol(symbol, affine_scope(op)) for symbol in symbols):
            with rewriter.modifying(op):
                op.attributes["map"] = AffineMapAttr(_without_symbols(map_))


@implements(Inlining, *_HOSTS)
class AffineHost(AffineRules, InliningHost[Operation]):
    def why_not_host(self, site: CallSite) -> str | None:
        if not all(_stays_affine(op, site) for op in site.body.walk()):
            return f"the body would not be valid inside '{self.op.name}'"
        return super().why_not_host(site)
