"""Puts the memref arguments of a case into memory: spaced out, or on top of each other."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from pyopt.equivalence.inputs import Case
from pyopt.interp.exchange import run_signature
from pyopt.interp.machine import Held, Machine
from pyopt.interp.numbers import DType
from pyopt.interp.ops.memrefs import PACKED, allocate
from pyopt.interp.values import Cells, MemRef, row_major
from pyopt.ir import BaseMemRefType, FunctionLike


def placed_arguments(
    machine: Machine, function: FunctionLike, case: Case, bufferized: Container[int]
) -> list[Held]:
    """A `bufferized` argument stands for a tensor: it has any layout, and memory of its own."""
    placed: list[Held] = list(case.arguments)
    alike: dict[object, list[int]] = {}
    for at, type_ in enumerate(run_signature(function).inputs):
        if isinstance(type_, BaseMemRefType) and at in bufferized:
            placed[at] = allocate(machine, type_, placed[at].shape, case.trial.spacing)
            placed[at].write(..., case.arguments[at])
        elif isinstance(type_, BaseMemRefType):
            placed[at] = allocate(machine, type_, placed[at].shape, case.choice.spacing)
            alike.setdefault(type_.element_type, []).append(at)
    for group in alike.values():
        if case.trial.overlap is not None:
            shared = _overlapped([placed[at] for at in group], case.trial.overlap)
            for at, buffer in zip(group, shared, strict=True):
                placed[at] = buffer
        for at in group:
            placed[at].write(..., case.arguments[at])
    return placed


def _overlapped(buffers: Sequence[MemRef], shift: int) -> Iterator[MemRef]:
    dtype: DType = buffers[0].data.dtype
    length = max(buffer.memory.data.size for buffer in buffers) + abs(shift) * len(buffers)
    whole = MemRef.allocate(dtype, [length], [1])
    for at, buffer in enumerate(buffers):
        start = shift * (at if shift >= 0 else at + 1 - len(buffers))
        memory = Cells(whole.memory.data[start:], whole.memory.mask[start:])
        yield MemRef(whole.allocation, memory, buffer.offset, buffer.shape, buffer.strides)


def describe_placement(placed: Sequence[Held], case: Case) -> Iterator[str]:
    """What a plain call with the same arguments would not repeat."""
    if case.trial.overlap == 0:
        yield "memrefs of one element type start at the same address"
    elif case.trial.overlap:
        side = "after" if case.trial.overlap > 0 else "before"
        yield f"each memref starts one element {side} the previous one of its element type"
    for at, held in enumerate(placed if case.choice.spacing != PACKED else ()):
        if isinstance(held, MemRef) and (held.offset or [*held.strides] != row_major(held.shape)):
            yield f"argument {at} has the strides {list(held.strides)} and offset {held.offset}"
