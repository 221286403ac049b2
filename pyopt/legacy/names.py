"""The names that ops once had. Reading and printing both go by this one table."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.legacy import DECEMBER_2021, LLVM_14, OLD_ERAS, SEPTEMBER_2021, YEAR_2023

SEPTEMBER = (SEPTEMBER_2021,)
YEAR_2021 = (DECEMBER_2021, SEPTEMBER_2021)
SINCE_ARITH = (LLVM_14, DECEMBER_2021)
UNTIL_2023 = (YEAR_2023, *SINCE_ARITH)


class OldName(NamedTuple):
    old: str
    today: str
    eras: tuple[str, ...]


def _without_prefix(dialect: str, names: str, eras: tuple[str, ...]) -> list[OldName]:
    """`names` lists `name`, or `old=today` where more than the prefix has changed."""
    pairs = (entry.partition("=") for entry in names.split())
    return [OldName(old, f"{dialect}.{today or old}", eras) for old, _, today in pairs]


# Where an era has two names for an op, the first is printed.
OLD_NAMES = [
    *_without_prefix("func", "func return call call_indirect", OLD_ERAS),
    *_without_prefix("cf", "br cond_br switch assert", OLD_ERAS),
    *_without_prefix("arith", "select", OLD_ERAS),
    *_without_prefix(
        "arith",
        """constant addi subi muli addf subf mulf divf remf negf cmpi cmpf index_cast bitcast trunci
        sitofp uitofp fptosi fptoui maxsi maxui minsi minui maxf=maximumf minf=minimumf
        and=andi or=ori xor=xori divi_signed=divsi divi_unsigned=divui remi_signed=remsi
        remi_unsigned=remui ceildivi_signed=ceildivsi floordivi_signed=floordivsi shift_left=shli
        shift_right_signed=shrsi shift_right_unsigned=shrui sexti=extsi zexti=extui fpext=extf
        fptrunc=truncf""",
        SEPTEMBER,
    ),
    *_without_prefix("math", "absf ceilf=ceil floorf=floor copysign fmaf=fma", SEPTEMBER),
    OldName("builtin.func", "func.func", OLD_ERAS),
    OldName("arith.maxf", "arith.maximumf", UNTIL_2023),
    OldName("arith.minf", "arith.minimumf", UNTIL_2023),
    OldName("math.abs", "math.absf", SINCE_ARITH),
    OldName("splat", "tensor.splat", OLD_ERAS),
    OldName("rank", "tensor.rank", YEAR_2021),
    OldName("linalg.init_tensor", "tensor.empty", OLD_ERAS),
    OldName("linalg.pad_tensor", "tensor.pad", YEAR_2021),
    OldName("linalg.tensor_expand_shape", "tensor.expand_shape", YEAR_2021),
    OldName("linalg.tensor_collapse_shape", "tensor.collapse_shape", YEAR_2021),
    OldName("memref.buffer_cast", "bufferization.to_buffer", SEPTEMBER),
    OldName("memref.tensor_load", "bufferization.to_tensor", SEPTEMBER),
    OldName("bufferization.to_memref", "bufferization.to_buffer", UNTIL_2023),
    OldName("tensor.pack", "linalg.pack", (YEAR_2023,)),
    OldName("tensor.unpack", "linalg.unpack", (YEAR_2023,)),
]

PAD_KEYWORDS = {SEPTEMBER_2021: "packing", DECEMBER_2021: "nofold", LLVM_14: "nofold"}

# In September 2021 these had a name for each mix of integers, as in `linalg.matmul_i8_i8_i32`.
TYPED_CONTRACTIONS = tuple(
    f"linalg.{name}" for name in "matmul batch_matmul matvec vecmat dot".split()
)
TYPE_SUFFIXES = ("_i8_i8_i32", "_i16_i16_i32", "_i32_i32_i32")

UNSIGNED_MATMUL = OldName("linalg.matmul_unsigned", "linalg.matmul", UNTIL_2023)
