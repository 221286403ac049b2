"""Values, operations, blocks and regions. Every structural edit here takes constant time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, SupportsIndex, TypeVar

import pyopt
from pyopt.ir.attributes import Attribute, IntegerAttr
from pyopt.ir.locations import UNKNOWN_LOC, Location
from pyopt.ir.traits import Trait
from pyopt.ir.types import Type
from pyopt.support.diagnostics import Diagnostic, PyoptError, Severity

if TYPE_CHECKING:
    import typing_extensions

    from pyopt.ir.effects import Effect
    from pyopt.ir.symbols import SymbolTables

    # The default lets a bare `Value` stand for a value of any type.
    TypeT_co = typing_extensions.TypeVar("TypeT_co", bound=Type, default=Any, covariant=True)

    OpT = TypeVar("OpT", bound="Operation")
    _T_co = TypeVar("_T_co", covariant=True)

    class Typed(Generic[_T_co]): ...

else:
    TypeT_co = TypeVar("TypeT_co", covariant=True)

    class Typed:
        __slots__ = ()
        __class_getitem__ = classmethod(lambda cls, _: cls)


def _drop_user(users: dict[Operation, int], op: Operation) -> None:
    if users[op] == 1:
        del users[op]
    else:
        users[op] -= 1


class Native:
    """A compiled class cannot derive from `Generic`, so it derives from this, then `Typed[T]`."""

    __slots__ = ()


class Value(Native, Typed[TypeT_co]):
    """Result number `index` of `op`; or, where `op` is None, a `BlockArgument`.

    `users` maps each op that uses the value, oldest first, to its number of uses.
    """

    __slots__ = ("index", "op", "type", "users")

    def __init__(self, type: TypeT_co, op: Operation | None, index: int) -> None:
        self.type = type
        self.op = op
        self.index = index
        self.users: dict[Operation, int] = {}

    def defined_by(self, kind: type[OpT]) -> OpT | None:
        op = self.op
        return op if isinstance(op, kind) else None

    @property
    def constant(self) -> Attribute | None:
        op = self.op
        if op is None or op.operands or not op.traits & Trait.CONSTANT:
            return None
        return op.attributes.get("value") or op.implied_constant()

    @property
    def constant_int(self) -> int | None:
        constant = self.constant
        return constant.value if type(constant) is IntegerAttr else None

    @property
    def parent_block(self) -> Block | None:
        return self.op.parent if self.op is not None else None

    @property
    def owner(self) -> Operation | None:
        """The op that has it as a result, or as an argument of a block in one of its regions."""
        block = self.parent_block
        return self.op or (block.parent_op if block is not None else None)

    @property
    def loc(self) -> Location:
        return self.op.loc if self.op is not None else UNKNOWN_LOC

    @property
    def has_one_use(self) -> bool:
        return len(self.users) == 1 and 1 in self.users.values()

    def uses(self) -> list[tuple[Operation, int]]:
        """Each user with the operand's position, newest first as in MLIR."""
        return [
            (user, position)
            for user in reversed(self.users)
            for position in range(len(user.operands) - 1, -1, -1)
            if user.operands[position] is self
        ]

    def replace_uses(self, new: Value) -> None:
        for user in list(reversed(self.users)):
            user.replace_operand(self, new)

    def __repr__(self) -> str:
        return f"<result {self.index} of {_describe(self.op)} : {self.type}>"


class BlockArgument(Value):
    __slots__ = ("block", "location")

    def __init__(self, type: Type, block: Block, index: int, location: Location) -> None:
        super().__init__(type, None, index)
        self.block = block
        self.location = location

    @property
    def parent_block(self) -> Block:
        return self.block

    @property
    def loc(self) -> Location:
        return self.location

    def __repr__(self) -> str:
        return f"<argument {self.index} in {_describe(self.block.parent_op)} : {self.type}>"


