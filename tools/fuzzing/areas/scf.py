"""The scf loop passes and transform ops, on loops that may be empty, alias, call and depend."""

from __future__ import annotations

from fuzzing import control
from fuzzing.builder import Builder, Val, commas
from fuzzing.programs import Program, script_of

_BUFFER, _VIEW = "memref<32xi32>", "memref<30xi32, strided<[1], offset: 1>>"
_HANDLE = "!transform.any_op"
_HELPER = f"""func.func private @touch(%m: {_BUFFER}, %x: i32) {{
  %c = arith.constant 9 : index
  memref.store %x, %m[%c] : {_BUFFER}
  return
}}
"""


class _Loops:
    """Subscripts stay inside the buffers for induction variables from -3 to 8."""

    def __init__(self, b: Builder) -> None:
        self.b = b
        self.buffers = [b.argument(_BUFFER), b.emit(f"memref.alloc() : {_BUFFER}", _BUFFER)]
        b.line(f"memref.copy {self.buffers[0]}, {self.buffers[1]} : {_BUFFER} to {_BUFFER}")
        view = f"memref.subview {b.pick(self.buffers)}[1] [30] [1] : {_BUFFER} to {_VIEW}"
        self.memrefs = [*self.buffers, *self.buffers, b.emit(view, _VIEW)]

    def bounds(self, is_static: bool = False) -> list[str]:
        b = self.b
        lower, upper = b.index(b.pick((0, 0, 0, 1, -3))), b.index(b.pick((-2, 1, 4, 4, 6, 8, 8)))
        if not is_static and b.chance(0.5):
            size = b.emit(f"arith.remsi {b.argument('index')}, {b.index(9)} : index", "index")
            upper = b.emit(f"affine.min affine_map<(d0) -> (d0, 4)>({size})", "index").name
        return [lower, upper, b.index(b.pick((1, 1, 2, 3)))]

    def _place(self, counters: list[Val], memref: Val) -> str:
        b, at = self.b, self.b.index(self.b.pick((8, 8, 8, 7, 9, 10)))
        for counter in counters[: b.pick((1, 2, 2))]:
            at = b.emit(f"arith.addi {at}, {counter} : index", "index").name
        return f"{memref}[{at}] : {memref.type}"

    def body(self, counters: list[Val], carried: Val | None = None) -> Val:
        b = self.b
        value = b.emit(f"memref.load {self._place(counters, b.pick(self.memrefs))}", "i32")
        number = b.emit(f"arith.index_cast {b.pick(counters)} : index to i32", "i32")
        value = b.emit(f"arith.muli {value}, {carried or value} : i32", "i32")
        value = b.emit(f"arith.subi {value}, {number} : i32", "i32")
        b.line(f"memref.store {value}, {self._place(counters, b.pick(self.memrefs))}")
        if b.chance(0.1):
            b.line(f"func.call @touch({b.pick(self.buffers)}, {value}) : ({_BUFFER}, i32) -> ()")
        return value

    def nest(
        self,
        bounds: list[list[str]],
        tag: str = "",
        outer: tuple[Val, ...] = (),
        init: Val | None = None,
    ) -> Val | None:
        b, ((lower, upper, step), *inner) = self.b, bounds
        counter, carried, result = (
            b.fresh("index"),
            init and b.fresh("i32"),
            init and b.fresh("i32"),
        )
        head = f"scf.for {counter} = {lower} to {upper} step {step}"
        head = f"{result} = {head} iter_args({carried} = {init}) -> i32" if init else head
        with b.region(head, tail=tag and f"{{{tag}}}"):
            counters = (*outer, counter)
            value = (
                self.nest(inner, "", counters, carried)
                if inner
                else self.body([*counters], carried)
            )
            if init:
                b.line(f"scf.yield {value} : i32")
        return result

    def parallel(self, bounds: list[str], name: str = "parallel") -> None:
        """Its iterations are independent: each reads one buffer, and writes its own element."""
        b, counter = self.b, self.b.fresh("index")
        source, target = b.random.sample(self.buffers, 2)
        lower, upper, step = bounds
        with b.region(f"scf.{name} ({counter}) = ({lower}) to ({upper}) step ({step})"):
            at = (
                b.pick((counter.name, counter.name, None))
                or b.emit(f"arith.addi {counter}, {b.index(1)} : index", "index").name
            )
            value = b.emit(f"memref.load {source}[{at}] : {_BUFFER}", "i32")
            value = b.emit(f"arith.muli {value}, {value} : i32", "i32")
            b.line(f"memref.store {value}, {target}[{counter}] : {_BUFFER}")

    def results(self) -> list[Val]:
        return [
            self.b.emit(
                f"bufferization.to_tensor {self.buffers[1]} restrict : {_BUFFER} to tensor<32xi32>",
                "i32",
                [32],
            )
        ]


