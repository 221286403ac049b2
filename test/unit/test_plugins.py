import os
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
SIGNAL = ("--load-plugin", EXAMPLES / "signal_dialect.py", EXAMPLES / "signal.mlir")
CRASHING = """\
import pyopt

class Crash(pyopt.Pass, name="crash"):
    def run(self, root, context):
        for op in root.walk():
            if op.name == "arith.muli":
                op.operands[7]
"""


@pytest.fixture
def pyopt(run_command, tmp_path):
    def run(*arguments, stdin="", **variables):
        env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")} | variables
        return run_command("pyopt", *arguments, stdin=stdin, cwd=tmp_path, env=env)

    return run


def test_the_example_pass_keeps_the_result(pyopt):
    plugin = f"-load-plugin={EXAMPLES / 'shift_pass.py'}"
    run = pyopt(
        EXAMPLES / "multiply.mlir", "--multiply-to-shift", "--check-semantics=strict", plugin
    )
    assert run.returncode == 0
    assert (run.stdout.count("arith.muli"), run.stdout.count("arith.shli")) == (1, 1)
    assert "Turn a multiplication" in pyopt(plugin, "--list-passes").stdout


def test_the_example_dialect_prints_verifies_and_lowers(pyopt):
    assert (
        "signal.clamp %0 between -32768 and 32767 : i32"
        in pyopt(*SIGNAL, "--verify-roundtrip").stdout
    )
    assert pyopt(*SIGNAL, "--canonicalize").stdout.count("signal.clamp") == 1
    assert pyopt(*SIGNAL, "--lower-signal").stdout.count("arith.minsi") == 2
    narrow = SIGNAL[2].read_text().replace("i32", "i8")
    assert "4:12: error: 'signal.clamp' op needs -128 <=" in pyopt(*SIGNAL[:2], stdin=narrow).stderr


def test_tables_are_cached_and_the_cache_is_optional(pyopt, tmp_path):
    expected = pyopt(*SIGNAL).stdout
    assert " lark" not in pyopt(*SIGNAL, PYTHONPROFILEIMPORTTIME="1").stderr
    (cached,) = (tmp_path / "cache" / "pyopt").iterdir()
    cached.write_bytes(cached.read_bytes()[:20])
    assert pyopt(*SIGNAL).stdout == expected != ""
    assert pyopt(*SIGNAL, XDG_CACHE_HOME=str(cached)).stdout == expected


def test_a_crash_is_one_short_error(pyopt, tmp_path):
    (tmp_path / "crash.py").write_text(CRASHING)
    arguments = (EXAMPLES / "multiply.mlir", "--load-plugin", "crash.py", "--crash")
    run = pyopt(*arguments)
    assert run.returncode == 2
    assert (
        "mlir:4:14: error: internal error in pass 'crash' at 'arith.muli': IndexError" in run.stderr
    )
    assert "Traceback" not in run.stderr
    assert f"a plugin failed at {tmp_path.resolve() / 'crash.py'}:7;" in run.stderr
    assert 'crash.py", line 7' in pyopt(*arguments, "--traceback").stderr


@pytest.mark.parametrize("source", ["\nimport no_such_module\n", "\nclass :\n"])
def test_a_plugin_that_does_not_load_is_located(pyopt, tmp_path, source):
    (tmp_path / "bad.py").write_text(source)
    run = pyopt("--load-plugin", "bad.py")
    assert run.returncode == 1
    assert run.stderr.startswith("bad.py:2:")
    assert "Traceback" in pyopt("--load-plugin", "bad.py", "--traceback").stderr


def test_an_installed_plugin_loads_only_when_something_is_not_found(pyopt, tmp_path):
    info = tmp_path / "signal_dialect-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: signal-dialect\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pyopt.plugins]\nsignal = signal_dialect\n")
    (tmp_path / "signal_dialect.py").write_text(SIGNAL[1].read_text() + "print('loaded')\n")
    installed = {"PYTHONPATH": str(tmp_path)}
    assert "signal.clamp" in pyopt(SIGNAL[2], **installed).stdout
    assert pyopt("--lower-signal", **installed).returncode == 0
    assert ",signal," in pyopt("--show-dialects", **installed).stdout
    assert "loaded" not in pyopt(EXAMPLES / "small.mlir", "--canonicalize", **installed).stdout


def test_an_unknown_dialect_costs_no_search_of_metadata(pyopt):
    flag, text = "--allow-unregistered-dialect", '"my.op"() : () -> ()'
    run = pyopt(flag, stdin=text, PYTHONPROFILEIMPORTTIME="1")
    assert run.returncode == 0
    assert "importlib.metadata" not in run.stderr


def test_pass_flags_complete(pyopt):
    run = pyopt(_PYOPT_COMPLETE="bash_complete", COMP_WORDS="pyopt --cse --canon", COMP_CWORD="2")
    assert run.stdout == "plain,--canonicalize\n"


def test_a_wrong_lowering_of_a_plugins_type_is_caught(pyopt, tmp_path):
    source = (EXAMPLES / "poly_dialect.py").read_text()
    (tmp_path / "poly.py").write_text(source.replace("[lhs[i], rhs[j]]", "[lhs[i], rhs[i]]"))
    run = pyopt(
        EXAMPLES / "poly.mlir", "--load-plugin=poly.py", "--lower-poly", "--check-semantics"
    )
    assert run.returncode == 1
    assert "@times_x_plus_three" in run.stderr


def test_a_model_may_write_to_a_memref_and_trap(run_command):
    script = """if True:
        import numpy as np, pyopt
        class HalveOp(pyopt.Op, name="toy.halve"):
            buffer = pyopt.operand("memref")
        @pyopt.implements(pyopt.Execution, HalveOp)
        def halve(op, buffer):
            if (buffer % 2).any():
                raise op.error("meets an odd number")
            buffer //= 2
        module = pyopt.parse(
            'func.func @f(%m: memref<2xi8>) { "toy.halve"(%m) : (memref<2xi8>) -> () return }'
        )
        numbers = np.array([4, 6], np.int8)
        pyopt.execute(module, "f", [numbers])
        print(numbers)
        pyopt.execute(module, "f", [numbers])
    """
    run = run_command(sys.executable, "-c", script)
    assert run.stdout == "[2 3]\n"
    assert "1:34: error: 'toy.halve' op meets an odd number" in run.stderr


@pytest.mark.parametrize("dialect", ["util", "llvm"])
def test_a_plugin_keeps_a_name_that_a_release_did_not_have(pyopt, tmp_path, dialect):
    (tmp_path / "own.py").write_text(
        "import pyopt\n"
        f"class CallOp(pyopt.Op, name='{dialect}.call'):\n"
        "    value = pyopt.operand()\n"
        "    syntax = 'up {value} {attrs} : {value.type}'\n"
    )
    text = f"func.func @f(%a: i32) {{ {dialect}.call up %a : i32 return }}"
    run = pyopt("--load-plugin=own.py", "--cse", "--check-semantics", stdin=text)
    assert f"{dialect}.call up %arg0 : i32" in run.stdout
