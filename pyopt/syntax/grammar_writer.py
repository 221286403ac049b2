"""Writes the part of a dialect's grammar that follows from its declarations."""

from __future__ import annotations

import re
from pathlib import Path

from pyopt.opdef.registry import Dialect
from pyopt.syntax.declarative import template_of
from pyopt.syntax.tables import GRAMMAR_FOLDER

MARKER = "// ---- The rest is written by tools/write_grammars.py. Do not edit it. ----\n"
_DEFINITION = re.compile(r"^!?(\w+)(?:\{.*?\})?(?:\.\d+)?:", re.MULTILINE)


def _generated_rules(dialect: Dialect) -> dict[str, str]:
    rules = {
        kind.start_rule(): template_of(kind).root.expansion()
        for kind in dialect.all_ops()
        if kind.syntax is not None and not hasattr(kind, "parse")
    }
    for spelling in (*dialect.attributes.values(), *dialect.types.values()):
        rules |= spelling.generated_rules()
    return rules


def complete_grammar(dialect: Dialect, current: str) -> str:
    """`current` with all that follows its marker written afresh, imports included."""
    written = current.partition(MARKER)[0].rstrip() or f"// The {dialect.name} dialect."
    rules = "".join(
        f"{name}: {rule}".rstrip() + "\n"
        for name, rule in sorted(_generated_rules(dialect).items())
    )
    return (
        f"{written}\n\n{MARKER}\n{common_imports(f'{written}{chr(10)}{rules}')}{rules}".rstrip()
        + "\n"
    )


def common_imports(grammar: str) -> str:
    """The `%import` line for the names of common.lark that a grammar uses."""
    common = Path(GRAMMAR_FOLDER, "common.lark").read_text(encoding="utf-8")
    used = set(re.findall(r"\w+", re.sub(r'//.*|"[^"]*"|-> \w+', "", grammar)))
    names = used.intersection(_DEFINITION.findall(common)).difference(_DEFINITION.findall(grammar))
    return f"%import .common ({', '.join(sorted(names))})\n\n" if names else ""
