"""Proofs and counterexamples, and that the prover gives each op the interpreter's meaning."""

import itertools
import math
import random

import numpy as np
import pytest

import pyopt
from pyopt.equivalence import proof
from pyopt.equivalence.comparison import compare_modules
from pyopt.interp.errors import TrapError
from pyopt.interp.execution import call
from pyopt.interp.machine import Machine
from pyopt.interp.numbers import from_bits, to_bits
from pyopt.interp.values import Array

z3 = pytest.importorskip("z3")


def function(body, type_="i32", result=None):
    result = result or type_
    return pyopt.parse(f"""
      func.func @f(%x: {type_}, %y: {type_}) -> {result} {{
        {body.replace("T", type_).replace(";", chr(10))}
        return %r : {result}
      }}
      func.func private @twice(%x: i32) -> i32 {{
        %0 = arith.addi %x, %x : i32
        return %0 : i32
      }}""")


def verdict(before, after, *types):
    return compare_modules(function(before, *types), function(after, *types))[0]


SAME = "%true = arith.constant true; %r = arith.select %true, %x, %x : T"
ONE = "%one = arith.constant 1 : T;"
IS_LESS = "%less = arith.cmpi slt, %x, %y : T;"
MINIMUM = "%r = arith.minsi %x, %y : T"
# True for a single value, which is near no constant.
IS_RARE = """%k = arith.constant 1234567 : i32; %want = arith.constant 89 : i32
  %hash = arith.muli %bits, %k : i32; %rare = arith.cmpi eq, %hash, %want : i32;"""


@pytest.mark.parametrize(
    ("before", "after", "type_"),
    [
        ("%r = arith.addi %x, %x : T", ONE + "%r = arith.shli %x, %one : T", "i64"),
        ("%r = arith.addi %x, %y overflow<nsw> : T", "%r = arith.addi %y, %x : T", "i32"),
        (IS_LESS + "%p = ub.poison : T; %r = arith.select %less, %x, %p : T", SAME, "i32"),
        ("%r = func.call @twice(%x) : (T) -> T", "%r = arith.addi %x, %x : T", "i32"),
        (IS_LESS + "%r = scf.if %less -> T { scf.yield %x : T } else { scf.yield %y : T }",
         MINIMUM, "i32"),
        (IS_LESS + "cf.cond_br %less, ^end(%x : T), ^end(%y : T); ^end(%r: T):", MINIMUM, "i32"),
        (ONE + "cf.switch %x : T, [default: ^end(%x : T), 1: ^end(%one : T)]; ^end(%r: T):",
         SAME, "i32"),
        (ONE + "%r = scf.index_switch %x -> T case 1 { scf.yield %one : T }"
         "default { scf.yield %x : T }", SAME, "index"),
        ("%bits = arith.xori %x, %y : T;" + IS_RARE + 'cf.assert %rare, "";' + SAME, SAME, "i32"),
        ("%r = arith.addf %x, %x : T",
         "%two = arith.constant 2.0 : T; %r = arith.mulf %x, %two : T", "f16"),
        ("%s = arith.mulf %x, %y : T; %r = math.exp %s : T",
         "%s = arith.mulf %y, %x : T; %r = math.exp %s : T", "f64"),
    ],
)  # fmt: skip
def test_proved(before, after, type_):
    found = verdict(before, after, type_)
    assert (found.status, found.is_proved) == ("equal", True)


@pytest.mark.parametrize(
    ("before", "after", "type_", "detail"),
    [
        (SAME, "%bits = arith.xori %x, %y : T;" + IS_RARE + "%r = arith.select %rare, %y, %x : T",
         "i32", "result 0 was"),
        (SAME, "%bits = arith.xori %x, %y : T;" + IS_RARE + "%yes = arith.constant true;"
         '%ok = arith.xori %rare, %yes : i1; cf.assert %ok, "";' + SAME, "i32", "it now traps"),
        # Only an argument that is poison shows this.
        ("%no = arith.constant false; %r = arith.select %x, %y, %no : T",
         "%r = arith.andi %x, %y : T", "i1", "is now poison"),
        # The first counterexample may be a mere difference in rounding.
        ("%r = arith.addf %x, %y : T",
         "%bits = arith.bitcast %x : T to i32;" + IS_RARE + "%zero = arith.constant 0.0 : T;"
         "%s = arith.addf %x, %y : T; %t = arith.addf %s, %zero : T;"
         "%r = arith.select %rare, %y, %t : T", "f32", "result 0 was"),
    ],
)  # fmt: skip
def test_counterexample(before, after, type_, detail):
    found = verdict(before, after, type_)
    assert found.status == "different"
    assert detail in found.detail


@pytest.mark.parametrize(
    ("before", "after", "type_"),
    [
        ("%r = scf.for %i = %x to %x step %y iter_args(%a = %x) -> T { scf.yield %y : T }",
         SAME, "index"),
        (SAME, "%zero = arith.constant 0.0 : T; %r = arith.addf %x, %zero : T", "f16"),
        ("%r = arith.addf %x, %y : T", "%r = arith.addf %x, %y fastmath<reassoc> : T", "f16"),
    ],
)  # fmt: skip
def test_only_tested(before, after, type_):
    found = verdict(before, after, type_)
    assert (found.status, found.is_proved) == ("equal", False)


def test_a_hard_claim_falls_back_to_trials(monkeypatch):
    monkeypatch.setattr("pyopt.equivalence.proof.refinement._MOST_WORK", 50_000)
    before = "%q = arith.divui %x, %y : T; %m = arith.muli %q, %y : T; %r = arith.subi %x, %m : T"
    found = verdict(before, "%r = arith.remui %x, %y : T", "i64")
    assert (found.status, found.is_proved) == ("equal", False)


