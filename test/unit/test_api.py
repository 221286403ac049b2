import re
import sys
from pathlib import Path

import numpy as np
import pytest

import pyopt

ROOT = Path(__file__).parents[2]
MATMUL = ROOT / "examples" / "matmul.mlir"


def find(module, name):
    return next(op for op in module.walk() if op.name == name)


def run_layer(module):
    shapes = ((5, 250), np.int8), ((250, 500), np.int32), ((5, 500), np.int32)
    random = np.random.default_rng(0)
    inputs = [random.integers(-9, 9, shape, dtype) for shape, dtype in shapes]
    return pyopt.execute(module, "layer", inputs)[0]


def test_every_public_name_exists_and_is_documented():
    docs = "".join((ROOT / "docs" / page).read_text() for page in ("python-api.md", "plugins.md"))
    for name in pyopt.__all__:
        assert getattr(pyopt, name) is not None
        assert re.search(rf"[`.@( ]{name}\b", docs), name
    assert not hasattr(pyopt, "no_such_name")


def test_importing_the_package_loads_nothing_else(run_command):
    script = "import sys, pyopt; print([m for m in sys.modules if m.startswith('pyopt')])"
    assert run_command(sys.executable, "-c", script).stdout == "['pyopt']\n"


@pytest.mark.parametrize(
    ("transform", "padded_type"),
    [
        (lambda op: pyopt.pad(pyopt.tile(op, [4, 128, 64], interchange=[1, 0])), "4x128"),
        (lambda op: pyopt.pad(pyopt.tile(op, np.array([4, 128, 64]))), "4x128"),
        (lambda op: pyopt.pad(op, [1, 16, 16]), "?x512"),
        (lambda op: pyopt.pad(op, [8]), "?x500"),
    ],
)
def test_tiling_and_padding_keep_the_result(transform, padded_type):
    module, untouched = pyopt.parse_file(MATMUL), pyopt.parse_file(MATMUL)
    text = pyopt.to_text(untouched)
    padded = transform(find(module, "linalg.matmul"))
    pyopt.verify(module)
    assert str(padded.results[0].type) == f"tensor<{padded_type}xi32>"
    assert (run_layer(module) == run_layer(untouched)).all()
    assert pyopt.to_text(untouched) == text


@pytest.mark.parametrize(
    ("transform", "reason"),
    [
        (pyopt.pad, "operand 0 has no static bound"),
        (lambda op: pyopt.tile(op, [-1]), "negative"),
        (lambda op: pyopt.tile(op, [2] * 4), "has 3 loops"),
    ],
)
def test_a_refusal_is_located_and_changes_nothing(transform, reason):
    module = pyopt.parse_file(MATMUL)
    text = pyopt.to_text(module)
    with pytest.raises(pyopt.PyoptError, match=reason) as raised:
        transform(find(module, "linalg.matmul"))
    assert raised.value.diagnostics[0].position.line == 4
    assert pyopt.to_text(module) == text


def test_contractions_are_classified():
    module = pyopt.parse_file(MATMUL)
    assert pyopt.classify_contraction(find(module, "linalg.matmul")) == ([], [0], [1], [2])
    assert pyopt.classify_contraction(find(module, "arith.extsi")) is None


def test_an_op_with_an_implied_body_can_be_built():
    module = pyopt.parse_file(MATMUL)
    text, old = pyopt.to_text(module), find(module, "linalg.matmul")
    rewriter = pyopt.Rewriter()
    rewriter.before(old)
    operands = [old.operands[:2], old.operands[2:]]
    rewriter.replace(old, pyopt.build("linalg.matmul", operands, [old.results[0].type]))
    pyopt.verify(module)
    assert pyopt.to_text(module) == text


def test_result_types_are_inferred():
    constant = pyopt.build("arith.constant", attributes={"value": "7 : i8"})
    compared = pyopt.build("arith.cmpi", constant.results * 2, attributes={"predicate": "2"})
    assert compared.results[0].type == pyopt.parse_type("i1")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: pyopt.build("arith.addii"), "did you mean 'arith.addi'"),
        (lambda: pyopt.build("arith.addi"), "cannot infer"),
        (lambda: pyopt.build("linalg.matmul"), "for each of: inputs, outputs"),
        (lambda: pyopt.parse_type("i32 i32"), "unexpected 'i32'"),
        (lambda: pyopt.parse_file("missing.mlir"), "cannot open"),
        (lambda: pyopt.run_passes(pyopt.parse(""), "canonicalise"), "did you mean"),
    ],
)
def test_mistakes_raise_one_kind_of_error(mistake, message):
    with pytest.raises(pyopt.PyoptError, match=message):
        mistake()


def test_a_pass_object_runs_and_its_warnings_come_back():
    class Complain(pyopt.Pass):
        text = pyopt.option("", "What to say")

        def run(self, root, context):
            context.warn(root, self.text)

    (warning,) = pyopt.run_passes(pyopt.parse(""), "cse", Complain(text="hello"))
    assert (warning.severity, warning.message) == ("warning", "hello")
