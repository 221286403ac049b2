"""Constants, ranges, dead values, stack slots and sinking, through branches, loops and calls."""

from __future__ import annotations

from fuzzing import control
from fuzzing.builder import Builder, Val, commas, typed
from fuzzing.programs import Program
from fuzzing.scalars import arithmetic, condition, constant, scalar

_TYPES = ("i8", "i16", "i32", "i32", "i64", "index")
_LIMITS = (0, 1, 3, 7, 100, 127, 128, 200, 255, 256, 40000)


def _bounded(b: Builder, type_: str) -> Val:
    """A value in a range that is near the edge of a narrower type."""
    limit = b.pick(_LIMITS) % (128 if type_ == "i8" else 32768 if type_ == "i16" else 65536)
    bound = b.emit(f"arith.constant {limit} : {type_}", type_)
    name = b.pick(("minui", "andi", "remsi", "remui") if limit else ("minui", "andi"))
    return b.offer(b.emit(f"arith.{name} {b.argument(type_)}, {bound} : {type_}", type_))


def _ranges(b: Builder, types: list[str]) -> str:
    for _ in range(3):
        _bounded(b, types[0])
    for _ in range(b.random.randint(2, 5)):
        arithmetic(b, types[:1] if b.chance(0.8) else types)
    control.statements(b, types, b.pick((0, 1, 2)), depth=1)
    condition(b, types[0])
    return ""


def _callee(b: Builder, types: list[str], name: str) -> tuple[str, list[Val], list[Val]]:
    """A private function that counts its calls in memory."""
    inner = Builder(b.random.randrange(1 << 30))
    counter = inner.argument("memref<i32>")
    control.statements(inner, types, 3, depth=1)
    old = inner.emit(f"memref.load {counter}[] : memref<i32>", "i32")
    new = inner.emit(f"arith.addi {old}, {scalar(inner, 'i32')} : i32", "i32")
    inner.line(f"memref.store {new}, {counter}[] : memref<i32>")
    results = [scalar(inner, b.pick(types)) for _ in range(2)]
    text = inner.finish(name, results).replace("func.func", "func.func private")
    return text, inner.arguments, results


def _calls(b: Builder, types: list[str]) -> str:
    text, takes, gives = _callee(b, types, "g")
    counter, fixed = b.argument("memref<i32>"), [constant(b, each.type) for each in takes[1:]]
    signature = f"({commas([v.type for v in takes])}) -> ({commas([v.type for v in gives])})"
    for _ in range(b.pick((1, 2, 3))):
        control.statements(b, types, b.pick((0, 1, 2)), depth=2)
        arguments = [value if b.chance(0.7) else scalar(b, value.type) for value in fixed]
        results = [b.offer(b.fresh(each.type)) for each in gives]
        call = f"func.call @{b.pick('ggh')}({commas([counter, *arguments])})"
        b.line(f"{commas(results)} = {call} : {signature}")
    return text + text.replace("@g", "@h")


def _slots(b: Builder, types: list[str]) -> str:
    """Stack buffers in blocks that branch both ways; one of them may have a view."""
    type_, count = types[0], b.pick((2, 3, 5))
    shapes = [b.pick(("", "1x", "2x", "2x")) for _ in range(3)]
    slots = [b.emit(f"memref.alloca() : memref<{s}{type_}>", f"memref<{s}{type_}>") for s in shapes]
    places = [(slot, at) for slot, s in zip(slots, shapes, strict=True) for at in _places(b, s)]
    fuel, one = b.emit("memref.alloca() : memref<index>", "memref<index>"), b.index(1)
    b.line(f"memref.store {b.index(6)}, {fuel}[] : {fuel.type}")
    for slot, at in places:
        b.line(f"memref.store {scalar(b, type_)}, {slot}[{at}] : {slot.type}")
    if shapes[0] and b.chance(0.3):
        view = f"memref<?x{type_}>"
        places.append(
            (b.emit(f"memref.cast {slots[0]} : {slots[0].type} to {view}", view), b.index(0))
        )
    b.line("cf.br ^bb0")
    shared = list(b.scope)
    for block in range(count):
        b.scope = list(shared)
        b.line(f"^bb{block}:")
        for slot, at in [b.pick(places) for _ in range(b.pick((0, 2, 4)))]:
            if b.chance(0.5):
                b.offer(b.emit(f"memref.load {slot}[{at}] : {slot.type}", type_))
            else:
                value = arithmetic(b, [type_], may_trap=False)
                b.line(f"memref.store {value}, {slot}[{at}] : {slot.type}")
        left = b.emit(f"memref.load {fuel}[] : {fuel.type}", "index")
        b.line(
            f"memref.store {b.emit(f'index.sub {left}, {one}', 'index')}, {fuel}[] : {fuel.type}"
        )
        has_fuel = b.emit(f"index.cmp sgt({left}, {one})", "i1")
        again = b.emit(f"arith.andi {has_fuel}, {scalar(b, 'i1')} : i1", "i1")
        anywhere, onward = b.random.randint(0, count), b.random.randint(block + 1, count)
        b.line(f"cf.cond_br {again}, ^bb{anywhere}, ^bb{onward}")
    b.line(f"^bb{count}:")
    b.scope = [b.emit(f"memref.load {slot}[{at}] : {slot.type}", type_) for slot, at in places[:3]]
    return ""


