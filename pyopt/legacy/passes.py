"""LLVM's two test passes, which tile and pad as they did in 2021."""

from __future__ import annotations

import importlib

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.ir import DYNAMIC, Context, Operation, StringAttr, symbol_name
from pyopt.legacy.tiling import PadStyleOf2021, TilerOf2021
from pyopt.passes.base import Pass, list_option, option
from pyopt.passes.tiling import TilingPass, fold_all, require_natural, structured_ops
from pyopt.rewrite import CanonicalPatterns, NoMatch, Pattern, Rewriter, apply_greedily
from pyopt.transforms.generic.cse import eliminate_common_subexpressions
from pyopt.transforms.generic.licm import hoist_all_invariants
from pyopt.transforms.linalg.padding.boxes import slice_box
from pyopt.transforms.linalg.padding.operands import SAFE_VALUE, NoBox, Padding, pad
from pyopt.transforms.linalg.tile_and_pad import operand_padder, tile_and_pad

MARKER = "__internal_linalg_transform__"

AREA = "Linalg and tensors"

# For each option, a module of `transforms` and its pattern or patterns. They run in this order.
_PATTERNS = {
    "test_vector_transfer_forwarding_patterns": ("vector.forwarding", "FORWARDING_PATTERNS"),
    "test_bubble_up_extract_slice_op_pattern": (
        "tensor.slice_of_producer",
        "slice_operands_instead",
    ),
    "test_swap_extract_slice_with_fill_pattern": ("tensor.slice_of_producer", "fill_slice_instead"),
    "test_swap_subtensor_padtensor": ("tensor.slice_of_producer", "pad_slice_instead"),
    "test_decompose_pad_tensor": ("tensor.pad_decomposition", "decompose_pad"),
    "test_decompose_linalg_pack": ("linalg.packing.lowering", "decompose_pack"),
    "test_decompose_tensor_unpack": ("linalg.packing.lowering", "decompose_unpack"),
    "test_erase_unused_operands_and_results": ("linalg.unused_operands", "UNUSED_OPERAND_PATTERNS"),
    "test_erase_unnecessary_inputs": ("linalg.unused_operands", "UNNECESSARY_INPUT_PATTERNS"),
    "test_fold_into_pack_and_unpack": ("linalg.packing.absorbing", "ABSORBING_PATTERNS"),
    "test_fold_into_pack_and_unpack_control": (
        "linalg.packing.absorbing",
        "UNSHARED_ABSORBING_PATTERNS",
    ),
    "test_simplify_pack_unpack_patterns": ("linalg.packing.reshaping", "RESHAPING_PATTERNS"),
}


class TestLinalgTransforms(TilingPass, name="test-linalg-transform-patterns"):
    """Run one of the linalg rewrites that LLVM's tests use."""

    anchor = "func.func"

    test_tile_pattern = option(False, f'Tile the matmuls and generics with {MARKER} = "tile"')
    test_tile_scalarize_dynamic_dims = option(False, "Tile the dynamic loops of those ops by 1")
    nofold_operands = list_option(
        int, "The operands whose pad stays even if it adds nothing; all if not given"
    )
    skip_partial = option(True, "Do not peel the loops inside a remainder")
    test_vector_transfer_forwarding_patterns = option(
        False, "Let a transfer skip a scratch buffer that is copied"
    )
    test_bubble_up_extract_slice_op_pattern = option(
        False, "Slice the operands of a linalg op instead of its result"
    )
    test_swap_extract_slice_with_fill_pattern = option(
        False, "Fill a slice instead of slicing a fill"
    )
    test_swap_subtensor_padtensor = option(False, "Pad a slice instead of slicing a pad")
    test_decompose_pad_tensor = option(False, "Turn pads into fills and inserted slices")
    test_decompose_linalg_pack = option(False, "Turn packs of one tile into transposes")
    test_decompose_tensor_unpack = option(False, "Turn unpacks of one tile into transposes")
    test_erase_unused_operands_and_results = option(False, "Drop what a generic does not need")
    test_erase_unnecessary_inputs = option(
        False, "Drop the unread and repeated inputs of a generic"
    )
    test_fold_into_pack_and_unpack = option(
        False, "Fold pads, slices and transposes into packs and unpacks"
    )
    test_fold_into_pack_and_unpack_control = option(
        False, "The same, but not a producer with other uses"
    )
    test_simplify_pack_unpack_patterns = option(
        False, "Turn packs and unpacks that move nothing into reshapes"
    )

    def __init__(self, **values: object) -> None:
        super().__init__(**values)
        self._is_skip_partial_given = "skip_partial" in values

    def run(self, root: Operation, context: Context) -> None:
        if self._is_skip_partial_given and len(self.peeled_loops) < 2:
            context.warn(root, "skip-partial has no effect without two or more peeled-loops")
        for name, (module, member) in _PATTERNS.items():
            if getattr(self, name):
                found = getattr(importlib.import_module(f"pyopt.transforms.{module}"), member)
                apply_greedily(root, [found] if isinstance(found, Pattern) else found)
        if self.test_tile_pattern or self.test_tile_scalarize_dynamic_dims:
            self._tile_marked_ops(root, context)
            fold_all(root)
        for op in structured_ops(root):
            op.attributes.pop(MARKER, None)

    def _tile_marked_ops(self, root: Operation, context: Context) -> None:
        nofold = self.nofold_operands or self.padded_operands
        padder = operand_padder(
            self.padded_operands, nofold, slice_box, allow_mismatch=True, style=PadStyleOf2021()
        )
        for op in structured_ops(root):
            if op.name in ("linalg.matmul", "linalg.generic") and op.attributes.get(
                MARKER
            ) is StringAttr("tile"):
                scalarizing = [int(extent == DYNAMIC) for extent in op.static_loop_ranges]
                tile_and_pad(
                    context,
                    TilerOf2021(op),
                    self.tile_sizes if self.test_tile_pattern else scalarizing,
                    kind=self.loop_kind,
                    peeled_loops=self.peeled_loops,
                    skip_partial=self.skip_partial,
                    padder=padder if self.padded_operands else None,
                    needs_boxes=True,
                )


