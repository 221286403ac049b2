"""The `pyopt` command."""

import gc
import re
import sys

from pyopt.ir import Context
from pyopt.passes.manager import PassManager
from pyopt.passes.pipeline import Pipeline, create_pass, parse_pipeline
from pyopt.passes.registry import is_pass
from pyopt.support.diagnostics import PyoptError
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op
from pyopt.syntax.reading import parse_source


def main() -> None:
    gc.disable()
    flags, path, pipeline = set(), "-", Pipeline()
    for argument in sys.argv[1:]:
        name, _, value = argument.lstrip("-").partition("=")
        if not argument.startswith("-") or argument == "-":
            path = argument
        elif is_pass(name):
            pipeline.steps.append(create_pass(name, value))
        elif name == "pass-pipeline":
            pipeline = parse_pipeline(value)
        else:
            flags.add(name)
    source = Source(
        open(0 if path == "-" else path, encoding="utf-8-sig", errors="surrogateescape").read(),
        path,
    )
    cuts = (
        [m.span() for m in re.finditer("// -----", source.text)]
        if "split-input-file" in flags
        else []
    )
    spans = zip([0, *[e for _, e in cuts]], [*[s for s, _ in cuts], len(source.text)])

    def show(d):
        print(d, *d.notes, *filter(None, [d.hint]), sep="\n", file=sys.stderr)

    outputs, status = [], 0
    for span in spans:
        context = Context(allow_unregistered="allow-unregistered-dialect" in flags, handler=show)
        try:
            root = parse_source(source, context, span)
            PassManager(context).run(pipeline, root)
            outputs.append(
                print_op(
                    root,
                    PrintOptions(
                        generic="mlir-print-op-generic" in flags,
                        local_scope="mlir-print-local-scope" in flags,
                        debug_info="mlir-print-debuginfo" in flags,
                    ),
                )
                + "\n"
            )
        except PyoptError as error:
            list(map(show, error.diagnostics))
            outputs.append("")
            status = 1
    sys.stdout.buffer.write("// -----\n".join(outputs).encode("utf-8", "surrogateescape"))
    sys.exit(status)
