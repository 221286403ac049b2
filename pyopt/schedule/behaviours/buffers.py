"""Changes to allocations, views and copies of buffers."""

from __future__ import annotations

from pyopt.dialects.gpu.ops import ADDRESS_SPACE, MEMORY_SPACE
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import AllocaOp, AllocOp, DeallocOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.transform.ops import buffers as ops
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import Operation, ShapedType, SymbolTables
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import Results, failed_to_apply, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour, for_each_target, patterns_of
from pyopt.transforms.generic.result_dims import RESULT_DIM_PATTERNS
from pyopt.transforms.linalg.promotion import Promotion, has_size_mismatch, promote
from pyopt.transforms.memref import allocations, view_folding
from pyopt.transforms.memref.dead_stores import erase_dead_stores
from pyopt.transforms.memref.expansion import expand_reshape
from pyopt.transforms.memref.strided_metadata import STRIDED_METADATA_PATTERNS

patterns_of(ops.ApplyAllocToAllocaOp)(
    lambda op: [allocations.stack_allocation_pattern(op.size_limit)]
)
patterns_of(ops.ApplyExpandOpsPatternsOp)(lambda _: [expand_reshape])
patterns_of(ops.ApplyExpandStridedMetadataPatternsOp)(lambda _: STRIDED_METADATA_PATTERNS)
patterns_of(ops.ApplyExtractAddressComputationsPatternsOp)(
    lambda _: [view_folding.access_start_of_view]
)
patterns_of(ops.ApplyFoldMemrefAliasOpsPatternsOp)(lambda _: view_folding.VIEW_FOLDING_PATTERNS)
patterns_of(ops.ApplyResolveRankedShapedTypeResultDimsPatternsOp)(lambda _: RESULT_DIM_PATTERNS)


@for_each_target(ops.PromoteOp, accepts=LinalgOp)
def promote_operands(op: ops.PromoteOp, target: LinalgOp, run: Interpreter) -> Operation:
    positions = range(len(target.operands))
    is_full = [*op.use_full_tile_buffers, *[op.use_full_tiles_by_default] * len(positions)]
    how = Promotion(
        [at for at in positions if at in (op.operands_to_promote or positions)],
        [at for at in positions if is_full[at]],
        op.use_original_subview_size,
        op.use_alloca,
        op.memory_space,
        op.alignment,
    )
    if op.mapping is not None:
        spaces: dict[object, str] = {(MEMORY_SPACE.attr(n),): n for n in ("workgroup", "private")}
        if (space := spaces.get(tuple(op.mapping))) is None:
            raise failed_to_apply(op, target, "the mapping is not one workgroup or private space")
        how = how._replace(full_tiles=(), gpu_space=space, memory_space=ADDRESS_SPACE.attr(space))
    if target.has_buffer_semantics and has_size_mismatch(target, how):
        message = "only some operands get full tiles, so their sizes may mismatch at run time"
        run.context.warn(target, message)
    outcome = promote(run.rewriter, target, how)
    if isinstance(outcome, NoMatch):
        raise failed_to_apply(op, target, outcome.reason)
    return outcome


@for_each_target(ops.LinalgCopyToMemrefOp)
def copy_as_memref(op: Operation, target: Operation, run: Interpreter) -> Operation:
    if target.name != "linalg.copy":
        raise refused(op, "only linalg.copy target ops are supported", target)
    source, dest = target.operand_types
    if target.results:
        problem = "on tensors into a memref.copy"
    elif not isinstance(source, ShapedType):
        problem = "which input has no shape"
    elif source.scalar is not dest.scalar:
        problem = "with different source and destination element types"
    else:
        copy = run.rewriter.insert(CopyOp(*target.operands))
        run.rewriter.erase(target)
        return copy
    raise refused(op, f"cannot transform a linalg.copy {problem}", target)


@behaviour(ops.AllocaToGlobalOp)
def make_globals(op: ops.AllocaToGlobalOp, run: Interpreter) -> Results:
    symbols = SymbolTables()
    uses: list[Operation] = []
    definitions: list[Operation] = []
    for target in run.ops(op.target):
        assert isinstance(target, AllocaOp)
        outcome = allocations.alloca_to_global(run.rewriter, target, symbols)
        if isinstance(outcome, NoMatch):
            raise failed_to_apply(op, target, outcome.reason)
        uses.append(outcome[0])
        definitions.append(outcome[1])
    return [uses, definitions]


@for_each_target(ops.MultiBufferOp, accepts=AllocOp)
def rotate_buffers(op: ops.MultiBufferOp, target: AllocOp, run: Interpreter) -> Operation | None:
    users = [user for user in target.memref.users if not isinstance(user, DeallocOp)]
    if not all(user.enclosing(LoopLike) for user in users):
        return None
    outcome = allocations.multibuffer(run.rewriter, target, op.factor, op.skip_analysis)
    if isinstance(outcome, NoMatch):
        raise silenceable(target, "op failed to multibuffer").hint(outcome.reason)
    return outcome


@for_each_target(ops.EraseDeadAllocAndStoresOp)
def erase_stores(_op: Operation, target: Operation, run: Interpreter) -> None:
    erase_dead_stores(run.rewriter, target)


def outermost_of(op: Operation, target: Operation, count: int) -> Operation:
    """The last of the `count` innermost `scf.for` loops around the target."""
    loops = [loop for loop in target.ancestors() if isinstance(loop, ForOp)]
    if len(loops) < count:
        raise refused(op, f"could not find {len(loops)}-th enclosing loop", target)
    return loops[count - 1] if count > 0 else target


@for_each_target(ops.MakeLoopIndependentOp)
def fix_size(op: ops.MakeLoopIndependentOp, target: Operation, run: Interpreter) -> Operation:
    loop = outermost_of(op, target, op.num_loops)
    if not isinstance(target, AllocaOp):
        raise refused(op, "unsupported target op", target)
    outcome = allocations.make_independent(run.rewriter, target, loop)
    if isinstance(outcome, NoMatch):
        raise refused(op, "could not make target op loop-independent", target, outcome.reason)
    return outcome
