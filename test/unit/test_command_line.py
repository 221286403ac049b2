import os
import pty
import re
import signal
import subprocess

import pytest

from pyopt.cli.opt import plain_arguments
from pyopt.cli.opt_command import command
from pyopt.cli.opt_flags import FLAGS

PROGRAM = """\
// Doubles a number.
func.func @twice(%x: i64) -> i64 {
  %one = arith.constant 1 : i64
  %same = arith.muli %x, %one : i64
  %sum = arith.addi %same, %same : i64
  return %sum : i64
}
"""
BROKEN = "func.func @f() {\n  %x = arith.addi %y\n}\n"


@pytest.fixture
def pyopt(run_command):
    return lambda *arguments, **settings: run_command("pyopt", *arguments, **settings)


@pytest.mark.parametrize(
    "saved",
    [
        PROGRAM.replace("\n", "\r\n").encode(),
        PROGRAM.encode("utf-8-sig"),
        PROGRAM.replace("  ", "\t").encode(),
        PROGRAM.rstrip().encode(),
        b"// na\xefve\n" + PROGRAM.encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(pyopt, saved):
    assert pyopt(stdin=saved).stdout == pyopt(stdin=PROGRAM).stdout != ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PROGRAM.encode("utf-16"), "UTF-16"),
        (PROGRAM.encode("utf-16-le"), "UTF-16"),
        (b"ML\xefR\x0dxyz", "bytecode"),
    ],
)
def test_another_format_is_named(pyopt, data, cause):
    run = pyopt(stdin=data)
    assert run.returncode == 1
    assert cause in run.stderr


def test_an_error_shows_its_line_and_a_caret(pyopt):
    run = pyopt(stdin=BROKEN)
    assert run.returncode == 1
    assert run.stderr.splitlines() == [
        "<stdin>:2:21: error: expected ','",
        "  %x = arith.addi %y",
        " " * 20 + "^",
    ]


def test_a_failure_keeps_the_old_output(pyopt, tmp_path):
    output = tmp_path / "out.mlir"
    output.write_text("precious")
    assert (
        pyopt("-o", output, "--split-input-file", stdin=f"{PROGRAM}// -----\n{BROKEN}").returncode
        == 1
    )
    assert output.read_text() == "precious"
    assert os.listdir(tmp_path) == ["out.mlir"]


def test_the_output_may_be_the_input_and_keeps_its_mode(pyopt, tmp_path):
    path = tmp_path / "in.mlir"
    path.write_text(PROGRAM)
    path.chmod(0o640)
    assert pyopt(path, "-canonicalize", "-o", path).returncode == 0
    assert "arith.addi %arg0, %arg0" in path.read_text()
    assert path.stat().st_mode & 0o777 == 0o640


def test_the_output_may_be_a_device(pyopt):
    run = pyopt("-o", os.devnull, stdin=PROGRAM)
    assert (run.returncode, run.stdout) == (0, "")
    assert not os.path.isfile(os.devnull)


def test_a_failing_chunk_does_not_stop_the_next(pyopt):
    run = pyopt("--split-input-file", stdin=f"{BROKEN}// -----\n{PROGRAM}")
    assert run.returncode == 1
    assert "@twice" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "text", "advice"),
    [
        (["--canonicalise"], "", "did you mean '--canonicalize'?"),
        (["--canonicalize=topdown"], "", "did you mean 'top-down'?"),
        (["--pass-pipeline=builtin.module(csee)"], "", "did you mean 'cse'?"),
        ([], "%0 = arith.constnat 1 : i32", "did you mean 'arith.constant'?"),
        ([], "gpu.wait", "generic form"),
        ([], '"gpu.wait"() : () -> ()', "'gpu'; pass --allow-unregistered-dialect"),
        ([], "\x1b[32mmodule\x1b[0m {}", "colour codes"),
        ([], "module\u00a0{}", "NO-BREAK SPACE"),
        (["missing.mlir"], "", "cannot open input file 'missing.mlir'"),
    ],
)
def test_a_mistake_gets_advice(pyopt, arguments, text, advice):
    run = pyopt(*arguments, stdin=text)
    assert run.returncode == 1
    assert advice in run.stderr


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("module {" * 5000, "nesting"),
        ("#a = " + "[" * 5000, "nesting"),
        ("#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}]\n" for n in range(5000)), "nesting"),
        ("#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(60)), "aliases"),
        ("#a = " + "9" * 5000, "digits"),
    ],
    ids=["regions", "arrays", "alias-chain", "alias-doubling", "literal"],
)
def test_input_past_a_limit_is_refused_by_name(pyopt, text, limit):
    run = pyopt(stdin=text)
    assert run.returncode == 1
    assert limit in run.stderr
    assert "the limit of" in run.stderr


