"""The passes, transform ops and patterns that give linalg and tensor ops another form."""

from __future__ import annotations

from collections.abc import Sequence

from fuzzing import structured, tensors
from fuzzing.builder import Builder, Size, Val, commas, typed
from fuzzing.programs import Program
from fuzzing.scalars import cast, constant, is_float, scalar

_OP = "!transform.any_op"
_ELEMENTS = ("f32", "f32", "f64", "i8", "i32", "i32")
_MAKERS = (structured.generic, structured.contraction, structured.window, structured.pointwise)
_REDUCING = 'ops{["linalg.generic", "linalg.matmul", "linalg.pooling_nwc_max"]}'
_COMBINERS = {
    "f": "addf addf mulf maximumf minimumf maxnumf minnumf subf".split(),
    "i": "addi muli andi ori xori maxsi minsi maxui minui subi".split(),
}
_PASSES = (
    "linalg-fold-unit-extent-dims",
    "linalg-fold-unit-extent-dims=use-rank-reducing-slices",
    "linalg-specialize-generic-ops",
    "linalg-generalize-named-ops",
    "linalg-morph-ops=named-to-category",
    "linalg-morph-ops=generic-to-named",
    "linalg-inline-scalar-operands",
    "reify-result-shapes",
)
_PATTERNS = (
    "linalg.fold_unit_extent_dims_via_reshapes",
    "linalg.fold_unit_extent_dims_via_slices",
    "tensor.decompose_concat",
    "tensor.drop_redundant_insert_slice_rank_expansion",
    "tensor.merge_consecutive_insert_extract_slice",
    "tensor.reassociative_reshape_folding",
    "tensor.rewrite_as_constant aggressive",
)


def _scripted(b: Builder, filter_: str, *steps: str, results: Sequence[Val] = ()) -> Program:
    """The steps work on `%op`, one op at a time. A refusal leaves that op as it is."""
    return Program(
        b.finish("f", results or b.scope[-1:]),
        ["transform-interpreter"],
        f"""module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: {_OP} {{transform.readonly}}) {{
    %all = transform.structured.match {filter_} in %root : ({_OP}) -> {_OP}
    transform.foreach %all : {_OP} {{
    ^bb0(%one: {_OP}):
      transform.sequence %one : {_OP} failures(suppress) {{
      ^bb0(%op: {_OP}):
        {" ".join(steps)}
      }}
    }}
    transform.yield
  }}
}}
""",
    )


def _step(text: str, count: int = 1) -> str:
    return f"transform.{text} : ({_OP}) -> ({commas([_OP] * count)})"


def _on_ops(b: Builder, *steps: str) -> Program:
    return _scripted(b, "interface{LinalgOp}", *steps)


def _with_patterns(b: Builder, *names: str) -> Program:
    listed = " ".join(f"transform.apply_patterns.{name}" for name in names)
    return _scripted(
        b, 'ops{["func.func"]}', f"transform.apply_patterns to %op {{{listed}}} : {_OP}"
    )


def _linalg(b: Builder, head: str, inputs: Sequence[Val], init: Val, tail: str = "") -> Val:
    operands = f"ins({typed(inputs)}) outs({typed([init])})"
    text = f"linalg.{head} {operands} {tail or '-> ' + init.type}"
    return b.offer(b.emit(text, init.element, init.shape))


def _shape(b: Builder, rank: int) -> list[Size]:
    return [b.pick((1, 1, 2, 3, 4, 6)) for _ in range(rank)]


def _passes(b: Builder, types: list[str]) -> Program:
    b.offer(b.argument(types[0], _shape(b, b.pick((1, 2, 3)))))
    for _ in range(b.pick((1, 2, 3))):
        b.pick((*_MAKERS, structured.generic, tensors.move))(b, types)
    passes = ["linalg-generalize-named-ops"] * b.chance(0.5) + b.random.sample(_PASSES, 2)
    return Program(b.finish("f", b.scope[-1:]), passes)


