"""What the transform ops that restructure their target share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.types import OPS
from pyopt.opdef import (
    operand,
)


def giving(results: str) -> str:
    return f"{{target}} {{attrs}} : {{signature(target, {results})}}"


def listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


class RewritingOp(TransformOp):
    target = operand(OPS)

    consumes: ClassVar[Sequence[str]] = ("target",)
