"""Peeling and unrolling visit the same iterations, and bounds hold, for every small range."""

import itertools
import operator
import random

import pytest

from pyopt.analysis.value_bounds import constant_bound, dim_bound, provably_equal
from pyopt.dialects.affine.builders import folded_apply, folded_min
from pyopt.ir import AffineMap, Context, constant_expr, dim_exprs, symbol_exprs, verify
from pyopt.ir.affine_expr import combine
from pyopt.ir.affine_simplify import simplify_map
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source
from pyopt.transforms.loops.forall_lowering import forall_to_for, forall_to_parallel
from pyopt.transforms.loops.peeling import peel_first, peel_last
from pyopt.transforms.loops.unrolling import unroll

ARITHMETIC = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": operator.mul,
    "arith.maxsi": max,
    "arith.divui": lambda a, b: a % 2**64 // b,
    "arith.remsi": operator.mod,
}
SCF_LOOP = "scf.for %i = {} to {} step %three"
AFFINE_LOOP = "affine.for %i = {} to {} step 3"


def function(body):
    text = f"func.func @f(%lo: index, %hi: index, %t: tensor<?xf32>) {{\n{body}\nreturn }}"
    return parse_source(Source(text, "test.mlir"), Context(allow_unregistered=True)).children()[0]


def named(root, name):
    return [op for op in root.walk() if op.name == name]


def run(block, values, seen):
    """Runs a block, adding to `seen` what `test.see` gets. Returns the terminator's operands."""
    for op in block.ops:
        inputs = [values[operand] for operand in op.operands]
        outputs = []
        if op.name in ("scf.for", "affine.for"):
            outputs = [values[init] for init in op.initial_values]
            for counter in range(*(inputs[:3] if op.name == "scf.for" else bounds(op, values))):
                values.update(zip(op.body.arguments, [counter, *outputs], strict=True))
                outputs = run(op.body, values, seen)
        elif op.name in ("affine.apply", "affine.min", "affine.max"):
            outputs = [(max if op.name == "affine.max" else min)(op.map.evaluate(inputs))]
        elif op.name == "arith.constant":
            outputs = [op.result.constant_int]
        elif op.name == "test.see":
            seen.append(inputs)
        elif op.results:
            outputs = [ARITHMETIC[op.name](*inputs)]
        values.update(zip(op.results, outputs, strict=True))
    return inputs


def bounds(loop, values):
    lower, upper = (m.evaluate([values[v] for v in vs]) for m, vs in (loop.lower, loop.upper))
    return max(lower), min(upper), loop.step


def traces(root):
    found = []
    for pair in itertools.product(range(-4, 11), repeat=2):
        body = root.body.entry
        found.append([])
        run(body, dict(zip(body.arguments, pair, strict=False)), found[-1])
    return found


def summing_loop(head, upper):
    return function(f"""
      %one = arith.constant 1 : index
      %three = arith.constant 3 : index
      %end = arith.constant 20 : index
      %sum = {head} iter_args(%a = %lo) -> index {{
        %size = affine.min affine_map<(d0)[s0] -> (3, s0 - d0)>(%i)[{upper}]
        "test.see"(%i, %size) : (index, index) -> ()
        %b = arith.addi %a, %i : index
        {head.partition(".")[0]}.yield %b : index
      }}
      "test.see"(%sum) : (index) -> ()""")


RANGES = [("%lo", "%hi"), ("%one", "%hi"), ("%one", "%end")]


@pytest.mark.parametrize("ends", RANGES)
@pytest.mark.parametrize("peel", [peel_first, peel_last])
def test_peeling_keeps_the_iterations(peel, ends):
    root = summing_loop(SCF_LOOP.format(*ends), ends[1])
    before = traces(root)
    assert not isinstance(peel(Rewriter(), named(root, "scf.for")[0]), NoMatch)
    verify(root)
    assert len(named(root, "scf.for")) == 2
    assert traces(root) == before


@pytest.mark.parametrize("factor", [2, 3, 7])
@pytest.mark.parametrize("ends", RANGES)
@pytest.mark.parametrize("loop", [SCF_LOOP, AFFINE_LOOP])
def test_unrolling_keeps_the_iterations(loop, ends, factor):
    root = summing_loop(loop.format(*ends), ends[1])
    before = traces(root)
    assert not isinstance(unroll(Rewriter(), named(root, loop.split()[0])[0], factor), NoMatch)
    verify(root)
    assert len(named(root, "test.see")) > factor
    assert traces(root) == before


