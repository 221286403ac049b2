"""`--transform-interpreter` and `--transform-preload-library`."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from pyopt.dialects.transform.types import Payload
from pyopt.ir import Context, IntegerAttr, Operation, StringAttr
from pyopt.passes.base import Pass, list_option, option
from pyopt.passes.cpu import SCHEDULE
from pyopt.schedule.interpreter import find_entry_point, run_script
from pyopt.schedule.library import Library
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.inputs import read_source
from pyopt.syntax.reading import parse_source

AREA = "Transform scripts"


def _tagged(root: Operation, tag: str) -> Operation:
    wanted = StringAttr(tag)
    found = [op for op in root.walk() if op.attributes.get("transform.target_tag") is wanted]
    if not found:
        raise root.plain_error(
            f'could not find the operation with transform.target_tag="{tag}" attribute'
        )
    if len(found) > 1:
        error = found[1].plain_error(f"repeated operation with the target tag '{tag}'")
        raise error.note("previously seen operation", found[0].loc.position())
    return found[0]


def _integers(binding: str) -> list[int]:
    try:
        return [int(text) for text in binding[1:].split(";")]
    except ValueError:
        raise InvalidValueError(f"couldn't parse integer pass argument {binding}") from None


def _bound(root: Operation, binding: str) -> Sequence[Payload]:
    if binding.startswith("#"):
        return [IntegerAttr(number) for number in _integers(binding)]
    named = [op for op in root.walk_post_order() if op.name == binding.removeprefix("^")]
    return [result for op in named for result in op.results] if binding.startswith("^") else named


class InterpreterPass(Pass, name="transform-interpreter"):
    """Run a transform script on the IR."""

    entry_point = option("__transform_main", "The named sequence to run")
    debug_payload_root_tag = option("", "Run on the op with this transform.target_tag")
    debug_bind_trailing_args = list_option(
        str, "For each further argument: an op name, ^name for their results, or #1;2 for numbers"
    )
    disable_expensive_checks = option(False, "Do not report the use of a consumed handle")

    def check_options(self) -> None:
        for binding in self.debug_bind_trailing_args:
            if binding.startswith("#"):
                _integers(binding)

    def run(self, root: Operation, context: Context) -> None:
        tag = self.debug_payload_root_tag
        payload = _tagged(root, tag) if tag else root
        entry = find_entry_point(root, self.entry_point, context)
        extras = [_bound(payload, binding) for binding in self.debug_bind_trailing_args]
        run_script(entry, [[payload], *extras], context, not self.disable_expensive_checks)


def _library_files(root: Operation, paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        if os.path.isdir(path):
            names = sorted(name for name in os.listdir(path) if name.endswith(".mlir"))
            yield from filter(os.path.isfile, [os.path.join(path, name) for name in names])
        elif os.path.isfile(path):
            yield path
        else:
            raise root.plain_error(f"'{path}' is neither a file nor a directory")


class PreloadLibraryPass(Pass, name="transform-preload-library"):
    """Read named sequences that later scripts may declare and run."""

    transform_library_paths = list_option(str, "Files of named sequences, or folders of them")

    def appendix(self) -> str:
        """The scripts that come with pyopt, which users have not seen."""
        own = [path for path in self.transform_library_paths if path == SCHEDULE]
        return "".join([f"// {path}:\n{read_source(path).text}\n" for path in own])

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.bytecode.reading import read_bytecode

        for path in _library_files(root, self.transform_library_paths):
            source = read_source(path)
            data = source.bytecode
            library = read_bytecode(data, path, context) if data else parse_source(source, context)
            Library.of(context).add(library)
