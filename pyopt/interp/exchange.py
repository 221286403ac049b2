"""Converts between the interpreter's values and the NumPy values that users see."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from pyopt.interfaces.execution import DEFAULT_VSCALE, RunSignature
from pyopt.interp.errors import UnsupportedError, spell_shape
from pyopt.interp.numbers import Data, dtype_of, exact, round_to, unsigned, wrap
from pyopt.interp.values import Array
from pyopt.ir import (
    ComplexType,
    FunctionLike,
    FunctionType,
    IntegralType,
    MemRefType,
    ShapedType,
    Type,
    VectorType,
)
from pyopt.opdef.parametrized import TypeDef
from pyopt.support.diagnostics import InvalidValueError


@cache
def run_type(type_: Type, vscale: int = DEFAULT_VSCALE) -> Type:
    """The builtin type of fixed size in which values of a type are exchanged.

    A dialect's type gives way to its `representation`, if it has one. A packed memref of vectors
    gets their dimensions.
    """
    if isinstance(type_, TypeDef):
        builtin = type_.representation()
        if not isinstance(builtin, Type | None):
            raise UnsupportedError(f"uses '{type_}', whose representation {builtin!r} is no type")
        return run_type(builtin, vscale) if builtin else type_
    if isinstance(type_, VectorType):
        dims = zip(type_.shape, type_.scalable, strict=True)
        type_ = VectorType([n * vscale if scalable else n for n, scalable in dims], type_.scalar)
    plain = type_.with_children(lambda x: run_type(x, vscale) if isinstance(x, Type) else x)
    if isinstance(plain, MemRefType) and isinstance(plain.scalar, VectorType) and not plain.layout:
        return plain.with_shape(plain.shape + plain.scalar.shape).with_scalar(plain.scalar.scalar)
    return plain


def run_signature(function: FunctionLike, vscale: int = DEFAULT_VSCALE) -> FunctionType:
    model = RunSignature.model_of(function)
    signature = run_type(model(function) if model else function.signature, vscale)
    assert isinstance(signature, FunctionType)
    return signature


def _integers(data: Data, scalar: IntegralType, wraps: bool) -> Data:
    if data.dtype.kind not in "biu" and not all(
        isinstance(number, int | float) and number % 1 == 0 for number in exact(data).flat
    ):
        raise InvalidValueError("it holds something other than integers")
    if data.dtype.kind not in "biu":
        data = exact(np.frompyfunc(int, 1, 1)(data))
    for number in (data.min(), data.max()) if data.size and not wraps else ():
        if not -(1 << (scalar.width - 1)) <= int(number) < 1 << scalar.width:
            raise InvalidValueError(f"{number} does not fit")
    return wrap(data, scalar.width)


def from_numpy(given: Any, type_: Type, wraps: bool = False) -> Array:
    """Raises `InvalidValueError` unless the value fits the type. Masked elements are poison."""
    dtype, scalar = dtype_of(type_), type_.scalar
    is_numpy = isinstance(given, np.ndarray | np.generic)
    data = np.asarray(given) if is_numpy else np.array(given, object)
    if data.dtype.kind == "V" and data.dtype.type is np.void and data.itemsize == dtype.itemsize:
        data = data.view(dtype)  # A .npy file does not name the small float types.
    if not isinstance(type_, ShapedType) or type_.has_rank:
        shape = type_.shape if isinstance(type_, ShapedType) else ()
        sizes = zip(data.shape, shape, strict=False)
        if data.ndim != len(shape) or any(0 <= wanted != size for size, wanted in sizes):
            raise InvalidValueError(f"its shape is {spell_shape(data.shape)}")
    if isinstance(scalar, IntegralType):
        data = _integers(data, scalar, wraps)
    elif data.dtype != dtype:
        is_complex = isinstance(scalar, ComplexType)
        try:
            if data.dtype.kind in "SUMm" or (data.dtype.kind == "c" and not is_complex):
                raise TypeError
            is_wide = data.dtype == np.int64  # A double would round it a second time.
            data = round_to(
                data if is_wide else data.astype(complex if is_complex else float), dtype
            )
        except (TypeError, ValueError, OverflowError):
            raise InvalidValueError("it holds something other than such numbers") from None
    return Array(data, np.ma.getmaskarray(given) if np.ma.isMaskedArray(given) else None)


def plain_numbers(value: Array, type_: Type) -> Data:
    """The data as users know it: `i1` as booleans, and unsigned types without a sign."""
    scalar = type_.scalar
    if isinstance(scalar, IntegralType) and scalar.width == 1:
        return np.asarray(value.data != 0)
    if isinstance(scalar, IntegralType) and scalar.signedness == "ui":
        return np.asarray(unsigned(value.data, scalar.width))
    return value.data


def to_numpy(value: Array, type_: Type) -> Any:
    """An array, or a scalar for a scalar type. Poison is masked."""
    data = np.array(plain_numbers(value, type_))
    if value.poison is not None:
        data = np.ma.MaskedArray(data, value.poison.copy())
    return data if isinstance(type_, ShapedType) else data[()]
