"""Vectorization: ops on tensors and memrefs become transfers and ops on vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final

from pyopt.dialects.linalg.ops.named import ContractionOp, ConvolutionOp
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import InsertSliceOp
from pyopt.ir import Operation
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.transforms.linalg.vectorization.bodies import vectorize_body
from pyopt.transforms.linalg.vectorization.contractions import vectorize_contraction
from pyopt.transforms.linalg.vectorization.convolutions import vectorize_convolution
from pyopt.transforms.linalg.vectorization.insertions import vectorize_insertion
from pyopt.transforms.linalg.vectorization.legality import structured_problem
from pyopt.transforms.linalg.vectorization.pads import vectorize_pad
from pyopt.transforms.linalg.vectorization.relayouts import vectorize_pack, vectorize_unpack
from pyopt.transforms.linalg.vectorization.request import Request

__all__ = ["VECTORIZABLE", "vectorize"]


def _vectorize_structured(rewriter: Rewriter, op: LinalgOp, request: Request) -> Outcome:
    if problem := structured_problem(op, request):
        return NoMatch(problem)
    if isinstance(op, ConvolutionOp):
        return vectorize_convolution(rewriter, op, request)
    if request.as_contraction and isinstance(op, ContractionOp):
        return vectorize_contraction(rewriter, op, request)
    return vectorize_body(rewriter, op, request)


_VECTORIZERS: Final[dict[type[Operation], Callable[[Rewriter, Any, Request], Outcome]]] = {
    LinalgOp: _vectorize_structured,
    PadOp: vectorize_pad,
    PackOp: vectorize_pack,
    UnPackOp: vectorize_unpack,
    InsertSliceOp: vectorize_insertion,
}
VECTORIZABLE: Final = tuple(_VECTORIZERS)


def vectorize(
    rewriter: Rewriter,
    op: Operation,
    sizes: Sequence[int] = (),
    scalable: Sequence[bool] = (),
    **options: bool,
) -> Outcome:
    """Replace an op by vector ops, or say why not. `Request` lists the options.

    Without `sizes` the vectors have the op's static shape. With them, masks turn off the lanes past
    its end, and the caller promises that no dynamic size is larger.
    """
    request = Request(list(zip(sizes, scalable or [False] * len(sizes), strict=True)), **options)
    for kind, vectorizer in _VECTORIZERS.items():
        if isinstance(op, kind):
            if any(scalable) and kind not in (LinalgOp, UnPackOp):
                return NoMatch("only structured ops and unpacks take scalable sizes")
            rewriter.before(op)
            return vectorizer(rewriter, op, request)
    return NoMatch("it is no structured op, pad, pack, unpack or insert_slice")
