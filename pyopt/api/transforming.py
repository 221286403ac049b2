"""Passes, patterns, tiling, padding and execution. Each imports what it needs when it is called."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from pyopt.interfaces.execution import DEFAULT_VSCALE
from pyopt.ir import Context, Mixed, Operation
from pyopt.passes.base import Pass
from pyopt.passes.flags import parse_passes
from pyopt.passes.manager import PassManager
from pyopt.passes.pipeline import Pipeline
from pyopt.rewrite import NoMatch, Pattern, Rewriter, apply_greedily
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, PyoptError, error_at
from pyopt.support.limits import room_to_nest

if TYPE_CHECKING:
    from pyopt.dialects.linalg.contraction import ContractionDims


def run_passes(root: Operation, *passes: str | Pass) -> list[Diagnostic]:
    """Change `root` in place, and return the warnings and remarks.

    A string is `"cse,inline"`, `"--cse --inline"` or `"builtin.module(cse,inline)"`.
    """
    try:
        pipelines = [
            parse_passes(step) if isinstance(step, str) else Pipeline(steps=[step])
            for step in passes
        ]
    except InvalidValueError as error:
        raise error_at(None, str(error)) from None
    context = Context()
    for pipeline in pipelines:
        PassManager(context).run(pipeline, root)
    if any(diagnostic.severity == "error" for diagnostic in context.diagnostics):
        raise PyoptError(*context.diagnostics)
    return context.diagnostics


def apply_patterns(root: Operation, patterns: Iterable[Pattern], *, fold: bool = True) -> bool:
    """Rewrite inside `root`, and erase unused ops. Returns whether the IR stopped changing."""
    with room_to_nest():
        return apply_greedily(
            root, list(patterns), top_down=True, regions="normal", fold=fold, hoist_constants=fold
        )


def tile(op: Operation, sizes: Sequence[int], *, interchange: Sequence[int] = ()) -> Operation:
    """Replace an op by `scf.for` loops, and return its copy in them. A size of 0 makes no loop."""
    from pyopt.interfaces.tiling import tiler_for
    from pyopt.transforms.loops.tiling import loops

    tiler, rewriter = tiler_for(op), Rewriter()
    if tiler is None or op.parent is None:
        raise op.error("cannot be tiled: it has no loops, or is in no block")
    if len(sizes) > len(tiler.iterator_types):
        raise op.error(f"has {len(tiler.iterator_types)} loops, but got {len(sizes)} tile sizes")
    numbers = [int(size) if isinstance(size, Integral) else size for size in sizes]  # As NumPy's.
    with rewriter.attempt():
        tiling = loops.tile(rewriter, tiler, numbers, interchange)
        if isinstance(tiling, NoMatch):
            raise op.error(f"cannot be tiled: {tiling.reason}")
    rewriter.replace(op, tiling.replacements)
    return tiling.tile.ops[-1]


def pad(op: Operation, multiples: Sequence[int] = ()) -> Operation:
    """Replace a linalg op by one on padded operands, and return that.

    Each loop grows to its static bound; or, given `multiples`, to the next multiple of its own.
    """
    from pyopt.dialects.linalg.ops.structured import LinalgOp
    from pyopt.transforms.linalg.padding import boxes, operands

    if not isinstance(op, LinalgOp) or op.parent is None:
        raise op.error("cannot be padded: it is not a structured linalg op, or is in no block")
    if len(multiples) > op.num_loops or min(multiples, default=1) < 1:
        raise op.error(f"takes at most {op.num_loops} multiples, each of them positive")
    rewriter, maps = Rewriter(), op.indexing_maps

    def box_of(position: int) -> Sequence[Mixed] | NoMatch:
        if not multiples:
            return boxes.bounding_box(op.operands[position])
        by_dim = {
            dim: multiples[expr.dim]
            for dim, expr in enumerate(maps[position].results)
            if expr.dim is not None and expr.dim < len(multiples) and multiples[expr.dim] > 1
        }
        return boxes.rounded_box(rewriter, op.operands[position], by_dim, keep_dynamic=True)

    with rewriter.attempt():
        padding = operands.pad(rewriter, op, lambda _: operands.SAFE_VALUE, box_of)
        if isinstance(padding, NoMatch):
            raise op.error(f"cannot be padded: {padding.reason}")
    rewriter.replace(op, padding.replacements)
    return padding.op


def classify_contraction(op: Operation) -> ContractionDims | None:
    """The batch, M, N and K loops of an op that multiplies and accumulates; otherwise None."""
    from pyopt.dialects.linalg.contraction import infer_contraction_dims, is_contraction
    from pyopt.dialects.linalg.ops.structured import LinalgOp

    return infer_contraction_dims(op) if isinstance(op, LinalgOp) and is_contraction(op) else None


def execute(
    root: Operation,
    function: str,
    arguments: Sequence[object] = (),
    *,
    vscale: int = DEFAULT_VSCALE,
) -> list[Any]:
    """Run a function on numbers and NumPy arrays, and return its results.

    What it prints goes to `sys.stdout`. `vscale` multiplies each scalable size.
    """
    from pyopt.interp import execution

    return execution.execute(root, function, arguments, vscale)
