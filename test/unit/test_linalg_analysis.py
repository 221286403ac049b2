"""Contraction and convolution analysis, and the builders of linalg ops."""

import pytest

from pyopt.dialects.linalg import builders
from pyopt.dialects.linalg.contraction import (
    infer_contraction_dims,
    infer_convolution_dims,
    is_contraction,
    is_multiply_accumulate,
)
from pyopt.dialects.linalg.destinations import pack_destination
from pyopt.dialects.linalg.ops.named import NamedOp
from pyopt.dialects.linalg.ops.scalars import Scalars
from pyopt.dialects.linalg.ops.structured import IndexOp
from pyopt.dialects.linalg.ops.table import ROWS, Definition
from pyopt.ir import (
    DYNAMIC,
    F32,
    F64,
    I1,
    I8,
    I32,
    I64,
    AffineMap,
    Block,
    DenseElementsAttr,
    RankedTensorType,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.transforms.linalg.generalize import generalize, interchange


def tensors(*ranks, element=F32):
    return Block([RankedTensorType([DYNAMIC] * rank, element) for rank in ranks]).arguments


def named(name, *ranks, **attributes):
    *inputs, output = tensors(*ranks)
    return builders.named_op(name, inputs, [output], attributes)


def rewriter_in_new_block():
    rewriter = Rewriter()
    rewriter.at_end(Block())
    return rewriter


@pytest.mark.parametrize(
    ("name", "ranks", "groups"),
    [
        ("linalg.dot", (1, 1, 0), ([], [], [], [0])),
        ("linalg.matvec", (2, 1, 1), ([], [0], [], [1])),
        ("linalg.batch_vecmat", (2, 3, 2), ([0], [], [1], [2])),
        ("linalg.mmt4d", (4, 4, 4), ([], [0, 3], [1, 4], [2, 5])),
        ("linalg.batch_reduce_matmul", (3, 3, 2), ([], [1], [2], [0, 3])),
        ("linalg.add", (2, 2, 2), ([0, 1], [], [], [])),
    ],
)
def test_contraction_dims(name, ranks, groups):
    op = named(name, *ranks)
    assert infer_contraction_dims(op) == groups
    assert is_contraction(op) == (name != "linalg.add")


def test_one_input_has_no_dims():
    op = named("linalg.exp", 2, 2)
    assert infer_contraction_dims(op) is None
    assert infer_convolution_dims(op) is None


def test_convolution_dims():
    strides = DenseElementsAttr.from_numbers(RankedTensorType([2], I64), [2, 3])
    op = named("linalg.conv_2d_nchw_fchw", 4, 4, 4, strides=strides)
    assert infer_convolution_dims(op) == ([0], [2, 3], [1], [5, 6], [4], [], [2, 3], [1, 1])
    assert is_multiply_accumulate(op)
    assert not is_contraction(op)
    assert infer_convolution_dims(named("linalg.depthwise_conv_1d_nwc_wc", 3, 2, 3)).depth == [2]
    assert infer_convolution_dims(named("linalg.matmul", 2, 2, 2)) is None


@pytest.mark.parametrize(("source", "target", "widens"), [(I8, I32, True), (F64, F32, False)])
def test_only_widening_casts_are_looked_through(source, target, widens):
    op = builders.named_op("linalg.dot", tensors(1, 1, element=source), tensors(0, element=target))
    assert is_multiply_accumulate(op) == widens


def test_a_negated_factor_is_no_multiply_accumulate():
    def body(inside, values):
        scalars = Scalars(inside.block)
        product = scalars.apply("mul", scalars.apply("negf", values[0]), values[1])
        return [scalars.apply("add", product, values[2])]

    dot = named("linalg.dot", 1, 1, 0)
    op = builders.generic(dot.inputs, dot.outputs, dot.indexing_maps, dot.iterator_types, body)
    assert not is_multiply_accumulate(op)


@pytest.mark.parametrize("name", sorted(ROWS))
def test_every_row_builds_a_valid_op(name):
    row = Definition(*ROWS[name])
    element = F64 if "rng" in name else I32 if "unsigned" in name else F32
    types = [
        RankedTensorType([DYNAMIC] * len(letters.strip("-")), element)
        for letters in row.operands or ["ij"] * row.num_operands
    ]
    if name == "select":
        types[0] = types[0].with_scalar(I1)
    if name == "fill_rng_2d":
        types[2] = I32
    *inputs, output = Block(types).arguments
    op = builders.named_op(f"linalg.{name}", inputs, [output])
    op.verify_declaration()
    op.verify_regions()
    for inner in op.body.ops:
        inner.verify_declaration()
        inner.verify()
    assert isinstance(op, NamedOp)
    assert op.result_types == [output.type]


def test_interchange_moves_maps_iterators_and_indices():
    rewriter = rewriter_in_new_block()
    op = generalize(rewriter, rewriter.insert(named("linalg.matmul", 2, 2, 2)))
    op.body.insert(IndexOp(0), op.body.first)
    assert isinstance(interchange(rewriter, op, [0, 0, 1]), NoMatch)
    assert interchange(rewriter, op, [2, 0, 1]) is op
    assert op.iterator_types == ("reduction", "parallel", "parallel")
    assert [map_.dims for map_ in op.indexing_maps] == [[1, 0], [0, 2], [1, 2]]
    assert op.body.ops[3].map is AffineMap.of_dims(3, [1])


def test_the_destination_of_a_pack():
    rewriter = rewriter_in_new_block()
    source, zero = Block([RankedTensorType([7, 5, 3], F32), F32]).arguments
    dest = pack_destination(rewriter, source, [0], [4], [1, 2, 0])
    packed = builders.pack(source, dest, [0], [4], zero, [1, 2, 0])
    packed.verify()
    assert dest.type.shape == (5, 3, 2, 4)
