"""Which memory a call may reach."""

import pytest

import pyopt
from pyopt.analysis.accesses import Overlaps
from pyopt.support.limits import SEARCHED_GLOBALS


@pytest.mark.parametrize("others", [SEARCHED_GLOBALS - 1, SEARCHED_GLOBALS])
def test_a_module_too_long_to_search_may_have_a_global(others):
    text = "func.func @f(%m: memref<4xi32>) { return }\n"
    text += "".join(f"func.func private @g{n}()\n" for n in range(others))
    argument = pyopt.parse(text).children()[0].regions[0].entry.arguments[0]
    assert Overlaps().between(argument, None) == (others == SEARCHED_GLOBALS)
