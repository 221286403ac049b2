"""The parts that transfers read and write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from pyopt.dialects.vector.ops.masks import MaskOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.dialects.vector.spare_lanes import ignores_padding
from pyopt.interfaces.slices import Window
from pyopt.interfaces.subsets import Extraction, Insertion, Subset, Subsetting
from pyopt.ir import INDEX, Mixed, Operation, Value, VectorType
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter

Transfer = TypeVar("Transfer", TransferReadOp, TransferWriteOp)

_SCALABLE: dict[int, Value] = {}
"""For each base size of a scalable dimension, an unknown index that stands for its real size."""


class _Transferred(Subset[Transfer]):
    @property
    def vector_type(self) -> VectorType:
        raise NotImplementedError

    @property
    def window(self) -> Window:
        op, vector = self.op, self.vector_type
        sizes: list[Mixed] = [1] * len(op.indices)
        for expr, size, scalable in zip(
            op.permutation_map.results, vector.shape, vector.scalable, strict=False
        ):
            if expr.kind == "dim":
                unknown = _SCALABLE.setdefault(size, Value(INDEX, None, 0)) if scalable else None
                sizes[expr.value] = unknown or size
        return op.indices, sizes, [1] * len(sizes)

    @property
    def selection(self) -> object:
        op, parent = self.op, self.op.parent_op
        mask = parent.mask if isinstance(parent, MaskOp) else op.mask
        is_plain = mask is None and op.permutation_map.is_minor_identity
        return None if is_plain else (mask, op.permutation_map)


@implements(Subsetting, TransferReadOp)
class TransferExtraction(_Transferred[TransferReadOp], Extraction[TransferReadOp]):
    @property
    def vector_type(self) -> VectorType:
        return self.op.vector.type

    def round_trips(self, insertion: Insertion[Operation]) -> bool:
        return ignores_padding(self.op, insertion.op)


@implements(Subsetting, TransferWriteOp)
class TransferInsertion(_Transferred[TransferWriteOp], Insertion[TransferWriteOp]):
    @property
    def vector_type(self) -> VectorType:
        return self.op.value_to_store.type

    @property
    def extraction_operands(self) -> Sequence[Value]:
        return ()

    def build_extraction(self, rewriter: Rewriter) -> None:
        return None