def test_without_z3_the_trials_decide(monkeypatch):
    monkeypatch.setattr(proof, "find_spec", lambda name: None)
    found = verdict(SAME, SAME)
    assert (found.status, found.is_proved) == ("equal", False)


def test_a_function_that_is_never_defined_is_not_proved():
    assert verdict("%r = ub.poison : T", SAME).status == "unchecked"


def test_the_report_tells_proofs_from_tests(run_command):
    text = """
      func.func @scalar(%x: i32) -> i32 { return %x : i32 }
      func.func @tensor(%x: tensor<2xi32>) -> tensor<2xi32> { return %x : tensor<2xi32> }"""
    report = run_command("pyopt", "--cse", "--check-semantics", stdin=text).stderr
    assert "proved for all inputs: @scalar\n" in report
    assert "tested the other 1 on some inputs" in report


def _ops():
    """Each op as text, with the types of its operands and of its results."""
    for names, flags in [
        ("addi subi muli shli", ("", "overflow<nsw>", "overflow<nuw>")),
        ("divsi divui shrsi shrui", ("", "exact")),
        ("andi ori xori maxsi minsi maxui minui remsi remui ceildivsi ceildivui floordivsi", ("",)),
    ]:
        for name, flag in itertools.product(names.split(), flags):
            yield f"%r = arith.{name} %x, %y {flag} : T", "i3", "i3"
    for name in "addf subf mulf divf maximumf minimumf maxnumf minnumf".split():
        yield f"%r = arith.{name} %x, %y : T", "f16", "f16"
    for name in "sqrt absf ceil floor trunc round roundeven".split():
        yield f"%r = math.{name} %x : T", "f16", "f16"
    for name in "isnan isinf isnormal isfinite".split():
        yield f"%r = math.{name} %x : T", "f16", "i1"
    for name in "absi ctlz cttz ctpop".split():
        yield f"%r = math.{name} %x : T", "i3", "i3"
    for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
        yield f"%r = arith.cmpi {predicate}, %x, %y : T", "i3", "i1"
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
        yield f"%r = arith.cmpf {predicate}, %x, %y : T", "f16", "i1"
    for cast, source, target in [
        *[(f"{name} %x", "i3", "i5") for name in ("extsi", "extui")],
        *[(f"trunci %x overflow<{flag}>", "i3", "i2") for flag in ("nsw", "nuw")],
        *[(f"{name} %x", "i3", "f16") for name in ("sitofp", "uitofp")],
        *[(f"fpto{sign}i %x", "f16", to) for sign in "su" for to in ("i2", "i32")],
        *[(f"truncf %x {mode}", "f16", "f8E5M2") for mode in ("", "upward", "toward_zero")],
    ]:
        yield f"%r = arith.{cast} : T to {target}", source, target
    yield "%r = arith.addf %x, %y fastmath<nnan,ninf> : T", "f16", "f16"
    yield "%r = math.fma %x, %y, %x : T", "f16", "f16"
    yield "%low, %r = arith.addui_extended %x, %y : T, i1", "i3", "i1"
    yield "%low, %r = arith.mulsi_extended %x, %y : T", "i3", "i3"
    yield "%low, %r = arith.mului_extended %x, %y : T", "i3", "i3"


def test_each_op_means_what_the_interpreter_computes():
    from pyopt.equivalence.proof import terms
    from pyopt.equivalence.proof.flow import Execution

    floats = [0.0, -0.5, 1.5, -2.0, 2.5, 3.9, 6e-8, 65504, -math.inf, math.nan]
    samples = {"i3": range(8), "f16": np.array(floats, np.float16).view(np.uint16).tolist()}
    for body, type_, result in _ops():
        op = function(body, type_, result).children()[0]
        (type_, _), (result,) = op.signature.inputs, op.signature.results
        variables = z3.BitVecs("x y", type_.width)
        execution = Execution(op, [terms.Scalar(terms.from_bits(v, type_)) for v in variables])
        pool = samples[str(type_)]
        others = random.Random(body).sample(pool, len(pool))
        for pair in [*zip(pool, others, strict=True), *zip(pool, pool, strict=True), (4, 7)]:
            values = [(v, z3.BitVecVal(n, v.size())) for v, n in zip(variables, pair, strict=True)]

            def evaluate(term, values=values):
                return z3.simplify(z3.substitute(term, *values))

            try:
                inputs = [Array(from_bits(np.array(bits), type_)) for bits in pair]
                (expected,), _ = call(Machine(), op, inputs)
            except TrapError:
                assert z3.is_true(evaluate(execution.traps)), (body, pair)
                continue
            assert z3.is_false(evaluate(execution.traps)), (body, pair)
            term, poison = execution.results[0]
            assert z3.is_true(evaluate(poison)) == (expected.poison is not None), (body, pair)
            bits = z3.BitVecVal(int(to_bits(expected.data, result)), result.width)
            is_same = evaluate(term == terms.from_bits(bits, result))
            assert expected.poison is not None or z3.is_true(is_same), (body, pair)


def test_the_signs_of_two_nans_are_not_proved_equal():
    sign_of_nan = """%one = arith.constant 1.0 : T; %nan = arith.cmpf uno, %x, %x : T
      %s = OP %x : T; %sign = math.copysign %one, %s : T; %r = arith.select %nan, %sign, %one : T"""
    negated, absolute = (sign_of_nan.replace("OP", op) for op in ("arith.negf", "math.absf"))
    assert verdict(negated, negated, "f32").is_proved
    assert not verdict(negated, absolute, "f32").is_proved