def _step(name: str, clauses: str = "", results: int = 0) -> str:
    if not results:
        return f"transform.loop.{name} %op {clauses} : {_HANDLE}"
    return f"transform.loop.{name} %op {clauses} : ({_HANDLE}) -> ({commas([_HANDLE] * results)})"


def _sequential(loops: _Loops) -> tuple[list[Val], str]:
    b, roll = loops.b, loops.b.random.randrange(6)
    init = b.argument("i32") if roll != 1 and b.chance(0.6) else None
    depth, is_static = (2, 2, 1, 1, 2, 1)[roll], roll in (1, 2, 5)
    bounds = [loops.bounds(is_static) for _ in range(depth)]
    result = loops.nest(bounds, "target", init=init)
    if roll == 3:
        loops.nest(bounds, "source")
    typed_loop = '!transform.op<"scf.for">'
    steps = (
        _step("coalesce", results=1),
        _step("unroll_and_jam", f"{{factor = {b.pick((2, 4))}}}"),
        f"%for = transform.cast %op : {_HANDLE} to {typed_loop}\n"
        f"transform.loop.pipeline %for {{iteration_interval = {b.pick((1, 2, 3))}}}"
        f" : ({typed_loop}) -> {_HANDLE}",
        f"%source = transform.structured.match attributes {{source}} in %root"
        f" : ({_HANDLE}) -> {_HANDLE}\n"
        f"transform.loop.fuse_sibling {b.pick(('%op into %source', '%source into %op'))}"
        f" : ({_HANDLE}, {_HANDLE}) -> {_HANDLE}",
        _step("outline", '{func_name = "touch"}', 2),
        _step("promote_if_one_iteration"),
    )[roll]
    return [result] if result else [], script_of(steps)


def _folding(loops: _Loops) -> None:
    b, counter = loops.b, loops.b.fresh("index")
    lower, upper, step = loops.bounds()
    amounts = [b.index(b.pick((-1, 0, 1, 2))) for _ in range(2)]
    with b.region(f"scf.for {counter} = {lower} to {upper} step {step}"):
        for name, amount in zip(b.random.sample(("addi", "muli"), 2), amounts, strict=True):
            counter = b.emit(f"arith.{name} {counter}, {amount} : index", "index")
        loops.body([counter])


_PARALLEL_PASSES = (
    "scf-parallel-loop-fusion",
    "scf-parallel-loop-fusion",
    "scf-parallel-loop-specialization",
    "scf-parallel-for-to-nested-fors",
    "scf-parallel-loop-tiling=parallel-loop-tile-sizes=3",
    "scf-parallel-loop-tiling=parallel-loop-tile-sizes=4 no-min-max-bounds",
)


def generate(seed: int) -> Program:
    b, kind = Builder(seed), seed % 6
    loops, results, script = _Loops(b), [], ""
    if kind < 3:
        (results, script), passes = _sequential(loops), ["transform-interpreter"]
    elif kind == 3:
        _folding(loops)
        control.statements(b, ["i32", "index"], 2, depth=1)
        results = [
            *b.scope[-1:],
            *filter(None, [loops.nest([loops.bounds()], init=b.argument("i32"))]),
        ]
        passes = ["scf-for-loop-range-folding", "scf-for-loop-specialization", "scf-for-to-while"]
    else:
        bounds, name = loops.bounds(), b.pick(("parallel", "parallel", "forall"))
        bounds[0] = b.index(b.pick((0, 1)))
        for _ in range(b.pick((1, 2, 3))):
            loops.parallel(bounds, name)
        lowering = [f"scf-forall-to-{b.pick(('for', 'parallel'))}"] * (name == "forall")
        passes = [*lowering, b.pick(_PARALLEL_PASSES)]
    return Program(b.finish("f", results + loops.results()) + _HELPER, passes, script)
