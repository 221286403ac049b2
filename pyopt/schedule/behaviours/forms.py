"""Replacing one linalg or tensor op by others that compute the same."""

from __future__ import annotations

from pyopt.dialects.linalg.bodies import is_elementwise
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import InsertSliceLike
from pyopt.dialects.transform.ops import forms as ops
from pyopt.interfaces.tiling import tiler_for
from pyopt.ir import Operation, Trait, merge_mixed
from pyopt.rewrite import NoMatch
from pyopt.schedule.behaviours.buffers import outermost_of
from pyopt.schedule.behaviours.padding import padding_values
from pyopt.schedule.failures import Results, applied, gave_up, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.sizes import single_sizes
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.transforms.linalg.flattening import flatten
from pyopt.transforms.linalg.img2col import convert_to_img2col
from pyopt.transforms.linalg.named_forms import transpose_factor, transpose_filter
from pyopt.transforms.linalg.padding.loops import pad_loops
from pyopt.transforms.linalg.scalar_loops import lower_to_scalar_loops
from pyopt.transforms.linalg.specialize import specialize
from pyopt.transforms.tensor.insertions import copy_before_inserting
from pyopt.transforms.tensor.loop_independence import make_independent

_UNREPLACEABLE = "it holds the script, is the root, or has another number of results"


@for_each_target(ops.SpecializeOp, accepts=LinalgOp)
def specialize_target(op: Operation, target: LinalgOp, run: Interpreter) -> Operation:
    if not isinstance(target, GenericOp):
        return target
    return applied(op, target, specialize(run.rewriter, target))


@for_each_target(ops.FlattenElementwiseOp, accepts=LinalgOp)
def flatten_target(_op: Operation, target: LinalgOp, run: Interpreter) -> Operation:
    if not is_elementwise(target):
        raise silenceable(target, "only elementwise flattening is supported")
    if isinstance(flat := flatten(run.rewriter, target), NoMatch):
        raise silenceable(target, "attempted to flatten, but failed").hint(flat.reason)
    return flat


@for_each_target(ops.TransposeConv2DOp, accepts=LinalgOp)
def transpose_convolution(op: Operation, target: LinalgOp, run: Interpreter) -> Operation:
    return applied(op, target, transpose_filter(run.rewriter, target))


@for_each_target(ops.TransposeMatmulOp, accepts=LinalgOp)
def transpose_matmul(op: ops.TransposeMatmulOp, target: LinalgOp, run: Interpreter) -> Operation:
    if isinstance(new := transpose_factor(run.rewriter, target, int(op.input == "rhs")), NoMatch):
        raise silenceable(target, "not supported").hint(new.reason)
    return new


@for_each_target(ops.ConvertConv2DToImg2ColOp, accepts=LinalgOp)
def img2col(op: Operation, target: LinalgOp, run: Interpreter) -> list[Operation | None]:
    return applied(op, target, convert_to_img2col(run.rewriter, target))


@for_each_target(ops.InsertSliceToCopyOp)
def insert_slice_to_copy(op: Operation, target: Operation, run: Interpreter) -> Operation:
    if not isinstance(target, InsertSliceLike):
        raise refused(op, "only InsertSliceOp and ParallelInsertSliceOp ops are supported", target)
    return copy_before_inserting(run.rewriter, target)


@for_each_target(ops.MakeLoopIndependentOp)
def fix_size(
    op: ops.MakeLoopIndependentOp, target: Operation, run: Interpreter
) -> Operation | None:
    loop = outermost_of(op, target, op.num_loops)
    if not isinstance(target, EmptyOp | PadOp):
        raise refused(op, "unsupported target op", target)
    if isinstance(new := make_independent(run.rewriter, target, loop), NoMatch):
        raise refused(op, "could not make target op loop-independent", target, new.reason)
    return new.op


@behaviour(ops.ConvertToLoopsOp)
def convert_to_loops(op: ops.ConvertToLoopsOp, run: Interpreter) -> Results:
    loops: list[Operation] = []
    for target in run.ops(op.target):
        if tiler_for(target) is None:
            error = silenceable(op, "expected the payload to implement TilingInterface")
            raise error.note("payload op", target.loc.position())
        if isinstance(nest := lower_to_scalar_loops(run.rewriter, target), NoMatch):
            raise gave_up(op, target, nest.reason)
        loops += nest
    return [loops]


@behaviour(ops.PadTilingInterfaceOp)
def pad_to_extents(op: ops.PadTilingInterfaceOp, run: Interpreter) -> Results:
    sizes = single_sizes(op, merge_mixed(op.static_padding_sizes, op.padding_sizes), run)
    padded: list[Operation] = []
    pads: list[Operation] = []
    for target in run.ops(op.target):
        if tiler_for(target) is None:
            raise refused(op, "expected TilingInterface target", target)
        if not isinstance(target, LinalgOp):
            raise refused(op, "only IndexingMapOpInterface ops supported atm", target)
        values = padding_values(op, op.padding_values, target)
        outcome = pad_loops(run.rewriter, target, sizes, op.pad_to_multiple_of, values)
        if isinstance(outcome, NoMatch):
            raise refused(op, "failed to pad op", target, outcome.reason)
        padded.append(outcome[0])
        pads += outcome[1]
    return [padded, pads]


@behaviour(ops.ReplaceOp)
def replace(op: ops.ReplaceOp, run: Interpreter) -> Results:
    (model,), copies = op.body.entry.ops, []
    targets = [target for target in run.ops(op.target) if not op.contains(target)]
    for target in targets:
        if target.operands:
            raise op.plain_error("expected target without operands")
        if target.regions and not target.traits & Trait.ISOLATED:
            raise op.plain_error("expected target that is isolated from above")
        if (
            target.parent is None
            or target.contains(op)
            or len(target.results) != len(model.results)
        ):
            raise refused(op, "cannot replace the target", target, _UNREPLACEABLE)
    for target in targets:
        if target.parent is not None:
            with run.rewriter.before(target):
                copies.append(model.clone())
                run.rewriter.replace(target, copies[-1])
    return [copies]
