"""How the shapes of a structured op's operands must fit its maps. Each verdict is remembered."""

from __future__ import annotations

from functools import cache

from pyopt.ir import (
    DYNAMIC,
    AffineMap,
    BaseMemRefType,
    MemRefType,
    RankedTensorType,
    TensorType,
    Type,
)

Maps = tuple[AffineMap, ...]
Types = tuple[Type, ...]
_INDEXED = (RankedTensorType, MemRefType)


def element_or_self(type_: Type) -> Type:
    """What the body sees of an operand. A vector is one element."""
    return type_.element_type if isinstance(type_, _INDEXED) else type_


@cache
def element_types(operands: Types) -> list[Type]:
    return [element_or_self(type_) for type_ in operands]


def operand_shape(type_: Type) -> tuple[int, ...]:
    return type_.shape if isinstance(type_, _INDEXED) else ()


@cache
def loop_sources(maps: Maps) -> tuple[tuple[int, int], ...] | None:
    """The first operand and dimension that each loop indexes on its own; None if one has none."""
    first: dict[int, tuple[int, int]] = {}
    for position, map_ in enumerate(maps):
        for dim, expr in enumerate(map_.results):
            if expr.dim is not None:
                first.setdefault(expr.dim, (position, dim))
    count = max((map_.num_dims for map_ in maps), default=0)
    return tuple(first[loop] for loop in range(count)) if len(first) == count else None


@cache
def destination_problem(operands: Types, num_inputs: int, results: Types) -> str | None:
    outputs = list(enumerate(operands))[num_inputs:]
    for position, type_ in outputs:
        if not isinstance(type_, TensorType | BaseMemRefType):
            return f"expected that operand #{position} is a tensor or a memref"
    tensors = [(position, type_) for position, type_ in outputs if isinstance(type_, TensorType)]
    given = [type_ for type_ in results if isinstance(type_, TensorType)]
    if len(given) != len(tensors) or len(given) != len(results):
        count = len(given) if len(given) != len(tensors) else len(results)
        return (
            f"expected the number of tensor results ({count}) to be equal to the number of "
            f"output tensors ({len(tensors)})"
        )
    for (position, type_), result in zip(tensors, results, strict=True):
        if type_ is not result:
            return (
                f"expected type of operand #{position} ('{type_}') to match type of corresponding "
                f"result ('{result}')"
            )
    return None


@cache
def indexing_problem(operands: Types, maps: Maps, num_loops: int) -> str | None:
    has_tensor = any(isinstance(type_, TensorType) for type_ in operands)
    if operands and has_tensor == any(isinstance(type_, BaseMemRefType) for type_ in operands):
        return "expected to have pure tensor or buffer semantics"
    if len(maps) != len(operands):
        return (
            f"expected the number of indexing_map ({len(maps)}) to be equal to the number of "
            f"input/output operands ({len(operands)})"
        )
    if problem := _rank_problem(operands, maps):
        return problem
    sources = loop_sources(maps)
    if sources is None:
        results = [expr for map_ in maps for expr in map_.results]
        joined = AffineMap(max(map_.num_dims for map_ in maps), 0, results)
        return f"invalid indexing maps are non-invertible: ({joined})"
    extents = [operand_shape(operands[position])[dim] for position, dim in sources]
    return _extent_problem(operands, maps, extents) or _domain_problem(maps, num_loops)


def _rank_problem(operands: Types, maps: Maps) -> str | None:
    for position, (type_, map_) in enumerate(zip(operands, maps, strict=True)):
        if map_.num_symbols:
            return f"unexpected symbols in indexing_map #{position}"
        rank = len(operand_shape(type_))
        if len(map_.results) != rank:
            return (
                f"expected operand #{position} rank ({rank}) to match the result rank of "
                f"indexing_map ({len(map_.results)})"
            )
        if not getattr(type_, "has_rank", True):
            return f"operand #{position} must be a ranked tensor or memref, but got '{type_}'"
    return None


def _domain_problem(maps: Maps, num_loops: int) -> str | None:
    for position, map_ in enumerate(maps):
        if map_.num_dims != num_loops:
            return (
                f"expected indexing_map #{position} to have {num_loops} dim(s) to match the "
                "number of loops"
            )
    return None


def _extent_problem(operands: Types, maps: Maps, extents: list[int]) -> str | None:
    """Compare the first and the last index that each map reaches with the operand's sizes."""
    if DYNAMIC in extents:
        return None
    first, last = [0] * len(extents), [extent - 1 for extent in extents]
    for position, (type_, map_) in enumerate(zip(operands, maps, strict=True)):
        ends = zip(operand_shape(type_), map_.evaluate(first), map_.evaluate(last), strict=True)
        for dim, (size, start, end) in enumerate(ends):
            if size in (DYNAMIC, 0) or start is None or end is None:
                continue
            if min(start, end) < 0:
                return f"unexpected result less than 0 at expression #{dim} in {map_}"
            needed, is_loop = max(start, end) + 1, map_.results[dim].kind == "dim"
            if needed > size or (is_loop and needed != size):
                bound = "" if is_loop else "greater than or equal to "
                return (
                    f"inferred input/output operand #{position} has shape's dimension #{dim} to "
                    f"be {bound}{needed}, but found {size}"
                )
    return None
