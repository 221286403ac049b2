"""The bufferization of tensors that branches pass from block to block."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.interfaces.bufferization import Alias, Bufferizer, Buffers, OpT, is_tensor
from pyopt.ir import Block, BlockArgument, BranchLike, Operation, Type, Value


def forwarded_positions(branch: BranchLike, successor: int) -> range:
    """The operands for the successors are a branch's last, in order."""
    counts = [len(block.arguments) for block in branch.successors[successor:]]
    start = len(branch.operands) - sum(counts)
    return range(start, start + counts[0])


def _edges_into(block: Block) -> list[tuple[BranchLike, int]]:
    edges = []
    for branch in reversed(block.users):
        if not isinstance(branch, BranchLike):
            raise branch.error(
                "cannot bufferize ops with block references that do not implement BranchOpInterface"
            )
        edges += [(branch, at) for at, target in enumerate(branch.successors) if target is block]
    return edges


class BranchBufferizer(Bufferizer[BranchLike]):
    """Its operands become buffers together with the arguments that receive them."""

    def reads(self, position: int) -> bool:
        return False

    def aliases(self, position: int) -> Sequence[Alias]:
        spans = [forwarded_positions(self.op, at) for at in range(len(self.op.successors))]
        return [
            Alias(self.op, position, block.arguments[position - span.start], is_definite=False)
            for block, span in zip(self.op.successors, spans, strict=True)
            if position in span
        ]

    def bufferize(self, buffers: Buffers) -> None:
        pass


class BlocksBufferizer(Bufferizer[OpT]):
    """For an op whose regions may have several blocks."""

    takes_many_blocks = True

    def sources(self, value: Value) -> Sequence[Alias]:
        assert isinstance(value, BlockArgument)
        return [
            Alias(branch, forwarded_positions(branch, edge)[value.index], value, is_definite=False)
            for branch, edge in _edges_into(value.block)
        ]

    def is_writable(self, value: Value) -> bool:
        return True

    def type_sources(self, value: Value) -> Sequence[Value]:
        sources = [alias.operand for alias in self.sources(value)]
        if not sources and value.op is None:
            raise self.op.error("could not infer buffer type of block argument")
        return sources

    def bufferize_blocks(self, buffers: Buffers) -> None:
        for block in [block for region in self.op.regions for block in region.blocks]:
            types = [buffers.type_of(argument) for argument in block.arguments]
            buffers.retype(block.arguments, types)
            for branch, edge in _edges_into(block):
                for position, type_ in zip(forwarded_positions(branch, edge), types, strict=True):
                    _pass_buffer(buffers, branch, position, type_)


def _pass_buffer(buffers: Buffers, branch: Operation, position: int, type_: Type) -> None:
    tensor = branch.operands[position]
    if is_tensor(tensor):
        with buffers.rewriter.after_value(tensor):
            buffer = buffers.converted(tensor, buffers.type_of(tensor))
            buffers.rewriter.set_operand(branch, position, buffers.cast(buffer, type_))
