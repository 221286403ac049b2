"""The folds of the llvm dialect. LLVM itself optimizes, so they are few."""

from __future__ import annotations

from pyopt import ir
from pyopt.dialects.llvm.attributes import POISON, UNDEF, ZERO
from pyopt.dialects.llvm.directives import DYNAMIC_INDEX
from pyopt.dialects.llvm.ops.aggregates import ExtractValueOp, InsertValueOp, ShuffleVectorOp
from pyopt.dialects.llvm.ops.arithmetic import (
    AddrSpaceCastOp,
    BitcastOp,
    CastOp,
    ICmpOp,
    OrOp,
    ShlOp,
    ZExtOp,
)
from pyopt.dialects.llvm.ops.constants import ZeroOp
from pyopt.dialects.llvm.ops.memory import AllocaOp, GEPOp
from pyopt.dialects.llvm.types import is_scalable
from pyopt.ir import Attribute, Value
from pyopt.rewrite import IN_PLACE, FoldResult, fold
from pyopt.support.integers import to_signed, to_unsigned

_CONSTANT_INDEX_WIDTH = 29


def _unsigned(value: Value) -> int | None:
    """A constant's attribute may be wider than its type, as `1 : index` is as an `i32`."""
    number = value.constant_int
    return None if number is None else to_unsigned(number, value.type.width)


@fold(OrOp)
def or_constants(op: OrOp) -> FoldResult:
    lhs, rhs = _unsigned(op.lhs), _unsigned(op.rhs)
    return None if lhs is None or rhs is None else lhs | rhs


@fold(ShlOp)
def shift_constants(op: ShlOp) -> FoldResult:
    lhs, rhs = _unsigned(op.lhs), _unsigned(op.rhs)
    return None if lhs is None or rhs is None or rhs >= op.lhs.type.width else lhs << rhs


@fold(ZExtOp)
def extend_constant(op: ZExtOp) -> FoldResult:
    return _unsigned(op.source)


@fold(ICmpOp)
def compare_for_equality(op: ICmpOp) -> FoldResult:
    if op.predicate not in ("eq", "ne"):
        return None
    if op.lhs is op.rhs:
        return int(op.predicate == "eq")
    if op.lhs.defined_by(AllocaOp) and op.rhs.defined_by(ZeroOp):
        return int(op.predicate == "ne")
    if op.rhs.defined_by(AllocaOp) and op.lhs.defined_by(ZeroOp):
        op.set_operands(reversed(op.operands))
        return IN_PLACE
    return None


@fold(BitcastOp, AddrSpaceCastOp)
def chain_casts(op: CastOp) -> FoldResult:
    inner = op.source.defined_by(type(op))
    if op.source.type is op.result.type:
        return op.source
    if inner is None or inner.source in (op.result, op.source):
        return None
    if inner.source.type is op.result.type:
        return inner.source
    op.source = inner.source
    return IN_PLACE


@fold(ShuffleVectorOp)
def shuffle_one_element(op: ShuffleVectorOp) -> FoldResult:
    has_one_lane = op.v1.type.shape == (1,) and not is_scalable(op.v1.type)
    return op.v1 if has_one_lane and op.mask == (0,) else None


@fold(GEPOp)
def take_constant_indices(op: GEPOp) -> FoldResult:
    def known(index: ir.Mixed) -> ir.Mixed:
        if isinstance(index, int) or (number := _unsigned(index)) is None:
            return index
        number = to_signed(number, index.type.width)
        return number if number == to_signed(number, _CONSTANT_INDEX_WIDTH) else index

    indices = list(map(known, op.indices))
    if indices == [0] and op.base.type is op.result.type:
        return op.base
    if indices == op.indices:
        return None
    op.dynamic_indices = [index for index in indices if isinstance(index, Value)]
    op.constant_indices = [DYNAMIC_INDEX if isinstance(at, Value) else at for at in indices]
    return IN_PLACE


def _constant_member(constant: Attribute | None, index: int) -> Attribute | None:
    if constant in (ZERO, UNDEF, POISON):
        return constant
    if isinstance(constant, ir.ArrayAttr):
        return constant.elements[index] if index < len(constant.elements) else None
    if not isinstance(constant, ir.ElementsAttr) or constant.type.rank != 1:
        return None
    if isinstance(constant, ir.DenseElementsAttr):
        return constant.member(index)
    if not isinstance(constant.type.element_type, ir.IntegralType | ir.FloatType):
        return None
    if isinstance(constant, ir.SparseElementsAttr):
        places, values = constant.indices.numbers(), constant.values
        if index in places and isinstance(values, ir.DenseElementsAttr):
            return values.element(places.index(index))
        return ir.DenseElementsAttr.from_numbers(constant.type, [0]).element(0)
    return None


@fold(ExtractValueOp)
def extract_known_member(op: ExtractValueOp) -> FoldResult:
    container, position = op.container, op.position
    if (outer := container.defined_by(ExtractValueOp)) and outer is not op:
        op.container, op.position = outer.container, outer.position + position
        return IN_PLACE
    seen, source = set(), container
    while (insert := source.defined_by(InsertValueOp)) and insert not in seen:
        seen.add(insert)
        written = insert.position
        if written == position:
            return insert.value
        if written == position[: len(written)]:
            source, position = insert.value, position[len(written) :]
        elif position == written[: len(position)]:
            break
        else:
            source = insert.container
            if position == op.position:  # Inside a member, only a value is worth finding.
                container = source
    constant = source.constant
    for index in position:
        constant = _constant_member(constant, index)
    if constant is not None and getattr(constant, "type", op.result.type) is op.result.type:
        return constant
    if container is op.container:
        return None
    op.container = container
    return IN_PLACE
