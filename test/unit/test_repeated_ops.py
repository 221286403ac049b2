"""An op that is built from an earlier example is the op that the grammar would have read."""

import re
from pathlib import Path

import pytest

from pyopt.ir import Context
from pyopt.support.diagnostics import PyoptError
from pyopt.support.source import Source
from pyopt.syntax import Parser, PrintOptions, print_op

EXACT = PrintOptions(generic=True, debug_info=True)
SAMPLES = sorted(Path(__file__).parent.parent.glob("Dialect/*/ops*.mlir"))


def read(text, with_examples):
    parser = Parser(Source(text), 0, len(text), Context(allow_unregistered=True))
    if not with_examples:
        parser.repeats = None
    try:
        return print_op(parser.read_file(), EXACT)
    except PyoptError as error:
        return str(error)


def four_times(text):
    """The text in four modules, each with value names of another length."""
    copies = (re.sub(r"%(\w+)", rf"%v{'x' * count}\1", text) for count in range(4))
    return "".join(f"module {{\n{copy}\n}}\n" for copy in copies)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_examples_change_nothing(path):
    for chunk in path.read_text().split("// -----"):
        parser = Parser(Source(chunk), 0, len(chunk), Context(allow_unregistered=True))
        text = four_times(print_op(parser.read_file(), PrintOptions(local_scope=True)))
        assert read(text, with_examples=True) == read(text, with_examples=False)


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("%r = arith.negf %x : f32", "%r = arith.negf %i : f32"),
        ("%r = arith.negf %x : f32", "%x = arith.negf %x : f32"),
        ("%r = arith.negf %x : f32", "%r = arith.negf %later : f32"),
        ("%r = arith.negf %x : f32", '%r = arith.negf %x : f32\n loc("there")'),
        (
            "%r = affine.load %m[%i, %j] : memref<2x2xi1>",
            "%r = affine.load %m[%i, %i] : memref<2x2xi1>",
        ),
        ('cf.assert %c, "%i"', 'cf.assert %c, "%j"'),
        ("scf.for %k = %i to %j step %j {\n}", "scf.for %x = %i to %j step %j {\n}"),
    ],
)
def test_a_near_miss_is_parsed(usual, odd):
    head = "func.func @f(%x: f32, %c: i1, %i: index, %j: index, %m: memref<2x2xi1>) {\n"
    bodies = [usual] * 3 + [odd]
    text = "".join(f"{head}{body}\n%end = arith.constant 0 : i8\n  }}\n" for body in bodies)
    assert read(text, with_examples=True) == read(text, with_examples=False)
