import shutil
from pathlib import Path

import pytest

SMALL = (Path(__file__).parents[2] / "examples" / "small.mlir").read_text()
RUN = "// RUN: pyopt %s --canonicalize | FileCheck %s\n"
CHECKERS = [name for name in ("filecheck", "FileCheck-22") if shutil.which(name)]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a test.mlir"


@pytest.fixture
def update(run_command, file):
    def run(text, *flags):
        file.write_bytes(text.encode())
        done = run_command("pyopt-update-checks", file, *flags, cwd=file.parent)
        done.text = file.read_bytes().decode()
        return done

    return run


@pytest.fixture
def passes(run_command, file):
    """Whether the checkers, which must agree, accept the output after an edit."""

    def check(*flags, prefixes="CHECK", edit=("", "")):
        output = run_command("pyopt", file, *flags).stdout
        assert edit[0] in output
        runs = [
            run_command(name, file, f"--check-prefixes={prefixes}", stdin=output.replace(*edit))
            for name in CHECKERS
        ]
        (verdict,) = {run.returncode == 0 for run in runs}
        return verdict

    return check


def test_checks_pass_and_catch_a_change(update, passes):
    text = update(RUN + SMALL).text
    assert "// CHECK-LABEL: func.func @sum(\n" in text
    assert "indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP]]]" in text
    assert passes("--canonicalize")
    assert passes("--canonicalize", edit=("%arg0", "%renamed"))
    for edit in [("arith.muli", "arith.addi"), ("%arg1, %0", "%0, %arg1"), (": index", ": i64")]:
        assert not passes("--canonicalize", edit=edit)


def test_a_value_is_followed_into_later_blocks(update, passes):
    update("""// RUN: pyopt %s | FileCheck %s
    func.func @f(%x: i32) -> i32 {
      %0 = arith.addi %x, %x : i32
      cf.br ^end
    ^end:
      return %0 : i32
    }""")
    assert passes()
    assert not passes(edit=("return %0", "return %arg0"))


def test_only_checks_change_and_a_second_run_changes_nothing(update):
    original = "\ufeff" + (RUN + SMALL).replace("\n", "\r\n").rstrip()
    text = update(original.replace("i32\r\n", "i32 // CHECK: old\r\n", 1)).text
    kept = [line for line in text.splitlines(keepends=True) if "// CHECK" not in line]
    assert "".join(kept) == original
    assert "\n" not in text.replace("\r\n", "")
    assert update(text).text == text
    assert update(text, "--check").returncode == 0
    stale = update(original, "--check")
    assert (stale.returncode, stale.text) == (1, original)


def test_prefixes_are_shared_where_outputs_agree(update, passes):
    text = update(
        "// RUN: mlir-opt %s | iree-opt \\\n// RUN:   | FileCheck %s --check-prefixes=ALL,PLAIN\n"
        "// RUN: pyopt -canonicalize < %s | FileCheck %s -check-prefix ALL -check-prefix=FOLDED\n"
        + SMALL
    ).text
    assert "// ALL-LABEL: func.func @dense(" in text
    assert "// FOLDED-LABEL: func.func @scale(" in text
    assert passes(prefixes="ALL,PLAIN")
    assert passes("--canonicalize", prefixes="ALL,FOLDED")
    assert not passes(prefixes="ALL,FOLDED")


def test_a_prefix_that_is_not_needed_is_still_used(update, passes):
    update("// RUN: pyopt %s | FileCheck %s --check-prefixes=CHECK,SPARE\n" + SMALL)
    assert passes(prefixes="CHECK,SPARE")


def test_each_part_of_a_split_file_gets_its_own_checks(update, passes):
    run = "// RUN: pyopt %s --split-input-file | FileCheck %s\n"
    first, second = update(f"{run}{SMALL}// -----\n{SMALL}").text.split("// -----")
    assert first.count("// CHECK") == second.count("// CHECK") > 0
    assert passes("--split-input-file")


def test_text_in_strings_stays_text(update, passes):
    words = r"[[x]] {{y}} {[[z \52UN: \43HECK-NOT: \43OM: \45ND. \65xpected-error %0 /\2F -----"
    text = update(f'{RUN}func.func private @f() attributes {{a = "{words}", b = [[1]]}}\n').text
    assert (text.count("RUN:"), text.count("expected-error"), text.count("// -----")) == (1, 0, 0)
    assert passes()
    assert not passes(edit=("[[x]]", "[[w]]"))


def test_a_line_that_ends_in_a_space_is_matched(update, passes):
    loop = "scf.parallel (%i) = (%n) to (%n) step (%n) {}"
    update(f"// RUN: pyopt %s | FileCheck %s\nfunc.func @f(%n: index) {{ {loop} return }}")
    assert passes()