def _transposed_input(b: Builder, types: list[str]) -> Program:
    source, order = b.argument(types[0], _shape(b, 3)), b.random.sample(range(3), 3)
    blank = tensors.empty(b, [source.sizes[dim] for dim in order], types[0])
    turned = _linalg(b, "transpose", [source], blank, f"permutation = {order}")
    _linalg(b, "sub", b.random.sample([turned, b.argument(types[0], blank.shape)], 2), blank)
    passes = ["linalg-morph-ops=named-to-category", "linalg-fold-into-elementwise"]
    passes += ["linalg-morph-ops=category-to-generic", "linalg-specialize-generic-ops"]
    return Program(b.finish("f", b.scope[-1:]), passes)


def _product(b: Builder, types: list[str]) -> Program:
    structured.contraction(b, types)
    if b.chance(0.3):
        return _on_ops(b, _step(f"structured.transpose_matmul %op <{b.pick(('lhs', 'rhs'))}>"))
    options = [f"block-factors={','.join(str(b.pick((1, 2, 3))) for _ in 'mnk')}"]
    options += [f"mnk-order={','.join(b.random.sample('012', 3))}"]
    options += ["mnk-padded-multiples=2,0,4"] * b.chance(0.2)
    options += [
        f"{side}-transpose-{level}-blocks={b.pick('01')}"
        for side in ("lhs", "rhs")
        for level in ("outer", "inner")
    ]
    return Program(b.finish("f", b.scope[-1:]), [f"linalg-block-pack-matmul={' '.join(options)}"])


def _sum_of_product(b: Builder, types: list[str]) -> Program:
    lhs, rhs, bias = (b.argument(types[0], [3, 3]) for _ in range(3))
    zero = b.emit(
        f"arith.constant {b.pick('001')}{'.0' * ('f' in types[0])} : {types[0]}", types[0]
    )
    product = _linalg(b, "matmul", [lhs, rhs], _linalg(b, "fill", [zero], bias))
    _linalg(b, "add", b.random.sample([product, b.pick((bias, product))], 2), lhs)
    return _with_patterns(b, "linalg.fold_add_into_dest")


def _reducing_generic(b: Builder, element: str, rank: int, kept: list[int]) -> None:
    extents = [b.pick((2, 4, 6, 6, tensors.size(b))) for _ in range(rank)]
    maps = [b.random.sample(range(rank), rank), b.random.sample(range(rank), rank - 1), kept]
    operands = [
        (tensors.tensor(b, [extents[at] for at in loops], element), loops) for loops in maps
    ]
    with structured.generic_body(b, rank, operands) as (first, second, total):
        kind, term = "f" if is_float(element) else "i", second
        if b.chance(0.3):
            index = b.emit(f"linalg.index {b.random.randrange(rank)} : index", "index")
            term = cast(b, index, element)
        term = b.emit(f"arith.mul{kind} {first}, {term} : {element}", element)
        total = b.emit(f"arith.{b.pick(_COMBINERS[kind])} {total}, {term} : {element}", element)
        b.line(f"linalg.yield {typed([total])}")


def _reduction(b: Builder, types: list[str]) -> Program:
    rank = b.pick((1, 2, 3, 3))
    kept = b.random.sample(range(rank), max(rank - b.pick((1, 1, 2)), 0))
    if b.chance(0.85):
        _reducing_generic(b, types[0], rank, kept)
    else:
        b.pick((structured.contraction, structured.window))(b, types)
        rank, kept = b.pick(((3, [0, 1]), (4, [0, 1, 2])))
    sizes = [0 if loop in kept else b.pick((0, 1, 2, 2, 3, 4)) for loop in range(rank)]
    if b.chance(0.4):
        flag = b.pick(("inner_parallel", "use_scaling_algorithm", "use_alloc"))
        options = f"split_factor = 2, insert_split_dimension = {b.pick((0, 0, 1))}, {flag}"
        return _scripted(b, _REDUCING, _step(f"structured.split_reduction %op {{{options}}}", 4))
    loops = b.pick((*[""] * 6, "reduction_dims = [1]", "reduction_dims = [2, 0]"))
    kind, noun = b.pick(
        (("for", "tile_sizes"), ("forall", "tile_sizes"), ("forall", "num_threads"))
    )
    text = f"structured.tile_reduction_using_{kind} %op {loops} by {noun} = {sizes}"
    return _scripted(b, _REDUCING, _step(text, 4))


