"""A difference names its rewrite, and comes with commands that show it again."""

import re
import shlex

import pytest

from pyopt.cli import opt, run

PLUGIN = """
import pyopt
from pyopt.dialects.arith.ops import AddIOp, OrIOp

@pyopt.pattern("arith.xori")
def xor_to_add(op, rewriter):
    return rewriter.replace(op, AddIOp(*op.operands))

@pyopt.pattern("arith.select")
def select_to_or(op, rewriter):
    return rewriter.replace(op, OrIOp(op.condition, op.false_value))

class Careless(pyopt.Pass, name="careless"):
    '''Is right about some ops.'''

    def run(self, root, context):
        pyopt.apply_patterns(root, [xor_to_add, select_to_or])

class Sneaky(pyopt.Pass, name="sneaky"):
    '''Goes wrong outside of its patterns.'''

    def run(self, root, context):
        for op in root.walk():
            if op.name == "arith.subi":
                op.set_operands(op.operands[::-1])
        pyopt.apply_patterns(root, [])
"""

PROGRAM = """func.func private @zero() -> i32 {
  %zero = arith.constant 0 : i32
  return %zero : i32
}
func.func @f(%x: i32, %y: i32, %unused: tensor<?xbf16>, %wide: i100, %out: memref<i32>) {
  %none = arith.constant 0 : i32
  %zero = func.call @zero() : () -> i32
  %0 = arith.addi %x, %none : i32
  %harmless = arith.xori %0, %zero : i32
  %guilty = arith.xori %harmless, %y : i32
  %later = arith.xori %guilty, %zero : i32
  %1 = arith.subi %later, %y : i32
  memref.store %1, %out[] : memref<i32>
  return
}
"""


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    path = tmp_path_factory.mktemp("blame") / "careless.py"
    path.write_text(PLUGIN)
    return str(path)


@pytest.fixture
def check(plugin, tmp_path, capfd, monkeypatch):
    """Gives the report, and what each of its replays prints."""
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def check(text, passes):
        (tmp_path / "in.mlir").write_text(text)
        flags = ["--load-plugin", plugin, passes, "--check-semantics"]
        assert opt.run([str(tmp_path / "in.mlir"), *flags]) == 1
        report, printed = capfd.readouterr().err, []
        for command in re.findall(r"the pass: pyopt-run (.*)", report):
            assert run.main.run(shlex.split(command)) == 0
            printed.append(capfd.readouterr().out.strip())
        return report, printed

    return check


@pytest.mark.parametrize(
    "passes", ["--careless", "--pass-pipeline=builtin.module(func.func(careless))"]
)
def test_the_first_wrong_rewrite_is_named_and_replayed(check, passes):
    report, printed = check(PROGRAM, passes)
    assert "in.mlir:10:13: note: first caused by 'xor_to_add' on 'arith.xori'" in report
    assert f"was {printed[0]}, and is now {printed[1]}" in report
    assert "input-0.npy" in report


def test_no_rewrite_is_blamed_for_what_its_pass_did_before(check):
    report, printed = check(PROGRAM, "--sneaky")
    assert "caused by" not in report
    assert printed[0] != printed[1]


def test_a_poison_input_is_replayed(check):
    pytest.importorskip("z3")
    text = """func.func @f(%x: i1, %y: i1) -> i1 {
      %true = arith.constant true
      %0 = arith.select %x, %true, %y : i1
      return %0 : i1
    }"""
    report, printed = check(text, "--careless")
    assert "first caused by 'select_to_or'" in report
    assert printed == ["1", "poison"]
