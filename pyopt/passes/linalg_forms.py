"""The passes that give linalg ops another form. Each imports only what it needs."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import apply_greedily
from pyopt.support.diagnostics import InvalidValueError

AREA = "Linalg and tensors"


class LinalgFoldUnitExtentDimsPass(Pass, name="linalg-fold-unit-extent-dims"):
    """Drop the loops and dimensions of size one from generics, pads and slices."""

    use_rank_reducing_slices = option(False, "Drop dimensions with slices, not with reshapes")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.unit_dims import fold_unit_extent_dims

        fold_unit_extent_dims(root, self.use_rank_reducing_slices)


class LinalgSpecializeGenericOpsPass(Pass, name="linalg-specialize-generic-ops"):
    """Rewrite generics as named ops, and the maps of their inputs as transposes and broadcasts."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.specialize import specialize_generic, unfold_input_maps

        apply_greedily(root, [specialize_generic, unfold_input_maps])


class LinalgMorphOpsPass(Pass, name="linalg-morph-ops"):
    """Convert between named ops, category ops such as linalg.elementwise, and generics."""

    named_to_category = option(False, "Rewrite ops such as linalg.add as linalg.elementwise")
    category_to_generic = option(False, "Rewrite category ops, and named ops too, as generics")
    named_to_generic = option(False, "Rewrite named ops, and category ops too, as generics")
    generic_to_named = option(False, "Rewrite generics as named ops")

    def check_options(self) -> None:
        if self.generic_to_named and (self.named_to_generic or self.category_to_generic):
            raise InvalidValueError("generic-to-named and a conversion to generics undo each other")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.generalize import generalize_named
        from pyopt.transforms.linalg.named_forms import to_elementwise
        from pyopt.transforms.linalg.specialize import specialize_generic

        wanted = {
            to_elementwise: self.named_to_category,
            generalize_named: self.named_to_generic or self.category_to_generic,
            specialize_generic: self.generic_to_named,
        }
        apply_greedily(root, filter(wanted.get, wanted))


class LinalgFoldIntoElementwisePass(Pass, name="linalg-fold-into-elementwise"):
    """Fold transposes into the maps of linalg.elementwise."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.named_forms import absorb_transposes

        apply_greedily(root, [absorb_transposes])


class LinalgInlineScalarOperandsPass(Pass, name="linalg-inline-scalar-operands"):
    """Read the inputs that no loop indexes inside the body of a generic."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.scalar_operands import inline_scalar_operands

        apply_greedily(root, [inline_scalar_operands])


class LinalgBlockPackMatmul(Pass, name="linalg-block-pack-matmul"):
    """Pack the operands of matrix products into blocks, and unpack their results."""

    block_factors = list_option(int, "The size of a block along M, N and K")
    allow_padding = option(True, "Also pack where the blocks may not divide the sizes")
    mnk_padded_multiples = list_option(int, "Use one block, rounded up to these along M, N and K")
    mnk_order = list_option(int, "The places of the M, N and K loops; by default 0,1,2")
    lhs_transpose_outer_blocks = option(False, "Order the left input's blocks as [K][M]")
    lhs_transpose_inner_blocks = option(False, "Lay each block of the left input out as [k][m]")
    rhs_transpose_outer_blocks = option(True, "Order the right input's blocks as [N][K]")
    rhs_transpose_inner_blocks = option(True, "Lay each block of the right input out as [n][k]")

    def check_options(self) -> None:
        if min(self.block_factors, default=1) < 1:
            raise InvalidValueError("block-factors must be positive")
        if len(multiples := self.mnk_padded_multiples) not in (0, 3) or min((0, *multiples)) < 0:
            raise InvalidValueError("mnk-padded-multiples takes three numbers, none negative")
        if sorted(self.mnk_order) not in ([], [0, 1, 2]):
            raise InvalidValueError("mnk-order must be a permutation of 0,1,2")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.packing.blocks import Blocking, block_pattern

        transposes = (
            (self.lhs_transpose_outer_blocks, self.lhs_transpose_inner_blocks),
            (self.rhs_transpose_outer_blocks, self.rhs_transpose_inner_blocks),
        )
        sizes = self.block_factors, self.mnk_padded_multiples, self.mnk_order or (0, 1, 2)
        apply_greedily(root, [block_pattern(Blocking(*sizes, self.allow_padding, transposes))])


class SimplifyDepthwiseConvPass(Pass, name="simplify-depthwise-conv"):
    """Drop a multiplier of one from 2-D depthwise convolutions."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.linalg.named_forms import drop_unit_multiplier

        apply_greedily(root, [drop_unit_multiplier])


class ReifyResultShapesPass(Pass, name="reify-result-shapes"):
    """Give the results of pads and concatenations the static sizes that their operands imply."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.tensor.reified_types import reify_result_types

        reify_result_types(root)
