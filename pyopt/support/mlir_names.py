"""The names that MLIR 22 has. `tools/write_mlir_names.py` lists them in a file beside this."""

import os

NAMES_FILE = os.path.join(os.path.dirname(__file__), "mlir_names.txt")


def is_in_mlir(kind: str, name: str) -> bool:
    """Each line is a kind, a prefix, and the endings that follow it, with colons between."""
    with open(NAMES_FILE, encoding="ascii") as file:
        rows = (line.split(":") for line in file if line.startswith(f"{kind}:"))
        return any(name == prefix + end for _, prefix, ends in rows for end in ends.split())
