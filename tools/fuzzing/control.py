"""Loops, branches and buffers around scalar arithmetic."""

from __future__ import annotations

from fuzzing.builder import Builder, Val, commas, typed
from fuzzing.scalars import affine, affine_expr, arithmetic, cast, condition, scalar


def statements(b: Builder, types: list[str], count: int, depth: int) -> None:
    for _ in range(count):
        if depth and b.chance(0.4):
            b.pick((_if, _if, _for, _for, _while, _switch, _blocks, _buffer))(b, types, depth - 1)
        elif "index" in types and b.chance(0.35):
            affine(b)
        else:
            arithmetic(b, types)


def _body(b: Builder, types: list[str], depth: int, results: list[Val], end: str = "scf") -> None:
    statements(b, types, b.pick((0, 1, 2)), depth)
    b.line(f"{end}.yield {typed([scalar(b, result.type) for result in results])}")


def _results(b: Builder, types: list[str]) -> tuple[list[Val], str]:
    results = [b.fresh(b.pick([*types, "i1"])) for _ in range(b.pick((1, 1, 2, 3)))]
    return results, commas([result.type for result in results])


def _small(b: Builder, choices: tuple[int, ...]) -> str:
    """An index that is a constant, or is bounded by one."""
    bound = b.index(b.pick(choices))
    if b.chance(0.6):
        return bound
    return b.emit(f"arith.remsi {scalar(b, 'index')}, {b.index(9)} : index", "index").name


def _if(b: Builder, types: list[str], depth: int) -> None:
    (results, gives), test = _results(b, types), condition(b, b.pick(types))
    with b.region(f"{commas(results)} = scf.if {test} -> ({gives})"):
        _body(b, types, depth, results)
    with b.region("else"):
        _body(b, types, depth, results)
    b.scope += results


def _switch(b: Builder, types: list[str], depth: int) -> None:
    results, gives = _results(b, types)
    b.line(f"{commas(results)} = scf.index_switch {_small(b, (0, 1, 5))} -> {gives}")
    for head in ("case 0", "case 1", "default"):
        with b.region(head):
            _body(b, types, depth, results)
    b.scope += results


def _for(b: Builder, types: list[str], depth: int) -> None:
    (results, gives), counter = _results(b, types), b.fresh("index")
    carried = [b.fresh(result.type) for result in results]
    inits = commas([f"{value} = {scalar(b, value.type)}" for value in carried])
    step = b.pick((1, 1, 2, 3, 4))
    if b.chance(0.25):
        lower, upper, dialect = b.pick((0, 1, -3)), b.pick((0, 1, 2, 7)), "affine"
        head = f"affine.for {counter} = {lower} to {upper} step {step}"
    else:
        start, stop, dialect = _small(b, (0, 0, 1, -3)), _small(b, (0, 1, 2, 7, 8)), "scf"
        head = f"scf.for {counter} = {start} to {stop} step {b.index(step)}"
    head = f"{commas(results)} = {head} iter_args({inits}) -> ({gives})"
    with b.region(head, [counter, *carried]):
        if dialect == "scf" and b.chance(0.5):
            bounds = f"{b.pick((step, step, 2))}, s0 - d0, {affine_expr(b, ['d0', 's0'], 1)}"
            bounds = bounds if b.chance(0.3) else bounds.rpartition(",")[0]
            text = f"affine.min affine_map<(d0)[s0] -> ({bounds})>({counter})[{stop}]"
            b.offer(cast(b, b.emit(text, "index"), carried[0].type))
        _body(b, types, depth, results, dialect)
    b.scope += results


def _while(b: Builder, types: list[str], depth: int) -> None:
    type_ = b.pick(types)
    results, before, after = ([b.fresh("index"), b.fresh(type_)] for _ in range(3))
    inits = f"{before[0]} = {b.index(0)}, {before[1]} = {scalar(b, type_)}"
    limit, signature = _small(b, (0, 1, 3)), f"(index, {type_})"
    with b.region(f"{commas(results)} = scf.while ({inits}) : {signature} -> {signature}", before):
        statements(b, types, b.pick((0, 1)), 0)
        test = b.emit(f"arith.cmpi slt, {before[0]}, {limit} : index", "i1")
        b.line(f"scf.condition({test}) {typed([before[0], scalar(b, type_)])}")
    with b.region("do", after):
        b.line(f"^bb0({after[0]}: index, {after[1]}: {type_}):")
        statements(b, types, b.pick((0, 1, 2)), depth)
        count = b.emit(f"arith.addi {after[0]}, {b.index(1)} : index", "index")
        b.line(f"scf.yield {typed([count, scalar(b, type_)])}")
    b.scope += results


def _blocks(b: Builder, types: list[str], depth: int) -> None:
    """Blocks that branch only forward."""
    type_, count = b.pick(types), b.pick((2, 3, 4))
    result = b.fresh(type_)

    def edge(after: int) -> str:
        return f"^bb{b.random.randint(after + 1, count)}({scalar(b, type_)} : {type_})"

    with b.region(f"{result} = scf.execute_region -> {type_}"):
        shared = [*b.scope, scalar(b, "i1")]
        for block in range(count + 1):
            b.scope = list(shared)
            if block:
                b.line(f"^bb{block}({b.offer(b.fresh(type_))}: {type_}):")
            statements(b, types, b.pick((0, 0, 1)), depth)
            if block == count:
                b.line(f"scf.yield {typed([scalar(b, type_)])}")
            elif b.chance(0.3):
                b.line(f"cf.br {edge(block)}")
            elif b.chance(0.3):
                cases = f"default: {edge(block)}, 0: {edge(block)}, -1: {edge(block)}"
                b.line(f"cf.switch {scalar(b, 'i8')} : i8, [{cases}]")
            else:
                b.line(f"cf.cond_br {scalar(b, 'i1')}, {edge(block)}, {edge(block)}")
    b.offer(result)


def _buffer(b: Builder, types: list[str], depth: int) -> None:
    """Stores and loads, through a buffer and through a view of it."""
    type_ = b.pick([type_ if type_ != "i65" else "i64" for type_ in types])
    whole, part = f"memref<4x{type_}>", f"memref<2x{type_}, strided<[2], offset: 1>>"
    buffer = b.emit(f"memref.alloc() : {whole}", whole)
    b.line(f"linalg.fill ins({typed([scalar(b, type_)])}) outs({typed([buffer])})")
    view = b.emit(f"memref.subview {buffer}[1] [2] [2] : {whole} to {part}", part)
    for is_load in (True, False, b.chance(0.5), False, True):
        target = b.pick((buffer, view))
        place = f"{target}[{b.index(b.pick((0, 1)))}] : {target.type}"
        if is_load:
            b.offer(b.emit(f"memref.load {place}", type_))
        else:
            b.line(f"memref.store {scalar(b, type_)}, {place}")
