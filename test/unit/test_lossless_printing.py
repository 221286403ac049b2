"""An attribute on any op survives printing in the custom form and reading back."""

from pathlib import Path

import pytest

from pyopt.ir import I64, Context, IntegerAttr
from pyopt.legacy import LLVM_14
from pyopt.legacy.eras import Spellings, print_in_era
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op

GENERIC = PrintOptions(generic=True)
SAMPLES = sorted(Path(__file__).parent.parent.glob("Dialect/*/ops*.mlir"))


def parse(text):
    return Spellings().parse(Source(text), Context(allow_unregistered=True))


def tagged(text):
    root = parse(text)
    for number, op in enumerate(root.walk()):
        op.attributes["note.number"] = IntegerAttr(number, I64)
    return root


def tags(root):
    return [(op.name, op.attributes.get("note.number")) for op in root.walk()]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_op_keeps_an_attribute(path):
    for chunk in path.read_text().split("// -----"):
        root = tagged(chunk)
        assert tags(parse(print_op(root))) == tags(root)


def test_the_old_syntax_keeps_them_too():
    root = tagged("""
      func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
        scf.parallel (%i) = (%n) to (%n) step (%n) {
          linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
        }
        return
      }""")
    assert tags(parse(print_in_era(root, PrintOptions(), LLVM_14))) == tags(root)


@pytest.mark.parametrize(
    "op",
    [
        "vector.outerproduct %v, %v {kind = #vector.kind<mul>} : vector<4xf32>, vector<4xf32>",
        """"linalg.exp"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
        ^bb0(%in: f32, %out: f32):
          %power = math.exp %in fastmath<afn> : f32
          linalg.yield %power : f32
        }) : (memref<4xf32>, memref<4xf32>) -> ()""",
    ],
)
def test_an_op_keeps_its_own_attributes(op):
    root = parse(f"func.func @f(%v: vector<4xf32>, %m: memref<4xf32>) {{ {op} return }}")
    assert print_op(parse(print_op(root)), GENERIC) == print_op(root, GENERIC)
