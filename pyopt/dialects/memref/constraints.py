"""The constraints and checks that several memref ops share."""

from __future__ import annotations

from pyopt.ir import BaseMemRefType, Operation
from pyopt.ir.strides import strides_and_offset
from pyopt.opdef.attribute_constraints import I64_ATTR
from pyopt.opdef.type_constraints import MEMREF

ALIGNMENT_ATTR = I64_ATTR.where(
    "{} whose value is positive and whose value is a power of two > 0",
    lambda value: value > 0 and value.bit_count() == 1,
)
STRIDED_MEMREF = MEMREF.where("strided {}", lambda memref: strides_and_offset(memref) is not None)


def verify_same_storage(
    op: Operation, source: BaseMemRefType, result: BaseMemRefType, noun: str
) -> None:
    """Both have one memory space and one element type. `noun` introduces the source."""
    for what, are_same in (
        ("memory spaces", source.memory_space is result.memory_space),
        ("element types", source.element_type is result.element_type),
    ):
        if not are_same:
            raise op.plain_error(
                f"different {what} specified for {noun} '{source}' and result memref type "
                f"'{result}'"
            )
