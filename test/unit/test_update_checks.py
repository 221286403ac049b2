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
        ("pyopt %s; touch made | FileCheck %s", "';' needs a shell"),
        ("pyopt $(touch made) | FileCheck %s", "needs a shell"),
        ("pyopt %s 2>&1 | FileCheck %s", "'2>&1' needs a shell"),
        ("pyopt %s -o made | FileCheck %s", "'-o' would write a file"),
        ("pyopt %t | FileCheck %s", "'%t' is not supported"),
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
