"""Ops on vectors in registers. A scalable size is a string, such as `[2]`."""

from __future__ import annotations

import math
from collections.abc import Sequence

from fuzzing.builder import Builder, Size, Val, commas

Shape = tuple[Size, ...]
_INTEGER_KINDS = ("add", "add", "mul", "minsi", "maxui", "xor", "and")
_FLOAT_KINDS = ("add", "add", "mul", "maximumf")


class Vec(Val):
    @property
    def type(self) -> str:
        return vector_type(self.sizes, self.element)


def vector_type(shape: Sequence[Size], element: str) -> str:
    return f"vector<{''.join(f'{size}x' for size in shape)}{element}>"


def least(size: Size) -> int:
    return int(str(size).strip("[]"))


def is_fixed(shape: Sequence[Size]) -> bool:
    return all(isinstance(size, int) for size in shape)


class VectorBuilder(Builder):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.element = self.pick(("i32", "i32", "i32", "f32"))
        self.is_scalable = seed % 7 == 6

    def shape(self, low: int = 1, high: int = 3) -> Shape:
        sizes: list[Size] = [
            self.pick((1, 1, 2, 2, 3, 4)) for _ in range(self.random.randint(low, high))
        ]
        if self.is_scalable and sizes and self.chance(0.6):
            at = self.pick((-1, -1, 0))
            sizes[at] = f"[{sizes[at]}]"
        return tuple(sizes)

    def make(self, text: str, shape: Sequence[Size] | None, element: str = "") -> Val:
        """An op whose text ends in its result's type. With no shape, that is a scalar."""
        value = self.fresh(element or self.element, shape)
        value = value if shape is None else Vec(*value)
        self.line(f"{value} = {text.replace('RESULT', value.type)}")
        return value

    def given(self, shape: Sequence[Size] | None, element: str = "") -> Val:
        value = self.argument(element or self.element, shape)
        self.arguments[-1] = value if shape is None else Vec(*value)
        return self.arguments[-1]

    def latest(self, low: int = 1) -> Val:
        known = [
            value for value in self.scope if value.shape is not None and len(value.sizes) >= low
        ]
        return self.recent(known) if known else self.value(self.shape(low))

    def value(self, shape: Sequence[Size] | None) -> Val:
        """A scalar or a vector of this shape, made in one of the ways that rewrites look for."""
        wanted = None if shape is None else tuple(shape)
        known = [
            value
            for value in (*self.arguments, *self.scope)
            if (value.shape, value.element) == (wanted, self.element)
        ]
        if known and self.chance(0.6):
            return self.recent(known)
        if shape is None:
            return (
                self.given(None)
                if self.chance(0.8)
                else self.make(f"arith.constant {self._number()} : RESULT", None)
            )
        way = self.pick(
            ("given", "given", "given", "splat", "constant", "broadcast", "transpose", "elements")
        )
        if way == "splat" or (way == "constant" and is_fixed(shape)):
            literal = self.literal(shape) if way == "constant" else self._number()
            return self.make(f"arith.constant dense<{literal}> : RESULT", shape)
        if way == "broadcast":
            tail = [
                1 if self.chance(0.2) else size
                for size in shape[self.random.randint(0, len(shape)) :]
            ]
            source = self.value(tail or None)
            return self.make(f"vector.broadcast {source} : {source.type} to RESULT", shape)
        if way == "transpose" and len(shape) > 1:
            order = self.order(len(shape))
            source = self.value([shape[order.index(dim)] for dim in range(len(shape))])
            return self.make(f"vector.transpose {source}, {order} : {source.type} to RESULT", shape)
        if way == "elements" and is_fixed(shape) and (count := math.prod(map(least, shape))) <= 6:
            return self.make(
                f"vector.from_elements {commas([self.value(None) for _ in range(count)])} : RESULT",
                shape,
            )
        return self.given(shape)

    def _number(self) -> str:
        return f"{self.pick((0, 0, 1, 2, 3, -1, 7))}{'.0' * (self.element == 'f32')}"

    def literal(self, shape: Sequence[Size]) -> str:
        if not shape:
            return self._number()
        return f"[{commas([self.literal(shape[1:]) for _ in range(least(shape[0]))])}]"

    def order(self, rank: int) -> list[int]:
        return self.random.sample(range(rank), rank)

    def below(self, limit: int) -> str:
        """An index from 0 up to the limit, which is often known only at run time."""
        if self.chance(0.5):
            return self.index(self.random.randrange(limit))
        return self.emit(
            f"arith.remui {self.argument('index')}, {self.index(limit)} : index", "index"
        ).name

    def mask(self, shape: Sequence[Size]) -> Val:
        way = self.pick(("given", "create", "create", "constant", "uniform"))
        if way == "create":
            sizes = [self.below(2 * least(size) + 2) for size in shape]
            return self.make(f"vector.create_mask {commas(sizes)} : RESULT", shape, "i1")
        if way == "constant":
            counts = [self.random.randint(1, n) if isinstance(n, int) else least(n) for n in shape]
            return self.make(f"vector.constant_mask {counts} : RESULT", shape, "i1")
        if way == "uniform":
            return self.make(
                f"arith.constant dense<{self.pick(('true', 'false'))}> : RESULT", shape, "i1"
            )
        return self.given(shape, "i1")

    def perhaps_masked(
        self, text: str, lanes: Shape, shape: Shape | None, chance: float = 0.35
    ) -> None:
        if self.chance(chance):
            mask = self.mask(lanes)
            text = f"vector.mask {mask} {{ {text} }} : {mask.type} -> RESULT"
        self.offer(self.make(text, shape))

    def kind(self) -> str:
        return self.pick(_FLOAT_KINDS if self.element == "f32" else _INTEGER_KINDS)

    def arith(self, name: str) -> str:
        return f"arith.{name}{self.element[0]}"


