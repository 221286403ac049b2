"""pyopt-reduce: what is left of a file, for each kind of failure."""

import shlex
import signal
import subprocess
import sys
import time

import pytest

import pyopt
from pyopt.cli.reduce import main
from pyopt.passes.flags import parse_passes
from pyopt.reduce.failures import Failure, PipelineTest
from pyopt.reduce.pipelines import as_flags
from pyopt.reduce.search import Reduction
from pyopt.support.source import Source

PROGRAM = """
memref.global @table : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func private @helper(%x: i32) -> i32 {
  %c = arith.constant 1000 : i32
  %0 = arith.muli %x, %c {note = "unimportant"} : i32
  return %0 : i32
}
func.func @branches(%x: i32, %flag: i1) -> i32 {
  cf.cond_br %flag, ^left(%x : i32), ^right
^left(%y: i32):
  %0 = arith.shli %y, %x : i32
  cf.br ^end(%0 : i32)
^right:
  %1 = func.call @helper(%x) : (i32) -> i32
  cf.br ^end(%1 : i32)
^end(%z: i32):
  return %z : i32
}
func.func @layer(%a: tensor<12x20xf32>, %b: tensor<20x6xf32>, %c: tensor<12x6xf32>)
    -> tensor<12x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<12x20xf32>, tensor<20x6xf32>)
    outs(%c : tensor<12x6xf32>) -> tensor<12x6xf32>
  %1 = affine.for %i = 0 to 3 iter_args(%t = %0) -> tensor<12x6xf32> {
    %2 = linalg.map ins(%t, %c : tensor<12x6xf32>, tensor<12x6xf32>) outs(%c : tensor<12x6xf32>)
      (%x: f32, %y: f32, %old: f32) {
        %3 = arith.mulf %x, %x : f32
        %4 = arith.subf %3, %y : f32
        linalg.yield %4 : f32
      }
    affine.yield %2 : tensor<12x6xf32>
  }
  return %1 : tensor<12x6xf32>
}
"""

BROKEN_PASS = """
import pyopt

class Broken(pyopt.Pass, name="broken"):
    '''Goes wrong on a subtraction.'''

    how = pyopt.option("swap", "In which way")

    def run(self, root, context):
        for op in root.walk():
            if op.name == "arith.subf":
                if self.how == "swap":
                    op.set_operands(op.operands[::-1])
                elif self.how == "invalid":
                    op.set_operands(op.operands[:1])
                else:
                    op.operands[2]
"""


def names(text):
    return [op.name for op in pyopt.parse(text, allow_unregistered=True).walk()[1:]]


def reduced(text, is_interesting):
    def test(candidate, module, sought):
        pyopt.verify(module)
        return Failure("wanted") if is_interesting(candidate) else None

    reduction = Reduction(Source(text), test, allow_unregistered=True)
    assert reduction.find_failure()
    reduction.run()
    assert is_interesting(reduction.text)
    return reduction.text


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in.mlir").write_text(PROGRAM)
    (tmp_path / "broken.py").write_text(BROKEN_PASS)
    return tmp_path


@pytest.mark.parametrize("name", ["arith.shli", "arith.subf", "arith.muli", "linalg.matmul"])
def test_one_op_is_freed_of_its_regions_branches_and_neighbours(name):
    text = reduced(PROGRAM, lambda text: name in text)
    assert len(text.splitlines()) == 6
    assert "unimportant" not in text


def test_shapes_shrink_as_far_as_they_may():
    text = reduced(PROGRAM, lambda text: "linalg.matmul" in text and "<1x" not in text)
    assert "ins(%arg0, %arg1 : tensor<2x2xf32>, tensor<2x1xf32>)" in text


def test_constants_shrink():
    def is_large(text):
        constants = [op.results[0].constant_int for op in pyopt.parse(text).walk() if op.results]
        return any(number and number > 100 for number in constants)

    assert "arith.constant 125 : i32" in reduced(PROGRAM, is_large)
    assert "memref<1xi32> = dense<0>" in reduced(PROGRAM, lambda text: "dense<" in text)


def test_unknown_ops_lose_operands_regions_and_attributes():
    text = """
      %0 = "x.source"() : () -> i32
      "x.outer"(%0) ({ "x.inner"(%0, %0) ({ "x.leaf"() : () -> () }) {a, b} : (i32, i32) -> ()
      }) : (i32) -> ()"""
    assert reduced(text, lambda text: "x.inner" in text).split() == [
        *("module", "{", '"x.inner"()', "({", "})", ":", "()", "->", "()", "}")
    ]


