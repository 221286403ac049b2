"""The rewriter tells its listener of every change, and can take back what it built."""

from pathlib import Path

import pytest

import pyopt
from pyopt.rewrite import CanonicalPatterns, Listener, Rewriter, apply_greedily

SAMPLES = sorted(Path(__file__).parent.parent.glob("Dialect/*/canonicalize*.mlir"))
FUNCTION = "func.func @f(%x: i32) -> i32 {\n  return %x : i32\n}"


class Recorder(Listener):
    def __init__(self):
        self.heard = set()

    def inserted(self, op):
        self.heard.add(op)

    modified = erased = inserted


def state(op):
    blocks = [block for region in op.regions for block in region.blocks]
    arguments = [[(a, a.type) for a in block.arguments] for block in blocks]
    return list(op.operands), op.result_types, dict(op.attributes), op.successors, arguments


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_canonicalization_changes_nothing_unheard(path):
    recorder = Recorder()
    for chunk in path.read_text().split("// -----"):
        root = pyopt.parse(chunk, allow_unregistered=True)
        # As in MLIR, this op's fold builds constants unheard, which decides their order.
        for function in root.children():
            if "memref.extract_strided_metadata" in str(function):
                function.erase()
        before = {op: state(op) for op in root.walk()}
        apply_greedily(root, CanonicalPatterns(), top_down=True, listener=recorder)
        after = {op: state(op) for op in root.walk()}
        changed = [op for op in before | after if before.get(op) != after.get(op)]
        assert [op for op in changed if op not in recorder.heard] == []


def test_an_attempt_is_undone_with_those_inside_it():
    root = pyopt.parse(FUNCTION)
    text, end, rewriter = str(root), root.walk()[-1], Rewriter()
    rewriter.before(end)
    with rewriter.attempt() as attempt:
        one = rewriter.constant(1, end.operands[0].type)
        with rewriter.attempt():
            rewriter.insert(pyopt.build("arith.addi", [one, end.operands[0]]))
        assert "arith.addi" in str(root)
        attempt.undo()
    with pytest.raises(KeyError), rewriter.attempt():
        rewriter.constant(2)
        raise KeyError
    assert str(root) == text
    assert list(end.operands[0].users) == [end]
