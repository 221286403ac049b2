"""Software pipelining: each step of the new loop runs stages of several iterations."""

from __future__ import annotations

from pyopt.analysis.accesses import Access
from pyopt.analysis.dependence import Run
from pyopt.analysis.integer_points import System
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.arith.integer_arithmetic import fits
from pyopt.dialects.scf.ops.branches import YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp
from pyopt.ir import Operation, Value
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.support.limits import UNROLLED_OPS
from pyopt.transforms.loops.dependences import broken_order, located_accesses

_Stages = dict[Operation, int]
"""The stage of each op of the body, in the order in which one step runs them."""

_Versions = dict[tuple[Value, int], Value]
"""What stands for a value of the body in an iteration."""


def _schedule(loop: ForOp, span: int, interval: int, read_latency: int) -> _Stages:
    """Each op starts as soon as its operands are ready."""
    cycles: dict[Operation, int] = {}

    def ready(op: Operation) -> int:
        return cycles.get(op, 0) + min(
            read_latency if isinstance(op, TransferReadOp) else 1, span - 1
        )

    for op in loop.body.ops[:-1]:
        cycles[op] = max((ready(value.op) for value in op.operands if value.op), default=0)
    return {
        op: cycles[op] // interval for op in sorted(cycles, key=lambda op: cycles[op] % interval)
    }


