"""Tries the case that showed a difference on other versions of the changed function."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from pyopt.equivalence.inputs import Case
from pyopt.equivalence.judging import Judge, Shows
from pyopt.equivalence.runs import Run, Version
from pyopt.interp.noise import Noise
from pyopt.ir import FunctionLike


class Retrial(Judge):
    """It keeps the runs of the original, which are most of the work."""

    def __init__(self, first: Judge, original: Run) -> None:
        super().__init__(first._before, first._after, first._budget)
        self.wraps_conversions = first.wraps_conversions
        self._original = original
        self._noisy: dict[tuple[str, ...], list[Run] | None] = {}

    def differs(self, function: FunctionLike) -> bool:
        self._after, self.spent = self._after._replace(function=function), 0.0
        with np.errstate(all="ignore"):
            return self.judge(self._original.case, self._budget).shows is Shows.DIFFERENCE

    def _run(self, version: Version, case: Case, budget: float, noise: Noise | None = None) -> Run:
        if version is self._before and noise is None:
            return self._original
        return super()._run(version, case, budget, noise)

    def _noisy_runs(self, original: Run, globals_: Sequence[str] = ()) -> list[Run] | None:
        # The original may have been asked for more globals than this version uses.
        names = tuple(sorted(original.machine.globals))
        if names not in self._noisy:
            self._noisy[names] = super()._noisy_runs(original, names)
        return self._noisy[names]
