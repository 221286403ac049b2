"""The passes that lower vector ops. Each imports its patterns when it runs."""

from __future__ import annotations

from pyopt.ir import Context, MemRefType, Operation, VectorType
from pyopt.passes.base import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.support.diagnostics import InvalidValueError

AREA = "Vectors"


class ConvertVectorToSCF(Pass, name="convert-vector-to-scf"):
    """Lower transfers of several dimensions, and prints of vectors, to loops."""

    converts = ("vector.print", "vector.transfer_read", "vector.transfer_write")
    full_unroll = option(False, "Repeat the transfer for each row, with no loop or buffer")
    target_rank = option(1, "The rank of the transfers that remain")
    lower_tensors = option(False, "Lower transfers on tensors too")
    lower_scalable = option(False, "Write a transposed scalable vector in a loop")

    @classmethod
    def can_convert(cls, op: Operation) -> bool:
        from pyopt.dialects.vector.ops.memory import has_unit_last_stride
        from pyopt.dialects.vector.ops.transfers import Transfer

        if not isinstance(op, Transfer):
            return any(isinstance(type_, VectorType) for type_ in op.operand_types)
        is_row = op.vector_type.rank <= 1 and op.permutation_map.is_minor_identity
        base = op.base.type
        return isinstance(base, MemRefType) and not (is_row and has_unit_last_stride(base))

    def check_options(self) -> None:
        if self.target_rank < 0:
            raise InvalidValueError("target-rank cannot be negative")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.vector_to_scf.lowering import convert_vector_to_scf
        from pyopt.conversion.vector_to_scf.rows import Options

        convert_vector_to_scf(root, Options(**{key: getattr(self, key) for key in self.options}))


class LowerVectorMaskPass(Pass, name="lower-vector-mask"):
    """Move the mask of each vector.mask into the transfer or gather inside it."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.dialects.vector.patterns.masks import empty_mask_to_select
        from pyopt.transforms.vector.masks import MASKED_ACCESS_PATTERNS

        apply_greedily(root, [*MASKED_ACCESS_PATTERNS, empty_mask_to_select])


class LowerVectorMultiReduction(Pass, name="lower-vector-multi-reduction"):
    """Lower vector.multi_reduction to arithmetic on rows, or to vector.reduction."""

    anchor = "func.func"
    lowering_strategy = option(
        "inner-parallel",
        "Whether the last dimension is one that is kept or one that is reduced",
        choices=("inner-parallel", "inner-reduction"),
    )

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.vector.reductions import multi_reduction_patterns

        apply_greedily(root, multi_reduction_patterns(self.lowering_strategy == "inner-reduction"))


class LowerVectorToFromElementsToShuffleTree(
    Pass, name="lower-vector-to-from-elements-to-shuffle-tree"
):
    """Turn a vector.from_elements of the results of vector.to_elements into shuffles."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.vector.shuffle_trees import SHUFFLE_TREE_PATTERNS

        apply_greedily(root, SHUFFLE_TREE_PATTERNS)


class ExpandMaskedAccessesPass(Pass, name="expand-masked-accesses"):
    """Rewrite masked loads and stores as plain ones if all lanes are on, and else as loops.

    Any access to elements such as `i4`, which LLVM packs in a vector, becomes a loop too.
    """

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.vector.mask_branching import branch_on_mask

        apply_greedily(root, [branch_on_mask])