class Operation:
    """An op of any kind. Each kind is a subclass, declared with `pyopt.opdef.Op`.

    `attributes` holds inherent and discardable attributes alike. `segments` gives the size of
    each operand group, for those kinds whose groups cannot be told apart otherwise. Change
    `operands` and `successors` only through the methods here, which keep the use lists right.
    """

    __slots__ = (
        "attributes",
        "loc",
        "next",
        "operands",
        "order",
        "parent",
        "prev",
        "regions",
        "results",
        "segments",
        "successors",
    )

    name: ClassVar[str] = ""
    dialect: ClassVar[str] = ""
    traits: ClassVar[int] = 0
    layout: ClassVar[Any] = None  # Where a declared kind keeps its fields.

    operands: list[Value]
    results: list[Value]
    attributes: dict[str, Attribute]
    regions: Sequence[Region]
    successors: Sequence[Block]
    segments: tuple[int, ...]
    loc: Location
    parent: Block | None
    prev: Operation | None
    next: Operation | None

    @classmethod
    def create(
        cls,
        operands: list[Value],
        result_types: Iterable[Type],
        attributes: dict[str, Attribute],
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
        segments: tuple[int, ...] = (),
    ) -> Self:
        """Build an op from its raw parts, which it takes over without copying."""
        _ = cls.layout  # Asking for it gives the class its accessors.
        op = cls.__new__(cls)
        op._assemble(operands, result_types, attributes, regions, successors, segments)
        return op

    def _assemble(
        self,
        operands: list[Value],
        result_types: Iterable[Type],
        attributes: dict[str, Attribute],
        regions: Sequence[Region],
        successors: Sequence[Block],
        segments: tuple[int, ...],
    ) -> None:
        self.operands = operands
        for operand in operands:
            users = operand.users
            users[self] = users.get(self, 0) + 1
        results: list[Value] = []
        for type_ in result_types:
            results.append(Value(type_, self, len(results)))
        self.results = results[:]  # A copy has no room to spare.
        self.attributes = attributes
        self.regions = regions or ()
        for region in regions:
            region.parent = self
        self.successors = ()
        if successors:
            self.set_successors(successors)
        self.segments = segments
        self.loc = UNKNOWN_LOC
        self.parent = self.prev = self.next = None
        self.order: float = 0.0

    def set_result_types(self, types: Iterable[Type]) -> None:
        """Give the op new results; its old ones must be unused."""
        self.results = [Value(type_, self, index) for index, type_ in enumerate(types)]

    @property
    def operand_types(self) -> list[Type]:
        return [operand.type for operand in self.operands]

    @property
    def result_types(self) -> list[Type]:
        return [result.type for result in self.results]

    @property
    def is_used(self) -> bool:
        for result in self.results:  # noqa: SIM110 (a generator is slower, and this is hot)
            if result.users:
                return True
        return False

    # Operands and successors.

    def set_operand(self, position: SupportsIndex, value: Value) -> None:
        _drop_user(self.operands[position].users, self)
        self.operands[position] = value
        value.users[self] = value.users.get(self, 0) + 1

    def set_operands(self, values: Iterable[Value]) -> None:
        new = list(values)
        for operand in self.operands:
            operand.users.pop(self, None)
        self.operands = new
        for operand in new:
            operand.users[self] = operand.users.get(self, 0) + 1

    def replace_operand(self, old: Value, new: Value) -> None:
        """Use `new` wherever this op uses `old`."""
        position = -1
        for _ in range(old.users.get(self, 0)):
            position = self.operands.index(old, position + 1)
            self.set_operand(position, new)

    def set_successors(self, blocks: Iterable[Block]) -> None:
        new = tuple(blocks)
        for block in self.successors:
            _drop_user(block.users, self)
        self.successors = new
        for block in new:
            block.users[self] = block.users.get(self, 0) + 1

    # Place in the tree.

    @property
    def block(self) -> Block:
        """`parent`, for an op that is known to be in a block."""
        assert self.parent is not None, f"'{self.name}' is in no block"
        return self.parent

    @property
    def parent_region(self) -> Region | None:
        return self.parent.parent if self.parent is not None else None

    @property
    def parent_op(self) -> Operation | None:
        block = self.parent
        return block.parent.parent if block is not None and block.parent is not None else None

    def ancestors(self) -> Iterator[Operation]:
        """The ops around this one, innermost first."""
        op = self.parent_op
        while op is not None:
            yield op
            op = op.parent_op

    def enclosing(self, kind: type[OpT]) -> OpT | None:
        return next((op for op in self.ancestors() if isinstance(op, kind)), None)

    def contains(self, other: Operation | None) -> bool:
        """Whether `other` is this op or is nested in it."""
        while other is not None and other is not self:
            other = other.parent_op
        return other is self

    def defines(self, value: Value) -> bool:
        """Whether `value` is defined inside one of this op's regions."""
        block = value.parent_block
        return block is not None and self.contains(block.parent_op)

    def is_before(self, other: Operation) -> bool:
        """Whether this op precedes `other`, which is in the same block."""
        self.block.number_ops()
        return self.order < other.order

    def walk(self) -> list[Operation]:
        """This op and all inside it, parents first. The IR may change while you iterate."""
        found = [self]
        for region in self.regions:
            found += region.walk()
        return found

    def walk_post_order(self) -> list[Operation]:
        """Like `walk`, but an op follows those inside it."""
        found: list[Operation] = []
        pending: list[Operation] = [self]
        while pending:
            op = pending.pop()
            found.append(op)
            if op.regions:
                pending.extend(op.children())
        found.reverse()
        return found

    def children(self) -> list[Operation]:
        """The ops directly inside this one's regions."""
        return [op for region in self.regions for block in region.blocks for op in block.ops]

    def detach(self) -> None:
        """Take the op out of its block, if it is in one. Its uses stay."""
        block = self.parent
        if block is None:
            return
        if self.prev is None:
            block.first = self.next
        else:
            self.prev.next = self.next
        if self.next is None:
            block.last = self.prev
        else:
            self.next.prev = self.prev
        self.parent = self.prev = self.next = None

    def erase(self) -> None:
        """Remove the op and all inside it. Afterwards their `parent` is None."""
        doomed: list[Operation] = self.walk() if self.regions else [self]
        for op in doomed:
            op.detach()
            for operand in op.operands:
                operand.users.pop(op, None)
            op.operands = []
            if op.successors:
                op.set_successors(())

    def clone(self, mapping: dict[Any, Any] | None = None) -> Self:
        """A detached deep copy. `mapping` redirects values and blocks, and learns the new ones."""
        mapping = {} if mapping is None else mapping
        copy = self._copy(mapping)
        for region in copy.regions:
            region.remap(mapping)
        return copy

    def _copy(self, mapping: dict[Any, Any]) -> Self:
        copy = self.rebuilt([mapping.get(operand, operand) for operand in self.operands])
        copy.set_successors([mapping.get(block, block) for block in self.successors])
        mapping.update(zip(self.results, copy.results, strict=True))
        for region, target in zip(self.regions, copy.regions, strict=True):
            region._copy_into(target, mapping)
        return copy

    def rebuilt(
        self, operands: Iterable[Value] | None = None, result_types: Iterable[Type] | None = None
    ) -> Self:
        """A detached copy with empty regions, and perhaps other operands or result types."""
        copy = self.create(
            list(self.operands if operands is None else operands),
            self.result_types if result_types is None else result_types,
            dict(self.attributes),
            [Region() for _ in self.regions],
            self.successors,
            self.segments,
        )
        copy.loc = self.loc
        return copy

    # What each kind of op may refine.

    def own_effects(self) -> Sequence[Effect] | None:
        """Memory effects, leaving out those of nested ops. None means unknown."""
        return () if self.traits & (Trait.NO_EFFECTS | Trait.RECURSIVE_EFFECTS) else None

    def implied_constant(self) -> Attribute | None:
        """For a kind with the CONSTANT trait that has no `value` attribute: what it stands for."""
        return None

    def is_speculatable(self) -> bool:
        """Whether running the op where it would not have run is free of undefined behaviour."""
        if self.traits & Trait.RECURSIVELY_SPECULATABLE:
            return all(op.is_speculatable() for op in self.children())
        return bool(self.traits & Trait.SPECULATABLE)

    def verify_declaration(self) -> None:
        """Check the op against its declared fields."""

    def verify(self) -> None:
        """Check what the declaration cannot say. Runs before the regions are verified."""

    def verify_regions(self) -> None:
        """Like `verify`, but runs once the ops in the regions are known to be valid."""

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        """Check the op against the symbols that it names."""

    # Diagnostics.

    def diagnostic(self, severity: Severity, message: object) -> Diagnostic:
        return Diagnostic(severity, self.loc.position(), str(message))

    def error(self, message: object) -> PyoptError:
        """An exception to raise, whose message starts with the op's name."""
        return self.plain_error(f"'{self.name}' op {message}")

    def plain_error(self, message: str) -> PyoptError:
        return PyoptError(self.diagnostic("error", message))

    def __repr__(self) -> str:
        return f"<{_describe(self)}>"

    def __str__(self) -> str:
        """The IR; in the generic form if it is invalid, since a custom form may need it valid."""
        try:
            pyopt.verify(self)
        except PyoptError:
            return pyopt.to_text(self, generic=True).rstrip("\n")
        return pyopt.to_text(self).rstrip("\n")


