"""The builtin types."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Final, Literal, Self

from pyopt.ir.interned import Interned, Speller
from pyopt.support.floats import FORMATS, FloatFormat
from pyopt.support.integers import INT64_MIN, to_signed, to_unsigned

if TYPE_CHECKING:
    from pyopt.ir.attributes import Attribute

DYNAMIC: Final = INT64_MIN
"""A size, stride or offset that is known only at run time."""

MAX_INTEGER_WIDTH: Final = (1 << 24) - 1
_LONGEST_UNALIASED_TUPLE: Final = 16

Signedness = Literal["i", "si", "ui"]


class Type(Interned):
    @property
    def scalar(self) -> Type:
        """The element type of a shaped type; any other type is its own."""
        return self

    def with_scalar(self, scalar: Type) -> Type:
        """The type of the same shape, if it has one, whose `scalar` is the given one."""
        return scalar

    def __str__(self) -> str:
        return self.spell(Speller())


class IntegralType(Type):
    """An integer type or `index`, which constants treat as 64 bits wide."""

    width: int
    signedness: Signedness

    def wrap(self, value: int) -> int:
        """`value` modulo 2**width, as printed: signed, but for unsigned types and `i1`."""
        if self.signedness == "ui" or self is I1:
            return to_unsigned(value, self.width)
        return to_signed(value, self.width)


class IntegerType(IntegralType):
    parameters = ("width", "signedness")

    def __new__(cls, width: int, signedness: Signedness = "i") -> Self:
        return cls._intern(width, signedness)

    def spell(self, speller: Speller) -> str:
        return f"{self.signedness}{self.width}"


class IndexType(IntegralType):
    width = 64
    signedness = "i"

    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, speller: Speller) -> str:
        return "index"


class FloatType(Type):
    parameters = ("name", "format", "width")
    name: str
    format: FloatFormat
    width: int

    def __new__(cls, name: str) -> Self:
        return cls._intern(name, FORMATS[name], FORMATS[name].width)

    def spell(self, speller: Speller) -> str:
        return self.name


class NoneType(Type):
    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, speller: Speller) -> str:
        return "none"


class ComplexType(Type):
    parameters = ("element_type",)
    element_type: IntegerType | FloatType

    def __new__(cls, element_type: Type) -> Self:
        return cls._intern(element_type)

    def spell(self, speller: Speller) -> str:
        return f"complex<{speller.type(self.element_type)}>"


class TupleType(Type):
    parameters = ("types",)
    types: tuple[Type, ...]

    def __new__(cls, types: Iterable[Type]) -> Self:
        return cls._intern(tuple(types))

    def spell(self, speller: Speller) -> str:
        return f"tuple<{speller.types(self.types)}>"

    def alias_name(self) -> str | None:
        return "tuple" if len(self.types) > _LONGEST_UNALIASED_TUPLE else None


def spell_results(speller: Speller, types: Sequence[Type]) -> str:
    """What follows `->`: one type bare, any other number in parentheses."""
    text = speller.types(types)
    return text if len(types) == 1 and not isinstance(types[0], FunctionType) else f"({text})"


class FunctionType(Type):
    parameters = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        return cls._intern(tuple(inputs), tuple(results))

    def spell(self, speller: Speller) -> str:
        return f"({speller.types(self.inputs)}) -> {spell_results(speller, self.results)}"


class DialectType(Type):
    """A type that is not builtin."""

    is_vector_element = False


def spell_size(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


class ShapedType(Type):
    """A vector, tensor or memref. An unranked one has no `shape`."""

    has_rank = True
    shape: tuple[int, ...]
    element_type: Type

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    @property
    def element_count(self) -> int:
        return math.prod(self.shape)

    @property
    def dynamic_dims(self) -> list[int]:
        return [dim for dim, size in enumerate(self.shape) if size == DYNAMIC]

    @property
    def scalar(self) -> Type:
        return self.element_type

    def with_scalar(self, scalar: Type) -> Self:
        return self._replace("element_type", scalar)

    def with_shape(self, shape: Iterable[int]) -> ShapedType:
        """The same kind of type in another shape, with everything else kept."""
        return self._replace("shape", tuple(shape))

    def _replace(self, name: str, value: object) -> Self:
        return self._intern(*[value if n == name else getattr(self, n) for n in self.parameters])

    def _spell_shape(self, speller: Speller) -> str:
        sizes = "".join([f"{spell_size(size)}x" for size in self.shape]) if self.has_rank else "*x"
        return sizes + speller.type(self.element_type)


class VectorType(ShapedType):
    parameters = ("shape", "element_type", "scalable")
    scalable: tuple[bool, ...]

    def __new__(
        cls, shape: Iterable[int], element_type: Type, scalable: Iterable[bool] = ()
    ) -> Self:
        sizes = tuple(shape)
        return cls._intern(sizes, element_type, tuple(scalable) or (False,) * len(sizes))

    def with_shape(self, shape: Iterable[int]) -> VectorType:
        sizes = tuple(shape)
        return VectorType(
            sizes, self.element_type, self.scalable if len(sizes) == self.rank else ()
        )

    def spell(self, speller: Speller) -> str:
        dims = zip(self.shape, self.scalable, strict=True)
        sizes = "".join([f"[{size}]x" if scalable else f"{size}x" for size, scalable in dims])
        return f"vector<{sizes}{speller.type(self.element_type)}>"


class TensorType(ShapedType):
    encoding: Attribute | None = None


class RankedTensorType(TensorType):
    parameters = ("shape", "element_type", "encoding")

    def __new__(
        cls, shape: Iterable[int], element_type: Type, encoding: Attribute | None = None
    ) -> Self:
        return cls._intern(tuple(shape), element_type, encoding)

    def with_shape(self, shape: Iterable[int]) -> RankedTensorType:
        """The tensor in another shape. It keeps its encoding, unless that rejects the shape."""
        sizes = tuple(shape)
        encoding = self.encoding
        if encoding is not None and encoding.encoding_error(sizes, self.element_type):
            encoding = None
        return RankedTensorType(sizes, self.element_type, encoding)

    def with_encoding(self, encoding: Attribute | None) -> RankedTensorType:
        return RankedTensorType(self.shape, self.element_type, encoding)

    def spell(self, speller: Speller) -> str:
        shape = self._spell_shape(speller)
        if self.encoding is None:
            return f"tensor<{shape}>"
        return f"tensor<{shape}, {speller.attribute(self.encoding)}>"


class UnrankedTensorType(TensorType):
    parameters = ("element_type",)
    has_rank = False

    def __new__(cls, element_type: Type) -> Self:
        return cls._intern(element_type)

    def with_shape(self, shape: Iterable[int]) -> RankedTensorType:
        return RankedTensorType(shape, self.element_type)

    def spell(self, speller: Speller) -> str:
        return f"tensor<{self._spell_shape(speller)}>"


class BaseMemRefType(ShapedType):
    layout: Attribute | None = None
    memory_space: Attribute | None

    def spell(self, speller: Speller) -> str:
        shape = self._spell_shape(speller)
        extras = [speller.brief(extra) for extra in (self.layout, self.memory_space) if extra]
        return f"memref<{', '.join([shape, *extras])}>"


def _unless_default(attribute: Attribute | None) -> Attribute | None:
    return None if attribute is None or attribute.is_memref_default() else attribute


class MemRefType(BaseMemRefType):
    """`layout` is None for the identity layout, and `memory_space` for the default space."""

    parameters = ("shape", "element_type", "layout", "memory_space")

    def __new__(
        cls,
        shape: Iterable[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> Self:
        return cls._intern(
            tuple(shape), element_type, _unless_default(layout), _unless_default(memory_space)
        )

    def with_shape(self, shape: Iterable[int]) -> MemRefType:
        return self._replace("shape", tuple(shape))


class UnrankedMemRefType(BaseMemRefType):
    parameters = ("element_type", "memory_space")
    has_rank = False

    def __new__(cls, element_type: Type, memory_space: Attribute | None = None) -> Self:
        return cls._intern(element_type, _unless_default(memory_space))

    def with_shape(self, shape: Iterable[int]) -> MemRefType:
        return MemRefType(shape, self.element_type, None, self.memory_space)


def sizes_agree(first: Sequence[int], second: Sequence[int]) -> bool:
    """Whether two shapes can be the same at run time."""
    return len(first) == len(second) and all(
        a == b or DYNAMIC in (a, b) for a, b in zip(first, second, strict=True)
    )


def shapes_agree(first: Type, second: Type) -> bool:
    """Whether both are scalars, or both are shaped and can have the same shape."""
    if isinstance(first, ShapedType) and isinstance(second, ShapedType):
        return not (first.has_rank and second.has_rank) or sizes_agree(first.shape, second.shape)
    return not isinstance(first, ShapedType) and not isinstance(second, ShapedType)


INDEX: Final = IndexType()
NONE: Final = NoneType()
I1: Final = IntegerType(1)
I8: Final = IntegerType(8)
I16: Final = IntegerType(16)
I32: Final = IntegerType(32)
I64: Final = IntegerType(64)
BF16: Final = FloatType("bf16")
F16: Final = FloatType("f16")
F32: Final = FloatType("f32")
F64: Final = FloatType("f64")
