"""pyproject.toml names what the product imports, and nothing else."""

import ast
import sys
from importlib.metadata import packages_distributions

from tests.support.declared import ROOT, lower_bounds

OWN = {"api", "domain", "ledger", "projections"}
ONLY_DATA = {"flask-swagger-ui", "tzdata"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_exactly_what_is_imported_is_declared():
    sources = (path for folder in OWN for path in (ROOT / folder).rglob("*.py"))
    packages = {name.partition(".")[0] for path in sources for name in imported_by(path)}
    providers = packages_distributions()
    needed = {
        providers[package][0].lower().replace("_", "-")
        for package in packages - OWN - sys.stdlib_module_names
    }
    assert set(lower_bounds()) == needed | ONLY_DATA
