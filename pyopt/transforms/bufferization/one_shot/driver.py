"""The steps of one-shot bufferization, and the order of functions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from pyopt.analysis.region_flow import Use
from pyopt.dialects.bufferization.models.bufferization import ToBufferBufferizer
from pyopt.dialects.bufferization.ops import BoundaryOp, ToBufferOp, ToTensorOp
from pyopt.dialects.memref.ops.allocation import AllocOp
from pyopt.interfaces.buffer_options import INFERRED, Options
from pyopt.interfaces.bufferization import (
    FunctionBufferizer,
    is_tensor,
    tensor_positions,
)
from pyopt.interfaces.calls import body_of, call_of
from pyopt.ir import (
    FunctionLike,
    Operation,
    SymbolRefAttr,
    TensorType,
    Trait,
    is_effect_free,
    symbol_name,
)
from pyopt.rewrite import Listener
from pyopt.support.diagnostics import PyoptError
from pyopt.transforms.bufferization.one_shot import reporting
from pyopt.transforms.bufferization.one_shot.building import Builder, ConstantPool
from pyopt.transforms.bufferization.one_shot.copies import insert_copies
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow
from pyopt.transforms.bufferization.one_shot.in_place import InPlaceAnalysis, Obstacle


class OneShot:
    """One run, on all that is inside `root`."""

    def __init__(self, root: Operation, options: Options, listener: Listener | None = None) -> None:
        self.flow = TensorFlow(options)
        self.statistics: Counter[str] = Counter()
        self._root = root
        self._options = options
        self._listener = listener or Listener()
        self._obstacles: dict[Use, Obstacle] = {}
        self._pools: dict[Operation, ConstantPool] = {}
        self._recursive: set[Operation] = set()
        # Each part is analysed, and then bufferized, before the next.
        self._parts = {part: self.flow.ops_with_tensors(part) for part in self._find_parts()}
        for ops in self._parts.values():
            self._check_structure(ops)

    def _find_parts(self) -> list[Operation]:
        if not self._options.bufferize_function_boundaries:
            return [self._root]
        ops = [op for op in self._root.children() if not op.traits & Trait.SYMBOL_TABLE]
        functions = self._callees_first([op for op in ops if body_of(op) is not None])
        return list(dict.fromkeys([*functions, *ops]))

    def _callees_first(self, functions: Sequence[Operation]) -> list[Operation]:
        callers: dict[Operation, list[Operation]] = {function: [] for function in functions}
        waiting = dict.fromkeys(functions, 0)
        for function in functions:
            for callee in dict.fromkeys(map(self._callee_with_tensors, function.walk())):
                if callee in callers:
                    callers[callee].append(function)
                    waiting[function] += 1
        ordered = [function for function in functions if not waiting[function]]
        for function in ordered:  # It grows meanwhile.
            for caller in callers[function]:
                waiting[caller] -= 1
                if not waiting[caller]:
                    ordered.append(caller)
        rest = [function for function in functions if waiting[function]]
        self._recursive = {function for function in rest if callers[function]}
        return ordered + rest

    def _callee_with_tensors(self, op: Operation) -> Operation | None:
        call = call_of(op)
        if call is None or not isinstance(call.target, SymbolRefAttr):
            return None
        callee = self.flow.symbols.lookup(op, call.target)
        if not isinstance(callee, FunctionLike):
            return None
        types = (*callee.signature.inputs, *callee.signature.results)
        return callee if any(isinstance(type_, TensorType) for type_ in types) else None

    def _check_structure(self, ops: Iterable[Operation]) -> None:
        seen: set[Operation] = set()
        for op in ops:
            blocks = [len(region.blocks) for region in op.regions]
            if max(blocks, default=0) > 1 and not self.flow.model(op).takes_many_blocks:
                raise op.error(
                    "op or BufferizableOpInterface implementation does not support unstructured "
                    "control flow, but at least one region has multiple blocks"
                )
            for earlier in [value.op for value in op.operands if value.op and is_tensor(value)]:
                region = earlier.parent_region
                if earlier not in seen and region and region.is_graph:
                    ancestor = earlier.block.ancestor_of(op)
                    if ancestor is not None and not earlier.is_before(ancestor):
                        raise op.error("uses a tensor before the op that defines it")
            seen.add(op)

    def _is_analysed(self, part: Operation) -> bool:
        options = self._options
        is_exempt = symbol_name(part) in options.no_analysis_func_filter
        is_loose = options.bufferize_function_boundaries and body_of(part) is None
        return not (options.copy_before_write or is_exempt or is_loose)

    def analyse(self) -> None:
        flow, options = self.flow, self._options
        parts = {part: ops for part, ops in self._parts.items() if self._is_analysed(part)}
        for op in [op for ops in parts.values() for op in ops]:
            for position in filter(flow.model(op).must_be_in_place, tensor_positions(op)):
                flow.use_in_place(op, position)
        for part, ops in parts.items():
            analysis = InPlaceAnalysis(part, ops, flow)
            analysis.run()
            self._obstacles |= analysis.obstacles
            self._check_analysis(ops)
            if options.test_analysis_only:
                reporting.mark_operands(ops, flow)
            if options.dump_alias_sets:
                reporting.mark_alias_sets(part, ops, flow)
            model = flow.model(part)
            if isinstance(model, FunctionBufferizer) and part not in self._recursive:
                flow.summaries[part] = model.summarize()
        if options.print_conflicts:
            reporting.mark_obstacles(list(self._obstacles.values()))
        self.statistics["num-tensor-in-place"] = len(flow.in_place)
        self.statistics["num-tensor-out-of-place"] = len(self._obstacles)

    def _check_analysis(self, ops: Iterable[Operation]) -> None:
        problems = []
        for op in ops:
            try:
                self.flow.model(op).check_analysis()
            except PyoptError as error:
                problems += error.diagnostics
        if problems:
            raise PyoptError(*problems)

    def run(self) -> None:
        self.analyse()
        if self._options.test_analysis_only:
            return
        for part, ops in self._parts.items():
            obstacles = self._obstacles if self._is_analysed(part) else None
            insert_copies(ops, self.flow, self._builder(), obstacles)
        for part in self._parts:
            builder, model = self._builder(), self.flow.model(part)
            self._rewrite(part, builder)
            if isinstance(model, FunctionBufferizer):
                is_inferred = self._options.function_boundary_type_conversion == INFERRED
                if is_inferred and part not in self._recursive:
                    model.refine_results(builder)
        for part in self._parts:
            if isinstance(model := self.flow.model(part), FunctionBufferizer):
                model.drop_hints()

    def _builder(self) -> Builder:
        return Builder(self.flow, self._listener, self._pools)

    def _rewrite(self, part: Operation, builder: Builder) -> None:
        flow, rewriter = self.flow, builder.rewriter
        given = flow.ops_with_tensors(part)
        for ops in (given, builder.made):
            for op in ops:  # `made` grows meanwhile.
                is_glue = ops is not given and isinstance(op, BoundaryOp)
                if not is_glue and self._is_unfinished(op):
                    self._bufferize(op, builder)
        ops = [*given, *builder.made]
        for op in ops:
            if isinstance(op, ToBufferOp) and op.parent is not None:
                rewriter.before(op)
                ToBufferBufferizer(op, flow).bufferize(builder)
        for op in ops:
            if isinstance(op, ToTensorOp) and op.parent is not None and not op.is_used:
                rewriter.erase(op)
        self.statistics["num-buffer-alloc"] += sum(isinstance(op, AllocOp) for op in builder.made)
        if not self._options.allow_unknown_ops:
            self._refuse_leftovers(ops)

    def _refuse_leftovers(self, ops: Iterable[Operation]) -> None:
        for op in filter(self._is_unfinished, ops):
            if not isinstance(op, BoundaryOp) and (op.is_used or not is_effect_free(op)):
                remedy = "allow-unknown-ops leaves it on tensors"
                if op.traits & Trait.ELEMENTWISE:
                    remedy = "run --convert-elementwise-to-linalg first"
                advice = f"'{op.name}' has no form on buffers; {remedy}"
                raise op.plain_error("op was not bufferized").hint(advice)

    def _is_unfinished(self, op: Operation) -> bool:
        is_alive = op.parent is not None or op is self._root
        return is_alive and self._options.allows(op) and self.flow.model(op).has_tensors

    def _bufferize(self, op: Operation, builder: Builder) -> None:
        if op.parent is not None:
            builder.rewriter.before(op)
        try:
            self.flow.model(op).bufferize(builder)
        except PyoptError as error:
            summary = op.diagnostic("error", "failed to bufferize op")
            raise PyoptError(*error.diagnostics, summary) from None