def test_unrolling_refuses_a_step_that_overflows():
    root = function("""
      %c = arith.constant 100 : i8
      %x = "test.value"() : () -> i8
      scf.for %i = %x to %c step %c : i8 { "test.see"(%i) : (i8) -> () }""")
    assert isinstance(unroll(Rewriter(), named(root, "scf.for")[0], 2), NoMatch)


FORALL = """scf.forall (%i, %j) = (%lo, 1) to (%hi, 4) step (5, 2) {
  "test.see"(%i, %j) : (index, index) -> ()
}"""


def test_forall_becomes_a_nest():
    root = function(FORALL)
    assert len(forall_to_for(Rewriter(), named(root, "scf.forall")[0])) == 2
    verify(root)
    assert traces(root)[6] == [[-4, 1], [-4, 3], [1, 1], [1, 3]]


def test_forall_becomes_parallel():
    root = function(FORALL)
    loop = forall_to_parallel(Rewriter(), named(root, "scf.forall")[0])
    verify(root)
    assert [step.constant_int for step in loop.step] == [5, 2]
    assert named(root, "test.see")[0].operands == loop.induction_vars


def test_bounds_see_through_a_tiled_loop():
    root = function("""
      %c0 = arith.constant 0 : index
      %c8 = arith.constant 8 : index
      %n = tensor.dim %t, %c0 : tensor<?xf32>
      scf.for %i = %c0 to %n step %c8 {
        %size = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
        %tile = tensor.extract_slice %t[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
        %rest = arith.subi %c8, %size : index
        %padded = tensor.pad %tile low[0] high[%rest] {
        ^bb0(%k: index):
          %x = arith.constant 0.0 : f32
          tensor.yield %x : f32
        } : tensor<?xf32> to tensor<?xf32>
        %d = tensor.dim %tile, %c0 : tensor<?xf32>
        "test.see"(%i, %size, %d, %padded) : (index, index, index, tensor<?xf32>) -> ()
      }""")
    counter, size, measured, padded = named(root, "test.see")[0].operands
    assert [constant_bound(size, kind) for kind in ("lower", "upper", "exact")] == [1, 8, None]
    assert [constant_bound(counter, kind) for kind in ("lower", "upper")] == [0, None]
    assert dim_bound(padded, 0, "exact") == 8
    assert provably_equal(size, measured)
    assert not provably_equal(size, 8)


def test_builders_fold_and_compose():
    root = function("")
    rewriter, (lo, hi, _), (a, b) = Rewriter(), root.body.entry.arguments, dim_exprs(2)
    rewriter.before(root.body.entry.terminator)
    span = folded_apply(rewriter, a - b, [hi, lo])
    assert folded_apply(rewriter, a + b, [span, lo]) is hi
    assert folded_apply(rewriter, a * 2 + b, [3, 4]) == 10
    assert folded_min(rewriter, AffineMap(2, 0, [a - b, 5]), [lo, lo]) == 0


def random_expr(rng, variables, depth):
    if depth == 0:
        return rng.choice([*variables, constant_expr(rng.randint(-5, 9))])
    kind = rng.choice(["+", "+", "*", "floordiv", "ceildiv", "mod"])
    scale = rng.choice([variables[-1], *map(constant_expr, (2, 3, 4, 6))])
    rhs = random_expr(rng, variables, depth - 1) if kind == "+" else scale
    return combine(kind, random_expr(rng, variables, depth - 1), rhs)


def test_simplifying_keeps_the_value():
    rng = random.Random(0)
    for _ in range(500):
        map_ = AffineMap(2, 1, [random_expr(rng, dim_exprs(2) + symbol_exprs(1), 4)])
        point = [rng.randint(-20, 20), rng.randint(-20, 20), rng.randint(1, 9)]
        assert simplify_map(map_).evaluate(point) == map_.evaluate(point), map_


def test_bounds_hold_at_every_iteration():
    rng, bounded = random.Random(0), 0
    for _ in range(100):
        variables = dim_exprs(1) + symbol_exprs(1)
        map_ = AffineMap(1, 1, [random_expr(rng, variables, 2) for _ in range(2)])
        root = function(f"""
          %five = arith.constant 5 : index
          affine.for %i = -7 to 12 step {rng.randint(1, 4)} {{
            %0 = affine.{rng.choice(["min", "max"])} affine_map<{map_}>(%i)[%five]
            "test.see"(%0) : (index) -> ()
          }}""")
        seen = []
        run(root.body.entry, {}, seen)
        (value,) = named(root, "test.see")[0].operands
        lower, upper = constant_bound(value, "lower"), constant_bound(value, "upper")
        assert lower is None or lower <= min(seen)[0], map_
        assert upper is None or upper >= max(seen)[0], map_
        bounded += None not in (lower, upper)
    assert bounded > 90
