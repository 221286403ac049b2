"""Gives one op, or one tensor, a buffer of its own ahead of one-shot bufferization."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.dialects.bufferization.ops import (
    AllocTensorOp,
    MaterializeInDestinationOp,
    ToBufferOp,
    ToTensorOp,
)
from pyopt.dialects.linalg.builders import named_op
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.memref.builders import subview
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import AllocaOp, AllocOp, DeallocOp
from pyopt.dialects.tensor.builders import created_dims, mixed_sizes
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.shapes import dynamic_sizes
from pyopt.dialects.vector.ops.masks import MaskOp
from pyopt.interfaces.buffer_options import Options, any_buffer_like, buffer_like
from pyopt.interfaces.bufferization import is_tensor, tensor_positions
from pyopt.ir import Attribute, Operation, Value, fold_mixed
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.transforms.bufferization.one_shot.building import Builder
from pyopt.transforms.bufferization.one_shot.flow import Opaque, TensorFlow
from pyopt.transforms.tensor.destination_style import fill_with_padding


class Request(NamedTuple):
    """The attributes of `transform.structured.bufferize_to_allocation`."""

    memory_space: Attribute | None
    memcpy_op: str
    alloc_op: str
    bufferize_destination_only: bool
    emit_dealloc: bool


class OwnBuffers:
    """`builder.made` lists the ops that it has inserted or moved."""

    def __init__(self, rewriter: Rewriter, request: Request) -> None:
        self._flow = TensorFlow(Options())
        self.builder = Builder(self._flow, rewriter.listener, {})
        self._rewriter = self.builder.rewriter
        self._request = request

    def _allocate(self, tensor: Value) -> Value:
        rewriter, request = self._rewriter, self._request
        sizes = [] if tensor.type.has_static_shape else dynamic_sizes(rewriter, tensor)
        kind = AllocaOp if request.alloc_op == AllocaOp.name else AllocOp
        made = rewriter.insert(kind(sizes, memref=buffer_like(tensor.type, request.memory_space)))
        if request.emit_dealloc and kind is AllocOp:
            with rewriter.before(made.block.terminator):
                rewriter.insert(DeallocOp(made.memref))
        return made.memref

    def _copy(self, tensor: Value, buffer: Value) -> None:
        rewriter, name = self._rewriter, self._request.memcpy_op
        if name == MaterializeInDestinationOp.name:
            rewriter.insert(MaterializeInDestinationOp(tensor, buffer, writable=True))
            return
        source = rewriter.value(ToBufferOp(tensor, True, any_buffer_like(tensor.type, None)))
        is_plain = name == CopyOp.name
        rewriter.insert(CopyOp(source, buffer) if is_plain else named_op(name, [source], [buffer]))

    def bufferize(self, op: Operation) -> Value | NoMatch:
        """Returns the new buffer."""
        self._rewriter.before(op)
        if isinstance(op, MaskOp) and op.masked_op is not None:
            return self._update_in_new_buffer(op.masked_op, [op.masked_op.block.terminator, op])
        if not isinstance(op, PadOp | AllocTensorOp):
            return self._update_in_new_buffer(op, [])
        if not op.result.type.has_rank or (isinstance(op, PadOp) and op.crops):
            return NoMatch("it is unranked, or crops its source")
        buffer, rewriter = self._allocate(op.result), self._rewriter
        if isinstance(op, PadOp):
            if op.padded_dims:
                fill_with_padding(rewriter, op, buffer)
            low, sizes = list(map(fold_mixed, op.mixed_low)), mixed_sizes(rewriter, op.source)
            self._copy(op.source, subview(rewriter, buffer, low, sizes))
        elif op.copy is not None:
            self._copy(op.copy, buffer)
        rewriter.replace(op, ToTensorOp(buffer, True, True, op.result.type))
        return buffer

    def _update_in_new_buffer(self, op: Operation, around: list[Operation]) -> Value | NoMatch:
        flow, rewriter, model = self._flow, self._rewriter, self._flow.model(op)
        is_partial = self._request.bufferize_destination_only
        positions = [at for at in tensor_positions(op) if model.writes(at) or model.aliases(at)]
        tensors = filter(is_tensor, [*op.results, *[op.operands[at] for at in positions]])
        if isinstance(model, Opaque) or model.allocates or len(positions) != 1:
            return NoMatch("it does not update, or give a view of, just one tensor")
        if not all(tensor.type.has_rank for tensor in tensors):
            return NoMatch("a tensor is unranked")
        if not is_partial and flow.ops_with_tensors(op) != [op]:
            return NoMatch("there are tensors in its regions")
        tensor = op.operands[positions[0]]
        buffer = self._allocate(tensor)
        if flow.definitions(tensor):
            self._copy(tensor, buffer)
        own = rewriter.value(ToTensorOp(buffer, is_partial, is_partial, tensor.type))
        rewriter.set_operand(op, positions[0], own)
        if not is_partial:
            self._rewrite([op, *around], around[-1] if around else None)
        return buffer

    def _rewrite(self, ops: list[Operation], mask: Operation | None) -> None:
        rewriter, start = self._rewriter, len(self.builder.made)
        for op in ops:
            inner = op.children() if op is mask else ()
            for unused in [each for each in inner if isinstance(each, ToTensorOp)]:
                rewriter.erase(unused)
            rewriter.before(op)
            self._flow.model(op).bufferize(self.builder)
        for op in self.builder.made[start:]:
            if isinstance(op, ToTensorOp) and op.is_used:
                op.restrict = op.writable = True


def promote_tensor(rewriter: Rewriter, tensor: Value, space: Attribute | None) -> Value:
    """The users get a tensor in that memory space, with the same contents if any reads them."""
    flow, uses = TensorFlow(Options()), tensor.uses()
    is_read = any(not isinstance(op, LinalgOp) or flow.model(op).reads(at) for op, at in uses)
    with rewriter.after_value(tensor):
        rewriter.loc = tensor.loc
        sizes = created_dims(rewriter, tensor)
        promoted = rewriter.value(AllocTensorOp(sizes, None, None, space, tensor.type))
        if is_read:
            promoted = rewriter.value(MaterializeInDestinationOp(tensor, promoted))
    rewriter.replace_uses(tensor, promoted, {op for op, _ in uses}.__contains__)
    return promoted