@pytest.mark.parametrize(
    ("how", "kind", "status"),
    [("swap", "a changed result", 1), ("invalid", "an error", 1), ("raise", "a crash", 2)],
)
def test_failure_of_a_pipeline(run_command, folder, how, kind, status):
    passes = f"--passes=--cse --broken=how={how} --symbol-dce"
    done = run_command(
        "pyopt-reduce", "in.mlir", "--load-plugin=broken.py", passes, "-o", "out.mlir", cwd=folder
    )
    assert done.returncode == 0, done.stderr
    assert f"keeping {kind} in pass 'broken'" in done.stderr
    assert names((folder / "out.mlir").read_text()) == ["func.func", "arith.subf", "func.return"]
    command = shlex.split(done.stderr.rpartition("reproduce with: ")[2])
    assert not {"--cse", "--symbol-dce"} & set(command)
    assert run_command(*command, cwd=folder).returncode == status


class Fussy(pyopt.Pass):
    name = "fussy"

    def run(self, root, context):
        present = {op.name for op in root.walk()}
        if "arith.shli" in present and "arith.muli" in present:
            raise root.error("has both")
        raise root.error("has another problem")


def test_another_failure_is_not_taken_for_the_first():
    pipeline = parse_passes("")
    pipeline.steps.append(Fussy())
    reduction = Reduction(Source(PROGRAM), PipelineTest(pipeline))
    reduction.find_failure()
    reduction.run()
    assert {"arith.shli", "arith.muli"} <= set(names(reduction.text))


def test_a_fault_is_found_in_a_piece_of_a_file_that_cannot_be_run(run_command, folder):
    steps = "\n".join(f"%{at + 1} = arith.addf %{at}, %x : f32" for at in range(400))
    (folder / "in.mlir").write_text(f"""
      func.func @long(%x: f32) -> f32 {{
        %0 = "x.unknown"() : () -> f32
        {steps}
        %last = arith.subf %400, %x : f32
        return %last : f32
      }}""")
    flags = "--load-plugin=broken.py", "--passes=--broken", "--allow-unregistered-dialect"
    done = run_command("pyopt-reduce", "in.mlir", *flags, "-o", "out.mlir", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert names((folder / "out.mlir").read_text()) == ["func.func", "arith.subf", "func.return"]


@pytest.mark.parametrize(
    "flags",
    [
        ["--cse", "--linalg-tile=tile-sizes=2,3"],
        ["--pass-pipeline=builtin.module(func.func(canonicalize{top-down=false}),cse)"],
    ],
)
def test_pipelines_are_written_as_they_were_read(flags):
    assert as_flags(parse_passes(" ".join(flags))) == flags


def test_no_shell_reads_the_command(run_command, folder):
    test = "grep -q -e arith.shli -e '$(touch marker); touch marker' {}"
    done = run_command("pyopt-reduce", "in.mlir", "--test", test, "-o", "out.mlir", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert names((folder / "out.mlir").read_text()) == ["func.func", "arith.shli", "func.return"]
    assert not (folder / "marker").exists()


def test_a_slow_candidate_is_given_up(run_command, folder):
    (folder / "in.mlir").write_text("func.func private @f()")
    test = """sh -c 'grep -q @f "$0" || sleep 100' {}"""
    flags = "--test", test, "--timeout=0.5", "-o", "out.mlir"
    assert run_command("pyopt-reduce", "in.mlir", *flags, cwd=folder).returncode == 0
    assert "@f" in (folder / "out.mlir").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_interruption_leaves_the_best_so_far(folder):
    script = 'grep -q shli "$0" && { grep -q cond_br "$0" || { touch stuck; sleep 100; }; }'
    test = shlex.join(["sh", "-c", script, "{}"])
    process = subprocess.Popen(
        ["pyopt-reduce", "in.mlir", "--test", test, "--timeout=100", "-o", "out.mlir"],
        cwd=folder,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (folder / "stuck").exists() and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert b"interrupted; wrote out.mlir" in process.communicate()[1]
    assert process.returncode == 130
    left = names((folder / "out.mlir").read_text())
    assert "arith.shli" in left and "linalg.matmul" not in left


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--passes=--cse"], "nothing to reduce: the passes do not fail"),
        (["--test=false {}"], "nothing to reduce: --test does not exit with 0"),
        (["--test=true"], "--test needs {}"),
        (["--test=cat {} | grep x"], "no shell reads --test"),
        (["--test=cat {} 2>/dev/null"], "no shell reads --test"),
        (["--test=cat <{}"], "no shell reads --test"),
        (["--test=test '>' = \\; -a {}"], "nothing to reduce: --test does not exit with 0"),
        (["--test=! cat {}"], "no shell reads --test"),
        (["--test=test ! -s {}"], "nothing to reduce: --test does not exit with 0"),
        (["--test=./missing {}"], "cannot run './missing'"),
        ([], "give either --passes or --test"),
        (["--test=true {}", "-o", "in.mlir"], "other than the input"),
    ],
)
def test_mistakes_write_nothing(folder, monkeypatch, capfd, flags, message):
    monkeypatch.chdir(folder)
    assert main.run(["in.mlir", "-o", "out.mlir", *flags]) == 1
    assert message in capfd.readouterr().err
    assert not (folder / "out.mlir").exists()
    assert (folder / "in.mlir").read_text() == PROGRAM
