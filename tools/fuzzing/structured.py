"""Linalg ops: generics, contractions with casts, convolutions and pooling."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fuzzing.builder import Builder, Size, Val, commas, typed
from fuzzing.scalars import arithmetic, cast, is_float, scalar
from fuzzing.tensors import computed, empty, extract_slice, size, some_tensor, tensor

_FLOAT_COMBINERS = "addf addf addf mulf maximumf minimumf maxnumf subf".split()
_INTEGER_COMBINERS = "addi addi addi muli andi ori xori maxsi minsi maxui minui subi".split()
# The types of the two factors and of the sum.
_CONTRACTION_TYPES = (
    ("f32", "f32", "f32"),
    ("f32", "f32", "f32"),
    ("f16", "f16", "f32"),
    ("i8", "i8", "i32"),
    ("i8", "i16", "i32"),
    ("i32", "i32", "i32"),
    ("i8", "i8", "f32"),
    ("i8", "f32", "f32"),
)
# The loops that index each operand.
_CONTRACTIONS = {
    "matmul": ("mk", "kn", "mn"),
    "batch_matmul": ("bmk", "bkn", "bmn"),
    "matvec": ("mk", "k", "m"),
    "vecmat": ("k", "kn", "n"),
    "dot": ("k", "k", ""),
    "batch_matvec": ("bmk", "bk", "bm"),
}


def _named(b: Builder, name: str, inputs: Sequence[Val], init: Val, attributes: str = "") -> Val:
    text = f"linalg.{name} {attributes} ins({typed(inputs)}) outs({typed([init])}) -> {init.type}"
    return b.offer(b.emit(text, init.element, init.shape))


@contextmanager
def generic_body(
    b: Builder, rank: int, operands: Sequence[tuple[Val, Sequence[int]]]
) -> Iterator[list[Val]]:
    """Each operand comes with its loops, and the last is the init. Gives the body's arguments."""
    *inputs, init = [value for value, _ in operands]
    dims = [f"d{loop}" for loop in range(rank)]
    maps = [
        f"affine_map<({commas(dims)}) -> ({commas([dims[d] for d in loops])})>"
        for _, loops in operands
    ]
    kinds = ['"parallel"' if loop in operands[-1][1] else '"reduction"' for loop in range(rank)]
    traits = f"{{indexing_maps = [{commas(maps)}], iterator_types = [{commas(kinds)}]}}"
    result, arguments = b.fresh(init.element, init.shape), [b.fresh(v.element) for v, _ in operands]
    head = f"{result} = linalg.generic {traits} ins({typed(inputs)}) outs({typed([init])})"
    with b.region(head, arguments[-2::-1], f"-> {init.type}"):
        b.line(f"^bb0({commas([f'{value}: {value.type}' for value in arguments])}):")
        yield arguments
    b.offer(result)


def generic(b: Builder, types: list[str]) -> None:
    source = some_tensor(b, types)
    source = extract_slice(b, source) if b.chance(0.25) else source
    rank, element = len(source.sizes), source.element if b.chance(0.7) else b.pick(types)
    order = b.random.sample(range(rank), rank) if b.chance(0.3) else list(range(rank))
    extents = dict(zip(order, source.sizes, strict=True))

    def some_loops(share: float) -> list[int]:
        loops = [loop for loop in range(rank) if b.chance(share)]
        return loops[::-1] if b.chance(0.2) else loops

    operands = [(source, order)]
    for loops in [some_loops(0.75) for _ in range(b.pick((0, 1, 1)))]:
        operands.append((tensor(b, [extents[loop] for loop in loops], element), loops))
    kept = some_loops(b.pick((1, 0.5)))
    accumulates = len(kept) < rank or b.chance(0.15)
    init = (tensor if accumulates else empty)(b, [extents[loop] for loop in kept], element)
    with generic_body(b, rank, [*operands, (init, kept)]) as arguments:
        term = b.offer(cast(b, arguments[0], element))
        if rank and b.chance(0.2):
            index = b.emit(f"linalg.index {b.random.randrange(rank)} : index", "index")
            b.offer(cast(b, index, element))
        for _ in range(b.pick((0, 1, 1, 2))):
            term = arithmetic(b, [element], element, may_trap=b.chance(0.6))
        if accumulates:
            name = b.pick(_FLOAT_COMBINERS if is_float(element) else _INTEGER_COMBINERS)
            term = b.emit(f"arith.{name} {arguments[-1]}, {term} : {element}", element)
        b.line(f"linalg.yield {typed([term])}")


