"""The passes on affine loops and accesses. Each imports its transform when it runs."""

from __future__ import annotations

from pyopt.ir import Context, FunctionLike, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import Rewriter, apply_greedily
from pyopt.support.diagnostics import InvalidValueError

AREA = "Affine"


def _require_at_least(least: int, name: str, *numbers: float) -> None:
    if any(number < least for number in numbers):
        raise InvalidValueError(f"'{name}' must be at least {least}")


class AffineLoopFusion(Pass, name="affine-loop-fusion"):
    """Fuse affine loop nests that write and read, or both read, the same buffer."""

    # MLIR's default is the f32 nearest to 0.3, which admits exactly 30% more work.
    compute_tolerance = option(0.30000001, "The fraction of extra work that a fusion may add")
    fast_mem_space = option(-1, "The memory space for small private buffers; -1 for none")
    local_buf_threshold = option(0, "The most KiB that a buffer in that space may have")
    maximal = option(False, "Fuse as deeply as is legal, whatever it costs")
    mode = option("greedy", "Which nests to fuse", ("greedy", "producer", "sibling"))

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.fusion.driver import fuse_loops
        from pyopt.transforms.affine.fusion.pairs import Options

        fast = self.fast_mem_space, self.local_buf_threshold * 1024
        space = fast if self.fast_mem_space >= 0 else None
        if self.local_buf_threshold and space is None:
            context.warn(root, "'local-buf-threshold' has no effect without 'fast-mem-space'")
        options = Options(self.mode, self.maximal, self.compute_tolerance, space, context.warn)
        fuse_loops(Rewriter(), root, options)


class AffineLoopTiling(Pass, name="affine-loop-tile"):
    """Tile the perfect affine loop nests at the top of a function."""

    anchor = "func.func"
    cache_size = option(512, "Without sizes, choose them for a cache of this many KiB")
    separate = option(False, "Give full tiles their own loops")
    tile_size = option(0, "The size for every loop")
    tile_sizes = list_option(int, "A size for each loop of a nest; 4 for the rest")

    def check_options(self) -> None:
        _require_at_least(0, "cache-size", self.cache_size)
        _require_at_least(0, "tile-size", self.tile_size)
        _require_at_least(1, "tile-sizes", *self.tile_sizes)

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.analysis.accesses import Overlaps
        from pyopt.transforms.affine import loops, tiling

        if self.tile_size and self.tile_sizes:
            context.warn(root, "'tile-sizes' has no effect beside 'tile-size'")
        overlaps = Overlaps()
        for loop in (loop for loop in loops.loops_in(root) if loop.parent_op is root):
            band = loops.perfect_nest(loop)
            if self.tile_size:
                sizes = [self.tile_size] * len(band)
            elif self.tile_sizes:
                sizes = [*self.tile_sizes, *[tiling.DEFAULT_SIZE] * len(band)][: len(band)]
            else:
                sizes = tiling.sizes_for_cache(band, self.cache_size * 1024)
            tiling.tile_nest(Rewriter(), loop, sizes, self.separate, overlaps, context.warn)


class AffineLoopUnroll(Pass, name="affine-loop-unroll"):
    """Unroll the innermost affine loops."""

    cleanup_unroll = option(False, "Unroll fully a loop that would leave iterations over")
    unroll_factor = option(4, "How many copies of the body to make; -1 unrolls fully")
    unroll_full_threshold = option(-1, "With a factor of -1, unroll all loops up to this length")
    unroll_num_reps = option(1, "How often to unroll the loops that are then innermost")
    unroll_up_to_factor = option(False, "Unroll fully a loop that is shorter than the factor")

    def check_options(self) -> None:
        if self.unroll_factor < 1 and self.unroll_factor != -1:
            raise InvalidValueError("'unroll-factor' must be positive, or -1")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.unrolling import unroll_innermost, unroll_short_loops

        factor = None if self.unroll_factor == -1 else self.unroll_factor
        if factor is None and self.unroll_full_threshold >= 0:
            unroll_short_loops(Rewriter(), root, self.unroll_full_threshold)
            return
        if self.unroll_full_threshold >= 0:
            context.warn(root, "'unroll-full-threshold' has no effect without 'unroll-factor=-1'")
        how = {"up_to": self.unroll_up_to_factor, "cleanup": self.cleanup_unroll}
        for _ in range(self.unroll_num_reps):
            if not unroll_innermost(Rewriter(), root, factor, **how):
                break


class AffineLoopUnrollAndJam(Pass, name="affine-loop-unroll-jam"):
    """Unroll the affine loop that starts a function, and merge the copies of its inner loops."""

    unroll_jam_factor = option(4, "How many copies of the body to make")

    def check_options(self) -> None:
        _require_at_least(1, "unroll-jam-factor", self.unroll_jam_factor)

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.jamming import unroll_and_jam
        from pyopt.transforms.affine.loops import loops_in

        for loop in loops_in(root):
            if isinstance(loop.parent_op, FunctionLike) and loop.block.is_entry and not loop.prev:
                unroll_and_jam(Rewriter(), loop, self.unroll_jam_factor)


class AffineLoopNormalize(Pass, name="affine-loop-normalize"):
    """Make affine loops count from 0 in steps of 1."""

    anchor = "func.func"
    promote_single_iter = option(False, "Replace a loop that runs once by its body")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.dialects.affine.ops.control import AffineForOp, AffineParallelOp
        from pyopt.transforms.affine.normalizing import normalize_for, normalize_parallel

        for op in root.walk_post_order():
            if isinstance(op, AffineForOp):
                normalize_for(Rewriter(), op, self.promote_single_iter)
            elif isinstance(op, AffineParallelOp):
                normalize_parallel(Rewriter(), op)


