import json
import os
import shutil
from pathlib import Path

import pytest

import pyopt
from pyopt.diff import compare

SMALL = (Path(__file__).parents[2] / "examples" / "small.mlir").read_text()
BRANCHES = """\
func.func @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  return %a : i32
^right:
  return %b : i32
}
"""
BLOB = """\
func.func @f() -> tensor<1xi8> {
  %0 = arith.constant dense_resource<blob> : tensor<1xi8>
  return %0 : tensor<1xi8>
}
{-# dialect_resources: { builtin: { blob: "0x0100000007" } } #-}
"""
ONE, TWO = "  %one = arith.constant 1 : i32\n", "  %two = arith.constant 2 : i32\n"


def changes(old, new):
    difference = compare(pyopt.parse(old), pyopt.parse(new))
    return [line for section in difference.sections for line in section.changes]


@pytest.fixture
def diff(run_command, tmp_path):
    def run(old, new, *flags):
        (tmp_path / "a.mlir").write_text(old)
        (tmp_path / "b.mlir").write_text(new)
        return run_command("pyopt-diff", "a.mlir", "b.mlir", *flags, cwd=tmp_path)

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SMALL, pyopt.to_text(pyopt.parse(SMALL), generic=True, locations=True)),
        (SMALL, SMALL.replace("%x", "%other").replace("#rows", "#r")),
        (SMALL, SMALL.replace(ONE + TWO, TWO + ONE)),
        (BRANCHES, BRANCHES.replace("func.func", "func").replace("cf.cond_br", "cond_br")),
        (BLOB, BLOB.replace("blob", "weights")),
    ],
)
def test_spelling_does_not_count(old, new):
    assert old != new
    assert changes(old, new) == []


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (SMALL, "constant 2 : i32", "constant 5 : i32"),
        (SMALL, "constant 2 : i32", "constant 1 : i32"),
        (
            SMALL,
            "%zero = arith.constant 0.0 : f32\n  %empty",
            "%zero = arith.constant -0.0 : f32\n  %empty",
        ),
        (SMALL, "addi %one, %two", "addi %two, %one"),
        (SMALL, "addi %one, %two", "subi %one, %two"),
        (SMALL, "slt", "sle"),
        (SMALL, "arith.addf %partial, %value", "arith.addf %partial, %value fastmath<fast>"),
        (SMALL, "arith.maximumf", "arith.minimumf"),
        (SMALL, "@dense", "@renamed"),
        (BRANCHES, "^left, ^right", "^right, ^left"),
        (BLOB, '07"', '08"'),
    ],
)
def test_one_edit_is_one_change(text, old, new):
    (change,) = changes(text, text.replace(old, new))
    assert change.kind == "changed"
    assert change.before != change.after


@pytest.mark.parametrize("length", [10, 2000])
def test_an_inserted_op_does_not_renumber_the_rest(length):
    def chain(names):
        ops = [
            f"%{name} = arith.{kind} %{names[at - 1][0] if at else 'x'}, %x : i32"
            for at, (name, kind) in enumerate(names)
        ]
        return f"func.func @f(%x: i32) -> i32 {{ {' '.join(ops)} return %{names[-1][0]} : i32 }}"

    ops = [(f"v{at}", "addi" if at % 3 else "muli") for at in range(length)]
    found = changes(chain(ops), chain([*ops[:5], ("new", "xori"), *ops[5:]]))
    assert [line.kind for line in found] == ["added", "changed"]  # The op, and its user.


def test_a_moved_function_is_one_change():
    first, second = "func.func private @a()\n", "func.func private @b(i32)\n"
    assert [line.kind for line in changes(first + second, second + first)] == ["moved"]


def test_the_status_tells_equal_from_different_from_broken(diff):
    assert (diff(SMALL, SMALL).returncode, diff(SMALL, SMALL).stdout) == (0, "")
    assert diff(SMALL, "").returncode == 1
    broken = diff(SMALL, "func.func")
    assert broken.returncode == 2
    assert "b.mlir:1:" in broken.stderr
    assert diff(SMALL, SMALL, "--passes", "no-such-pass").returncode == 2


