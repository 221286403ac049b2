"""Tensors that are updated, shared and handed on, through bufferization and deallocation."""

from __future__ import annotations

from collections.abc import Sequence

from fuzzing import structured, tensors
from fuzzing.builder import Builder, Val, commas, typed
from fuzzing.programs import Program
from fuzzing.scalars import scalar

_ELEMENT = "i32"
_SHAPE = (4, 4)
_TYPE = Val("", _ELEMENT, _SHAPE).type
_SAME = "affine_map<(i, j) -> (i, j)>"
_MAPS = (_SAME, _SAME, _SAME, "affine_map<(i, j) -> (j, i)>")
_HELPERS = f"""
func.func private @update(%a: {_TYPE}, %b: {_TYPE}) -> ({_TYPE}, {_TYPE}) {{
  %sum = linalg.add ins(%a, %b : {_TYPE}, {_TYPE}) outs(%a : {_TYPE}) -> {_TYPE}
  return %sum, %b : {_TYPE}, {_TYPE}
}}
func.func private @twice(%a: {_TYPE}, %b: {_TYPE}) -> ({_TYPE}, {_TYPE}) {{
  %empty = tensor.empty() : {_TYPE}
  %sum = linalg.sub ins(%a, %b : {_TYPE}, {_TYPE}) outs(%empty : {_TYPE}) -> {_TYPE}
  return %sum, %sum : {_TYPE}, {_TYPE}
}}
func.func private @fixed(%a: {_TYPE}, %b: {_TYPE}) -> ({_TYPE}, {_TYPE}) {{
  %sevens = arith.constant dense<7> : {_TYPE}
  return %sevens, %a : {_TYPE}, {_TYPE}
}}
func.func private @both(%a: {_TYPE}, %b: {_TYPE}) -> ({_TYPE}, {_TYPE}) {{
  return %b, %b : {_TYPE}, {_TYPE}
}}
func.func private @again(%a: {_TYPE}, %b: {_TYPE}) -> ({_TYPE}, {_TYPE}) {{
  %never = arith.constant false
  scf.if %never {{
    %0:2 = func.call @again(%b, %a) : ({_TYPE}, {_TYPE}) -> ({_TYPE}, {_TYPE})
  }}
  %sevens = arith.constant dense<7> : {_TYPE}
  return %sevens, %sevens : {_TYPE}, {_TYPE}
}}
"""


def _some(b: Builder) -> Val:
    """Any earlier square, so that old versions are read after they are updated."""
    known = [value for value in b.scope if value.type == _TYPE]
    if known and b.chance(0.9):
        return b.recent(known)
    return b.offer(tensors.tensor(b, _SHAPE, _ELEMENT))


def _squares(b: Builder, count: int) -> list[Val]:
    return [b.fresh(_ELEMENT, _SHAPE) for _ in range(count)]


def _small(b: Builder, limit: int) -> Val:
    return b.emit(f"arith.remui {scalar(b, 'index')}, {b.index(limit)} : index", "index")


def _mixed(b: Builder, first: Val, second: Val, dest: Val) -> Val:
    maps = commas([b.pick(_MAPS) if first.shape == _SHAPE else _SAME for _ in range(3)])
    traits = f'{{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel"]}}'
    result, elements = b.fresh(_ELEMENT, dest.shape), [b.fresh(_ELEMENT) for _ in range(3)]
    head = f"{result} = linalg.generic {traits} ins({typed([first, second])}) outs({typed([dest])})"
    with b.region(head, tail=f"-> {dest.type}"):
        b.line(f"^bb0({commas([f'{element}: {_ELEMENT}' for element in elements])}):")
        other = b.pick(elements[1:] if dest in b.scope else elements[1:2])
        difference = b.emit(f"arith.subi {elements[0]}, {other} : {_ELEMENT}", _ELEMENT)
        b.line(f"linalg.yield {typed([difference])}")
    return result


def _elementwise(b: Builder, depth: int) -> None:
    blanks = [value for value in b.scope if value.element == "blank"]
    if not blanks or b.chance(0.2):
        blanks.append(b.offer(Val(tensors.empty(b, _SHAPE, _ELEMENT).name, "blank")))
    dest = _some(b) if b.chance(0.5) else Val(b.pick(blanks).name, _ELEMENT, _SHAPE)
    b.offer(_mixed(b, _some(b), _some(b), dest))


def _element(b: Builder, depth: int) -> None:
    place = f"[{_small(b, 4)}, {b.index(b.pick((0, 1)))}] : {_TYPE}"
    element = b.offer(b.emit(f"tensor.extract {_some(b)}{place}", _ELEMENT))
    stored = b.emit(f"arith.addi {element}, {scalar(b, _ELEMENT)} : {_ELEMENT}", _ELEMENT)
    b.offer(b.emit(f"tensor.insert {stored} into {_some(b)}{place}", _ELEMENT, _SHAPE))