def _places(b: Builder, shape: str) -> list[str]:
    return [b.index(at) for at in range(int(shape[:-1]))] if shape else [""]


def _branches(b: Builder, types: list[str]) -> str:
    control.statements(b, types, b.random.randint(4, 7), depth=2)
    type_, result = types[0], b.fresh(types[0])
    with b.region(f"{result} = scf.if {condition(b, type_)} -> {type_}"):
        b.line(f"scf.yield {typed([arithmetic(b, types, type_)])}")
    with b.region("else"):
        b.line(f"scf.yield {typed([scalar(b, type_)])}")
    b.offer(result)
    return ""


def _shared_outputs(b: Builder, types: list[str]) -> str:
    """A forall whose outputs take elements of each other, and of which some are not used."""
    whole, part = f"tensor<4x{types[0]}>", f"tensor<1x{types[0]}>"
    shared, results = ([b.fresh(whole) for _ in range(3)] for _ in range(2))
    inits, at = commas([f"{each} = {b.argument(whole)}" for each in shared]), b.fresh("index")
    head = f"scf.forall ({at}) in (4) shared_outs({inits}) -> ({commas([whole] * 3)})"
    with b.region(f"{commas(results)} = {head}"):
        window = f"[{at}] [1] [1] :"
        parts = [
            b.emit(f"tensor.extract_slice {b.pick(shared)}{window} {whole} to {part}", part)
            for _ in range(2)
        ]
        with b.region("scf.forall.in_parallel"):
            for value, dest in zip(parts, shared, strict=False):
                b.line(
                    f"tensor.parallel_insert_slice {value} into {dest}{window} {part} into {whole}"
                )
    b.scope = [b.pick(results)]
    return ""


_NARROWING = "arith-int-range-narrowing=int-bitwidths-supported="
_FAMILIES = (
    (_shared_outputs, ("remove-dead-values",), ("remove-dead-values=canonicalize=false",)),
    (_ranges, ("int-range-optimizations",), ("arith-unsigned-when-equivalent",)),
    (_ranges, (_NARROWING + "8,16,32",), (_NARROWING + "1,4,8",)),
    (
        _calls,
        ("sccp", "remove-dead-values"),
        ("duplicate-function-elimination", "int-range-optimizations"),
        ("remove-dead-values=canonicalize=false",),
        ("symbol-privatize=exclude=f", "remove-dead-values"),
    ),
    (
        _slots,
        ("mem2reg", "sccp"),
        ("sroa", "mem2reg", "int-range-optimizations", "remove-dead-values"),
    ),
    (
        _branches,
        ("control-flow-sink",),
        ("sccp",),
        ("lower-affine", "convert-scf-to-cf", "sccp", "remove-dead-values"),
    ),
)


def generate(seed: int) -> Program:
    b, (fill, *pipelines) = Builder(seed), _FAMILIES[seed % len(_FAMILIES)]
    others = fill(b, [b.pick(_TYPES), b.pick(_TYPES)])
    results = [value for value in b.scope[:-1] if b.chance(0.3)] + b.scope[-1:]
    return Program(b.finish("f", results) + others, list(b.pick(pipelines)))