class TestLinalgCodegenStrategy(Pass, name="test-linalg-codegen-strategy"):
    """Tile and then pad, as LLVM 14's code generation strategy does."""

    anchor = "func.func"

    anchor_op = option("", "Tile only the ops of this name; it does not limit padding")
    anchor_func = option("", "Change only the function of this name")
    tile_sizes = list_option(int, "The tile size of each loop; 0 leaves a loop whole")
    tile_interchange = list_option(int, "The order of the generated loops, outermost first")
    pad = option(False, "Pad the sliced operands of linalg ops to a static size")
    pack_paddings = list_option(int, "For each operand, 1 to keep its pad even if it adds nothing")
    pad_inputs_only = option(False, "Do not pad outputs")
    run_enable_pass = option(True, "Canonicalize, hoist and merge between the steps")

    def check_options(self) -> None:
        require_natural(tile_sizes=self.tile_sizes)

    def run(self, root: Operation, context: Context) -> None:
        if self.anchor_func not in ("", symbol_name(root)):
            return
        if self.tile_sizes:
            for op in structured_ops(root, self.anchor_op):
                order = [loop for loop in self.tile_interchange if loop < op.num_loops]
                tile_and_pad(context, TilerOf2021(op), self.tile_sizes, interchange=order)
            self._clean_up(root)
        if self.pad:
            for op in structured_ops(root):
                if op.has_tensor_semantics and MARKER not in op.attributes:
                    self._pad(op, context)
            self._clean_up(root)
        for op in structured_ops(root):
            op.attributes.pop(MARKER, None)

    def _clean_up(self, root: Operation) -> None:
        if not self.run_enable_pass:
            fold_all(root)
            return
        apply_greedily(root, CanonicalPatterns(), top_down=True, regions="normal")
        hoist_all_invariants(Rewriter(), root)
        eliminate_common_subexpressions(root)

    def _pad(self, op: LinalgOp, context: Context) -> None:
        def box_of(position: int) -> list[int] | NoMatch | None:
            """An operand without a value or a box is skipped if static, and is a refusal if not."""
            operand = op.operands[position]
            is_wanted = position < op.num_inputs or not self.pad_inputs_only
            box = (
                slice_box(operand)
                if is_wanted
                else NoMatch("is dynamic, and gets no padding value")
            )
            return None if isinstance(box, NoMatch) and operand.type.has_static_shape else box

        if not any(
            isinstance(box_of(at), list)
            for at, value in enumerate(op.operands)
            if value.type is not value.type.scalar
        ):
            return
        rewriter, nofold = (
            Rewriter(),
            [at for at, packed in enumerate(self.pack_paddings) if packed],
        )
        padding = pad(rewriter, op, lambda _: SAFE_VALUE, box_of, nofold, style=PadStyleOf2021())
        if isinstance(padding, Padding):
            rewriter.replace(op, padding.replacements)
        elif not isinstance(padding, NoBox):
            context.warn(op, f"not padded: {padding.reason}")