def test_deep_nesting_works_throughout(pyopt):
    body = "scf.if %c {\n" * 500 + "func.call @f(%c) : (i1) -> ()\n" + "}\n" * 500
    passes = ["--cse", "--loop-invariant-code-motion", "--symbol-dce", "--verify-roundtrip"]
    run = pyopt(*passes, stdin=f"func.func @f(%c: i1) {{\n{body}return\n}}")
    assert run.stdout.count("scf.if") == 500


def test_a_closed_pipe_ends_quietly():
    process = subprocess.Popen(
        ["pyopt"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    process.stdin.write(PROGRAM.encode())
    process.stdin.close()
    assert process.stderr.read() == b""
    assert process.wait() == 141


def test_an_interrupt_ends_quietly(tmp_path):
    os.mkfifo(tmp_path / "slow.mlir")
    process = subprocess.Popen(
        ["pyopt", tmp_path / "slow.mlir"],
        stderr=subprocess.PIPE,
        # A shell starts a background job with SIGINT ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(tmp_path / "slow.mlir", "w"):  # Returns once pyopt is reading.
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == b""
    assert process.wait() == 130


def on_terminal(text, **environment):
    ours, theirs = pty.openpty()
    clean = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    subprocess.run(
        ["pyopt"],
        input=text.encode(),
        stderr=theirs,
        env=clean | {"TERM": "xterm"} | environment,
        check=False,
    )
    os.close(theirs)
    return os.read(ours, 1 << 16).decode()


def test_a_terminal_gets_colour_unless_it_is_turned_off():
    assert "\x1b[1;31merror" in on_terminal(BROKEN)
    assert "31m" not in on_terminal(BROKEN, NO_COLOR="1")


def test_input_text_is_neither_markup_nor_an_escape():
    shown = on_terminal("bad // [red]text[/red] \x1b]0;title\x07")
    assert "[red]text[/red] \\x1b]0;title\\x07" in shown


def test_the_plain_path_imports_nothing_heavy(pyopt):
    pyopt("--canonicalize", stdin=PROGRAM)  # In a checkout, this may have to build tables.
    run = pyopt("--canonicalize", stdin=PROGRAM, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "pyopt.syntax" in imported
    assert not imported & {"click", "lark", "rich", "numpy", "importlib.metadata", "pyopt.interp"}


def test_help_lists_passes_with_their_options(pyopt):
    assert len(pyopt("--help").stdout.splitlines()) <= 48
    assert "max-iterations=<int>" in pyopt("--help", "canonicalize").stdout
    assert "did you mean 'cse'" in pyopt("--help=csee").stderr
    assert "--mlir-timing-display" in pyopt("--help-hidden").stdout
    listing = pyopt("--list-passes").stdout
    assert "--set-encoding" in listing.partition("Data tiling:")[2].partition("\n\n")[0]
    assert "Plugins" not in listing
    assert "linalg" in pyopt("--show-dialects").stdout
    assert pyopt("--version").stdout.startswith("pyopt ")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["a.mlir", "-cse", "--canonicalize=top-down=0", "-o", "-b.mlir"],
        ["-", "--split-input-file", "-verify-diagnostics", "--explain", "--check-semantics"],
        [f"--{flag.name}" for flag in FLAGS if flag.is_switch],
    ],
)
def test_plain_arguments_mean_what_they_mean_to_click(arguments):
    flags, passes = plain_arguments(arguments)
    context = command.make_context("pyopt", list(arguments))
    assert flags == {key: context.params[key] for key in flags}
    assert passes == context.meta.get("pyopt.passes", [])


@pytest.mark.parametrize(
    ("arguments", "text", "kind"),
    [
        (["--convert-spirv-to-llvm"], "", "pass"),
        (["-p", "builtin.module(test-print-liveness)"], "", "pass"),
        (["--mlir-enable-debugger-hook"], "", "flag"),
        (["--test-linalg-transform-patterns=test-winograd-conv2d"], "", "option"),
        ([], "transform.nvgpu.rewrite_copy_as_tma", "op"),
        ([], '"sparse_tensor.new"() : () -> ()', "op"),
    ],
)
def test_what_only_mlir_has_is_not_taken_for_a_misspelling(pyopt, arguments, text, kind):
    run = pyopt(*arguments, stdin=text)
    assert run.returncode == 1
    assert f"MLIR has this {kind}, but pyopt does not" in run.stderr
    assert "did you mean" not in run.stderr


def test_a_dialect_of_mlir_is_not_taken_for_a_misspelling(pyopt):
    assert "pyopt lacks this dialect" in pyopt(stdin="x86vector.foo").stderr
    assert "did you mean 'vector'" in pyopt(stdin="vectr.foo").stderr


def test_generic_ops_of_the_test_dialect_need_no_flag(pyopt):
    assert '"test.any"()' in pyopt(stdin='"test.any"() : () -> ()').stdout
    assert pyopt(stdin='"testing.any"() : () -> ()').returncode == 1


def test_every_spelling_in_the_help_is_taken():
    for flag in (name for option in command.params for name in option.secondary_opts):
        assert command.make_context("pyopt", [flag]).params[flag[5:].replace("-", "_")] is False
    assert command.make_context("pyopt", ["--no-verify-each=false"]).params["verify_each"]


@pytest.mark.parametrize(
    "flag",
    [
        "--canonicalize=disable-patterns=FoldReshapeWithConstant",
        "--mlir-print-op-on-diagnostic",
    ],
)
def test_an_option_without_effect_says_so(pyopt, flag):
    run = pyopt(flag, stdin=PROGRAM)
    assert (run.returncode, run.stderr.count("warning:")) == (0, 1)
    assert "has no effect" in run.stderr


@pytest.mark.parametrize(
    ("between", "parts", "misses"),
    [
        ("// -----\n", 2, 0),
        ("// ----- // Why.\n", 2, 0),
        ("// -----", 2, 0),
        ("// ---\n", 1, 1),
        ("// ----\n", 1, 1),
        ("// -----0\n", 1, 1),
        ("// -----// -----\n", 2, 1),
        ("//-----\n", 1, 0),
    ],
)
def test_splitting_follows_mlir_opt(pyopt, between, parts, misses):
    run = pyopt(
        "--split-input-file", stdin=f"func.func private @a()\n{between}func.func private @b()"
    )
    assert (run.returncode, run.stdout.count("module"), run.stdout.count("@")) == (0, parts, 2)
    assert run.stderr.count(":2:7: warning: near miss with file split marker") == misses


def test_a_banner_is_no_silent_split(pyopt):
    run = pyopt("--split-input-file", stdin=f"{PROGRAM}// ------\n{PROGRAM}")
    assert run.returncode == 1
    assert "<stdin>:8:9: error" in run.stderr
    assert "hint: what follows the split marker" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ([], 'func.func @f() { func.call @"a\\0Aforged"() : () -> ()\nreturn }'),
        ([], 'func.func @f() { "arith.addi"() : () -> () loc("a\\0Aforged":1:1) }'),
        ([], 'func.func @f() { "arith.addi"() : () -> () loc("::error::a":1:1) }'),
        ([], "::error::an excerpt"),
        ([], " \t::error::an excerpt"),
        ([], "bad // ##[error]a ##vso[task.complete]"),
        (["a\nforged"], ""),
        (["--a\nforged"], ""),
        (["-canonicalize", "-explain"], '%0 = arith.constant 1 : i8 loc("a\\0Aforged":1:1)'),
        (
            ["-cse", "-mlir-print-ir-after-all", "-allow-unregistered-dialect"],
            '"a.b"() {a = #a.b<\n::error::x>} : () -> ()',
        ),
    ],
)
def test_input_gives_no_line_or_command_to_a_ci_runner(pyopt, arguments, text):
    said = pyopt(*arguments, stdin=text).stderr
    assert "forged" in said or "error" in said
    assert not re.search(r"(?m)^\s*(::|forged)|##\w*\[", said)
