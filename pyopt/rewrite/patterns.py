"""Patterns: functions that rewrite one op through a `Rewriter`, or say why they do not."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Final

from pyopt.ir import Operation
from pyopt.opdef.registry import DIALECTS, class_keys, declaring_module, home_of, module_order

if TYPE_CHECKING:
    from pyopt.rewrite.rewriter import Rewriter


class NoMatch:
    """A refusal. It must come before any change to the IR."""

    __slots__ = ("reason",)

    def __init__(self, reason: object) -> None:
        self.reason = str(reason)


class Rewritten:
    """The type of `REWRITTEN`."""


REWRITTEN: Final = Rewritten()

Outcome = NoMatch | Rewritten
PatternFunction = Callable[[Any, "Rewriter"], Outcome]


class Pattern:
    """Applies to ops that are instances of a class in `roots`."""

    def __init__(
        self,
        function: PatternFunction,
        roots: tuple[type[Operation], ...],
        label: str,
        benefit: int,
    ) -> None:
        self.function = function
        self.roots = roots
        self.label = label or function.__name__
        self.benefit = benefit

    def __call__(self, op: Operation, rewriter: Rewriter) -> Outcome:
        return self.function(op, rewriter)


def pattern(
    *roots: type[Operation], label: str = "", benefit: int = 1
) -> Callable[[PatternFunction], Pattern]:
    return lambda function: Pattern(function, roots, label, benefit)


class _Canonical(Pattern):
    """`module` is where it is declared. `canonicalization` explains the rest."""

    module: str
    owner: str | None
    generic: bool

    @property
    def home(self) -> str:
        return home_of(self.module)

    def rank(self, kind: type[Operation]) -> tuple[object, ...]:
        """Its turn on such an op."""
        owner = kind.name if self.owner is None else self.owner
        return self.generic, owner, module_order(self.module)


_CANONICAL: list[_Canonical] = []


def canonicalization(
    *roots: type[Operation],
    label: str = "",
    benefit: int = 1,
    owner: str | None = None,
    generic: bool = False,
) -> Callable[[PatternFunction], Pattern]:
    """A pattern that `--canonicalize` runs.

    At equal benefit, MLIR tries patterns in the order of the names of the ops that register them:
    `owner` is that op if not the root, or "" for the dialect itself. A `generic` pattern is one
    that MLIR roots at an interface or at any op, and comes after the others.
    """

    def register(function: PatternFunction) -> Pattern:
        declared = _Canonical(function, roots, label, benefit)
        declared.module, declared.owner, declared.generic = declaring_module(), owner, generic
        _CANONICAL.append(declared)
        return declared

    return register


class PatternSet:
    """Patterns, indexed by the kinds of op that they are asked about."""

    def __init__(self, patterns: Iterable[Pattern] = ()) -> None:
        self.patterns = list(patterns)
        self.by_kind: dict[type[Operation], list[Pattern]] = {}

    def prepare(self, kinds: Iterable[type[Operation]]) -> None:
        """Learn which kinds of op the IR holds, before any is rewritten."""

    def _candidates(self, kind: type[Operation]) -> list[Pattern]:
        return [pattern for pattern in self.patterns if issubclass(kind, pattern.roots)]

    def for_kind(self, kind: type[Operation]) -> list[Pattern]:
        if kind not in self.by_kind:
            self.by_kind[kind] = sorted(
                self._candidates(kind), key=lambda pattern: -pattern.benefit
            )
        return self.by_kind[kind]


class CanonicalPatterns(PatternSet):
    """The canonicalization patterns that `keep` accepts, after any `extra` ones.

    Only the dialects of the ops that are seen have their patterns imported.
    """

    def __init__(
        self, extra: Iterable[Pattern] = (), keep: Callable[[Pattern], bool] | None = None
    ) -> None:
        super().__init__(extra)
        self._keep = keep
        self._dialects: set[str] = set()

    def prepare(self, kinds: Iterable[type[Operation]]) -> None:
        for name in sorted({kind.dialect for kind in kinds} - self._dialects):
            self._dialects.add(name)
            self.by_kind.clear()

    def _candidates(self, kind: type[Operation]) -> list[Pattern]:
        self.prepare([kind])
        keys = class_keys(kind)
        for name in self._dialects & DIALECTS.keys():
            DIALECTS[name].load_for("patterns", keys)
        rooted = [pattern for pattern in _CANONICAL if issubclass(kind, pattern.roots)]
        rooted.sort(key=lambda pattern: pattern.rank(kind))
        return [*super()._candidates(kind), *filter(self._keep, rooted)]


def declared_patterns() -> list[tuple[str, type[Operation]]]:
    """The module and a root of each canonicalization so far."""
    return [(pattern.module, root) for pattern in _CANONICAL for root in pattern.roots]


def patterns_of(*owners: str) -> list[Pattern]:
    """The canonicalization patterns that these ops, or these dialects themselves, register."""
    found: list[Pattern] = []
    for name in owners:
        kind = DIALECTS[name.partition(".")[0]].load().load("patterns").find_op(name)
        for pattern in sorted(_CANONICAL, key=lambda pattern: pattern.module):
            if pattern.owner == name or (pattern.owner == "" and pattern.home == name):
                found.append(pattern)
            elif pattern.owner is None and kind is not None and issubclass(kind, pattern.roots):
                found.append(Pattern(pattern.function, (kind,), pattern.label, pattern.benefit))
    return found


def all_canonical_patterns() -> list[Pattern]:
    for dialect in list(DIALECTS.values()):
        dialect.load("patterns")
    return list(_CANONICAL)
