"""Tiling and padding keep valid IR and the same values where a size is small, or zero."""

import itertools

import numpy as np
import pytest

import pyopt

STEPS = "{strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}"
# Each op, and its operands' shapes for loops of m and k iterations.
OPS = {
    "linalg.matvec INS OUTS -> RESULT": lambda m, k: [(m, k), (k,), (m,)],
    "linalg.conv_1d INS OUTS -> RESULT": lambda m, k: [(m + k - 1 if m * k else 0,), (k,), (m,)],
    f"linalg.pooling_nwc_max {STEPS} INS OUTS -> RESULT": lambda m, k: [
        (1, 2 * (m + k) - 3 if m * k else 0, 1),
        (k,),
        (1, m, 1),
    ],
    "linalg.reduce { arith.addi } INS OUTS dimensions = [1]": lambda m, k: [(m, k, 2), (m, 2)],
    "linalg.map { arith.addi } INS OUTS": lambda m, k: [(m, k)] * 3,
    "linalg.transpose INS OUTS permutation = [1, 0]": lambda m, k: [(m, k), (k, m)],
    "linalg.broadcast INS OUTS dimensions = [1]": lambda m, k: [(m,), (m, k)],
}
SIZES = [(1, 1), (1, 4), (5, 1), (5, 3), (0, 3), (3, 0)]
HANDLE = "!transform.any_op"


def program(op, shapes, is_dynamic):
    sizes = [["?" if is_dynamic else str(size) for size in shape] for shape in shapes]
    types = [f"tensor<{'x'.join([*shape, 'i32'])}>" for shape in sizes]
    names = [f"%a{at}" for at in range(len(types))]
    op = op.replace("INS", f"ins({', '.join(names[:-1])} : {', '.join(types[:-1])})")
    op = op.replace("OUTS", f"outs({names[-1]} : {types[-1]})").replace("RESULT", types[-1])
    arguments = ", ".join(map(": ".join, zip(names, types, strict=True)))
    return f"func.func @f({arguments}) -> {types[-1]} {{ %r = {op} return %r : {types[-1]} }}"


def script(step, results):
    names = ", ".join(f"%r{at}" for at in range(results))
    return f"""module attributes {{transform.with_named_sequence}} {{
      transform.named_sequence @__transform_main(%root: {HANDLE} {{transform.readonly}}) {{
        %op = transform.structured.match interface{{LinalgOp}} in %root : ({HANDLE}) -> {HANDLE}
        {names} = transform.structured.{step} : ({HANDLE}) -> ({", ".join([HANDLE] * results)})
        transform.yield
      }}
    }}"""


def by_passes(*passes, text=""):
    return lambda root, _: pyopt.run_passes(root, *passes), text


CHANGES = {
    "tile": by_passes("linalg-tile{tile-sizes=2,1}"),
    "tile-one-loop": by_passes("linalg-tile{tile-sizes=1}", "canonicalize"),
    "pad-first": by_passes("linalg-tile{tile-sizes=2,3 padded-operands=0}"),
    "pad-all": by_passes("linalg-tile{tile-sizes=2,3,2,2 padded-operands=0,1,2}", "canonicalize"),
    "strategy": by_passes("func.func(test-linalg-codegen-strategy{tile-sizes=2,3,2,2 pad})"),
    "threads": by_passes(
        "transform-interpreter", text=script("tile_using_forall %op num_threads [4]", 2)
    ),
    "fuse": by_passes("transform-interpreter", text=script("fuse %op tile_sizes [2]", 2)),
    "multiples": (lambda _, op: pyopt.pad(op, [4, 4, 4][: op.num_loops]), ""),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("op", OPS, ids=lambda op: op.split()[0])
def test_values_stay(op, change):
    apply, text = CHANGES[change]
    for (m, k), is_dynamic in itertools.product(SIZES, (False, True)):
        shapes = OPS[op](m, k)
        if 0 in (m, k) and not is_dynamic and ("conv" in op or "pooling" in op):
            continue  # The verifier refuses an empty static window.
        random = np.random.default_rng(0)
        arguments = [random.integers(-9, 9, shape, np.int32) for shape in shapes]
        root = pyopt.parse(program(op, shapes, is_dynamic) + text)
        (expected,) = pyopt.execute(root, "f", arguments)
        apply(root, next(each for each in root.walk() if each.name == op.split()[0]))
        (found,) = pyopt.execute(pyopt.parse(pyopt.to_text(root)), "f", arguments)
        np.testing.assert_array_equal(found, expected, f"{m}x{k}, dynamic: {is_dynamic}")
