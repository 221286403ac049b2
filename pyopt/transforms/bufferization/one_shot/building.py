"""The ops that models build through, and the tensors that stand in for buffers meanwhile."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from pyopt.dialects.bufferization.builders import cast_or_copy
from pyopt.dialects.bufferization.ops import AllocTensorOp, ToBufferOp, ToTensorOp
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import GetGlobalOp, GlobalOp
from pyopt.dialects.memref.ops.metadata import CastOp
from pyopt.dialects.tensor.shapes import dynamic_sizes
from pyopt.interfaces.buffer_options import buffer_like
from pyopt.interfaces.bufferization import Buffers, is_tensor
from pyopt.ir import (
    I64,
    Block,
    ElementsAttr,
    IntegerAttr,
    Operation,
    Region,
    Trait,
    Type,
    Value,
    symbol_name,
)
from pyopt.rewrite import Listener, NoMatch, Rewriter
from pyopt.rewrite.tracing import TRACER
from pyopt.transforms.bufferization.one_shot.buffer_types import BufferTypes
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow


def explain_copy(op: Operation, why: Callable[[Callable[[Value], str]], str]) -> None:
    """Tell `--explain`, which gives `why` its way to name a value."""
    if (tracer := TRACER.get()) is not None:
        tracer.attempt("in-place", op, Rewriter(), lambda: NoMatch(why(tracer.name_of)))


class ConstantPool:
    """The constant globals of one symbol table."""

    def __init__(self, table: Operation) -> None:
        self._body = table.regions[0].entry
        self._names = set(map(symbol_name, self._body.ops))
        self._suffixes = count()
        self._globals = {
            (op.initial_value, op.type, op.alignment or 0): op
            for op in reversed(self._body.ops)
            if isinstance(op, GlobalOp) and op.constant
        }

    def global_for(
        self, rewriter: Rewriter, elements: ElementsAttr, type_: Any, alignment: int
    ) -> GlobalOp:
        key = elements, type_, alignment
        if key not in self._globals:
            name = stem = f"__constant_{'x'.join(map(str, type_.shape))}x{type_.element_type}"
            while name in self._names:
                name = f"{stem}_{next(self._suffixes)}"
            self._names.add(name)
            with rewriter.at_start(self._body):
                made = GlobalOp(name, "private", type_, elements, True, alignment or None)
                self._globals[key] = rewriter.insert(made)
        return self._globals[key]


class Builder(Buffers, Listener):
    """`made` lists the new ops. Changes are passed on to `outer`."""

    def __init__(
        self, flow: TensorFlow, outer: Listener, pools: dict[Operation, ConstantPool]
    ) -> None:
        self.rewriter = Rewriter(self)
        self.made: list[Operation] = []
        self._options = flow.options
        self._types = BufferTypes(flow)
        self._outer = outer
        self._pools = pools

    def inserted(self, op: Operation) -> None:
        self.made.append(op)
        self._outer.inserted(op)

    def modified(self, op: Operation) -> None:
        self._outer.modified(op)

    def replaced(self, op: Operation, values: Sequence[Value]) -> None:
        for old, new in zip(op.results, values, strict=False):
            self._types.replace(old, new)
        self._outer.replaced(op, values)

    def erased(self, op: Operation) -> None:
        self._outer.erased(op)

    def of(self, value: Value) -> Value:
        if isinstance(value.op, ToTensorOp):
            return value.op.buffer
        if not is_tensor(value):
            return value
        with self.rewriter.after_value(value):
            self.rewriter.loc = value.loc
            return self.converted(value, self.type_of(value))

    def type_of(self, value: Value) -> Any:
        return self._types.of(value)

    def converted(self, tensor: Value, type_: Type) -> Value:
        return self.rewriter.value(ToBufferOp(tensor, False, type_))

    def tensor_of(self, buffer: Value, type_: Type) -> Value:
        return self.rewriter.value(ToTensorOp.create([buffer], [type_], {}))

    def retype(self, values: Sequence[Value], types: Sequence[Type]) -> None:
        for value, type_ in zip(values, types, strict=True):
            self._types.learn(value, type_)
        super().retype(values, types)

    def cast(self, buffer: Value, type_: Type) -> Value:
        return buffer if buffer.type is type_ else self.rewriter.value(CastOp(buffer, type_))

    def cast_or_copy(self, user: Operation, buffer: Value, type_: Any) -> Value | None:
        if buffer.type is type_:
            return buffer

        def copy(source: Value, target: Value) -> None:
            explain_copy(user, lambda _: f"a '{source.type}' is copied: it may not fit '{type_}'")
            self.copy(source, target)

        return cast_or_copy(self.rewriter, buffer, type_, self._options.buffer_alignment, copy)

    def uncast(self, buffer: Value) -> Value:
        return buffer.op.source if isinstance(buffer.op, CastOp) else buffer

    def copy(self, source: Value, target: Value) -> None:
        if self._options.memcpy_op == CopyOp.name:
            self.rewriter.insert(CopyOp(source, target))
        else:
            from pyopt.dialects.linalg.builders import named_op

            self.rewriter.insert(named_op(self._options.memcpy_op, [source], [target]))

    def constant(self, elements: ElementsAttr, user: Operation) -> Value:
        table = next((op for op in user.ancestors() if op.traits & Trait.SYMBOL_TABLE), None)
        if table is None:
            raise user.error("needs a symbol table around it to hold a global")
        if table not in self._pools:
            self._pools[table] = ConstantPool(table)
        type_ = buffer_like(elements.type, self._options.default_space(user, user.results[0].type))
        alignment = self._options.buffer_alignment
        symbol = self._pools[table].global_for(self.rewriter, elements, type_, alignment).sym_name
        return self.rewriter.value(GetGlobalOp(symbol, type_))

    def new_tensor(self, like: Value) -> Value:
        sizes = dynamic_sizes(self.rewriter, like)
        space = self.type_of(like).memory_space
        has_other_default = self._options.must_infer_memory_space or (
            self._options.use_encoding_for_memory_space and like.type.encoding
        )
        if space is None and has_other_default:
            space = IntegerAttr(0, I64)
        return self.rewriter.value(AllocTensorOp(sizes, None, None, space, like.type))

    def copied_tensor(self, user: Operation, tensor: Value, why: str) -> Value:
        if not tensor.type.has_rank:
            raise user.plain_error("copying of unranked tensors is not implemented")
        if why:
            explain_copy(user, lambda name_of: f"{name_of(tensor)} is copied: {why}")
        return self.rewriter.value(AllocTensorOp((), tensor, None, None, tensor.type))

    def generated_tensor(self, dest: Value, element: Value | Block) -> Value:
        from pyopt.dialects.linalg.ops.primitives import MapOp
        from pyopt.dialects.linalg.ops.structured import YieldOp
        from pyopt.transforms.tensor.destination_style import move_element_body

        block = Block([dest.type.element_type])
        filled = self.rewriter.value(MapOp((), dest, [dest.type], Region(block)))
        if isinstance(element, Block):
            move_element_body(self.rewriter, element, block)
        else:
            with self.rewriter.at_end(block):
                self.rewriter.insert(YieldOp([element]))
        return filled
