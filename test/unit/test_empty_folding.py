"""The patterns that replace a rearranged `tensor.empty` by a new one."""

import pytest

from pyopt.ir import Context, verify
from pyopt.rewrite import apply_greedily
from pyopt.support.source import Source
from pyopt.syntax import print_op
from pyopt.syntax.reading import parse_source
from pyopt.transforms.tensor.empty_folding import empty_tensor_patterns, relayout_of_empty

PACK = "linalg.pack %e {} inner_dims_pos = [1] inner_tiles = [2] into %p : !in -> tensor<4x3x2xi8>"


def folded(op, *, shared=False, **options):
    """The lines that are left of an empty tensor and `op` on it, whose result stays in use."""
    result_type = op.replace(" into ", " -> ").replace(" to ", " -> ").rpartition(" -> ")[2]
    text = f"""
        !in = tensor<4x6xi8>
        func.func @f(%n: index, %x: i8, %p: tensor<4x3x2xi8>, %t: !in) {{
          %e = tensor.empty() : !in
          %r = {op}
          "my.use"(%r) : ({result_type}) -> ()
          {'"my.use"(%e) : (!in) -> ()' if shared else ""}
          return
        }}"""
    module = parse_source(Source(text, "input.mlir"), Context(allow_unregistered=True))
    apply_greedily(module, [*empty_tensor_patterns(**options), relayout_of_empty])
    verify(module)
    return [line.strip() for line in print_op(module).splitlines() if " = " in line]


@pytest.mark.parametrize(
    ("op", "empty"),
    [
        (
            'tensor.extract_slice %e[0, 0] [1, %n] [1, 1] : !in to tensor<?xi8, "rows">',
            '(%arg0) : tensor<?xi8, "rows">',
        ),
        ("tensor.collapse_shape %e [[0, 1]] : !in into tensor<24xi8>", "() : tensor<24xi8>"),
        (
            "tensor.expand_shape %e [[0, 1], [2]] output_shape [2, 2, 6] "
            ": !in into tensor<2x2x6xi8>",
            "() : tensor<2x2x6xi8>",
        ),
        ("tensor.concat dim(0) %e, %e : (!in, !in) -> tensor<8x6xi8>", "() : tensor<8x6xi8>"),
    ],
)
def test_a_rearranged_empty_is_a_new_one(op, empty):
    assert folded(op) == [f"%0 = tensor.empty{empty}"]


def test_an_empty_with_other_uses_can_be_left_alone():
    op = "tensor.collapse_shape %e [[0, 1]] : !in into tensor<24xi8>"
    assert "tensor.empty" in folded(op, shared=True)[1]
    assert "tensor.collapse_shape" in folded(op, shared=True, fold_single_use_only=True)[1]


def test_a_concat_with_contents_stays():
    op = "tensor.concat dim(0) %e, %t : (!in, !in) -> tensor<8x6xi8>"
    assert "tensor.concat" in folded(op)[1]


def test_packing_an_empty_gives_the_destination_unless_it_pads():
    assert folded(PACK.format("")) == []
    assert "linalg.pack" in folded(PACK.format("padding_value(%x : i8)"))[1]
