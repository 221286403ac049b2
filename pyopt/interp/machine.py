"""Runs blocks of ops, looking each op's meaning up in a table."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, TypeVar

from pyopt.dialects.math.libm import op_computed_by
from pyopt.interfaces.calls import Calling, call_of
from pyopt.interfaces.execution import DEFAULT_VSCALE, Execution, Interpretation
from pyopt.interp.errors import (
    BudgetError,
    ExecutionError,
    TrapError,
    UnsupportedError,
    require_shape,
    spell_shape,
)
from pyopt.interp.exchange import run_type
from pyopt.interp.modelled import interpret, run_model
from pyopt.interp.noise import Noise
from pyopt.interp.printing import Printout
from pyopt.interp.values import Allocation, Array, MemRef
from pyopt.ir import (
    Attribute,
    Block,
    Mixed,
    Operation,
    Region,
    ShapedType,
    SymbolRefAttr,
    Trait,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.symbols import SymbolTables

ELEMENTS_PER_STEP: Final = 1_000
"""A step of work is one op, or this many elements of an array."""

_SAMPLE_OF_BUDGET: Final = 0.01

MOST_ELEMENTS: Final = 1 << 28
MOST_CALLS: Final = 1_000

Held = Any
"""What a value holds: an `Array`, a `MemRef`, or the op that a function value names."""

Meaning = Callable[["Machine", Any], Any]
"""Runs an op. Returns its one result, a list of results, or None if it has none."""

T = TypeVar("T")
MeaningT = TypeVar("MeaningT", bound=Meaning)

MEANINGS: Final[dict[str, Meaning]] = {}
FAMILIES: Final[dict[type[Operation], Meaning]] = {}
"""One meaning for all the ops that derive from a class."""

JUMPS: Final[dict[str, Meaning]] = {}
"""For a terminator with successors: which of them it takes."""

LANEWISE: Final[set[str]] = set()
"""Ops on scalars that also work on arrays of them, so that a body can run on many at once."""


def meaning(*names: str, lanewise: bool = False) -> Callable[[MeaningT], MeaningT]:
    def register(function: MeaningT) -> MeaningT:
        MEANINGS.update(dict.fromkeys(names, function))
        LANEWISE.update(names if lanewise else ())
        return function

    return register


def _meaning_of(op: Operation) -> Meaning:
    inherited = (run for kind, run in FAMILIES.items() if isinstance(op, kind))
    own = MEANINGS.get(op.name) or next(inherited, None)
    if own or Execution.model_of(op):
        return own or run_model
    if Interpretation.model_of(op):
        return interpret
    return _call if Calling.model_of(op) else _unknown


def takes_lanes(op: Operation) -> bool:
    is_modelled = op.traits & Trait.ELEMENTWISE and Interpretation.model_of(op)
    return op.name in LANEWISE or bool(is_modelled)


def can_run(op: Operation) -> bool:
    is_plain_terminator = op.traits & Trait.TERMINATOR and not op.successors
    return _meaning_of(op) is not _unknown or op.name in JUMPS or bool(is_plain_terminator)


class Outside:
    """What a module does not define. A run that has no more than this stops where it needs any."""

    seeds_globals = False  # Whether it stands in for initializers too.

    def call(self, machine: Machine, function: Operation, arguments: Sequence[Held]) -> list[Held]:
        raise UnsupportedError("calls a function that has no body")

    def print(self, printout: Printout) -> None:
        raise UnsupportedError("prints")

    def contents_of(self, definition: Any) -> Array | None:
        """What a global holds when the run starts, unless that is its initial value."""
        if definition.initial_value is None:
            raise UnsupportedError("reads a global that is defined elsewhere")
        return None


class Machine:
    """The state of one run. `copies` maps an op in a module to a detached copy that replaces it."""

    def __init__(
        self,
        budget: float = math.inf,
        noise: Noise | None = None,
        copies: dict[Operation, Operation] | None = None,
        constants: dict[Attribute, Array] | None = None,
        vscale: int = DEFAULT_VSCALE,
    ) -> None:
        self.budget = budget
        self.vscale = vscale
        self.steps = 0.0
        self.noise = noise
        self.wraps_conversions = False  # Whether a float too large for an integer type wraps.
        self.values: dict[Value, Held] = {}
        self.constants = {} if constants is None else constants  # Runs may share these.
        self.globals: dict[str, MemRef] = {}
        self.state: dict[Any, Any] = {}  # What the models of `Interpretation` keep.
        self.initialized: set[Operation] = set()  # The modules whose initializers have run.
        self.heap: dict[Allocation, Operation] = {}  # What is yet to be freed, and its maker.
        self.addresses: dict[Allocation, int] = {}
        self.outside = Outside()
        self.stack: list[Allocation] = []  # What the innermost call or scope frees at its end.
        self.loop_indices: Sequence[Array] = ()  # Of the structured op whose body is running.
        self._copies = copies or {}
        self._symbols = SymbolTables()
        self._depth = 0
        self._scanned: set[Block] = set()
        self._last_uses: dict[Operation, list[Value]] = {}

    def array(self, value: Value) -> Array:
        held: Array = self.values[value]
        return held

    def memref(self, value: Value) -> MemRef:
        held: MemRef = self.values[value]
        return held

    def contents(self, value: Value) -> Array:
        """The elements of a tensor, or those that a memref has now."""
        held = self.values[value]
        return held if isinstance(held, Array) else self.memref(value).read()

    def all(self, values: Iterable[Value]) -> list[Held]:
        return [self.values[value] for value in values]

    def integer(self, item: Mixed, role: str = "an index or size") -> int:
        return item if isinstance(item, int) else int(self.array(item).defined(role))

    def integers(self, items: Iterable[Mixed]) -> list[int]:
        return [self.integer(item) for item in items]

    def shape_of(self, type_: Type) -> tuple[int, ...]:
        """With scalable sizes multiplied out. A scalar has none."""
        fixed = run_type(type_, self.vscale)
        return fixed.shape if isinstance(fixed, ShapedType) else ()

    def print(self, printout: Printout) -> None:
        self.spend(len(printout.layout))
        self.outside.print(printout)

    def expect(self, steps: float) -> None:
        """Stop now if this much more work cannot fit."""
        if self.steps + steps > self.budget:
            raise BudgetError(f"goes over the work budget of {self.budget:.0f} steps")

    def paced(self, items: Iterable[T], count: int) -> Iterator[T]:
        """The items, but a loop over them that is far too slow for the budget stops early."""
        start = self.steps
        for done, item in enumerate(items):
            if done > 1 and (spent := self.steps - start) > _SAMPLE_OF_BUDGET * self.budget:
                self.expect(spent / done * (count - done) / 2)
            yield item

    def spend(self, elements: float) -> None:
        self.expect(elements / ELEMENTS_PER_STEP)
        self.steps += elements / ELEMENTS_PER_STEP

    def reserve(self, shape: Sequence[int]) -> None:
        """Account for a new array before it is made."""
        if negative := [size for size in shape if size < 0]:
            raise TrapError(f"has the negative size {negative[0]}")
        if math.prod(size or 1 for size in shape) > MOST_ELEMENTS:
            raise BudgetError(f"needs {spell_shape(shape)} elements; the limit is {MOST_ELEMENTS}")
        self.spend(math.prod(shape))

    def symbol(self, user: Operation, reference: SymbolRefAttr | str) -> Operation:
        for place in (user, *self._copies):
            if found := self._symbols.lookup(place, reference):
                return self._copies.get(found, found)
        raise UnsupportedError(f"refers to the unknown symbol {reference}")

    def call(self, function: Operation, arguments: Sequence[Held]) -> list[Held]:
        if function.regions[0].is_empty:
            op = op_computed_by(function)
            if op is None:
                return self.outside.call(self, function, arguments)
            self.values.update(zip(op.operands, arguments, strict=True))
            self.run_ops([op])
            return [self.values.pop(value) for value in (*op.operands, *op.results)][-1:]
        if self._depth >= MOST_CALLS:
            raise BudgetError(f"nests calls deeper than the limit of {MOST_CALLS}")
        caller, self.values = self.values, {}
        self._depth += 1
        results = self.run_frame(function.regions[0], arguments)
        self._depth -= 1
        self.values = caller
        return results

    def run_frame(self, region: Region, arguments: Sequence[Held] = ()) -> list[Held]:
        """Run a region that has a stack of its own."""
        outer, self.stack = self.stack, []
        results = self.run_region(region, arguments)
        if any(isinstance(held, MemRef) and held.allocation in self.stack for held in results):
            raise TrapError("returns memory from its own stack")
        for allocation in self.stack:
            allocation.is_freed = True
        self.stack = outer
        return results

    def run_region(self, region: Region, arguments: Sequence[Held] = ()) -> list[Held]:
        """Returns the operands of the terminator that leaves it."""
        block = region.entry
        while True:
            last: Any = self.run_block(block, arguments)
            if not last.successors:
                return self.all(last.operands)
            try:
                taken = JUMPS.get(last.name, _unknown)(self, last)
            except ExecutionError as error:
                error.locate(last)
                raise
            block, arguments = last.successors[taken], self.all(last.forwarded(taken))

    def run_block(self, block: Block, arguments: Sequence[Held]) -> Operation:
        """Returns the terminator, whose meaning is up to the op around it."""
        self.values.update(zip(block.arguments, arguments, strict=False))
        *ops, last = block.ops
        if block not in self._scanned:
            self._scanned.add(block)
            self._note_last_uses(block, ops)
        self.expect(1)
        self.steps += 1
        self.run_ops(ops if can_run(last) and last.name not in MEANINGS else [*ops, last])
        return last

    def _note_last_uses(self, block: Block, ops: Sequence[Operation]) -> None:
        """An array is let go after its last use, unless a terminator or another block has it."""
        order: dict[Operation | None, int] = {op: at for at, op in enumerate(ops)}
        for at, op in enumerate(ops):
            for result in op.results:
                if isinstance(result.type, ShapedType):
                    uses = (order.get(block.ancestor_of(user), len(ops)) for user in result.users)
                    if (last := max(uses, default=at)) < len(ops):
                        self._last_uses.setdefault(ops[last], []).append(result)

    def _stated_shape(self, type_: ShapedType) -> tuple[int, ...]:
        return self.shape_of(type_) if isinstance(type_, VectorType) else type_.shape

    def run_ops(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            self.steps += 1
            try:
                outcome = (MEANINGS.get(op.name) or _meaning_of(op))(self, op)
                results = outcome if isinstance(outcome, list) else (outcome,)
                for result, held in zip(op.results, results, strict=False):
                    if isinstance(result.type, ShapedType) and result.type.has_rank:
                        require_shape(held.shape, self._stated_shape(result.type))
                    self.values[result] = held
            except ExecutionError as error:
                error.locate(op)
                raise
            for value in self._last_uses.get(op, ()):
                self.values.pop(value, None)


def _call(machine: Machine, op: Operation) -> list[Held]:
    call = call_of(op)
    assert call is not None
    target = call.target
    callee = machine.values[target] if isinstance(target, Value) else machine.symbol(op, target)
    return machine.call(callee, machine.all(call.arguments))


def _unknown(machine: Machine, op: Operation) -> None:
    raise UnsupportedError("is unknown to the interpreter")
