"""The ops that stand between tensors and the buffers that hold them."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.bufferization.attributes import verify_argument_attribute, verify_op_attribute
from pyopt.interfaces.shapes import verify_size_count
from pyopt.ir import (
    I1,
    BaseMemRefType,
    DestinationStyle,
    Effect,
    Operation,
    ShapedType,
    TensorType,
    Trait,
    Type,
    Value,
    sizes_agree,
)
from pyopt.opdef import (
    Op,
    dialect_named,
    flag,
    operand,
    optional_attribute,
    optional_operand,
    optional_result,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import ANY_ATTR
from pyopt.opdef.layout import Layout
from pyopt.opdef.rules import KnownTypes, TypeRule
from pyopt.opdef.type_constraints import ANY_MEMREF, BOOL, INDEX, SHAPED, TENSOR
from pyopt.support.diagnostics import PyoptError

dialect_named("bufferization").verify_op_attribute = verify_op_attribute
dialect_named("bufferization").verify_argument_attribute = verify_argument_attribute

_TENSOR_LIKE = TENSOR.where("TensorLikeType instance", lambda _: True)
_BUFFER_LIKE = ANY_MEMREF.where("BufferLikeType instance", lambda _: True)


class _CopyHasResultType(TypeRule):
    def infer(self, known: KnownTypes, layout: Layout) -> None:
        if "result" in known:
            known.setdefault("copy", known["result"])

    def verify(self, op: Op) -> None:
        assert isinstance(op, AllocTensorOp)
        if op.copy is not None and op.dynamic_sizes:
            raise op.plain_error("dynamic sizes not needed when copying a tensor")
        if op.copy is not None and op.copy.type is not op.result.type:
            raise op.plain_error("expected that `copy` and return type match")


class AllocTensorOp(Op, name="bufferization.alloc_tensor"):
    """A tensor that will get a buffer of its own."""

    dynamic_sizes = variadic_operand(INDEX)
    copy = optional_operand(TENSOR)
    size_hint = optional_operand(INDEX)
    memory_space = optional_attribute(ANY_ATTR)
    result = result(TENSOR)

    syntax = "({dynamic_sizes}) [?copy({copy})?] [?size_hint={size_hint}?] {attrs} : {result.type}"
    rules = (_CopyHasResultType(),)

    def verify_signature(self) -> None:
        if self.copy is None and self.result.type.has_rank:
            verify_size_count(self, self.dynamic_sizes)


class CloneOp(Op, name="bufferization.clone"):
    """A buffer with the same contents as another."""

    input = operand(ANY_MEMREF, "read")
    output = result(ANY_MEMREF, "write", "allocate")

    syntax = "{input} {attrs} : {input.type} to {output.type}"


class MaterializeInDestinationOp(
    Op, DestinationStyle, name="bufferization.materialize_in_destination"
):
    """Copy a tensor into the buffer of a destination."""

    source = operand(TENSOR)
    dest = operand(SHAPED)
    restrict = flag()
    writable = flag()
    result = optional_result(TENSOR)

    syntax = "{source} in {restrict} {writable} {dest} {attrs} : {signature(source, dest, result)}"

    @property
    def dps_init_positions(self) -> range:
        return range(1, 2)

    def own_effects(self) -> Sequence[Effect]:
        return (Effect("write", self.dest),) if isinstance(self.dest.type, BaseMemRefType) else ()

    def infer_result_types(self) -> Sequence[Type]:
        return [self.dest.type] if isinstance(self.dest.type, TensorType) else []

    def verify_signature(self) -> None:
        source, dest = self.source.type, self.dest.type
        if source.element_type is not dest.element_type:
            raise self.error("failed to verify that all of {source, dest} have same element type")
        if problem := self._destination_error(dest):
            raise self.error(problem)
        if source.has_rank != dest.has_rank:
            raise self.error("source/destination shapes are incompatible")
        if source.has_rank and source.rank != dest.rank:
            raise self.error("rank mismatch between source and destination shape")
        if source.has_rank and not sizes_agree(source.shape, dest.shape):
            raise self.error("source/destination shapes are incompatible")

    def _destination_error(self, dest: ShapedType) -> str | None:
        is_buffer = isinstance(dest, BaseMemRefType)
        if not is_buffer and not isinstance(dest, TensorType):
            return "'dest' must be a tensor or a memref"
        if is_buffer and self.results:
            return "memref 'dest' implies zero results"
        if not is_buffer and self.result_types != [dest]:
            if self.results:
                return "result and 'dest' types must match"
            return "tensor 'dest' implies exactly one tensor result"
        if self.restrict and not is_buffer:
            return "'restrict' is valid only for memref destinations"
        if self.writable != is_buffer:
            return "'writable' must be specified if and only if the destination is of memref type"
        return None


class DeallocTensorOp(Op, name="bufferization.dealloc_tensor"):
    """Free the buffer that a tensor will have."""

    tensor = operand(TENSOR)

    syntax = "{tensor} {attrs} : {tensor.type}"


class BoundaryOp(Op):
    """Goes from a tensor to a buffer, or back."""

    def verify_signature(self) -> None:
        source, target = self.operands[0].type, self.results[0].type
        if getattr(source, "shape", None) != getattr(target, "shape", None):
            problem = "shapes do not match"
        elif source.scalar is not target.scalar:
            problem = "element types do not match"
        else:
            return
        summary = self.error("failed to verify that specified tensor and buffer types match")
        raise PyoptError(self.diagnostic("error", problem), *summary.diagnostics)


class ToTensorOp(BoundaryOp, name="bufferization.to_tensor"):
    """The contents of a buffer as a tensor."""

    buffer = operand(_BUFFER_LIKE, "read")
    restrict = flag()
    writable = flag()
    result = result(_TENSOR_LIKE)

    syntax = "{buffer} {restrict} {writable} {attrs} : {buffer.type} to {result.type}"


def _only_reads(op: Operation, buffer: Value) -> bool:
    """Whether the op neither changes the buffer nor hands it on."""
    effects = op.own_effects()
    if effects is None or op.traits & Trait.TERMINATOR:
        return False
    arguments = [t for region in op.regions for b in region.blocks for t in b.argument_types]
    if any(isinstance(type_, BaseMemRefType) for type_ in (*op.result_types, *arguments)):
        return False
    return all(effect.kind == "read" for effect in effects if effect.value in (None, buffer))


class ToBufferOp(BoundaryOp, name="bufferization.to_buffer", traits=Trait.SPECULATABLE):
    """The buffer that will hold a tensor."""

    tensor = operand(_TENSOR_LIKE)
    read_only = flag()
    buffer = result(_BUFFER_LIKE)

    syntax = "{tensor} {read_only} {attrs} : {tensor.type} to {buffer.type}"

    @property
    def may_be_written(self) -> bool:
        return not self.read_only and not all(
            _only_reads(user, self.buffer) for user in self.buffer.users
        )

    def own_effects(self) -> Sequence[Effect]:
        """A buffer that is written to cannot stand in for another of the same tensor."""
        return (Effect("allocate", self.buffer),) if self.may_be_written else ()


class DeallocOp(Op, name="bufferization.dealloc"):
    """Free each buffer whose condition holds, unless it aliases a retained one."""

    memrefs = variadic_operand(ANY_MEMREF)
    conditions = variadic_operand(BOOL)
    retained = variadic_operand(ANY_MEMREF)
    updated_conditions = variadic_result(BOOL)

    syntax = (
        "[?~({memrefs} : {memrefs.type}) if ({conditions})?] "
        "[?retain ({retained} : {retained.type})?] {attrs}"
    )

    @property
    def freed(self) -> list[tuple[Value, Value]]:
        """Each buffer with its condition."""
        return list(zip(self.memrefs, self.conditions, strict=True))

    def set_freed(self, pairs: Sequence[tuple[Value, Value]]) -> None:
        self.memrefs = [buffer for buffer, _ in pairs]
        self.conditions = [condition for _, condition in pairs]

    def infer_result_types(self) -> Sequence[Type]:
        return [I1] * len(self.retained)

    def verify_signature(self) -> None:
        if len(self.memrefs) != len(self.conditions):
            raise self.error("must have the same number of conditions as memrefs to deallocate")
        if len(self.retained) != len(self.results):
            raise self.error(
                "must have the same number of updated conditions (results) as retained operands"
            )
