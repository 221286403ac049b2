#!/usr/bin/env python3
"""Proves each fold and canonicalization pattern of arith and index, on small expressions.

For each kind of op it draws seeded expressions two ops deep, until each rewrite has applied to
enough of them. Z3 then proves each result for all arguments, poison included.
"""

from __future__ import annotations

import argparse
import itertools
import math
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial

import pyopt
from pyopt.dialects.arith.ops import ConstantOp
from pyopt.dialects.func.ops import FuncOp, ReturnOp
from pyopt.dialects.ub.ops import POISON
from pyopt.equivalence.comparison import compare_modules
from pyopt.equivalence.proof import state_refinement
from pyopt.ir import (
    Block,
    FloatAttr,
    FloatType,
    FunctionType,
    IntegerAttr,
    Operation,
    Region,
    Type,
    Value,
)
from pyopt.rewrite import Rewriter
from pyopt.rewrite.folding import IN_PLACE, Fold, fold_op, folds_of, materialize, number_like
from pyopt.rewrite.patterns import REWRITTEN, CanonicalPatterns, Pattern

INTEGERS = ["i1", "i2", "i4", "i8"]
FLOATS = ["f8E5M2", "f16", "f32"]
OVERFLOWS = ["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"]
NUMBERS = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -7.5, 8.0, 255.0, math.inf, -math.inf, math.nan]
DRAWS_PER_CASE = 5_000
LEAST_DRAWS = 60_000
NEEDS_VECTORS = "arith.select _select_elements"

Rewrite = Callable[[Operation], bool]


def _spellings() -> Iterator[tuple[str, list[str]]]:
    """Each op with each of its flags and types: its text, and the types of its operands."""

    def binary(names: str, flags: list[str], types: list[str]) -> Iterator[tuple[str, list[str]]]:
        for name, flag, type_ in itertools.product(names.split(), flags, types):
            yield f"arith.{name} %0, %1 {flag} : {type_}", [type_] * 2

    def casts(names: str, pairs: object, flags: str = "") -> Iterator[tuple[str, list[str]]]:
        for name, (old, new), flag in itertools.product(names.split(), pairs, flags.split("|")):
            yield f"{name} %0 {flag} : {old} to {new}", [old]

    sized = ["i1", "i4", "i4"]
    yield from binary("addi subi muli shli", OVERFLOWS, sized)
    yield from binary("divsi divui shrsi shrui", ["", "exact"], sized)
    yield from binary("ceildivsi ceildivui floordivsi remsi remui andi ori xori", [""], sized)
    yield from binary("maxsi maxui minsi minui mulsi_extended mului_extended", [""], sized)
    yield from binary("addf subf mulf divf remf", ["", "", "fastmath<nnan,nsz>"], FLOATS[:1])
    yield from binary("maximumf minimumf maxnumf minnumf", [""], FLOATS[:1])
    yield f"arith.negf %0 : {FLOATS[0]}", FLOATS[:1]
    for type_ in sized:
        yield f"arith.addui_extended %0, %1 : {type_}, i1", [type_] * 2
        yield f"arith.select %0, %1, %2 : {type_}", ["i1", type_, type_]
    for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
        for type_ in sized:
            yield f"arith.cmpi {predicate}, %0, %1 : {type_}", [type_] * 2
        yield f"index.cmp {predicate}(%0, %1)", ["index"] * 2
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
        yield f"arith.cmpf {predicate}, %0, %1 : {FLOATS[0]}", FLOATS[:1] * 2
    yield from casts("arith.extsi arith.extui", itertools.combinations(INTEGERS, 2))
    yield from casts("arith.trunci", itertools.combinations(INTEGERS[::-1], 2), "|".join(OVERFLOWS))
    yield from casts("arith.extf", itertools.combinations(FLOATS, 2), "|fastmath<contract>")
    narrowing = itertools.combinations(FLOATS[::-1], 2)
    yield from casts("arith.truncf", narrowing, "||fastmath<contract>|upward")
    yield from casts("arith.sitofp arith.uitofp", itertools.product(INTEGERS[2:], FLOATS[:2]))
    yield from casts("arith.fptosi arith.fptoui", [(FLOATS[0], "i4")])
    yield from casts("arith.bitcast", itertools.product(["i8", FLOATS[0]], repeat=2))
    pairs = [
        pair for type_ in ("i1", "i4", "i64") for pair in itertools.permutations([type_, "index"])
    ]
    yield from casts("arith.index_cast arith.index_castui index.casts index.castu", pairs)
    for name in "add sub mul divs divu ceildivs ceildivu floordivs rems remu".split():
        yield f"index.{name} %0, %1", ["index"] * 2
    for name in "maxs maxu mins minu shl shrs shru and or xor".split():
        yield f"index.{name} %0, %1", ["index"] * 2


