"""The patterns that lower each dialect's ops to llvm, and the way to run them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Any, Final, TypeVar

from pyopt.conversion.driver import Legality, Replacement, Target, convert
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.types import LLVMTypes, Options
from pyopt.ir import Operation, Value
from pyopt.opdef.models import dialects_of
from pyopt.rewrite import NoMatch, Outcome, Pattern, PatternSet
from pyopt.rewrite.patterns import Rewritten

Lowering = Callable[[Any, list[Value], Builder], Replacement | Outcome]
"""Gets an op, its converted operands and a builder. Returns what replaces the op, or refuses."""
LoweringT = TypeVar("LoweringT", bound=Lowering)

BUILT_IN: Final = {
    **{name: [f"{name}_to_llvm"] for name in "arith cf complex func index math ub".split()},
    "memref": [f"memref_to_llvm.{part}" for part in ("access", "allocation", "views")],
    "vector": [f"vector_to_llvm.{part}" for part in ("memory", "printing", "reductions", "shapes")],
}
"""The modules that register the lowerings of each dialect."""
_PATTERNS: Final[dict[str, list[Pattern]]] = defaultdict(list)


def _result_refusal(op: Operation, types: LLVMTypes) -> NoMatch | None:
    for value in op.results:
        if types.convert(value.type) is None:
            return NoMatch(f"the type '{value.type}' cannot be converted")
    return None


def lowers(*kinds: type[Operation]) -> Callable[[LoweringT], LoweringT]:
    """Register a lowering of these ops. It runs only if their types all have an LLVM type."""

    def register(lowering: LoweringT) -> LoweringT:
        def function(op: Operation, converter: Any) -> Outcome:
            types = converter.types
            operands = _result_refusal(op, types) or converter.converted_operands(op)
            if isinstance(operands, NoMatch):
                return operands
            new = lowering(op, operands, Builder(converter, types))
            return new if isinstance(new, (NoMatch, Rewritten)) else converter.replace(op, new)

        for kind in kinds:
            _PATTERNS[kind.dialect].append(Pattern(function, (kind,), lowering.__name__, 1))
        return lowering

    return register


def add_expansion(pattern: Pattern) -> None:
    """Register an ordinary pattern, whose new ops are lowered in their turn."""

    def expand(op: Operation, converter: Any) -> Outcome:
        return _result_refusal(op, converter.types) or pattern(op, converter)

    _PATTERNS[pattern.roots[0].dialect].append(Pattern(expand, pattern.roots, pattern.label, 1))


def can_lower(dialect: str) -> bool:
    return dialect in BUILT_IN or dialect in _PATTERNS


class LLVMPatterns(PatternSet):
    """Those of some dialects, or of all, after any `extra` ones. Each loads when it is needed."""

    def __init__(self, dialects: Sequence[str] | None, extra: Iterable[Pattern] = ()) -> None:
        super().__init__(extra)
        self.dialects = dialects

    def _candidates(self, kind: type[Operation]) -> list[Pattern]:
        found = super()._candidates(kind)
        for dialect in sorted(dialects_of(kind)):
            if self.dialects is None or dialect in self.dialects:
                for module in BUILT_IN.get(dialect, ()):
                    import_module(f"pyopt.conversion.{module}")
                own = _PATTERNS.get(dialect, ())
                found += [pattern for pattern in own if issubclass(kind, pattern.roots)]
        return found


def lower_to_llvm(
    root: Operation,
    dialects: Sequence[str] | None,
    options: Options,
    rules: dict[str, Legality],
    others: Legality = None,
) -> None:
    """Convert what can be converted of these dialects. `rules` and `others` make the `Target`."""
    target = Target({"llvm": True, **rules}, others)
    convert(root, target, LLVMPatterns(dialects), LLVMTypes(options))
