"""How a sparse tensor is stored: its levels, and what makes them valid."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, Self

from pyopt.ir import (
    AffineExpr,
    AffineMap,
    Attribute,
    DialectAttr,
    FloatAttr,
    IntegerAttr,
    Speller,
    Type,
    TypedAttr,
    dim_expr,
)
from pyopt.ir.types import spell_size

FORMATS: Final = ("dense", "batch", "compressed", "loose_compressed", "singleton", "structured")
PROPERTIES: Final = ("nonunique", "nonordered", "soa")
_BIT_WIDTHS: Final = (0, 8, 16, 32, 64)

Level = tuple[str, tuple[int, ...], frozenset[str]]
"""A format, the `n` and `m` of a structured one, and the properties."""


class DimSliceAttr(DialectAttr):
    """The offset, size and stride of the part of a dimension that a tensor views."""

    parameters = ("extents",)
    extents: tuple[int, ...]

    def __new__(cls, offset: int, size: int, stride: int) -> Self:
        return cls._intern((offset, size, stride))

    def spell(self, speller: Speller) -> str:
        return f"#sparse_tensor<slice({', '.join(map(spell_size, self.extents))})>"


def _spell_level(expr: AffineExpr, level: Level) -> str:
    name, sizes, properties = level
    listed = ", ".join([known for known in PROPERTIES if known in properties])
    return f"{expr} : {name}{list(sizes) if sizes else ''}{f'({listed})' if listed else ''}"


class SparseTensorEncodingAttr(DialectAttr):
    """`slices` is empty, or has one entry for each dimension."""

    parameters = (
        "levels",
        "dim_to_level",
        "slices",
        "pos_width",
        "crd_width",
        "explicit_value",
        "implicit_value",
    )
    levels: tuple[Level, ...]
    dim_to_level: AffineMap
    slices: tuple[DimSliceAttr, ...]
    pos_width: int
    crd_width: int
    explicit_value: TypedAttr | None
    implicit_value: TypedAttr | None

    def __new__(
        cls,
        levels: Iterable[Level],
        dim_to_level: AffineMap,
        slices: Iterable[DimSliceAttr] = (),
        widths: tuple[int, int] = (0, 0),
        values: tuple[Attribute | None, Attribute | None] = (None, None),
    ) -> Self:
        return cls._intern(tuple(levels), dim_to_level, tuple(slices), *widths, *values)

    def alias_name(self) -> str:
        return "sparse"

    def spell(self, speller: Speller) -> str:
        mapping = self.dim_to_level
        symbols = ", ".join([f"s{position}" for position in range(mapping.num_symbols)])
        dims = [
            f"d{dim} : {speller.attribute(self.slices[dim])}" if self.slices else f"d{dim}"
            for dim in range(mapping.num_dims)
        ]
        levels = ", ".join(map(_spell_level, mapping.results, self.levels))
        text = f"map = {f'[{symbols}]' if symbols else ''}({', '.join(dims)}) -> ({levels})"
        for key, width in (("posWidth", self.pos_width), ("crdWidth", self.crd_width)):
            text += f", {key} = {width}" if width else ""
        for key, value in (("explicit", self.explicit_value), ("implicit", self.implicit_value)):
            text += f", {key}Val = {speller.attribute(value)}" if value else ""
        return f"#sparse_tensor.encoding<{{ {text} }}>"

    def encoding_error(self, shape: Sequence[int], element_type: Type) -> str | None:
        if not shape:
            return "expected non-scalar sparse tensor"
        if len(shape) != self.dim_to_level.num_dims:
            return (
                "dimension-rank mismatch between encoding and tensor shape: "
                f"{self.dim_to_level.num_dims} != {len(shape)}"
            )
        for kind, value in (("explicit", self.explicit_value), ("implicit", self.implicit_value)):
            if value is not None and value.type is not element_type:
                return (
                    f"{kind} value type mismatch between encoding and tensor element type: "
                    f"'{value.type}' != '{element_type}'"
                )
        if self.implicit_value is not None and not _is_zero(self.implicit_value):
            return "implicit value must be zero"
        return None

    def structure_error(self, level_to_dim: AffineMap | None) -> str | None:
        """What is wrong with the encoding itself, given the inverse map that its text spelled."""
        for noun, width in (("position", self.pos_width), ("coordinate", self.crd_width)):
            if width not in _BIT_WIDTHS:
                return f"unexpected {noun} bitwidth: {width}"
        return (
            _order_error(self.levels)
            or self._structured_error()
            or self._mapping_error(level_to_dim)
        )

    def _structured_error(self) -> str | None:
        formats = [level[0] for level in self.levels]
        if "structured" not in formats:
            return None
        if formats.index("structured") != len(formats) - 1:
            return "expected n_out_of_m to be the last level type"
        if set(formats[:-1]) - {"dense"}:
            return "expected all dense lvlTypes before a n_out_of_m level"
        if self.dim_to_level.num_dims == len(formats):
            return None
        if _inverse_of_blocks(self.dim_to_level) is None:
            return "expected 1xm block structure for n_out_of_m level"
        sizes = {result.constant_rhs("mod") for result in self.dim_to_level.results} - {None}
        if len(sizes) > 1:
            return "expected only one blocked level with the same coefficients"
        if sizes != {self.levels[-1][1][1]}:
            return "expected coeffiencts of Affine expressions to be equal to m of n_out_of_m level"
        return None

    def _mapping_error(self, level_to_dim: AffineMap | None) -> str | None:
        mapping, inverse = self.dim_to_level, None
        dims, levels = mapping.num_dims, len(self.levels)
        if not mapping.num_symbols:
            inverse = mapping.inverse() if mapping.is_permutation else _inverse_of_blocks(mapping)
            if inverse is None:
                return "failed to infer lvlToDim from dimToLvl"
        if level_to_dim not in (None, inverse):
            return "expected lvlToDim to be an inverse of dimToLvl"
        if dims > levels:
            return f"unexpected dimToLvl mapping from {dims} to {levels}"
        if self.slices and dims != levels:
            return f"dimSlices expected dimension-rank to match level-rank: {dims} != {levels}"
        return None


def _is_zero(number: Attribute) -> bool:
    if isinstance(number, IntegerAttr | FloatAttr):
        return number.value == 0
    return all(_is_zero(part) for part in number.children() if isinstance(part, Attribute))


def _order_error(levels: Sequence[Level]) -> str | None:
    for position, (name, _, properties) in enumerate(levels):
        if name != "singleton":
            continue
        before = levels[position - 1] if position else None
        if before is None or before[0] not in ("compressed", "loose_compressed", "singleton"):
            return "expected compressed or loose_compressed level before singleton level"
        if before[0] == "singleton" and ("soa" in before[2]) != ("soa" in properties):
            return "expected all singleton lvlTypes stored in the same memory layout (SoA vs AoS)."
    is_batch = [level[0] == "batch" for level in levels]
    if is_batch != sorted(is_batch, reverse=True):
        return "Batch lvlType can only be leading levels."
    if any("soa" in properties and name != "singleton" for name, _, properties in levels):
        return "SoA is only applicable to singleton lvlTypes."
    return None


def _inverse_of_blocks(mapping: AffineMap) -> AffineMap | None:
    """The inverse of a map that cuts some dimensions into `d floordiv n` and then `d mod n`."""
    whole: dict[AffineExpr, AffineExpr] = {}
    outer: dict[int, tuple[int, int]] = {}
    joined: dict[int, AffineExpr] = {}
    for level, result in enumerate(mapping.results):
        if result.kind == "dim" and result not in whole:
            whole[result] = dim_expr(level)
            continue
        if result.is_leaf or result.lhs.kind != "dim" or (result.rhs.constant or 0) <= 0:
            return None
        dim, size = result.lhs.value, result.rhs.value
        if result.kind == "floordiv" and dim not in outer:
            outer[dim] = level, size
        elif result.kind == "mod" and dim in outer and outer[dim][1] == size:
            joined[dim] = dim_expr(outer[dim][0]) * size + dim_expr(level)
        else:
            return None
    if not joined or len(joined) != len(outer):
        return None
    results = [*whole.values(), *[joined[dim] for dim in sorted(joined)]]
    return AffineMap(len(mapping.results), 0, results)
