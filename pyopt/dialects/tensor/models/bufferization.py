"""The bufferization of the tensor ops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any, Final

from pyopt.analysis.subsets import is_part_replaced_by
from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.memref import layouts
from pyopt.dialects.memref.ops import access, metadata, views
from pyopt.dialects.tensor.builders import dim_op, mixed_size, mixed_sizes
from pyopt.dialects.tensor.ops.basic import (
    CastOp,
    DimOp,
    EmptyOp,
    ExtractOp,
    FromElementsOp,
    InsertOp,
    RankOp,
    SplatOp,
)
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp, ExpandShapeOp, ReshapeOp
from pyopt.dialects.tensor.ops.slices import (
    ExtractSliceOp,
    InsertSliceLike,
    InsertSliceOp,
    ParallelInsertSliceOp,
)
from pyopt.interfaces.buffer_options import any_buffer_like, buffer_like
from pyopt.interfaces.bufferization import Bufferizable, Bufferizer, Buffers, OpT, ViewBufferizer
from pyopt.interfaces.reassociation import Groups
from pyopt.interfaces.slices import SliceLike, rank_reduction
from pyopt.interfaces.subsets import insertion_of
from pyopt.ir import (
    DYNAMIC,
    AffineMap,
    BaseMemRefType,
    Block,
    MemRefType,
    Mixed,
    Operation,
    Value,
    fold_mixed,
    symbol_exprs,
)
from pyopt.ir.sizes import scaled
from pyopt.ir.strides import strides_and_offset
from pyopt.opdef.models import implements

_QUERIES: Final[dict[type[Operation], type[Operation]]] = {
    DimOp: metadata.DimOp,
    RankOp: metadata.RankOp,
    ExtractOp: access.LoadOp,
}


@implements(Bufferizable, *_QUERIES)
class QueryBufferizer(Bufferizer[Operation]):
    def reads(self, position: int) -> bool:
        return isinstance(self.op, ExtractOp)

    def bufferize(self, buffers: Buffers) -> None:
        op = self.op
        operands = buffers.all_of(op.operands)
        buffers.replace(op, _QUERIES[type(op)].create(operands, op.result_types, {}))


# Views.


def _strided(op: Operation, buffer: MemRefType) -> MemRefType:
    if strides_and_offset(buffer) is None:
        raise op.error(f"needs a strided buffer, and has a '{buffer}'")
    return buffer


def _window_type(op: SliceLike, buffer: MemRefType, part: Value) -> MemRefType:
    dropped = rank_reduction(op.static_sizes, part.type.shape)
    return layouts.subview_type(_strided(op, buffer), op.window, dropped or ())


def _is_collapsible(buffer: MemRefType, groups: Groups) -> bool:
    """Whether each group is sure to be contiguous."""
    found = strides_and_offset(buffer)
    if buffer.layout is None or found is None:
        return buffer.layout is None
    strides, shape = found[0], buffer.shape
    for group in groups:
        inner = next((dim for dim in reversed(group) if shape[dim] != 1), group[0])
        running = strides[inner] if shape[inner] != DYNAMIC or inner == group[0] else DYNAMIC
        for dim in reversed(group[1:]):
            running = scaled(running, shape[dim])
            if shape[dim - 1] != 1 and (running == DYNAMIC or running != strides[dim - 1]):
                return False
    return True


def _contiguous(buffers: Buffers, op: Operation, buffer: Value) -> Value:
    """A copy of the op's first operand, whose buffer has a layout that the op cannot take."""
    copy = buffers.copied_tensor(op, op.operands[0], "its buffer may not be contiguous")
    return buffers.converted(copy, buffer_like(buffer.type, buffer.type.memory_space))


@implements(Bufferizable, CastOp)
class CastBufferizer(ViewBufferizer[CastOp]):
    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        source = sources[0]
        if not source.has_rank:
            return any_buffer_like(value.type, source.memory_space)
        return buffer_like(value.type, source.memory_space, source.layout)

    def bufferize(self, buffers: Buffers) -> None:
        source = buffers.of(self.op.source)
        buffers.replace(self.op, [buffers.cast(source, buffers.type_of(self.op.dest))])


@implements(Bufferizable, ExtractSliceOp)
class SliceBufferizer(ViewBufferizer[ExtractSliceOp]):
    is_whole = False

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        return _window_type(self.op, sources[0], value)

    def bufferize(self, buffers: Buffers) -> None:
        op, source = self.op, buffers.of(self.op.source)
        buffers.replace(op, views.SubViewOp.of([source], op.window, buffers.type_of(op.result)))