def _widened(b: Builder, narrow: Val, element: str) -> Val:
    """A cast as an op of its own, which set-encoding looks through."""
    loops = range(len(narrow.sizes))
    with generic_body(
        b, len(loops), [(narrow, loops), (empty(b, narrow.sizes, element), loops)]
    ) as pair:
        b.line(f"linalg.yield {typed([cast(b, pair[0], element)])}")
    return b.scope[-1]


def contraction(b: Builder, types: list[str]) -> None:
    name, elements = b.pick(["matmul"] * 4 + [*_CONTRACTIONS]), b.pick(_CONTRACTION_TYPES)
    indexing, wide = _CONTRACTIONS[name], elements[-1]
    letters = [letter for letter in "bmnk" if letter in "".join(indexing)]
    extents = {letter: size(b) for letter in letters}
    is_generic = b.chance(0.3)
    if is_generic and b.chance(0.5):
        indexing = tuple("".join(b.random.sample(loops, len(loops))) for loops in indexing)
    *inputs, init = (
        tensor(b, [extents[letter] for letter in loops], element)
        for loops, element in zip(indexing, elements, strict=True)
    )
    inputs = [_widened(b, x, wide) if x.element != wide and b.chance(0.4) else x for x in inputs]
    if not is_generic:
        is_unsigned = name == "matmul" and b.chance(0.25)
        _named(b, name, inputs, init, "{cast = #linalg.type_fn<cast_unsigned>}" * is_unsigned)
        return
    maps = [list(map(letters.index, loops)) for loops in indexing]
    with generic_body(b, len(letters), list(zip([*inputs, init], maps, strict=True))) as (
        x,
        y,
        sum_,
    ):
        kind = "f" if is_float(wide) else "i"
        product = b.emit(f"arith.mul{kind} {cast(b, x, wide)}, {cast(b, y, wide)} : {wide}", wide)
        b.line(
            f"linalg.yield {b.emit(f'arith.add{kind} {sum_}, {product} : {wide}', wide)} : {wide}"
        )


def window(b: Builder, types: list[str]) -> None:
    """A convolution or a pooling, with a stride and a dilation."""
    element, stride, dilation = b.pick(("f32", "i32")), b.pick((1, 2)), b.pick((1, 2))
    length, kernel, channels = size(b), b.pick((1, 2, 3)), b.pick((1, 3))
    reach = (kernel - 1) * dilation + 1 - stride
    extent: Size = (
        length * stride + reach
        if isinstance(length, int)
        else computed(b, f"s0 * {stride} + {reach}", length)
    )
    name = b.pick(("conv_1d_nwc_wcf", "pooling_nwc_sum", "pooling_nwc_max", "pooling_nwc_min"))
    image = tensor(b, [2, extent, channels], element)
    weights = tensor(b, [kernel, channels, channels] if "conv" in name else [kernel], element)
    steps = f"{{strides = dense<{stride}> : tensor<1xi64>, "
    steps += f"dilations = dense<{dilation}> : tensor<1xi64>}}"
    _named(b, name, [image, weights], tensor(b, [2, length, channels], element), steps)


def pointwise(b: Builder, types: list[str]) -> None:
    source = some_tensor(b, types)
    name, init = (
        b.pick(("add", "mul", "div", "max", "copy", "fill")),
        empty(b, source.sizes, source.element),
    )
    if name == "fill":
        _named(b, name, [scalar(b, source.element)], source)
    else:
        others = [] if name == "copy" else [tensor(b, source.sizes, source.element)]
        _named(b, name, [source, *others], init)
