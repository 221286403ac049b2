"""The compiled core behaves as the same source does when it is interpreted."""

import ast
import sys
from pathlib import Path

import numpy as np
import pytest

import pyopt

PACKAGE = Path(__file__).parents[2] / "pyopt"
COMPILED = sorted(path.with_suffix(".py") for path in PACKAGE.rglob("*.pxd"))
FUNCTION = "func.func @f(%x: i128, %y: i128) -> i128 {\n  return %x : i128\n}"


@pytest.mark.parametrize("path", COMPILED, ids=lambda path: path.stem)
def test_no_argument_is_annotated_as_a_bare_float(path):
    """Cython would round an integer that is passed for it. Write `int | float`."""
    arguments = [node for node in ast.walk(ast.parse(path.read_text())) if type(node) is ast.arg]
    assert [node.arg for node in arguments if getattr(node.annotation, "id", "") == "float"] == []


def test_the_api_takes_what_python_would():
    _, function, end = pyopt.parse(FUNCTION).walk()
    end.set_operand(np.int64(0), function.regions[0].entry.arguments[1])
    assert str(end) == "func.return %arg1 : i128"
    assert "op 7" in str(end.error(ValueError(7)))
    rewriter = pyopt.Rewriter()
    with rewriter.before(end):
        for number in (2**100 + 1, np.int32(-3), True):
            assert rewriter.constant(number, end.operands[0].type).constant_int == number


def test_none_in_place_of_an_op_raises():
    end = pyopt.parse(FUNCTION).walk()[-1]
    rewriter = pyopt.Rewriter()
    rewriter.before(end)
    for take in (rewriter.insert, end.parent.append):
        with pytest.raises(AssertionError, match="expected an op"):
            take(None)


def test_a_long_chain_of_blocks_and_ops_is_freed(run_command):
    script = (
        "import gc, pyopt\n"
        "region = pyopt.Region(*[pyopt.Block() for _ in range(200_000)])\n"
        "op = pyopt.build('ub.unreachable')\n"
        "for _ in range(100_000): region.entry.append(op.clone())\n"
        "del region; gc.collect()"
    )
    assert run_command(sys.executable, "-c", script).returncode == 0


def test_the_version_says_which_build_runs(run_command):
    is_compiled = not pyopt.ir.core.__file__.endswith(".py")
    assert ("compiled" in run_command("pyopt", "--version").stdout) == is_compiled


def test_text_may_be_of_a_subclass_of_str():
    assert str(pyopt.parse_type(np.str_("i32"))) == "i32"
    assert pyopt.parse_attribute(np.str_("7")).value == 7
