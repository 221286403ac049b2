"""A valid program, and a pipeline to put it through, for each seed."""

from __future__ import annotations

from typing import NamedTuple

from fuzzing import control, structured, tensors
from fuzzing.builder import Builder, commas
from fuzzing.scalars import FLOATS, INTEGERS

_KINDS = ("scalar", "scalar", "control", "tensor", "linalg", "linalg", "contraction")
_ELEMENTS = ("f32", "f32", "f32", "f16", "f64", "i8", "i32", "i32", "i64")
_HANDLE = "!transform.any_op"
_SCRIPT = f"""
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: {_HANDLE} {{transform.readonly}}) {{
    %op = transform.structured.match attributes {{target}} in %root : ({_HANDLE}) -> {_HANDLE}
    STEPS
    transform.yield
  }}
}}
"""


class Program(NamedTuple):
    """`function` is named `f`. `script` is the transform script that some pipelines run.

    With `frees_all`, the passes must leave a function that leaks no buffer.
    """

    function: str
    passes: list[str]
    script: str = ""
    frees_all: bool = False
    trials: int = 7


def script_of(steps: str) -> str:
    """A transform script, in which `%op` is the op marked `target`."""
    return _SCRIPT.replace("STEPS", steps)


def _numbers(b: Builder, choices: tuple[int, ...], most: int = 3) -> str:
    return ",".join(str(b.pick(choices)) for _ in range(b.random.randint(1, most)))


def _tiling(b: Builder) -> str:
    sizes = f"tile-sizes={b.pick((2, 3, 4))},{_numbers(b, (0, 1, 2, 3, 4), 2)}"
    if b.chance(0.4):
        options = [sizes] * b.chance(0.85)
        options += [
            option
            for option in (
                "pad",
                "pad",
                "pack-paddings=1,1,0",
                "tile-interchange=1,0",
                "run-enable-pass=false",
            )
            if b.chance(0.5)
        ]
        return f"test-linalg-codegen-strategy={' '.join(dict.fromkeys(options))}"
    options = [sizes, *["interchange=1,0"] * b.chance(0.3)]
    if b.chance(0.55):
        options += [f"padded-operands={b.pick(('0,1,2', '0,1,2', '0,1', '0'))}"]
        options += ["nofold-operands=0"] * b.chance(0.3)
    options += [
        b.pick(
            ("", "", "peeled-loops=0", "peeled-loops=0,1", "loop-type=parallel", "loop-type=affine")
        )
    ]
    if b.chance(0.25):
        # Padding only some operands is allowed a size mismatch here, and gets a warning.
        kept = [o for o in options if not o.startswith(("interchange", "padded"))]
        kept += ["padded-operands=0,1,2"] * b.chance(0.6)
        mode = b.pick(("test-tile-pattern",) * 3 + ("test-tile-scalarize-dynamic-dims",))
        return f"test-linalg-transform-patterns={mode} {' '.join(kept)}".rstrip()
    return f"linalg-tile={' '.join(options)}".rstrip()


def _script(b: Builder) -> str:
    """Steps that rewrite the op marked `target`. Each may refuse an op that it does not fit."""

    def step(name: str, clauses: str, results: int, target: str = "%op") -> str:
        names = commas([f"%{name}{at}" for at in range(results)])
        types = f"({_HANDLE}) -> ({commas([_HANDLE] * results)})"
        return f"{names} = transform.structured.{name} {target} {clauses} : {types}\n"

    sizes = [b.pick((2, 3, 4)) for _ in range(b.pick((1, 2, 2, 3)))]
    name, clauses, results = b.pick((
        ("tile_using_for", f"tile_sizes {sizes}", 1 + len(sizes)),
        ("tile_using_forall", f"tile_sizes {sizes[:2]}", 2),
        ("tile_using_forall", f"num_threads {sizes[:1]}", 2),
        ("fuse", f"tile_sizes {sizes}", 1 + len(sizes)),
        ("fuse", f"tile_sizes {sizes[:1]}", 2),
        ("pack", f"packed_sizes = {sizes}", 1),
        ("generalize", "", 1),
    ))  # fmt: skip
    steps = step(name, clauses, results)
    if b.chance(0.4):
        dims = list(range(len(sizes)))
        padding = f"pad_to_multiple_of {sizes} {{padding_dimensions = {dims}}}"
        steps += step("pad", padding, 3, f"%{name}0")
    return script_of(steps)


