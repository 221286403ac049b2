"""Turns stack memory into values, or into smaller slots."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pyopt.interfaces.memory_slots import Access, Accessing, Allocating, Slot
from pyopt.ir import Block, BranchLike, Operation, Region, Value
from pyopt.ir.dominance import DominatorTree, reverse_post_order
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained

_FEW_BLOCKS = 16
"""Up to so many blocks that hold a value are each tested, which beats climbing a deep tree."""

_Attempt = Callable[[Slot], list[Operation] | NoMatch]
"""Changes a slot, and gives the ops whose slots may now be changed too."""


def _change_all(root: Operation, attempt: _Attempt) -> int:
    count, pending = 0, root.walk_post_order()
    while pending:
        batch, pending = dict.fromkeys(pending), []
        for op in batch:
            # As in MLIR, a slot that nothing uses is left to other passes.
            model = Allocating.model_of(op) if op.parent is not None and op.is_used else None
            outcome = attempt(model(op)) if model else NoMatch("")
            if not isinstance(outcome, NoMatch):
                count += 1
                pending += outcome
    return count


def _producers(accesses: Iterable[Access]) -> list[Operation]:
    return [value.op for access in accesses for value in access.op.operands if value.op is not None]


class _Graph:
    """The reachable blocks of a region: their order, dominators and dominance frontiers."""

    def __init__(self, region: Region) -> None:
        self.number = {block: number for number, block in enumerate(reverse_post_order(region))}
        self.tree = DominatorTree(region)
        children = self.tree.children
        self.dominator = {child: block for block in children for child in children[block]}
        self.frontier: dict[Block, set[Block]] = {block: set() for block in self.number}
        for block, dominator in self.dominator.items():
            for source in filter(self.number.__contains__, block.predecessors):
                while source is not dominator and block not in self.frontier[source]:
                    self.frontier[source].add(block)
                    source = self.dominator[source]

    def merges(self, writers: set[Block], readers: list[Block]) -> list[Block]:
        """Where two values meet, of which one may yet reach the start of a reader."""
        if not any(map(self.frontier.get, writers)):
            return []
        live: set[Block] = set()
        while readers:
            if (block := readers.pop()) not in live:
                live.add(block)
                readers += [source for source in block.predecessors if source not in writers]
        found: set[Block] = set()
        pending = list(writers)
        while pending:
            new = (self.frontier.get(pending.pop(), set()) & live) - found
            found |= new
            pending += new
        return sorted(found, key=self.number.__getitem__)


def _promotable_accesses(
    slot: Slot, users: Iterable[Operation], refusal: str
) -> list[Access] | NoMatch:
    """Of the users, and of those that they hand a pointer to. Each comes after one that it uses."""
    accesses: dict[Operation, Access] = {}
    pending = list(users)
    for user in pending:
        if user in accesses:
            continue
        model = Accessing.model_of(user)
        if model is None or not (access := model(user, slot)).can_promote():
            return NoMatch(f"{user.name} {refusal}")
        accesses[user] = access
        if not (access.reads or access.writes):
            pending += [later for result in user.results for later in result.users]
        elif user.parent_region is not slot.op.parent_region:
            return NoMatch(f"{user.name} uses it in another region")
    return list(accesses.values())


def _drop(rewriter: Rewriter, markers: list[Access], held: Value) -> None:
    for marker in reversed(markers):
        rewriter.before(marker.op)
        marker.promote(rewriter, held)
        rewriter.erase(marker.op)


@explained
def promote_slot(
    rewriter: Rewriter, slot: Slot, graphs: dict[Region, _Graph]
) -> list[Operation] | NoMatch:
    home, region = slot.op.block, slot.op.parent_region
    if reason := slot.why_not_promote() or (region.is_graph and "its region has no order"):
        return NoMatch(reason)
    accesses = _promotable_accesses(slot, slot.pointer.users, "needs it in memory")
    if isinstance(accesses, NoMatch):
        return accesses
    by_block: dict[Block, list[Access]] = {home: []}
    markers = [access for access in accesses if not (access.reads or access.writes)]
    for access in accesses:
        if access.reads or access.writes:
            access.op.block.number_ops()
            by_block.setdefault(access.op.block, []).append(access)
    for group in by_block.values():
        group.sort(key=lambda access: access.op.order)
    graph = graphs[region] = graphs.get(region) or _Graph(region)
    merges = graph.merges(
        {home} | {block for block, group in by_block.items() if any(a.writes for a in group)},
        [block for block, group in by_block.items() if block is not home and group[0].reads],
    )
    if not all(isinstance(user, BranchLike) for block in merges for user in block.users):
        return NoMatch("an op that cannot pass it on leads to a block where its values meet")
    affected = _producers(accesses)
    _Promotion(rewriter, slot, graph, markers).run(by_block, merges)
    return affected


class _Promotion:
    def __init__(
        self, rewriter: Rewriter, slot: Slot, graph: _Graph, markers: list[Access]
    ) -> None:
        self._rewriter, self._slot, self._graph, self._markers = rewriter, slot, graph, markers
        rewriter.before(slot.op)
        rewriter.at_start(slot.op.block)
        self._undefined = rewriter.value(slot.undefined())
        self._held: dict[Block, Value] = {slot.op.block: self._undefined}

    def _held_in(self, block: Block) -> Value:
        """What the block has last put in the slot, or else what its dominators have."""
        graph, path = self._graph, []
        if len(self._held) <= _FEW_BLOCKS and block in graph.number:
            above = [each for each in self._held if graph.tree.dominates(each, block)]
            block = max(above, key=graph.number.__getitem__, default=block)
        while block not in self._held and block in graph.dominator:
            path.append(block)
            block = graph.dominator[block]
        value = self._held.get(block, self._undefined)
        self._held.update(dict.fromkeys(path, value))
        return value

    def _hold(self, block: Block, value: Value, markers: list[Access]) -> None:
        self._held[block] = value
        for marker in markers:
            marker.observe(self._rewriter, value)

    def run(self, by_block: dict[Block, list[Access]], merges: list[Block]) -> None:
        rewriter, slot, numbers = self._rewriter, self._slot, self._graph.number
        for block in merges:
            rewriter.at_start(block)
            merged = rewriter.add_argument(block, slot.content, slot.op.loc)
            self._hold(block, merged, self._markers[::-1])
        for block in sorted(by_block, key=lambda block: numbers.get(block, len(numbers))):
            for access in by_block[block]:
                rewriter.before(access.op)
                held = self._held_in(block) if access.reads else self._undefined
                held = access.promote(rewriter, held)
                if access.writes:
                    self._hold(block, held, self._markers)
                rewriter.erase(access.op)
        for block in merges:
            for branch in block.users:
                assert isinstance(branch, BranchLike)
                held = self._held_in(branch.block) if branch.block in numbers else self._undefined
                for number in [n for n, target in enumerate(branch.successors) if target is block]:
                    branch.set_forwarded(number, [*branch.forwarded(number), held])
        _drop(rewriter, self._markers, self._undefined)
        rewriter.erase(slot.op)
        if not self._undefined.users and self._undefined.op is not None:
            rewriter.erase(self._undefined.op)


def promote_slots(rewriter: Rewriter, root: Operation) -> int:
    """Returns how many slots became values."""
    graphs: dict[Region, _Graph] = {}
    return _change_all(root, lambda slot: promote_slot(rewriter, slot, graphs))


@explained
def split_slot(rewriter: Rewriter, slot: Slot) -> list[Operation] | NoMatch:
    if reason := slot.why_not_split():
        return NoMatch(reason)
    accesses: list[Access] = []
    keys: dict[object, None] = {}
    strays: list[Operation] = []
    for user in reversed(slot.pointer.users):
        model = Accessing.model_of(user)
        if model is None or (used := (access := model(user, slot)).parts()) is None:
            strays.append(user)
        else:
            accesses.append(access)
            keys.update(dict.fromkeys(used))
            strays += access.strays()
    refusal = "does not keep to parts that are known"
    if isinstance(markers := _promotable_accesses(slot, strays, refusal), NoMatch):
        return markers
    if needed := next((each.op for each in markers if each.reads or each.writes), None):
        return NoMatch(f"{needed.name} {refusal}")
    _drop(rewriter, markers, slot.pointer)
    rewriter.after(slot.op)
    made = {key: rewriter.insert(slot.part(key)) for key in keys}
    affected, parts = _producers(accesses), {key: op.results[0] for key, op in made.items()}
    for access in accesses:
        rewriter.before(access.op)
        access.split(rewriter, parts)
    rewriter.erase(slot.op)
    return [*made.values(), *affected]


def split_slots(rewriter: Rewriter, root: Operation) -> int:
    """Give each part that is used a slot of its own. Returns how many slots were split."""
    return _change_all(root, lambda slot: split_slot(rewriter, slot))
