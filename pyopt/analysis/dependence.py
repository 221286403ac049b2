"""Whether two runs of accesses in loops may touch the same element. Where unsure, they may."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, takewhile

from pyopt.analysis.accesses import Access, Overlaps, accesses_in, own_accesses
from pyopt.analysis.aliasing import buffer_of, is_allocation
from pyopt.analysis.integer_points import System, equal, lexically_less, may_hold
from pyopt.interfaces.loops import Bound, Counter, LoopLike
from pyopt.interfaces.structured_control import Conditional
from pyopt.interfaces.subscripts import Computing, Guarding
from pyopt.ir import (
    DYNAMIC,
    I8,
    INDEX,
    AffineExpr,
    AffineMap,
    Block,
    MemRefType,
    Operation,
    Trait,
    Value,
    constant_expr,
    dim_expr,
)
from pyopt.ir.effects import is_effect_free
from pyopt.ir.strides import may_repeat_elements, strides_and_offset
from pyopt.support.limits import COMPOSED_SIZE, DEPENDENCE_DEPTH, DEPENDENCE_PAIRS

_DEEPEST_FORMULA = 64

Limits = Mapping[Value, Sequence[AffineExpr]]
"""Half-open ranges that stand in for the bounds of some induction variables."""


@lru_cache(maxsize=1 << 12)
def _range_rows(
    at: AffineExpr, lower: tuple[AffineExpr, ...], upper: tuple[AffineExpr, ...], step: int
) -> System:
    rows = [at - each for each in lower] + [each - at - 1 for each in upper]
    return [*rows, -((at - lower[0]) % step)] if step > 1 and len(lower) == 1 else rows


class Run:
    """One moment in the running of `scope`, with a variable for each index that is not computed.

    Runs made by `another` share the variables of the values from outside their scopes.
    """

    def __init__(self, scope: Operation | None = None) -> None:
        self.scope = scope
        self.variables: dict[tuple[object, Run | None], AffineExpr] = {}
        self._known: dict[Value, AffineExpr] = {}
        self._domains: dict[Block | None, System] = {}
        self._depth = 0

    def another(self, scope: Operation | None = None) -> Run:
        other = type(self)(scope or self.scope)
        other.variables = self.variables
        return other

    def variable(self, key: object, is_shared: bool = False) -> AffineExpr:
        owner = None if is_shared else self
        return self.variables.setdefault((key, owner), dim_expr(len(self.variables)))

    @property
    def shared(self) -> dict[AffineExpr, Value]:
        """The values from outside that have been met so far."""
        return {
            variable: key
            for (key, owner), variable in self.variables.items()
            if owner is None and isinstance(key, Value)
        }

    def varies(self, value: Value) -> bool:
        pending, seen = [value], {value}
        while pending and self.scope is not None:
            if self.scope.defines(inner := pending.pop()):
                op = inner.op
                if op is None or op.regions or not is_effect_free(op):
                    return True
                pending += [each for each in op.operands if each not in seen]
                seen.update(op.operands)
        return False

    def of(self, value: Value) -> AffineExpr:
        if value not in self._known:
            self._known[value] = self._formula(value) or self.variable(
                value, is_shared=not self.varies(value)
            )
        return self._known[value]

    def _formula(self, value: Value) -> AffineExpr | None:
        if value.constant_int is not None:
            return constant_expr(value.constant_int)
        model = Computing.model_of(value.op) if value.op is not None else None
        formula = model(value.op, value) if model and self._depth < _DEEPEST_FORMULA else None
        if formula is None:
            return None
        self._depth += 1
        (expr,) = self.results(*formula)
        self._depth -= 1
        return expr if expr.size <= COMPOSED_SIZE else None

    def results(self, map_: AffineMap, operands: Sequence[Value]) -> list[AffineExpr]:
        inputs = [self.of(value) for value in operands]
        dims, symbols = inputs[: map_.num_dims], inputs[map_.num_dims :]
        return [result.substitute(dims, symbols) for result in map_.results]

    def bounds(self, bound: Bound) -> list[AffineExpr]:
        if isinstance(bound, tuple):
            return self.results(*bound)
        return [self.of(bound) if isinstance(bound, Value) else constant_expr(bound)]

    def range_of(self, counter: Counter, limits: Limits | None = None) -> System:
        if not counter.is_signed or counter.variable.type is not INDEX:
            return []
        at, lower, upper = (
            self.of(counter.variable),
            *map(self.bounds, (counter.lower, counter.upper)),
        )
        if limits and counter.variable in limits:
            lower, upper = ([limit] for limit in limits[counter.variable])
        step = self.bounds(counter.step)[0].constant or 0
        return list(_range_rows(at, tuple(lower), tuple(upper), step))

    def domain(self, op: Operation, limits: Limits | None = None) -> System:
        """What the loops and conditions around the op guarantee."""
        if limits:
            return self._domain(op, limits)
        if op.parent not in self._domains:
            self._domains[op.parent] = self._domain(op, None)
        return self._domains[op.parent][:]

    def _domain(self, op: Operation, limits: Limits | None) -> System:
        rows: System = []
        for outer in op.ancestors():
            if outer.traits & Trait.ISOLATED:
                break
            if isinstance(outer, LoopLike):
                rows += [
                    row for counter in outer.counters for row in self.range_of(counter, limits)
                ]
            elif model := Guarding.model_of(outer):
                condition = model(outer)
                held = self.results(condition.map, outer.operands)
                held += [
                    -e for e, is_zero in zip(held, condition.is_equality, strict=True) if is_zero
                ]
                if op.parent_region is outer.regions[0]:
                    rows += held
                elif len(held) == 1:
                    rows.append(-1 - held[0])
            op = outer
        return rows

    def counters(self, loops: Iterable[Operation]) -> list[AffineExpr]:
        """Numbers that rise as these ops repeat their regions."""
        found = []
        for loop in loops:
            if isinstance(loop, LoopLike) and loop.counters:
                found += [self.of(counter.variable) for counter in loop.counters]
            elif not isinstance(loop, Conditional) or not loop.regions[0].has_one_block:
                found.append(self.variable(loop))
        return found

    def window(self, access: Access) -> list[tuple[AffineExpr, int]] | None:
        """Where the access starts in each dimension, and how many elements it covers."""
        if access.subscripts is None:
            return None
        starts = self.results(*access.subscripts)
        sizes = [1] * (len(starts) - len(access.shape)) + [*access.shape]
        return list(zip(starts, sizes, strict=True)) if len(sizes) == len(starts) else None


def _address(access: Access, run: Run, buffer: Value) -> AffineExpr | None:
    """The number of the element in the buffer, if the type of the view tells it."""
    if access.subscripts is None or access.shape or access.memref is None:
        return None
    type_ = access.memref.type
    layout, element = strides_and_offset(type_), type_.element_type
    # A view of bytes may start elsewhere than its type says.
    if layout is None or element is not buffer.type.element_type or element is I8:
        return None
    strides, offset = layout
    if DYNAMIC in (*strides, offset):
        return None
    terms = zip(run.results(*access.subscripts), strides, strict=True)
    return sum((index * stride for index, stride in terms), constant_expr(offset))


def repeats_elements(memref: Value) -> bool:
    return isinstance(memref.type, MemRefType) and may_repeat_elements(memref.type)


def same_element(first: Access, one: Run, second: Access, other: Run) -> System:
    """What must hold for accesses whose buffers may overlap to meet."""
    if first.memref is None or second.memref is None:
        return []
    if first.memref is not second.memref or repeats_elements(first.memref):
        buffer = buffer_of(first.memref)
        if buffer is not buffer_of(second.memref) or one.varies(buffer):
            return []
        a, b = _address(first, one, buffer), _address(second, other, buffer)
        return [] if a is None or b is None else equal([a], [b])
    if one.varies(first.memref):
        return []
    return [
        row
        for (a, a_size), (b, b_size) in zip(
            one.window(first) or (), other.window(second) or (), strict=False
        )
        for row in (a + (a_size - 1) - b, b + (b_size - 1) - a)
    ]


def meeting(first: Access, one: Run, second: Access, other: Run) -> System:
    """Both accesses happen, and touch the same element."""
    return one.domain(first.op) + other.domain(second.op) + same_element(first, one, second, other)


def ops_around(op: Operation, scope: Operation) -> list[Operation]:
    """From the scope inwards."""
    return [scope, *reversed([*takewhile(lambda outer: outer is not scope, op.ancestors())])]


def shared_ops(first: Operation, second: Operation, scope: Operation) -> list[Operation]:
    pairs = zip(ops_around(first, scope), ops_around(second, scope), strict=False)
    return [outer for outer, other in pairs if outer is other]


def is_written_before(first: Operation, second: Operation) -> bool:
    """Whether `first` may come earlier within one iteration of the loops around both."""
    for inner in (first, *first.ancestors()):
        if inner.parent and (other := inner.parent.ancestor_of(second)) is not None:
            return inner.is_before(other) if inner is not other else first is not second
    return True


def earlier(first: Access, one: Run, second: Access, other: Run) -> list[System]:
    """The ways in which the first access comes before the second, in runs of one scope."""
    assert one.scope is not None
    loops = shared_ops(first.op, second.op, one.scope)
    mine, theirs = one.counters(loops), other.counters(loops)
    at_once = [equal(mine, theirs)] if is_written_before(first.op, second.op) else []
    return lexically_less(mine, theirs) + at_once


def representatives(accesses: Iterable[Access]) -> list[Access]:
    """The first and last of those in a block that do the same, which stand for the others."""
    alike: dict[object, list[Access]] = {}
    for each in accesses:
        is_idle = _puts_back(each) if each.writes else not each.op.is_used  # See `commute`.
        kind = each.op.parent, each.memref, each.writes, each.place, is_idle
        alike.setdefault(kind, []).append(each)
    return [each for group in alike.values() for each in dict.fromkeys((group[0], group[-1]))]


def is_too_deep(accesses: Iterable[Access]) -> bool:
    ops = {access.op.parent: access.op for access in accesses}.values()
    return any(next(islice(op.ancestors(), DEPENDENCE_DEPTH, None), None) for op in ops)


def conflicts(
    first: Iterable[Access], second: Iterable[Access], overlaps: Overlaps | None = None
) -> list[tuple[Access, Access]] | None:
    """The pairs that may depend on each other. None if they are too many or too deep."""
    found = (overlaps or Overlaps()).pairs(representatives(first), representatives(second))
    pairs = list(islice(found, DEPENDENCE_PAIRS + 1))
    is_past_limit = len(pairs) > DEPENDENCE_PAIRS or is_too_deep(chain(*pairs))
    return None if is_past_limit else pairs


TOO_MANY_PAIRS = (
    f"more than {DEPENDENCE_PAIRS} pairs of accesses may depend on each other, "
    f"or one is inside more than {DEPENDENCE_DEPTH} ops"
)

Reordering = Callable[[Access, Run, Access, Run], Iterable[System]]
"""The ways in which the first access now runs before the second, but would no longer."""


def is_local(access: Access, loop: Operation) -> bool:
    """Whether each iteration has its own buffer."""
    buffer = access.memref and buffer_of(access.memref)
    return buffer is not None and is_allocation(buffer) and loop.defines(buffer)


def _puts_back(store: Access) -> bool:
    """Whether it stores what the op before it has loaded from the same place."""
    load = store.op.prev
    if not (store.writes and store.subscripts and load) or store.op.operands[0].op is not load:
        return False
    return any(
        a.memref is store.memref and a.subscripts == store.subscripts for a in own_accesses(load)
    )


def commute(first: Access, second: Access, run: Run) -> bool:
    """Whether their order cannot matter: one does nothing, or both do the same."""
    op = first.op
    if op is second.op and not (op.is_used or op.regions or any(map(run.varies, op.operands))):
        return True
    if first.subscripts is None or second.subscripts is None or first.memref is not second.memref:
        return False
    if _puts_back(first) or _puts_back(second):
        return True
    if first.writes != second.writes:
        return not (second if first.writes else first).op.is_used
    stored = first.op.operands[0]
    return stored is second.op.operands[0] and not first.shape and not run.varies(stored)


def broken_dependence(
    loop: Operation,
    reordering: Reordering,
    overlaps: Overlaps | None = None,
    accesses: Sequence[Access] | None = None,
    kind: type[Run] = Run,
) -> str | None:
    """Why the iterations of a loop cannot be reordered so, if they cannot."""
    if accesses is None:
        accesses = [each for each in accesses_in(loop) if not is_local(each, loop)]
    pairs = conflicts(accesses, accesses, overlaps)
    if pairs is None:
        return TOO_MANY_PAIRS
    one = kind(loop)
    other = one.another()
    for first, second in pairs:
        if may_hold(meeting(first, one, second, other), reordering(first, one, second, other)):
            return f"{describe(second.op)} may depend on {describe(first.op)} in another iteration"
    return None


def carried_dependence(
    loop: Operation, overlaps: Overlaps | None = None, accesses: Sequence[Access] | None = None
) -> str | None:
    """Why the loop's iterations are not independent in memory, if they are not."""

    def any_order(_: Access, one: Run, __: Access, other: Run) -> list[System]:
        return lexically_less(one.counters([loop]), other.counters([loop]))

    return broken_dependence(loop, any_order, overlaps, accesses)


def describe(op: Operation) -> str:
    position = op.loc.position()
    return f"{op.name} on line {position.line}" if position else op.name
