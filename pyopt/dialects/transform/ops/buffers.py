"""Ops and patterns that change allocations, views and copies of buffers."""

from __future__ import annotations

from pyopt.dialects.transform.base import PatternOp, TransformOp
from pyopt.dialects.transform.ops.handles import POSITIVE_I64
from pyopt.dialects.transform.rewriting import RewritingOp, giving
from pyopt.dialects.transform.types import OPS, ops_named
from pyopt.opdef import attribute, flag, operand, optional_attribute, result
from pyopt.opdef.attribute_constraints import (
    ANY_ATTR,
    ARRAY_ATTR,
    BOOL_ARRAY_ATTR,
    I64_ARRAY_ATTR,
    I64_ATTR,
)


class PromoteOp(RewritingOp, name="transform.structured.promote"):
    """Copy the subviews that each linalg op works on into dense buffers."""

    operands_to_promote = attribute(I64_ARRAY_ATTR, default=())
    use_full_tile_buffers = attribute(BOOL_ARRAY_ATTR, default=())
    use_full_tiles_by_default = flag()
    use_original_subview_size = flag()
    use_alloca = flag()
    memory_space = optional_attribute(ANY_ATTR)
    mapping = optional_attribute(ARRAY_ATTR)
    alignment = optional_attribute(I64_ATTR)
    transformed = result(OPS)

    syntax = giving("transformed")


class LinalgCopyToMemrefOp(RewritingOp, name="transform.structured.linalg_copy_to_memref"):
    """Turn each `linalg.copy` of a memref into a `memref.copy`."""

    transformed = result(OPS)

    syntax = giving("transformed")


class AllocaToGlobalOp(RewritingOp, name="transform.memref.alloca_to_global"):
    """Replace each `memref.alloca` by a global, which all threads and calls then share."""

    target = operand(ops_named("memref.alloca"))
    get_global = result(OPS)
    definition = result(OPS)

    syntax = giving("get_global, definition")

    def result_names(self) -> tuple[str, ...]:
        return "getGlobal", "global"


class MultiBufferOp(RewritingOp, name="transform.memref.multibuffer"):
    """Give consecutive iterations of a loop separate copies of a buffer."""

    target = operand(ops_named("memref.alloc"))
    factor = attribute(POSITIVE_I64)
    skip_analysis = flag()
    transformed = result(OPS)

    syntax = giving("transformed")


class EraseDeadAllocAndStoresOp(TransformOp, name="transform.memref.erase_dead_alloc_and_stores"):
    """Forward vector transfers to their readers, and erase the buffers that nothing reads."""

    target = operand(OPS)

    syntax = "{target} {attrs} : ({target.type}) -> ()"


class MakeLoopIndependentOp(RewritingOp, name="transform.memref.make_loop_independent"):
    """Give each `memref.alloca` a size that does not change in the loops around it."""

    num_loops = attribute(I64_ATTR)
    transformed = result(OPS)

    syntax = giving("transformed")


class ApplyAllocToAllocaOp(PatternOp, name="transform.apply_patterns.memref.alloc_to_alloca"):
    """Move to the stack each static buffer that is freed in its own block."""

    size_limit = optional_attribute(I64_ATTR)

    syntax = "[?size_limit({size_limit})?] {attrs}"


class ApplyExpandOpsPatternsOp(PatternOp, name="transform.apply_patterns.memref.expand_ops"):
    """The patterns of `--memref-expand`."""


class ApplyExpandStridedMetadataPatternsOp(
    PatternOp, name="transform.apply_patterns.memref.expand_strided_metadata"
):
    """The patterns of `--expand-strided-metadata`."""


class ApplyExtractAddressComputationsPatternsOp(
    PatternOp, name="transform.apply_patterns.memref.extract_address_computations"
):
    """Move the indices of loads and stores into subviews."""


class ApplyFoldMemrefAliasOpsPatternsOp(
    PatternOp, name="transform.apply_patterns.memref.fold_memref_alias_ops"
):
    """The patterns of `--fold-memref-alias-ops`."""


class ApplyResolveRankedShapedTypeResultDimsPatternsOp(
    PatternOp, name="transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims"
):
    """The patterns of `--resolve-ranked-shaped-type-result-dims`."""
