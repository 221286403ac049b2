"""The parts that transfers read and write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from pyopt.dialects.vector.footprints import footprint
from pyopt.dialects.vector.ops.masks import MaskOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.dialects.vector.spare_lanes import ignores_padding
from pyopt.interfaces.slices import Window
from pyopt.interfaces.subsets import Extraction, Insertion, Subset, Subsetting
from pyopt.ir import INDEX, Mixed, Operation, Value
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter

Transfer = TypeVar("Transfer", TransferReadOp, TransferWriteOp)

_SCALABLE: dict[int, Value] = {}
"""For each base size of a scalable dimension, an unknown index that stands for its real size."""


class _Transferred(Subset[Transfer]):
    @property
    def window(self) -> Window:
        sizes: list[Mixed] = [
            _SCALABLE.setdefault(size, Value(INDEX, None, 0)) if scalable else size
            for size, scalable in footprint(self.op)
        ]
        return self.op.indices, sizes, [1] * len(sizes)

    @property
    def selection(self) -> object:
        op, parent = self.op, self.op.parent_op
        mask = parent.mask if isinstance(parent, MaskOp) else op.mask
        is_plain = mask is None and op.permutation_map.is_minor_identity
        return None if is_plain else (mask, op.permutation_map)


@implements(Subsetting, TransferReadOp)
class TransferExtraction(_Transferred[TransferReadOp], Extraction[TransferReadOp]):
    def round_trips(self, insertion: Insertion[Operation]) -> bool:
        return ignores_padding(self.op, insertion.op)


@implements(Subsetting, TransferWriteOp)
class TransferInsertion(_Transferred[TransferWriteOp], Insertion[TransferWriteOp]):
    @property
    def extraction_operands(self) -> Sequence[Value]:
        return ()

    def build_extraction(self, rewriter: Rewriter) -> None:
        return None
