"""Slices, pads, reshapes and casts of tensors whose sizes are partly dynamic."""

from __future__ import annotations

import math
from collections.abc import Sequence

from fuzzing.builder import Builder, Size, Val, commas, tensor_type, typed
from fuzzing.scalars import cast, literal, scalar

_LARGEST_RANK = 4


def size(b: Builder) -> Size:
    if b.chance(0.6):
        return b.pick((1, 2, 3, 4, 5, 6, 7))
    source = b.argument("i8", ["?"])
    return b.emit(f"tensor.dim {source}, {b.index(0)} : {source.type}", "index").name


def computed(b: Builder, expr: str, *sizes: Size, op: str = "apply") -> str:
    """An affine expression of s0, s1 and so on."""
    symbols, operands = [f"s{at}" for at in range(len(sizes))], list(map(b.index, sizes))
    text = f"affine.{op} affine_map<()[{commas(symbols)}] -> ({expr})>()[{commas(operands)}]"
    return b.emit(text, "index").name


def total(b: Builder, *sizes: Size) -> Size:
    if all(isinstance(part, int) for part in sizes):
        return sum(map(int, sizes))
    return computed(b, " + ".join(f"s{at}" for at in range(len(sizes))), *sizes)


def _product(b: Builder, sizes: Sequence[Size]) -> Size:
    if all(isinstance(part, int) for part in sizes):
        return math.prod(map(int, sizes))
    return computed(b, " * ".join(f"s{at}" for at in range(len(sizes))), *sizes)


def _hidden(b: Builder, number: Size) -> Size:
    """Sometimes a constant operand instead of a static number."""
    return b.index(number) if b.chance(0.2) else number


def empty(b: Builder, shape: Sequence[Size], element: str) -> Val:
    dynamic = [part for part in shape if isinstance(part, str)]
    return b.emit(
        f"tensor.empty({commas(dynamic)}) : {tensor_type(shape, element)}", element, shape
    )


def tensor(b: Builder, shape: Sequence[Size], element: str) -> Val:
    known = [v for v in b.scope if v.shape == tuple(shape) and v.element == element]
    type_, roll = tensor_type(shape, element), b.random.random()
    if known and b.chance(0.75):
        return b.recent(known)
    if roll < 0.15:
        blank, value = empty(b, shape, element), scalar(b, element)
        text = f"linalg.fill ins({typed([value])}) outs({typed([blank])}) -> {type_}"
        return b.emit(text, element, shape)
    if roll < 0.3 and "?" not in type_ and element != "i1":
        return b.emit(
            f"arith.constant dense<{_literals(b, shape, element)}> : {type_}", element, shape
        )
    argument = b.argument(element, shape)
    for dim, wanted in enumerate(shape):
        if isinstance(wanted, str):  # The program is defined only where the sizes agree.
            actual = b.emit(f"tensor.dim {argument}, {b.index(dim)} : {type_}", "index")
            same = b.emit(f"arith.cmpi eq, {actual}, {wanted} : index", "i1")
            b.line(f'cf.assert {same}, "sizes agree"')
    return argument


def _literals(b: Builder, shape: Sequence[Size], element: str) -> str:
    def nested(sizes: Sequence[Size]) -> str:
        if not sizes:
            return literal(b, element)
        return f"[{commas([nested(sizes[1:]) for _ in range(int(sizes[0]))])}]"

    return nested(shape if math.prod(map(int, shape)) <= 24 and b.chance(0.6) else ())


