"""Bufferizing the payload, and preparing it for that."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.transform.ops.bufferization import (
    BufferizeToAllocationOp,
    BufferLoopHoistingOp,
    EliminateEmptyInputsOp,
    EliminateEmptyTensorsOp,
    EmptyTensorToAllocTensorOp,
    OneShotBufferizeOp,
    PromoteTensorOp,
    RewriteInDestinationPassingStyleOp,
)
from pyopt.interfaces.buffer_options import FULLY_DYNAMIC, IDENTITY, INFERRED, Options
from pyopt.ir import FunctionLike, Operation, RankedTensorType, Trait
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import Results, failed_to_apply, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.support.diagnostics import PyoptError
from pyopt.transforms.bufferization import empty_tensors
from pyopt.transforms.bufferization.allocations import OwnBuffers, Request, promote_tensor
from pyopt.transforms.bufferization.one_shot.driver import OneShot
from pyopt.transforms.bufferization.placement import hoist_buffers
from pyopt.transforms.tensor.destination_style import rewrite_in_destination_style

_LAYOUTS: Final = {"IdentityLayoutMap": IDENTITY, "FullyDynamicLayoutMap": FULLY_DYNAMIC}


@contextmanager
def _failing_as(op: Operation, message: str, run: Interpreter) -> Iterator[None]:
    """Report the payload's errors, and then fail as the transform op."""
    try:
        yield
    except PyoptError as error:
        for diagnostic in error.diagnostics:
            run.context.emit(diagnostic)
        raise silenceable(op, message) from None


@behaviour(OneShotBufferizeOp)
def bufferize_targets(op: OneShotBufferizeOp, run: Interpreter) -> Results:
    given = {name: getattr(op, name) for name in Options._fields if name in op.layout.fields}
    layout = _LAYOUTS.get(op.function_boundary_type_conversion or "", INFERRED)
    options = Options(**given)._replace(function_boundary_type_conversion=layout)
    for target in (targets := run.ops(op.target)):
        is_module = target.traits & Trait.SYMBOL_TABLE
        if not is_module and not isinstance(target, FunctionLike):
            raise silenceable(op, "expected module or function target")
        if not is_module and options.bufferize_function_boundaries:
            raise silenceable(op, "expected module target")
        with _failing_as(op, "bufferization failed", run):
            OneShot(target, options).run()
    return [targets]


@for_each_target(BufferLoopHoistingOp)
def hoist_from_loops(_op: Operation, target: Operation, run: Interpreter) -> None:
    hoist_buffers(run.rewriter, target, from_loops=True)


@for_each_target(EliminateEmptyTensorsOp)
def eliminate_empty_tensors(op: Operation, target: Operation, run: Interpreter) -> None:
    with _failing_as(target, "empty tensor elimination failed", run):
        empty_tensors.eliminate_empty_tensors(run.rewriter, target)


@for_each_target(EliminateEmptyInputsOp)
def eliminate_empty_inputs(op: Operation, target: Operation, run: Interpreter) -> None:
    with _failing_as(target, "failed to analyze op", run):
        empty_tensors.eliminate_empty_inputs(run.rewriter, target)


@for_each_target(EmptyTensorToAllocTensorOp, accepts=EmptyOp)
def allocate_empty(_op: Operation, target: EmptyOp, run: Interpreter) -> Operation:
    run.rewriter.replace(target, allocation := empty_tensors.allocation_for(target))
    return allocation


@behaviour(BufferizeToAllocationOp)
def bufferize_to_allocation(op: BufferizeToAllocationOp, run: Interpreter) -> Results:
    own = OwnBuffers(run.rewriter, Request(*[getattr(op, name) for name in Request._fields]))
    buffers, old = [], set()
    for target in run.ops(op.target):
        old.update(target.walk())
        if isinstance(buffer := own.bufferize(target), NoMatch):
            error = silenceable(op, "failed to bufferize operation").hint(buffer.reason)
            raise error.note("target payload op", target.loc.position())
        buffers.append(buffer)
    made = dict.fromkeys(own.builder.made)
    return [buffers, [new for new in made if new.parent is not None and new not in old]]


@behaviour(PromoteTensorOp)
def promote_tensors(op: PromoteTensorOp, run: Interpreter) -> Results:
    promoted = []
    for tensor in run.values(op.tensor):
        if not isinstance(tensor.type, RankedTensorType):
            raise silenceable(op, f"non-tensor type: '{tensor.type}'")
        promoted.append(promote_tensor(run.rewriter, tensor, op.memory_space))
    return [promoted]


@for_each_target(RewriteInDestinationPassingStyleOp)
def to_destination_style(op: Operation, target: Operation, run: Interpreter) -> Operation | None:
    new = rewrite_in_destination_style(run.rewriter, target)
    if isinstance(new, NoMatch):
        raise failed_to_apply(op, target, new.reason)
    return new.op
