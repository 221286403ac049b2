"""A quick sample of what tools/prove_folds.py proves at length."""

import runpy
from pathlib import Path

import pytest

from pyopt.dialects.arith.ops import AddIOp, SubIOp
from pyopt.opdef.registry import load_dialect
from pyopt.rewrite import Rewriter
from pyopt.rewrite.folding import folds_of
from pyopt.rewrite.patterns import CanonicalPatterns

pytest.importorskip("z3")
TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "prove_folds.py"))
EXPRESSIONS = TOOL["Expressions"]()
# Their results rest on a fastmath flag, or on a function that Z3 does not know.
ONLY_TESTED = ("arith.mulf _times_zero", "arith.extf contract_round_trip", "arith.remf")


@pytest.mark.parametrize("dialect", ["arith", "index"])
def test_each_rewrite_is_proved(dialect):
    for kind in load_dialect(dialect).ops.values():
        if folds_of(kind) or CanonicalPatterns().for_kind(kind):
            verdicts = TOOL["prove"](EXPRESSIONS, kind, TOOL["rewrites_of"](kind), 1)
            for name, counts in verdicts.items():
                assert not counts["wrong"], name
                assert counts["proved"] or (counts and name.startswith(ONLY_TESTED)), name


def test_a_flag_that_is_wrongly_kept_is_found():
    def add_the_negation(op):
        rewriter = Rewriter()
        rewriter.before(op)
        negation = rewriter.value(SubIOp(rewriter.constant(0, op.rhs.type), op.rhs))
        return rewriter.replace(op, AddIOp(op.lhs, negation, overflow=op.overflow))

    verdicts = TOOL["prove"](EXPRESSIONS, SubIOp, {"negate": add_the_negation}, 10)
    assert verdicts["negate"]["wrong"]
