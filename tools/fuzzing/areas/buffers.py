"""Chains of memref views, read and written, through the passes and scripts that rewrite them."""

from __future__ import annotations

import math
from typing import NamedTuple

from fuzzing.builder import Builder, Val, commas
from fuzzing.programs import Program

_SCRIPT = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["NAME"]} in %root
      : (!transform.any_op) -> !transform.any_op
    STEP
    transform.yield
  }
}
"""
_GIVING = ": (!transform.any_op) -> !transform.any_op"


class View(NamedTuple):
    name: str
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    @property
    def type(self) -> str:
        sizes = "".join(f"{size}x" for size in self.shape)
        return f"memref<{sizes}i32, strided<[{commas(self.strides)}], offset: ?>>"


def _place(b: Builder, most: int) -> str:
    """An index of at most `most` that no pass can know."""
    return b.emit(f"arith.remui {b.argument('index')}, {b.index(most + 1)} : index", "index").name


def _subview(b: Builder, view: View) -> tuple[str, View]:
    steps = [b.pick((1, 1, 1, 2)) for _ in view.shape]
    sizes = [b.random.randint(1, -(-n // step)) for n, step in zip(view.shape, steps, strict=True)]
    slack = [
        n - 1 - (size - 1) * step for n, size, step in zip(view.shape, sizes, steps, strict=True)
    ]
    offsets = [_place(b, most) for most in slack]
    kept = [dim for dim, size in enumerate(sizes) if size > 1 or dim == 0]
    strides = tuple(view.strides[dim] * steps[dim] for dim in kept)
    new = View("", tuple(sizes[dim] for dim in kept), strides)
    return (
        f"subview {view.name}[{commas(offsets)}] {sizes} {steps} : {view.type} to {new.type}",
        new,
    )


def _reshape(b: Builder, view: View) -> tuple[str, View] | None:
    shape, strides, at = view.shape, view.strides, b.random.randrange(len(view.shape))
    merges = b.chance(0.5)
    if 1 in shape or (merges and strides[at] != _span(view, at + 1)):
        return None
    rank = len(shape) - merges
    groups = [[dim + (dim > at), *[dim + 1] * (dim == at)] for dim in range(rank)]
    if merges:
        sizes = (*shape[:at], shape[at] * shape[at + 1], *shape[at + 2 :])
        new = View("", sizes, strides[:at] + strides[at + 1 :])
        return f"collapse_shape {view.name} {groups} : {view.type} into {new.type}", new
    if shape[at] % 2 or shape[at] == 2:
        return None
    sizes = (*shape[:at], shape[at] // 2, 2, *shape[at + 1 :])
    new = View("", sizes, (*strides[:at], 2 * strides[at], *strides[at:]))
    text = f"expand_shape {view.name} {groups} output_shape {list(sizes)}"
    return f"{text} : {view.type} into {new.type}", new


def _span(view: View, dim: int) -> int | None:
    return view.shape[dim] * view.strides[dim] if dim < len(view.shape) else None


def _use(b: Builder, view: View) -> None:
    lanes = b.random.randint(1, view.shape[-1])
    at = [_place(b, size - 1) for size in view.shape[:-1]] + [_place(b, view.shape[-1] - lanes)]
    element, vector, roll = f"{view.name}[{commas(at)}]", f"vector<{lanes}xi32>", b.random.random()
    value = b.offer(b.emit(f"memref.load {element} : {view.type}", "i32"))
    if roll < 0.3:
        b.line(f"memref.store {b.argument('i32')}, {element} : {view.type}")
    elif roll < 0.5 and view.strides[-1] == 1:
        b.offer(b.emit(f"vector.load {element} : {view.type}, {vector}", vector))
    elif roll < 0.8:
        bounds = f"{{in_bounds = [{b.pick(('true', 'true', 'false'))}]}}"
        read = f"vector.transfer_read {element}, {value} {bounds} : {view.type}, {vector}"
        doubled = b.emit(
            f"arith.addi {b.offer(b.emit(read, vector))}, {b.argument(vector)} : {vector}", vector
        )
        b.line(f"vector.transfer_write {doubled}, {element} {bounds} : {vector}, {view.type}")
        b.offer(b.emit(read, vector))
    else:
        b.line(f"linalg.fill ins({value} : i32) outs({view.name} : {view.type})")


def _views(b: Builder) -> None:
    shape = tuple(b.pick((2, 4, 6)) for _ in range(b.pick((1, 2, 3))))
    view = View("", shape, tuple(math.prod(shape[dim + 1 :]) for dim in range(len(shape))))
    views = [view._replace(name=b.argument(view.type).name)]
    for _ in range(b.random.randint(2, 5)):
        source = b.recent(views)
        text, view = (b.chance(0.5) and _reshape(b, source)) or _subview(b, source)
        views.append(view._replace(name=b.emit(f"memref.{text}", view.type).name))
        _use(b, b.recent(views))


def _tiled_loop(b: Builder) -> None:
    """Each iteration copies a row into a buffer, and works on a piece of changing length."""
    data, row, piece = b.argument("memref<5x4xi32>"), "memref<4xi32>", "memref<?xi32, strided<[1]>>"
    buffer = b.emit(f"memref.alloc() : {row}", row)
    counter, combiner = b.fresh("index"), b.pick(("addi", "muli", "maxsi", "andi"))
    total = b.argument("memref<i32>")
    with b.region(f"scf.for {counter} = {b.index(0)} to {b.index(5)} step {b.index(1)}"):
        part = "memref<4xi32, strided<[1], offset: ?>>"
        source = b.emit(
            f"memref.subview {data}[{counter}, 0] [1, 4] [1, 1] : {data.type} to {part}", part
        )
        b.line(f"memref.copy {source}, {buffer} : {part} to {row}")
        view = b.emit(f"memref.subview {buffer}[0] [{counter}] [1] : {row} to {piece}", piece)
        spare = b.emit(f"memref.alloca({counter}) : memref<?xi32>", "memref<?xi32>")
        b.line(f"linalg.copy ins({view} : {piece}) outs({spare} : {spare.type})")
        ins = b.pick((view, view, spare))
        head = f"linalg.reduce {{ arith.{combiner} }} ins({ins} : {ins.type})"
        b.line(f"{head} outs({total} : {total.type}) dimensions = [0]")
    b.line(f"memref.dealloc {buffer} : {row}")


def _growing(b: Builder) -> None:
    shape, flat = b.emit("memref.alloca() : memref<2xindex>", "memref<2xindex>"), "memref<?xi32>"
    old = b.emit(f"memref.alloc({b.index(b.pick((4, 6, 9)))}) : {flat}", flat)
    b.line(f"linalg.fill ins({b.argument('i32')} : i32) outs({old} : {flat})")
    b.line(f"memref.store {b.argument('i32')}, {old}[{_place(b, 3)}] : {flat}")
    new = b.emit(f"memref.realloc {old}({b.index(6)}) : {flat} to {flat}", flat)
    for dim, size in enumerate((2, 3)):
        b.line(f"memref.store {b.index(size)}, {shape}[{b.index(dim)}] : {shape.type}")
    table = b.emit(f"memref.reshape {new}({shape}) : ({flat}, {shape.type}) -> memref<?x?xi32>", "")
    b.offer(b.emit(f"memref.load {table}[{_place(b, 1)}, {b.index(0)}] : memref<?x?xi32>", "i32"))
    b.line(f"memref.dealloc {new} : {flat}")


def _lifetimes(b: Builder) -> None:
    """Buffers that are filled when they are allocated, and read just before they are freed."""
    live: list[tuple[Val, str]] = []
    for turn in range(12):
        if turn < 6 and (not live or b.chance(0.7)):
            element, last = b.pick(("i8", "i16", "f32", "i64")), _place(b, 40)
            size = b.emit(f"arith.addi {last}, {b.index(1)} : index", "index")
            buffer = b.emit(f"memref.alloc({size}) : memref<?x{element}>", f"memref<?x{element}>")
            b.line(
                f"linalg.fill ins({b.argument(element)} : {element}) outs({buffer} : {buffer.type})"
            )
            live.append((buffer, b.pick((last, b.index(0)))))
        elif live:
            buffer, at = live.pop(b.random.randrange(len(live)))
            b.offer(b.emit(f"memref.load {buffer}[{at}] : {buffer.type}", buffer.type[9:-1]))
            b.line(f"memref.dealloc {buffer} : {buffer.type}")


def _patterns(name: str) -> tuple[str, str]:
    body = f"transform.apply_patterns.memref.{name}"
    return "func.func", f"transform.apply_patterns to %op {{ {body} }} : !transform.any_op"


_ALLOC = '!transform.op<"memref.alloc">'
_FAMILIES = (
    (_views, "expand-strided-metadata"),
    (_views, "fold-memref-alias-ops"),
    (_views, "fold-memref-alias-ops,expand-strided-metadata,canonicalize"),
    (_views, "convert-linalg-to-affine-loops,generate-runtime-verification"),
    (_views, "convert-linalg-to-parallel-loops,convert-scf-to-cf"),
    (_views, _patterns("extract_address_computations")),
    (
        _views,
        (
            "func.func",
            "transform.memref.erase_dead_alloc_and_stores %op : (!transform.any_op) -> ()",
        ),
    ),
    (_growing, "expand-realloc,memref-expand"),
    (_lifetimes, "merge-allocations"),
    (_tiled_loop, _patterns("alloc_to_alloca")),
    (_tiled_loop, ("linalg.copy", f"transform.structured.linalg_copy_to_memref %op {_GIVING}")),
    (
        _tiled_loop,
        (
            "linalg.reduce",
            f"transform.structured.promote %op {{use_full_tiles_by_default}} {_GIVING}",
        ),
    ),
    (
        _tiled_loop,
        (
            "memref.alloca",
            f"transform.memref.make_loop_independent %op {{num_loops = 1}} {_GIVING}",
        ),
    ),
    (
        _tiled_loop,
        (
            "memref.alloc",
            f"%a = transform.cast %op : !transform.any_op to {_ALLOC}\n"
            f"transform.memref.multibuffer %a {{factor = 2}} : ({_ALLOC}) -> !transform.any_op",
        ),
    ),
)


def generate(seed: int) -> Program:
    b, (fill, work) = Builder(seed), _FAMILIES[seed % len(_FAMILIES)]
    fill(b)
    function = b.finish("f", b.scope)
    if isinstance(work, str):
        return Program(function, work.split(","))
    script = _SCRIPT.replace("NAME", work[0]).replace("STEP", work[1])
    return Program(function, ["transform-interpreter"], script)
