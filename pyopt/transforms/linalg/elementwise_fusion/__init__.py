"""Fusion of elementwise generics with their producers, reshapes and constants."""

from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.ir import Operation
from pyopt.rewrite import apply_greedily
from pyopt.rewrite.patterns import patterns_of
from pyopt.transforms.linalg.elementwise_fusion import (
    constants,
    expansion,
    operands,
    producers,
    reshapes,
)


def fuse_elementwise_ops(root: Operation) -> None:
    # At equal benefit, the order here is the order in which the patterns are tried.
    patterns = [
        constants.inline_fills,
        constants.inline_splat,
        operands.detach_overwritten_outputs,
        operands.drop_unneeded_operands,
        operands.break_dead_accumulators,
        expansion.expand_producer,
        reshapes.pad_before_collapse,
        reshapes.expand_before_pad,
        reshapes.expand_before_collapse,
        *patterns_of(
            "affine.apply", "linalg.generic", "tensor.expand_shape", "tensor.collapse_shape"
        ),
        expansion.expand_consumer,
        *patterns_of("linalg"),
        constants.transpose_constant,
    ]
    waiting: list[GenericOp] = []
    apply_greedily(root, [producers.fusion_pattern(waiting), *patterns], top_down=True)
    if waiting:
        apply_greedily(root, [producers.fusion_pattern(), *patterns], top_down=True)