def _rows(b: Builder, source: Val, window: str) -> Val:
    types = f"{_TYPE} to tensor<2x4x{_ELEMENT}>"
    return b.emit(f"tensor.extract_slice {source}{window} : {types}", _ELEMENT, (2, 4))


def _tile(b: Builder, depth: int) -> None:
    """Mostly the part that is taken out is the one that is put back."""
    dest, windows = _some(b), [f"[{b.pick((0, 1, 2))}, 0] [2, 4] [1, 1]" for _ in range(2)]
    own = b.offer(_rows(b, dest if b.chance(0.8) else _some(b), windows[0]))
    other = _rows(b, _some(b), b.pick(windows))
    part = _mixed(b, other, own, own) if b.chance(0.8) else own
    _statements(b, b.pick((0, 0, 1)), 0)
    text = f"tensor.insert_slice {part} into {dest}{windows[b.chance(0.25)]} : {part.type}"
    b.offer(b.emit(f"{text} into {_TYPE}", _ELEMENT, _SHAPE))


def _transfer(b: Builder, depth: int) -> None:
    vector, zero = f"vector<{b.pick(('4', '4x4', '2x4'))}x{_ELEMENT}>", b.index(0)
    read = f"vector.transfer_read {_some(b)}[{zero}, {zero}], {scalar(b, _ELEMENT)}"
    lanes = b.emit(f"{read} : {_TYPE}, {vector}", vector)
    write = f"vector.transfer_write {lanes}, {_some(b)}[{b.pick((zero, b.index(1)))}, {zero}]"
    b.offer(b.emit(f"{write} : {vector}, {_TYPE}", _ELEMENT, _SHAPE))


def _select(b: Builder, depth: int) -> None:
    choices = commas([scalar(b, "i1"), _some(b), _some(b)])
    b.offer(b.emit(f"arith.select {choices} : {_TYPE}", _ELEMENT, _SHAPE))


def _call(b: Builder, depth: int) -> None:
    results, pair = _squares(b, 2), f"({_TYPE}, {_TYPE})"
    callee = f"@{b.pick(('update', 'twice', 'fixed', 'both', 'again'))}({_some(b)}, {_some(b)})"
    b.line(f"{commas(results)} = func.call {callee} : {pair} -> {pair}")
    b.scope += results


def _other_shapes(b: Builder, depth: int) -> None:
    b.pick((tensors.move, tensors.move, structured.pointwise))(b, [_ELEMENT])


def _body(b: Builder, depth: int, count: int, leading: Sequence[Val] = ()) -> str:
    _statements(b, b.pick((0, 1, 2)), depth)
    return typed([*leading, *[_some(b) for _ in range(count)]])


def _choice(b: Builder, depth: int) -> None:
    results = _squares(b, b.pick((1, 2)))
    gives = commas([_TYPE] * len(results))
    if b.chance(0.7):
        heads = [f"{commas(results)} = scf.if {scalar(b, 'i1')} -> ({gives})", "else"]
    else:
        heads = [
            f"{commas(results)} = scf.index_switch {_small(b, 2)} -> {gives} case 0",
            "default",
        ]
    for head in heads:
        with b.region(head):
            b.line(f"scf.yield {_body(b, depth, len(results))}")
    b.scope += results


def _for(b: Builder, depth: int) -> None:
    count, counter = b.pick((1, 1, 2)), b.fresh("index")
    results, carried = _squares(b, count), _squares(b, count)
    inits = commas([f"{value} = {_some(b)}" for value in carried])
    stop = b.index(3) if b.chance(0.6) else _small(b, 3)
    head = f"scf.for {counter} = {b.index(0)} to {stop} step {b.index(1)} iter_args({inits})"
    with b.region(
        f"{commas(results)} = {head} -> ({commas([_TYPE] * count)})", [counter, *carried]
    ):
        b.line(f"scf.yield {_body(b, depth, count)}")
    b.scope += results


def _while(b: Builder, depth: int) -> None:
    results, before, after = ([b.fresh("index"), *_squares(b, 1)] for _ in range(3))
    inits, types = f"{before[0]} = {b.index(0)}, {before[1]} = {_some(b)}", f"(index, {_TYPE})"
    with b.region(f"{commas(results)} = scf.while ({inits}) : {types} -> {types}", before):
        test = b.emit(f"arith.cmpi slt, {before[0]}, {b.index(2)} : index", "i1")
        b.line(f"scf.condition({test}) {_body(b, 0, 1, before[:1])}")
    with b.region("do", after):
        b.line(f"^bb0({after[0]}: index, {after[1]}: {_TYPE}):")
        count = b.emit(f"arith.addi {after[0]}, {b.index(1)} : index", "index")
        b.line(f"scf.yield {_body(b, depth, 1, [count])}")
    b.scope += results