def _any_op(b: Builder, types: list[str]) -> Program:
    b.pick(_MAKERS)(b, types)
    sizes, loop = [b.pick((0, 2, 3, 8)) for _ in range(3)], f"dimension = {b.pick((0, 1))}"
    pad = f"structured.pad_tiling_interface %op to padding_sizes {sizes} pad_to_multiple_of"
    chunks = _step(f"structured.continuous_tile_sizes %op {{{loop}, target_size = 3}}")
    split = f"transform.structured.split %op after %sizes#1 {{{loop}, multiway}} : {_OP}, {_OP}"
    steps = [_step(pad, 2), _step(pad, 2), _step("structured.flatten_elementwise %op")]
    return _on_ops(b, b.pick([*steps, f"%sizes:2 = {chunks} {split}"]))


def _convolution(b: Builder, types: list[str]) -> Program:
    layouts = "nhwc hwcf", "nhwc fhwc", "nchw fchw", "nhwc hwc", "nhwc hwcm"
    image, kernel = b.pick(layouts).split()
    steps = {key: [b.pick((1, 2)), b.pick((1, 2))] for key in ("strides", "dilations")}
    output = {letter: b.pick((1, 2, 3)) for letter in "nhwcf"} | {"m": 1}
    window = output | {letter: b.pick((1, 2)) for letter in "hw"}
    reach = output | {
        letter: (output[letter] - 1) * stride + (window[letter] - 1) * dilation + b.pick((1, 2))
        for letter, stride, dilation in zip("hw", *steps.values(), strict=True)
    }
    result = image.replace("c", "f") if "f" in kernel else image + "m" * ("m" in kernel)
    *inputs, init = (
        b.argument(types[0], [sizes[letter] for letter in letters])
        for sizes, letters in ((reach, image), (window, kernel), (output, result))
    )
    attributes = commas([f"{key} = dense<{steps[key]}> : tensor<2xi64>" for key in steps])
    name = f"{'depthwise_' * ('f' not in kernel)}conv_2d_{image}_{kernel}"
    _linalg(b, f"{name} {{{attributes}}}", inputs, init)
    if "m" in kernel:
        return Program(b.finish("f", b.scope[-1:]), ["simplify-depthwise-conv"])
    if kernel == "fhwc" and b.chance(0.5):
        return _on_ops(b, _step("structured.transpose_conv2d %op"))
    return _on_ops(b, _step("structured.convert_conv2d_to_img2col %op", 2))


def _moves(b: Builder, types: list[str]) -> Program:
    b.offer(b.argument(types[0], _shape(b, 3)))
    for _ in range(b.pick((2, 3, 5))):
        tensors.move(b, types[:1])
    if b.chance(0.2):
        return _scripted(
            b, 'ops{["tensor.insert_slice"]}', _step("structured.insert_slice_to_copy %op")
        )
    return _with_patterns(b, *b.random.sample(_PATTERNS[2:], 3), b.pick(_PATTERNS[:2]))


def _padded(b: Builder, source: Val, low: Sequence[Size], high: Sequence[Size], value: Val) -> Val:
    shape = [tensors.total(b, *each) for each in zip(low, source.sizes, high, strict=True)]
    result = b.fresh(source.element, shape)
    head = f"{result} = tensor.pad {source} low[{commas(low)}] high[{commas(high)}]"
    with b.region(head, (), f": {source.type} to {result.type}"):
        b.line(f"^bb0({commas([f'{b.fresh(value.element)}: index' for _ in shape])}):")
        b.line(f"tensor.yield {typed([value])}")
    return b.offer(result)


def _growing_pad(b: Builder, types: list[str]) -> Program:
    source, value = b.argument(types[0], [3]), scalar(b, types[0])
    total, counter = b.fresh(types[0], [3]), b.fresh("index").name
    bounds = f"{b.index(b.pick((0, 1)))} to {b.index(tensors.size(b))} step {b.index(1)}"
    result = b.fresh(types[0], [3])
    with b.region(
        f"{result} = scf.for {counter} = {bounds} iter_args({total} = {source}) -> {source.type}"
    ):
        padded = _padded(b, total, [b.pick((counter, 1))], [counter], value)
        text = f"tensor.extract_slice {padded}[{b.pick((0, counter))}] [3] [1]"
        part = b.emit(f"{text} : {padded.type} to {source.type}", types[0], [3])
        b.line(f"scf.yield {typed([part])}")
    step = _step("tensor.make_loop_independent %op {num_loops = 1}")
    return _scripted(b, 'ops{["tensor.pad"]}', step, results=[result])


