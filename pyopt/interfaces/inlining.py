"""Inlining: whether an op may leave its function, and whether it takes the code of another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from pyopt.interfaces.calls import body_of
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.ir import Block, Operation, Region, Value
from pyopt.opdef.models import Interface
from pyopt.rewrite import Rewriter

OpT = TypeVar("OpT", bound=Operation, covariant=True)


class CallSite:
    """A call that `body` is to replace. `host` is the op whose region holds the call."""

    def __init__(
        self, call: Operation, arguments: Sequence[Value], body: Region, is_recursive: bool
    ) -> None:
        assert call.parent_op is not None
        self.call = call
        self.host = call.parent_op
        self.arguments = arguments
        self.body = body
        self._is_recursive = is_recursive

    @cached_property
    def may_repeat(self) -> bool:
        """Whether the call may run again before the function that holds it returns."""
        op = self.call
        while not self._is_recursive and not _is_on_cycle(op.block):
            host = op.parent_op
            if host is None or body_of(host) is not None:
                return False
            if isinstance(host, LoopLike) or not isinstance(host, RegionBranch):
                break
            op = host
        return True


def _is_on_cycle(block: Block) -> bool:
    pending, seen = [block], set[Block]()
    while pending and block not in seen:
        last = pending.pop().last
        ahead = set(last.successors if last else ()) - seen
        seen |= ahead
        pending += ahead
    return block in seen


class InliningRules(Generic[OpT]):
    """The model of `Inlining`. As it stands it suits most ops, and serves those with no model."""

    def __init__(self, op: OpT) -> None:
        self.op = op

    def why_not_move(self, site: CallSite) -> str | None:
        """What keeps this op of the callee from standing at the call, if anything does."""
        return None

    def why_not_host(self, site: CallSite) -> str | None:
        """What keeps this op, whose region holds the call, from taking the callee's body."""
        return f"'{self.op.name}' takes no inlined code"

    def why_not_replace(self, site: CallSite) -> str | None:
        """What keeps this op, the call, from giving way to the callee's body."""
        return None

    def prepare(self, rewriter: Rewriter, site: CallSite, body: Region) -> None:
        """For the call: ready the body, or the copy of it, that is about to replace it."""

    def branch_to(self, block: Block) -> Operation | None:
        """For a return: the branch that passes its operands to `block`, if not a `cf.br`."""
        return None

    def adjust(self, rewriter: Rewriter) -> None:
        """Fit the op to the place that it has been inlined to."""


class InliningHost(InliningRules[OpT]):
    """For an op whose regions take inlined code."""

    takes_many_blocks: ClassVar[bool] = False

    def why_not_host(self, site: CallSite) -> str | None:
        if site.body.has_one_block or self.takes_many_blocks:
            return None
        return f"the callee has several blocks, and '{self.op.name}' holds one"


class Immovable(InliningRules[OpT]):
    """For an op that keeps its function from being inlined."""

    def why_not_move(self, site: CallSite) -> str | None:
        return f"'{self.op.name}' cannot be moved"


Inlining: Interface[type[InliningRules[Any]]] = Interface("inlining")


def inlining_rules(op: Operation) -> InliningRules[Operation]:
    return (Inlining.model_of(op) or InliningRules)(op)