def _describe(op: Operation | None) -> str:
    if op is None:
        return "no op"
    position = op.loc.position()
    return f"{op.name} at {position}" if position else op.name


class Block:
    """A list of ops. `users` maps each op that branches here to its number of edges."""

    __slots__ = ("_numbered", "arguments", "first", "last", "next", "parent", "prev", "users")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments: list[BlockArgument] = []
        self.users: dict[Operation, int] = {}
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.parent: Region | None = None
        self.prev: Block | None = None
        self.next: Block | None = None
        self._numbered = False
        for type_ in argument_types:
            self.add_argument(type_)

    def add_argument(self, type: Type, location: Location = UNKNOWN_LOC) -> BlockArgument:
        argument = BlockArgument(type, self, len(self.arguments), location)
        self.arguments.append(argument)
        return argument

    def set_arguments(self, arguments: Iterable[BlockArgument]) -> None:
        """Keep these of the block's arguments, in this order."""
        self.arguments = list(arguments)
        for index, argument in enumerate(self.arguments):
            argument.block, argument.index = self, index

    @property
    def argument_types(self) -> list[Type]:
        return [argument.type for argument in self.arguments]

    @property
    def ops(self) -> list[Operation]:
        """A snapshot, so the block may change while you iterate."""
        ops = []
        op = self.first
        while op is not None:
            ops.append(op)
            op = op.next
        return ops

    @property
    def terminator(self) -> Operation:
        """`last`, for a block that is known to have ops."""
        assert self.last is not None, "the block is empty"
        return self.last

    @property
    def parent_op(self) -> Operation | None:
        return self.parent.parent if self.parent is not None else None

    @property
    def is_entry(self) -> bool:
        return self.prev is None

    @property
    def successors(self) -> Sequence[Block]:
        return self.last.successors if self.last is not None else ()

    @property
    def predecessors(self) -> list[Block]:
        """One entry for each edge, newest first."""
        return [op.block for op, edges in reversed(self.users.items()) for _ in range(edges)]

    def append(self, op: OpT) -> OpT:
        assert op is not None, "expected an op"  # A call between compiled functions checks nothing.
        self.insert(op, None)
        return op

    def insert(self, op: Operation, before: Operation | None) -> Operation:
        """Put `op` before another op of this block, or at its end, moving it if need be."""
        if op is before:
            return op
        if op.parent is not None:
            op.detach()
        prev = self.last if before is None else before.prev
        op.parent, op.prev, op.next = self, prev, before
        if prev is None:
            self.first = op
        else:
            prev.next = op
        if before is None:
            self.last = op
        else:
            before.prev = op
        if self._numbered:
            low = prev.order if prev is not None else (before.order if before else 0.0) - 2.0
            high = before.order if before is not None else low + 2.0
            op.order = (low + high) / 2
            self._numbered = low < op.order < high
        return op

    def number_ops(self) -> None:
        """Make each op's `order` ascend through the block."""
        if not self._numbered:
            for position, op in enumerate(self.ops):
                op.order = float(position)
            self._numbered = True

    def ancestor_of(self, op: Operation | None) -> Operation | None:
        """The op of this block that is, or contains, `op`."""
        while op is not None and op.parent is not self:
            op = op.parent_op
        return op

    def detach(self) -> None:
        region = self.parent
        if region is None:
            return
        if self.prev is None:
            region.first = self.next
        else:
            self.prev.next = self.next
        if self.next is None:
            region.last = self.prev
        else:
            self.next.prev = self.prev
        self.parent = self.prev = self.next = None

    def __repr__(self) -> str:
        types = ", ".join(map(str, self.argument_types))
        return f"<block ({types}) of {len(self.ops)} ops in {_describe(self.parent_op)}>"


