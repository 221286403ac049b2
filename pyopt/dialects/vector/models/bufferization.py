"""The bufferization of the vector ops that read and write tensors."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.vector.ops.masks import MaskOp, YieldOp
from pyopt.dialects.vector.ops.memory import GatherOp, ScatterOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.interfaces.bufferization import Alias, Bufferizable, Bufferizer, Buffers, is_tensor
from pyopt.interfaces.control_editing import with_result_types
from pyopt.ir import Region, Value
from pyopt.opdef.models import implements

Bufferizable.add(TransferReadOp, Bufferizer)
Bufferizable.add(GatherOp, Bufferizer)


@implements(Bufferizable, ScatterOp)
class ScatterBufferizer(Bufferizer[ScatterOp]):
    @property
    def destinations(self) -> Sequence[int]:
        return [0]


@implements(Bufferizable, TransferWriteOp)
class WriteBufferizer(Bufferizer[TransferWriteOp]):
    def reads(self, position: int) -> bool:
        op, base = self.op, self.op.base.type
        if op.mask is not None or isinstance(op.parent_op, MaskOp) or not base.has_static_shape:
            return True
        written = dict(zip(op.permutation_map.dims, op.value_to_store.type.shape, strict=False))
        return any(index.constant_int != 0 for index in op.indices) or any(
            size > written.get(dim, 1) for dim, size in enumerate(base.shape)
        )

    def check_room_for_copy(self) -> None:
        if isinstance(mask := self.op.parent_op, MaskOp):
            advice = "--lower-vector-mask makes room for the copy"
            raise mask.error("body must bufferize in-place").hint(advice)


@implements(Bufferizable, YieldOp)
class YieldBufferizer(Bufferizer[YieldOp]):
    def aliases(self, position: int) -> Sequence[Alias]:
        parent = self.op.parent_op
        return [Alias(self.op, position, parent.results[position])] if parent else ()

    def must_be_in_place(self, position: int) -> bool:
        return True

    def bufferize(self, buffers: Buffers) -> None:
        if not isinstance(self.op.parent_op, MaskOp):
            raise self.op.plain_error("unsupported vector::YieldOp parent")
        super().bufferize(buffers)


@implements(Bufferizable, MaskOp)
class MaskBufferizer(Bufferizer[MaskOp]):
    def sources(self, value: Value) -> Sequence[Alias]:
        return [Alias(self.op.mask_region.entry.terminator, value.index, value)]

    def repeats(self, region: Region) -> bool:
        return False

    def bufferize(self, buffers: Buffers) -> None:
        op, last = self.op, self.op.mask_region.entry.terminator
        pairs = list(zip(op.results, last.operands, strict=True))
        kept = [value for result, value in pairs if not is_tensor(result)]
        buffers.rewriter.set_operands(last, kept)
        computed = iter(with_result_types(buffers.rewriter, op, [v.type for v in kept]).results)
        buffers.replace(op, [value if is_tensor(old) else next(computed) for old, value in pairs])
