"""The bufferization of structured control flow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from pyopt.dialects.scf.ops.branches import ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp
from pyopt.dialects.scf.ops.loops import ConditionOp, ForOp, WhileOp
from pyopt.dialects.scf.ops.parallel import ForallOp, InParallelOp
from pyopt.interfaces.block_buffers import BlocksBufferizer
from pyopt.interfaces.bufferization import (
    Alias,
    Bufferizable,
    Bufferizer,
    Buffers,
    tensor_positions,
    values_of,
)
from pyopt.ir import Operation, Region, Value, as_constant
from pyopt.opdef import Op
from pyopt.opdef.models import implements

Loop = TypeVar("Loop", ForOp, WhileOp)


def _receivers(last: Operation) -> Sequence[Value]:
    """For each operand of a terminator, the value whose buffer type it must have."""
    parent = last.parent_op
    assert parent is not None
    if not isinstance(parent, WhileOp):
        return parent.results
    if isinstance(last, YieldOp):
        return parent.before.entry.arguments
    return [last.operands[0], *parent.after.entry.arguments]


def _pass_buffers(buffers: Buffers, op: Operation, receivers: Sequence[Value]) -> None:
    """Its last operands become buffers that fit those that receive them."""
    pairs = list(enumerate(receivers, len(op.operands) - len(receivers)))
    operands = buffers.all_of(op.operands)
    for position, receiver in pairs:
        operands[position] = buffers.cast(operands[position], buffers.type_of(receiver))
    buffers.rewriter.set_operands(op, operands)


def _retype_all(buffers: Buffers, op: Op, keeps_attributes: bool = False) -> None:
    """Its results and its regions' arguments become buffers."""
    values = [*reversed(values_of(op)[len(op.results) :]), *op.results]
    buffers.retype(values, [buffers.type_of(value) for value in values])
    for key in () if keeps_attributes else op.discardable_attributes:
        del op.attributes[key]


@implements(Bufferizable, YieldOp, ConditionOp)
class ExitBufferizer(Bufferizer[Op]):
    def aliases(self, position: int) -> Sequence[Alias]:
        parent = self.op.parent_op
        if not isinstance(parent, IfOp | IndexSwitchOp | ExecuteRegionOp):
            return ()
        is_only_way = isinstance(parent, ExecuteRegionOp)
        return [Alias(self.op, position, parent.results[position], True, is_only_way)]

    def must_be_in_place(self, position: int) -> bool:
        return True

    def bufferize(self, buffers: Buffers) -> None:
        _pass_buffers(buffers, self.op, _receivers(self.op))
        self.op.attributes.clear()


@implements(Bufferizable, IfOp, IndexSwitchOp)
class ChoiceBufferizer(Bufferizer[Op]):
    def sources(self, value: Value) -> Sequence[Alias]:
        ends = [region.entry.terminator for region in self.op.regions]
        return [Alias(last, value.index, value, is_definite=False) for last in ends]

    def type_sources(self, value: Value) -> Sequence[Value]:
        return [source.operand for source in self.sources(value)]

    def space_error(self) -> Exception:
        choices = "then/else branches" if isinstance(self.op, IfOp) else "switch cases"
        return self.op.plain_error(f"inconsistent memory space on {choices}")

    def bufferize(self, buffers: Buffers) -> None:
        _retype_all(buffers, self.op)


@implements(Bufferizable, ExecuteRegionOp)
class RegionBufferizer(BlocksBufferizer[ExecuteRegionOp]):
    @property
    def _exits(self) -> list[YieldOp]:
        return [block.last for block in self.op.region.blocks if isinstance(block.last, YieldOp)]

    def sources(self, value: Value) -> Sequence[Alias]:
        if value.op is None:
            return super().sources(value)
        return [Alias(last, value.index, value) for last in self._exits]

    def check_analysis(self) -> None:
        if len(self._exits) != 1:
            raise self.op.error("op without unique scf.yield is not supported")

    def bufferize(self, buffers: Buffers) -> None:
        self.bufferize_blocks(buffers)
        _retype_all(buffers, self.op)