class Expressions:
    """Draws functions that return one op, whose operands are arguments, constants or other ops."""

    def __init__(self) -> None:
        lines = [
            f"func.func @f{at}({', '.join(f'%{n}: {t}' for n, t in enumerate(types))}) "
            f"{{ {text}\n return }}"
            for at, (text, types) in enumerate(_spellings())
        ]
        self.by_kind: dict[type[Operation], list[Operation]] = defaultdict(list)
        self.makers: dict[Type, dict[type[Operation], list[Operation]]] = defaultdict(dict)
        for function in pyopt.parse("\n".join(lines)).children():
            op = function.children()[0]
            self.by_kind[type(op)].append(op)
            self.makers[op.results[0].type].setdefault(type(op), []).append(op)

    def _inner_kind(self, rng: random.Random, type_: Type) -> type[Operation]:
        """Few rewrites look into a division or an extremum, so those are rare."""
        kinds = list(self.makers[type_])
        for _ in range(3):
            kind = rng.choice(kinds)
            if not re.search("div|rem|max|min|extended|shl|index.cast", kind.name):
                break
        return kind

    def draw(self, kind: type[Operation], seed: int) -> Operation:
        """The op, in a block that ends with a return of its results."""
        rng, block = random.Random(seed), Block()
        leaves: dict[tuple[Type, int], Value] = {}
        kinds = [kind]
        # Rewrites look for repeated values and kinds of op, so those are likely.
        share_of_constants = rng.choice((0, 0.3, 0.5, 0.9))

        def constant(type_: Type) -> Value:
            if rng.random() < 0.05:
                return block.append(materialize(POISON, type_, "ub")).results[0]
            if isinstance(type_, FloatType):
                return block.append(ConstantOp(FloatAttr(rng.choice(NUMBERS), type_))).result
            half = 1 << rng.choice((type_.width, type_.width, min(type_.width, 32))) - 1
            number = rng.choice((0, 0, 1, 1, -1, -1, half, half - 1, 2, rng.randrange(-8, 8)))
            return block.append(ConstantOp(IntegerAttr(number, type_))).result

        def operand(type_: Type, is_deep: bool) -> Value:
            makers = self.makers[type_]
            used = [value for op in block.ops for value in op.operands if value.type is type_]
            if used and rng.random() < (0.4 if is_deep else 0.1):
                return rng.choice(used)
            if is_deep and makers and rng.random() < 0.6:
                is_repeated = kinds[-1] in makers and rng.random() < 0.3
                kinds.append(kinds[-1] if is_repeated else self._inner_kind(rng, type_))
                return build(rng.choice(makers[kinds[-1]]), False).results[0]
            if rng.random() < share_of_constants:
                return constant(type_)
            if (key := (type_, rng.randrange(2))) not in leaves:
                leaves[key] = block.add_argument(type_)
            return leaves[key]

        def build(model: Operation, is_deep: bool) -> Operation:
            return block.append(model.rebuilt([operand(t, is_deep) for t in model.operand_types]))

        root = build(rng.choice(self.by_kind[kind]), True)
        block.append(ReturnOp(root.results[: rng.choice((1, 2))]))
        return root


def _function(block: Block) -> FuncOp:
    signature = FunctionType(block.argument_types, block.terminator.operand_types)
    function = FuncOp("f", signature, body=Region(block))
    pyopt.verify(function)
    return function


def _apply_fold(fold: Fold, op: Operation) -> bool:
    outcome = fold(op)
    if outcome is None or outcome is IN_PLACE:
        return outcome is IN_PLACE
    answers = outcome if isinstance(outcome, list | tuple) else [outcome]
    answers = [
        number_like(answer, result.type) if isinstance(answer, int) else answer
        for answer, result in zip(answers, op.results, strict=True)
    ]
    rewriter = Rewriter()
    rewriter.before(op)
    values = rewriter.realize(op, answers)
    return values is not None and rewriter.replace(op, values) is REWRITTEN


def _apply_pattern(pattern: Pattern, op: Operation) -> bool:
    rewriter = Rewriter()
    rewriter.before(op)
    return pattern(op, rewriter) is REWRITTEN


def rewrites_of(kind: type[Operation]) -> dict[str, Rewrite]:
    """By name. The last fold is all of them as the driver runs them, with those of the traits."""
    found: dict[str, Rewrite] = {}
    for at, fold in enumerate([*folds_of(kind), fold_op]):
        found[f"{kind.name} {getattr(fold, '__name__', f'fold {at}')}"] = partial(_apply_fold, fold)
    for pattern in CanonicalPatterns().for_kind(kind):
        if pattern.home == kind.dialect:  # Another dialect's needs an op of that dialect.
            found[f"{kind.name} {pattern.label}"] = partial(_apply_pattern, pattern)
    found.pop(NEEDS_VECTORS, None)
    return found


def judge(before: FuncOp, after: FuncOp) -> str | None:
    """`tested` is for a result that is left open, as by a fastmath flag; None, if undefined."""
    claim = state_refinement(before, after)
    if claim and next(claim.counterexamples(), None) is None and claim.is_proved:
        return "proved" if claim.is_ever_defined() else None
    (verdict,) = compare_modules(before, after)
    if verdict.status != "different":
        return "tested"
    print(f"{before}\n{after}\n{verdict.detail}, for {verdict.inputs}\n")
    return "wrong"


def prove(
    expressions: Expressions, kind: type[Operation], rewrites: dict[str, Rewrite], cases: int
) -> dict[str, Counter[str]]:
    """For each rewrite, how many of its cases were proved, tested and wrong."""
    verdicts: dict[str, Counter[str]] = {name: Counter() for name in rewrites}
    wanted = dict(rewrites)
    for seed in range(max(cases * DRAWS_PER_CASE, LEAST_DRAWS)):
        op = expressions.draw(kind, seed)
        for name, rewrite in list(wanted.items()):
            block = op.block
            if rewrite(op):
                before, op = expressions.draw(kind, seed), expressions.draw(kind, seed)
                if verdict := judge(_function(before.block), _function(block)):
                    verdicts[name][verdict] += 1
                if verdicts[name]["proved"] == cases or verdicts[name].total() == 4 * cases:
                    del wanted[name]
        if not wanted:
            break
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=20, help="for each rewrite")
    cases, expressions, totals = parser.parse_args().cases, Expressions(), Counter()
    for kind in expressions.by_kind:
        for name, counts in prove(expressions, kind, rewrites_of(kind), cases).items():
            totals += counts + Counter(rewrites=1)
            if counts.total() > counts["proved"] or not counts:
                print(f"{name}: {dict(counts) or 'never applied'}")
    print(", ".join(f"{count} {word}" for word, count in totals.items()))
    return int(totals["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