@pytest.mark.parametrize(
    "passes", ["canonicalize", "--canonicalize --cse", "builtin.module(canonicalize)"]
)
def test_passes_run_on_both_sides(diff, passes):
    assert diff(SMALL, SMALL.replace("muli %same", "muli %x"), "--passes", passes).returncode == 0


def test_json_has_changes_counts_and_verdicts(diff):
    run = diff(SMALL, SMALL.replace("arith.muli", "arith.subi"), "--format=json", "--semantics")
    (file,) = json.loads(run.stdout)["files"]
    assert [(change["function"], change["line"]) for change in file["changes"]] == [("@scale", 11)]
    assert file["op_counts"]["arith.subi"] == {"before": 0, "after": 1}
    verdicts = {verdict["function"]: verdict["status"] for verdict in file["semantics"]}
    assert (verdicts["scale"], verdicts["sum"]) == ("different", "equal")


def test_an_annotation_is_one_line_whatever_the_names(diff):
    run = diff("", 'func.func private @"a,b::c%0A\\0A::error::x"()', "--format=github")
    (line,) = run.stdout.splitlines()
    assert line.startswith('::error file=b.mlir,line=1,title=IR differs in @"a%2Cb%3A%3Ac%250A')


def test_folders_are_compared_file_by_file(run_command, tmp_path):
    files = {
        "a/x/same": SMALL,
        "b/x/same": SMALL,
        "a/gone": "",
        "b/new": "",
        "a/f": "",
        "b/f": BLOB,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"{name}.mlir").write_text(text)
    run = run_command("pyopt-diff", "a", "b", "--format=json", cwd=tmp_path)
    statuses = [file["status"] for file in json.loads(run.stdout)["files"]]
    assert (run.returncode, statuses) == (1, ["different", "removed", "added", "equal"])


def test_split_files_are_compared_part_by_part(diff):
    split = f"{BRANCHES}// -----\n{BRANCHES}"
    assert diff(split, split, "--split-input-file").returncode == 0
    assert diff(split, BRANCHES, "--split-input-file").returncode == 1


OPAQUE_USER = '"a.b"() {a = #x.y<#m>} : () -> !x.p<!t>\n'
ALIASES = "#m = 1\n!t = i32\n"
NAMED_BLOB = '"a.b"() {a = #x.y<blob>} : () -> ()\n' + BLOB.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (ALIASES + OPAQUE_USER, "= 1", "= 2"),
        (ALIASES + OPAQUE_USER, "i32", "f64"),
        (OPAQUE_USER + ALIASES, "= 1", "= 2"),
        (OPAQUE_USER + "!t = !x.q<#m2>\n#m2 = 1", "= 1", "= 2"),
        ('"a.b"() ({ ^a(%x: !x.p<!t>): "a.c"() : () -> () }) : () -> ()\n!t = i8', "i8", "i9"),
        (BLOB, "0x01", "0x40"),
        (NAMED_BLOB, '07"', '08"'),
        ('{-# external_resources: { replay: { pipeline: "cse" } } #-}', "cse", "inline"),
        ('"a.b"() <{a = 1}> : () -> ()', "<{a = 1}>", "{a = 1}"),
        ('"a.b"() <[1]> : () -> ()', "1", "2"),
        ('"a.b"() {a = loc("f":1:2)} : () -> ()', ":2", ":3"),
        ('"a.b"() {a = [distinct[0]<>, distinct[1]<>]} : () -> ()', "[1]", "[0]"),
        ('"a.b"() {a = #x.y : i32} : () -> ()', "i32", "i64"),
        ('"a.b"() {a = 0x7FC00000 : f32} : () -> ()', "C00000", "C00001"),
        ('"a.b"() ({}) : () -> ()', "{}", "{^a:}"),
        ("module {}\n// -----\n", "// -----", ""),
    ],
)
def test_different_files_are_never_equal(diff, text, old, new):
    flags = "--allow-unregistered-dialect", "--split-input-file"
    run = diff(text, text.replace(old, new), *flags)
    assert (run.returncode, "@@" in run.stdout) == (1, True), run.stderr


