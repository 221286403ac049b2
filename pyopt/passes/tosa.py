"""The passes that prepare TOSA, and lower it."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import NamedPipeline, Pass, option
from pyopt.rewrite import apply_greedily

AREA = "TOSA"


def _ops(names: str) -> list[str]:
    return [f"tosa.{name}" for name in names.split()]


class TosaInferShapesPass(Pass, name="tosa-infer-shapes"):
    """Give the results of tosa ops the shapes that follow from their operands."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.tosa.shapes import infer_shapes

        infer_shapes(root)


class TosaMakeBroadcastablePass(Pass, name="tosa-make-broadcastable"):
    """Reshape the operands of elementwise tosa ops to one rank, and fold."""

    anchor = "func.func"

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.tosa.shapes import equalize_ranks

        apply_greedily(root, [equalize_ranks])


class TosaLayerwiseConstantFoldPass(Pass, name="tosa-layerwise-constant-fold"):
    """Compute transposes, reciprocals and reductions of constants, and canonicalize tosa ops."""

    anchor = "func.func"
    aggressive_reduce_constant = option(False, "Also reduce a constant that has other uses")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.opdef import dialect_named
        from pyopt.rewrite.patterns import patterns_of
        from pyopt.transforms.tosa.constants import constant_patterns

        patterns = constant_patterns(self.aggressive_reduce_constant)
        apply_greedily(root, patterns + patterns_of(*dialect_named("tosa").op_names()))


class TosaOptionalDecompositionsPass(Pass, name="tosa-optional-decompositions"):
    """Write transposed convolutions as plain ones, and 1x1 depthwise ones as products."""

    anchor = "func.func"
    converts = _ops("transpose_conv2d")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.tosa.decompositions import PATTERNS

        apply_greedily(root, PATTERNS)


class TosaToLinalgNamed(Pass, name="tosa-to-linalg-named"):
    """Lower TOSA's convolutions, pools, matmuls and transposes to named ops of linalg."""

    anchor = "func.func"
    converts = _ops("avg_pool2d conv2d conv3d depthwise_conv2d matmul max_pool2d transpose")
    prefer_conv2d_kernel_layout_hwcf = option(False, "Transpose weights, for conv_2d_nhwc_hwcf")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.tosa.named import convert_to_named_ops

        convert_to_named_ops(root, self.prefer_conv2d_kernel_layout_hwcf)


class TosaToLinalg(Pass, name="tosa-to-linalg"):
    """Lower TOSA's elementwise ops, reductions and resampling to linalg."""

    anchor = "func.func"
    converts = ("tosa",)
    aggressive_reduce_constant = option(False, "Makes no difference, as in MLIR")
    disable_tosa_decompositions = option(False, "Makes no difference, as in MLIR")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.tosa.to_linalg import convert_to_linalg

        convert_to_linalg(root)


class TosaToArithPass(Pass, name="tosa-to-arith"):
    """Lower tosa.const, and perhaps tosa.apply_scale, to arith."""

    converts = _ops("const apply_scale")
    include_apply_rescale = option(False, "Also lower tosa.apply_scale")
    use_32_bit = option(False, "Compute it without 64-bit integers where possible")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.tosa.to_arith import convert_to_arith

        convert_to_arith(root, self.include_apply_rescale, self.use_32_bit)


class TosaToTensorPass(Pass, name="tosa-to-tensor"):
    """Lower TOSA's reshapes, slices, pads and concats to the tensor dialect."""

    converts = _ops("concat pad reshape slice")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.tosa.to_tensor import convert_to_tensor

        convert_to_tensor(root)


class TosaToSCFPass(Pass, name="tosa-to-scf"):
    """Lower TOSA's branches, loops and scatters to scf."""

    converts = _ops("cond_if scatter while_loop")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.tosa.to_scf import convert_to_scf

        convert_to_scf(root)


class TosaToLinalgPipeline(NamedPipeline, name="tosa-to-linalg-pipeline"):
    """Prepare TOSA and lower it to linalg. Unlike MLIR's, it does not validate a profile."""

    def steps(self) -> str:
        return """func.func(
            tosa-optional-decompositions, canonicalize, tosa-infer-shapes, tosa-make-broadcastable,
            tosa-to-linalg-named, canonicalize, tosa-layerwise-constant-fold,
            tosa-make-broadcastable, tosa-to-linalg
        )"""
