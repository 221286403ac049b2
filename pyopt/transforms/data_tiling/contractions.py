"""Which contractions can be data-tiled, and the casts that widen their operands."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.dialects.arith.ops import CastOp
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.contraction import (
    ContractionDims,
    infer_contraction_dims,
    is_contraction,
)
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import (
    I1,
    AffineMap,
    ArrayAttr,
    ComplexType,
    FloatType,
    IntegerType,
    IntegralType,
    RankedTensorType,
    Type,
    Value,
)
from pyopt.rewrite import NoMatch, Rewriter, number_like

_UNSIGNED_CASTS = ("arith.extui", "arith.uitofp")


def _has_zero(type_: Type) -> bool:
    if isinstance(type_, ComplexType):
        return _has_zero(type_.element_type)
    if isinstance(type_, FloatType):
        return type_.format.has_zero
    return isinstance(type_, IntegralType) and type_.signedness == "i"


def zero(rewriter: Rewriter, type_: Type) -> Value:
    if isinstance(type_, ComplexType):
        return rewriter.constant(ArrayAttr([number_like(0, type_.element_type)] * 2), type_)
    return rewriter.constant(0, type_)


def tileable_dims(op: LinalgOp) -> ContractionDims | NoMatch:
    """The op's loops by role, if padding its operands with zeros cannot change its result."""
    if not all(isinstance(type_, RankedTensorType) for type_ in op.operand_types):
        return NoMatch("not all operands are ranked tensors")
    dims = infer_contraction_dims(op)
    if dims is None or not is_contraction(op):
        return NoMatch("the op is not a multiply-accumulate over two inputs")
    if dims.k != op.reduction_dims or not set(op.parallel_dims) <= set(op.output_maps[0].dims):
        return NoMatch("a loop is neither in the output nor reduced over both inputs")
    if not all(_has_zero(type_.scalar) for type_ in op.operand_types):
        return NoMatch("an element type has no zero to pad with")
    return dims


class Widening(NamedTuple):
    """A tensor that is `source` with each element widened by `cast`."""

    source: Value
    cast: CastOp

    def applied_to(self, rewriter: Rewriter, narrow: Value) -> Value:
        """The same cast on another tensor, as a `linalg.generic` that keeps its encoding."""
        wide, rank = self.cast.result.type.scalar, narrow.type.rank
        init = tensor.empty(
            rewriter, tensor.mixed_sizes(rewriter, narrow), wide, narrow.type.encoding
        )
        return rewriter.value(
            linalg.generic(
                [narrow],
                [init],
                [AffineMap.identity(rank)] * 2,
                ["parallel"] * rank,
                lambda inside, arguments: [inside.value(self.cast.rebuilt(arguments[:1], [wide]))],
            )
        )


def _cast_in_body(generic: GenericOp) -> CastOp | None:
    if len(generic.operands) != 2 or len(generic.inputs) != 1 or len(generic.body.ops) != 2:
        return None
    source_map, result_map = generic.indexing_maps
    if not (generic.is_all_parallel and source_map is result_map and source_map.is_permutation):
        return None
    cast = generic.yielded[0].defined_by(CastOp)
    return cast if cast and cast.source is generic.body.arguments[0] else None


def widening_of(value: Value) -> Widening | None:
    """How `value` widens a tensor without an encoding, if that is all that its producer does."""
    producer = value.op
    cast = _cast_in_body(producer) if isinstance(producer, GenericOp) else value.defined_by(CastOp)
    if producer is None or cast is None or len(cast.operands) != 1:
        return None
    source, narrow, wide = producer.operands[0], cast.source.type.scalar, cast.result.type.scalar
    if not (
        isinstance(narrow, IntegerType | FloatType) and isinstance(wide, IntegerType | FloatType)
    ):
        return None
    is_plain = isinstance(source.type, RankedTensorType) and source.type.encoding is None
    widens = narrow is not I1 and narrow.width < wide.width and _has_zero(narrow)
    return Widening(source, cast) if is_plain and widens else None


def recorded_element_type(op: LinalgOp, position: int, widening: Widening | None) -> Type:
    """The element type that is stored for an operand, unsigned if it is first widened as such."""
    stored: Type = (widening.source if widening else op.operands[position]).type.scalar
    readers = [widening.cast] if widening else op.body.arguments[position].users
    is_unsigned = any(reader.name in _UNSIGNED_CASTS for reader in readers)
    return (
        IntegerType(stored.width, "ui")
        if is_unsigned and isinstance(stored, IntegerType)
        else stored
    )
