"""Scalar expansions, calls of math functions, branches, and run-time checks."""

from __future__ import annotations

from fuzzing import control, structured, tensors
from fuzzing.builder import Builder, Val
from fuzzing.programs import Program
from fuzzing.scalars import constant, scalar

_ROUNDINGS = "ceil round roundeven".split()
_SMOOTH = "sinh cosh tanh tan asinh exp2 rsqrt".split()
_COMPLEX_UNARY = "conj neg sign sin cos tan tanh exp expm1 log log1p sqrt rsqrt".split()


def _moderate(b: Builder, type_: str) -> Val:
    """A number from 1/8 to 2 in size, where an approximation has no excuse."""
    whole = b.emit(f"arith.sitofp {b.argument('i4')} : i4 to {type_}", type_)
    half, quarter = (b.emit(f"arith.constant {n} : {type_}", type_) for n in ("0.5", "0.25"))
    odd = b.emit(f"arith.addf {whole}, {half} : {type_}", type_)
    return b.emit(f"arith.mulf {odd}, {quarter} : {type_}", type_)


def _coarse(b: Builder, value: Val) -> Val:
    """An `f64` as an `f16`, which hides the last bits in which two formulas differ."""
    return b.emit(f"arith.truncf {value} : f64 to f16", "f16")


def _math(b: Builder) -> list[Val]:
    x, y, integer = _moderate(b, "f64"), _moderate(b, "f64"), b.pick(("i3", "i7", "i8", "i32"))
    whole = b.emit(f"math.floor {y} : f64", "f64")
    exponent = b.pick((b.argument("i3"), constant(b, "i3")))
    approximations = (
        f"math.{b.pick(_SMOOTH)} {x} : f64",
        f"math.powf {x}, {b.pick((y, whole))} : f64",
        f"math.fpowi {x}, {exponent} : f64, i3",
    )
    low, high = (b.emit(f"arith.constant {n} : f32", "f32") for n in ("-1.5", "2.0"))
    return [
        _coarse(b, b.emit(b.pick(approximations), "f64")),
        b.emit(f"math.{b.pick(_ROUNDINGS)} {scalar(b, 'f32')} : f32", "f32"),
        b.emit(f"math.clampf {_moderate(b, 'f32')} to [{low}, {high}] : f32", "f32"),
        b.emit(f"math.ctlz {scalar(b, integer)} : {integer}", integer),
        b.emit(f"math.ipowi {scalar(b, 'i8')}, {constant(b, 'i8')} : i8", "i8"),
    ]


def _complex(b: Builder) -> list[Val]:
    type_ = "complex<f64>"
    x, y = (
        b.emit(f"complex.create {_moderate(b, 'f64')}, {_moderate(b, 'f64')} : {type_}", type_)
        for _ in "xy"
    )
    ops = [f"{name} {x}" for name in _COMPLEX_UNARY]
    ops += [f"{name} {x}, {y}" for name in ("add", "sub", "mul", "div", "pow")]
    z = b.emit(f"complex.{b.pick(ops)} : {type_}", type_)
    parts = ("re", "im", "abs")
    return [_coarse(b, b.emit(f"complex.{part} {z} : {type_}", "f64")) for part in parts]


def _narrow_floats(b: Builder) -> list[Val]:
    narrow = b.pick(("bf16", "f4E2M1FN"))
    x = scalar(b, "f32") if narrow == "bf16" else _moderate(b, "f32")
    short = b.emit(f"arith.truncf {x} : f32 to {narrow}", narrow)
    return [b.emit(f"arith.extf {short} : {narrow} to f32", "f32")]


def _statements(b: Builder) -> list[Val]:
    control.statements(b, [b.pick(("i8", "i32", "i64", "index"))], b.random.randint(3, 7), depth=2)
    return b.scope[-3:]


def _tensors(b: Builder) -> list[Val]:
    for step in (tensors.move, b.pick((tensors.move, structured.generic))):
        step(b, ["f32", "i32"])
    return b.scope[-1:]


_FAMILIES = (
    (_statements, ("convert-scf-to-cf",), ("arith-expand",), ("lower-affine", "convert-scf-to-cf")),
    (
        _math,
        ("math-expand-ops",),
        ("convert-math-to-funcs=convert-ctlz",),
        (
            "convert-math-to-funcs=convert-ctlz",
            "math-expand-ops=ops=clampf",
            "convert-math-to-libm",
        ),
    ),
    (
        _complex,
        ("convert-complex-to-standard",),
        ("convert-complex-to-standard=complex-range=basic", "math-uplift-to-fma"),
    ),
    (_narrow_floats, ("arith-expand=include-bf16 include-f4e2m1",)),
    (_tensors, ("generate-runtime-verification", "reconcile-unrealized-casts")),
)


def generate(seed: int) -> Program:
    b, (fill, *pipelines) = Builder(seed), _FAMILIES[seed % len(_FAMILIES)]
    return Program(b.finish("f", fill(b)), list(b.pick(pipelines)))
