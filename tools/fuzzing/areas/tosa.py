"""Chains of TOSA's ops, through its folds, its own passes and its lowerings."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from fuzzing.builder import Builder, Size, Val, commas, tensor_type, typed
from fuzzing.programs import Program

_FLOATS = ("f32", "f32", "f16", "bf16")
_INTEGERS = ("i8", "i16", "i32", "i32")
_UNARY = {
    "f": "abs ceil cos erf exp floor log reciprocal rsqrt sigmoid sin tanh identity",
    "i": "abs bitwise_not clz identity",
    "b": "logical_not",
}
_BINARY = {
    "f": "add sub maximum minimum pow equal greater greater_equal",
    "i": """add sub maximum minimum equal greater greater_equal bitwise_and bitwise_or bitwise_xor
        logical_left_shift logical_right_shift arithmetic_right_shift""",
    "b": "logical_and logical_or logical_xor",
}
_REDUCTIONS = {"f": "sum product max min", "i": "sum product max min", "b": "all any"}


def _family(x: Val) -> str:
    return "b" if x.element == "i1" else "f" if "f" in x.element else "i"


def _op(b: Builder, name: str, operands: Sequence[Val], like: Val, **attributes: object) -> Val:
    """A tuple is an array of integers."""
    spelled = [
        f"{key} = {f'array<i64: {commas(it)}>' if isinstance(it, tuple) else it}"
        for key, it in attributes.items()
    ]
    if name.endswith(("imum", "max", "min", "clamp", "max_pool2d")) and b.chance(0.3):
        spelled.append("nan_mode = IGNORE")
    signature = f"({commas([value.type for value in operands])}) -> {like.type}"
    text = f"tosa.{name} {commas(operands)} {{{commas(spelled)}}} : {signature}"
    return b.emit(text, like.element, like.shape)


def _like(shape: Sequence[Size], element: str) -> Val:
    return Val("", element, tuple(shape))


def _const(b: Builder, values: object, element: str, shape: Sequence[Size] = (1,)) -> Val:
    type_ = tensor_type(shape, element)
    dot = ".0" * ("f" in element and isinstance(values, int))
    return b.emit(
        f'"tosa.const"() {{values = dense<{values}{dot}> : {type_}}} : () -> {type_}',
        element,
        shape,
    )


def _shape(b: Builder, sizes: Sequence[Size]) -> Val:
    numbers = [size if isinstance(size, int) else -1 for size in sizes]
    values = f"dense<{numbers or ''}> : tensor<{len(sizes)}xindex>"
    type_ = f"!tosa.shape<{len(sizes)}>"
    return b.emit(f"tosa.const_shape {{values = {values}}} : () -> {type_}", type_)


def _tensor(b: Builder, shape: Sequence[Size], element: str) -> Val:
    """An argument, or sometimes a constant of the numbers that folds look for."""
    if b.chance(0.7) or not all(isinstance(size, int) for size in shape):
        return b.argument(element, shape)
    choices = (0, 1) if element == "i1" else (0, 1, 1, 2, 3, -3)

    def nest(sizes: Sequence[Size]) -> object:
        if not sizes:
            return (float if "f" in element else int)(b.pick(choices))
        return [nest(sizes[1:]) for _ in range(int(sizes[0]))]

    return _const(b, nest(shape if b.chance(0.4) else ()), element, shape)


def _sizes(b: Builder, rank: int) -> list[Size]:
    return [b.random.randint(1, 4) for _ in range(rank)]


def _batch(b: Builder) -> Size:
    return b.pick((1, 2, "n"))


def _zero_point(b: Builder, element: str) -> Val:
    return _const(b, b.pick((0, -128, 5)) if element == "i8" else 0, element)


def _grown(size: Size, grow: Callable[[int], int]) -> Size:
    return grow(size) if isinstance(size, int) else size


def _partner(b: Builder, x: Val, element: str = "") -> Val:
    return _tensor(b, [1 if b.chance(0.25) else size for size in x.sizes], element or x.element)


def _arithmetic(b: Builder, x: Val) -> Val:
    if b.chance(0.35):
        return _op(b, b.pick(_UNARY[_family(x)].split()), [x], x)
    name = b.pick(_BINARY[_family(x)].split() + ["intdiv"] * (x.element == "i32"))
    like = _like(x.sizes, "i1" if "equal" in name or "greater" in name else x.element)
    rounds = {"round": b.pick(("true", "false"))} if "arithmetic" in name else {}
    return _op(b, name, b.random.sample([x, _partner(b, x)], 2), like, **rounds)


def _scaling(b: Builder, x: Val) -> Val:
    if _family(x) == "b":
        condition = _op(b, "logical_not", [x], x) if b.chance(0.5) else x
        return _op(
            b,
            "select",
            [condition, _partner(b, x, "f32"), _partner(b, x, "f32")],
            _like(x.sizes, "f32"),
        )
    if b.chance(0.3):
        return _op(b, "negate", [x, _zero_point(b, x.element), _zero_point(b, x.element)], x)
    if b.chance(0.4):
        dot = ".0" * (_family(x) == "f")
        low, high = (f"{n}{dot} : {x.element}" for n in sorted(b.random.sample(range(-6, 7), 2)))
        return _op(b, "clamp", [x], x, min_val=low, max_val=high)
    shift = _const(b, b.pick((0, 1, 9)) if x.element == "i32" else 0, "i8")
    like = x if _family(x) == "f" else _like(x.sizes, "i32")
    return _op(b, "mul", [x, _partner(b, x), shift], like)


def _cast(b: Builder, x: Val) -> Val:
    if _family(x) == "i" and b.chance(0.3):
        x = _op(b, "cast", [x], _like(x.sizes, "ui8"))
    # Whether a sum of floats is exactly zero depends on its order, which is open.
    booleans = ("i1",) * (_family(x) != "f" or x in b.arguments)
    return _op(b, "cast", [x], _like(x.sizes, b.pick((*booleans, *_FLOATS, *_INTEGERS))))


def _quantized(b: Builder, x: Val) -> Val:
    x = x if _family(x) == "i" else b.argument(b.pick(_INTEGERS), x.sizes)
    if x.element != "i32" and b.chance(0.3):
        length, element = (256, "i8") if x.element == "i8" else (513, "i32")
        return _op(b, "table", [x, b.argument(x.element, [length])], _like(x.sizes, element))
    per_channel = isinstance(x.sizes[-1], int) and b.chance(0.4)
    count, wide, element = int(x.sizes[-1]) if per_channel else 1, b.chance(0.7), b.pick(_INTEGERS)
    bits = 30 if wide else 14
    multipliers = [b.random.randrange(1 << bits, 2 << bits) for _ in range(count)]
    shifts = [bits + b.random.randint(0, 5) for _ in range(count)]
    factors = (
        _const(b, multipliers, "i32" if wide else "i16", [count]),
        _const(b, shifts, "i8", [count]),
    )
    flags = {
        "scale32": wide,
        "per_channel": per_channel,
        "input_unsigned": x.element == "i8" and b.chance(0.3),
        "output_unsigned": element == "i8" and b.chance(0.3),
    }
    return _op(
        b,
        "rescale",
        [x, *factors, _zero_point(b, x.element), _zero_point(b, element)],
        _like(x.sizes, element),
        rounding_mode="DOUBLE_ROUND" if wide and b.chance(0.5) else "SINGLE_ROUND",
        **{name: str(flag).lower() for name, flag in flags.items()},
    )


def _reduction(b: Builder, x: Val) -> Val:
    axis, sizes = b.random.randrange(len(x.sizes)), list(x.sizes)
    if len(sizes) > 1 and _family(x) != "b" and b.chance(0.25):
        del sizes[axis]
        return _op(b, "argmax", [x], _like(sizes, "i32"), axis=f"{axis} : i32")
    sizes[axis], name = 1, b.pick(_REDUCTIONS[_family(x)].split())
    return _op(b, f"reduce_{name}", [x], _like(sizes, x.element), axis=f"{axis} : i32")


def _layout(b: Builder, x: Val) -> Val:
    sizes, rank = list(x.sizes), len(x.sizes)
    name = b.pick("concat pad reshape reverse slice slice tile transpose".split())
    axis, operands, attributes = b.random.randrange(rank), [x], {}
    if name in ("concat", "reverse"):
        attributes["axis"] = f"{axis} : i32"
    if name == "concat":
        operands.append(_tensor(b, [*sizes[:axis], 2, *sizes[axis + 1 :]], x.element))
        sizes[axis] = _grown(sizes[axis], (2).__add__)
    elif name == "pad":
        amounts = [b.pick((0, 0, 1, 2)) for _ in range(2 * rank)]
        operands += [_shape(b, amounts), _tensor(b, [1], x.element)]
        sizes = [_grown(n, sum(amounts[2 * at : 2 * at + 2]).__add__) for at, n in enumerate(sizes)]
    elif name == "reshape":
        static = [size for size in sizes if isinstance(size, int)]
        first = b.pick([1, *static])
        sizes = (
            ["n"] * (static != sizes) + [first, math.prod(static) // first] + [1] * b.pick((0, 1))
        )
        operands.append(_shape(b, sizes))
    elif name == "slice":
        starts = [b.random.randrange(size) if isinstance(size, int) else 0 for size in sizes]
        sizes = [
            _grown(n, lambda n, at=at: b.random.randint(1, n - at))
            for at, n in zip(starts, sizes, strict=True)
        ]
        operands += [_shape(b, starts), _shape(b, sizes)]
    elif name == "tile":
        times = [b.pick((1, 2)) for _ in sizes]
        operands.append(_shape(b, times))
        sizes = [_grown(size, n.__mul__) for size, n in zip(sizes, times, strict=True)]
    elif name == "transpose":
        order = b.random.sample(range(rank), rank)
        attributes["perms"], sizes = f"array<i32: {commas(order)}>", [sizes[at] for at in order]
    return _op(b, name, operands, _like(sizes, x.element), **attributes)


def _branch(b: Builder, x: Val) -> Val:
    result, condition = b.fresh(x.element, x.shape), b.argument("i1", ())
    head = f"{result} = tosa.cond_if {condition} (%in = {x}) : tensor<i1> ({x.type}) -> {x.type}"
    for opening in (head, "else"):
        with b.region(opening):
            inner = b.fresh(x.element, x.shape)
            b.line(f"^bb0({inner}: {x.type}):")
            b.line(f"tosa.yield {typed([_op(b, b.pick(_UNARY[_family(x)].split()), [inner], x)])}")
    return result


def _loop(b: Builder, x: Val) -> Val:
    start, end, one = (_const(b, number, "i32", ()) for number in (0, b.random.randrange(3), 1))
    names, types = [b.fresh("i32", ()), b.fresh(x.element, x.shape)], f"({start.type}, {x.type})"
    results = b.fresh("i32", ()), b.fresh(x.element, x.shape)
    head = f"tosa.while_loop ({names[0]} = {start}, {names[1]} = {x}) : {types} -> {types}"
    with b.region(f"{commas(results)} = {head}"):
        b.line(f"tosa.yield {typed([_op(b, 'greater', [end, names[0]], _like((), 'i1'))])}")
    with b.region("do"):
        b.line(f"^bb0({commas([f'{name}: {name.type}' for name in names])}):")
        changed = _op(b, b.pick(_UNARY[_family(x)].split()), names[1:], x)
        b.line(f"tosa.yield {typed([_op(b, 'add', [names[0], one], one), changed])}")
    return results[1]


def _sum_types(b: Builder) -> tuple[str, str, str]:
    """Those of an input, of the accumulator and of the output."""
    return b.pick((("f32",) * 3, ("f32",) * 3, ("f16", "f32", "f16"), ("i8", "i32", "i32")))


def _windowed(b: Builder) -> Val:
    name = b.pick("conv2d conv3d depthwise_conv2d transpose_conv2d max_pool2d avg_pool2d".split())
    (element, accumulator, total), rank = _sum_types(b), 3 if name == "conv3d" else 2
    batch, (channels, filters), is_pool = _batch(b), _sizes(b, 2), "pool" in name
    window, stride = (tuple(b.random.randint(1, most) for _ in range(rank)) for most in (3, 2))
    dilation = (1,) * rank if is_pool else tuple(b.pick((1, 1, 2)) for _ in window)
    pad, sizes, counts = [], [], [b.random.randint(1, 3) for _ in window]
    for kernel, step, gap, count in zip(window, stride, dilation, counts, strict=True):
        span = (count - 1) * step + (kernel - 1) * gap + 1
        pad += [b.random.randrange(min(kernel, (span + 1) // 2)) for _ in "lh"]
        sizes.append(span - sum(pad[-2:]))
    steps: dict[str, object] = {"pad": tuple(pad), "stride": stride}
    if name == "transpose_conv2d":
        pad = [b.random.randint(-((window[side // 2] - 1) // 2), 1) for side in range(4)]
        counts = [
            (sizes[n] - 1) * stride[n] + sum(pad[2 * n : 2 * n + 2]) + window[n] for n in (0, 1)
        ]
        steps = {"out_pad": tuple(pad), "stride": stride}
    elif not is_pool:
        steps["dilation"] = dilation
    zero = _zero_point(b, element)
    if rank == 2 and any(steps.get("pad", ())) and name != "avg_pool2d" and b.chance(0.4):  # type: ignore[arg-type]
        amounts, steps["pad"] = _shape(b, [0, 0, *pad, 0, 0]), (0,) * 4
        padded = [batch, sizes[0] + sum(pad[:2]), sizes[1] + sum(pad[2:]), channels]
        image = b.argument(element, [batch, *sizes, channels])
        image = _op(b, "pad", [image, amounts, zero], _like(padded, element))
    else:
        image = b.argument(element, [batch, *sizes, channels])
    if name == "max_pool2d":
        return _op(
            b, name, [image], _like([batch, *counts, channels], element), kernel=window, **steps
        )
    steps["acc_type"] = accumulator
    if is_pool:
        like = _like([batch, *counts, channels], element)
        return _op(b, name, [image, zero, _zero_point(b, element)], like, kernel=window, **steps)
    shape = [filters, *window, channels]
    if name == "depthwise_conv2d":
        shape, filters = [*window, channels, filters], int(channels) * int(filters)
    weights = _tensor(b, shape, element), _tensor(b, [b.pick((1, filters, filters))], total)
    operands = [image, *weights, zero, _zero_point(b, element)]
    return _op(b, name, operands, _like([batch, *counts, filters], total), **steps)


def _matmul(b: Builder) -> Val:
    (element, total, _), batch, (m, k, n) = _sum_types(b), _batch(b), _sizes(b, 3)
    operands = [b.argument(element, [batch, m, k]), _tensor(b, [batch, k, n], element)]
    operands += [_zero_point(b, element) for _ in operands]
    return _op(b, "matmul", operands, _like([batch, m, n], total))


def _resize(b: Builder) -> Val:
    mode, element = b.pick(("BILINEAR", "NEAREST_NEIGHBOR")), b.pick(("f32", "i8"))
    batch, sizes = _batch(b), [b.random.randint(1, 3) for _ in "hw"]
    scale, offsets, borders, counts = [], [], [], []
    for size in sizes:
        up, down = b.pick(((2, 1), (4, 2), (3, 2), (1, 1), (2, 3)))
        offset = b.pick((0, 0, -1))
        border = -((size - 1) * up - offset) % down
        scale, offsets, borders = [*scale, up, down], [*offsets, offset], [*borders, border]
        counts.append(((size - 1) * up - offset + border) // down + 1)
    operands = [
        b.argument(element, [batch, *sizes, 2]),
        *[_shape(b, n) for n in (scale, offsets, borders)],
    ]
    total = "i32" if (mode, element) == ("BILINEAR", "i8") else element
    return _op(b, "resize", operands, _like([batch, *counts, 2], total), mode=mode)


def _indexed(b: Builder) -> Val:
    values, indices = b.argument("f32", [2, 3, 2]), [b.random.sample(range(3), 2) for _ in range(2)]
    operands = [values, _const(b, indices, "i32", [2, 2])]
    if b.chance(0.5):
        return _op(b, "gather", operands, _like([2, 2, 2], "f32"))
    return _op(b, "scatter", [*operands, b.argument("f32", [2, 2, 2])], values)


def _fourier(b: Builder) -> Val:
    sizes, is_real = [_batch(b), b.pick((1, 2, 4)), b.pick((2, 4))], b.chance(0.5)
    operands = [b.argument("f32", sizes) for _ in range(2 - is_real)]
    parts = [
        b.fresh("f32", [*sizes[:2], int(sizes[2]) // 2 + 1] if is_real else sizes) for _ in "ri"
    ]
    inverse = "" if is_real else f"{{inverse = {b.pick(('true', 'false'))}}}"
    takes, gives = (commas([value.type for value in values]) for values in (operands, parts))
    b.line(
        f"{commas(parts)} = tosa.{'r' * is_real}fft2d {commas(operands)} {inverse} "
        f": ({takes}) -> ({gives})"
    )
    return b.pick(parts)


def _plain(b: Builder) -> Val:
    sizes = _sizes(b, b.random.randint(1, 3))
    sizes[0] = "n" if b.chance(0.25) else sizes[0]
    return _tensor(b, sizes, b.pick(("i1", *_FLOATS, *_INTEGERS)))


_STARTS = (*[_plain] * 6, *[_windowed] * 4, _matmul, _resize, _indexed, _fourier)
_STEPS = (
    *[_arithmetic, _scaling, _layout] * 3,
    _layout,
    _cast,
    _cast,
    _quantized,
    _reduction,
    _reduction,
    _branch,
    _loop,
)
_PREPARATIONS = (
    (),
    ("canonicalize",),
    ("tosa-layerwise-constant-fold=aggressive-reduce-constant",),
    ("tosa-infer-shapes", "tosa-make-broadcastable"),
)


def generate(seed: int) -> Program:
    b = Builder(seed)
    values = [(start := b.pick(_STARTS))(b)]
    # A Fourier transform has many results that are equal but for rounding, so none is compared.
    for _ in range(0 if start is _fourier else b.random.randint(1, 3)):
        values.append(b.pick(_STEPS)(b, values[-1]))
    passes = [
        *b.pick(_PREPARATIONS),
        "tosa-optional-decompositions",
        "tosa-to-scf",
        f"tosa-to-linalg-named=prefer-conv2d-kernel-layout-hwcf={int(b.chance(0.3))}",
        "tosa-to-linalg",
        "tosa-to-tensor",
        f"tosa-to-arith=include-apply-rescale use-32-bit={int(b.chance(0.5))}",
    ]
    return Program(b.finish("f", values[b.pick((-1, -2)) :]), passes, trials=4)
