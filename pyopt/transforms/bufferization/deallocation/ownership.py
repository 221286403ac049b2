"""Ends each block with a `bufferization.dealloc` of the buffers that it owns and does not hand on.

A block owns a buffer if an `i1` says so. That travels beside the buffer through branches and
regions. A function never owns its arguments, and its caller owns its results.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from pyopt.analysis.buffer_flow import frees, is_buffer, is_new_buffer
from pyopt.dialects.affine.ops.control import AffineParallelOp
from pyopt.dialects.arith.ops import AndIOp, SelectOp, XOrIOp
from pyopt.dialects.bufferization.ops import CloneOp, DeallocOp
from pyopt.dialects.cf.jumps import TwoWayJumpOp
from pyopt.dialects.cf.ops import AssertOp
from pyopt.dialects.func.function import FunctionOp
from pyopt.dialects.func.ops import FuncOp
from pyopt.dialects.memref.ops.allocation import AllocaOp
from pyopt.dialects.memref.ops.metadata import ExtractStridedMetadataOp
from pyopt.dialects.memref.ops.views import ReinterpretCastOp
from pyopt.dialects.scf.builders import branch
from pyopt.interfaces.bufferization import values_of
from pyopt.interfaces.calls import call_of
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.views import selected_by
from pyopt.ir import (
    I1,
    Block,
    BranchLike,
    DictionaryAttr,
    FunctionType,
    MemRefType,
    Operation,
    Region,
    StridedLayoutAttr,
    SymbolTables,
    Trait,
    Value,
    same_mixed,
    symbol_visibility,
)
from pyopt.ir.dominance import reverse_post_order
from pyopt.ir.strides import strides_and_offset
from pyopt.rewrite import Rewriter
from pyopt.transforms.bufferization.deallocation.liveness import live_buffers

_MANUAL: Final = "bufferization.manual_deallocation"


def insert_deallocations(root: Operation, has_dynamic_ownership: bool) -> None:
    """With dynamic ownership, a private function returns an `i1` for each buffer that it does."""
    symbols = SymbolTables()
    for op in root.walk():
        if isinstance(op, FuncOp) and not op.is_declaration:
            _Deallocator(op, symbols, has_dynamic_ownership).run()


def _ordered_blocks(region: Region) -> list[Block]:
    """Each comes after those that branch to it, unless there is a cycle."""
    reachable = reverse_post_order(region)
    return list(dict.fromkeys([*reachable, *region.blocks]))


def _has_buffers(op: Operation) -> bool:
    return any(is_buffer(v) for inner in op.walk() for v in (*inner.operands, *values_of(inner)))


def _refusal(op: Operation) -> str | None:
    effects, regions = op.own_effects(), op.regions
    is_unknown = effects is None and not op.traits & Trait.TERMINATOR and call_of(op) is None
    is_unstructured = not isinstance(op, RegionBranch) and len(regions) > (not op.results)
    if isinstance(op, DeallocOp):
        return "No deallocation operations must be present when running this pass!"
    if is_unknown:
        return "ops with unknown memory side effects are not supported"
    if is_unstructured and _has_buffers(op):
        return "All operations with attached regions need to implement the RegionBranchOpInterface."
    if len(op.successors) > 1 and not isinstance(op, TwoWayJumpOp):
        if _has_buffers(op):
            return "Terminators with more than one successor are not supported!"
        return "BranchOpInterface operations with multiple successors are not supported yet"
    if _MANUAL not in op.attributes and any(effect.kind == "free" for effect in effects or ()):
        return "memory free side-effect on MemRef value not supported!"
    return None


class _Deallocator:
    def __init__(self, function: FunctionOp, symbols: SymbolTables, is_dynamic: bool) -> None:
        self._function = function
        self._symbols = symbols
        self._is_dynamic = is_dynamic
        self._live = live_buffers(function)
        self._rewriter = Rewriter()
        # Whether a block owns a buffer. None if that is one of several conditions.
        self._owns: dict[tuple[Value, Block | None], Value | None] = {}
        self._block = function.body.entry
        self._to_free: list[Value] = []

    def run(self) -> None:
        function = self._function
        self._visit_regions(function)
        exits = [b.last for b in function.body.blocks if b.last and not b.last.successors]
        if exits and self._returns_ownership(function):
            results = exits[0].operand_types
            function.function_type = FunctionType(function.function_type.inputs, results)
            if attributes := function.res_attrs:
                added = [DictionaryAttr({})] * (len(results) - len(attributes))
                function.res_attrs = [*attributes, *added]

    def _visit_regions(self, owner: Operation) -> None:
        for region in owner.regions:
            places = {block: at for at, block in enumerate(_ordered_blocks(region))}
            if any(places[to] <= at for block, at in places.items() for to in block.successors):
                raise self._function.plain_error(
                    "Only structured control-flow loops are supported."
                ).hint("free the buffers before --convert-scf-to-cf")
            for block in places:
                for op in block.ops:
                    if op.regions and not op.traits & Trait.SYMBOL:
                        self._visit_regions(op)
                self._visit_block(block)

    def _returns_ownership(self, function: Operation | None) -> bool:
        is_defined = isinstance(function, FunctionOp) and not function.is_declaration
        is_private = function is not None and symbol_visibility(function) == "private"
        return self._is_dynamic and is_defined and is_private

    def _bool(self, holds: bool) -> Value:
        return self._rewriter.constant(int(holds), I1)

    def _bool_at_start(self, holds: bool) -> Value:
        with self._rewriter.at_start(self._block):
            return self._bool(holds)

    def _take(self, buffer: Value, condition: Value | None) -> None:
        self._owns[buffer, self._block] = condition
        self._to_free.append(buffer)

    def _visit_block(self, block: Block) -> None:
        self._block, self._to_free, ops = block, [], block.ops
        if not ops:
            return
        self._rewriter.before(ops[0])
        for buffer in self._live[block]:
            home = buffer.parent_block
            if home is not None and home.parent is block.parent:
                self._take(buffer, self._owns.get((buffer, home)) or self._bool(False))
            else:
                self._owns[buffer, block] = self._bool(False)
        is_first = block is self._function.body.entry
        for argument in [argument for argument in block.arguments if is_buffer(argument)]:
            given = self._bool(False) if is_first else block.add_argument(I1, argument.location)
            self._take(argument, given)
        for op in ops:
            if problem := _refusal(op):
                raise op.plain_error(problem)
            self._rewriter.before(op)
            self._visit(op)

    def _visit(self, op: Operation) -> None:
        results = list(filter(is_buffer, op.results))
        if _MANUAL in op.attributes:
            self._check_manual_frees(op)
        if isinstance(op, AffineParallelOp):
            return  # It reduces only numbers.
        if isinstance(op, RegionBranch):
            self._enter_regions(op, results)
        elif (call := call_of(op)) is not None:
            target = call.target
            callee = None if isinstance(target, Value) else self._symbols.lookup(op, target)
            owned = None if self._returns_ownership(callee) else self._bool(True)
            for result in results:
                self._take(result, owned or _add_result(op))
        elif isinstance(op, TwoWayJumpOp):
            self._leave_by_choice(op)
        elif isinstance(op, BranchLike):
            passed = op.forwarded(0)
            kept = self._free(op.successors[0], passed, self._bases(), self._conditions())
            op.set_forwarded(0, [*passed, *[kept[value] for value in passed if value in kept]])
        elif op.traits & Trait.TERMINATOR:
            self._leave_region(op)
        else:
            for result in results:
                self._note_result(op, result)

    def _check_manual_frees(self, op: Operation) -> None:
        for buffer in op.operands:
            if frees(op, buffer) and (owned := self._owns.get((buffer, self._block))):
                is_free = self._rewriter.value(XOrIOp(owned, self._bool(True)))
                message = "expected that the block does not have ownership"
                self._rewriter.insert(AssertOp(is_free, message))

    def _note_result(self, op: Operation, result: Value) -> None:
        if is_new_buffer(result) and (isinstance(op, AllocaOp) or _MANUAL in op.attributes):
            self._owns[result, self._block] = self._bool_at_start(False)
        elif is_new_buffer(result):
            self._take(result, self._bool_at_start(True))
        else:
            keys = [(value, value.parent_block) for value in op.operands]
            first, *others = [self._owns[k] for k in keys if k in self._owns] or [self._bool(False)]
            is_one = all(first and other and same_mixed(first, other) for other in others)
            self._owns[result, self._block] = first if is_one else None

    def _enter_regions(self, op: RegionBranch, results: Sequence[Value]) -> None:
        """The regions own nothing that is passed to them."""
        entries = [edge for edge in op.edges() if edge.source is op]
        count = sum(map(is_buffer, entries[0].passed)) if entries else 0
        op.set_operands([*op.operands, *[self._bool_at_start(False)] * count])
        if op.segments:
            op.segments = (*op.segments[:-1], op.segments[-1] + count)
        for result in results:
            self._take(result, _add_result(op))

    # Leaving a block.

    def _bases(self) -> list[Value]:
        return [self._base(buffer) for buffer in self._to_free]

    def _base(self, buffer: Value) -> Value:
        """Only the whole of an allocation can be freed."""
        type_, rewriter = buffer.type, self._rewriter
        if type_.has_rank and strides_and_offset(type_) is None:
            return buffer
        if not type_.has_rank:
            point = MemRefType((), type_.element_type, StridedLayoutAttr((), 0), type_.memory_space)
            buffer = rewriter.value(ReinterpretCastOp.of([buffer], ([0], [], []), point))
        return rewriter.value(ExtractStridedMetadataOp(buffer))

    def _conditions(self) -> list[Value]:
        return [owned for buffer in self._to_free if (owned := self._owns[buffer, self._block])]

    def _free(
        self,
        target: Block | None,
        passed: Sequence[Value],
        bases: Sequence[Value],
        conditions: Sequence[Value],
    ) -> dict[Value, Value]:
        """Returns whether each buffer that stays alive is owned."""
        retained = [*filter(is_buffer, passed), *(self._live[target] if target else ())]
        if target is None and not bases and not retained:
            return {}
        results = self._rewriter.insert(DeallocOp(bases, conditions, retained)).results
        kept = dict(zip(reversed(retained), reversed(results), strict=True))
        self._owns.update({(buffer, self._block): owned for buffer, owned in kept.items()})
        return dict(reversed(kept.items()))

    def _leave_by_choice(self, op: TwoWayJumpOp) -> None:
        rewriter, bases, conditions, kept = self._rewriter, self._bases(), self._conditions(), []
        for edge, target in enumerate(op.successors):
            guards = []
            for owned in conditions:
                taken = op.condition
                if edge:
                    taken = rewriter.value(XOrIOp(self._bool(True), taken))
                guards.append(rewriter.value(AndIOp(owned, taken)))
            passed = op.forwarded(edge)
            kept.append(here := self._free(target, passed, bases, guards))
            op.set_forwarded(edge, [*passed, *[here[value] for value in passed if value in here]])
        for buffer in [buffer for buffer in kept[1] if buffer in kept[0]]:
            either = SelectOp(op.condition, kept[0][buffer], kept[1][buffer])
            self._owns[buffer, self._block] = rewriter.value(either)

    def _leave_region(self, op: Operation) -> None:
        hands_over = op.parent_op is self._function and not self._returns_ownership(self._function)
        if hands_over:
            op.set_operands([self._owned(v) if is_buffer(v) else v for v in op.operands])
        passed = list(filter(is_buffer, op.operands))
        if passed and (op.regions or not isinstance(op.parent_op, RegionBranch | FunctionOp)):
            raise op.plain_error("only terminators of structured control flow may hand on a MemRef")
        kept = self._free(None, passed, self._bases(), self._conditions())
        if not hands_over:
            op.set_operands([*op.operands, *[kept[buffer] for buffer in passed]])

    def _owned(self, buffer: Value) -> Value:
        """The buffer if the block owns it, and otherwise a clone."""
        rewriter, block = self._rewriter, self._block
        condition = self._owns.get((buffer, block))
        if buffer.parent_block is block and (choice := selected_by(buffer)):
            first, second = [self._owns.get((value, block)) for value in choice[1:]]
            if first and second:
                condition = rewriter.value(SelectOp(choice[0], first, second))
        if condition is not None and condition.constant_int:
            return buffer
        if condition is None:
            owned = rewriter.value(CloneOp(buffer, buffer.type))
        else:
            (owned,) = branch(
                rewriter,
                condition,
                lambda _: [buffer],
                lambda inside: [inside.value(CloneOp(buffer, buffer.type))],
            )
        self._take(owned, self._bool(True))
        return owned


def _add_result(op: Operation) -> Value:
    op.results.append(Value(I1, op, len(op.results)))
    return op.results[-1]