class _Pipeline:
    """At step `t`, an op of stage `s` runs for iteration `t - s`."""

    def __init__(self, rewriter: Rewriter, loop: ForOp, stages: _Stages) -> None:
        self._rewriter, self._loop, self._stages = rewriter, loop, stages
        self._depth = max(stages.values())
        self._place = {op: at for at, op in enumerate(stages)}
        self._yielded = dict(zip(loop.iter_args, loop.yielded, strict=True))
        self._reads = {op: self._read_by(op) for op in stages}

    def _maker(self, value: Value) -> Operation:
        op = self._yielded.get(value, value).op
        assert op is not None
        return op

    def _read_by(self, op: Operation) -> list[Value]:
        """The results and carried values of the body that the op, or one inside it, uses."""
        used = op.operands + [value for inner in op.walk_post_order() for value in inner.operands]
        return [value for value in used if value in self._yielded or value.op in self._stages]

    def obstacle(self, step: int) -> str | None:
        loop, stages, place = self._loop, self._stages, self._place
        for op, values in self._reads.items():
            for value in values:
                maker = self._maker(value)
                if (stages[maker] - (value in self._yielded), place[maker]) >= (
                    stages[op],
                    place[op],
                ):
                    return f"{op.name} would run before {maker.name}, which it needs"
            if any(effect.kind == "allocate" for effect in op.own_effects() or ()):
                return f"what {op.name} makes would outlive a step of the loop"

        def overtaken(first: Access, one: Run, second: Access, other: Run) -> list[System]:
            early, late = (loop.body.ancestor_of(each.op) for each in (first, second))
            assert early is not None and late is not None
            nearest = 0 if early.is_before(late) else 1
            farthest = stages[early] - stages[late] - (place[early] <= place[late])
            gap = other.of(loop.induction_var) - one.of(loop.induction_var)
            return [[gap - nearest * step, farthest * step - gap]] * (nearest <= farthest)

        accesses = located_accesses([loop])
        return broken_order(accesses, loop, accesses, loop, overtaken)

    def _version(self, versions: _Versions, value: Value, iteration: int) -> Value:
        return versions.get((value, iteration)) or versions[self._yielded[value], iteration - 1]

    def _run(self, versions: _Versions, op: Operation, iteration: int) -> Operation:
        counter = self._loop.induction_var
        mapping = {value: self._version(versions, value, iteration) for value in self._reads[op]}
        mapping[counter] = versions.get((counter, iteration), counter)
        copy = self._rewriter.clone(op, mapping)
        versions.update({(old, iteration): mapping[old] for old in op.results})
        return copy

    def _number(self, number: int) -> Value:
        return self._rewriter.constant(number, self._loop.step.type)

    def _advanced(self, start: Value, steps: Value) -> Value:
        distance = self._rewriter.value(arith.MulIOp(self._loop.step, steps))
        return self._rewriter.value(arith.AddIOp(start, distance))

    def _state(self) -> list[tuple[Value, int]]:
        """The versions that are made before step `depth`, and needed from then on."""
        last_use: dict[Value, int] = {}
        for op, stage in self._stages.items():
            for value in self._reads[op]:
                if stage > self._stages[self._maker(value)]:
                    last_use[value] = max(stage, last_use.get(value, 0))
        newest = {
            v: self._depth - self._stages[self._maker(v)] for v in (*self._yielded, *last_use)
        }
        delayed = [
            (v, k) for v, last in last_use.items() for k in range(self._depth - last, newest[v])
        ]
        return [(value, newest[value]) for value in self._yielded] + delayed

    def _prologue(self) -> _Versions:
        loop = self._loop
        versions = {(each.argument, 0): each.init for each in loop.carried}
        for step in range(self._depth):
            versions[loop.induction_var, step] = self._advanced(
                loop.lower_bound, self._number(step)
            )
            for op, stage in self._stages.items():
                if stage <= step:
                    self._run(versions, op, step - stage)
        return versions

    def _kernel(self, state: list[tuple[Value, int]], before: _Versions) -> ForOp:
        rewriter, loop, depth = self._rewriter, self._loop, self._depth
        ahead = rewriter.value(arith.MulIOp(loop.step, self._number(depth)))
        upper = rewriter.value(arith.SubIOp(loop.upper_bound, ahead))
        inits = [self._version(before, *key) for key in state]
        kernel = rewriter.insert(ForOp.build(loop.lower_bound, upper, loop.step, inits))
        end = kernel.body.last or kernel.body.append(YieldOp())
        end.loc = loop.loc
        versions = dict(zip(state, kernel.iter_args, strict=True))
        for op, stage in self._stages.items():
            rewriter.before(end)
            copy = self._run(versions, op, depth - stage)
            rewriter.before(copy)
            for user in copy.walk_post_order():
                for at in [at for at, v in enumerate(user.operands) if v is loop.induction_var]:
                    counter = self._advanced(kernel.induction_var, self._number(depth - stage))
                    rewriter.set_operand(user, at, counter)
        rewriter.set_operands(end, [self._version(versions, value, k + 1) for value, k in state])
        return kernel

    def _epilogue(self, versions: _Versions) -> None:
        """It numbers the last `depth` iterations from zero."""
        emit, depth = self._rewriter.value, self._depth
        lower, upper, step = self._loop.operands[:3]
        zero, one = self._number(0), self._number(1)
        is_down = emit(arith.CmpIOp("slt", step, zero))
        slack = emit(arith.SelectOp(is_down, one, self._number(-1)))
        span = emit(arith.AddIOp(emit(arith.AddIOp(emit(arith.SubIOp(upper, lower)), step)), slack))
        count = emit(arith.DivSIOp(span, step))
        done = emit(arith.MaxSIOp(zero, emit(arith.SubIOp(count, self._number(depth)))))
        for iteration in range(depth):
            versions[self._loop.induction_var, iteration] = self._advanced(lower, done)
            done = emit(arith.AddIOp(done, one))
        for time in range(depth, 2 * depth):
            for op, stage in self._stages.items():
                if time - stage < depth:
                    self._run(versions, op, time - stage)

    def build(self) -> ForOp:
        rewriter, loop, state = self._rewriter, self._loop, self._state()
        rewriter.before(loop)
        kernel = self._kernel(state, self._prologue())
        rewriter.before(loop)
        versions = dict(zip(state, kernel.results, strict=True))
        self._epilogue(versions)
        rewriter.replace(loop, [self._version(versions, v, self._depth) for v in self._yielded])
        return kernel


@explained
def pipeline(rewriter: Rewriter, loop: ForOp, interval: int, read_latency: int) -> ForOp | NoMatch:
    """Returns the new loop, which has the first stages before it and the last ones after it."""
    lower, upper, step = map(loop.number, loop.operands[:3])
    if lower is None or upper is None or step is None or loop.unsigned_cmp:
        return NoMatch("its bounds and step are not signed constants")
    if interval < 1 or read_latency < 0:
        return NoMatch("the interval is not positive, or the latency is negative")
    if not fits(upper - lower + step, loop.step.type.width, True):
        return NoMatch("the number of iterations overflows")
    stages, count = _schedule(loop, upper - lower, interval, read_latency), loop.trip_count
    if not stages or not count or count < max(stages.values()):
        return NoMatch("its body is empty, or it has fewer iterations than stages")
    if not all(value.op in stages for value in loop.yielded):
        return NoMatch("it yields a value that no op of its body makes")
    if max(stages.values()) * len(loop.walk()) > UNROLLED_OPS:
        return NoMatch(f"it would take more than {UNROLLED_OPS} ops")
    plan = _Pipeline(rewriter, loop, stages)
    reason = plan.obstacle(step)
    return NoMatch(reason) if reason else plan.build()
