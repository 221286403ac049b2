"""Affine loop nests with views, calls, empty loops and carried dependences, through each pass."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fuzzing.builder import Builder, Val, commas
from fuzzing.programs import Program

_SIZE = 6
_ROW, _GRID = f"memref<{_SIZE}xi32>", f"memref<{_SIZE}x{_SIZE}xi32>"
_HELPERS = f"""
memref.global "private" @shared : {_ROW} = dense<[3, 1, 4, 1, 5, 9]>
func.func private @scramble(%row: memref<?xi32>) {{
  %global = memref.get_global @shared : {_ROW}
  %a = affine.load %row[1] : memref<?xi32>
  %b = affine.load %global[2] : {_ROW}
  %c = arith.subi %a, %b : i32
  affine.store %c, %row[2] : memref<?xi32>
  affine.store %a, %global[2] : {_ROW}
  return
}}
"""
_FORMS: dict[str, Callable[[int, int, int], int]] = {
    "{i} + {c}": lambda i, j, c: i + c,
    "{i} - {c}": lambda i, j, c: i - c,
    "5 - {i}": lambda i, j, c: 5 - i,
    "{i} + {j}": lambda i, j, c: i + j,
    "{i} * 2 + {j}": lambda i, j, c: i * 2 + j,
    "{i} * 2": lambda i, j, c: i * 2,
    "{i} floordiv 2": lambda i, j, c: i // 2,
    "{i} mod 3": lambda i, j, c: i % 3,
    "{c}": lambda i, j, c: c,
}


class Buffer(NamedTuple):
    name: str
    type: str
    shape: tuple[int, ...]


class Counter(NamedTuple):
    """`values` holds all that it may take."""

    name: str
    values: range


class _Nests:
    """The wilder they are, the less often a pass applies; so each program has its own degree."""

    def __init__(self, b: Builder, uses_memref_ops: bool) -> None:
        self.b, self.wildness, self.uses_memref_ops = b, b.pick((0, 0.1, 0.2, 0.4)), uses_memref_ops
        self.seed = b.argument("i32")
        self.buffers = [
            Buffer(b.argument(type_).name, type_, (_SIZE,) * (1 + (type_ == _GRID)))
            for type_ in (_ROW, _GRID, b.pick((_ROW, _GRID)))
        ]
        self.allocated: list[Buffer] = []
        self.bounds = [b.argument("index").name for _ in range(2)]

    def is_wild(self) -> bool:
        return self.b.chance(self.wildness)

    def declare(self, layouts: bool) -> None:
        b = self.b
        self.bounds = [
            b.emit(f"arith.remsi {bound}, {b.index(_SIZE + 1)} : index", "index").name
            for bound in self.bounds
        ]
        if self.is_wild():
            self.buffers.append(
                Buffer(b.emit(f"memref.get_global @shared : {_ROW}", "").name, _ROW, (_SIZE,))
            )
        for _ in range(b.pick((0, 1, 1, 2))):
            self.allocate(layouts)
        while self.is_wild() and not layouts:
            self.view(b.pick(self.buffers))

    def allocate(self, has_layout: bool) -> None:
        b, (type_, rank) = self.b, self.b.pick(((_ROW, 1), (_GRID, 2)))
        if has_layout:
            layout = ("(d0) -> (d0 * 2 + 1)", "(d0, d1) -> (d0 + d1 * 7 + 2)")[rank - 1]
            type_ = f"{type_[:-1]}, affine_map<{layout}>>"
        buffer = Buffer(b.emit(f"memref.alloc() : {type_}", "").name, type_, (_SIZE,) * rank)
        self.fill(buffer, [])
        self.buffers.append(buffer)
        self.allocated.append(buffer)

    def fill(self, buffer: Buffer, counters: list[Counter]) -> None:
        b = self.b
        if len(counters) == len(buffer.shape):
            place = f"{buffer.name}[{commas([each.name for each in counters])}]"
            b.line(f"affine.store {self.value(counters)}, {place} : {buffer.type}")
            return
        counter = Counter(b.fresh("index").name, range(_SIZE))
        with b.region(f"affine.for {counter.name} = 0 to {_SIZE}"):
            self.fill(buffer, [*counters, counter])

    def drain(self, buffer: Buffer, counters: list[Counter]) -> None:
        """Let a caller see what a local buffer holds."""
        b, shown = self.b, self.buffers[len(buffer.shape) - 1]
        if len(counters) == len(buffer.shape):
            at = f"[{commas([each.name for each in counters])}]"
            value = b.emit(f"affine.load {buffer.name}{at} : {buffer.type}", "i32")
            b.line(f"affine.store {value}, {shown.name}{at} : {shown.type}")
            return
        counter = Counter(b.fresh("index").name, range(_SIZE))
        with b.region(f"affine.for {counter.name} = 0 to {b.pick((_SIZE, _SIZE, 4))}"):
            self.drain(buffer, [*counters, counter])

    def view(self, source: Buffer) -> None:
        b = self.b
        if source.type == _ROW:
            text, type_, shape = (
                "subview {}[1] [5] [1]",
                "memref<5xi32, strided<[1], offset: 1>>",
                (5,),
            )
        elif source.type == _GRID and b.chance(0.4):
            text, type_, shape = (
                "transpose {} (i, j) -> (j, i)",
                "memref<6x6xi32, strided<[1, 6]>>",
                (6, 6),
            )
        elif source.type == _GRID and b.chance(0.5):
            text, type_, shape = "collapse_shape {} [[0, 1]]", "memref<36xi32>", (36,)
        elif source.type == _GRID:
            text, type_, shape = (
                "subview {}[0, 1] [6, 1] [1, 1]",
                "memref<6xi32, strided<[6], offset: 1>>",
                (6,),
            )
        else:
            return
        word = "into" if "collapse" in text else "to"
        made = b.emit(f"memref.{text.format(source.name)} : {source.type} {word} {type_}", "")
        self.buffers.append(Buffer(made.name, type_, shape))

    def subscript(self, counters: Sequence[Counter], usual: Counter | None, size: int) -> str:
        b = self.b
        for attempt in range(8 if counters else 0):
            is_usual = usual and not attempt and not self.is_wild() and b.chance(0.9)
            i, j, c = (
                usual if is_usual and usual else b.pick(counters),
                b.pick(counters),
                b.pick((0, 1, 2)) * (not is_usual),
            )
            form = "{i} + {c}" if is_usual else b.pick(list(_FORMS))
            if all(
                0 <= _FORMS[form](x, y, c) < size for x, y in itertools.product(i.values, j.values)
            ):
                return form.format(i=i.name, j=j.name, c=c)
        return str(b.random.randrange(3))

    def place(self, counters: Sequence[Counter]) -> tuple[str, str]:
        """An element, and the dialect of the op that can touch it."""
        buffer = self.b.recent(self.buffers) if self.b.chance(0.6) else self.b.pick(self.buffers)
        usual = [*[None] * 2, *counters][-len(buffer.shape) :]
        if len(counters) > len(usual) and self.b.chance(0.4):
            usual = [*counters[: len(usual)]]
        subscripts = [
            self.subscript(counters, *pair) for pair in zip(usual, buffer.shape, strict=True)
        ]
        if not (self.uses_memref_ops or self.b.chance(self.wildness / 4)):
            return "affine", f"{buffer.name}[{commas(subscripts)}] : {buffer.type}"
        names = commas([each.name for each in counters])
        dims = commas([each.name[1:] for each in counters])
        indices = [
            self.b.emit(
                f"affine.apply affine_map<({dims}) -> ({each.replace('%', '')})>({names})", "index"
            )
            for each in subscripts
        ]
        return "memref", f"{buffer.name}[{commas(indices)}] : {buffer.type}"

    def value(self, counters: Sequence[Counter]) -> Val:
        b, total = self.b, self.seed
        for _ in range(b.pick((0, 1, 1, 1, 2))):
            loaded = b.emit("{}.load {}".format(*self.place(counters)), "i32")
            scaled = b.emit(f"arith.muli {total}, {self.seed} : i32", "i32")
            total = b.emit(
                f"arith.{b.pick(('addi', 'subi', 'xori'))} {scaled}, {loaded} : i32", "i32"
            )
        if counters and self.is_wild():
            number = b.emit(f"arith.index_cast {b.pick(counters).name} : index to i32", "i32")
            total = b.emit(f"arith.addi {total}, {number} : i32", "i32")
        return total

    def statement(self, counters: list[Counter]) -> None:
        b, rows = self.b, [each for each in self.buffers if each.type == _ROW]
        if b.chance(self.wildness / 3):
            row = b.emit(f"memref.cast {b.pick(rows).name} : {_ROW} to memref<?xi32>", "")
            b.line(f"func.call @scramble({row}) : (memref<?xi32>) -> ()")
        elif counters and b.chance(self.wildness / 3):
            test = b.pick(("d0 - 2 >= 0", "d0 mod 2 == 0", "d0 * 2 - 5 >= 0, 4 - d0 >= 0"))
            with b.region(f"affine.if affine_set<(d0) : ({test})>({b.pick(counters).name})"):
                self.statement(counters)
        else:
            value, (dialect, place) = self.value(counters), self.place(counters)
            b.line(f"{dialect}.store {value}, {place}")

    def header(self, counters: Sequence[Counter]) -> tuple[Counter, str]:
        b, name = self.b, self.b.fresh("index").name
        low, high = b.pick(((0, 6), (0, 6), (0, 6), (0, 6), (1, 5), (0, 3), (0, 2), (0, 4)))
        lower, upper, step = str(low), str(high), 1
        if self.is_wild():
            low, high = b.pick(((0, 0), (3, 2), (2, 3), (1, 6), (0, 5)))
            lower, upper, step = str(low), str(high), b.pick((1, 1, 2, 3))
        elif self.is_wild():
            outer = [f"affine_map<(d0) -> (d0)>({each.name})" for each in counters]
            capped = [f"min affine_map<()[s0] -> (s0, 4)>()[{bound}]" for bound in self.bounds]
            high, upper = _SIZE, b.pick([*self.bounds * 2, *capped, *outer, "5"])
        return Counter(
            name, range(low, high)
        ), f"affine.for {name} = {lower} to {upper} step {step}"

    def nest(self, counters: list[Counter], depth: int) -> None:
        b = self.b
        counter, head = self.header(counters)
        inner = [*counters, counter]
        if depth == 1 and b.chance(0.12):
            carried, total, kind = (
                b.fresh("i32"),
                b.fresh("i32"),
                b.pick(("addi", "muli", "ori", "subi")),
            )
            with b.region(f"{total} = {head} iter_args({carried} = {self.seed}) -> i32"):
                combined = b.emit(f"arith.{kind} {carried}, {self.value(inner)} : i32", "i32")
                b.line(f"affine.yield {combined} : i32")
            b.line("{0}.store {2}, {1}".format(*self.place(counters), total))
            return
        with b.region(head):
            for _ in range(b.pick((1, 1, 1, 2))):
                if depth > 1 and b.chance(0.85):
                    self.nest(inner, depth - 1)
                else:
                    self.statement(inner)


def _pipeline(b: Builder, seed: int) -> list[str]:
    factor, sizes = b.pick((2, 3, 4)), ",".join(str(b.pick((1, 2, 3, 4))) for _ in range(3))
    lanes = b.pick(("4", "3", "4 vectorize-reductions", "2,4"))
    pipelines = (
        ["loop-fusion"],
        ["loop-fusion=maximal", "scalrep"],
        [f"loop-fusion=compute-tolerance=9 mode={b.pick(('producer', 'sibling', 'greedy'))}"],
        [f"loop-tile=tile-sizes={sizes} separate={b.pick((0, 1))}", "simplify-min-max"],
        [f"loop-unroll=unroll-factor={b.pick((-1, factor))}", "scalrep"],
        [f"loop-unroll-jam=unroll-jam-factor={factor}", "simplify-structures"],
        ["loop-normalize=promote-single-iter", "loop-coalescing"],
        ["loop-invariant-code-motion", "scalrep"],
        ["parallelize=parallel-reductions", "loop-normalize"],
        [f"super-vectorize=virtual-vector-size={lanes}"],
        ["fold-memref-alias-ops", b.pick(("expand-index-ops", "expand-index-ops-as-affine"))],
        ["raise-from-memref", "loop-fusion"],
        [],
    )
    return [f"affine-{name}" for name in pipelines[seed % len(pipelines)]] or ["normalize-memrefs"]


def generate(seed: int) -> Program:
    b = Builder(seed)
    passes = _pipeline(b, seed)
    nests = _Nests(b, uses_memref_ops="raise" in passes[0] or b.chance(0.1))
    if "jam" in passes[0]:
        nests.bounds = []  # The loop must be the first op, so nothing could limit them.
    else:
        nests.declare(layouts=passes == ["normalize-memrefs"])
    for _ in range(b.pick((1, 2, 3))):
        nests.nest([], b.pick((1, 1, 2, 2, 2, 2, 2, 3)))
        if nests.is_wild():
            nests.statement([])
    for buffer in nests.allocated[-1:]:
        nests.drain(buffer, [])
    return Program(b.finish("f", []) + _HELPERS, passes, trials=2)
