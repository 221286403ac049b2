"""Vectorizes convolutions and pooling of one dimension, unrolled over the window."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.dialects.arith.ops import MulIOp
from pyopt.dialects.linalg.contraction import infer_convolution_dims
from pyopt.dialects.linalg.ops.named import ConvolutionOp
from pyopt.dialects.linalg.ops.structured import PARALLEL, REDUCTION
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.common import Dim, dims_of, vector_of
from pyopt.dialects.vector.ops.arithmetic import ContractionOp, FMAOp, OuterProductOp
from pyopt.dialects.vector.ops.shapes import ShuffleOp
from pyopt.ir import DYNAMIC, AffineMap, FloatType, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.transforms.linalg.vectorization.accesses import mask_of
from pyopt.transforms.linalg.vectorization.contractions import cast_of, converted
from pyopt.transforms.linalg.vectorization.legality import combining_kind
from pyopt.transforms.linalg.vectorization.request import Request
from pyopt.transforms.linalg.vectorization.space import Space

_DEPTHWISE: Final = "linalg.depthwise_conv_1d_nwc_wc"
_PLAIN: Final = "linalg.conv_1d"
_TO_CHANNELS_LAST: Final = ((0, 2, 1), (2, 1, 0), (0, 2, 1))
_CHANNEL_MAPS: Final = [AffineMap.of_dims(4, dims) for dims in ((0, 1, 3), (3, 2), (0, 1, 2))]


def _problem(op: ConvolutionOp, request: Request) -> str | None:
    if len(op.definition.windowed) != 1:
        return "its window has several dimensions; tile all but one to 1, and decompose it"
    if op.name.startswith("linalg.depthwise") and op.name != _DEPTHWISE:
        return "of the depthwise convolutions, only the layout nwc_wc has a form on vectors"
    if combining_kind(op) is None:
        return "it does not combine its terms by a single op"
    is_masked = op.name == _DEPTHWISE and not request.flattens_depthwise
    if any(DYNAMIC in value.type.shape[: value.type.rank - is_masked] for value in op.operands):
        return "only the channels of a depthwise convolution that is not flattened can be dynamic"
    return None


class _Convolution:
    """Works on vectors whose channels come last."""

    def __init__(self, rewriter: Rewriter, op: ConvolutionOp, request: Request) -> None:
        self.rewriter, self.op, self.flattens = rewriter, op, request.flattens_depthwise
        loops = infer_convolution_dims(op)
        assert loops is not None
        extents = op.static_loop_ranges
        self.stride, self.dilation = loops.strides[0], loops.dilations[0]
        self.width, self.taps = extents[loops.output_image[0]], extents[loops.filter_loop[0]]
        self.is_pooling = not op.reads_operand(1)
        self.kind = str(combining_kind(op))
        self.casts = [cast_of(argument) for argument in op.input_arguments]
        # Only a dynamic loop takes its vector size from the request.
        self.dims = [
            dim if extent == DYNAMIC else (extent, False)
            for extent, dim in zip(extents, Space(rewriter, op, request).dims, strict=True)
        ]
        self.is_masked = op.operands[1].type.shape[-1] == DYNAMIC
        self.zero = rewriter.constant(0)

    def _dims_of(self, position: int) -> list[Dim]:
        reach = (self.width - 1) * self.stride + (self.taps - 1) * self.dilation + 1
        results = self.op.indexing_maps[position].results
        return [(reach, False) if expr.dim is None else self.dims[expr.dim] for expr in results]

    def _mask(self, base: Value, dims: Sequence[Dim]) -> Value | None:
        return mask_of(self.rewriter, base, dims) if self.is_masked else None

    def _read(self, position: int) -> Value:
        base, dims = self.op.operands[position], self._dims_of(position)
        padding = self.rewriter.constant(0, base.type.element_type)
        type_, known = vector_of(dims, padding.type), [self.is_masked] * len(dims)
        read = vector.read_op(base, [self.zero] * len(dims), type_, padding, in_bounds=known)
        return vector.masked(self.rewriter, read, self._mask(base, dims)).results[0]

    def _write(self, value: Value) -> Sequence[Value]:
        base, dims = self.op.outputs[0], dims_of(value.type)
        write = vector.write_op(
            value, base, [self.zero] * len(dims), in_bounds=[self.is_masked] * len(dims)
        )
        return vector.masked(self.rewriter, write, self._mask(base, dims)).results

    @staticmethod
    def _offsets(value: Value, column: int) -> list[int]:
        return [column] if value.type.rank == 1 else [0, column, 0]

    def _columns(self, value: Value, first: int, count: int) -> Value:
        shape = value.type.shape
        sizes = [count] if len(shape) == 1 else [shape[0], count, shape[2]]
        return vector.extract_block(self.rewriter, value, self._offsets(value, first), sizes)

    def _cast(self, value: Value, position: int) -> Value:
        return converted(self.rewriter, value, self.casts[position])

    def _depthwise_step(self, image: Value, weights: Value, total: Value) -> Value:
        rewriter, whole = self.rewriter, total.type
        if self.flattens:
            flat = [whole.shape[0], whole.shape[1] * whole.shape[2]]
            image = vector.shape_cast(rewriter, image, VectorType(flat, image.type.scalar))
            total = vector.shape_cast(rewriter, total, VectorType(flat, whole.scalar))
        image = self._cast(image, 0)
        if self.flattens:
            weights = rewriter.value(
                ShuffleOp(weights, weights, [*range(whole.shape[2])] * whole.shape[1])
            )
        weights = self._cast(
            vector.broadcast(rewriter, weights, total.type.with_scalar(weights.type.scalar)), 1
        )
        if isinstance(whole.scalar, FloatType):
            total = rewriter.value(FMAOp(image, weights, total))
        else:
            product = rewriter.value(MulIOp(image, weights))
            total = rewriter.value(vector.combiner(self.kind, product, total))
        return vector.shape_cast(rewriter, total, whole) if self.flattens else total

    def _step(self, image: Value, weights: Value | None, total: Value) -> Value:
        """Add one tap of the window to some columns of the output."""
        if weights is None:
            return self.rewriter.value(vector.combiner(self.kind, self._cast(image, 0), total))
        if self.op.name == _DEPTHWISE:
            return self._depthwise_step(image, weights, total)
        operands = self._cast(image, 0), self._cast(weights, 1), total
        if self.op.name == _PLAIN:
            return self.rewriter.value(OuterProductOp(*operands, self.kind, total.type))
        iterators = [PARALLEL] * 3 + [REDUCTION]
        return self.rewriter.value(
            ContractionOp(*operands, _CHANNEL_MAPS, iterators, self.kind, total.type)
        )

    def build(self) -> Sequence[Value]:
        rewriter, is_channels_first = self.rewriter, "_ncw" in self.op.name
        vectors = {at: self._read(at) for at in ((0, 2) if self.is_pooling else (0, 1, 2))}
        for at in vectors if is_channels_first else ():
            vectors[at] = vector.transpose(rewriter, vectors[at], _TO_CHANNELS_LAST[at])
        # With a stride, the inputs of neighbouring columns are not neighbours.
        count = self.width if self.stride == 1 else 1
        columns, taps, output = range(0, self.width, count), range(self.taps), vectors[2]
        images = {
            (tap, column): self._columns(
                vectors[0], column * self.stride + tap * self.dilation, count
            )
            for tap in taps
            for column in columns
        }
        weights = [
            None if self.is_pooling else vector.extract(rewriter, vectors[1], tap) for tap in taps
        ]
        totals = {column: self._columns(output, column, count) for column in columns}
        for (tap, column), image in images.items():
            totals[column] = self._step(image, weights[tap], totals[column])
        for column, total in totals.items():
            output = vector.insert_block(rewriter, total, output, self._offsets(output, column))
        if is_channels_first:
            output = vector.transpose(rewriter, output, _TO_CHANNELS_LAST[2])
        return self._write(output)


def vectorize_convolution(rewriter: Rewriter, op: ConvolutionOp, request: Request) -> Outcome:
    if problem := _problem(op, request):
        return NoMatch(problem)
    return rewriter.replace(op, _Convolution(rewriter, op, request).build())
