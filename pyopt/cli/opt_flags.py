"""The flags of `pyopt`, other than those of passes."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.legacy import AUTO, PRINT_SYNTAXES
from pyopt.support.inputs import SPLIT_MARKER


class Flag:
    """A switch, unless it has a `metavar` or `choices`. `bare` is its value if none follows `=`."""

    def __init__(
        self,
        name: str,
        help: str,
        metavar: str | None = None,
        *,
        default: object = None,
        choices: Sequence[str] = (),
        least: int | None = None,
        bare: str | None = None,
        repeats: bool = False,
    ) -> None:
        self.name = name
        self.key = name.replace("-", "_")
        self.help = help
        self.metavar = metavar
        self.is_switch = metavar is None and not choices
        self.default = () if repeats else bool(default) if self.is_switch else default
        self.choices = choices
        self.least = least  # Set for a number.
        self.bare = bare
        self.repeats = repeats


FLAGS = (
    Flag("pass-pipeline", "Run a pipeline: 'builtin.module(func.func(cse))'.", "TEXT"),
    Flag("allow-unregistered-dialect", "Keep the ops, types and attributes of unknown dialects."),
    Flag(
        "split-input-file",
        "Treat each part between '// -----' lines alone.",
        "[=MARKER]",
        bare=SPLIT_MARKER,
    ),
    Flag("output-split-marker", "What to print between parts.", "MARKER", default=SPLIT_MARKER),
    Flag("no-implicit-module", "Do not wrap the top-level op in a module."),
    Flag(
        "verify-diagnostics",
        "Check diagnostics against the expected-* comments.",
        "[=only-expected]",
        choices=("all", "only-expected"),
        bare="all",
    ),
    Flag("verify-each", "Verify after each pass (the default).", default=True),
    Flag("verify-roundtrip", "Check that the input survives printing and parsing."),
    Flag(
        "expect-dialects",
        "Fail if an op of another dialect remains, and say which passes convert it.",
        "NAME,...",
    ),
    Flag(
        "check-semantics",
        "Fail if a pass changes what a function computes; strict, also if one cannot be checked.",
        "[=strict]",
        choices=("on", "strict"),
        bare="on",
    ),
    Flag("check-seed", "Seed the inputs of --check-semantics.", "N", least=0),
    Flag("check-trials", "Try this many inputs on each function.", "N", least=1),
    Flag("check-budget", "Allow this many steps of work for each run of a function.", "N", least=1),
    Flag("check-vscale", "Let --check-semantics multiply scalable sizes by N.", "N", least=1),
    Flag("check-aliasing", "Let --check-semantics also overlap the memref arguments."),
    Flag(
        "explain",
        "Report each rewrite, and why others did not apply; or only for these patterns and ops.",
        "[=NAME,...]",
        bare="*",
    ),
    Flag("print-ir-diff", "Show what each pass changed."),
    Flag("preserve-names", "Keep the input's names of values and blocks."),
    Flag("print-syntax", "The era to spell ops in.", default=AUTO, choices=PRINT_SYNTAXES),
    Flag("emit-bytecode", "Write MLIR bytecode instead of text."),
    Flag("mlir-print-op-generic", "Print every op in the generic form."),
    Flag("mlir-print-local-scope", "Print without aliases."),
    Flag("mlir-print-debuginfo", "Print locations."),
    Flag("mlir-pretty-debuginfo", "Print locations for people; the output cannot be read back."),
    Flag("mlir-print-skip-regions", "Print each region as {...}."),
    Flag("mlir-print-unique-ssa-ids", "Give each value of the file a number of its own."),
    Flag("mlir-print-value-users", "Say in comments where each value is used."),
    Flag("mlir-use-nameloc-as-prefix", "Name values after the names in their locations."),
    Flag("mlir-print-assume-verified", "Use the custom form even in a dump after a failure."),
    Flag("mlir-elide-elementsattrs-if-larger", "Leave out larger constants.", "N", least=0),
    Flag("mlir-elide-resource-strings-if-larger", "Leave out longer resources.", "N", least=0),
    Flag(
        "mlir-print-elementsattrs-with-hex-if-larger",
        "Print larger constants in hex; -1 for never.",
        "N",
        default=100,
        least=-1,
    ),
    Flag("mlir-print-ir-before", "Dump the IR before these passes.", "PASS,...", repeats=True),
    Flag("mlir-print-ir-after", "Dump the IR after these passes.", "PASS,...", repeats=True),
    Flag("mlir-print-ir-before-all", "Dump the IR before each pass."),
    Flag("mlir-print-ir-after-all", "Dump the IR after each pass."),
    Flag("mlir-print-ir-after-change", "Dump after a pass only if it changed the IR."),
    Flag("mlir-print-ir-after-failure", "Dump after a pass only if it failed."),
    Flag(
        "mlir-print-ir-module-scope", "Dump the whole module, not just the op that a pass ran on."
    ),
    Flag("mlir-print-ir-tree-dir", "Write dumps to files, in a folder for each op.", "FOLDER"),
    Flag("dump-pass-pipeline", "Show the pipeline, with every option, before it runs."),
    Flag("run-reproducer", "Run the pipeline that the file holds."),
    Flag("mlir-generate-reproducer", "Write the input, with the pipeline, to this file.", "FILE"),
    Flag("mlir-pass-pipeline-crash-reproducer", "Do that only if a pass fails.", "FILE"),
    Flag("mlir-pass-pipeline-local-reproducer", "Then keep just that pass, and the IR before it."),
    Flag("mlir-timing", "Report the time that each stage took."),
    Flag(
        "mlir-timing-display", "A list is sorted by time.", default="tree", choices=("tree", "list")
    ),
    Flag("mlir-pass-statistics", "Report what each pass counted."),
    Flag(
        "mlir-pass-statistics-display",
        "A list adds up the runs of a pass.",
        default="pipeline",
        choices=("pipeline", "list"),
    ),
    Flag(
        "mlir-diagnostic-verbosity-level",
        "The mildest diagnostics to show.",
        default="remarks",
        choices=("errors", "warnings", "remarks"),
    ),
    Flag("mlir-disable-diagnostic-notes", "Leave out the notes of diagnostics."),
    Flag("color", "Use colours even in a pipe, or never.", "[=false]", bare="true"),
    Flag("mlir-disable-threading", "Use one thread, as pyopt always does."),
    Flag("mlir-print-op-on-diagnostic", "Only =false works: the source line is shown instead."),
)
