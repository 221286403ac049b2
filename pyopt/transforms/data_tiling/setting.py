"""Gives the operands of contractions an encoding, in either of IREE's dialects."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.iree_encoding import ops as iree_encoding
from pyopt.dialects.iree_encoding.attributes import EncodingAttr
from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.dialects.iree_linalg_ext import ops as iree_linalg_ext
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.contraction import ContractionDims
from pyopt.dialects.linalg.ops.named import FillOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import DimOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.shapes import result_shape
from pyopt.ir import (
    DYNAMIC,
    I1,
    INDEX,
    AffineMap,
    AffineMapAttr,
    IntegerAttr,
    Mixed,
    Operation,
    TypeAttr,
    Value,
    split_mixed,
    symbol_exprs,
)
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Pattern, Rewriter, apply_greedily, pattern
from pyopt.transforms.data_tiling.contractions import (
    Widening,
    recorded_element_type,
    tileable_dims,
    widening_of,
    zero,
)
from pyopt.transforms.generic.result_dims import dim_from_operands

NARROW_BELOW = 16
"""An M or N size under this is recorded as a hint."""

USERS = {
    **dict.fromkeys(("linalg.matmul", "linalg.matvec", "linalg.vecmat"), "MATMUL"),
    **dict.fromkeys(
        ("linalg.batch_matmul", "linalg.batch_matvec", "linalg.batch_vecmat"), "BATCH_MATMUL"
    ),
}

Encoder = Callable[[Rewriter, LinalgOp, ContractionDims], Value]


def _narrow_size(op: LinalgOp, loops: Sequence[int]) -> int | None:
    size = op.static_loop_ranges[loops[-1]] if loops else 1
    return size if size != DYNAMIC and size < NARROW_BELOW else None


def _pad_to_tiles(
    rewriter: Rewriter, value: Value, encoding: iree_linalg_ext.EncodingAttr
) -> Value:
    tiles = rewriter.insert(
        iree_linalg_ext.UpperBoundTileSizeOp(value.type.with_encoding(encoding))
    )
    tile, size = symbol_exprs(2)
    shortfall = AffineMap(0, 2, [-size + size.ceildiv(tile) * tile])
    high = []
    for dim, multiple in enumerate(tiles.results):
        # Left unfolded for now, so that a static size stays an operand of the maps, as in IREE.
        extent = rewriter.value(tensor.dim_op(value, rewriter.constant(dim)))
        high.append(rewriter.value(AffineApplyOp(shortfall, [multiple, extent])))
    return tensor.pad(rewriter, value, [0] * len(high), high, zero(rewriter, value.type.scalar))


def _encode_padded(
    rewriter: Rewriter,
    value: Value,
    widening: Widening | None,
    encoding: iree_linalg_ext.EncodingAttr,
) -> Value:
    stored = widening.source if widening else value
    padded = _pad_to_tiles(rewriter, stored, encoding) if stored.type.rank else stored
    if padded.type is not stored.type:
        encoding = encoding.changed(original_type=stored.type)
    encoded = rewriter.value(
        iree_linalg_ext.SetEncodingOp(padded, padded.type.with_encoding(encoding))
    )
    return widening.applied_to(rewriter, encoded) if widening else encoded


def _in_iree_linalg_ext(rewriter: Rewriter, op: LinalgOp, dims: ContractionDims) -> Value:
    widenings = [*map(widening_of, op.inputs), None]
    user = USERS.get(op.name) if getattr(op, "has_default_maps", True) else None
    shared = {
        "user": user,
        "element_types": [
            recorded_element_type(op, at, found) for at, found in enumerate(widenings)
        ],
        "matmul_narrow_M": _narrow_size(op, dims.m),
        "matmul_narrow_N": _narrow_size(op, dims.n),
        "user_indexing_maps": None if user else op.indexing_maps,
    }
    operands = [
        _encode_padded(rewriter, value, widening, iree_linalg_ext.EncodingAttr(role=role, **shared))
        for value, widening, role in zip(op.operands, widenings, iree_linalg_ext.ROLES, strict=True)
    ]
    encoded = rewriter.value(linalg.with_operands(op, operands))
    sizes = tensor.mixed_sizes(rewriter, op.outputs[0])
    padded = rewriter.value(
        iree_linalg_ext.UnsetEncodingOp(encoded, encoded.type.with_encoding(None))
    )
    return tensor.extract_slice(rewriter, padded, [0] * len(sizes), sizes) if sizes else padded


def _in_iree_encoding(rewriter: Rewriter, op: LinalgOp, dims: ContractionDims) -> Value:
    ranges = op.static_loop_ranges
    dynamic = [
        tensor.dim_value(rewriter, op.operands[position], dim)
        for (position, dim), size in zip(op.loop_sources, ranges, strict=True)
        if size == DYNAMIC
    ]
    elements = [TypeAttr(recorded_element_type(op, at, None)) for at in range(len(op.operands))]
    operands = []
    for position, value in enumerate(op.operands):
        encoding = EncodingAttr(
            operand_index=IntegerAttr(position, INDEX),
            op_type="matmul",
            element_types=elements,
            user_indexing_maps=list(map(AffineMapAttr, op.indexing_maps)),
            iteration_sizes=ranges,
        )
        operands.append(
            rewriter.value(
                iree_encoding.SetEncodingOp(value, value.type.with_encoding(encoding), dynamic)
            )
        )
    encoded = rewriter.value(linalg.with_operands(op, operands))
    sizes, _ = split_mixed(tensor.mixed_sizes(rewriter, op.outputs[0]))
    return rewriter.value(
        iree_encoding.UnsetEncodingOp(encoded, op.results[0].type, sizes, dynamic)
    )


ENCODERS: dict[str, Encoder] = {
    "iree_linalg_ext": _in_iree_linalg_ext,
    "iree_encoding": _in_iree_encoding,
}


def _encoding_pattern(encode: Encoder) -> Pattern:
    @pattern(LinalgOp, label="SetContractionOpEncoding")
    def encode_contraction(op: LinalgOp, rewriter: Rewriter) -> Outcome:
        dims = tileable_dims(op)
        if isinstance(dims, NoMatch):
            return dims
        if any(value.type.encoding is not None for value in op.operands):
            return NoMatch("an operand already has an encoding")
        if "compilation_info" in op.attributes:
            return NoMatch("the op has a preset compilation strategy")
        if encode is _in_iree_encoding and not (dims.m or dims.n):
            return NoMatch("IREE cannot compile an encoded dot product")
        if encode is _in_iree_encoding and any(t.scalar is I1 for t in op.operand_types):
            return NoMatch("IREE cannot compile an encoded tensor of i1")
        return rewriter.replace(op, encode(rewriter, op, dims))

    return encode_contraction


def _filled(rewriter: Rewriter, value: Value, sizes: Sequence[Mixed], like: Value) -> Operation:
    """A fill that has the type of `like`."""
    known = [
        rewriter.index(size) if static == DYNAMIC else static
        for size, static in zip(sizes, like.type.shape, strict=True)
    ]
    return linalg.fill(
        value, tensor.empty(rewriter, known, like.type.element_type, like.type.encoding)
    )


@pattern(PadOp, label="FoldFillWithPad")
def pad_of_fill(op: PadOp, rewriter: Rewriter) -> Outcome:
    fill, padding = op.source.defined_by(FillOp), op.constant_padding_value
    if fill is None or padding is None or op.nofold:
        return NoMatch("the op does not pad a fill with one value")
    if fill.value is not padding and (
        padding.constant is None or padding.constant is not fill.value.constant
    ):
        return NoMatch("the fill has another value")
    shape = result_shape(rewriter, op.result)
    return rewriter.replace(op, _filled(rewriter, fill.value, shape, op.result))


@pattern(
    iree_linalg_ext.SetEncodingOp, iree_encoding.SetEncodingOp, label="FoldFillWithSetEncoding"
)
def encoding_of_fill(op: EncodingCast, rewriter: Rewriter) -> Outcome:
    fill = op.source.defined_by(FillOp)
    if fill is None:
        return NoMatch("the source is not a fill")
    sizes = tensor.mixed_sizes(rewriter, fill.output)
    return rewriter.replace(op, _filled(rewriter, fill.value, sizes, op.result))


def _dim_pattern() -> Pattern:
    # For the results of a chain of linalg ops, each writing into the last: the first one's output.
    origins: dict[Value, Value] = {}

    @pattern(DimOp, label="ResolveDim")
    def dim_from_producer(op: DimOp, rewriter: Rewriter) -> Outcome:
        """A linalg op's output gives a size directly; its inputs would lead through the model."""
        source: Value = op.source
        chain: dict[Value, None] = {}
        while isinstance(source.op, LinalgOp) and source not in chain:
            chain[source] = None
            origin = origins.get(source)
            source = origin if origin and origin.parent_block else source.op.outputs[source.index]
        if not chain:
            return dim_from_operands(op, rewriter)
        if source in chain:
            return NoMatch("the outputs form a cycle")
        origins.update(dict.fromkeys(chain, source))
        with rewriter.modifying(op):
            op.source = source
        return REWRITTEN

    return dim_from_producer


def set_encodings(root: Operation, dialect: str = "iree_linalg_ext") -> None:
    """Encode every contraction inside `root`. `dialect` is a key of `ENCODERS`."""
    patterns = [_encoding_pattern(ENCODERS[dialect]), pad_of_fill, encoding_of_fill]
    apply_greedily(root, [*patterns, _dim_pattern()], regions="normal")
