"""No module imports itself in a circle, and reading IR loads nothing that rewrites it."""

import graphlib
import marshal
import re
import sys
from pathlib import Path

import grimp
import pytest

from pyopt.opdef.registry import DIALECTS
from pyopt.syntax.tables import load_tables

PACKAGE = Path(__file__).parents[2] / "pyopt"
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


def test_no_file_of_a_dialect_is_ignored(imports):
    parts = ("ops", "directives", "folds", "patterns", "models", "bytecode")
    found = {m for dialect in DIALECTS.values() for part in parts for m in dialect.modules(part)}
    found = found.union(*imports.values())
    packages = {name.rsplit(".", up)[0] for name in found for up in (1, 2)}
    own = [name for name in imports if name.startswith("pyopt.dialects.")]
    assert [name for name in own if name not in found | packages] == []


def test_each_file_of_models_is_named_after_an_interface():
    sources = "".join(path.read_text() for path in PACKAGE.glob("interfaces/*.py"))
    interfaces = set(re.findall(r'Interface\("(\w+)"\)', sources))
    files = {path.stem for path in PACKAGE.glob("dialects/*/models/[a-z]*.py")}
    assert files
    assert files <= interfaces


def test_a_file_of_ops_imports_the_actions_and_directives_of_its_syntax(imports):
    """An installed copy loads only the file that declares an op."""

    def reachable(module):
        found = [module]
        for each in found:
            found += imports[each].difference(found)
        return found

    for dialect in [dialect.load() for dialect in DIALECTS.values() if dialect.is_built_in]:
        tables = load_tables(dialect.name)[1]
        for op in [op for op in dialect.all_ops() if op.start_rule() in tables]:
            rules = marshal.loads(tables[op.start_rule()])[1]
            needed = [dialect.actions.get(rule[1]) for rule in rules]
            needed += map(dialect.directives.get, re.findall(r"\{(\w+)\(", op.syntax or ""))
            home = dialect.deferred_ops[op.name].func if op.name in dialect.deferred_ops else op
            modules = {item.__module__ for item in needed if item}
            assert modules <= {*reachable(home.__module__), *dialect.modules("directives")}, op.name
