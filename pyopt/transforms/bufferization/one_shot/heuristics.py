"""The order in which ops get their chance to work in place. The later ones take the copies."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.interfaces.bufferization import is_tensor
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.ir import Operation, Trait
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow


def in_turn(ops: Sequence[Operation], flow: TensorFlow) -> Sequence[Operation]:
    """`ops` are in the order of the text, but that an op follows those inside it."""
    heuristic = flow.options.analysis_heuristic
    if heuristic == "bottom-up":
        return ops[::-1]
    if heuristic == "bottom-up-from-terminators":
        return list(dict.fromkeys([*_yielded_chains(ops, flow), *_inside_out_from_end(ops)]))
    if heuristic == "fuzzer":
        from random import Random

        return Random(flow.options.analysis_fuzzer_seed).sample(ops, len(ops))
    return ops


def _yielded_chains(ops: Sequence[Operation], flow: TensorFlow) -> list[Operation]:
    """Each terminator, then the ops of its region whose buffers it hands on, last first."""
    found: dict[Operation, None] = {}
    for last in ops:
        is_exit = last.traits & Trait.TERMINATOR and isinstance(last.parent_op, RegionBranch)
        if not (last.traits & Trait.RETURN_LIKE or (is_exit and not last.successors)):
            continue
        found[last], region = None, last.parent_region
        pending = list(filter(is_tensor, last.operands))
        while pending:
            value = pending.pop()
            if value.op is not None and value.op not in found:
                found[value.op] = None
                if region is not None and region.defines(value):
                    pending += [source.operand for source in flow.sources(value)]
    return list(found)


def _inside_out_from_end(ops: Sequence[Operation]) -> list[Operation]:
    """Last first, but that an op still follows those inside it."""
    found: list[Operation] = []
    open_ops: list[Operation] = []
    for op in reversed(ops):
        while open_ops and not open_ops[-1].contains(op):
            found.append(open_ops.pop())
        open_ops.append(op)
    return found + open_ops[::-1]
