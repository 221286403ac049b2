"""Ops that bufferize the payload, or prepare it for that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, VALUES, AnyOpType, AnyValueType, ops_named
from pyopt.ir import I32, Type
from pyopt.opdef import SameType, attribute, flag, integer_enum, operand, optional_attribute, result
from pyopt.opdef.attribute_constraints import ANY_ATTR, BOOL_ATTR, STRING_ATTR

_LAYOUT: Final = integer_enum(
    ("InferLayoutMap", "IdentityLayoutMap", "FullyDynamicLayoutMap"), I32, "option for map layout"
)
_BUFFER_COPIES: Final = ("memref.copy", "linalg.copy")
_TENSOR_COPY: Final = "bufferization.materialize_in_destination"


class OneShotBufferizeOp(RewritingOp, name="transform.bufferization.one_shot_bufferize"):
    """Run `--one-shot-bufferize` on each module or function."""

    function_boundary_type_conversion = optional_attribute(_LAYOUT)
    allow_return_allocs_from_loops = attribute(BOOL_ATTR, default=False)
    allow_unknown_ops = attribute(BOOL_ATTR, default=False)
    bufferize_function_boundaries = attribute(BOOL_ATTR, default=False)
    dump_alias_sets = attribute(BOOL_ATTR, default=False)
    test_analysis_only = attribute(BOOL_ATTR, default=False)
    print_conflicts = attribute(BOOL_ATTR, default=False)
    check_parallel_regions = attribute(BOOL_ATTR, default=True)
    memcpy_op = attribute(STRING_ATTR, default=_BUFFER_COPIES[0])
    transformed = result(OPS)

    syntax = "[?layout{{{function_boundary_type_conversion}}}?] " + giving("transformed")

    def verify_signature(self) -> None:
        if self.memcpy_op not in _BUFFER_COPIES:
            raise self.error("unsupported memcpy op")
        for name in ("print_conflicts", "dump_alias_sets"):
            if getattr(self, name) and not self.test_analysis_only:
                raise self.error(f"'{name}' requires 'test_analysis_only'")


class WithinOp(TransformOp):
    target = operand(OPS)

    syntax = "{target} {attrs} : {target.type}"


class BufferLoopHoistingOp(WithinOp, name="transform.bufferization.buffer_loop_hoisting"):
    """Move the allocations in each op out of their loops."""


class EliminateEmptyTensorsOp(WithinOp, name="transform.bufferization.eliminate_empty_tensors"):
    """Run `--eliminate-empty-tensors` on each op."""


class EliminateEmptyInputsOp(WithinOp, name="transform.structured.eliminate_empty_tensors"):
    """Compute the input of an elementwise op in the output that it does not read."""


class EmptyTensorToAllocTensorOp(
    RewritingOp, name="transform.bufferization.empty_tensor_to_alloc_tensor"
):
    """Give each `tensor.empty` a buffer of its own."""

    target = operand(ops_named("tensor.empty"))
    transformed = result(ops_named("bufferization.alloc_tensor"))

    syntax = giving("transformed")


class BufferizeToAllocationOp(RewritingOp, name="transform.structured.bufferize_to_allocation"):
    """Bufferize each op into a new allocation."""

    memory_space = optional_attribute(ANY_ATTR)
    memcpy_op = attribute(STRING_ATTR, default=_TENSOR_COPY)
    alloc_op = attribute(STRING_ATTR, default="memref.alloc")
    bufferize_destination_only = flag()
    emit_dealloc = flag()
    allocated_buffer = result(VALUES)
    new_ops = result(OPS)

    syntax = "{target} {attrs} : {target.type}"

    def infer_result_types(self) -> Sequence[Type]:
        return [AnyValueType(), AnyOpType()]

    def verify_signature(self) -> None:
        if self.memcpy_op not in (_TENSOR_COPY, *_BUFFER_COPIES):
            raise self.error("unsupported memcpy op")
        if self.alloc_op not in ("memref.alloc", "memref.alloca"):
            raise self.error("unsupported alloc op")


class PromoteTensorOp(TransformOp, name="transform.structured.promote_tensor"):
    """Let each tensor have a buffer of its own, perhaps in another memory space."""

    tensor = operand(VALUES)
    memory_space = optional_attribute(ANY_ATTR)
    promoted = result(VALUES)

    syntax = "[?to {memory_space}?] {tensor} {attrs} : {tensor.type}"
    rules = (SameType(),)


class RewriteInDestinationPassingStyleOp(
    RewritingOp, name="transform.structured.rewrite_in_destination_passing_style"
):
    """Rewrite each `tensor.pad`, `generate` or `from_elements` as updates of an empty tensor."""

    transformed = result(OPS)

    syntax = giving("transformed")