def _forall(b: Builder, depth: int) -> None:
    """Each thread reads and writes its own rows of two outputs, and may swap them."""
    results, shared, row = _squares(b, 2), _squares(b, 2), b.fresh("index")
    outs = commas([f"{value} = {_some(b)}" for value in shared])
    head = f"scf.forall ({row}) = (0) to (4) step (2) shared_outs({outs}) -> ({_TYPE}, {_TYPE})"
    with b.region(f"{commas(results)} = {head}"):
        _statements(b, b.pick((0, 1)), 0)
        window = f"[{row}, 0] [2, 4] [1, 1]"
        parts = [b.offer(_rows(b, source, window)) for source in (*shared, _some(b))]
        parts += [_mixed(b, *[b.pick(parts) for _ in range(3)]) for _ in range(2)]
        with b.region("scf.forall.in_parallel"):
            for dest in shared:
                part = b.recent(parts)
                types = f"{part.type} into {_TYPE}"
                b.line(f"tensor.parallel_insert_slice {part} into {dest}{window} : {types}")
    b.scope += results


def _blocks(b: Builder, depth: int) -> None:
    """A diamond, whose arms and whose end see the tensors of its start."""
    (result,), (first, left, last) = _squares(b, 1), _squares(b, 3)
    with b.region(f"{result} = scf.execute_region -> {_TYPE}"):
        b.line(f"cf.br ^start({_body(b, 0, 1)})")
        b.line(f"^start({b.offer(first)}: {_TYPE}):")
        b.line(f"cf.cond_br {scalar(b, 'i1')}, ^left({_body(b, 0, 1)}), ^right")
        shared = list(b.scope)
        for label, arguments in ((f"^left({left}: {_TYPE}):", [left]), ("^right:", [])):
            b.line(label)
            b.scope = [*shared, *arguments]
            b.line(f"cf.br ^end({_body(b, depth, 1)})")
        b.line(f"^end({last}: {_TYPE}):")
        b.scope = [*shared, last]
        b.line(f"scf.yield {_body(b, 0, 1)}")
    b.offer(result)


_PLAIN = (*[_elementwise] * 3, _element, _element, _tile, _tile, _transfer, _select, _call)
_NESTED = (_choice, _choice, _for, _for, _for, _while, _forall, _blocks)


def _statements(b: Builder, count: int, depth: int) -> None:
    for _ in range(count):
        if depth and b.chance(0.45):
            b.pick(_NESTED)(b, depth - 1)
        else:
            b.pick((*_PLAIN, _other_shapes))(b, depth)


def _passes(b: Builder) -> list[str]:
    options = ["bufferize-function-boundaries", "allow-return-allocs-from-loops"]
    heuristics = ("top-down", "bottom-up-from-terminators", "fuzzer")
    options += [f"analysis-heuristic={b.pick(heuristics)}"] * b.chance(0.35)
    is_plain = b.chance(0.25)  # A clone of a returned slice cannot be lowered.
    options += ["function-boundary-type-conversion=identity-layout-map"] * is_plain
    options += ["copy-before-write"] * b.chance(0.05)
    before = ("eliminate-empty-tensors", "empty-tensor-to-alloc-tensor", "convert-tensor-to-linalg")
    between = (
        "buffer-hoisting",
        "buffer-loop-hoisting",
        "drop-equivalent-buffer-results",
        "promote-buffers-to-stack",
    )
    dynamic = "=private-function-dynamic-ownership" * b.chance(0.25)
    deallocation = b.pick(("buffer-deallocation-pipeline", "ownership-based-buffer-deallocation"))
    return [
        *[name for name in before if b.chance(0.2)],
        f"one-shot-bufferize={' '.join(options)}",
        *[name for name in between if b.chance(0.25)],
        deallocation + dynamic,
        *["optimize-allocation-liveness"] * b.chance(0.3),
        *["convert-bufferization-to-memref"] * is_plain,
    ]


def generate(seed: int) -> Program:
    b = Builder(seed)
    _statements(b, b.random.randint(2, 5), depth=2)
    made = [value for value in b.scope if value.element != "blank" and value.shape is not None]
    function = b.finish("f", [value for value in made[:-1] if b.chance(0.4)] + made[-1:])
    passes, calls = _passes(b), "func.call" in function
    if calls and not any("dynamic-ownership" in name for name in passes):
        # A helper will return a clone of its argument, so a write would no longer reach ours.
        head, rest = function.split(")", 1)
        function = head.replace(">", "> {bufferization.writable = false}") + ")" + rest
    return Program(function, passes, _HELPERS * calls, frees_all=True, trials=2)
