"""What padding some operands of a structured op does to its loops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.affine.builders import folded_apply, folded_max
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Mixed, dim_exprs, static_sizes
from pyopt.rewrite import Rewriter


def _is_rising(expr: AffineExpr) -> bool:
    return all(part.kind != "mod" and (part.constant or 0) >= 0 for part in expr.walk())


class Growth:
    """Which loops get more iterations, and whether the padded operands still agree on them."""

    def __init__(self, op: LinalgOp, boxes: dict[int, Sequence[Mixed]]) -> None:
        self.op = op
        self.facts = BoundSolver()
        self.boxes = boxes
        self.grown = {
            (position, dim)
            for position, box in boxes.items()
            for dim, size in enumerate(box)
            if size != DYNAMIC
            and self.facts.bound(
                self.facts.of(size) - self.facts.size(op.operands[position], dim), "exact"
            )
            != 0
        }
        self.loops: set[int] = set()
        self.mismatch: str | None = None
        self.is_fatal = False
        for loop in range(op.num_loops):
            self._compare_sizes(loop)

    def _size(self, position: int, dim: int) -> int:
        shape = (
            static_sizes(self.boxes[position])
            if position in self.boxes
            else self.op.operands[position].type.shape
        )
        return int(shape[dim])

    def _disagree(self, position: int, is_fatal: bool) -> None:
        advice = "" if position in self.boxes else f"; pad operand {position} too"
        if self.mismatch is None or is_fatal:
            self.mismatch = (
                f"the size of operand {position} may disagree with that of the padded "
                f"operands{advice}"
            )
        self.is_fatal |= is_fatal

    def _compare_sizes(self, loop: int) -> None:
        maps = enumerate(self.op.indexing_maps)
        places = [
            (position, dim)
            for position, map_ in maps
            for dim, expr in enumerate(map_.results)
            if expr.dim == loop
        ]
        grown = [place for place in places if place in self.grown]
        if not grown:
            return
        size = self._size(*grown[0])
        if size == DYNAMIC or not any(
            self._size(*place) == size for place in places if place not in grown
        ):
            # Otherwise an operand of just that size shows that nothing is added.
            self.loops.add(loop)
        for place in places:
            if self._size(*place) != size or (size == DYNAMIC and place not in grown):
                self._disagree(place[0], is_fatal=DYNAMIC not in (size, self._size(*place)))

    def _padded_size(self, rewriter: Rewriter, position: int, dim: int) -> Mixed:
        size = self.boxes[position][dim] if position in self.boxes else DYNAMIC
        value = self.op.operands[position]
        return tensor.mixed_size(rewriter, value, dim) if size == DYNAMIC else size

    def fit_windows(self, rewriter: Rewriter) -> None:
        """Widen the boxes so that an index such as `i + j` stays inside as the loops grow."""
        for position, map_ in enumerate(self.op.indexing_maps):
            for dim, expr in enumerate(map_.results):
                if expr.dim is None and expr.positions("dim") & self.loops:
                    self._fit_window(rewriter, position, dim, expr)

    def _fit_window(self, rewriter: Rewriter, position: int, dim: int, expr: AffineExpr) -> None:
        if not _is_rising(expr):
            self._disagree(position, is_fatal=True)
            return
        extents = [
            self._padded_size(rewriter, *source) if loop in expr.positions("dim") else 1
            for loop, source in enumerate(self.op.loop_sources)
        ]
        reach = expr.substitute([extent - 1 for extent in dim_exprs(len(extents))]) + 1
        needed = folded_apply(rewriter, AffineMap(len(extents), 0, [reach]), extents)
        size = self._padded_size(rewriter, position, dim)
        if self.facts.proves_non_negative(self.facts.of(size) - self.facts.of(needed)):
            return
        if position not in self.boxes:
            self._disagree(position, is_fatal=True)
            return
        box = self.boxes[position] = list(self.boxes[position])
        box[dim] = folded_max(rewriter, AffineMap.identity(2), [size, needed])
        self.grown.add((position, dim))
