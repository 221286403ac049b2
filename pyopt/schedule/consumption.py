"""Which handles go stale when a transform op consumes one, and the error for using them."""

from __future__ import annotations

from collections.abc import Iterator

from pyopt.ir import Attribute, Operation, Value
from pyopt.schedule.failures import silenceable
from pyopt.schedule.handles import Handles
from pyopt.support.diagnostics import PyoptError


class Staleness:
    """A handle held `item`, which went with `root` when `consumer` took its operand `position`.

    Both are None for a consumed handle that was empty.
    """

    def __init__(
        self,
        consumer: Operation,
        position: int,
        root: Operation | Value | None = None,
        item: Operation | Value | None = None,
    ) -> None:
        self.consumer = consumer
        self.position = position
        self.root = root
        self.item = item

    def error(self, user: Operation, handle: Value) -> PyoptError:
        root, item, at = self.root, self.item, self.consumer.loc.position()
        cause = f"invalidated by this transform op that consumes its operand #{self.position}"
        if root is None or item is None:
            return user.plain_error(
                "op uses a handle associated with empty payload and invalidated by a previously "
                "executed transform op"
            ).note(cause, at)
        error = user.plain_error(
            "op uses a handle invalidated by a previously executed transform op"
        )
        is_op = isinstance(item, Operation)
        error.note(
            "handle to invalidated ops" if is_op else "invalidated handle", handle.loc.position()
        )
        if root is item and not is_op:
            error.note(
                f"{cause} and invalidates handles to the same values as associated with it", at
            )
            return error.note("payload value", item.loc.position())
        error.note(
            f"{cause} and invalidates all handles to payload IR entities associated with this "
            "operand and entities nested in them",
            at,
        )
        ancestor = root if isinstance(root, Operation) else _owner(root)
        if isinstance(item, Value):
            error.note("ancestor op associated with the consumed handle", ancestor.loc.position())
            error.note(f"op defining the value as {value_place(item)}", _owner(item).loc.position())
            return error.note("payload value", item.loc.position())
        error.note("ancestor payload op", ancestor.loc.position())
        error.note("nested payload op", item.loc.position())
        if isinstance(root, Value):
            error.note("consumed handle points to this payload value", root.loc.position())
        return error


def _owner(value: Value) -> Operation:
    block = value.parent_block
    owner = value.op or (block.parent_op if block else None)
    assert owner is not None
    return owner


def value_place(value: Value) -> str:
    """`result #0`, or `block argument #0 in block #0 in region #0`."""
    block = value.parent_block
    if value.op is not None or block is None or block.parent is None:
        return f"result #{value.index}"
    return (
        f"block argument #{value.index} in block #{block.parent.blocks.index(block)} "
        f"in region #{_owner(value).regions.index(block.parent)}"
    )


def _within(root: Operation | Value) -> Iterator[Operation | Value]:
    """All that an op may change when it consumes `root`."""
    if isinstance(root, Value):
        yield root
        block = root.parent_block
        tops = [root.op] if root.op else block.ops if block else []
    else:
        tops = [root]
    for op in [inner for top in tops for inner in top.walk()]:
        yield op
        yield from op.results
        for region in op.regions:
            for nested in region.blocks:
                yield from nested.arguments


def made_stale(consumer: Operation, position: int, handles: Handles) -> dict[Value, Staleness]:
    """The handles that may not be used once `consumer` has taken one of its operands."""
    consumed = consumer.operands[position]
    roots = [item for item in handles[consumed] if not isinstance(item, Attribute)]
    if not handles[consumed]:
        return {consumed: Staleness(consumer, position)}
    stale: dict[Value, Staleness] = {}
    for root in roots:
        for item in _within(root):
            for handle in handles.holders(item):
                stale.setdefault(handle, Staleness(consumer, position, root, item))
    return stale


def require_distinct(consumer: Operation, position: int, handles: Handles) -> None:
    """An op or a value cannot be consumed twice."""
    seen = set()
    for item in handles[consumer.operands[position]]:
        if item in seen and not isinstance(item, Attribute):
            raise silenceable(
                consumer,
                f"a handle passed as operand #{position} and consumed by this operation points to "
                "a payload entity more than once",
            ).note(
                f"repeated target {'op' if isinstance(item, Operation) else 'value'}",
                item.loc.position(),
            )
        seen.add(item)