def _position(b: VectorBuilder, shape: Shape) -> tuple[str, Shape | None]:
    depth = b.random.randint(1, len(shape))
    items = [
        b.below(least(n)) if b.chance(0.15) else b.random.randrange(least(n)) for n in shape[:depth]
    ]
    return f"[{commas(items)}]", shape[depth:] or None


def extract(b: VectorBuilder) -> None:
    source = b.latest()
    position, shape = _position(b, source.sizes)
    b.offer(b.make(f"vector.extract {source}{position} : RESULT from {source.type}", shape))


def insert(b: VectorBuilder) -> None:
    dest = b.latest()
    for _ in range(b.pick((1, 1, 3))):
        position, shape = _position(b, dest.sizes)
        value = b.value(shape)
        dest = b.make(
            f"vector.insert {value}, {dest}{position} : {value.type} into RESULT", dest.shape
        )
    b.offer(dest)


def _box(b: VectorBuilder, shape: Shape) -> tuple[list[int], list[Size]]:
    sizes = [b.random.randint(1, n) if isinstance(n, int) and b.chance(0.6) else n for n in shape]
    return [
        b.random.randint(0, least(n) - least(k)) for n, k in zip(shape, sizes, strict=True)
    ], sizes


def extract_slice(b: VectorBuilder) -> None:
    source = b.latest()
    depth = b.random.randint(1, len(source.sizes))
    offsets, sizes = _box(b, source.sizes[:depth])
    box = f"{{offsets = {offsets}, sizes = {list(map(least, sizes))}, strides = {[1] * depth}}}"
    text = f"vector.extract_strided_slice {source} {box} : {source.type} to RESULT"
    b.offer(b.make(text, (*sizes, *source.sizes[depth:])))


def insert_slice(b: VectorBuilder) -> None:
    dest = b.latest()
    offsets, sizes = _box(b, dest.sizes)
    value = b.value(sizes[b.pick((0, b.random.randrange(len(sizes)))) :])
    box = f"{{offsets = {offsets}, strides = {[1] * len(value.sizes)}}}"
    b.offer(
        b.make(
            f"vector.insert_strided_slice {value}, {dest} {box} : {value.type} into RESULT",
            dest.shape,
        )
    )


def broadcast(b: VectorBuilder) -> None:
    source = b.latest()
    stretched = [b.pick((1, 2, 3)) if size == 1 else size for size in source.sizes]
    shape = (*b.shape(0, max(3 - len(stretched), 0)), *stretched)
    b.offer(b.make(f"vector.broadcast {source} : {source.type} to RESULT", shape))


