"""The ops of one block, and the dependences among them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from pyopt.analysis.accesses import Access, Overlaps, accesses_in
from pyopt.analysis.aliasing import buffer_of, is_allocation
from pyopt.analysis.dependence import Run, conflicts, meeting
from pyopt.analysis.integer_points import may_hold
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.affine.ops.memory import AccessOp
from pyopt.ir import Block, Operation, Value
from pyopt.ir.effects import is_effect_free
from pyopt.support.limits import FUSION_REACH
from pyopt.transforms.affine.coverage import is_covered


class Node:
    """What an op of the block does. A change to the op needs a new node."""

    def __init__(self, op: Operation) -> None:
        self.op, self.accesses = op, accesses_in(op)
        self.ops = op.walk()
        self.used = {value for inner in self.ops for value in inner.operands}
        self.loads: dict[Value, list[Access]] = {}
        self.stores: dict[Value, list[Access]] = {}
        for access in self.accesses:
            if access.subscripts is not None and access.memref is not None:
                kind = self.stores if access.writes else self.loads
                kind.setdefault(access.memref, []).append(access)

    def on(self, memref: Value) -> list[Access]:
        return self.loads.get(memref, []) + self.stores.get(memref, [])


class Graph:
    def __init__(self, block: Block, overlaps: Overlaps) -> None:
        self.block, self.overlaps = block, overlaps
        self.nodes: dict[Operation, Node] = {}
        self.numbers: dict[Operation, int] = {}
        self._touching: dict[Value | None, dict[Operation, None]] = {}
        self._links: dict[tuple[Node, Node], set[Value | None]] = {}
        for op in block.ops:
            if isinstance(op, AffineForOp) or op.is_used or not is_effect_free(op):
                self.update(op)

    def update(self, op: Operation) -> Node:
        self.remove(op)
        self._links.clear()
        self.numbers.setdefault(op, len(self.numbers))
        node = self.nodes[op] = Node(op)
        for access in node.accesses:
            self._touching.setdefault(access.memref and buffer_of(access.memref), {})[op] = None
        return node

    def remove(self, op: Operation) -> None:
        for access in self.nodes.pop(op).accesses if op in self.nodes else ():
            self._touching[access.memref and buffer_of(access.memref)].pop(op, None)

    @property
    def buffers(self) -> list[Value]:
        """All that the block has touched."""
        return [buffer for buffer in self._touching if buffer is not None]

    def worklist(self) -> list[AffineForOp]:
        """In MLIR's order, which is that of a hash table of the nodes' numbers."""
        slots = max(64, 1 << (len(self.numbers) * 4 // 3).bit_length())
        loops = [op for op in self.nodes if isinstance(op, AffineForOp)]
        return sorted(loops, key=lambda op: self.numbers[op] * 37 % slots, reverse=True)

    def neighbours(self, op: Operation, forwards: bool) -> list[Node]:
        """The nearest nodes that touch memory."""
        return list(islice((n for n in self._from(op, forwards) if n.accesses), FUSION_REACH))

    def _from(self, start: Operation, forwards: bool) -> Iterator[Node]:
        op: Operation | None = start
        while op is not None:
            op = op.next if forwards else op.prev
            if op in self.nodes:
                yield self.nodes[op]

    def links(self, first: Node, second: Node) -> set[Value | None]:
        """The memrefs of `first` through which one of the two may depend on the other."""
        if not (first.accesses and second.accesses):
            return set()
        if (first, second) not in self._links:
            pairs = conflicts(first.accesses, second.accesses, self.overlaps)
            found = {access.memref for access in first.accesses} if pairs is None else set()
            one = Run(first.op)
            other = one.another(second.op)
            are_loops = isinstance(first.op, AffineForOp) and isinstance(second.op, AffineForOp)
            for a, b in pairs or ():
                if a.memref not in found and (not are_loops or may_hold(meeting(a, one, b, other))):
                    found.add(a.memref)
            self._links[first, second] = found
        return self._links[first, second]

    def depends(self, first: Node, second: Node) -> bool:
        return not second.used.isdisjoint(first.op.results) or bool(self.links(first, second))

    def touching(self, memref: Value) -> list[Node] | None:
        """The nodes that use the buffer by name. None if there are too many to look at."""
        ops = self._touching.get(buffer_of(memref), {})
        return [self.nodes[op] for op in ops] if len(ops) <= 4 * FUSION_REACH else None

    def has_dependent(
        self, node: Node, memref: Value, besides: Node | None = None, *, views: bool = True
    ) -> bool:
        """Whether a later node may depend on this one through the memref or its `views`."""
        nodes = self.touching(memref)
        return nodes is None or any(
            other is not besides
            and (views or memref in other.used)
            and node.op.is_before(other.op)
            and memref in self.links(node, other)
            for other in nodes
        )

    def earlier_writers(self, node: Node, memref: Value) -> list[Node] | None:
        nodes = self.touching(memref)
        earlier = [other for other in nodes or () if other.op.is_before(node.op)]
        buffer = buffer_of(memref)
        writers = [
            other
            for other in earlier
            if any(a.writes and a.memref and buffer_of(a.memref) is buffer for a in other.accesses)
        ]
        return None if nodes is None else writers

    def is_fresh(self, node: Node, memref: Value) -> bool:
        """Whether the buffer holds nothing yet when the node starts."""
        is_own = memref.parent_block is self.block and is_allocation(memref)
        is_blank = is_own and memref.op is not None and not accesses_in(memref.op)
        is_confined = is_blank and self.overlaps.is_confined(memref)
        return is_confined and self.earlier_writers(node, memref) == []

    def escapes(self, memref: Value) -> bool:
        """Whether anything but the affine accesses of this block may see its contents."""
        if not is_allocation(memref) or self.touching(memref) is None:
            return True
        region, elsewhere = self.block.parent, []
        for user in memref.users:
            if not isinstance(user, AccessOp) or user.access[0] is not memref:
                return True
            if self.block.ancestor_of(user) is None:
                elsewhere += accesses_in(user)
                if len(elsewhere) > FUSION_REACH or not (
                    region and region.ancestor_block(user.block)
                ):
                    return True
        return not all(each.writes or is_covered(each, elsewhere) for each in elsewhere)

    def meeting_point(self, first: Node, second: Node) -> Operation | None:
        """The last op before which both can run, if one can move down and the other up to it."""
        point = None
        for node in self._from(first.op, forwards=True):
            if node is second:
                break
            if point is None and self.depends(first, node):
                point = node.op
            if point is not None and self.depends(node, second):
                return None
        return point or second.op
