"""Which buffers are still needed when a block starts."""

from __future__ import annotations

from collections import defaultdict

from pyopt.analysis.buffer_flow import is_buffer
from pyopt.interfaces.bufferization import values_of
from pyopt.ir import Block, Operation, Value


def live_buffers(function: Operation) -> defaultdict[Block, list[Value]]:
    """For each block, the buffers from before it that it, or a later block of its region, uses.

    As in MLIR, block arguments come first, by their positions.
    """
    buffers = [value for op in function.walk() for value in values_of(op) if is_buffer(value)]
    buffers.sort(key=lambda value: (0, value.index) if value.op is None else (1, 0))
    live: defaultdict[Block, list[Value]] = defaultdict(list)
    for buffer in buffers:
        pending, seen = [user.block for user in buffer.users], {buffer.parent_block}
        while pending:
            block = pending.pop()
            if block not in seen:
                seen.add(block)
                live[block].append(buffer)
                pending += block.predecessors
                if block.is_entry and block.parent_op is not None:
                    pending.append(block.parent_op.block)
    return live