def test_locations_do_not_make_checks_stale(update, passes):
    text = update("// RUN: pyopt %s --mlir-print-debuginfo | FileCheck %s\n" + SMALL).text
    assert update(text).text == text
    assert passes("--mlir-print-debuginfo")


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("touch made | FileCheck %s", "'touch' is not pyopt"),
        ("not pyopt %s | FileCheck %s", "'not' is not pyopt"),
        ("pyopt %s; touch made | FileCheck %s", "'touch' is not pyopt"),
        ("pyopt %s || touch made | FileCheck %s", "'||' needs a shell"),
        ("pyopt %s > made | FileCheck %s", "'>' would write a file"),
        ("pyopt %s -o %t/../made && FileCheck %s < %t", "'-o' would write a file"),
        ("pyopt %s 2> %t && FileCheck %s < %t", "standard error"),
        ("sed s/a/b/ %s > %t && FileCheck %s < %t", "'sed' is not pyopt"),
        ("pyopt %s > made && pyopt made | FileCheck %s", "'>' would write a file"),
        ("cd Inputs && pyopt a.mlir | FileCheck %s", "'cd' is not pyopt"),
        ("FileCheck %s < %t.none", "cannot open '%t.none'"),
        ("%{from-the-config} %s", "does not define '%{from-the-config}'"),
        ("pyopt %s | FileCheck %s --check-prefix=DRYRUN", "not a valid check prefix"),
        ("pyopt $(touch made) | FileCheck %s", "needs a shell"),
        ("pyopt %s 2>&1 | FileCheck %s", "'2>&1' needs a shell"),
        ("pyopt %s -o made | FileCheck %s", "'-o' would write a file"),
        ("pyopt %T | FileCheck %s", "'%T' is not supported"),
        ("pyopt %s --load-plugin=x.py | FileCheck %s", "the code in 'x.py'"),
        ("pyopt %s | FileCheck %s --match-full-lines", "'--match-full-lines'"),
        ("pyopt %s --no-such-pass | FileCheck %s", "unknown option '--no-such-pass'"),
        ("pyopt %s | FileCheck %s", "shares its prefixes"),
    ],
)
def test_what_cannot_be_run_is_refused_by_name(update, file, command, named):
    original = f"// RUN: {command}\n{RUN}{SMALL}"
    run = update(original)
    assert (run.returncode, run.text) == (2, original)
    assert named in run.stderr
    assert list(file.parent.iterdir()) == [file]


def test_one_prefix_can_be_updated_alone(update):
    other = "// RUN: not pyopt %s --bad 2>&1 | FileCheck %s --check-prefix=BAD\n// BAD: unknown\n"
    run = update(other + RUN + SMALL, "--check-prefix=CHECK")
    assert run.text.startswith(other)
    assert "CHECK-LABEL" in run.text


FOLDS = """\
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}
"""
LIT_CONFIG = """\
import os, lit.formats
config.name, config.suffixes, config.test_format = "sample", [".mlir"], lit.formats.ShTest()
config.environment["PATH"] = os.environ["PATH"]
config.substitutions.append(("FileCheck", "{}"))
"""


@pytest.mark.parametrize(
    "script",
    [
        "DEFINE: %{passes} =\n// DEFINE: %{run} = pyopt %s %{passes} \\\n"
        "// DEFINE: | FileCheck %s\n// REDEFINE: %{passes} = --canonicalize\n// RUN: %{run}",
        "RUN: pyopt %s -canonicalize | FileCheck %s\n// END.\n// RUN: false | FileCheck %s",
        "END. is not alone here\n// Then RUN: pyopt %s -canonicalize | FileCheck %s",
        "RUN: pyopt %s -canonicalize > %t\n// RUN: FileCheck %s < %t",
        "RUN: pyopt %s -o %t.a && pyopt %t.a -canonicalize >%t.b; FileCheck %s --input-file=%t.b",
        "RUN: pyopt %s -canonicalize -mlir-print-debuginfo 2>/dev/null >%t\n// RUN: diff %t %t\n"
        "// RUN: cat %t | FileCheck %s",
        "RUN: pyopt %s >%t; pyopt %t -canonicalize -mlir-print-debuginfo | FileCheck %s",
    ],
)
def test_a_script_means_what_it_means_to_lit(run_command, tmp_path, script):
    (tmp_path / "lit.cfg.py").write_text(LIT_CONFIG.format(CHECKERS[-1]))
    test = tmp_path / "test.mlir"
    test.write_text(f"// {script}\n//// CHECK: stale\n// COM: CHECK: kept\n{FOLDS}")
    assert run_command("pyopt-update-checks", "--check", test).returncode == 1
    assert run_command("pyopt-update-checks", test).returncode == 0
    assert "stale" not in test.read_text()
    assert "CHECK: kept" in test.read_text()
    assert test.read_text().count("arith.addi") == 1
    assert run_command("pyopt-update-checks", "--check", test).returncode == 0
    assert run_command("lit", "-v", test).returncode == 0


def test_any_prefix_works_and_no_variable_is_taken_for_one(update, passes):
    runs = [f"// RUN: pyopt %s | FileCheck %s --check-prefix={p}\n" for p in ("_a", "0", "ARG0")]
    text = update("".join(runs) + "// NOT_a: kept\n" + FOLDS).text
    assert "NOT_a: kept" in text
    assert all(passes(prefixes=prefix) for prefix in ("_a", "0", "ARG0"))


@pytest.mark.parametrize(
    "line", ["// Old note, CHECK: x", "// TODO CHECK-NOT: x", '#a = "CHECK-DAG: x"']
)
def test_a_check_inside_other_text_is_named(update, line):
    original = f"{RUN}{line}\n{FOLDS}"
    run = update(original)
    assert (run.returncode, run.text) == (2, original)
    assert f"test.mlir:2:{line.index('CHECK') + 1}: error" in run.stderr


@pytest.mark.parametrize(
    ("head", "flags", "status"),
    [
        ("", [], 2),
        ("// RUN: pyopt %s | my-checker %s\n// CHECK: stale\n", [], 2),
        ("// RUN: pyopt %s | \\\n", [], 2),
        (RUN, ["--check-prefix=TYPO"], 2),
        ("// RUN: pyopt %s --verify-diagnostics\n", [], 0),
    ],
)
def test_check_fails_on_what_it_cannot_judge(update, head, flags, status):
    assert update(head + FOLDS, "--check", *flags).returncode == status
