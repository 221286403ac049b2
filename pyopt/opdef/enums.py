"""Attributes that choose among keywords. Python code sees a keyword, or a set of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from pyopt.ir import I64, DialectAttr, IntegerAttr, IntegralType, Speller
from pyopt.opdef.attribute_constraints import AttrConstraint
from pyopt.opdef.registry import dialect_named
from pyopt.support.diagnostics import InvalidValueError


class UnknownCaseError(InvalidValueError):
    """A keyword that is none of an enum's cases."""

    def __init__(self, keyword: str, cases: Iterable[str]) -> None:
        self.cases = f"[{', '.join(cases)}]"
        super().__init__(f"expected one of {self.cases}, but got '{keyword}'")


def _checked(keyword: str, cases: Iterable[str]) -> str:
    if keyword not in cases:
        raise UnknownCaseError(keyword, cases)
    return keyword


def integer_enum(
    cases: Sequence[str] | Mapping[str, int], type_: IntegralType = I64, description: str = ""
) -> AttrConstraint[str]:
    """An enum stored as a plain integer attribute, such as the predicate of `arith.cmpi`."""
    numbers = cases if isinstance(cases, Mapping) else {case: n for n, case in enumerate(cases)}
    keywords = {IntegerAttr(number, type_): case for case, number in numbers.items()}
    listed = ", ".join(map(str, numbers.values()))
    return AttrConstraint(
        description or f"allowed {type_.width}-bit signless integer cases: {listed}",
        keywords.__contains__,
        keywords.__getitem__,
        lambda keyword: IntegerAttr(numbers[_checked(keyword, numbers)], type_),
        "keyword",
        lambda keyword, _: keyword,
    )


class EnumAttr(DialectAttr):
    """`#dialect.mnemonic<keywords>`."""

    parameters = ("enum", "value")
    enum: Enum | FlagSet
    value: Any

    def __new__(cls, enum: Enum | FlagSet, value: str | frozenset[str]) -> Self:
        return cls._intern(enum, value)

    def spell(self, speller: Speller) -> str:
        name, keywords = self.enum.name, self.enum.spell(self.value)
        if self.enum.bracketed:
            return f"#{name}<{keywords}>"
        return f"#{name.replace('.', '<', 1)} {keywords}>"


class _DialectEnum(AttrConstraint[Any]):
    def __init__(self, name: str, description: str, rule: str, bracketed: bool = True) -> None:
        super().__init__(
            description,
            lambda attribute: isinstance(attribute, EnumAttr) and attribute.enum is self,
            lambda attribute: attribute.value,
            self.attr,
            rule,
            lambda value, _: self.spell(value),
        )
        self.name = name
        self.bracketed = bracketed
        dialect, _, mnemonic = name.partition(".")
        dialect_named(dialect).add_attribute(
            mnemonic,
            lambda _, value: self.attr(value),
            expansion=f'"<" {rule} ">"' if bracketed else rule,
        )

    def attr(self, value: Any) -> EnumAttr:
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        raise NotImplementedError


class Enum(_DialectEnum, AttrConstraint[str]):
    """A dialect's attribute that is one of `cases`. A template spells just the keyword.

    Unless `bracketed`, it is written in full as `#dialect<mnemonic keyword>`.
    """

    def __init__(
        self, name: str, cases: Sequence[str], description: str, bracketed: bool = True
    ) -> None:
        super().__init__(name, description, "keyword", bracketed)
        self.cases = cases

    def attr(self, value: str) -> EnumAttr:
        return EnumAttr(self, _checked(value, self.cases))

    def spell(self, value: str) -> str:
        return value


class FlagSet(_DialectEnum, AttrConstraint[frozenset[str]]):
    """A dialect's attribute that is any subset of `cases`. `everything` is a name for them all."""

    def __init__(
        self,
        name: str,
        cases: Sequence[str],
        description: str,
        separator: str = ", ",
        everything: str | None = None,
    ) -> None:
        super().__init__(name, description, "commas{keyword}")
        self.cases = cases
        self._separator = separator
        self._meanings = {"none": [], **{case: [case] for case in cases}}
        self._everything = everything
        if everything:
            self._meanings[everything] = list(cases)

    def attr(self, value: Iterable[str]) -> EnumAttr:
        groups = (self._meanings[_checked(keyword, self._meanings)] for keyword in value)
        return EnumAttr(self, frozenset(case for group in groups for case in group))

    def spell(self, value: frozenset[str]) -> str:
        if self._everything and len(value) == len(self.cases):
            return self._everything
        return self._separator.join([case for case in self.cases if case in value]) or "none"
