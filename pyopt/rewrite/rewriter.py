"""The one way for patterns and transforms to change IR, so that a driver hears of each change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex, TypeVar

from pyopt.ir import INDEX, UNKNOWN_LOC, Attribute, Location, Mixed, Trait, Type
from pyopt.ir.core import Block, BlockArgument, Operation, Region, Value
from pyopt.rewrite.folding import IN_PLACE, InPlace, fold_op, materialize, number_like
from pyopt.rewrite.patterns import REWRITTEN, Rewritten

OpT = TypeVar("OpT", bound=Operation)


class Listener:
    """Hears of changes. A moved op counts as inserted."""

    def inserted(self, op: Operation) -> None:
        """Called once `op` is in its block."""

    def modified(self, op: Operation) -> None:
        """Called once `op` has changed."""

    def replaced(self, op: Operation, values: Sequence[Value]) -> None:
        """Called before the uses of `op` are redirected."""

    def erased(self, op: Operation) -> None:
        """Called before `op` goes, and after the ops inside it have gone."""


class _Modifying:
    def __init__(self, listener: Listener, op: Operation) -> None:
        self._listener = listener
        self._op = op

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._listener.modified(self._op)


class _SavedPoint:
    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._point = rewriter.block, rewriter.next_op, rewriter.loc

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._rewriter.block, self._rewriter.next_op, self._rewriter.loc = self._point


class Attempt:
    """The ops that a rewriter inserts inside a `with`. They go again on `undo`, or on an error."""

    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._outer = rewriter._built
        self._built: list[Operation] = []

    def __enter__(self) -> Attempt:
        self._rewriter._built = self._built
        return self

    def undo(self) -> None:
        while self._built:
            op = self._built.pop()
            if op.parent is not None:
                self._rewriter.erase(op)

    def __exit__(self, error: object, *_: object) -> None:
        if error is not None:
            self.undo()
        if self._outer is not None:
            self._outer.extend(self._built)
        self._rewriter._built = self._outer


def _locate_arguments(op: Operation) -> None:
    for region in op.regions:
        for block in region.blocks:
            for argument in block.arguments:
                if argument.location is UNKNOWN_LOC:
                    argument.location = op.loc


class Rewriter:
    """New ops go to the insertion point and, if they have no location, get `loc`.

    `before`, `after`, `at_start` and `at_end` move the point. In a `with`, they move it back after.
    """

    def __init__(self, listener: Listener | None = None) -> None:
        self.listener = listener or Listener()
        self.block: Block | None = None
        self.next_op: Operation | None = None
        self.loc: Location = UNKNOWN_LOC
        self._built: list[Operation] | None = None

    # The insertion point.

    def _move_point(self, block: Block, next_op: Operation | None, loc: Location) -> _SavedPoint:
        saved = _SavedPoint(self)
        self.block, self.next_op, self.loc = block, next_op, loc
        return saved

    def before(self, op: Operation) -> _SavedPoint:
        return self._move_point(op.block, op, op.loc)

    def after(self, op: Operation) -> _SavedPoint:
        return self._move_point(op.block, op.next, op.loc)

    def at_start(self, block: Block) -> _SavedPoint:
        return self._move_point(block, block.first, self.loc)

    def at_end(self, block: Block) -> _SavedPoint:
        return self._move_point(block, None, self.loc)

    def after_value(self, value: Value) -> _SavedPoint:
        block = value.parent_block
        assert block is not None
        return self.at_start(block) if value.op is None else self.after(value.op)

    # Creating ops.

    def _place(self, op: Operation) -> None:
        block = self.block if self.next_op is None else self.next_op.parent
        assert block is not None, "the rewriter has no insertion point"
        block.insert(op, self.next_op)
        if op.loc is UNKNOWN_LOC:
            op.loc = self.loc

    def insert(self, op: OpT) -> OpT:
        assert op is not None, "expected an op"  # A call between compiled functions checks nothing.
        self._place(op)
        if self._built is not None:
            self._built.append(op)
        for nested in op.walk_post_order() if op.regions else (op,):
            if nested.loc is UNKNOWN_LOC:
                nested.loc = op.loc
            if nested.regions:
                _locate_arguments(nested)
            self.listener.inserted(nested)
        return op

    def attempt(self) -> Attempt:
        """For work that may find, after it has built ops, that it cannot finish."""
        return Attempt(self)

    def value(self, op: Operation) -> Value:
        """Insert an op, and return its first result."""
        return self.insert(op).results[0]

    def clone(self, op: OpT, mapping: dict[Any, Any] | None = None) -> OpT:
        return self.insert(op.clone(mapping))

    def fold(self, op: Operation) -> Value:
        """Like `value`, but if the op folds, only its answer remains (MLIR's `createOrFold`)."""
        return self.fold_all(op)[0]

    def fold_all(self, op: Operation) -> list[Value]:
        self._place(op)
        answers = None if op.traits & Trait.CONSTANT else fold_op(op)
        while answers is IN_PLACE:
            answers = fold_op(op)
        values = (
            None if answers is None or isinstance(answers, InPlace) else self.realize(op, answers)
        )
        if values is None:
            self.insert(op)
            return list(op.results)
        op.erase()
        return values

    def realize(self, op: Operation, answers: Sequence[Value | Attribute]) -> list[Value] | None:
        """Insert a constant for each attribute that `op` folded to. None if one has no op."""
        made = [
            answer if isinstance(answer, Value) else materialize(answer, result.type, op.dialect)
            for answer, result in zip(answers, op.results, strict=True)
        ]
        if None in made:
            return None
        return [self.value(item) if isinstance(item, Operation) else item for item in made if item]

    def constant(self, value: Attribute | float, type_: Type | None = None) -> Value:
        """A new constant: of a typed attribute, or of a number, which by default is an index."""
        if not isinstance(value, Attribute):
            value = number_like(value, type_ or INDEX)
        op = materialize(value, type_ or value.type)  # type: ignore[attr-defined]
        assert op is not None, f"no op makes the constant {value}"
        return self.value(op)

    def index(self, item: Mixed) -> Value:
        """A value as it is, or a number as a new index constant."""
        return item if isinstance(item, Value) else self.constant(item)

    # Changing ops.

    def modifying(self, op: Operation) -> _Modifying:
        """`with rewriter.modifying(op):` around changes to its operands, attributes or types."""
        return _Modifying(self.listener, op)

    def set_operand(self, op: Operation, position: SupportsIndex, value: Value) -> None:
        op.set_operand(position, value)
        self.listener.modified(op)

    def set_operands(self, op: Operation, values: Iterable[Value]) -> None:
        """The listener also hears of each op that this leaves unused."""
        old = op.operands
        op.set_operands(values)
        self.listener.modified(op)
        for value in old:
            if value.op is not None and not value.users:
                self.listener.modified(value.op)

    def set_type(self, value: Value, type_: Type) -> None:
        """Its owner and its users must be valid with the new type, or be mended next."""
        value.type = type_
        for op in (value.owner, *value.users):
            if op is not None:
                self.listener.modified(op)

    def redirect(self, op: Operation, values: Sequence[Value | None]) -> None:
        """The first half of `replace`, which leaves the op unused in its place."""
        self.listener.replaced(op, [value for value in values if value is not None])
        for result, value in zip(op.results, values, strict=True):
            if value is not None:
                self.replace_uses(result, value)

    def replace_uses(
        self, old: Value, new: Value, where: Callable[[Operation], bool] | None = None
    ) -> None:
        """Redirect the uses of `old`, or those by the ops that pass `where`."""
        users: list[Operation] = list(old.users)
        for user in reversed(users):
            if where is None or where(user):
                user.replace_operand(old, new)
                self.listener.modified(user)

    def replace(self, op: Operation, new: Operation | Value | Sequence[Value | None]) -> Rewritten:
        """Replace an op by values, or by an op, which is inserted first if it is in no block.

        None may stand for a result that has no uses.
        """
        if isinstance(new, Operation):
            new = (new if new.parent is not None else self.insert(new)).results
        self.redirect(op, [new] if isinstance(new, Value) else list(new))
        return self.erase(op)

    def erase(self, op: Operation) -> Rewritten:
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                self._erase_block(block)
        self.listener.erased(op)
        if self.next_op is op:
            self.block, self.next_op = op.parent, op.next
        op.erase()
        return REWRITTEN

    def move_before(self, op: Operation, other: Operation) -> None:
        self.move(op, other.block, other)

    def move_after(self, op: Operation, other: Operation) -> None:
        self.move(op, other.block, other.next)

    def move(self, op: Operation, block: Block, before: Operation | None = None) -> None:
        block.insert(op, before)
        self.listener.inserted(op)

    # Blocks and regions.

    def add_argument(self, block: Block, type_: Type, loc: Location = UNKNOWN_LOC) -> BlockArgument:
        argument = block.add_argument(type_, loc)
        self._block_changed(block)
        return argument

    def set_arguments(self, block: Block, arguments: Iterable[BlockArgument]) -> None:
        """Give a block these arguments, in this order. They may be taken from another block."""
        block.set_arguments(arguments)
        self._block_changed(block)

    def _block_changed(self, block: Block) -> None:
        if block.parent_op is not None:
            self.listener.modified(block.parent_op)

    def erase_block(self, block: Block) -> None:
        self._block_changed(block)
        self._erase_block(block)

    def _erase_block(self, block: Block) -> None:
        for op in reversed(block.ops):
            self.erase(op)
        block.detach()

    def inline_block(
        self, source: Block, target: Block | Operation, arguments: Sequence[Value] = ()
    ) -> None:
        """Move a block's ops before an op, or to the end of a block, and remove the block."""
        for argument, value in zip(source.arguments, arguments, strict=True):
            self.replace_uses(argument, value)
        block, before = (target, None) if isinstance(target, Block) else (target.block, target)
        for op in source.ops:
            self.move(op, block, before)
        self._block_changed(source)
        source.detach()

    def move_blocks(self, source: Region, target: Region, before: Block | None = None) -> None:
        for block in source.blocks:
            target.insert(block, before)
        for owner in (source.parent, target.parent):
            if owner is not None:
                self.listener.modified(owner)

    def split_block(self, at: Operation) -> Block:
        """Move `at` and the ops after it to a new block, which follows theirs."""
        assert at.block.parent is not None
        tail = at.block.parent.insert(Block(), at.block.next)
        op: Operation | None = at
        while op is not None:
            moved, op = op, op.next
            self.move(moved, tail)
        self._block_changed(tail)
        return tail
