"""Which memrefs may be the same allocation, through views, branches, regions and calls."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pyopt.analysis.aliasing import buffer_of, is_allocation, is_argument
from pyopt.analysis.paths import leads_to
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.views import Addressing, selected_by, viewed_by
from pyopt.ir import (
    I1,
    BaseMemRefType,
    BlockArgument,
    BranchLike,
    ComplexType,
    FloatType,
    IntegralType,
    Operation,
    TensorType,
    Value,
    VectorType,
    is_pure,
)


def is_buffer(value: Value) -> bool:
    return isinstance(value.type, BaseMemRefType)


def is_new_buffer(value: Value) -> bool:
    """The buffer of a tensor is none, since it may be there already."""
    operands = value.op.operand_types if value.op is not None else ()
    return is_allocation(value) and not any(isinstance(t, TensorType) for t in operands)


def frees(op: Operation, buffer: Value) -> bool:
    return any(e.kind == "free" and e.value is buffer for e in op.own_effects() or ())


def _passed_to(value: Value) -> Sequence[Value] | None:
    """The values that it is sure to be one of, or a view of. None if it is an origin."""
    if (source := viewed_by(value)) is not None:
        return [source]
    if (choice := selected_by(value)) is not None:
        return choice[1:]
    if isinstance(value, BlockArgument) and not value.block.is_entry:
        block = value.block
        if not all(isinstance(branch, BranchLike) for branch in block.users):
            return None
        return [
            branch.forwarded(edge)[value.index]
            for branch in block.users
            for edge, target in enumerate(branch.successors)
            if target is block and isinstance(branch, BranchLike)
        ]
    edges = value.owner.edges() if isinstance(value.owner, RegionBranch) else ()
    pairs = [pair for edge in edges for pair in zip(edge.passed, edge.received, strict=True)]
    return [passed for passed, received in pairs if received is value] or None


def _may_refer(result: Value, source: Value, user: Operation) -> bool:
    """Whether what is no memref may lead to the source's memory, as a tensor or an address does."""
    if not isinstance(result.type, IntegralType | FloatType | ComplexType | VectorType):
        return True
    if isinstance(source.type, BaseMemRefType | TensorType):
        return bool(Addressing.model_of(user))
    return is_pure(user) and result.type is not I1


def _receivers(value: Value, user: Operation) -> Iterator[Value]:
    """The values that an op may make of a buffer."""
    if isinstance(user, BranchLike):
        for edge, block in enumerate(user.successors):
            pairs = zip(user.forwarded(edge), block.arguments, strict=True)
            yield from [argument for passed, argument in pairs if passed is value]
    for owner in (user, user.parent_op) if user.next is None else (user,):
        for way in owner.edges() if isinstance(owner, RegionBranch) else ():
            if way.source is user:
                yield from [r for p, r in zip(way.passed, way.received, strict=True) if p is value]
    if not isinstance(user, RegionBranch):
        yield from [r for r in user.results if not is_buffer(r) and _may_refer(r, value, user)]
    for result in filter(is_buffer, user.results):
        sources = () if isinstance(user, RegionBranch) else _passed_to(result)
        if sources is None:
            sources = () if is_new_buffer(result) and not frees(user, value) else [value]
        if value in sources:
            yield result


def _next_aliases(buffer: Value) -> list[Value]:
    return [receiver for user in buffer.users for receiver in _receivers(buffer, user)]


def aliases_of(buffer: Value) -> list[Value]:
    """The buffer, and every later value that may be the same allocation or refer to it."""
    found, seen = [buffer], {buffer}
    for value in found:  # It grows meanwhile.
        found += [alias for alias in dict.fromkeys(_next_aliases(value)) if alias not in seen]
        seen.update(found[len(seen) :])
    return found


def alias_search(test: Callable[[Value], bool]) -> Callable[[Value], bool]:
    """Tells whether one of the `aliases_of` a buffer passes the test, which it asks once each."""
    known: dict[Value, bool] = {}
    return lambda buffer: leads_to(buffer, lambda v: None if test(v) else _next_aliases(v), known)


class Origins(NamedTuple):
    """The values that a buffer may stem from."""

    values: frozenset[Value]
    has_arguments: bool  # Of the function.
    has_unknowns: bool  # Those that are neither arguments nor allocations.

    def may_be_like(self, other: Origins) -> bool:
        """Whether different origins may be one allocation."""
        are_arguments = self.has_arguments and other.has_arguments
        return self.has_unknowns or other.has_unknowns or are_arguments


class BufferOrigins:
    """Its answers stay true through rewrites that keep what the program does."""

    def __init__(self) -> None:
        self._known: dict[Value, Origins] = {}

    def of(self, buffer: Value) -> Origins:
        start = buffer_of(buffer)
        if start not in self._known:
            pending, seen, parts = [start], {start}, []
            while pending:
                value = pending.pop()
                sources = None if value in self._known else _passed_to(value)
                if sources is None:
                    parts.append(self._known.get(value) or _own_origin(value))
                pending += (new := [source for source in sources or () if source not in seen])
                seen.update(new)
            self._known[start] = Origins(
                frozenset().union(*[part.values for part in parts]),
                any(part.has_arguments for part in parts),
                any(part.has_unknowns for part in parts) or not parts,
            )
        return self._known[start]

    def are_same(self, first: Value, second: Value) -> bool | None:
        """Whether both are one allocation. None if that is not known."""
        if buffer_of(first) is buffer_of(second):
            return True
        ours, theirs = self.of(first), self.of(second)
        if len(ours.values) == 1 and ours.values == theirs.values:
            return True
        return (
            None if ours.may_be_like(theirs) or not ours.values.isdisjoint(theirs.values) else False
        )


def _own_origin(value: Value) -> Origins:
    is_given = is_argument(value)
    return Origins(frozenset([value]), is_given, not (is_given or is_new_buffer(value)))
