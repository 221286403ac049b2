"""The folds of the tensor ops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.tensor.builders import uncast
from pyopt.dialects.tensor.ops.basic import (
    CastOp,
    DimOp,
    ExtractOp,
    FromElementsOp,
    GatherOp,
    InsertOp,
    RankOp,
    SplatOp,
)
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.dialects.tensor.ops.reshapes import ConcatOp, ReshapeOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp, InsertSliceOp
from pyopt.interfaces.shaped_rewrites import known_rank
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    RankedTensorType,
    SparseElementsAttr,
    Value,
)
from pyopt.ir.dense import NumberType, number_attr, number_type
from pyopt.ir.mixed import as_constant, same_mixed
from pyopt.ir.sizes import row_major_position
from pyopt.rewrite import IN_PLACE, FoldResult, add_folds, fold

add_folds({RankOp: (known_rank,)})


def _sparse_element(sparse: SparseElementsAttr, position: int) -> Attribute | None:
    if not isinstance(sparse.values, DenseElementsAttr):
        return None
    shape, numbers = sparse.type.shape, sparse.indices.numbers()
    for row in range(sparse.indices.type.shape[0]):
        coordinates = numbers[row * len(shape) : (row + 1) * len(shape)]
        if row_major_position(coordinates, shape) == position:
            return sparse.values.member(row)
    zero = number_attr(0, number_type(sparse.type.element_type))
    return ArrayAttr([zero, zero]) if isinstance(sparse.type.element_type, ComplexType) else zero


def _splat(value: Value) -> DenseElementsAttr | None:
    constant = value.constant
    return constant if isinstance(constant, DenseElementsAttr) and constant.is_splat else None


@fold(GatherOp, ReshapeOp, ExtractSliceOp)
def rearranged_splat(op: Operation) -> FoldResult:
    splat, tensor = _splat(op.operands[0]), op.results[0].type
    return splat.with_type(tensor) if splat and tensor.has_static_shape else None


@fold(ConcatOp)
def concat_of_one(op: ConcatOp) -> FoldResult:
    return op.operands[0] if op.operand_types == op.result_types else None


@fold(DimOp)
def size_from_producer(op: DimOp) -> FoldResult:
    producer = op.source.op
    if not isinstance(producer, (GenerateOp, ExtractSliceOp, CastOp)):
        return None
    position = op.position
    if position is None:
        return None
    if not isinstance(producer, CastOp):
        sizes = producer.mixed_sizes
        return sizes[position] if len(sizes) == op.source.type.rank else None
    source = uncast(op.source)
    if source is op.source:
        return None
    op.source = source
    return IN_PLACE


@fold(ExtractOp)
def known_element(op: ExtractOp) -> FoldResult:
    tensor = op.tensor
    if splat := _splat(tensor):
        return splat.member(0)
    producer, constant = tensor.op, tensor.constant
    if isinstance(producer, InsertOp):
        are_constants = all(index.constant_int is not None for index in op.indices)
        is_same = are_constants and all(map(same_mixed, op.indices, producer.indices))
        return producer.scalar if is_same else None
    if constant is None and not isinstance(producer, FromElementsOp):
        return None
    position = row_major_position(op.indices, tensor.type.shape)
    if position is None:
        return None
    if isinstance(producer, FromElementsOp):
        return producer.operands[position]
    if isinstance(constant, SparseElementsAttr):
        return _sparse_element(constant, position)
    return constant.member(position) if isinstance(constant, DenseElementsAttr) else None


def _dense(tensor: RankedTensorType, values: Sequence[Value]) -> DenseElementsAttr | None:
    """The constant of these elements, or of one for all, if each is a number."""
    numbers: list[Attribute] = []
    for value in values:
        constant = value.constant
        if isinstance(constant, IntegerAttr | FloatAttr):
            numbers.append(constant)
        elif isinstance(constant, ArrayAttr) and isinstance(value.type, ComplexType):
            numbers += constant.elements
        else:
            return None
    return DenseElementsAttr.from_attributes(tensor, numbers)


@fold(FromElementsOp)
def constant_elements(op: FromElementsOp) -> FoldResult:
    holds_numbers = isinstance(op.result.type.element_type, NumberType | ComplexType)
    return _dense(op.result.type, op.operands) if holds_numbers else None


@fold(SplatOp)
def constant_splat(op: SplatOp) -> FoldResult:
    tensor = op.aggregate.type
    is_foldable = tensor.has_static_shape and isinstance(tensor.element_type, NumberType)
    return _dense(tensor, [op.input]) if is_foldable else None


@fold(InsertOp)
def insert_into_equal_splat(op: InsertOp) -> FoldResult:
    splat = _splat(op.dest)
    return splat if splat and splat.member(0) is op.scalar.constant else None


def _is_size_of(size: Value, tensor: Value, dim: int) -> bool:
    query = size.defined_by(DimOp)
    if query is None:
        return bool(size.constant_int == tensor.type.shape[dim])
    return query.source is tensor and query.position == dim


@fold(ReshapeOp)
def needless_reshape(op: ReshapeOp) -> FoldResult:
    source = op.source
    if earlier := source.defined_by(ReshapeOp):
        if earlier is op:
            return None
        op.source = earlier.source
        return IN_PLACE
    if source.type is not op.result.type or not source.type.has_rank:
        return None
    if source.type.rank <= 1:
        return source
    shape = op.shape.defined_by(FromElementsOp)
    if shape and all(_is_size_of(size, source, dim) for dim, size in enumerate(shape.operands)):
        return source
    return None


@fold(ExtractSliceOp)
def slice_of_whole_or_inserted(op: ExtractSliceOp) -> FoldResult:
    source, tensor = op.source, op.result.type
    if source.type is tensor and op.covers(tensor.shape):
        return source
    insert = source.defined_by(InsertSliceOp)
    if insert and insert.source.type is tensor and insert.has_window_of(op):
        return insert.source
    return None


@fold(InsertSliceOp)
def needless_insert(op: InsertSliceOp) -> FoldResult:
    source, dest = op.source, op.dest
    if source.type is dest.type and op.covers(dest.type.shape):
        return source
    earlier = dest.defined_by(InsertSliceOp)
    is_alike = earlier is not op and earlier is not None and earlier.source.type is source.type
    if earlier and is_alike and earlier.has_window_of(op):
        op.dest = earlier.dest
        return IN_PLACE
    extract = source.defined_by(ExtractSliceOp)
    if extract and extract.source is dest and extract.has_window_of(op):
        return dest
    return dest if 0 in map(as_constant, op.mixed_sizes) else None


@fold(PadOp)
def pad_to_same_shape(op: PadOp) -> FoldResult:
    tensor = op.result.type
    is_same = tensor is op.source.type and tensor.has_static_shape
    return op.source if is_same and not op.nofold and not op.crops else None
