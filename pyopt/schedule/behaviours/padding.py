"""Padding, and hoisting of pads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.bufferization.ops import MaterializeInDestinationOp
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.transform.ops.padding import HoistPadBuildPackingLoopNestOp, HoistPadOp
from pyopt.dialects.transform.ops.padding import PadOp as TransformPadOp
from pyopt.dialects.ub.ops import POISON
from pyopt.ir import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    ComplexType,
    Context,
    Mixed,
    Operation,
    StringAttr,
    Type,
    Value,
    merge_mixed,
)
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.schedule.failures import Results, failed_to_apply, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.sizes import constant_sizes
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.support.diagnostics import PyoptError
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source
from pyopt.transforms.linalg.padding.boxes import rounded_box
from pyopt.transforms.linalg.padding.hoisting import hoist_pad, pack_tiles
from pyopt.transforms.linalg.padding.operands import SAFE_VALUE, Padding, pad
from pyopt.transforms.linalg.padding.style import PadStyle


def _parsed(text: str, element: Type) -> Attribute | None:
    """A constant in a string, with or without its type."""
    for spelled in (text, f"{text} : {element}"):
        try:
            module = parse_source(
                Source(f"module attributes {{a.b = {spelled}}} {{}}", ""), Context()
            )
        except PyoptError:
            continue
        if _fits(found := module.attributes.get("a.b"), element):
            return found
    return None


def _fits(value: Attribute | None, element: Type) -> bool:
    if isinstance(value, ArrayAttr) and isinstance(element, ComplexType):
        parts = value.elements
        return len(parts) == 2 and all(_fits(part, element.element_type) for part in parts)
    return value is POISON or getattr(value, "type", None) is element


def _padding_value(op: Operation, given: Attribute, element: Type, target: Operation) -> Attribute:
    value = _parsed(given.value, element) if isinstance(given, StringAttr) else given
    if value is not None and _fits(value, element):
        return value
    if not isinstance(given, StringAttr) and not hasattr(given, "type"):
        raise op.error("expects padding values to be typed attributes or poison")
    wanted = "that parses to" if isinstance(given, StringAttr) else "value of type"
    error = op.error(f"expects a padding {wanted} '{element}', got {given}")
    raise error.note("when applied to this op", target.loc.position())


def padding_values(
    op: Operation, listed: Sequence[Attribute], target: Operation
) -> dict[int, Attribute]:
    """The values that a script lists, by the position of their operand."""
    return {
        position: _padding_value(op, given, operand.type.scalar, target)
        for position, (given, operand) in enumerate(zip(listed, target.operands, strict=False))
    }


class _ScriptStyle(PadStyle):
    def box(
        self, rewriter: Rewriter, op: LinalgOp, operand: Value, box: Sequence[Mixed]
    ) -> list[Mixed]:
        """MLIR computes each dynamic size just before the pad, even one that does not change."""
        sizes: list[Mixed] = []
        for dim, size in enumerate(box):
            if isinstance(size, Value) and isinstance(size.op, AffineApplyOp) and not size.users:
                rewriter.move_before(size.op, op)
            sizes.append(tensor.mixed_size(rewriter, operand, dim) if size == DYNAMIC else size)
        return sizes


def _pad_one(
    op: TransformPadOp, target: LinalgOp, multiples: Mapping[int, int], run: Interpreter
) -> Padding:
    values = padding_values(op, op.padding_values, target)
    prescribed: dict[int, list[Mixed]] = {}
    if op.use_prescribed_tensor_shapes and target.has_tensor_semantics:
        with run.rewriter.before(target):
            for position, operand in enumerate(target.operands):
                if operand_shape(operand.type):
                    prescribed[position] = tensor.mixed_sizes(run.rewriter, operand)

    def box_of(position: int) -> list[Mixed] | NoMatch:
        by_dim = {
            dim: multiple
            for loop, multiple in multiples.items()
            for dim, expr in enumerate(target.indexing_maps[position].results)
            if loop in expr.positions("dim")
        }
        operand = target.operands[position]
        return rounded_box(run.rewriter, operand, by_dim, sizes=prescribed.get(position, ()))

    nofold = [position for position, is_set in enumerate(op.nofold_flags) if is_set]
    padding = pad(
        run.rewriter,
        target,
        lambda at: values.get(at, SAFE_VALUE),
        box_of,
        nofold,
        style=_ScriptStyle(),
    )
    if isinstance(padding, NoMatch):
        raise refused(op, "failed to pad op", target, padding.reason)
    return padding


def _copy_back(name: str, source: Value, dest: Value) -> Operation:
    if name == MaterializeInDestinationOp.name:
        return MaterializeInDestinationOp(source, dest, result=dest.type)
    return linalg.named_op(name, [source], [dest])


@behaviour(TransformPadOp)
def pad_operands(op: TransformPadOp, run: Interpreter) -> Results:
    given = merge_mixed(op.static_pad_to_multiple_of, op.pad_to_multiple_of)
    numbers = constant_sizes(op, given, run) or [1] * len(op.padding_dimensions)
    if any(number <= 0 for number in numbers):
        raise silenceable(op, "expects pad_to_multiple_of to contain positive integers")
    if any(list(order) != sorted(order) for order in op.transpose_paddings):
        run.context.warn(op, "transpose_paddings has no effect; use hoist_pad ... transpose by")
    multiples = dict(zip(op.padding_dimensions, numbers, strict=True))
    padded: list[Operation] = []
    pads: list[Operation] = []
    copies: list[Operation] = []
    for target in run.ops(op.target):
        if not isinstance(target, LinalgOp):
            raise refused(op, "expected LinalgOp target", target)
        padding = _pad_one(op, target, multiples, run)
        results = padding.replacements
        if op.copy_back_op != "none":
            with run.rewriter.before(target):
                pairs = zip(results, target.outputs, strict=True)
                made = [run.rewriter.insert(_copy_back(op.copy_back_op, *pair)) for pair in pairs]
            copies += made
            results = [copy.results[0] for copy in made]
        run.rewriter.replace(target, results)
        padded.append(padding.op)
        pads += padding.pads
    return [padded, pads, copies]


@for_each_target(HoistPadOp, accepts=PadOp)
def hoist(op: HoistPadOp, target: PadOp, run: Interpreter) -> list[Operation]:
    hoisted = hoist_pad(run.rewriter, target, op.num_loops, op.transpose)
    if isinstance(hoisted, NoMatch):
        raise failed_to_apply(op, target, hoisted.reason)
    return [hoisted]


@behaviour(HoistPadBuildPackingLoopNestOp)
def build_packing_loop_nest(op: HoistPadBuildPackingLoopNestOp, run: Interpreter) -> Results:
    targets, loops = run.ops(op.target), run.ops(op.loop)
    if len(targets) != 1 or len(loops) != 1:
        raise op.plain_error(
            f"requires exactly one target and one loop handle (got {len(targets)} and {len(loops)})"
        )
    if not isinstance(target := targets[0], PadOp):
        raise op.plain_error("requires exactly 2 non-null handles")
    packing = pack_tiles(run.rewriter, target, loops[0], op.transpose)
    if isinstance(packing, NoMatch):
        raise op.plain_error("could not build packing loop nest").hint(packing.reason)
    outermost = packing.tiles.op if packing.loops else None
    return [[outermost or packing.pad]]