@implements(Bufferizable, ExpandShapeOp)
class ExpansionBufferizer(ViewBufferizer[ExpandShapeOp]):
    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        source = _strided(self.op, sources[0])
        return layouts.expanded_type(source, value.type.shape, self.op.reassociation)

    def bufferize(self, buffers: Buffers) -> None:
        op, source, type_ = self.op, buffers.of(self.op.src), buffers.type_of(self.op.result)
        view = views.ExpandShapeOp.of(source, op.reassociation, op.mixed_output_shape, type_)
        buffers.replace(op, view)


@implements(Bufferizable, CollapseShapeOp)
class CollapseBufferizer(ViewBufferizer[CollapseShapeOp]):
    def reads(self, position: int) -> bool:
        return True  # It may have to copy.

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        source, groups = sources[0], self.op.reassociation
        view = _is_collapsible(source, groups) and layouts.collapsed_type(source, groups)
        return view or buffer_like(value.type, source.memory_space)

    def bufferize(self, buffers: Buffers) -> None:
        op, source = self.op, buffers.of(self.op.src)
        if not _is_collapsible(source.type, op.reassociation):
            source = _contiguous(buffers, op, source)
        type_ = self.buffer_type(op.result, [source.type])
        buffers.replace(op, views.CollapseShapeOp(source, op.reassociation, type_))


@implements(Bufferizable, ReshapeOp)
class ReshapeBufferizer(ViewBufferizer[ReshapeOp]):
    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        return buffer_like(value.type, sources[0].memory_space)

    def bufferize(self, buffers: Buffers) -> None:
        op, (source, shape) = self.op, buffers.all_of(self.op.operands)
        if source.type.layout is not None:
            source = _contiguous(buffers, op, source)
        buffers.replace(op, views.ReshapeOp(source, shape, buffers.type_of(op.result)))


# Updates.


@implements(Bufferizable, InsertOp)
class InsertBufferizer(Bufferizer[InsertOp]):
    def bufferize(self, buffers: Buffers) -> None:
        op, dest = self.op, buffers.of(self.op.dest)
        buffers.rewriter.insert(access.StoreOp(op.scalar, dest, op.indices))
        buffers.replace(op, [dest])


@implements(Bufferizable, InsertSliceOp)
class InsertSliceBufferizer(Bufferizer[InsertSliceLike]):
    def reads(self, position: int) -> bool:
        return position == 0 or not self.op.covers(self.op.dest.type.shape)

    def bufferize(self, buffers: Buffers) -> None:
        op, dest = self.op, buffers.of(self.op.dest)
        with buffers.rewriter.before(op.place_for_operands):
            buffers.rewriter.loc = op.loc
            type_ = _window_type(op, dest.type, op.source)
            view = buffers.rewriter.value(views.SubViewOp.of([dest], op.window, type_))
            buffers.copy(buffers.of(op.source), view)
        buffers.replace(op, [dest] * len(op.results))


@implements(Bufferizable, ParallelInsertSliceOp)
class ParallelInsertBufferizer(InsertSliceBufferizer):
    takes_copies = False  # What it wrote to one would be lost.

    def reads(self, position: int) -> bool:
        return position == 0

    def writes(self, position: int) -> bool:
        return position == 1

    def _changes(self, insert: InsertSliceLike) -> bool:
        """False if its source already is the part of the buffer that it would write."""
        insertion, facts = insertion_of(insert), self.facts
        assert insertion is not None
        return not any(
            value is insert.dest or is_part_replaced_by(insertion, value)
            for value in facts.sharers(insert.dest)
            if facts.are_equivalent(value, insert.source)
        )

    def add_copies(self, buffers: Buffers) -> None:
        """The updates of a terminator become copies that run one by one."""
        op, group = self.op, self.facts.sharers(self.op.source)
        updates = op.block.ops
        earlier = updates[: updates.index(op) + (set(op.source.type.shape) != {1})]
        inserts = [each for each in earlier if isinstance(each, InsertSliceLike)]
        if any(self.facts.sharers(each.dest) is group and self._changes(each) for each in inserts):
            with buffers.rewriter.before(op.place_for_operands):
                copy = buffers.copied_tensor(op, op.source, "an update may overwrite it first")
            buffers.rewriter.set_operand(op, 0, copy)


