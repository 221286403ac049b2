"""The types of integers that stand for real numbers."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, Final

from pyopt.ir import (
    F64,
    I64,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerType,
    RankedTensorType,
    Speller,
    Type,
)
from pyopt.ir.attributes import spell_number
from pyopt.opdef import dialect_named
from pyopt.opdef.attribute_constraints import DENSE_I64S, I64_ATTR, instance_of, type_of
from pyopt.opdef.parametrized import TypeDef, optional_parameter, parameter
from pyopt.opdef.registry import Spelling
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import signed_range
from pyopt.syntax import Parser, Token, dialect_action
from pyopt.syntax.actions.attributes import float_bits

DIALECT: Final = dialect_named("quant")
DIALECT.is_partial = DIALECT.keeps_invalid_text = True

_FLOAT: Final = type_of(FloatType, "a floating point type")
_DENSE: Final = instance_of(DenseElementsAttr, "dense elements")
_REAL: Final = instance_of(FloatAttr, "a float")
_WIDEST: Final = 32

Storage = tuple[IntegerType, int, int]
"""An integer type, and the least and the greatest of its values that are used."""


def integer_range(type_: Any) -> tuple[int, int]:
    """The least and the greatest value of an integer type. A signless one counts as signed."""
    return (0, (1 << type_.width) - 1) if type_.signedness == "ui" else signed_range(type_.width)


class QuantizedType(TypeDef):
    """`!quant.any`, and the base of the types that also say what their integers stand for."""

    storage = parameter(type_of(IntegerType, "an integer type"))
    low = parameter(I64_ATTR)
    high = parameter(I64_ATTR)
    expressed = optional_parameter(_FLOAT)

    def verify(self) -> None:
        if self.low >= self.high:
            raise self.error(f"illegal storage min and storage max: ({self.low}:{self.high})")

    def representation(self) -> Type:
        return self.storage

    def _head(self) -> str:
        text = f"{self.storage.signedness[0]}{self.storage.width}"
        if (self.low, self.high) != integer_range(self.storage):
            text += f"<{self.low}:{self.high}>"
        return f"{text}:{self.expressed}" if self.expressed else text

    def spell(self, speller: Speller) -> str:
        return f"!quant.any<{self._head()}>"


class UniformType(QuantizedType):
    """An integer stands for `(integer - zero_point) * scale`.

    There is one pair for all, or one for each index of an axis, or one for each block.
    """

    scales = parameter(_DENSE)
    zero_points = parameter(_DENSE)
    axes = parameter(DENSE_I64S)
    block_sizes = optional_parameter(DENSE_I64S)

    @property
    def is_per_tensor(self) -> bool:
        return not self.scales.type.rank

    def verify(self) -> None:
        super().verify()
        if negative := [axis for axis in self.axes if axis < 0]:
            raise self.error(f"illegal quantized dimension: {negative[0]}")
        if empty := [size for size in self.block_sizes or () if size <= 0]:
            raise self.error(f"illegal block size: {empty[0]}")

    def spell(self, speller: Speller) -> str:
        pairs = zip(self.scales.numbers(), self.zero_points.numbers(), strict=True)
        real = self.scales.type.element_type
        texts = [spell_number(scale, real) + f":{zero}" * bool(zero) for scale, zero in pairs]
        if self.block_sizes is None:
            axes, comma = "".join([f":{axis}" for axis in self.axes]), ","
        else:
            blocks = zip(self.axes, self.block_sizes, strict=True)
            axes, comma = f":{{{', '.join([f'{axis}:{size}' for axis, size in blocks])}}}", ", "
        for size in reversed(self.scales.type.shape):
            texts = [
                f"{{{comma.join(texts[at : at + size])}}}" for at in range(0, len(texts), size)
            ]
        return f"!quant.uniform<{self._head()}{axes}, {texts[0]}>"


class CalibratedType(TypeDef):
    """A float, and the range in which it was seen."""

    expressed = parameter(_FLOAT)
    low = parameter(_REAL)
    high = parameter(_REAL)

    def verify(self) -> None:
        if self.high.value <= self.low.value:
            raise self.error(f"illegal min and max: ({self.low.value:e}:{self.high.value:e})")

    def representation(self) -> Type:
        return self.expressed

    def spell(self, speller: Speller) -> str:
        low, high = (spell_number(bound.bits, F64) for bound in (self.low, self.high))
        return f"!quant.calibrated<{self.expressed}<{low}:{high}>>"


def storage_of(type_: Type) -> Any:
    """The element type; of a quantized one, the integer that holds it."""
    scalar = type_.scalar
    return scalar.storage if isinstance(scalar, QuantizedType) else scalar


def uniform_type(
    storage: Storage,
    expressed: FloatType,
    shape: Sequence[int],
    pairs: Sequence[tuple[float, int]],
    axes: Sequence[int] = (),
    block_sizes: Sequence[int] | None = None,
) -> UniformType:
    """`pairs` has each scale with its zero point. Only the scales of blocks are not doubles."""
    real = F64 if block_sizes is None else expressed
    least, most = (
        expressed.format.to_float(1),
        expressed.format.to_float(expressed.format.largest()),
    )
    for scale, _ in pairs:
        if not least <= scale <= most:
            raise InvalidValueError(
                f"scale {scale:e} out of expressed type range [{least:e}, {most:e}]"
            )
    bits = [real.format.from_float(scale) for scale, _ in pairs]
    return UniformType(
        *storage,
        expressed,
        DenseElementsAttr.from_numbers(RankedTensorType(shape, real), bits),
        DenseElementsAttr.from_numbers(RankedTensorType(shape, I64), [zero for _, zero in pairs]),
        axes,
        block_sizes,
    )


@dialect_action("quant")
def storage(parser: Parser, name: Token, low: int | None, high: int | None) -> Storage:
    found = re.fullmatch(r"(s?i|ui?)([0-9]{1,9})", name.text)
    if found is None:
        raise parser.error("illegal storage type prefix", name)
    if not 0 < int(found[2]) <= _WIDEST:
        raise parser.error(f"illegal storage type size: {found[2]}", name)
    type_ = IntegerType(int(found[2]), "ui" if name.text[0] == "u" else "i")
    least, most = integer_range(type_)
    if low is None or high is None:
        return type_, least, most
    if low < least or high > most:
        problem = f"minimum: {low}" if low < least else f"maximum: {high}"
        raise parser.error(f"illegal storage type {problem}", name.end + 1)
    return type_, low, high


def _real(number: Token) -> float:
    return F64.format.to_float(float_bits(number.text, F64))


def _float_type(type_: Type) -> FloatType:
    if not isinstance(type_, FloatType):
        raise InvalidValueError("expecting float expressed type")
    return type_


def _read_uniform(storage: Storage, expressed: Type, axes: Any, scales: Any) -> Type:
    shape, items = [], [scales]
    while any(isinstance(item, list) for item in items):
        if not all(isinstance(item, list) and len(item) == len(items[0]) for item in items):
            raise InvalidValueError(
                "tensor literal is invalid; ranks are not consistent between elements"
            )
        shape.append(len(items[0]))
        items = [inner for item in items for inner in item]
    if isinstance(axes, list):
        layout, fits = ([axis for axis, _ in axes], [size for _, size in axes]), bool(shape)
    else:
        layout, fits = ([axes] * len(shape), None), len(shape) == (axes is not None)  # type: ignore[assignment]
    if not fits:
        raise InvalidValueError("expected one scale, or a list of them for each quantized axis")
    pairs = [(_real(scale), zero or 0) for scale, zero in items]
    return uniform_type(storage, _float_type(expressed), shape, pairs, *layout)


_READERS: Final[dict[str, Callable[..., Type]]] = {
    "any": lambda storage, expressed: QuantizedType(*storage, expressed and _float_type(expressed)),
    "calibrated": lambda expressed, *bounds: CalibratedType(
        _float_type(expressed), *[FloatAttr(_real(bound)) for bound in bounds]
    ),
    "uniform": _read_uniform,
}
for _name, _read in _READERS.items():
    DIALECT.types[_name] = Spelling(f"type_{_name}", lambda _, *parts, f=_read: f(*parts), dict)