class LoopBufferizer(Bufferizer[Loop]):
    """The body takes each carried tensor for a buffer of its own, which it may write to."""

    reads_back = True

    def writes(self, position: int) -> bool:
        return True

    def is_writable(self, value: Value) -> bool:
        return True

    def space_error(self) -> Exception:
        return self.op.error("init_arg and yielded value bufferize to inconsistent memory spaces")

    def is_kept(self, last: Operation, position: int, argument: int) -> bool:
        """Whether a terminator hands on the buffer of that argument of its block."""
        arguments = last.block.arguments
        return argument < len(arguments) and self.facts.are_equivalent(
            last.operands[position], arguments[argument]
        )

    def check_kept(self, last: Operation, noun: str, shift: int) -> None:
        """The operand at a position should stand for the argument at that position plus `shift`."""
        for position in tensor_positions(last):
            is_allowed = self.facts.options.allow_return_allocs_from_loops
            if not is_allowed and not self.is_kept(last, position, position + shift):
                raise last.plain_error(
                    f"{noun} #{position + min(shift, 0)} is not equivalent to the corresponding "
                    "iter bbArg"
                ).hint("allow-return-allocs-from-loops lets a loop hand on another buffer")

    def is_foreign(self, last: Operation, position: int, own: Value | None) -> bool:
        """Whether the operand may be a buffer from outside its block, other than `own`."""
        region = last.parent_region
        assert region is not None
        return any(
            not region.defines(value) or (value.op is None and value.parent_block is last.parent)
            for value in self.facts.sharers(last.operands[position])
            if value is not own
        )

    def is_unfit(self, last: Operation, position: int, receivers: Sequence[Value]) -> bool:
        """Whether the operand is read-only or is handed on twice, and will be written to."""
        facts, group = self.facts, self.facts.sharers(last.operands[position])
        twins = [at for at in tensor_positions(last) if facts.sharers(last.operands[at]) is group]
        return (len(twins) > 1 or any(map(facts.is_read_only, group))) and any(
            map(facts.is_written, receivers)
        )

    def copy_operand(self, buffers: Buffers, last: Operation, position: int) -> None:
        why = "the loop must hand on a buffer that nothing else has"
        with buffers.rewriter.before(last):
            copy = buffers.copied_tensor(last, last.operands[position], why)
        buffers.rewriter.set_operand(last, position, copy)


@implements(Bufferizable, ForOp)
class ForBufferizer(LoopBufferizer[ForOp]):
    def _slot(self, value: Value) -> int:
        return value.index - (value.op is None)

    def reads(self, position: int) -> bool:
        op = self.op
        argument = op.body.arguments[position - op.init_positions.start + 1]
        lower, upper = op.number(op.lower_bound), op.number(op.upper_bound)
        return lower is None or upper is None or upper <= lower or self.facts.is_read(argument)

    def aliases(self, position: int) -> Sequence[Alias]:
        op, slot = self.op, position - self.op.init_positions.start
        is_kept = self.is_kept(op.body.terminator, slot, slot + 1)
        return [Alias(op, position, op.results[slot], is_kept, is_kept)]

    def sources(self, value: Value) -> Sequence[Alias]:
        return self.aliases(self.op.init_positions[value.index]) if value.op else ()

    def type_sources(self, value: Value) -> Sequence[Value]:
        op, slot = self.op, self._slot(value)
        if value.op is not None:
            return [op.body.arguments[slot + 1]]
        return [op.operands[op.init_positions[slot]], op.body.terminator.operands[slot]]

    def check_analysis(self) -> None:
        self.check_kept(self.op.body.terminator, "Yield operand", 1)

    def add_copies(self, buffers: Buffers) -> None:
        op, last = self.op, self.op.body.terminator
        for at in tensor_positions(last):
            own = op.body.arguments[at + 1]
            if self.is_foreign(last, at, own) or self.is_unfit(last, at, [own, op.results[at]]):
                self.copy_operand(buffers, last, at)

    def bufferize(self, buffers: Buffers) -> None:
        _pass_buffers(buffers, self.op, self.op.results)
        _retype_all(buffers, self.op, keeps_attributes=True)