# New tensors.


class NewTensorBufferizer(Bufferizer[OpT]):
    allocates = True

    def allocate(self, buffers: Buffers) -> Value:
        """The buffer of the result, for an op that fills it piece by piece."""
        tensor = buffers.new_tensor(self.op.results[0])
        return buffers.converted(tensor, buffers.type_of(tensor))

    def generate(self, buffers: Buffers, element: Value | Block) -> Value:
        return buffers.generated_tensor(buffers.new_tensor(self.op.results[0]), element)


@implements(Bufferizable, EmptyOp)
class EmptyBufferizer(NewTensorBufferizer[EmptyOp]):
    def has_contents(self, result: Value) -> bool:
        return False

    def bufferize(self, buffers: Buffers) -> None:
        op = self.op
        buffers.rewriter.replace(op, [buffers.new_tensor(op.result) if op.is_used else None])


@implements(Bufferizable, FromElementsOp)
class ElementsBufferizer(NewTensorBufferizer[FromElementsOp]):
    def bufferize(self, buffers: Buffers) -> None:
        op, rewriter, shape = self.op, buffers.rewriter, self.op.result.type.shape
        buffer, count = self.allocate(buffers), max(shape, default=0) if op.elements else 0
        numbers = [rewriter.constant(number) for number in range(count)]
        places = product(*[numbers[:size] for size in shape])
        for element, indices in zip(op.elements, places, strict=True):
            rewriter.insert(access.StoreOp(element, buffer, indices))
        buffers.replace(op, [buffer])


@implements(Bufferizable, GenerateOp)
class GenerateBufferizer(NewTensorBufferizer[GenerateOp]):
    def bufferize(self, buffers: Buffers) -> None:
        buffers.rewriter.replace(self.op, self.generate(buffers, self.op.body.entry))


@implements(Bufferizable, SplatOp)
class SplatBufferizer(NewTensorBufferizer[SplatOp]):
    def bufferize(self, buffers: Buffers) -> None:
        buffers.rewriter.replace(self.op, self.generate(buffers, self.op.input))


@implements(Bufferizable, PadOp)
class PadBufferizer(NewTensorBufferizer[PadOp]):
    def type_sources(self, value: Value) -> Sequence[Value]:
        return [self.op.source]

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> BaseMemRefType:
        return buffer_like(value.type, sources[0].memory_space)

    def bufferize(self, buffers: Buffers) -> None:
        op, rewriter = self.op, buffers.rewriter
        if op.crops:
            raise op.error("cannot be bufferized with negative padding")
        inner, before, after = symbol_exprs(3)
        low, high = list(map(fold_mixed, op.mixed_low)), list(map(fold_mixed, op.mixed_high))
        for dim in op.result.type.dynamic_dims:  # MLIR builds these sums, and leaves them unused.
            size = rewriter.value(dim_op(op.source, rewriter.constant(dim)))
            amounts = map(rewriter.index, (low[dim], high[dim]))
            rewriter.insert(
                AffineApplyOp(AffineMap(0, 3, [inner + before + after]), [size, *amounts])
            )
        filled = self.generate(buffers, op.region.entry)
        window = low, mixed_sizes(rewriter, op.source), [1] * op.source.type.rank
        rewriter.replace(op, InsertSliceOp.of([op.source, filled], window))


@implements(Bufferizable, ConcatOp)
class ConcatBufferizer(NewTensorBufferizer[ConcatOp]):
    def bufferize(self, buffers: Buffers) -> None:
        op, rewriter, rank = self.op, buffers.rewriter, self.op.result.type.rank
        dest = self.allocate(buffers)
        offsets: list[Mixed] = [0] * rank
        sizes, (start, length) = mixed_sizes(rewriter, dest), symbol_exprs(2)
        for part in op.inputs:
            source = buffers.of(part)
            sizes[op.dim] = mixed_size(rewriter, source, op.dim)
            window = offsets, sizes, [1] * rank
            type_ = layouts.subview_type(dest.type, window)
            buffers.copy(source, rewriter.value(views.SubViewOp.of([dest], window, type_)))
            offsets[op.dim] = folded_apply(
                rewriter, start + length, [offsets[op.dim], sizes[op.dim]]
            )
        buffers.replace(op, [dest])
