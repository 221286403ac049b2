"""How the numbers of each MLIR type are stored, wrapped and rounded.

An integer is kept sign-extended in the smallest NumPy type that holds it, so a true `i1` is -1.
One of more than 64 bits is a Python integer in an array of objects.
"""

from __future__ import annotations

import importlib
from functools import cache
from typing import Any

import numpy as np

from pyopt.interp.errors import UnsupportedError
from pyopt.ir import ComplexType, FloatType, IntegerType, IntegralType, Type

Data = Any
"""A NumPy array or scalar. Its element type is known only at run time."""

DType = np.dtype[Any]

# By the names of their dtypes. Those that NumPy lacks come from ml_dtypes, which is slow to load.
_FLOATS = {
    "f16": "float16",
    "f32": "float32",
    "f64": "float64",
    "bf16": "bfloat16",
    "f8E5M2": "float8_e5m2",
    "f8E4M3": "float8_e4m3",
    "f8E3M4": "float8_e3m4",
    "f8E4M3FN": "float8_e4m3fn",
    "f8E5M2FNUZ": "float8_e5m2fnuz",
    "f8E4M3FNUZ": "float8_e4m3fnuz",
    "f8E4M3B11FNUZ": "float8_e4m3b11fnuz",
    "f8E8M0FNU": "float8_e8m0fnu",
    "f6E2M3FN": "float6_e2m3fn",
    "f6E3M2FN": "float6_e3m2fn",
    "f4E2M1FN": "float4_e2m1fn",
}
_COMPLEX = {"f32": np.complex64, "f64": np.complex128}


def _library_with(dtype_name: str) -> Any:
    return np if hasattr(np, dtype_name) else importlib.import_module("ml_dtypes")


@cache
def _integer_dtype(width: int) -> DType:
    codes = (f"i{size}" for size in (1, 2, 4, 8) if width <= 8 * size)
    dtype: DType = np.dtype(next(codes, "O"))
    return dtype


@cache
def dtype_of(type_: Type) -> DType:
    """The storage for a scalar type, or for the elements of a shaped one."""
    scalar = type_.scalar
    if isinstance(scalar, IntegralType) and scalar.width:
        return _integer_dtype(scalar.width)
    if isinstance(scalar, FloatType) and scalar.name in _FLOATS:
        name = _FLOATS[scalar.name]
        storage: DType = np.dtype(getattr(_library_with(name), name))
        return storage
    if isinstance(scalar, ComplexType) and str(scalar.element_type) in _COMPLEX:
        return np.dtype(_COMPLEX[str(scalar.element_type)])
    raise UnsupportedError(f"uses the type '{scalar}', which cannot be run")


def scalar_type_of(dtype: DType) -> Type | None:
    """The type that NumPy's numbers have in a program. A signed integer is signless."""
    if dtype.kind in "biu":
        width = 1 if dtype.kind == "b" else 8 * dtype.itemsize
        return IntegerType(width, "ui" if dtype.kind == "u" else "i")
    floats = {kind: FloatType(name) for name, kind in _FLOATS.items()}
    pairs = {np.dtype(kind): ComplexType(FloatType(name)) for name, kind in _COMPLEX.items()}
    return floats.get(dtype.name) or pairs.get(dtype.newbyteorder("="))


def width_of(type_: Type) -> int:
    scalar = type_.scalar
    assert isinstance(scalar, IntegralType | FloatType)
    return scalar.width


@cache
def float_limits(dtype: DType) -> Any:
    return _library_with(dtype.name).finfo(dtype)


def exact(data: Data) -> Data:
    """As Python integers, which do not overflow. Flat arithmetic on them needs `wrap` after it."""
    return np.asarray(data).astype(object)


def wrap(data: Data, width: int) -> Data:
    """The low `width` bits of integers of any kind."""
    dtype = _integer_dtype(width)
    if isinstance(data, int) or dtype.hasobject or data.dtype.hasobject:
        half = 1 << (width - 1)
        return np.asarray((exact(data) + half) % (2 * half) - half, object).astype(dtype)
    if data.dtype != dtype:
        data = data.astype(dtype)
    spare = dtype.type(8 * dtype.itemsize - width)
    return (data << spare) >> spare if spare else data


def unsigned(data: Data, width: int) -> Data:
    """The same bits, read without a sign."""
    if width > 64:
        return exact(exact(data) % (1 << width))
    dtype = np.dtype(f"u{data.dtype.itemsize}")
    return data.astype(dtype) & dtype.type((1 << width) - 1)


def widened(data: Data) -> Data:
    """Floats as doubles, which hold those of every supported type exactly."""
    return data.astype(np.complex128 if data.dtype.kind == "c" else np.float64)


def round_to(data: Data, dtype: DType) -> Data:
    """Round floats to the nearest of `dtype`, once."""
    data = np.asarray(data)
    if dtype.itemsize < 4 and data.dtype.itemsize > 4:
        # These conversions go through f32. Rounding to odd there keeps the second rounding right.
        single = data.astype(np.float32)
        is_even = (single.view(np.uint32) & 1) == 0
        toward = np.where(data > single, np.inf, -np.inf).astype(np.float32)
        data = np.where(is_even & (single != data), np.nextafter(single, toward), single)
    return data.astype(dtype)


def from_bits(bits: Data, type_: Type) -> Data:
    """The numbers of an integer or float type that have these bits."""
    width = width_of(type_)
    integers = wrap(bits, width)
    if isinstance(type_.scalar, IntegralType):
        return integers
    return np.asarray(unsigned(integers, width)).view(dtype_of(type_))


def to_bits(data: Data, type_: Type) -> Data:
    if isinstance(type_.scalar, IntegralType):
        return data
    return wrap(np.asarray(data).view(f"i{data.dtype.itemsize}"), width_of(type_))
