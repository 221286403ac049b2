"""What an op does to memory, and so whether it may be removed or moved."""

from __future__ import annotations

from typing import Literal

from pyopt.ir.core import Operation, Value
from pyopt.ir.traits import Trait

EffectKind = Literal["read", "write", "allocate", "free"]


class Effect:
    """An effect on `value`, or on any memory where that is None."""

    __slots__ = ("kind", "value")

    def __init__(self, kind: EffectKind, value: Value | None = None) -> None:
        self.kind = kind
        self.value = value


def all_effects(root: Operation) -> list[Effect] | None:
    """The effects of an op and of the nested ops that it runs. None means unknown."""
    effects: list[Effect] = []
    pending: list[Operation] = [root]
    while pending:
        op = pending.pop()
        own = op.own_effects()
        if own is None:
            return None
        effects.extend(own)
        if op.traits & Trait.RECURSIVE_EFFECTS:
            pending.extend(op.children())
    return effects


def is_effect_free(op: Operation) -> bool:
    if op.traits & Trait.NO_EFFECTS:
        return True
    own = op.own_effects()
    if own is None or own:
        return False
    return not op.traits & Trait.RECURSIVE_EFFECTS or all(map(is_effect_free, op.children()))


def is_pure(op: Operation) -> bool:
    return is_effect_free(op) and op.is_speculatable()


def find_blocker(root: Operation, pending: list[Operation]) -> bool:
    """Search these ops of `root`, and inside them, for one that must stay. It is left on top.

    A later call goes on from there, past the ops that have been erased since.
    """
    while pending:
        op = pending[-1]
        if op.parent is None and op is not root:
            pending.pop()
            continue
        effects = op.own_effects()
        if effects is None:
            return True
        own = [e.value for e in effects if e.kind == "allocate" and e.value in op.results]
        if not all(effect.kind == "read" or effect.value in own for effect in effects):
            return True
        pending.pop()
        if op.traits & Trait.RECURSIVE_EFFECTS:
            pending.extend(op.children())
    return False


def is_removable(root: Operation) -> bool:
    """Whether the op could go if its results were unused: it only reads, or allocates them."""
    if root.traits & (Trait.TERMINATOR | Trait.SYMBOL):
        return False
    return bool(root.traits & Trait.NO_EFFECTS) or not find_blocker(root, [root])


def is_dead(op: Operation) -> bool:
    return not op.is_used and is_removable(op)
