"""Reads text of any era, and prints in one that fits it. Today's syntax loads nothing more."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.ir import Context, Operation
from pyopt.legacy import AUTO, CURRENT, ERAS, OLD_ERAS
from pyopt.support.diagnostics import PyoptError
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op
from pyopt.syntax.reading import parse_source


class Spellings:
    """Remembers which eras fit every old spelling read so far, across the chunks of a file."""

    def __init__(self) -> None:
        self._fitting = set(ERAS)

    def parse(
        self,
        source: Source,
        context: Context,
        span: tuple[int, int] | None = None,
        implicit_module: bool = True,
    ) -> Operation:
        """Parse and verify. Old spellings are tried only on text that today's rules reject."""
        if source.bytecode:
            from pyopt.bytecode.reading import read_bytecode

            return read_bytecode(source.bytecode, source.name, context, implicit_module)
        try:
            return parse_source(source, context, span, implicit_module)
        except PyoptError as error:
            rejection = error
        from pyopt.legacy.reading import LegacyParser

        parser = LegacyParser(source, *(span or (0, len(source.text))), context)
        try:
            root = parser.read_and_upgrade(implicit_module)
        except PyoptError as error:
            raise (error if parser.saw_old_spelling else rejection) from None
        finally:
            self._fitting &= parser.fitting_eras
        if not parser.saw_old_spelling:
            raise rejection
        return root

    def choose_era(self, requested: str, roots: Iterable[Operation]) -> str:
        """`auto` is the newest era that fits what was read and can spell all of `roots`."""
        if requested != AUTO:
            return requested
        era = next((era for era in ERAS if era in self._fitting), CURRENT)
        if era not in OLD_ERAS:
            return CURRENT
        from pyopt.legacy.availability import why_not_spellable

        fits = not any(why_not_spellable(op, era) for root in roots for op in root.walk())
        return era if fits else CURRENT


def print_in_era(root: Operation, options: PrintOptions, era: str) -> str:
    if era == CURRENT:
        return print_op(root, options)
    from pyopt.legacy.printing import LegacyPrinter

    return LegacyPrinter(root, options, era).print()
