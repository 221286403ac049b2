"""The passes on symbols, and two that visit every op."""

from __future__ import annotations

import sys
from collections import Counter

from pyopt.ir import UNKNOWN_LOC, Context, Operation, StringAttr, Trait, symbol_name
from pyopt.passes.base import Pass, list_option, option
from pyopt.passes.manager import PassManager
from pyopt.passes.pipeline import ANY_OP, Pipeline, parse_pipeline, parse_steps
from pyopt.transforms.generic.symbol_dce import erase_dead_symbols

AREA = "General"


def _require_symbol_table(root: Operation, runner: str) -> None:
    if not root.traits & Trait.SYMBOL_TABLE:
        raise root.error(
            f" was scheduled to run under {runner}, but does not define a symbol table"
        )


class Inliner(Pass, name="inline"):
    """Replace calls by the bodies of their callees."""

    default_pipeline = option("canonicalize", "Passes to run on each function between rounds")
    op_pipelines = list_option(str, "Passes for one kind of function, as in func.func(cse)")
    max_iterations = option(4, "Most rounds for one group of functions that call one another")
    inlining_threshold = option(-1, "Largest callee, in percent of its caller's ops; -1 for any")

    def check_options(self) -> None:
        self._pipelines = {found.anchor: found for found in map(parse_pipeline, self.op_pipelines)}
        self._default = Pipeline(ANY_OP, parse_steps(self.default_pipeline))

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.generic.inlining import inline_calls

        _require_symbol_table(root, "the inliner")
        manager = PassManager(context, verify_each=False)
        inline_calls(
            root,
            lambda op: manager.run(self._pipelines.get(op.name, self._default), op),
            self.max_iterations,
            None if self.inlining_threshold < 0 else self.inlining_threshold,
        )


class SymbolDCE(Pass, name="symbol-dce"):
    """Remove private symbols that nothing uses."""

    def run(self, root: Operation, context: Context) -> None:
        _require_symbol_table(root, "SymbolDCE")
        self.count("num-dce'd", erase_dead_symbols(root))


class SymbolPrivatize(Pass, name="symbol-privatize"):
    """Make the symbols directly inside the module private."""

    exclude = list_option(str, "The names of the symbols to leave as they are")

    def run(self, root: Operation, context: Context) -> None:
        for op in root.children():
            if op.traits & Trait.SYMBOL and symbol_name(op) not in (None, *self.exclude):
                op.attributes["sym_visibility"] = StringAttr("private")


class PrintOpStats(Pass, name="print-op-stats"):
    """Count the ops of each kind, on standard error."""

    json = option(False, "Print a JSON object")

    def run(self, root: Operation, context: Context) -> None:
        counts = sorted(Counter(op.name for op in root.walk()).items())
        if self.json:
            from json import dumps

            lines = [dumps(dict(counts), indent=2, separators=(",", " : "), ensure_ascii=False)]
        else:
            rows = [(*_split_name(name), count) for name, count in counts]
            left, right = max(len(row[0]) for row in rows), max(len(row[1]) for row in rows)
            lines = ["Operations encountered:", "-" * 23]
            lines += [
                f"{dialect + '.' * bool(dialect):>{left + 3}}{name:<{right}} , {count}"
                for dialect, name, count in rows
            ]
        print(*lines, sep="\n", file=sys.stderr)


def _split_name(name: str) -> tuple[str, str]:
    dialect, _, rest = name.partition(".")
    return (dialect, rest) if rest else ("", dialect)


class StripDebugInfo(Pass, name="strip-debuginfo"):
    """Make every location unknown."""

    def run(self, root: Operation, context: Context) -> None:
        for op in root.walk():
            op.loc = UNKNOWN_LOC
            for region in op.regions:
                for block in region.blocks:
                    for argument in block.arguments:
                        argument.location = UNKNOWN_LOC