def _reshaped(b: Builder, source: Val) -> Val:
    first, *rest = map(int, source.sizes)
    if len(rest) > 1:
        shape, name, sizes = [first * rest[0], *rest[1:]], "collapse_shape", ""
    else:
        outer = b.pick([n for n in (1, 2, 3) if first % n == 0])
        shape, name = [outer, first // outer, *rest], "expand_shape"
        sizes = f"output_shape {shape}"
    result, groups = b.fresh(source.element, shape), [[0, 1], [2]]
    b.line(f"{result} = tensor.{name} {source} {groups} {sizes} : {source.type} into {result.type}")
    return b.offer(result)


def _relayout(b: Builder, plain: Sequence[Size], element: str, is_whole: bool) -> tuple[str, Val]:
    """The clauses of a pack or unpack, and a new tensor of the packed shape."""
    sizes, dims = list(map(int, plain)), range(len(plain))
    inner, order = b.random.sample(dims, b.pick((1, 1, 2))), b.random.sample(dims, len(dims))
    order = order if b.chance(0.5) else sorted(order)
    tiles = [b.pick([n for n in (1, 2, 3) if sizes[dim] % n == 0 or not is_whole]) for dim in inner]
    for dim, tile in zip(inner, tiles, strict=True):
        sizes[dim] = -(-sizes[dim] // tile)
    clauses = f"outer_dims_perm = {order} inner_dims_pos = {inner} inner_tiles = {tiles}"
    return clauses, b.argument(element, [*(sizes[dim] for dim in order), *tiles])


def _layouts(b: Builder, types: list[str]) -> Program:
    value = b.offer(b.argument(types[0], _shape(b, b.pick((2, 3)))))
    if unpacks := b.chance(0.5):
        clauses, packed = _relayout(b, value.sizes, value.element, b.chance(0.6))
        text = f"linalg.unpack {packed} {clauses} into {value} : {packed.type} -> {value.type}"
        b.scope = [b.emit(text, value.element, value.shape)]
    for _ in range(b.pick((1, 2))):
        value = b.scope[-1]
        if len(value.sizes) not in (2, 3) or not all(isinstance(n, int) and n for n in value.sizes):
            return _with_patterns(b, "linalg.data_layout_propagation")
        amounts = [[b.pick((0, 0, 0, 2)) for _ in value.sizes] for _ in "lh"]
        if b.chance(0.5):
            structured.generic(b, types[:1])
        elif b.chance(0.5):
            _padded(b, value, *amounts, constant(b, value.element))
        else:
            _reshaped(b, value)
    value = b.scope[-1]
    if not unpacks and len(value.sizes) > 1 and all(isinstance(n, int) for n in value.sizes):
        clauses, dest = _relayout(b, value.sizes, value.element, is_whole=True)
        text = f"linalg.pack {value} {clauses} into {dest} : {value.type} -> {dest.type}"
        b.offer(b.emit(text, dest.element, dest.shape))
    return _with_patterns(b, "linalg.data_layout_propagation {poison_padding = true}")


def _buffers(b: Builder, types: list[str]) -> Program:
    """The ops work on views of the arguments, after bufferization."""
    b.offer(b.argument(types[0], _shape(b, 3)))
    for _ in range(2):
        b.pick(_MAKERS)(b, types)
    step = _step(f"structured.{b.pick(('convert_to_loops', 'flatten_elementwise'))} %op")
    passes = ["one-shot-bufferize", b.pick(_PASSES[:3]), "transform-interpreter"]
    return _on_ops(b, step)._replace(passes=passes)


_FAMILIES = (
    *(_passes, _passes, _passes, _transposed_input, _product, _sum_of_product),
    *(_reduction, _reduction, _reduction, _any_op, _convolution, _moves),
    *(_growing_pad, _layouts, _layouts, _buffers, _any_op),
)


def generate(seed: int) -> Program:
    b = Builder(seed)
    return _FAMILIES[seed % len(_FAMILIES)](b, [b.pick(_ELEMENTS) for _ in range(2)])