@implements(Bufferizable, WhileOp)
class WhileBufferizer(LoopBufferizer[WhileOp]):
    def _is_kept_throughout(self, slot: int) -> bool:
        op, last = self.op, self.op.after.entry.terminator
        return (
            slot < min(len(op.results), len(op.inits))
            and self.is_kept(op.condition_op, slot + 1, slot)
            and self.is_kept(last, slot, slot)
        )

    def aliases(self, position: int) -> Sequence[Alias]:
        op = self.op
        if position >= len(op.results) or op.results[position].type is not op.inits[position].type:
            return ()
        is_kept = self._is_kept_throughout(position)
        return [Alias(op, position, op.results[position], is_kept, is_kept)]

    def type_sources(self, value: Value) -> Sequence[Value]:
        op, slot = self.op, value.index
        if value.op is None and value.parent_block is op.before.entry:
            return [op.operands[slot], op.after.entry.terminator.operands[slot]]
        return [op.condition_op.operands[slot + 1]]

    def check_analysis(self) -> None:
        self.check_kept(self.op.condition_op, "Condition arg", -1)
        self.check_kept(self.op.after.entry.terminator, "Yield operand", 0)

    def add_copies(self, buffers: Buffers) -> None:
        op, last = self.op, self.op.after.entry.terminator
        changed = [at for at in tensor_positions(last) if not self._is_kept_throughout(at)]
        for position in tensor_positions(op.condition_op):
            if not self._is_kept_throughout(position - 1):
                self.copy_operand(buffers, op.condition_op, position)
        for at in changed:
            receiver = op.before.entry.arguments[at]
            is_outer = any(not op.defines(v) for v in self.facts.sharers(last.operands[at]))
            if (is_outer and self.facts.is_written(receiver)) or self.is_unfit(
                last, at, [receiver]
            ):
                self.copy_operand(buffers, last, at)

    def bufferize(self, buffers: Buffers) -> None:
        _pass_buffers(buffers, self.op, self.op.before.entry.arguments)
        _retype_all(buffers, self.op)


@implements(Bufferizable, ForallOp)
class ForallBufferizer(Bufferizer[ForallOp]):
    reads_back = True

    def is_writable(self, value: Value) -> bool:
        return True

    def repeats(self, region: Region) -> bool:
        rows = [list(map(as_constant, row)) for row in zip(*self.op.bounds, strict=True)]
        return any(
            lower is None or upper is None or step is None or lower + step < upper
            for lower, upper, step in rows
        )

    def is_parallel(self, region: Region) -> bool:
        return self.repeats(region)

    def type_sources(self, value: Value) -> Sequence[Value]:
        return [self.op.shared_outs[value.index - (0 if value.op else self.op.rank)]]

    def bufferize(self, buffers: Buffers) -> None:
        op, rewriter = self.op, buffers.rewriter
        shared = buffers.all_of(op.shared_outs)
        with rewriter.at_start(op.body):
            for argument, buffer in zip(op.iter_args, shared, strict=True):
                rewriter.replace_uses(argument, buffers.tensor_of(buffer, argument.type))
        rewriter.set_arguments(op.body, op.body.arguments[: op.rank])
        lower, upper, steps = op.bounds
        loop = rewriter.insert(ForallOp.build(lower, upper, steps, (), op.mapping, Region()))
        loop.attributes.update(op.discardable_attributes)
        rewriter.move_blocks(op.region, loop.region)
        buffers.replace(op, shared)


@implements(Bufferizable, InParallelOp)
class InParallelBufferizer(Bufferizer[InParallelOp]):
    def repeats(self, region: Region) -> bool:
        return False
