"""Keeps what a call and its callee say about aliasing true, once the body replaces the call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from pyopt.analysis.region_flow import ValueFlow
from pyopt.dialects.llvm.constraints import ANY_POINTER
from pyopt.dialects.llvm.metadata import Item, Metadata
from pyopt.dialects.llvm.ops.arithmetic import AddrSpaceCastOp, SelectOp
from pyopt.dialects.llvm.ops.constants import FixedConstantOp
from pyopt.dialects.llvm.ops.functions import CallOp
from pyopt.dialects.llvm.ops.globals import AddressOfOp
from pyopt.dialects.llvm.ops.intrinsics import intrinsic
from pyopt.dialects.llvm.ops.memory import AccessOp, AliasingOp, AllocaOp, GEPOp, PlainAccessOp
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.views import selected_by
from pyopt.ir import (
    UNIT,
    ArrayAttr,
    Attribute,
    BranchLike,
    DistinctAttr,
    Operation,
    Region,
    Value,
)
from pyopt.rewrite import Rewriter
from pyopt.rewrite.regions import edges_into
from pyopt.support.strings import quote

Origins = frozenset[Value | str]
"""The `noalias` parameters that a pointer may be based on, and `_OTHER` or `_UNKNOWN`."""
_OTHER, _UNKNOWN = "another object", "anything"


def _distinct(mnemonic: str, entries: dict[str, tuple[Item, ...]]) -> Metadata:
    return Metadata(mnemonic, list((entries | {"id": (DistinctAttr(UNIT),)}).items()))


def _append(op: Operation, key: str, nodes: Sequence[Attribute] | None) -> None:
    if nodes:
        setattr(op, key, [*(getattr(op, key) or ()), *nodes])


def renew_scopes(body: Region) -> None:
    """What holds within one run of a body does not hold between two copies of it."""

    @cache
    def renewed(item: Attribute) -> Attribute:
        if isinstance(item, ArrayAttr):
            return item.with_children(renewed)
        if not isinstance(item, Metadata) or not item.mnemonic.startswith("alias_scope"):
            return item
        return _distinct(item.mnemonic, dict(item.with_children(renewed).entries))

    for op in body.walk():
        for key in op.attributes.keys() & {"alias_scopes", "noalias_scopes", "scope"}:
            op.attributes[key] = renewed(op.attributes[key])


def inherit_scopes(call: CallOp, body: Region) -> None:
    for op in body.walk():
        if isinstance(op, AliasingOp):
            for key in ("access_groups", "alias_scopes", "noalias_scopes"):
                _append(op, key, getattr(call, key))


def _sources(
    pointer: Value, flow_in: Callable[[RegionBranch], ValueFlow]
) -> Sequence[Value] | None:
    """The pointers that this one is derived from or chosen among, if it is."""
    op, block = pointer.op, pointer.parent_block
    if isinstance(op, GEPOp | AddrSpaceCastOp):
        return op.operands[:1]
    if isinstance(op, SelectOp):
        return op.operands[1:]
    if choice := selected_by(pointer):
        return choice[1:]
    if op is not None or block is None or block.is_entry:
        owner = pointer.owner
        slot = flow_in(owner).slot_of.get(pointer) if isinstance(owner, RegionBranch) else None
        return slot.passed if slot else None
    if not all(isinstance(user, BranchLike) for user in block.users):
        return None
    return [branch.forwarded(at)[pointer.index] for branch, at in edges_into([block])[block]]


def _origins(
    pointers: Sequence[Value], body: Region, restricted: Sequence[Value]
) -> dict[Value, Origins]:
    """Of these pointers. They flow forward from each object, until nothing changes."""
    derived: dict[Value, list[Value]] = {pointer: [] for pointer in pointers}
    origins: dict[Value, Origins] = {}
    pending, flow_in = list(derived), cache(ValueFlow)
    while pending:
        pointer = pending.pop()
        sources, own = _sources(pointer, flow_in), list[Value | str]()
        if pointer in restricted:
            own.append(pointer)
        elif pointer in body.entry.arguments or isinstance(pointer.op, AllocaOp | AddressOfOp):
            own.append(_OTHER)
        elif sources is None and not isinstance(pointer.op, FixedConstantOp):
            own.append(_UNKNOWN)
        origins[pointer] = frozenset(own)
        for source in sources or ():
            pending += [source] * (source not in derived)
            derived.setdefault(source, []).append(pointer)
    pending = [pointer for pointer in origins if origins[pointer]]
    while pending:
        source = pending.pop()
        for pointer in derived[source]:
            if not origins[source] <= origins[pointer]:
                origins[pointer] |= origins[source]
                pending.append(pointer)
    return origins


def _accessed(op: AliasingOp) -> list[Value]:
    if isinstance(op, AccessOp):
        return [op.addr if isinstance(op, PlainAccessOp) else op.operands[0]]
    return [value for value in op.operands if ANY_POINTER.accepts(value.type)]


def scope_parameters(
    rewriter: Rewriter, call: CallOp, body: Region, restricted: Sequence[Value]
) -> None:
    """Give each `noalias` parameter a scope. A call gets none: it may reach one that escaped."""
    domain = _distinct("alias_scope_domain", {"description": (quote(call.callee or ""),)})
    scopes = {value: _distinct("alias_scope", {"domain": (domain,)}) for value in restricted}
    rewriter.before(call)
    for scope in scopes.values():
        rewriter.insert(intrinsic("experimental.noalias.scope.decl")(scope))
    accesses = {
        op: _accessed(op)
        for op in body.walk()
        if isinstance(op, AliasingOp) and not isinstance(op, CallOp)
    }
    origins = _origins([p for pointers in accesses.values() for p in pointers], body, restricted)
    for op, pointers in accesses.items():
        found = {origin for pointer in pointers for origin in origins[pointer]}
        if _UNKNOWN not in found:
            _append(op, "noalias_scopes", [scopes[p] for p in restricted if p not in found])
            if _OTHER not in found:
                _append(op, "alias_scopes", [scopes[p] for p in restricted if p in found])
