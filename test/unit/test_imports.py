"""No module imports itself in a circle, and reading IR loads nothing that rewrites it."""

import graphlib
import sys

import grimp
import pytest

HEAVY = {"builders", "folds", "patterns", "models", "analysis", "rewrite"}


@pytest.fixture(scope="module")
def imports():
    """What each module imports, inside functions too."""
    graph = grimp.build_graph("pyopt", exclude_type_checking_imports=True, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


@pytest.mark.parametrize("package", ["dialects", "interfaces", "analysis"])
def test_the_modules_form_no_cycle(imports, package):
    own = {name: found for name, found in imports.items() if name.startswith(f"pyopt.{package}.")}
    assert own
    graphlib.TopologicalSorter(own).prepare()  # Raises an error that lists the cycle.


def test_declaring_ops_loads_no_builders_rewrites_or_analyses(run_command):
    script = (
        "import sys; from pyopt.opdef.registry import DIALECTS\n"
        "for dialect in list(DIALECTS.values()): dialect.load()\n"
        "print(*[name for name in sys.modules if name.startswith('pyopt.')])"
    )
    loaded = run_command(sys.executable, "-c", script).stdout.split()
    assert "pyopt.dialects.linalg.ops.structured" in loaded
    assert [name for name in loaded if HEAVY.intersection(name.split("."))] == []
