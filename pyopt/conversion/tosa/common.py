"""What the lowerings of TOSA share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.conversion.driver import TypeConverter
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.structured import IndexOp, YieldOp, block_for
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import DimOp, ExtractOp
from pyopt.dialects.tosa.base import dense_of
from pyopt.dialects.tosa.builders import extreme
from pyopt.dialects.tosa.ops.elementwise import ApplyScaleOp
from pyopt.ir import (
    DYNAMIC,
    I1,
    I32,
    AffineMap,
    Attribute,
    FloatAttr,
    FloatType,
    IntegerType,
    Mixed,
    Operation,
    Region,
    TensorType,
    Type,
    Value,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.transforms.scalars.formulas import Term

Body = Callable[..., Term | Sequence[Term]]
"""Gets a term for an element of each input and each output, and returns the new outputs."""


class Signless(TypeConverter):
    """Arith has no unsigned integers, only ops that read them so."""

    def conversion_of(self, type_: Type) -> Type:
        is_integer = isinstance(type_, IntegerType | TensorType) and isinstance(
            type_.scalar, IntegerType
        )
        return type_.with_scalar(IntegerType(width(type_))) if is_integer else type_


def width(type_: Any) -> int:
    bits: int = type_.scalar.width
    return bits


def is_unsigned(type_: Type) -> bool:
    return getattr(type_.scalar, "signedness", None) == "ui"


def has_sign(type_: Type) -> bool:
    """A boolean is 0 or 1."""
    return type_.scalar is not I1 and not is_unsigned(type_)


def extremum_start(value: Value, element: Any, is_greatest: bool) -> Attribute:
    """What no element lies beyond. MLIR's finite number will do only for a finite constant."""
    dense = dense_of(value) if isinstance(element, FloatType) else None
    if dense and all(map(element.format.is_finite, dense.stored_numbers())):
        return FloatAttr.from_bits(element.format.largest(not is_greatest), element)
    return extreme(element, is_greatest)


def unfit(op: Operation, takes_unsigned: bool = False) -> NoMatch | None:
    """Why linalg cannot compute on the op's tensors."""
    for type_ in op.operand_types + op.result_types:
        if not isinstance(type_, TensorType):
            continue
        if not type_.has_rank:
            return NoMatch("a tensor is unranked; --tosa-infer-shapes may find its rank")
        is_plain = isinstance(type_.scalar, IntegerType | FloatType)
        if not is_plain or (is_unsigned(type_) and not takes_unsigned):
            return NoMatch(f"it cannot be lowered on elements of type '{type_.scalar}'")
    return None


def unfit_image(op: Any) -> NoMatch | None:
    """For the ops that are lowered only if nothing but the batch is dynamic."""
    if refusal := unfit(op):
        return refusal
    if DYNAMIC in op.input.type.shape[1:] + op.output.type.shape[1:]:
        return NoMatch("only the size of the batch may be dynamic")
    return None


def constant(rewriter: Rewriter, number: Attribute | float, type_: Type | None = None) -> Term:
    return Term(rewriter, rewriter.constant(number, type_))


def dim(rewriter: Rewriter, value: Value, axis: int) -> Value:
    """A dim op, which is left unfolded."""
    return rewriter.value(DimOp(value, rewriter.constant(axis)))


def sizes_from(
    rewriter: Rewriter, shape: Sequence[int], *sources: tuple[Value, int]
) -> list[Mixed]:
    """`shape`, with each dynamic size read from the tensor and the axis that are given for it."""
    return [
        dim(rewriter, *source) if size == DYNAMIC else size
        for size, source in zip(shape, sources, strict=True)
    ]


def sizes_like(rewriter: Rewriter, shape: Sequence[int], value: Value) -> list[Mixed]:
    return sizes_from(rewriter, shape, *[(value, axis) for axis in range(len(shape))])


def fill(rewriter: Rewriter, term: Term, sizes: Sequence[Mixed]) -> Value:
    """A new tensor, full of a value that is already there."""
    return rewriter.value(linalg.fill(term.value, tensor.empty(rewriter, sizes, term.scalar)))


def filled(
    rewriter: Rewriter, sizes: Sequence[Mixed], element: Type, number: Attribute | float
) -> Value:
    """A new tensor, and then a constant that fills it."""
    empty = tensor.empty(rewriter, sizes, element)
    return rewriter.value(linalg.fill(rewriter.constant(number, element), empty))


def region_for(rewriter: Rewriter, operands: Sequence[Value], body: Body) -> Region:
    block, inside = block_for(operands), Rewriter()
    inside.at_end(block)
    inside.loc = rewriter.loc
    for argument in block.arguments:
        argument.location = rewriter.loc
    terms = body(*[Term(inside, argument) for argument in block.arguments])
    inside.insert(YieldOp([term.value for term in ([terms] if isinstance(terms, Term) else terms)]))
    return Region(block)


def generic(
    rewriter: Rewriter,
    inputs: Sequence[Value],
    outputs: Sequence[Value],
    maps: Sequence[AffineMap],
    body: Body,
) -> list[Value]:
    """An operand beyond the last map has the identity. Loops that no output has are reductions."""
    loops = maps[0].num_dims if maps else outputs[0].type.rank
    maps = [*maps, *[AffineMap.identity(loops)] * (len(inputs) + len(outputs) - len(maps))]
    kinds = ["parallel" if loop in maps[-1].dims else "reduction" for loop in range(loops)]
    region = region_for(rewriter, [*inputs, *outputs], body)
    return rewriter.insert(linalg.generic(inputs, outputs, maps, kinds, region)).results


def loop_index(near: Term, loop: int) -> Term:
    return Term(near.rewriter, near.rewriter.value(IndexOp(loop)))


def extract(source: Value, *indices: Term) -> Term:
    rewriter = indices[0].rewriter
    return Term(rewriter, rewriter.value(ExtractOp(source, [index.value for index in indices])))


def reinterpret(term: Term, type_: Type, always: bool = False) -> Term:
    """The same bits with another signedness."""
    if term.scalar is type_ and not always:
        return term
    cast = UnrealizedConversionCastOp.create([term.value], [type_], {})
    return Term(term.rewriter, term.rewriter.value(cast))


def resized(term: Term, type_: Type, is_signed: bool = True) -> Term:
    """An integer as one of another width, or a float as another kind of float."""
    if term.scalar is type_:
        return term
    if width(type_) < width(term.scalar):
        return term.cast(arith.TruncFOp if term.is_float else arith.TruncIOp, type_)
    extension = arith.ExtSIOp if is_signed else arith.ExtUIOp
    return term.cast(arith.ExtFOp if term.is_float else extension, type_)


def clamp(term: Term, low: Term, high: Term, is_signed: bool = True) -> Term:
    if term.is_float:
        return term.to(arith.MinimumFOp, high).to(arith.MaximumFOp, low)
    at_least = low.to(arith.MaxSIOp if is_signed else arith.MaxUIOp, term)
    return high.to(arith.MinSIOp if is_signed else arith.MinUIOp, at_least)


def apply_scale(term: Term, multiplier: Term, shift: Term, mode: str = "SINGLE_ROUND") -> Term:
    op = ApplyScaleOp(term.value, multiplier.value, shift.value, mode, I32)
    return Term(term.rewriter, term.rewriter.value(op))
