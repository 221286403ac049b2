"""The bufferization of functions and calls."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from pyopt.dialects.func.ops import CallOp, FuncOp, ReturnOp
from pyopt.interfaces.block_buffers import BlocksBufferizer
from pyopt.interfaces.buffer_options import buffer_like
from pyopt.interfaces.bufferization import (
    Alias,
    Bufferizable,
    Bufferizer,
    Buffers,
    FunctionBufferizer,
    Summary,
    is_tensor,
    tensor_positions,
)
from pyopt.ir import (
    I64,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FunctionType,
    IntegerAttr,
    StringAttr,
    TensorType,
    Type,
    Value,
    bool_attr,
)
from pyopt.opdef.models import implements

_ACCESS: Final = "bufferization.access"
_LAYOUT: Final = "bufferization.buffer_layout"
_WRITABLE: Final = "bufferization.writable"


def _tensors_among(types: Sequence[Type]) -> list[int]:
    return [at for at, type_ in enumerate(types) if isinstance(type_, TensorType)]


@implements(Bufferizable, FuncOp)
class FuncBufferizer(BlocksBufferizer[FuncOp], FunctionBufferizer[FuncOp]):
    takes_copies = False

    @property
    def _returns(self) -> list[ReturnOp]:
        return [block.last for block in self.op.body.blocks if isinstance(block.last, ReturnOp)]

    def _hint(self, position: int, key: str) -> Attribute | None:
        hints = self.op.arg_attrs
        return dict(hints[position].entries).get(key) if hints else None

    def _is_parameter(self, value: Value) -> bool:
        return value.op is None and value.parent_block is self.op.body.first

    def parameter_type(self, position: int) -> Type:
        type_ = self.op.function_type.inputs[position]
        if not isinstance(type_, TensorType):
            return type_
        buffer, layout = self.facts.options.boundary_type(type_), self._hint(position, _LAYOUT)
        return buffer if layout is None else buffer_like(type_, buffer.memory_space, layout)

    def result_type(self, position: int) -> Type:
        type_ = self.op.function_type.results[position]
        return self.facts.options.boundary_type(type_) if isinstance(type_, TensorType) else type_

    def is_writable(self, value: Value) -> bool:
        return not (
            self._is_parameter(value) and self._hint(value.index, _WRITABLE) is bool_attr(False)
        )

    def type_sources(self, value: Value) -> Sequence[Value]:
        return () if self._is_parameter(value) else super().type_sources(value)

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> Any:
        if self._is_parameter(value):
            return self.parameter_type(value.index)
        return super().buffer_type(value, sources)

    @property
    def has_tensors(self) -> bool:
        signature = self.op.function_type
        return bool(_tensors_among([*signature.inputs, *signature.results])) or super().has_tensors

    def check_before_analysis(self) -> None:
        if not self.op.is_declaration and not self._returns:
            raise self.op.plain_error("cannot bufferize func.func without func.return")

    def _access(self, position: int) -> str:
        if isinstance(stated := self._hint(position, _ACCESS), StringAttr):
            return stated.value
        if self.op.is_declaration:
            return "read-write"
        value = self.op.body.entry.arguments[position]
        kinds = {"read": self.facts.is_read(value), "write": self.facts.is_written(value)}
        return "-".join(kind for kind, holds in kinds.items() if holds) or "none"

    def summarize(self) -> Summary:
        signature = self.op.function_type
        results = _tensors_among(signature.results)
        accesses = {at: self._access(at) for at in _tensors_among(signature.inputs)}
        summary = Summary(
            {at for at, access in accesses.items() if "read" in access},
            {at for at, access in accesses.items() if "write" in access},
            {at: results if self.op.is_declaration else [] for at in accesses},
            {},
            set(),
            set(),
        )
        if not self.op.is_declaration:
            self._summarize_results(summary, results)
        if self.facts.options.test_analysis_only and accesses:
            hints = self.op.arg_attrs or [DictionaryAttr({})] * len(signature.inputs)
            self.op.arg_attrs = [
                DictionaryAttr({**dict(old.entries), _ACCESS: StringAttr(accesses[at])})
                if at in accesses
                else old
                for at, old in enumerate(hints)
            ]
        return summary

    def _is_read_only(self, group: Sequence[Value]) -> bool:
        """A caller knows for itself whether it may write to what it passed."""
        return any(self.facts.is_read_only(v) and not self._is_parameter(v) for v in group)

    def _summarize_results(self, summary: Summary, results: Sequence[int]) -> None:
        facts, equivalents = self.facts, []
        for exit_ in self._returns:
            groups = {at: facts.sharers(exit_.operands[at]) for at in results}
            firsts: dict[int, int] = {}
            same = [-1] * len(exit_.operands)
            for at, group in groups.items():
                given = sorted(filter(self._is_parameter, group), key=lambda value: value.index)
                for parameter in reversed(given):
                    if at not in summary.aliases[parameter.index]:
                        summary.aliases[parameter.index].append(at)
                    if facts.are_equivalent(parameter, exit_.operands[at]):
                        same[at] = parameter.index
                if (first := firsts.setdefault(id(group), at)) != at:
                    summary.twins.add((first, at))
                if self._is_read_only(group):
                    summary.read_only.add(at)
            equivalents.append(same)
            if facts.options.test_analysis_only and max(same, default=-1) >= 0:
                marks = ArrayAttr([IntegerAttr(at, I64) for at in same])
                exit_.attributes["__equivalent_func_args__"] = marks
        for at, column in enumerate(zip(*equivalents, strict=True)):
            if len(set(column)) == 1 and column[0] >= 0:
                summary.equivalents[at] = column[0]

    def add_copies(self, buffers: Buffers) -> None:
        """Without a summary, a caller takes each result for a buffer that it may write to."""
        if self.op in self.facts.summaries or self.facts.options.copy_before_write:
            return
        for exit_ in self._returns:
            seen: set[int] = set()
            for at in tensor_positions(exit_):
                group = self.facts.sharers(value := exit_.operands[at])
                if id(group) in seen or self._is_read_only(group):
                    with buffers.rewriter.before(exit_):
                        copy = buffers.copied_tensor(exit_, value, "a caller may write to it")
                    buffers.rewriter.set_operand(exit_, at, copy)
                seen.add(id(group))

    def _set_signature(self, buffers: Buffers, results: Sequence[Type]) -> None:
        inputs = map(self.parameter_type, range(len(self.op.function_type.inputs)))
        with buffers.rewriter.modifying(self.op):
            self.op.function_type = FunctionType(list(inputs), results)

    def bufferize(self, buffers: Buffers) -> None:
        results = list(map(self.result_type, range(len(self.op.function_type.results))))
        self.bufferize_blocks(buffers)
        for exit_ in self._returns:
            buffers.rewriter.before(exit_)
            pairs = zip(exit_.operands, results, strict=True)
            values = [buffers.converted(v, type_) if is_tensor(v) else v for v, type_ in pairs]
            buffers.rewriter.set_operands(exit_, values)
        self._set_signature(buffers, results)

    def refine_results(self, buffers: Buffers) -> None:
        results, exits = list(self.op.function_type.results), self._returns
        for at, column in enumerate(zip(*[exit_.operands for exit_ in exits], strict=True)):
            sources = list(map(buffers.uncast, column))
            if len({source.type for source in sources}) == 1:
                results[at] = sources[0].type
                for exit_, source in zip(exits, sources, strict=True):
                    buffers.rewriter.set_operand(exit_, at, source)
        self._set_signature(buffers, results)

    def drop_hints(self) -> None:
        kept = [
            DictionaryAttr({k: v for k, v in hints.entries if k not in (_LAYOUT, _WRITABLE)})
            for hints in self.op.arg_attrs or ()
        ]
        if not self.op.is_declaration:
            self.op.arg_attrs = kept if any(hints.entries for hints in kept) else None


@implements(Bufferizable, ReturnOp)
class ReturnBufferizer(Bufferizer[ReturnOp]):
    def bufferize(self, buffers: Buffers) -> None:
        """Its function does that."""


@implements(Bufferizable, CallOp)
class CallBufferizer(Bufferizer[CallOp]):
    """Without a summary of the callee, as in a recursion, it assumes the worst."""

    reads_back = True

    @property
    def _callee(self) -> FuncBufferizer:
        function = self.facts.symbols.lookup(self.op, self.op.callee)
        assert isinstance(function, FuncOp)
        return FuncBufferizer(function, self.facts)

    @property
    def _summary(self) -> Summary | None:
        return self.facts.summaries.get(self._callee.op)

    def reads(self, position: int) -> bool:
        return (summary := self._summary) is None or position in summary.read

    def writes(self, position: int) -> bool:
        return (summary := self._summary) is None or position in summary.written

    def aliases(self, position: int) -> Sequence[Alias]:
        op, summary = self.op, self._summary
        shared = _tensors_among(op.result_types) if summary is None else summary.aliases[position]
        is_sure = bool(summary and len(shared) == 1 and shared[0] in summary.equivalents)
        return [Alias(op, position, op.results[at], is_sure, is_sure) for at in shared]

    def twins(self) -> Sequence[tuple[Value, Value]]:
        results, summary = self.op.results, self._summary
        return [(results[a], results[b]) for a, b in sorted(summary.twins)] if summary else ()

    def is_writable(self, value: Value) -> bool:
        return (summary := self._summary) is None or value.index not in summary.read_only

    def type_sources(self, value: Value) -> Sequence[Value]:
        return ()

    def buffer_type(self, value: Value, sources: Sequence[Any]) -> Any:
        return self._callee.result_type(value.index)

    def bufferize(self, buffers: Buffers) -> None:
        op, callee, operands = self.op, self._callee, []
        for position, value in enumerate(op.operands):
            buffer, type_ = buffers.of(value), callee.parameter_type(position)
            if (fitted := buffers.cast_or_copy(op, buffer, type_)) is None:
                raise op.error(f"cannot pass a '{buffer.type}' as a '{type_}'")
            operands.append(fitted)
        buffers.replace(op, op.rebuilt(operands, map(callee.result_type, range(len(op.results)))))
