"""The encodings of IREE 3.14, and the resolvers that turn them into layouts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt.ir import (
    DYNAMIC,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    IntegerAttr,
    Type,
)
from pyopt.ir.opaque import OpaqueAttr
from pyopt.ir.types import spell_size
from pyopt.opdef import dialect_named
from pyopt.opdef.attribute_constraints import (
    ARRAY_ATTR,
    DENSE_I64S,
    I64_ATTR,
    TYPE_ATTR,
    instance_of,
    keyword_among,
)
from pyopt.opdef.parametrized import AttrDef, optional_parameter, parameter

dialect_named("iree_encoding").keeps_invalid_text = True

_SIZES = DENSE_I64S.spelled("sizes", lambda sizes, _: f"[{', '.join(map(spell_size, sizes))}]")


class StoredEncoding(AttrDef):
    """An encoding from which IREE can tell how a tensor is stored."""

    dynamic_size_count: ClassVar[int | None] = None  # How many `encoding_dims`, if it is fixed.


def is_stored_encoding(attribute: Attribute | None) -> bool:
    """The back ends' own layouts are kept as text, and taken on trust."""
    return isinstance(attribute, StoredEncoding | OpaqueAttr)


class EncodingAttr(StoredEncoding, name="iree_encoding.encoding"):
    """Which operand of which contraction a tensor is.

    An entry of `user_indexing_maps` is a map, or a list of maps that are applied in turn.
    """

    operand_index = parameter(instance_of(IntegerAttr, "an integer attribute"))
    op_type = parameter(keyword_among("matmul", "scaled_matmul", "conv"))
    element_types = parameter(ARRAY_ATTR)
    original_element_type = optional_parameter(TYPE_ATTR)
    user_indexing_maps = optional_parameter(ARRAY_ATTR)
    iteration_sizes = optional_parameter(_SIZES)

    syntax = "<{struct}>"
    alias = "encoding"

    @property
    def dynamic_size_count(self) -> int:  # type: ignore[override]
        return (self.iteration_sizes or ()).count(DYNAMIC)

    def verify(self) -> None:
        entries, sizes = self.user_indexing_maps, self.iteration_sizes
        if entries is None:
            if sizes is not None:
                raise self.error(
                    "found `iteration_sizes` without any corresponding `user_indexing_maps`"
                )
            return
        if not 0 <= self.operand_index.value < len(entries):
            raise self.error("`operandIndex` exceeds the size of `user_indexing_maps`")
        for at, entry in enumerate(entries):
            chain = entry.elements if isinstance(entry, ArrayAttr) else [entry]
            maps = [link.value for link in chain if isinstance(link, AffineMapAttr)]
            if len(maps) < len(chain):
                raise self.error(
                    f"found a non-composable attribute in `user_indexing_maps` at index: {at}"
                )
            if sizes is not None and maps and maps[0].num_dims != len(sizes):
                raise self.error(
                    f"found an encoding with {len(sizes)} iteration sizes, but expected "
                    f"{maps[0].num_dims} based on the user indexing maps"
                )


class PaddingAttr(StoredEncoding, name="iree_encoding.padding"):
    """How many undefined elements follow each dimension."""

    padding = parameter(_SIZES)

    syntax = "<{padding}>"

    def verify(self) -> None:
        if any(size < 0 and size != DYNAMIC for size in self.padding):
            raise self.error("expected all padding values need to be non-negative or dynamic")


class PackedStorageAttr(StoredEncoding, name="iree_encoding.packed_storage"):
    """Elements of less than a byte, stored back to back."""

    def encoding_error(self, shape: Sequence[int], element_type: Type) -> str | None:
        width = getattr(element_type, "width", 64)
        return (
            f"bit-width of the element type is {width} but packed_storage is currently only "
            "supported for sub-byte types"
            if width >= 8
            else None
        )


class LayoutAttr(StoredEncoding, name="iree_encoding.layout"):
    """The layouts that were resolved, one for each device."""

    layouts = parameter(ARRAY_ATTR)

    syntax = "<{layouts}>"
    alias = "encoding"

    def verify(self) -> None:
        if not self.layouts:
            raise self.error("expected non-empty layouts")
        if not all(map(is_stored_encoding, self.layouts)):
            raise self.error("expected all the layout attributes to implement SerializableAttr")

    def encoding_error(self, shape: Sequence[int], element_type: Type) -> str | None:
        errors = (layout.encoding_error(shape, element_type) for layout in self.layouts)
        return next(filter(None, errors), None)


class IdentityAttr(StoredEncoding, name="iree_encoding.identity"):
    """The plain layout."""


class TestingAttr(StoredEncoding, name="iree_encoding.testing"):
    """An encoding for IREE's tests."""

    layouts = optional_parameter(ARRAY_ATTR)
    original_element_type = optional_parameter(TYPE_ATTR)

    syntax = "<{struct}>"
    alias = "encoding"


class SpecializedAttr(StoredEncoding, name="iree_encoding.specialized"):
    """A resolved layout for IREE's tests."""

    seed = parameter(I64_ATTR)
    type = optional_parameter(TYPE_ATTR)

    syntax = "<{seed}[?, {type}?]>"


class UnknownAttr(AttrDef, name="iree_encoding.unknown"):
    """An encoding that nothing resolves."""

    alias = "encoding"


class IdentityResolverAttr(AttrDef, name="iree_encoding.identity_resolver"):
    """Resolves every encoding to the plain layout."""


class UnsupportedResolverAttr(AttrDef, name="iree_encoding.unsupported_resolver"):
    """Resolves no encoding."""


class SpecializationResolverAttr(AttrDef, name="iree_encoding.specialization_resolver"):
    """Resolves encodings for IREE's tests."""

    seed = parameter(I64_ATTR)

    syntax = "<{seed}>"
