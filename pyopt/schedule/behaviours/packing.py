"""The transform ops that pack, and those that lower or simplify packs."""

from __future__ import annotations

from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops.packing import (
    LowerPackOp,
    LowerUnPackOp,
    PackGreedilyOp,
    PackTransposeOp,
)
from pyopt.dialects.transform.ops.packing import PackOp as TransformPackOp
from pyopt.ir import Operation, merge_mixed
from pyopt.rewrite import NoMatch
from pyopt.schedule.failures import Results, SilenceableError, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.sizes import single_sizes
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.syntax import PrintOptions, print_op
from pyopt.transforms.linalg.packing import lowering
from pyopt.transforms.linalg.packing.structured import (
    UnsafePadding,
    pack_loops,
    pack_matmul,
    transpose_packing,
)


def _not_packed(op: Operation, target: Operation, refusal: NoMatch) -> SilenceableError:
    error = silenceable(op, f"not packed: {refusal.reason}")
    error.note("target op", target.loc.position())
    return error


@behaviour(TransformPackOp)
def pack(op: TransformPackOp, run: Interpreter) -> Results:
    targets = run.ops(op.target)
    if not targets:
        return [[]]
    target, listed = targets[0], merge_mixed(op.static_packed_sizes, op.packed_sizes)
    if len(targets) != 1 or not isinstance(target, LinalgOp):
        raise silenceable(op, f"requires target to map to exactly 1 LinalgOp (got {len(targets)})")
    if len(listed) != target.num_loops:
        raise silenceable(
            op,
            "requires number of packed sizes match the number of loops "
            f"({len(listed)} vs {target.num_loops})",
        )
    packed = pack_loops(run.rewriter, target, single_sizes(op, listed, run))
    if isinstance(packed, UnsafePadding):
        raise _not_packed(op, target, packed)
    if isinstance(packed, NoMatch):
        raise op.plain_error("data tiling failed").hint(packed.reason)
    return [[packed]]


@behaviour(PackGreedilyOp)
def pack_greedily(op: PackGreedilyOp, run: Interpreter) -> Results:
    listed = merge_mixed(op.static_matmul_packed_sizes, op.matmul_packed_sizes)
    sizes = single_sizes(op, listed, run)
    multiples, order = op.matmul_padded_sizes_next_multiple_of, op.matmul_inner_dims_order
    results: list[Operation] = []
    for target in run.ops(op.target):
        if isinstance(target, LinalgOp):
            packed = pack_matmul(run.rewriter, target, sizes, multiples, order)
            if isinstance(packed, UnsafePadding):
                raise _not_packed(op, target, packed)
            results.append(target if isinstance(packed, NoMatch) else packed)
    return [results]


def _pack_feeding(op: Operation, relayout: RelayoutOp, compute: LinalgOp) -> PackOp:
    if isinstance(relayout, PackOp):
        if not (relayout.result.has_one_use and compute in relayout.result.users):
            raise silenceable(op, "not a single use by the LinalgOp target")
        return relayout
    if relayout.source.op is not compute:
        raise silenceable(op, "not produced by the LinalgOp target")
    found = compute.init_of(relayout.source).defined_by(PackOp)
    if found is None or not found.result.has_one_use:
        raise silenceable(op, "could not find matching pack op")
    return found


@behaviour(PackTransposeOp)
def pack_transpose(op: PackTransposeOp, run: Interpreter) -> Results:
    relayouts, computes = run.ops(op.target_pack_or_un_pack_op), run.ops(op.target_linalg_op)
    if not relayouts:
        return [[], [], []]
    if len(relayouts) != 1 or len(computes) != 1:
        raise silenceable(
            op,
            "requires target to map to exactly 1 packing op and 1 packed op "
            f"(got {len(relayouts)} and {len(computes)})",
        )
    relayout, compute = relayouts[0], computes[0]
    if not isinstance(relayout, RelayoutOp):
        raise silenceable(op, "requires target to map to a linalg.pack or linalg.unpack")
    if not isinstance(compute, LinalgOp):
        raise silenceable(op, "requires a LinalgOp target")
    feeding = _pack_feeding(op, relayout, compute)
    for name, order, count in (
        ("outer_perm", op.outer_perm, feeding.source.type.rank),
        ("inner_perm", op.inner_perm, len(feeding.inner_dims_pos)),
    ):
        if len(order) not in (0, count):
            text = print_op(relayout, PrintOptions(generic=True, local_scope=True))
            error = silenceable(op, f"invalid {name}: {text}")
            raise error.hint(f"give {count} entries, not {len(order)}")
    new = transpose_packing(run.rewriter, compute, feeding, op.outer_perm, op.inner_perm)
    if isinstance(new, NoMatch):
        raise silenceable(op, f"not transposed: {new.reason}")
    return [[new.op], [new.pack], [new.unpack] if new.unpack else []]


@for_each_target(LowerPackOp, PackOp)
def lower_pack(op: LowerPackOp, target: PackOp, run: Interpreter) -> lowering.LoweredPack:
    lowered = lowering.lower_pack(run.rewriter, target, op.lower_pad_like_with_insert_slice)
    if isinstance(lowered, NoMatch):
        error = silenceable(target, "cannot lower to pad + expand + transpose")
        raise error.note(lowered.reason, target.loc.position())
    return lowered


@for_each_target(LowerUnPackOp, UnPackOp)
def lower_unpack(op: LowerUnPackOp, target: UnPackOp, run: Interpreter) -> lowering.LoweredUnPack:
    return lowering.lower_unpack(run.rewriter, target, op.lower_unpad_like_with_extract_slice)
