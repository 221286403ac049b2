"""What the analyses conclude from the interfaces, for built-in ops and for a plugin's."""

import random
import sys
from itertools import product

import pytest

import pyopt
from pyopt.analysis.constraints import Constraints
from pyopt.analysis.region_flow import ValueFlow, are_exclusive, may_repeat, reachable_regions
from pyopt.analysis.value_bounds import constant_bound, dim_bound
from pyopt.interfaces.loops import carried_as, counter_of
from pyopt.ir import dim_exprs

PRELUDE = """
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = affine.min affine_map<()[s0] -> (s0, 8)>()[%any]
  %t = tensor.empty(%n) : tensor<?xf32>
"""
ROW = "tensor<?xf32>"


def defined(body):
    """The last op of a function, in which `%n` is at most 8, and `%t` has `%n` elements."""
    arguments = f"%any: index, %x: f32, %p: i1, %other: {ROW}, %bytes: memref<?xi8>"
    root = pyopt.parse(f"func.func @f({arguments}) {{ {PRELUDE} {body} \n return }}")
    return root.children()[0].children()[-2]


def carrying(update):
    return f"""%r = scf.for %i = %c0 to %any step %c1 iter_args(%a = %t) -> {ROW} {{
      %b = {update}
      scf.yield %b : {ROW}
    }}"""


@pytest.mark.parametrize(
    ("body", "bound"),
    [
        (f"%r = tensor.splat %x[%n] : {ROW}", 8),
        (f"%r = tensor.splat %x[%any] : {ROW}", None),
        (f"%r = tensor.concat dim(0) %t, %t, %t : ({ROW}, {ROW}, {ROW}) -> {ROW}", 24),
        (f"%r = tensor.concat dim(0) %t, %other : ({ROW}, {ROW}) -> {ROW}", None),
        (
            f"%r = tensor.expand_shape %other [[0, 1]] output_shape [%n, 2] : {ROW} "
            "into tensor<?x2xf32>",
            8,
        ),
        (
            "%e = tensor.empty(%n) : tensor<3x?xf32>\n"
            f"%r = tensor.collapse_shape %e [[0, 1]] : tensor<3x?xf32> into {ROW}",
            24,
        ),
        (f"%r = bufferization.alloc_tensor() copy(%t) : {ROW}", 8),
        ("%r = memref.view %bytes[%c0][%n] : memref<?xi8> to memref<?xf32>", 8),
        (
            "%m = memref.alloc(%any, %any) : memref<?x?xf32>\n"
            "%r = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<?x?xf32> "
            "to memref<?xf32, strided<[1]>>",
            8,
        ),
        (carrying(f"tensor.insert %x into %a[%i] : {ROW}"), 8),
        (carrying(f"tensor.concat dim(0) %a, %a : ({ROW}, {ROW}) -> {ROW}"), None),
    ],
)
def test_sizes_are_bounded(body, bound):
    assert dim_bound(defined(body).results[0], 0, "upper") == bound


def test_integers_that_wrap_have_no_bounds():
    total = defined("%a = arith.constant 127 : i8 \n %r = arith.addi %a, %a : i8")
    assert constant_bound(total.results[0], "upper") is None


def test_depth_limits_how_far_back_the_solver_looks():
    total = defined("%r = arith.addi %n, %c1 : index").results[0]
    assert [constant_bound(total, "upper", depth) for depth in (0, 1, 2)] == [None, None, 9]


@pytest.mark.parametrize(
    ("loop", "bounds"),
    [
        ("scf.for %i = %c1 to %n step %c1 {}", [1, 7]),
        ("scf.for unsigned %i = %c1 to %n step %c1 {}", [None, None]),
        ("scf.parallel (%j, %i) = (%c0, %c1) to (%any, %n) step (%c1, %c1) {}", [1, 7]),
        ("scf.forall (%i) = (1) to (%n) step (4) {}", [1, 5]),
        ("affine.for %i = 2 to min affine_map<()[s0] -> (s0, 5)>()[%any] {}", [2, 4]),
        ("affine.parallel (%j, %i) = (0, 2) to (99, symbol(%n)) step (1, 3) {}", [2, 5]),
    ],
)
def test_every_loop_bounds_its_counters(loop, bounds):
    counter = defined(loop).body.arguments[-1]
    assert counter_of(counter).variable is counter
    assert [constant_bound(counter, kind) for kind in ("lower", "upper")] == bounds


def test_a_loop_tells_what_it_carries():
    loop = defined(carrying(f"tensor.insert %x into %a[%i] : {ROW}"))
    counter, argument = loop.body.arguments
    for value in (argument, loop.results[0]):
        carried = carried_as(value)
        assert (carried.init, carried.yielded.op) == (loop.operands[3], loop.body.first)
    assert carried_as(counter) is None
    assert counter_of(argument) is None


