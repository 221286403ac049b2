"""The patterns of `affine.linearize_index` and `affine.delinearize_index`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.affine.ops.indices import AffineDelinearizeIndexOp as Delinearize
from pyopt.dialects.affine.ops.indices import AffineLinearizeIndexOp as Linearize
from pyopt.ir import AffineMap, Mixed, Value, as_constant, symbol_expr
from pyopt.ir.affine_simplify import ONE
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, canonicalization

Basis = Sequence[Mixed | None]


def _is_unit(extent: Mixed | None) -> bool:
    return extent is not None and as_constant(extent) == 1


def _delinearize(rewriter: Rewriter, index: Value, basis: Basis) -> list[Value]:
    return rewriter.insert(Delinearize.build(index, basis)).results if basis else []


def _disjoint_source(op: Delinearize) -> Linearize | None:
    source = op.linear_index.defined_by(Linearize)
    return source if source is not None and source.disjoint and source.static_basis else None


def _delinearize_head(
    rewriter: Rewriter, source: Linearize, count: int, basis: Basis
) -> list[Value]:
    """Split by `basis` what is left of `source` without its last `count` indices."""
    head = Linearize.build(source.multi_index[:-count], source.padded_basis[:-count], True)
    return _delinearize(rewriter, rewriter.value(head), basis)


@canonicalization(Delinearize, label="CancelDelinearizeOfLinearizeDisjointExactTail")
def cancel_common_tail(op: Delinearize, rewriter: Rewriter) -> Outcome:
    source = _disjoint_source(op)
    if source is None:
        return NoMatch("the index does not come from a disjoint linearization")
    count = 0
    while (
        count < min(len(op.basis), len(source.basis)) and op.basis[~count] == source.basis[~count]
    ):
        count += 1
    if not count:
        return NoMatch("the last extents differ")
    if count == len(op.basis) == len(source.basis) and op.index_count == source.index_count:
        return rewriter.replace(op, source.multi_index)
    head = _delinearize_head(rewriter, source, count, op.padded_basis[:-count])
    return rewriter.replace(op, head + source.multi_index[-count:])


@canonicalization(Delinearize, label="DropUnitExtentBasis")
def drop_unit_extents(op: Delinearize, rewriter: Rewriter) -> Outcome:
    basis = op.padded_basis
    if not any(map(_is_unit, basis)):
        return NoMatch("no extent is one")
    zero = rewriter.constant(0)
    others = iter(_delinearize(rewriter, op.linear_index, [e for e in basis if not _is_unit(e)]))
    return rewriter.replace(op, [zero if _is_unit(extent) else next(others) for extent in basis])


@canonicalization(Delinearize, label="SplitDelinearizeSpanningLastLinearizeArg")
def split_last_index(op: Delinearize, rewriter: Rewriter) -> Outcome:
    source = _disjoint_source(op)
    if source is None:
        return NoMatch("the index does not come from a disjoint linearization")
    target, basis = source.static_basis[-1], op.padded_basis
    count, product = 0, 1
    while product < target and count < len(basis) and isinstance(extent := basis[~count], int):
        count, product = count + 1, product * extent
    if product != target or not 2 <= count < len(basis):
        return NoMatch("no run of last extents multiplies to the linearization's last one")
    head = _delinearize_head(rewriter, source, 1, basis[:-count])
    return rewriter.replace(
        op, head + _delinearize(rewriter, source.multi_index[-1], basis[-count:])
    )


def _product(rewriter: Rewriter, extents: Basis) -> Mixed | None:
    product, values = ONE, []
    for extent in extents:
        if extent is None:
            return None
        number = as_constant(extent)
        if number is None:
            values.append(extent)
        product *= symbol_expr(len(values) - 1) if number is None else number
    if product.constant is not None:
        return product.constant
    return rewriter.value(AffineApplyOp(AffineMap(0, len(values), [product]), values))


def _run_length(op: Linearize, start: int, source: Delinearize) -> int:
    """How many indices from `start` on are consecutive results of `source`, with its extents."""
    indices, basis = op.multi_index[start:], op.padded_basis[start:]
    first = indices[0].index
    results, extents = source.results[first:], source.padded_basis[first:]
    is_outermost = first == 0 and (start == 0 or (op.disjoint and extents[0] is None))
    if basis[0] != extents[0] and not is_outermost:
        return 0
    length = 1
    while length < min(len(indices), len(results)):
        if indices[length] is not results[length] or basis[length] != extents[length]:
            break
        length += 1
    return length


@canonicalization(Linearize, label="CancelLinearizeOfDelinearizePortion")
def merge_delinearized_runs(op: Linearize, rewriter: Rewriter) -> Outcome:
    indices, basis = op.multi_index, op.padded_basis
    runs: dict[Delinearize, slice] = {}
    start = 0
    while start < len(indices):
        source = indices[start].defined_by(Delinearize)
        length = _run_length(op, start, source) if source and source not in runs else 0
        if source is not None and length > 1:
            runs[source] = slice(start, start + length)
        start += max(length, 1)
    if not runs:
        return NoMatch("no run of indices comes from one delinearization")
    replacements, merged = {}, []
    for source, run in runs.items():
        first, extents = indices[run.start].index, source.padded_basis
        stop = first + run.stop - run.start
        if stop - first == len(extents):
            merged.append((run, source.linear_index, _product(rewriter, basis[run])))
            continue
        with rewriter.before(source):
            own, outer = extents[first:stop], basis[run.start]
            # A value may be defined too late to use here, and a one would force the index to zero.
            if not isinstance(outer, Value) and (op.disjoint or outer != 1):
                own[0] = outer
            size = _product(rewriter, own)
            coarse = _delinearize(
                rewriter, source.linear_index, [*extents[:first], size, *extents[stop:]]
            )
            fine = _delinearize(rewriter, coarse[first], own)
        replacements[source] = coarse[:first] + fine + coarse[first + 1 :]
        size = size if own == basis[run] else _product(rewriter, basis[run])
        merged.append((run, coarse[first], size))
    for run, index, size in reversed(merged):
        indices[run], basis[run] = [index], [size]
    rewriter.replace(op, Linearize.build(indices, basis, op.disjoint))
    for source, values in replacements.items():
        rewriter.replace(source, values)
    return REWRITTEN


@canonicalization(Linearize, label="DropLinearizeLeadingZero")
def drop_leading_zero(op: Linearize, rewriter: Rewriter) -> Outcome:
    if len(op.multi_index) < 2 or op.multi_index[0].constant_int != 0:
        return NoMatch("the first of several indices is not zero")
    return rewriter.replace(
        op, Linearize.build(op.multi_index[1:], op.padded_basis[1:], op.disjoint)
    )


@canonicalization(Linearize, label="DropLinearizeUnitComponentsIfDisjointOrZero")
def drop_unit_components(op: Linearize, rewriter: Rewriter) -> Outcome:
    kept = [
        (index, extent)
        for index, extent in zip(op.multi_index, op.padded_basis, strict=True)
        if not (_is_unit(extent) and (op.disjoint or index.constant_int == 0))
    ]
    if len(kept) == op.index_count:
        return NoMatch("no index with an extent of one is known to be zero")
    if not kept:
        return rewriter.replace(op, rewriter.constant(0))
    indices, basis = zip(*kept, strict=True)
    return rewriter.replace(op, Linearize.build(indices, basis, op.disjoint))
