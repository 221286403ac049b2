"""Scalable sizes, lanes that must not be touched, and printing in the semantic check."""

import numpy as np
import pytest

import pyopt
from pyopt.equivalence.comparison import Settings, compare_modules

SCALABLE = """func.func @f(%v: vector<[2]xi32>) -> (index, vector<[2]xi32>, vector<2xi32>) {
  %n = vector.vscale
  %c3 = arith.constant 3 : index
  %ones = arith.constant dense<1> : vector<[2]xi32>
  %mask = vector.create_mask %c3 : vector<[2]xi1>
  %r = arith.select %mask, %v, %ones : vector<[2]xi1>, vector<[2]xi32>
  %part = vector.scalable.extract %r[2] : vector<2xi32> from vector<[2]xi32>
  return %n, %r, %part : index, vector<[2]xi32>, vector<2xi32>
}"""


def test_scalable_sizes_follow_vscale():
    count, whole, part = pyopt.execute(pyopt.parse(SCALABLE), "f", [np.arange(4, 10)], vscale=3)
    assert (count, whole.tolist(), part.tolist()) == (3, [4, 5, 6, 1, 1, 1], [6, 1])
    with pytest.raises(pyopt.PyoptError, match="is out of bounds when vscale is 1"):
        pyopt.execute(pyopt.parse(SCALABLE), "f", [[4, 5]], vscale=1)


def test_the_command_takes_vscale(run_command, tmp_path):
    (tmp_path / "f.mlir").write_text(SCALABLE)
    run = run_command("pyopt-run", tmp_path / "f.mlir", "-e", "f", "--input", "7", "--vscale", "3")
    assert run.stdout.splitlines() == ["3", "[7, 7, 7, 1, 1, 1]", "[7, 1]"]


READ = """func.func @f(%t: tensor<?xi32>, %n: index) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 9 : i32
  %mask = vector.create_mask %n : vector<4xi1>
  %v = vector.mask %mask {
    vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  return %v : vector<4xi32>
}"""


def test_only_a_lane_that_is_set_must_be_in_bounds():
    module = pyopt.parse(READ)
    assert pyopt.execute(module, "f", [[1, 2], 2])[0].tolist() == [1, 2, 9, 9]
    with pytest.raises(pyopt.PyoptError, match="transfer_read' op is out of bounds: index 2"):
        pyopt.execute(module, "f", [[1, 2], 3])


def test_a_memref_of_vectors_is_exchanged_with_their_dimensions():
    module = pyopt.parse("""func.func @f(%m: memref<?xvector<2xi32>>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %v = memref.load %m[%c1] : memref<?xvector<2xi32>>
      vector.store %v, %m[%c0] : memref<?xvector<2xi32>>, vector<2xi32>
      return
    }""")
    rows = np.array([[1, 2], [3, 4]], np.int32)
    pyopt.execute(module, "f", [rows])
    assert rows.tolist() == [[3, 4], [3, 4]]


def printing(body):
    return pyopt.parse(f"""func.func private @printF32(f32)
    func.func private @printNewline()
    func.func @f(%x: f32, %y: f32, %b: i1) {{
      {body.replace(";", chr(10))}
      return }}""")


def test_execute_prints(capsys):
    module = printing("call @printF32(%x) : (f32) -> (); vector.print %b : i1")
    pyopt.execute(module, "f", [0.25, 0, 1])
    assert capsys.readouterr().out == "0.251\n"


@pytest.mark.parametrize(
    ("before", "after", "detail"),
    [
        ("vector.print %x : f32", "vector.print %y : f32", "what it prints as f32 at [0] was"),
        (
            "vector.print %x : f32",
            "",
            r"line 1 of what it prints had the form '#\n', and now has ''",
        ),
        ('vector.print str "a"', 'vector.print str "b"', "had the form 'a', and now has 'b'"),
        (
            "vector.print %x : f32",
            "call @printF32(%x) : (f32) -> (); call @printNewline() : () -> ()",
            None,
        ),
        ("vector.print %b : i1", "%w = arith.extui %b : i1 to i8; vector.print %w : i8", None),
    ],
)
def test_the_check_compares_what_is_printed(before, after, detail):
    (verdict,) = compare_modules(printing(before), printing(after))
    assert verdict.status == ("different" if detail else "equal")
    assert (detail or "") in verdict.detail


def test_the_check_takes_vscale():
    scaled, fixed = (
        pyopt.parse(f"func.func @f() -> index {{ %n = {size}\n return %n : index }}")
        for size in ("vector.vscale", "arith.constant 4 : index")
    )
    statuses = [compare_modules(scaled, fixed, Settings(vscale=n))[0].status for n in (2, 4)]
    assert statuses == ["different", "equal"]


@pytest.mark.parametrize(
    ("op", "problem"),
    [
        ("insert %two, %rows [0] : vector<2xf32> into vector<2x4xf32>", "2 where 4 is needed"),
        ("multi_reduction <xor>, %rows, %two [1] : vector<2x4xf32> to vector<2xf32>", "by 'xor'"),
        ("bitcast %scalable : vector<[2]xf32> to vector<2xi32>", "scale differently"),
        (
            "mask %mask, %two { vector.yield %two : vector<2xf32> }"
            " : vector<2x3xi1> -> vector<2xf32>",
            "2x3 where 2 is needed",
        ),
        (
            "expandload %m[%i, %i], %mask, %rows"
            " : memref<9x9xf32>, vector<2x3xi1>, vector<2x4xf32> into vector<2x4xf32>",
            "2x3 where 2x4 is needed",
        ),
    ],
)
def test_an_op_that_verifies_but_has_no_meaning_is_refused(op, problem):
    module = pyopt.parse(f"""func.func @f() {{
      %i = arith.constant 0 : index
      %m = memref.alloca() : memref<9x9xf32>
      %two = arith.constant dense<1.0> : vector<2xf32>
      %rows = arith.constant dense<1.0> : vector<2x4xf32>
      %scalable = arith.constant dense<1.0> : vector<[2]xf32>
      %mask = arith.constant dense<true> : vector<2x3xi1>
      %r = vector.{op}
      return }}""")
    with pytest.raises(pyopt.PyoptError, match=f":8:.*{problem}"):
        pyopt.execute(module, "f", [])
