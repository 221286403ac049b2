"""The known dialects. Each is named by a string until something needs it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from pyopt.support.bundle import BUNDLE
from pyopt.support.diagnostics import did_you_mean, lacks
from pyopt.support.plugins import load_installed_plugins

if TYPE_CHECKING:
    from functools import partial

    from pyopt.ir import Attribute
    from pyopt.ir.interned import Interned
    from pyopt.opdef.op import Op

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "dialects")
# Dialects of which only attributes appear in the files that pyopt reads.
_SETTINGS_OF_IREE = ("iree_codegen", "iree_cpu", "iree_gpu", "rocm", "stream")


class Spelling:
    """How a dialect's attribute or type is read: `parse` gets the parser and `rule`'s children.

    `generated_rules` gives the expansions of those rules that the grammar does not write out.
    """

    def __init__(
        self,
        rule: str,
        parse: Callable[..., Interned],
        generated_rules: Callable[[], dict[str, str]],
    ) -> None:
        self.rule = rule
        self.parse = parse
        self.generated_rules = generated_rules


class Dialect:
    """What a dialect's modules have declared so far."""

    def __init__(self, name: str, is_built_in: bool = False) -> None:
        self.name = name
        self.ops: dict[str, type[Op]] = {}
        # Ops that come from a table: calling the function declares the op.
        self.deferred_ops: dict[str, partial[type]] = {}
        self.attributes: dict[str, Spelling] = {}
        self.types: dict[str, Spelling] = {}
        # Whether a type or an attribute that it does not declare is kept as text, with no flag.
        self.keeps_unknown_attributes = False
        # Whether `--allow-unregistered-dialect` lets through what it does not declare.
        self.is_partial = not is_built_in
        # Whether it also keeps as text what the dialect rejects: pyopt once lacked this dialect.
        self.keeps_invalid_text = False
        self.actions: dict[str, Callable[..., Any]] = {}
        self.directives: dict[str, Any] = {}
        # These check a `dialect.key` attribute on any op, and on a function's argument.
        self.verify_op_attribute: Callable[[Op, str], None] | None = None
        self.verify_argument_attribute: Callable[[Op, str, Attribute], None] | None = None
        self.is_built_in = is_built_in
        self._index: dict[str, dict[str, list[str]]] = {}
        self._loaded: set[tuple[str, str]] = set()

    def pass_the_rest_through(self) -> None:
        """For a dialect of IREE, of which pyopt knows only a part, and once knew none."""
        self.keeps_unknown_attributes = self.is_partial = self.keeps_invalid_text = True

    def modules(self, part: str) -> list[str]:
        """Those of a part, such as `ops` or `folds`: one file, or the files of a folder."""
        path, module = os.path.join(_FOLDER, self.name, part), f"pyopt.dialects.{self.name}.{part}"
        if self.is_built_in and os.path.isdir(path):
            return [
                f"{module}.{name[:-3]}" for name in sorted(os.listdir(path)) if _is_module(name)
            ]
        return [module] if self.is_built_in and os.path.isfile(f"{path}.py") else []

    def load(self, part: str = "ops", only: str = "") -> Dialect:
        """Import a part of the dialect; of a folder, perhaps `only` one file."""
        if (part, only) not in self._loaded:
            self._loaded.add((part, only))
            for module in self.modules(part):
                if not only or module.rpartition(".")[2] in (part, only):
                    __import__(module)
        return self

    def load_for(self, part: str, keys: Iterable[str]) -> None:
        """Import what the bundle's index lists under these keys; without one, the whole part."""
        if BUNDLE is None or not self.is_built_in:
            self.load(part)
            return
        self._index = self._index or BUNDLE.entry(f"index of {self.name}")
        for module in sorted([name for key in keys for name in self._index[part].get(key, ())]):
            __import__(module)

    def op_names(self) -> list[str]:
        return sorted({*self.load().ops, *self.deferred_ops})

    def advice_on_op(self, name: str) -> str | None:
        """For a name that `find_op` does not know."""
        return lacks("op", name) or did_you_mean(name, self.op_names())

    def find_op(self, name: str) -> type[Op] | None:
        if name not in self.ops and name in self.deferred_ops:
            self.deferred_ops[name]()
        return self.ops.get(name)

    def all_ops(self) -> list[type[Op]]:
        return [op for op in map(self.find_op, self.op_names()) if op]

    def add_attribute(
        self, mnemonic: str, parse: Callable[..., Attribute], expansion: str | None = None
    ) -> None:
        """For an attribute whose syntax is too irregular for an `AttrDef`."""
        rule = rule_name("attr", mnemonic)
        self.attributes[mnemonic] = Spelling(
            rule, parse, lambda: {} if expansion is None else {rule: expansion}
        )


def declaring_module() -> str:
    """The module that is being imported, and so makes the current declaration."""
    frame = sys._getframe()
    while frame.f_back is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return str(frame.f_globals.get("__name__"))


def home_of(module: str) -> str:
    """The built-in dialect whose folder holds a module, if any does."""
    return module.removeprefix("pyopt.dialects.").partition(".")[0]


def module_order(module: str) -> tuple[bool, str]:
    """Sorts declarations the same way whichever was imported first. A plugin's come last."""
    return (False, module) if module.startswith("pyopt.") else (True, "")


def rule_name(prefix: str, mnemonic: str) -> str:
    return f"{prefix}_{mnemonic.replace('.', '_').lower()}"


def _is_module(file: str) -> bool:
    return file.endswith(".py") and file[0].isalpha()


def class_key(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


def class_keys(kind: type) -> list[str]:
    return [class_key(base) for base in kind.__mro__]


DIALECTS = {
    name: Dialect(name, is_built_in=True)
    for name in sorted(os.listdir(_FOLDER))
    if os.path.isfile(os.path.join(_FOLDER, name, "__init__.py"))
}
_BUILT_IN = dict(DIALECTS)
# A release lacked these, so a plugin may have the name. Its dialect then takes their place.
_YIELDING = ("dlti", "flow", "gpu", "hal", "iree_tensor_ext", "llvm", "quant", "tosa", "util")


def dialect_of_class(kind: type, name: str) -> Dialect:
    """The dialect that the class of an op, a type or an attribute is declared in."""
    if kind.__module__.startswith("pyopt.") and name in _BUILT_IN:
        return _BUILT_IN[name]
    if name in _YIELDING and dialect_named(name).is_built_in:
        del DIALECTS[name]
    return dialect_named(name)


def dialect_named(name: str) -> Dialect:
    """The dialect to declare things in, which is new if none has this name."""
    if name not in DIALECTS:
        DIALECTS[name] = Dialect(name)
    return DIALECTS[name]


def load_dialect(name: str) -> Dialect | None:
    if name not in DIALECTS or name in _YIELDING:
        load_installed_plugins()
    if name in _SETTINGS_OF_IREE and name not in DIALECTS:
        dialect_named(name).pass_the_rest_through()
    dialect = DIALECTS.get(name)
    return dialect.load() if dialect else None


def owner_of_attribute(key: str) -> Dialect | None:
    """The known dialect whose name is the prefix of an attribute's key."""
    prefix, dot, _ = key.partition(".")
    return DIALECTS[prefix].load() if dot and prefix in DIALECTS else None


def find_op(name: str) -> type[Op] | None:
    prefix = name.partition(".")[0]
    if prefix not in DIALECTS or prefix in _YIELDING:
        load_installed_plugins()
    dialect = DIALECTS.get(prefix)
    if dialect is None:
        return None
    if name not in dialect.ops:
        dialect.load_for("ops", [name])
    return dialect.find_op(name)
