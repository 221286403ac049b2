"""Tiles structured linalg ops by slicing each operand through its indexing map."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from pyopt.dialects.affine.builders import composed_apply, folded_apply
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.tiling.guards import clamped, doubtful, has_window, unless_empty
from pyopt.dialects.memref.builders import subview
from pyopt.dialects.tensor import builders as tensor
from pyopt.interfaces.tiling import Tile, Tiler, Window
from pyopt.ir import (
    AffineExpr,
    AffineMap,
    Mixed,
    RankedTensorType,
    Value,
    as_constant,
    constant_expr,
    dim_expr,
    dim_exprs,
    same_mixed,
    symbol_expr,
)
from pyopt.rewrite import NoMatch, Rewriter

# Reductions whose terms may come in any order. For floats, that holds up to rounding.
_ORDER_FREE = {
    *(f"arith.{name}" for name in "addi muli andi ori xori maxsi maxui minsi minui".split()),
    *(f"arith.{name}" for name in "addf mulf maximumf minimumf maxnumf minnumf".split()),
    "complex.add",
    "complex.mul",
}
_SUBTRACTIONS = {"arith.subi", "arith.subf", "complex.sub"}


def _terms(expr: AffineExpr) -> Iterator[AffineExpr]:
    if expr.kind == "+":
        yield from _terms(expr.lhs)
        yield from _terms(expr.rhs)
    else:
        yield expr


def _rising_term(term: AffineExpr) -> tuple[int, int] | None:
    """`(d floordiv divisor) * factor`, with both positive, as `(d, divisor)`."""
    if (term.constant_rhs("*") or 0) > 0:
        term = term.lhs
    divisor = term.constant_rhs("floordiv") or 1
    loop = (term.lhs if divisor > 1 else term).dim
    return None if loop is None else (loop, divisor)


def rises(expr: AffineExpr) -> bool:
    """Whether the index is smallest in the first iteration, and largest in the last."""
    return all(
        (term.constant or 0) >= 0 if term.kind == "constant" else _rising_term(term)
        for term in _terms(expr)
    )


def _restarts(expr: AffineExpr, loop: int, size: Mixed) -> bool:
    """Whether each tile of the loop can index its slice by the same expression, counting from 0."""
    divisors = [found[1] for found in map(_rising_term, _terms(expr)) if found and found[0] == loop]
    return rises(expr) and all(
        divisor == 1 or (as_constant(size) or 1) % divisor == 0 for divisor in divisors
    )


def _is_order_free(op: LinalgOp, output: int) -> bool:
    total, combiner = op.output_arguments[output], op.yielded[output].op
    if op.yielded[output] is total:
        return True
    if combiner is None or list(total.users) != [combiner] or not total.has_one_use:
        return False
    return combiner.name in _ORDER_FREE or (
        combiner.name in _SUBTRACTIONS and combiner.operands[0] is total
    )


def slice_of(rewriter: Rewriter, value: Value, window: Window) -> Value:
    cut = tensor.extract_slice if isinstance(value.type, RankedTensorType) else subview
    return cut(rewriter, value, *window)


def offset_indices(rewriter: Rewriter, op: LinalgOp, offsets: Sequence[Mixed]) -> None:
    """Make each `linalg.index` in a tile count from the start of the whole op."""
    position, offset = dim_exprs(2)
    for index in op.index_ops:
        if index.dim < len(offsets) and as_constant(offsets[index.dim]) != 0:
            users = set(index.result.users)
            with rewriter.after(index):
                shifted = composed_apply(
                    rewriter, position + offset, [index.result, offsets[index.dim]]
                )
            rewriter.replace_uses(index.result, shifted, users.__contains__)


class StructuredTiler(Tiler[LinalgOp]):
    @property
    def iterator_types(self) -> Sequence[str]:
        return self.op.iterator_types

    def extents(self, rewriter: Rewriter) -> list[Mixed]:
        sizes = linalg.loop_ranges(rewriter, self.op)
        return [folded_apply(rewriter, dim_expr(0), [size]) for size in sizes]

    def refusals(self, sizes: Sequence[Mixed], order: Sequence[int]) -> dict[int, str]:
        tiled = [loop for loop in order if as_constant(sizes[loop]) != 0]
        found = {
            loop: f"the index '{expr}' of operand {position} cannot be restarted for each tile"
            for position, map_ in enumerate(self.op.indexing_maps)
            for expr in map_.results
            for loop in expr.positions("dim").intersection(tiled)
            if not _restarts(expr, loop, sizes[loop]) and not self._is_one_tile(loop, sizes[loop])
        }
        for output, map_ in enumerate(self.op.output_maps):
            if not _is_order_free(self.op, output):
                reordered = self._reordered(
                    sizes, [loop for loop in tiled if loop not in found], map_.dims
                )
                found.update(
                    dict.fromkeys(
                        reordered, f"output {output} depends on the order of the iterations"
                    )
                )
        return found

    def _is_one_tile(self, loop: int, size: Mixed) -> bool:
        return 0 <= self.op.static_loop_ranges[loop] <= (as_constant(size) or -1)

    def _reordered(
        self, sizes: Sequence[Mixed], tiled: list[int], apart: Collection[int]
    ) -> list[int]:
        """The tiled loops that upset the order in which the iterations reach one output element."""
        extents = self.op.static_loop_ranges
        meeting = [loop for loop in range(len(sizes)) if loop not in apart and extents[loop] != 1]
        outer = [loop for loop in tiled if loop in meeting]
        for count, loop in enumerate(outer):
            if loop != meeting[count] or (count and as_constant(sizes[outer[count - 1]]) != 1):
                return outer[count:]
        return []

    def operand_window(
        self, rewriter: Rewriter, position: int, window: Window, lasts: Sequence[Mixed]
    ) -> Window:
        """`lasts` are the window's sizes less one."""
        value, count = self.op.operands[position], len(lasts)
        offsets: list[Mixed] = []
        sizes: list[Mixed] = []
        for dim, expr in enumerate(self.op.indexing_maps[position].results):
            if not expr.positions("dim") or not rises(expr):
                offsets.append(0)
                sizes.append(tensor.mixed_size(rewriter, value, dim))
                continue
            start = expr.substitute([constant_expr(0)] * count)
            offsets.append(
                folded_apply(rewriter, AffineMap(count, 0, [expr - start]), window.offsets)
            )
            last = folded_apply(rewriter, AffineMap(count, 0, [expr]), lasts)
            sizes.append(folded_apply(rewriter, symbol_expr(0) + 1, [last]))
        return self.kept_inside(rewriter, position, Window(offsets, sizes), window)

    def kept_inside(
        self, rewriter: Rewriter, position: int, part: Window, window: Window
    ) -> Window:
        """An operand's part, cut to fit where the guard that `finish` builds does not cover it."""
        op, sizes = self.op, list(part.sizes)
        is_guarded = position < op.num_inputs and 0 not in map(as_constant, window.sizes)
        if is_guarded or not has_window(op.indexing_maps[position]) or not doubtful(window.sizes):
            return part
        for dim, expr in enumerate(op.indexing_maps[position].results):
            if expr.dim is None:
                whole = tensor.mixed_size(rewriter, op.operands[position], dim)
                sizes[dim] = clamped(rewriter, part.offsets[dim], sizes[dim], whole)
        return Window(part.offsets, sizes)

    @staticmethod
    def _lasts(rewriter: Rewriter, window: Window) -> list[Mixed]:
        return [folded_apply(rewriter, dim_expr(0) - 1, [size]) for size in window.sizes]

    def tile(self, rewriter: Rewriter, window: Window, destinations: Sequence[Value]) -> Tile:
        op, lasts = self.op, self._lasts(rewriter, window)
        operands = [*op.inputs, *(destinations or op.outputs)]
        windows = {
            position: self.operand_window(rewriter, position, window, lasts)
            for position, map_ in enumerate(op.indexing_maps)
            if map_.positions("dim") or (position >= op.num_inputs and op.results)
        }
        for position, part in windows.items():
            operands[position] = slice_of(rewriter, operands[position], part)
        return self.finish(rewriter, operands, window, windows)

    def input_slices(self, rewriter: Rewriter, window: Window) -> list[Value]:
        """The part of each input that a window with at least one iteration reads."""
        lasts, inputs = self._lasts(rewriter, window), self.op.inputs
        parts = {
            position: self.operand_window(rewriter, position, window, lasts)
            for position, map_ in enumerate(self.op.input_maps)
            if map_.positions("dim")
        }
        for position, part in parts.items():
            inputs[position] = slice_of(rewriter, inputs[position], part)
        return inputs

    def finish(
        self, rewriter: Rewriter, operands: list[Value], window: Window, sliced: Collection[int]
    ) -> Tile:
        tiled = rewriter.insert(linalg.with_operands(self.op, operands))
        offset_indices(rewriter, tiled, window.offsets)
        slices = {position: op for position in sliced if (op := operands[position].op)}
        return Tile([tiled], self.guarded(rewriter, tiled, window, slices), list(slices.values()))

    def guarded(
        self, rewriter: Rewriter, tiled: LinalgOp, window: Window, sliced: Collection[int]
    ) -> list[Value]:
        """The tile's results. If it slices windows and may be empty, it goes into an `scf.if`."""
        inputs = enumerate(self.op.input_maps)
        parts = [tiled.operands[at].op for at, map_ in inputs if at in sliced and has_window(map_)]
        windows = list(filter(None, parts))
        sizes = doubtful(window.sizes) if windows else []
        return unless_empty(rewriter, tiled, windows, sizes) if sizes else list(tiled.results)

    def result_window(self, rewriter: Rewriter, result: int, window: Window) -> Window:
        return self.operand_window(
            rewriter, self.op.num_inputs + result, window, self._lasts(rewriter, window)
        )

    def window_for_result(self, rewriter: Rewriter, result: int, part: Window) -> Window | NoMatch:
        map_ = self.op.output_maps[result]
        if not map_.is_projected_permutation():
            return NoMatch("the result is not accessed through a projected permutation")
        count = self.op.num_loops
        offsets: list[Mixed] = [0] * count
        steps: list[Mixed] = [0] * count
        with rewriter.before(self.op):
            sizes = self.extents(rewriter)
        for loop, offset, size in zip(map_.dims, *part, strict=True):
            is_whole = as_constant(offset) == 0 and same_mixed(size, sizes[loop])
            offsets[loop], sizes[loop], steps[loop] = offset, size, 0 if is_whole else 1
        # The part may start anywhere, as tiles of size one do.
        refused = self.refusals(steps, range(count))
        return NoMatch(next(iter(refused.values()))) if refused else Window(offsets, sizes)

    def writes_once(self, result: int, tiled_loops: Collection[int]) -> bool:
        map_ = self.op.output_maps[result]
        return map_.is_projected_permutation() and set(tiled_loops) <= set(map_.dims)

    def ignores_destination(self, result: int) -> bool:
        return not self.op.reads_operand(self.op.num_inputs + result)


class GenericTiler(StructuredTiler):
    is_gathered = True  # MLIR does this for no other op.