class LoopCoalescing(Pass, name="affine-loop-coalescing"):
    """Merge perfectly nested affine.for or scf.for loops into one."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.dialects.affine.ops.control import AffineForOp
        from pyopt.dialects.scf.ops.loops import ForOp
        from pyopt.transforms.affine import coalescing
        from pyopt.transforms.loops import nests

        for op in root.walk():
            if op.parent is not None and isinstance(op, AffineForOp):
                coalescing.coalesce_nest(Rewriter(), op)
            elif op.parent is not None and isinstance(op, ForOp):
                nests.coalesce_nest(Rewriter(), op)


class AffineLoopInvariantCodeMotion(Pass, name="affine-loop-invariant-code-motion"):
    """Move ops that do not depend on the iteration, even loads and stores, out of affine loops."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.analysis.accesses import Overlaps
        from pyopt.transforms.affine.hoisting import hoist_from
        from pyopt.transforms.affine.loops import loops_in

        overlaps = Overlaps()
        for loop in loops_in(root):
            hoist_from(Rewriter(), loop, overlaps)


class AffineParallelize(Pass, name="affine-parallelize"):
    """Turn each affine.for with independent iterations into an affine.parallel."""

    anchor = "func.func"
    max_nested = option(2**32 - 1, "The most parallel loops inside one another")
    parallel_reductions = option(False, "Also take loops that carry reductions")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.analysis.accesses import Overlaps
        from pyopt.dialects.affine.ops.control import AffineForOp
        from pyopt.transforms.affine.parallelizing import parallelize

        overlaps = Overlaps()
        for op in root.walk():
            if isinstance(op, AffineForOp):
                parallelize(Rewriter(), op, self.parallel_reductions, self.max_nested, overlaps)


class AffineScalarReplacement(Pass, name="affine-scalrep"):
    """Forward stores to affine loads, and remove repeated loads and dead stores."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.scalar_replacement import replace_scalars

        replace_scalars(Rewriter(), root.regions[0])


class SimplifyAffineStructures(Pass, name="affine-simplify-structures"):
    """Simplify affine maps and integer sets, and the affine ops that hold them."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.simplifying import simplify_structures

        simplify_structures(Rewriter(), root)


class AffineExpandIndexOps(Pass, name="affine-expand-index-ops"):
    """Rewrite affine.delinearize_index and affine.linearize_index as arith ops."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.index_expansion import to_arithmetic

        apply_greedily(root, [to_arithmetic])


class AffineExpandIndexOpsAsAffine(Pass, name="affine-expand-index-ops-as-affine"):
    """Rewrite affine.delinearize_index and affine.linearize_index as affine.apply."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.index_expansion import AS_APPLIES

        apply_greedily(root, AS_APPLIES)


class RaiseMemrefDialect(Pass, name="affine-raise-from-memref"):
    """Turn each memref.load and memref.store with affine indices into its affine form."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
        from pyopt.transforms.affine.accesses import raise_access

        for op in root.walk():
            if isinstance(op, LoadOp | StoreOp):
                raise_access(Rewriter(), op)


class AffineFoldMemRefAliasOps(Pass, name="affine-fold-memref-alias-ops"):
    """Let affine loads and stores reach through subviews and reshapes to their sources."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.accesses import access_view_source

        apply_greedily(root, [access_view_source])


class SimplifyAffineMinMaxPass(Pass, name="affine-simplify-min-max"):
    """Drop the results of affine.min and affine.max that value bounds show cannot win."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.min_max import MIN_MAX_PATTERNS, MinMaxPatterns

        for op in root.walk():
            if isinstance(op, FunctionLike):
                apply_greedily(op, MinMaxPatterns(MIN_MAX_PATTERNS))


class AffineVectorize(Pass, name="affine-super-vectorize"):
    """Make independent affine loops work on vectors of any size, through vector transfers."""

    anchor = "func.func"
    test_fastest_varying = list_option(
        int, "For each dimension of the vectors, that of the buffers, counted from the last"
    )
    vectorize_reductions = option(False, "Also take loops that carry reductions")
    virtual_vector_size = list_option(int, "The shape of the vectors, of 1 to 3 dimensions")

    def check_options(self) -> None:
        rank = len(self.virtual_vector_size)
        if self.test_fastest_varying and len(self.test_fastest_varying) != rank:
            raise InvalidValueError(
                "Fastest varying pattern specified with different size than the vector size."
            )
        if self.vectorize_reductions and rank != 1:
            raise InvalidValueError("Vectorizing reductions is supported only for 1-D vectors.")
        if any(size <= 0 for size in self.virtual_vector_size):
            raise InvalidValueError("Vectorization factor must be greater than zero.")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.lanes import LoopChoice
        from pyopt.transforms.affine.loops import loops_in
        from pyopt.transforms.affine.vectorizing import vectorize

        sizes = self.virtual_vector_size
        if not 1 <= len(sizes) <= 3:
            context.warn(root, "nothing is vectorized: 'virtual-vector-size' needs 1 to 3 sizes")
            return
        choice = LoopChoice(
            self.test_fastest_varying or [-1] * len(sizes), self.vectorize_reductions
        )
        for loop in loops_in(root):
            vectorize(Rewriter(), loop, sizes, choice)


class NormalizeMemRefsPass(Pass, name="normalize-memrefs"):
    """Move the layout maps of memref types into the subscripts of their loads and stores."""

    anchor = "builtin.module"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.affine.layouts import normalize_memrefs

        normalize_memrefs(Rewriter(), root)
