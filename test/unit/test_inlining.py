"""A long chain of calls, which the inliner takes in sections."""

import pytest

import pyopt


def chain(length, kept=None):
    def function(at):
        call = f"%r = call @g{at + 1}(%b) : (i32) -> i32"
        return f"""func.func {"private" * (at > 0)} @g{at}(%x: i32) -> i32
          {"attributes {no_inline}" * (at == kept)} {{
          %n = arith.constant {at + 2} : i32
          %a = arith.muli %x, %n : i32
          %b = arith.xori %a, %x : i32
          {call if at < length else "%r = arith.muli %b, %b : i32"}
          return %r : i32
        }}"""

    return pyopt.parse("\n".join(map(function, range(length + 1))))


@pytest.mark.parametrize("kept", [None, *range(1, 12)])
def test_every_call_that_may_go_goes(kept):
    root = chain(20, kept)
    expected = pyopt.execute(chain(20), "g0", [3]), int(kept is not None)
    pyopt.run_passes(root, "inline")
    calls = sum(op.name == "func.call" for op in root.walk())
    assert (pyopt.execute(root, "g0", [3]), calls) == expected
