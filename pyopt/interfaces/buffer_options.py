"""The settings of one-shot bufferization, and the buffer types that follow from them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from pyopt.ir import (
    DYNAMIC,
    Attribute,
    BaseMemRefType,
    MemRefType,
    Operation,
    RankedTensorType,
    ShapedType,
    StridedLayoutAttr,
    TensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
)
from pyopt.opdef.models import dialects_of

INFERRED: Final = "infer-layout-map"
IDENTITY: Final = "identity-layout-map"
FULLY_DYNAMIC: Final = "fully-dynamic-layout-map"


def tensor_like(shaped: ShapedType) -> TensorType:
    element = shaped.element_type
    return (
        RankedTensorType(shaped.shape, element) if shaped.has_rank else UnrankedTensorType(element)
    )


def buffer_like(
    shaped: ShapedType, space: Attribute | None, layout: Attribute | None = None
) -> BaseMemRefType:
    if not shaped.has_rank:
        return UnrankedMemRefType(shaped.element_type, space)
    return MemRefType(shaped.shape, shaped.element_type, layout, space)


def any_buffer_like(shaped: ShapedType, space: Attribute | None) -> BaseMemRefType:
    """The type that every strided buffer of this shape can be cast to."""
    strides = [DYNAMIC] * (shaped.rank if shaped.has_rank else 0)
    return buffer_like(shaped, space, StridedLayoutAttr(strides, DYNAMIC))


class Options(NamedTuple):
    """`--one-shot-bufferize` describes each."""

    allow_return_allocs_from_loops: bool = False
    allow_unknown_ops: bool = False
    analysis_fuzzer_seed: int = 0
    analysis_heuristic: str = "bottom-up"
    buffer_alignment: int = 64
    bufferize_function_boundaries: bool = False
    check_parallel_regions: bool = True
    copy_before_write: bool = False
    dialect_filter: Sequence[str] = ()
    dump_alias_sets: bool = False
    function_boundary_type_conversion: str = INFERRED
    must_infer_memory_space: bool = False
    no_analysis_func_filter: Sequence[str] = ()
    print_conflicts: bool = False
    test_analysis_only: bool = False
    unknown_type_conversion: str = FULLY_DYNAMIC
    use_encoding_for_memory_space: bool = False
    memcpy_op: str = "memref.copy"

    def allows(self, op: Operation) -> bool:
        dialects = dialects_of(type(op))
        if "func" in dialects and not self.bufferize_function_boundaries:
            return False
        return not self.dialect_filter or not dialects.isdisjoint(self.dialect_filter)

    def default_space(self, op: Operation, tensor: TensorType) -> Attribute | None:
        """The memory space of a tensor of `op` that nothing else gives one."""
        by_encoding = self.use_encoding_for_memory_space
        if self.must_infer_memory_space or (by_encoding and not tensor.has_rank):
            raise op.plain_error("could not infer memory space")
        return tensor.encoding if by_encoding else None

    def unknown_type(self, tensor: TensorType, space: Attribute | None) -> BaseMemRefType:
        """For a buffer of whose layout nothing is known."""
        is_plain = self.unknown_type_conversion == IDENTITY
        return (buffer_like if is_plain else any_buffer_like)(tensor, space)

    def boundary_type(self, tensor: TensorType) -> BaseMemRefType:
        """For an argument or a result of a function."""
        space = tensor.encoding if self.use_encoding_for_memory_space else None
        is_plain = self.function_boundary_type_conversion == IDENTITY
        return (buffer_like if is_plain else any_buffer_like)(tensor, space)
