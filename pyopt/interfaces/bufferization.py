"""Bufferization: what an op does to the buffers of its tensors, and its form on those buffers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pyopt.interfaces.buffer_options import Options, any_buffer_like
from pyopt.ir import (
    BaseMemRefType,
    Block,
    DestinationStyle,
    ElementsAttr,
    Operation,
    Region,
    SymbolTables,
    TensorType,
    Type,
    Value,
)
from pyopt.opdef.models import Interface
from pyopt.rewrite import Rewriter

OpT = TypeVar("OpT", bound=Operation, covariant=True)


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, TensorType)


def tensor_positions(op: Operation) -> list[int]:
    return [at for at, value in enumerate(op.operands) if isinstance(value.type, TensorType)]


def values_of(op: Operation) -> list[Value]:
    """Its results, then the arguments of its blocks."""
    blocks = [block for region in op.regions for block in region.blocks]
    return [*op.results, *[argument for block in blocks for argument in block.arguments]]


class Alias(NamedTuple):
    """Unless an operand of `user` is copied, `value` shares its buffer."""

    user: Operation
    position: int
    value: Value
    is_equivalent: bool = True  # It has the whole of the buffer, rather than a part.
    is_definite: bool = True  # It does on every run.

    @property
    def operand(self) -> Value:
        return self.user.operands[self.position]


class Summary(NamedTuple):
    """What a function does to the buffers of its arguments and results, by their positions."""

    read: set[int]
    written: set[int]
    aliases: dict[int, list[int]]  # For an argument, the results that may share its buffer.
    equivalents: dict[int, int]  # For a result, the argument whose buffer it always is.
    read_only: set[int]  # The results that a caller may not write to.
    twins: set[tuple[int, int]]  # Pairs of results that may be one buffer.


class TensorFacts(ABC):
    """What a model may ask of the analysis. Sharing is known only once that has finished."""

    options: Options
    symbols: SymbolTables
    summaries: dict[Operation, Summary]

    @abstractmethod
    def is_read(self, value: Value) -> bool:
        """Whether some op reads the contents of the value, perhaps through views."""

    @abstractmethod
    def is_written(self, value: Value) -> bool:
        """Whether some op writes in place to a buffer that the value may share."""

    @abstractmethod
    def is_read_only(self, value: Value) -> bool:
        """Whether the model of its op forbids writing to it."""

    @abstractmethod
    def sharers(self, value: Value) -> Sequence[Value]:
        """The values that may share its buffer, itself among them. They all get the same object."""

    @abstractmethod
    def are_equivalent(self, first: Value, second: Value) -> bool:
        """Whether both are sure to be the whole of one buffer."""


class Buffers(ABC):
    """What a model builds through. Ops go where `rewriter` is: at first, before the model's op."""

    rewriter: Rewriter

    @abstractmethod
    def of(self, value: Value) -> Value:
        """The buffer of a tensor, or any other value as it is."""

    @abstractmethod
    def type_of(self, value: Value) -> Any:
        """The type of what `of` gives."""

    @abstractmethod
    def converted(self, tensor: Value, type_: Type) -> Value:
        """The buffer of a tensor in this type. It is a copy if a cast might not hold."""

    @abstractmethod
    def tensor_of(self, buffer: Value, type_: Type) -> Value:
        """A tensor that stands for the buffer until its users are bufferized."""

    @abstractmethod
    def cast(self, buffer: Value, type_: Type) -> Value:
        """The buffer in a type that it is known to fit."""

    @abstractmethod
    def cast_or_copy(self, user: Operation, buffer: Value, type_: Type) -> Value | None:
        """The buffer in a type that `user` needs, or a copy if it might not fit, if that can be."""

    @abstractmethod
    def uncast(self, buffer: Value) -> Value:
        """The source of a cast, or any other buffer as it is."""

    @abstractmethod
    def copy(self, source: Value, target: Value) -> None:
        """Copy one buffer into another."""

    @abstractmethod
    def constant(self, elements: ElementsAttr, user: Operation) -> Value:
        """The buffer of a constant global."""

    @abstractmethod
    def new_tensor(self, like: Value) -> Value:
        """A tensor with a buffer of its own, the shape of another, and no contents."""

    @abstractmethod
    def copied_tensor(self, user: Operation, tensor: Value, why: str) -> Value:
        """A copy with a buffer of its own. `--explain` gives `why` as the reason of `user`."""

    @abstractmethod
    def generated_tensor(self, dest: Value, element: Value | Block) -> Value:
        """`dest` with one element everywhere, or with what a block yields for their indices."""

    def all_of(self, values: Iterable[Value]) -> list[Value]:
        return [self.of(value) for value in values]

    def replace(self, op: Operation, new: Operation | Sequence[Value]) -> None:
        """Replace an op by another, or by values, with a buffer in place of each tensor."""
        values = self.rewriter.insert(new).results if isinstance(new, Operation) else new
        replacements = []
        for old, value in zip(op.results, values, strict=True):
            with self.rewriter.after(op):
                replacements.append(self.tensor_of(value, old.type) if is_tensor(old) else value)
        self.rewriter.replace(op, replacements)

    def retype(self, values: Sequence[Value], types: Sequence[Type]) -> None:
        """Turn results or block arguments into buffers where they stand."""
        for value, type_ in zip(values, types, strict=True):
            if value.type is not type_:
                tensor, users = value.type, set(value.users)
                self.rewriter.set_type(value, type_)
                with self.rewriter.after_value(value):
                    stand_in = self.tensor_of(value, tensor)
                self.rewriter.replace_uses(value, stand_in, users.__contains__)


