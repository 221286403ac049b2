"""The rewriter, folds, patterns and the greedy driver."""

from pyopt.rewrite.folding import IN_PLACE, FoldResult, add_folds, fold, fold_op, number_like
from pyopt.rewrite.greedy import apply_greedily, apply_to_ops
from pyopt.rewrite.patterns import (
    REWRITTEN,
    CanonicalPatterns,
    NoMatch,
    Outcome,
    Pattern,
    PatternSet,
    canonicalization,
    pattern,
)
from pyopt.rewrite.rewriter import Listener, Rewriter
from pyopt.rewrite.rules import Constant, Of, Rule, Term, Var, rewrite_rule, scalar_constant, terms

__all__ = [
    "IN_PLACE",
    "REWRITTEN",
    "CanonicalPatterns",
    "Constant",
    "FoldResult",
    "Listener",
    "NoMatch",
    "Of",
    "Outcome",
    "Pattern",
    "PatternSet",
    "Rewriter",
    "Rule",
    "Term",
    "Var",
    "add_folds",
    "apply_greedily",
    "apply_to_ops",
    "canonicalization",
    "fold",
    "fold_op",
    "number_like",
    "pattern",
    "rewrite_rule",
    "scalar_constant",
    "terms",
]
