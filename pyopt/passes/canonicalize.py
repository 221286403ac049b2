"""`--canonicalize` and `--cse`."""

from __future__ import annotations

from typing import Final, cast, get_args

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import CanonicalPatterns, Pattern, apply_greedily
from pyopt.rewrite.greedy import NO_LIMIT, RegionSimplify
from pyopt.rewrite.patterns import all_canonical_patterns
from pyopt.support.diagnostics import Diagnostic, InvalidValueError, did_you_mean
from pyopt.transforms.generic.cse import eliminate_common_subexpressions

AREA = "General"

# MLIR's patterns whose work a fold does first, there too. A fold cannot be turned off.
_FOLDED: Final = frozenset({"FoldReshapeWithConstant", "FoldStaticStridedMetadata"})


def _label(name: str) -> str:
    """MLIR's names for patterns carry C++ namespaces, which do not count."""
    return name.rpartition("::")[2]


class Canonicalizer(Pass, name="canonicalize"):
    """Fold and rewrite until nothing changes."""

    top_down = option(True, "Visit ops in source order")
    region_simplify = option("normal", "How far to simplify blocks", get_args(RegionSimplify))
    max_iterations = option(10, "Most sweeps over the IR; -1 for no limit")
    max_num_rewrites = option(NO_LIMIT, "Most pattern rewrites in a sweep; -1 for no limit")
    test_convergence = option(False, "Fail if the IR still changes at the limit")
    disable_patterns = list_option(str, "Labels of patterns not to run")
    enable_patterns = list_option(str, "Labels of the only patterns to run")

    def check_options(self) -> None:
        for name in map(_label, (*self.disable_patterns, *self.enable_patterns)):
            labels = {pattern.label for pattern in all_canonical_patterns()} | _FOLDED
            if name not in labels:
                hint = did_you_mean(name, labels)
                raise InvalidValueError(f"unknown pattern '{name}'" + (f"; {hint}" if hint else ""))

    def _is_enabled(self, pattern: Pattern) -> bool:
        if self.enable_patterns and pattern.label not in map(_label, self.enable_patterns):
            return False
        return pattern.label not in map(_label, self.disable_patterns)

    def __init__(self, **values: object) -> None:
        super().__init__(**values)
        self._patterns = CanonicalPatterns(keep=self._is_enabled)
        self._futile = sorted(_FOLDED.intersection(map(_label, self.disable_patterns)))

    def run(self, root: Operation, context: Context) -> None:
        while self._futile:
            message = f"disabling '{self._futile.pop()}' has no effect: a fold does its work"
            context.emit(Diagnostic("warning", None, message))
        converged = apply_greedily(
            root,
            self._patterns,
            top_down=self.top_down,
            max_iterations=self.max_iterations,
            max_rewrites=self.max_num_rewrites,
            regions=cast(RegionSimplify, self.region_simplify),
        )
        if self.test_convergence and not converged:
            raise root.plain_error(
                f"canonicalization did not converge in {self.max_iterations} iterations"
            )


class CSE(Pass, name="cse"):
    """Merge ops that compute the same value."""

    def run(self, root: Operation, context: Context) -> None:
        merged, dead = eliminate_common_subexpressions(root)
        self.count("num-cse'd", merged)
        self.count("num-dce'd", dead)
