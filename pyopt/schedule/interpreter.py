"""Runs transform ops one by one, binding their results and checking their use of handles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.ops.control import NamedSequenceOp
from pyopt.dialects.transform.types import HandleType, Payload
from pyopt.ir import Attribute, Block, Context, Operation, SymbolRefAttr, SymbolTables, Value
from pyopt.rewrite import Rewriter
from pyopt.schedule.consumption import Staleness, made_stale, require_distinct
from pyopt.schedule.failures import Results, SilenceableError, silenceable
from pyopt.schedule.handles import Handles
from pyopt.schedule.library import Library
from pyopt.schedule.table import find_behaviour
from pyopt.support.diagnostics import error_at


class Interpreter:
    """A behaviour reads its operands from this, and changes the payload through `rewriter`."""

    def __init__(self, bindings: Results, context: Context, check_handles: bool = True) -> None:
        self.top_level = bindings
        self.context = context
        self.handles = Handles()
        self.rewriter = Rewriter(self.handles)
        self._check_handles = check_handles
        self._stale: dict[Value, Staleness] = {}
        self._symbols = SymbolTables()
        self._running: set[Block] = set()

    # For a behaviour.

    def ops(self, handle: Value) -> list[Operation]:
        return cast("list[Operation]", self.handles[handle])

    def values(self, handle: Value) -> list[Value]:
        return cast("list[Value]", self.handles[handle])

    def params(self, handle: Value) -> list[Attribute]:
        return cast("list[Attribute]", self.handles[handle])

    def payloads(self, handles: Sequence[Value]) -> list[list[Payload]]:
        return [self.handles[handle] for handle in handles]

    def find_sequence(self, user: Operation, name: SymbolRefAttr) -> NamedSequenceOp | None:
        """The definition that a reference leads to, in the script or else in the library."""
        found = self._symbols.lookup(user, name)
        if not isinstance(found, NamedSequenceOp):
            return None
        return Library.of(self.context).definition(found) if found.is_declaration else found

    # Blocks.

    def bind(self, handle: Value[HandleType], items: Sequence[Payload]) -> None:
        for item in items:
            if not isinstance(item, getattr(handle.type, "holds", ())):
                message = f"wrong kind of value provided for a handle of type '{handle.type}'"
                raise error_at(handle.loc.position(), message)
            if problem := handle.type.payload_error(item):
                error = error_at(handle.loc.position(), problem)
                if isinstance(item, Operation):
                    error.note("payload operation", item.loc.position())
                raise error
        self._stale.pop(handle, None)
        self.handles.bind(handle, items)

    @contextmanager
    def entering(self, block: Block, arguments: Results) -> Iterator[None]:
        """Bind a block's arguments, and afterwards forget all the handles that it defined."""
        owner = block.parent_op
        assert owner is not None
        if block in self._running:
            raise owner.plain_error("recursion not allowed in named sequences")
        if len(arguments) != len(block.arguments):
            raise owner.plain_error(
                f"operation expects {len(block.arguments) - 1} extra value bindings, but "
                f"{len(arguments) - 1} were provided to the interpreter"
            )
        outer = self._stale
        # A named sequence declares what it consumes, so its caller's handles are its caller's care.
        self._stale = {} if isinstance(owner, NamedSequenceOp) else outer
        self._running.add(block)
        try:
            for argument, items in zip(block.arguments, arguments, strict=True):
                self.bind(argument, items)
            yield
        finally:
            self._stale = outer
            self._running.remove(block)
            for handle in (*block.arguments, *[r for op in block.ops for r in op.results]):
                self.handles.forget(handle)

    def run_block(self, block: Block, arguments: Results, suppress: bool = False) -> Results:
        """Returns what the block yields. With `suppress`, it goes on past silenceable failures."""
        with self.entering(block, arguments):
            for op in block.ops[:-1]:
                try:
                    self.apply(op)
                except SilenceableError:
                    if not suppress:
                        raise
            return self.payloads(block.terminator.operands)

    # One op.

    def apply(self, op: Operation) -> None:
        function = find_behaviour(op)
        positions = op.consumed_positions() if isinstance(op, TransformOp) else ()
        if self._check_handles:
            self._require_fresh(op)
        earlier_losses, self.handles.lost = self.handles.lost, []
        stale: dict[Value, Staleness] = {}
        failure, results = None, None
        try:
            for position in positions if self._check_handles else ():
                if not (isinstance(op, TransformOp) and op.allows_repeats):
                    require_distinct(op, position, self.handles)
                stale = made_stale(op, position, self.handles) | stale
            results = function(op, self)
        except SilenceableError as error:
            failure, results, error.results = error, error.results, None
        for handle, staleness in stale.items():
            self._stale.setdefault(handle, staleness)
        for position in positions:
            if not issubclass(op.operands[position].type.holds, Attribute):
                self.handles.forget(op.operands[position])
        for result, items in zip(op.results, results or [()] * len(op.results), strict=True):
            self.bind(result, items)
        failure = failure or self._tracking_failure(op)
        self.handles.lost = earlier_losses
        if failure is not None:
            raise failure

    def _require_fresh(self, op: Operation) -> None:
        for handle in op.operands:
            if handle in self._stale:
                raise self._stale[handle].error(op, handle)

    def _tracking_failure(self, op: Operation) -> SilenceableError | None:
        """An op that was replaced by nothing like it matters if a later op was to use it."""
        for lost, values, handle in self.handles.lost:
            block = handle.parent_block
            current = block.ancestor_of(op) if block is not None else None
            if block is None or current is None or handle not in self.handles:
                continue
            users = [block.ancestor_of(user) for user in handle.users]
            if handle not in self._stale and any(u and current.is_before(u) for u in users):
                error = silenceable(
                    op,
                    "tracking listener failed to find replacement op during application of this "
                    "transform op",
                )
                error.note("ran out of suitable replacement values")
                error.note(
                    "replacement is required because this handle must be updated",
                    handle.loc.position(),
                )
                error.note("[0] replaced op", lost.loc.position())
                for number, value in enumerate(values):
                    error.note(f"[0] replacement value {number}", value.loc.position())
                return error
        return None


def find_entry_point(root: Operation, name: str, context: Context) -> NamedSequenceOp:
    """The first sequence of that name inside `root`, or else the library's."""
    library = Library.of(context)
    for op in root.walk():
        if isinstance(op, NamedSequenceOp) and op.sym_name == name:
            found = library.definition(op) if op.is_declaration else op
            if found is None:
                raise op.plain_error("unresolved external named sequence")
            return found
    if name not in library.sequences:
        raise root.plain_error(f"could not find a nested named sequence with name: {name}")
    return library.sequences[name]


def run_script(
    entry: NamedSequenceOp, bindings: Results, context: Context, check_handles: bool = True
) -> None:
    """Run a sequence on `bindings`, of which the first holds the root of the payload."""
    block = entry.body.entry
    if not block.arguments:
        raise entry.error("expects the entry block to have at least one argument")
    Interpreter(bindings, context, check_handles).run_block(block, bindings)