def transpose(b: VectorBuilder) -> None:
    source = b.latest(2)
    order = b.order(len(source.sizes))
    shape = [source.sizes[dim] for dim in order]
    b.offer(b.make(f"vector.transpose {source}, {order} : {source.type} to RESULT", shape))


def shape_cast(b: VectorBuilder) -> None:
    source = b.latest()
    count, sizes = math.prod(map(least, source.sizes)), list[Size]()
    for _ in range(b.pick((0, 1, 1, 2))):
        sizes.append(b.pick([n for n in range(1, count + 1) if count % n == 0]))
        count //= least(sizes[-1])
    scalable = sum(isinstance(size, str) for size in source.sizes)
    sizes += [f"[{count}]", *["[1]"] * (scalable - 1)] if scalable else [count]
    b.offer(b.make(f"vector.shape_cast {source} : {source.type} to RESULT", sizes))


def shuffle(b: VectorBuilder) -> None:
    first = b.latest()
    if not is_fixed(first.sizes):
        return
    second = b.value((b.pick((first.sizes[0], 2)), *first.sizes[1:]))
    count = least(first.sizes[0]) + least(second.sizes[0])
    mask = [b.random.randrange(count) for _ in range(b.pick((1, 2, 4)))]
    if b.chance(0.3):
        mask = [start + at for at in range(count // 2) for start in (0, count // 2)]
    text = f"vector.shuffle {first}, {second} {mask} : {first.type}, {second.type}"
    b.offer(b.make(text, (len(mask), *first.sizes[1:])))


def _doubled(shape: Shape) -> Shape:
    return (
        *shape[:-1],
        shape[-1] * 2 if isinstance(shape[-1], int) else f"[{2 * least(shape[-1])}]",
    )


def interleave(b: VectorBuilder) -> None:
    first = b.latest()
    wide = b.make(
        f"vector.interleave {first}, {b.value(first.shape)} : {first.type} -> RESULT",
        _doubled(first.sizes),
    )
    if b.chance(0.5):
        b.offer(wide)
        return
    even, odd = (b.offer(Vec(*b.fresh(b.element, first.shape))) for _ in "eo")
    b.line(f"{even}, {odd} = vector.deinterleave {wide} : {wide.type} -> {first.type}")


def bitcast(b: VectorBuilder) -> None:
    source = b.latest()
    halves = b.make(
        f"vector.bitcast {source} : {source.type} to RESULT", _doubled(source.sizes), "i16"
    )
    if b.element == "i32":
        halves = b.make(f"arith.muli {halves}, {halves} : RESULT", halves.shape, "i16")
    b.offer(b.make(f"vector.bitcast {halves} : {halves.type} to RESULT", source.shape))


def elements(b: VectorBuilder) -> None:
    scalars: list[Val] = []
    for source in [b.latest(), *[b.value([b.pick((2, 3))]) for _ in range(b.pick((0, 1, 2, 4)))]]:
        if is_fixed(source.sizes):
            parts = [b.fresh(b.element) for _ in range(math.prod(map(least, source.sizes)))]
            b.line(f"{commas(parts)} = vector.to_elements {source} : {source.type}")
            scalars += parts
    shape = b.pick(([2], [5], [9], [2, 3]))
    chosen = [b.pick(scalars or [b.value(None)]) for _ in range(math.prod(shape))]
    b.offer(b.make(f"vector.from_elements {commas(chosen)} : RESULT", shape))


def elementwise(b: VectorBuilder) -> None:
    first = b.latest()
    second = b.value(first.shape)
    if b.chance(0.25):
        mask = b.mask(first.sizes)
        text = f"arith.select {mask}, {first}, {second} : {mask.type}, RESULT"
    elif b.element == "f32" and b.chance(0.3):
        text = f"vector.fma {first}, {second}, {b.value(first.shape)} : RESULT"
    else:
        text = f"{b.arith(b.pick(('add', 'mul', 'sub')))} {first}, {second} : RESULT"
    b.offer(b.make(text, first.shape))


def rearranged_mask(b: VectorBuilder) -> None:
    """Cuts or reorders a mask, then selects with it."""
    outer, element = b.scope, b.element
    b.scope, b.element = [b.mask(b.shape(2))], "i1"
    b.pick((extract, extract_slice, transpose, shape_cast))(b)
    mask, b.scope, b.element = b.scope[-1], outer, element
    text = f"arith.select {mask}, {b.value(mask.shape)}, {b.value(mask.shape)} : "
    b.offer(b.make(text + (f"{mask.type}, RESULT" if mask.shape else "RESULT"), mask.shape))


def reduction(b: VectorBuilder) -> None:
    source = b.latest()
    if b.chance(0.4):
        source = b.make(
            f"{b.arith('mul')} {source}, {b.value(source.shape)} : RESULT", source.shape
        )
    rank = len(source.sizes)
    if rank == 1 and b.chance(0.5):
        acc = f", {b.value(None)}" * b.chance(0.7)
        text = f"vector.reduction <{b.kind()}>, {source}{acc} : {source.type} into RESULT"
        b.perhaps_masked(text, source.sizes, None, 0.35 * bool(acc))
        return
    dims = sorted(b.random.sample(range(rank), b.random.randint(1, rank)))
    shape = tuple(size for dim, size in enumerate(source.sizes) if dim not in dims) or None
    operands = f"<{b.kind()}>, {source}, {b.value(shape)}"
    text = f"vector.multi_reduction {operands} {dims} : {source.type} to RESULT"
    b.perhaps_masked(text, source.sizes, shape)


def scan(b: VectorBuilder) -> None:
    source = b.latest()
    dim = b.random.randrange(len(source.sizes))
    initial = b.value(source.sizes[:dim] + source.sizes[dim + 1 :])
    last, whole = (b.offer(Vec(*b.fresh(b.element, v.shape))) for v in (initial, source))
    how = f"{{inclusive = {b.pick(('true', 'false'))}, reduction_dim = {dim} : i64}}"
    operands = f"{source}, {initial} {how} : {source.type}, {initial.type}"
    b.line(f"{whole}, {last} = vector.scan <{b.kind()}>, {operands}")


def contraction(b: VectorBuilder) -> None:
    # A loop's role is the operands that have it.
    roles = list(
        b.pick((("la", "ra", "lr"), ("la", "ra", "lr"), ("la", "lr"), ("ra", "lr"), ("lr",)))
    )
    roles += [b.pick(("lra", "lr"))] * b.chance(0.3)
    if b.chance(0.3):
        b.random.shuffle(roles)
    sizes = b.shape(len(roles), len(roles))
    loops = [[at for at in b.order(len(roles)) if side in roles[at]] for side in "lra"]
    lhs, rhs, acc = (b.value([sizes[at] for at in own] or None) for own in loops)
    names = commas([f"d{at}" for at in range(len(roles))])
    maps = commas(
        [f"affine_map<({names}) -> ({commas([f'd{at}' for at in own])})>" for own in loops]
    )
    kinds = commas(['"parallel"' if "a" in role else '"reduction"' for role in roles])
    kind = b.kind() if b.chance(0.2) else "add"
    traits = (
        f"{{indexing_maps = [{maps}], iterator_types = [{kinds}], kind = #vector.kind<{kind}>}}"
    )
    text = f"vector.contract {traits} {lhs}, {rhs}, {acc} : {lhs.type}, {rhs.type} into RESULT"
    b.perhaps_masked(text, sizes, acc.shape)


def outer_product(b: VectorBuilder) -> None:
    shape = b.shape(1, 2)
    shape = shape if is_fixed(shape[:-1]) else shape[::-1]
    lhs, rhs = b.value(shape[:1]), b.value(shape[1:] or None)
    acc = f", {b.value(shape)} {{kind = #vector.kind<{b.kind()}>}}" * b.chance(0.8)
    text = f"vector.outerproduct {lhs}, {rhs}{acc} : {lhs.type}, {rhs.type}"
    b.perhaps_masked(text, shape, shape, 0.35 * bool(acc))


def loop(b: VectorBuilder) -> None:
    init = b.latest()
    carried, result = (Vec(*b.fresh(b.element, init.shape)) for _ in "cr")
    bounds = f"{b.fresh('index')} = {b.index(0)} to {b.index(3)} step {b.index(1)}"
    with b.region(f"{result} = scf.for {bounds} iter_args({carried} = {init}) -> ({init.type})"):
        step = b.make(f"{b.arith('add')} {carried}, {b.value(init.shape)} : RESULT", init.shape)
        b.line(f"scf.yield {step} : {step.type}")
    b.offer(result)
