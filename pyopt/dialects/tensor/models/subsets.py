"""The parts that the slice ops take and replace."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceLike
from pyopt.interfaces.slices import Window
from pyopt.interfaces.subsets import Extraction, Insertion, Subsetting
from pyopt.ir import Value
from pyopt.opdef.models import implements
from pyopt.rewrite import Rewriter


@implements(Subsetting, ExtractSliceOp)
class SliceExtraction(Extraction[ExtractSliceOp]):
    @property
    def window(self) -> Window:
        return self.op.window


@implements(Subsetting, InsertSliceLike)
class SliceInsertion(Insertion[InsertSliceLike]):
    @property
    def window(self) -> Window:
        return self.op.window

    @property
    def extraction_operands(self) -> Sequence[Value]:
        return [*self.op.operands[2:], self.container]

    def build_extraction(self, rewriter: Rewriter) -> Value:
        return rewriter.value(ExtractSliceOp.of([self.container], self.window, self.source.type))