class Bufferizer(Generic[OpT]):
    """The model of `Bufferizable`. A position is that of a tensor among the op's operands.

    As it stands it suits an op that takes buffers as well as tensors, reads them all, and has a
    tensor result only for each destination that it writes.
    """

    allocates: ClassVar[bool] = False  # Whether a result may be a new buffer.
    reads_back: ClassVar[bool] = False  # Whether it may read what it has written to an operand.
    takes_copies: ClassVar[bool] = True  # Whether a copy may stand for an operand.
    takes_many_blocks: ClassVar[bool] = False

    def __init__(self, op: OpT, facts: TensorFacts) -> None:
        self.op = op
        self.facts = facts

    # What it does to its operands.

    @property
    def destinations(self) -> Sequence[int]:
        """For each tensor result, the position of the operand that it updates."""
        op = self.op
        inits = op.dps_init_positions if isinstance(op, DestinationStyle) else ()
        return [position for position in inits if is_tensor(op.operands[position])]

    def reads(self, position: int) -> bool:
        return True

    def writes(self, position: int) -> bool:
        """If so and it does not read, it replaces every element."""
        return position in self.destinations

    def aliases(self, position: int) -> Sequence[Alias]:
        if position not in (destinations := self.destinations):
            return ()
        results = list(filter(is_tensor, self.op.results))
        return [Alias(self.op, position, results[destinations.index(position)])]

    def must_be_in_place(self, position: int) -> bool:
        return not self.op.operands[position].type.has_rank

    def is_elementwise(self, read: int, written: int) -> bool:
        """Whether it is done with an element of one operand when it writes that of the other."""
        return False

    # What its results and block arguments are.

    def sources(self, value: Value) -> Sequence[Alias]:
        """The reverse of `aliases`, of this op or of the terminators in it."""
        aliases = [alias for at in tensor_positions(self.op) for alias in self.aliases(at)]
        return [alias for alias in aliases if alias.value is value]

    def twins(self) -> Sequence[tuple[Value, Value]]:
        """Pairs of results that may be one buffer, whether or not the operands are copied."""
        return ()

    def has_contents(self, result: Value) -> bool:
        return True

    def is_writable(self, value: Value) -> bool:
        return value.op is not None

    def repeats(self, region: Region) -> bool | None:
        """Whether the region may run more than once. None leaves it to the op's region flow."""
        return None

    def is_parallel(self, region: Region) -> bool:
        return False

    def type_sources(self, value: Value) -> Sequence[Value]:
        """The values from whose buffer types that of this value follows."""
        return [alias.operand for alias in self.sources(value) if alias.is_equivalent][:1]

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        """`sources` has the buffer type of each of the `type_sources`."""
        if not sources:
            options = self.facts.options
            return options.unknown_type(value.type, options.default_space(self.op, value.type))
        first: BaseMemRefType = sources[0]
        if any(other.memory_space is not first.memory_space for other in sources):
            raise self.space_error()
        is_agreed = all(other is first for other in sources)
        return first if is_agreed else any_buffer_like(first, first.memory_space)

    def space_error(self) -> Exception:
        return self.op.error("incoming operands of block argument have inconsistent memory spaces")

    # The steps of the pass, in order.

    @property
    def has_tensors(self) -> bool:
        """Whether there is anything to bufferize."""
        return any(map(is_tensor, self.op.operands)) or any(map(is_tensor, values_of(self.op)))

    def check_before_analysis(self) -> None:
        """Raise an error if the op cannot be analysed."""

    def check_analysis(self) -> None:
        """Raise an error if the op cannot work with what the analysis has found."""

    def check_room_for_copy(self) -> None:
        """Raise an error if no copy of an operand can come before the op."""

    def add_copies(self, buffers: Buffers) -> None:
        """Make the copies that the op needs besides those of its operands."""

    def bufferize(self, buffers: Buffers) -> None:
        op, rewriter = self.op, buffers.rewriter
        operands = buffers.all_of(op.operands)
        others = [result.type for result in op.results if not is_tensor(result)]
        new = rewriter.insert(op.rebuilt(operands, others))
        for region, target in zip(op.regions, new.regions, strict=True):
            rewriter.move_blocks(region, target)
        updated, computed = (operands[at] for at in self.destinations), iter(new.results)
        buffers.replace(op, [next(updated if is_tensor(old) else computed) for old in op.results])


class ViewBufferizer(Bufferizer[OpT]):
    """For an op whose result is another view of the buffer of its first operand."""

    is_whole: ClassVar[bool] = True

    def reads(self, position: int) -> bool:
        return position > 0

    def aliases(self, position: int) -> Sequence[Alias]:
        return () if position else [Alias(self.op, 0, self.op.results[0], self.is_whole)]

    def type_sources(self, value: Value) -> Sequence[Value]:
        return self.op.operands[:1]


class FunctionBufferizer(Bufferizer[OpT], ABC):
    """For a function. Under `bufferize-function-boundaries`, its turn comes before its callers'."""

    @abstractmethod
    def summarize(self) -> Summary:
        """Called once its body is analysed."""

    @abstractmethod
    def refine_results(self, buffers: Buffers) -> None:
        """Give the results the types that the bufferized body turns out to return."""

    @abstractmethod
    def drop_hints(self) -> None:
        """Remove the attributes that only bufferization reads."""


Bufferizable: Interface[type[Bufferizer[Any]]] = Interface("bufferization")
"""An op without a model may read, write and share any of its tensors, and is left as it is."""
