"""Tiling and vectorization, masked too, and the hoisting of what they leave in loops."""

from __future__ import annotations

import copy

import pyopt
from fuzzing import structured, tensors
from fuzzing.builder import Builder, Size, Val, commas, typed
from fuzzing.programs import Program
from fuzzing.scalars import scalar
from pyopt.dialects.linalg.ops.structured import LinalgOp

_OP = "!transform.any_op"
_ELEMENTS = ("f32", "f32", "f64", "i8", "i32", "i32")
_CHILDREN_OPTIONS = (
    "vectorize_padding vectorize_padding vectorize_nd_extract fold_type_extensions_into_contract "
    "flatten_1d_depthwise_conv disable_multi_reduction_to_contract_patterns "
    "disable_transfer_permutation_map_lowering_patterns"
).split()


def _program(b: Builder, steps: list[str], later: list[str]) -> Program:
    """Finish the function, which returns its last value."""
    script = "\n    ".join([_match("%f", 'ops{["func.func"]}'), *steps])
    return Program(
        b.finish("f", b.scope[-1:]),
        ["transform-interpreter", *later],
        f"""module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: {_OP} {{transform.readonly}}) {{
    {script}
    transform.yield
  }}
}}
""",
    )


def _match(name: str, filter_: str) -> str:
    return f"{name} = transform.structured.match {filter_} in %root : ({_OP}) -> {_OP}"


def _step(results: str, count: int, text: str) -> str:
    return f"{results} = transform.{text} : ({_OP}) -> ({commas([_OP] * count)})"


def _tile(target: str, sizes: list[int]) -> str:
    loops = len(sizes) - sizes.count(0)
    text = f"structured.tile_using_for {target} tile_sizes {sizes}"
    return _step(f"{target}_tile, {target}_loops:{loops}", 1 + loops, text)


def _vectorize(target: str, sizes: list[object], options: str = "") -> str:
    clauses = f"vector_sizes [{commas(sizes)}] {{{options}}}"
    return f"transform.structured.vectorize {target} {clauses} : {_OP}"


def _children(b: Builder, *options: str) -> str:
    chosen = {*options, *[option for option in _CHILDREN_OPTIONS if b.chance(0.3)]}
    text = f"structured.vectorize_children_and_apply_patterns %f {{{commas(sorted(chosen))}}}"
    return _step("%done", 1, text)


def _cleanups(b: Builder) -> list[str]:
    return b.pick(([], ["canonicalize"], ["canonicalize", "cse", "loop-invariant-subset-hoisting"]))


def _lookup(b: Builder, types: list[str]) -> None:
    """A generic that reads a table at indices that it computes."""
    shape = [b.pick((1, 1, 2, 3)), b.pick((1, 3, 4))]
    table, init = b.argument(types[0], [9, 9][: b.pick((1, 2))]), tensors.empty(b, shape, types[0])
    with structured.generic_body(b, 2, [(init, [0, 1])] * 2):
        terms = [b.emit(f"linalg.index {loop} : index", "index").name for loop in (0, 1)]
        terms += [b.index(b.pick((0, 1, 2)))]
        terms += [b.emit(f"arith.addi {b.pick(terms)}, {b.pick(terms)} : index", "index").name]
        indices = [b.recent(terms) for _ in table.sizes]
        value = b.emit(f"tensor.extract {table}[{commas(indices)}] : {table.type}", types[0])
        b.line(f"linalg.yield {typed([value])}")


def _masked(b: Builder, types: list[str]) -> Program:
    """Each loop is tiled, and its vector is as long as a tile or longer."""
    b.pick((structured.generic,) * 3 + (structured.contraction, structured.pointwise, _lookup))(
        b, types
    )
    text = copy.deepcopy(b).finish("f", [])
    *others, op = [op for op in pyopt.parse(text).walk() if isinstance(op, LinalgOp)]
    tiles = [b.pick((1, 2, 3, 4)) for _ in range(op.num_loops)]
    sizes: list[object] = [tile + b.pick((0, 0, 1)) for tile in tiles]
    if op.parallel_dims and op.name == "linalg.generic" and b.chance(0.2):
        sizes[op.parallel_dims[-1]] = [sizes[op.parallel_dims[-1]]]
    names = commas([*[f"%other{at}" for at in range(len(others))], "%op"])
    options = ["vectorize_nd_extract", *["create_named_contraction"] * b.chance(0.5)]
    steps = [
        _match("%all", "interface{LinalgOp}"),
        _step(names, len(others) + 1, "split_handle %all"),
    ]
    steps += [_tile("%op", tiles)] if tiles else []
    steps += [_vectorize("%op_tile" if tiles else "%op", sizes, commas(options))]
    return _program(b, steps, _cleanups(b))


def _static(b: Builder, types: list[str]) -> Program:
    makers = (structured.generic, structured.contraction, structured.window, _lookup, tensors.move)
    for _ in range(b.pick((1, 2, 3))):
        b.pick(makers)(b, types)
    return _program(b, [_children(b)], _cleanups(b))


def _padded(b: Builder, types: list[str]) -> Program:
    """A matmul whose tiles are padded to a static size, or that is packed."""
    m, n, k = (tensors.size(b) for _ in "mnk")
    lhs, rhs, init = (tensors.tensor(b, shape, types[0]) for shape in ([m, k], [k, n], [m, n]))
    text = f"linalg.matmul ins({typed([lhs, rhs])}) outs({typed([init])}) -> {init.type}"
    b.offer(b.emit(text, init.element, init.shape))
    tiles = [b.pick((2, 3, 4)) for _ in "mnk"]
    padding = f"pad_to_multiple_of {tiles} {{padding_dimensions = [0, 1, 2]}}"
    steps = [_match("%op", 'ops{["linalg.matmul"]}'), _tile("%op", tiles)]
    steps += [_step("%padded:3", 3, f"structured.pad %op_tile {padding}")]
    return _program(b, [*steps, _children(b, "vectorize_padding")], _cleanups(b))


