"""Lowers the tosa ops that have no named op in linalg."""

from __future__ import annotations

from typing import Final

from pyopt.conversion.driver import Target, convert
from pyopt.conversion.tosa import elementwise, reductions, sampling
from pyopt.conversion.tosa.common import Signless
from pyopt.dialects.tosa.base import kinds
from pyopt.ir import Operation
from pyopt.rewrite import NoMatch, Pattern, pattern

# Those that later passes lower.
_LEFT: Final = """apply_scale concat cond_if const const_shape pad reshape slice while_loop
    yield""".split()
_ELSEWHERE: Final = {
    "--tosa-to-linalg-named": """avg_pool2d conv2d conv3d depthwise_conv2d matmul max_pool2d
        transpose""",
    "--tosa-optional-decompositions": "transpose_conv2d",
    "--tosa-to-scf": "scatter",
}


def _advice(flag: str, names: str) -> Pattern:
    """A pattern that only explains the failure."""
    return pattern(*kinds(names), label="Advice")(lambda op, _: NoMatch(f"run {flag} first"))


def convert_to_linalg(root: Operation) -> None:
    target = Target({"tosa": False} | {f"tosa.{name}": True for name in _LEFT}, others=True)
    patterns = [*elementwise.PATTERNS, *reductions.PATTERNS, *sampling.PATTERNS]
    patterns += [_advice(*entry) for entry in _ELSEWHERE.items()]
    convert(root, target, patterns, Signless(), is_full=True)
