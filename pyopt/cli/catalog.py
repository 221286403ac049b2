"""Lists the passes and their options, for `--help` and `--list-passes`."""

from __future__ import annotations

from pyopt.passes.registry import find_pass, pass_names


def pass_rows() -> list[tuple[str, str]]:
    """A flag and its help in each row. A pass's options follow it, indented."""
    rows = []
    for name in pass_names():
        kind = find_pass(name)
        assert kind is not None
        if kind.name != name:
            rows.append((f"--{name}", f"The same as --{kind.name}."))
            continue
        rows.append((f"--{name}", kind.summary()))
        for key, option in kind.options.items():
            default = f" [default: {option.default_text}]" if option.default_text else ""
            rows.append(
                (f"    {key.replace('_', '-')}=<{option.placeholder}>", option.help + default)
            )
    return rows