class Region:
    """A list of blocks, of which the first is the entry."""

    __slots__ = ("first", "last", "parent")

    def __init__(self, *blocks: Block) -> None:
        self.first: Block | None = None
        self.last: Block | None = None
        self.parent: Operation | None = None
        for block in blocks:
            self.append(block)

    @property
    def blocks(self) -> list[Block]:
        """A snapshot, so the region may change while you iterate."""
        blocks = []
        block = self.first
        while block is not None:
            blocks.append(block)
            block = block.next
        return blocks

    @property
    def entry(self) -> Block:
        """`first`, for a region that is known to have blocks."""
        assert self.first is not None, "the region is empty"
        return self.first

    @property
    def is_empty(self) -> bool:
        return self.first is None

    @property
    def has_one_block(self) -> bool:
        return self.first is not None and self.first is self.last

    @property
    def is_graph(self) -> bool:
        """Whether a value here may be used before its definition."""
        graph_traits = Trait.GRAPH_REGIONS | Trait.UNREGISTERED
        return (
            self.has_one_block
            and self.parent is not None
            and bool(self.parent.traits & graph_traits)
        )

    def walk(self) -> list[Operation]:
        """All ops in the region, parents first."""
        found: list[Operation] = []
        resume: list[Operation | None] = [block.first for block in reversed(self.blocks)]
        while resume:
            op = resume.pop()
            while op is not None:
                found.append(op)
                if op.regions:
                    resume.append(op.next)
                    for region in reversed(op.regions):
                        block: Block | None = region.last
                        while block is not None:
                            resume.append(block.first)
                            block = block.prev
                    break
                op = op.next
        return found

    def ancestor_block(self, block: Block | None) -> Block | None:
        """The block of this region that is, or contains, `block`."""
        while block is not None and block.parent is not self:
            op = block.parent_op
            block = op.parent if op is not None else None
        return block

    def defines(self, value: Value) -> bool:
        """Whether `value` is defined in this region, at any depth."""
        return self.ancestor_block(value.parent_block) is not None

    def append(self, block: Block) -> Block:
        return self.insert(block, None)

    def insert(self, block: Block, before: Block | None) -> Block:
        """Put `block` before another of this region, or at its end, moving it if need be."""
        block.detach()
        prev = self.last if before is None else before.prev
        block.parent, block.prev, block.next = self, prev, before
        if prev is None:
            self.first = block
        else:
            prev.next = block
        if before is None:
            self.last = block
        else:
            before.prev = block
        return block

    def clone(self, mapping: dict[Any, Any] | None = None) -> Region:
        """A detached deep copy. A block argument that `mapping` redirects is left out."""
        mapping = {} if mapping is None else mapping
        copy = Region()
        self._copy_into(copy, mapping)
        copy.remap(mapping)
        return copy

    def _copy_into(self, target: Region, mapping: dict[Any, Any]) -> None:
        for block in self.blocks:
            copy = mapping[block] = target.append(Block())
            for argument in block.arguments:
                if argument not in mapping:
                    mapping[argument] = copy.add_argument(argument.type, argument.location)
        for block in self.blocks:
            for op in block.ops:
                mapping[block].append(op._copy(mapping))

    def remap(self, mapping: dict[Any, Any]) -> None:
        """After a copy, redirect the uses that came before their definitions."""
        for op in self.walk():
            for position, operand in enumerate(op.operands):
                copy = mapping.get(operand)
                if copy is not None and self._copies(operand, copy):
                    op.set_operand(position, copy)

    def __repr__(self) -> str:
        return f"<region of {len(self.blocks)} blocks in {_describe(self.parent)}>"

    def _copies(self, original: Value, copy: Value) -> bool:
        return self.defines(copy) and not self.defines(original)


Mixed = int | Value
"""A size or offset: a static number, or a value computed at run time."""