def test_bounds_in_a_box_are_the_true_extremes():
    rng, (x, y) = random.Random(0), dim_exprs(2)
    for _ in range(100):
        a, b, scale, low, high = (rng.randint(1, 9) for _ in range(5))
        facts = Constraints()
        facts.assume_non_negative(x * scale + low, high - x * scale, y + 3, 2 - y, 7 - y)
        points = product(range(-9, 10), range(-3, 3))
        values = [(a - 5) * i - b * j + 1 for i, j in points if -low <= i * scale <= high]
        expr = x * (a - 5) - y * b + 1
        assert (facts.lower_bound(expr), facts.upper_bound(expr)) == (min(values), max(values))


WHILE = """%r = scf.while (%a = %n) : (index) -> index {
  scf.condition(%p) %a : index
} do {
^bb0(%b: index):
  scf.yield %any : index
}"""


def test_origins_are_found_through_both_regions_of_a_while_loop():
    loop = defined(WHILE)
    flow = ValueFlow(loop)
    slot = flow.slot_of[loop.results[0]]
    assert slot.receivers == [loop.after.entry.arguments[0], loop.results[0]]
    assert flow.origins(slot) == [loop.operands[0], loop.after.entry.terminator.operands[0]]


@pytest.mark.parametrize(
    "loop",
    [
        f"%r = scf.forall (%i) in (4) shared_outs(%a = %t) -> {ROW} {{}}",
        '%r = affine.parallel (%i) = (0) to (4) reduce ("addf") -> f32 { affine.yield %x : f32 }',
    ],
)
def test_a_result_that_the_loop_combines_has_no_origin(loop):
    assert ValueFlow(defined(loop)).slots == []


def test_which_regions_repeat_or_exclude_each_other():
    branch, loop = defined("scf.if %p {} else {}"), defined(WHILE)
    assert are_exclusive(branch, *branch.regions)
    assert not are_exclusive(loop, *loop.regions)
    assert not may_repeat(branch, branch.then_region)
    assert may_repeat(loop, loop.before)


@pytest.mark.parametrize(("end", "runs", "repeats"), [(0, 0, 0), (1, 1, 0), (2, 1, 1)])
def test_a_trip_count_rules_edges_out(end, runs, repeats):
    loop = defined(f"affine.for %i = 0 to {end} {{}}")
    assert (len(reachable_regions(loop)), may_repeat(loop, loop.region)) == (runs, repeats)


@pytest.mark.parametrize(
    ("op", "reached"),
    [
        ("scf.if %p {} else {}", {None: [0, 1], 0: [1], 1: [0]}),
        ("scf.index_switch %n case 1 { scf.yield } default {}", {None: [0, 1], 0: [0], 1: [1]}),
        (WHILE, {None: [0, 1], 0: [0], 1: [0, 1]}),
    ],
)
def test_a_known_value_rules_edges_out(op, reached):
    op = defined(op)
    for number, regions in reached.items():
        found = reachable_regions(op, known=lambda _, number=number: number)
        assert found == {op.regions[at] for at in regions}


PLUGIN = """
import pyopt


class Unary(pyopt.Op, traits=pyopt.Trait.PURE):
    source = pyopt.operand()
    result = pyopt.result()


class TwiceOp(Unary, name="toy.twice"):
    pass


class FilterOp(Unary, name="toy.filter"):
    pass


@pyopt.implements(pyopt.ResultShapes, TwiceOp)
def doubled(op, sizes):
    return [[sizes.product([sizes.of(op.source, 0), 2])]]


@pyopt.implements(pyopt.ValueBounds, FilterOp)
def no_longer(op, facts):
    facts.at_most(facts.size(op.result, 0), facts.size(op.source, 0))
"""
PADDED = f"""
func.func @f(%any: index, %x: f32) -> ({ROW}, index) {{ {PRELUDE}
  %few = "toy.filter"(%t) : ({ROW}) -> {ROW}
  %twice = "toy.twice"(%few) : ({ROW}) -> {ROW}
  %r = linalg.exp ins(%twice : {ROW}) outs(%twice : {ROW}) -> {ROW}
  %size = tensor.dim %twice, %c0 : {ROW}
  return %r, %size : {ROW}, index
}}"""


def test_a_plugin_gives_its_ops_shapes_and_bounds(tmp_path, run_command):
    (tmp_path / "toy.py").write_text(PLUGIN)
    (tmp_path / "input.mlir").write_text(PADDED)
    script = """
import pyopt
pyopt.load_plugin("toy.py")
root = pyopt.parse_file("input.mlir")
pyopt.pad(next(op for op in root.walk() if op.name == "linalg.exp"))
pyopt.run_passes(root, "resolve-shaped-type-result-dims")
print(pyopt.to_text(root))"""
    run = run_command(sys.executable, "-c", script, cwd=tmp_path)
    assert f"{ROW} to tensor<16xf32>" in run.stdout, run.stderr
    assert "(s0 * 2)" in run.stdout