def _passes(b: Builder, kind: str) -> list[str]:
    loops = ["loop-invariant-code-motion", "scf-for-loop-peeling", "scf-for-loop-canonicalization"]
    if kind == "scalar":
        return ["canonicalize", *["lower-affine"] * b.chance(0.2)]
    if kind == "control":
        return [
            *b.random.sample([*loops, "cse", "lower-affine"], b.pick((0, 1, 2))),
            "canonicalize",
        ]
    if kind == "tensor":
        first = b.pick(("", "", "fold-tensor-subset-ops", "resolve-shaped-type-result-dims"))
        return [*filter(None, [first]), "canonicalize"]
    if kind == "contraction" and b.chance(0.65):
        dialect = b.pick(("iree_linalg_ext", "iree_encoding"))
        tiles = ",".join(str(b.pick((1, 2, 4, 8))) for _ in "mnk")
        between = ["canonicalize"] * b.chance(0.3)
        return [
            f"set-encoding=dialect={dialect}",
            *between,
            f"materialize-encoding=tile-sizes={tiles}",
            "canonicalize",
        ]
    if b.chance(0.25):
        return ["linalg-generalize-named-ops"] * b.chance(0.5) + ["linalg-fuse-elementwise-ops"]
    first = "transform-interpreter" if b.chance(0.3) else _tiling(b)
    return [first, *b.random.sample(["canonicalize", "canonicalize", *loops], b.pick((0, 1)))]


def _fill_body(b: Builder, kind: str) -> None:
    types = [b.pick(_ELEMENTS) for _ in range(2)]
    if kind in ("scalar", "control"):
        pool = b.pick((INTEGERS, INTEGERS, FLOATS, INTEGERS + FLOATS, ("index",)))
        types = [b.pick(pool) for _ in range(b.pick((1, 2, 3)))]
        control.statements(b, types, b.random.randint(3, 7), depth=2 * (kind == "control"))
    elif kind == "tensor":
        for _ in range(b.random.randint(2, 4)):
            tensors.move(b, types)
    else:
        first = (structured.generic,) * 4 + (structured.window, structured.pointwise)
        (structured.contraction if kind == "contraction" else b.pick(first))(b, types)
        for _ in range(b.pick((0, 1) if kind == "contraction" else (0, 1, 2))):
            b.pick((structured.generic, structured.generic, structured.pointwise, tensors.move))(
                b, types
            )


def _marked(function: str, attribute: str, only_last: bool) -> str:
    """The function with an attribute on its generics, or on its matmuls."""
    for plain, marked in (
        ("linalg.generic {", f"linalg.generic {{{attribute}, "),
        ("linalg.matmul  ins", f"linalg.matmul {{{attribute}}} ins"),
    ):
        if only_last and plain in function:
            return marked.join(function.rsplit(plain, 1))
        function = function.replace(plain, marked)
    return function


def generate(seed: int) -> Program:
    b, kind = Builder(seed), _KINDS[seed % len(_KINDS)]
    _fill_body(b, kind)
    made = [value for value in b.scope if value not in b.arguments] or b.scope
    function = b.finish("f", [value for value in made[:-1] if b.chance(0.35)] + made[-1:])
    passes = _passes(b, kind)
    if passes[0] == "transform-interpreter":
        return Program(_marked(function, "target", only_last=True), passes, _script(b))
    if passes[0].startswith("test-linalg-transform-patterns"):
        function = _marked(function, '__internal_linalg_transform__ = "tile"', only_last=False)
    return Program(function, passes)
