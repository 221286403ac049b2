"""`--inline`, `--symbol-dce` and `--strip-debuginfo`."""

from __future__ import annotations

from pyopt.ir import UNKNOWN_LOC, Context, Operation, Trait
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


class StripDebugInfo(Pass, name="strip-debuginfo"):
    """Make every location unknown."""

    def run(self, root: Operation, context: Context) -> None:
        for op in root.walk():
            op.loc = UNKNOWN_LOC
            for region in op.regions:
                for block in region.blocks:
                    for argument in block.arguments:
                        argument.location = UNKNOWN_LOC