def _relayout(b: Builder, types: list[str]) -> Program:
    """A pack and an unpack, each tiled along its outer dimensions."""
    shape, tile = [tensors.size(b), tensors.size(b)], b.pick((2, 3))
    source, dim, order = (
        tensors.tensor(b, shape, types[0]),
        b.pick((0, 1)),
        b.pick(([0, 1], [1, 0])),
    )
    counts: list[Size] = list(shape)
    extent = shape[dim]
    counts[dim] = (
        -(-extent // tile)
        if isinstance(extent, int)
        else tensors.computed(b, f"s0 ceildiv {tile}", extent)
    )
    blank = tensors.empty(b, [*[counts[at] for at in order], tile], types[0])
    padding = b.emit(f"arith.constant {'1.0' if 'f' in types[0] else '1'} : {types[0]}", types[0])
    layout = f"outer_dims_perm = {order} inner_dims_pos = [{dim}] inner_tiles = [{tile}]"
    text = f"linalg.pack {source} padding_value({typed([padding])}) {layout} into {blank}"
    packed = b.offer(b.emit(f"{text} : {source.type} -> {blank.type}", blank.element, blank.shape))
    steps = [_match("%pack", 'ops{["linalg.pack"]}'), _tile("%pack", [2, 1])]
    steps += [_vectorize("%pack_tile", [b.pick((2, 3)), b.pick((1, 2)), tile])]
    if b.chance(0.5):
        dest = tensors.empty(b, shape, types[0])
        text = f"linalg.unpack {packed} {layout} into {dest} : {packed.type} -> {dest.type}"
        b.offer(b.emit(text, dest.element, dest.shape))
        steps += [_match("%unpack", 'ops{["linalg.unpack"]}'), _tile("%unpack", [tile, tile])]
        steps += [_vectorize("%unpack_tile", [tile, tile, tile])]
    return _program(b, steps, _cleanups(b))


def _update(b: Builder, base: str, type_: str, padding: Val, counter: str) -> str:
    """Read a vector, change it and write it back, mostly to the same place. Gives the new base."""
    vector = f"vector<2x{padding.element}>"
    start = b.pick(("%c0", "%c0", "%c2", "%c3", "%c4", counter))
    stop = start if b.chance(0.85) else "%c0"
    read = b.emit(f"vector.transfer_read {base}[{start}], {padding} : {type_}, {vector}", vector)
    other = (
        b.pick(
            (
                read,
                read,
                b.emit(f"vector.shuffle {read}, {read} [1, 0] : {vector}, {vector}", vector),
            )
        )
        if b.chance(0.3)
        else read
    )
    total = b.emit(f"arith.addi {read}, {other} : {vector}", vector)
    write = f"vector.transfer_write {total}, {base}[{stop}] : {vector}, {type_}"
    if type_.startswith("tensor"):
        return b.emit(write, type_).name
    b.line(write)
    return base


def _loop(b: Builder, base: str, type_: str, padding: Val, depth: int) -> str:
    counter, carried, result = (b.fresh(kind).name for kind in ("index", type_, type_))
    head = f"scf.for {counter} = %c0 to {b.index(tensors.size(b))} step %c2"
    is_tensor = type_.startswith("tensor")
    if is_tensor:
        head, base = f"{result} = {head} iter_args({carried} = {base}) -> ({type_})", carried
    with b.region(head):
        for _ in range(b.pick((1, 1, 2, 3))):
            is_nested = depth and b.chance(0.4)
            base = (
                _loop(b, base, type_, padding, depth - 1)
                if is_nested
                else _update(b, base, type_, padding, counter)
            )
        b.line(f"scf.yield {base} : {type_}" if is_tensor else "scf.yield")
    return result if is_tensor else base


def _hoisting(b: Builder, _types: list[str]) -> Program:
    """Loops that update a tensor or a memref of five elements, also across its end."""
    for number in range(5):
        b.line(f"%c{number} = arith.constant {number} : index")
    padding, whole, is_tensor = scalar(b, "i32"), b.argument("vector<5xi32>"), b.chance(0.5)
    type_ = "tensor<5xi32>" if is_tensor else "memref<5xi32>"
    base = b.emit(f"{'tensor.empty' if is_tensor else 'memref.alloca'}() : {type_}", type_).name
    write = f"vector.transfer_write {whole}, {base}[%c0] : {whole.type}, {type_}"
    if is_tensor:
        base = b.emit(write, type_).name
    else:
        b.line(write)
    base = _loop(b, base, type_, padding, depth=1)
    b.offer(
        b.emit(f"vector.transfer_read {base}[%c0], {padding} : {type_}, {whole.type}", whole.type)
    )
    steps = [_step("%done", 1, "structured.hoist_redundant_vector_transfers %f")]
    return _program(b, steps, ["loop-invariant-subset-hoisting"])


_FAMILIES = (_masked, _masked, _masked, _static, _static, _padded, _relayout, _hoisting, _hoisting)


def generate(seed: int) -> Program:
    b = Builder(seed)
    return _FAMILIES[seed % len(_FAMILIES)](b, [b.pick(_ELEMENTS) for _ in range(2)])
