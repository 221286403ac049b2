"""Writes the bundle of an installed copy, which pyopt/support/bundle.py reads."""

import marshal
import re
from collections import defaultdict
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from unittest import mock

import pyopt
from pyopt.opdef.registry import DIALECTS, Dialect, class_key
from pyopt.rewrite.folding import declared_folds
from pyopt.rewrite.patterns import declared_patterns
from pyopt.support import expressions
from pyopt.support.bundle import FILE_NAME
from pyopt.syntax import tables

_TYPICAL = 'module attributes {a.b = dense<[[1]]> : tensor<1x1xi8>, a.c = "d"} {}'


def dialect_index(dialect: Dialect) -> dict[str, dict[str, list[str]]]:
    """For each part, the modules that an op's name, or one of its classes, calls for."""
    declared = [op for op in dialect.all_ops() if op.name not in dialect.deferred_ops]
    index = {"ops": {op.name: [op.__module__] for op in declared}}
    for name, declare in dialect.deferred_ops.items():
        index["ops"][name] = [declare.func.__module__]
    for part, rooted in (("folds", declared_folds()), ("patterns", declared_patterns())):
        files = dialect.modules(part)
        others = {file for other in DIALECTS.values() for file in other.modules(part)} - set(files)
        modules = defaultdict(list)
        for module, root in rooted:
            if module not in others:  # What dialects share is in no dialect's part.
                modules[class_key(root)].append(module)
        index[part] = {key: sorted(set(names)) for key, names in modules.items()}
    return index


def translated_expressions(package: Path) -> dict[str, tuple[object, ...]]:
    """For each expression that a typical file needs, what `re` hands to its engine."""
    for path in package.glob("syntax/built/*.tables"):
        tables.LOADED[path.stem] = marshal.loads(path.read_bytes())
    str(pyopt.parse_file(Path(__file__).with_name("examples") / "small.mlir"))
    str(pyopt.parse(_TYPICAL))
    translated = {}

    def record(pattern: str, flags: int, code: list[int], *groups: object) -> None:
        translated[pattern] = int(flags), list(map(int, code)), *groups

    with mock.patch("_sre.compile", record):
        for pattern in expressions.COMPILED:
            re._compiler.compile(pattern, expressions.FLAGS.value)
    return translated


def write_bundle(package: Path) -> None:
    contents, data = {}, bytearray()

    def add(name: str, entry: bytes, file: Path | str = "") -> None:
        contents[name] = len(data), len(entry), str(file)
        data.extend(entry)

    for path in sorted(package.rglob("*.py")):
        file = path.relative_to(package)
        name = ".".join((package.name, *file.with_suffix("").parts)).removesuffix(".__init__")
        compiled = file.with_suffix(EXTENSION_SUFFIXES[0])
        if (package / compiled).exists():
            add(name, b"", compiled)
        else:
            code = compile(path.read_bytes(), package.name / file, "exec", dont_inherit=True)
            add(name, marshal.dumps(code), file)
    for dialect in DIALECTS.values():
        dialect.load().load("folds").load("patterns")
    for name, dialect in DIALECTS.items():
        add(f"index of {name}", marshal.dumps(dialect_index(dialect)))
    add(expressions.ENTRY, marshal.dumps(translated_expressions(package)))
    table = marshal.dumps(contents)
    (package / FILE_NAME).write_bytes(len(table).to_bytes(4, "little") + table + data)