def test_names_in_an_unknown_dialect_do_not_count_either(diff):
    old = ALIASES + OPAQUE_USER + BLOB
    new = "#unused = 3\n" + old.replace("#m", "#n").replace("!t", "!u").replace("blob", "other")
    assert diff(old, new, "--allow-unregistered-dialect").returncode == 0


def test_linked_folders_are_compared(run_command, tmp_path):
    for side, text in ("a", ""), ("b", BRANCHES):
        for folder in side, f"real-{side}":
            (tmp_path / folder).mkdir()
        (tmp_path / side / "same.mlir").write_text("")
        (tmp_path / f"real-{side}" / "f.mlir").write_text(text)
        (tmp_path / side / "linked").symlink_to(f"../real-{side}")
        (tmp_path / side / "loop").symlink_to(".")
    run = run_command("pyopt-diff", "a", "b", cwd=tmp_path)
    assert (run.returncode, run.stdout.count("+++")) == (1, 1)


def test_a_narrow_encoding_still_shows_the_diff(diff, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    run = diff("", 'module attributes {a.b = #x.y<"\u2192">} {}', "--allow-unregistered-dialect")
    assert (run.returncode, "\\u2192" in run.stdout) == (1, True)


def test_json_stays_json_whatever_the_names(diff):
    run = diff("", 'func.func private @"###[error]"()', "--format=json")
    assert "##[" not in run.stdout
    assert json.loads(run.stdout)["files"][0]["changes"][0]["function"] == '@"###[error]"'


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_can_use_it_for_every_file(run_command, tmp_path):
    def stage(files):
        for name, text in files.items():
            (tmp_path / name).unlink() if text is None else (tmp_path / name).write_text(text)
        run_command("git", "add", "--all", cwd=tmp_path)
        return run_command("git", "write-tree", cwd=tmp_path).stdout.strip()

    run_command("git", "init", cwd=tmp_path)
    old = {"-edit.mlir": BRANCHES, "gone.mlir": BLOB, "old.mlir": SMALL, "z.txt": "one\n"}
    before = stage(old | {"broken.mlir": "module {}"})
    new = {"-edit.mlir": BRANCHES.replace("return %b", "return %a"), "z.txt": "two\n"}
    new |= {"gone.mlir": None, "old.mlir": None, "moved.mlir": SMALL, "broken.mlir": "module {"}
    after = stage(new | {"added.mlir": "func.func private @fresh()"})
    environment = os.environ | {"GIT_EXTERNAL_DIFF": "pyopt-diff --context 0"}
    run = run_command("git", "diff", "-M", before, after, cwd=tmp_path, env=environment)
    assert run.returncode == 0, run.stderr
    for part in [
        "+++ -edit.mlir\n@@ @pick: 1 change\n",
        "added: added.mlir\n@@ @fresh",
        "removed: gone.mlir\n",
        "old.mlir -> moved.mlir\n",
        "-module {}\n+module {\n",
        "-one\n+two\n",
    ]:
        assert part in run.stdout
    assert run.stderr.startswith("broken.mlir:1:")


def test_affine_maps_go_by_aliases_in_text_but_not_in_json(run_command, tmp_path):
    for name, step in (("old", 1), ("new", 2)):
        (tmp_path / name).write_text(f"""func.func @f(%i: index) -> index {{
          %0 = affine.apply affine_map<(d0) -> (d0 + {step})>(%i)
          return %0 : index }}""")
    text = run_command("pyopt-diff", "old", "new", cwd=tmp_path).stdout
    assert "  #map1 = affine_map<(d0) -> (d0 + 2)>\n" in text
    assert "+   %0 = affine.apply #map1(%i)\n" in text
    record = run_command("pyopt-diff", "old", "new", "--format=json", cwd=tmp_path).stdout
    assert "affine.apply affine_map<(d0) -> (d0 + 2)>(%i)" in record