def _window(b: Builder, shape: Sequence[Size]) -> tuple[str, list[Size]]:
    """The text of a slice that is in bounds, and its shape, perhaps without unit sizes."""
    rows: list[tuple[Size, Size, Size]] = []
    for extent in shape:
        if b.chance(0.3):
            rows.append((0, extent, 1))
        elif isinstance(extent, str):
            offset = computed(b, f"s0, {b.pick((0, 0, 1, 2))}", extent, op="min")
            rows.append(
                (offset, computed(b, f"s0 - s1, {b.pick((2, 4))}", extent, offset, op="min"), 1)
            )
        else:
            start, stride = b.random.randrange(extent), b.pick((1, 1, 1, 2))
            length = b.random.randint(1, (extent - start - 1) // stride + 1)
            rows.append((_hidden(b, start), _hidden(b, length), _hidden(b, stride)))
    drops = b.chance(0.4)
    text = " ".join(f"[{commas([row[at] for row in rows])}]" for at in range(3))
    return text, [row[1] for row in rows if not (drops and row[1] == 1)]


def extract_slice(b: Builder, source: Val) -> Val:
    window, shape = _window(b, source.sizes)
    types = f"{source.type} to {tensor_type(shape, source.element)}"
    return b.emit(f"tensor.extract_slice {source}{window} : {types}", source.element, shape)


def _insert_slice(b: Builder, dest: Val) -> Val:
    window, shape = _window(b, dest.sizes)
    if b.chance(0.3):
        other, type_ = tensor(b, dest.sizes, dest.element), tensor_type(shape, dest.element)
        text = f"tensor.extract_slice {other}{window} : {dest.type} to {type_}"
        part = b.emit(text, dest.element, shape)
    else:
        part = tensor(b, shape, dest.element)
    text = f"tensor.insert_slice {part} into {dest}{window} : {part.type} into {dest.type}"
    return b.emit(text, dest.element, dest.shape)


def _pad(b: Builder, source: Val) -> Val:
    low, high = (
        [_hidden(b, b.pick(amounts)) for _ in source.sizes] for amounts in ((0, 0, 1), (0, 1, 2))
    )
    shape = [total(b, *parts) for parts in zip(low, source.sizes, high, strict=True)]
    result, indices = b.fresh(source.element, shape), [b.fresh("index") for _ in shape]
    value = scalar(b, source.element)
    head = f"{result} = tensor.pad {source}{' nofold' * b.chance(0.1)} "
    head += f"low[{commas(low)}] high[{commas(high)}]"
    with b.region(head, tail=f": {source.type} to {result.type}"):
        b.line(f"^bb0({commas([f'{index}: index' for index in indices])}):")
        if indices and b.chance(0.2):
            value = cast(b, b.pick(indices), source.element)
        b.line(f"tensor.yield {typed([value])}")
    return result


def _collapse(b: Builder, source: Val) -> Val:
    groups: list[list[int]] = []
    for dim in range(len(source.sizes)):
        groups += [[dim]] if not groups or b.chance(0.4) else [[*groups.pop(), dim]]
    if len(groups) == len(source.sizes):
        return _expand(b, source)
    shape = [_product(b, [source.sizes[dim] for dim in group]) for group in groups]
    types = f"{source.type} into {tensor_type(shape, source.element)}"
    return b.emit(f"tensor.collapse_shape {source} {groups} : {types}", source.element, shape)


def _expand(b: Builder, source: Val) -> Val:
    shape: list[Size] = []
    groups = []
    for extent in source.sizes:
        parts: list[Size] = [extent]
        if len(shape) + len(source.sizes) <= _LARGEST_RANK and b.chance(0.7):
            is_even = isinstance(extent, int) and extent % 2 == 0
            parts = [2, int(extent) // 2] if is_even else [1, extent]
            b.random.shuffle(parts)
        groups.append(list(range(len(shape), len(shape) + len(parts))))
        shape += parts
    if len(shape) == len(source.sizes):
        return _cast(b, source)
    types = f"{source.type} into {tensor_type(shape, source.element)}"
    text = f"tensor.expand_shape {source} {groups} output_shape [{commas(shape)}] : {types}"
    return b.emit(text, source.element, shape)


def _cast(b: Builder, source: Val) -> Val:
    shape = [b.index(extent) if b.chance(0.5) else extent for extent in source.sizes]
    text = f"tensor.cast {source} : {source.type} to {tensor_type(shape, source.element)}"
    return b.emit(text, source.element, shape)


def _concat(b: Builder, source: Val) -> Val:
    if not source.sizes:
        return source
    dim, other = b.random.randrange(len(source.sizes)), tensor(b, source.sizes, source.element)
    shape = [total(b, n, n) if at == dim else n for at, n in enumerate(source.sizes)]
    types = f"({source.type}, {other.type}) -> {tensor_type(shape, source.element)}"
    return b.emit(f"tensor.concat dim({dim}) {source}, {other} : {types}", source.element, shape)


def _element(b: Builder, source: Val) -> Val:
    def place() -> str:
        indices = [b.random.randrange(n) if isinstance(n, int) else 0 for n in source.sizes]
        return f"{source}[{commas(list(map(b.index, indices)))}] : {source.type}"

    b.offer(b.emit(f"tensor.extract {place()}", source.element))
    text = f"tensor.insert {scalar(b, source.element)} into {place()}"
    return b.emit(text, source.element, source.shape)


def _transpose(b: Builder, source: Val) -> Val:
    order = b.random.sample(range(len(source.sizes)), len(source.sizes))
    init = empty(b, [source.sizes[dim] for dim in order], source.element)
    text = f"linalg.transpose ins({typed([source])}) outs({typed([init])}) permutation = {order}"
    return b.emit(text, source.element, init.shape) if order else source


_MOVES = (
    extract_slice,
    extract_slice,
    _insert_slice,
    _insert_slice,
    _pad,
    _pad,
    _collapse,
    _expand,
    _cast,
    _concat,
    _element,
    _transpose,
)


def some_tensor(b: Builder, types: list[str]) -> Val:
    known = [value for value in b.scope if value.shape is not None]
    if known and b.chance(0.92):
        return b.recent(known)
    return b.offer(tensor(b, [size(b) for _ in range(b.pick((1, 2, 2, 3)))], b.pick(types)))


def move(b: Builder, types: list[str]) -> Val:
    result = b.offer(b.pick(_MOVES)(b, some_tensor(b, types)))
    if result.sizes and b.chance(0.2):
        dim = b.index(b.random.randrange(len(result.sizes)))
        b.offer(b.emit(f"tensor.dim {result}, {dim} : {result.type}", "index"))
    return result
