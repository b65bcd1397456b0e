"""Finding every sentence that people read, in the source and the templates."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir, extract_python

ROOT = Path(__file__).parents[2]
PACKAGES = ("api", "domain", "ledger", "projections")
MARKERS: dict[str, Any] = {"say": None, "phrase": None, "Plural": (1, 2)}


def sentences() -> Catalog:
    catalogue = Catalog(project="Boardbank", fuzzy=False)
    extractors: Any = [("**.py", _in_python), ("**.html", "jinja2")]
    for package in PACKAGES:
        found = extract_from_dir(ROOT / package, extractors, {"**.html": {"silent": "no"}}, MARKERS)
        for file, _, text, *_ in found:
            catalogue.add(text, locations=[(f"{package}/{file}", 0)])
    return catalogue


def _in_python(file: IO[bytes], markers: Any, tags: Any, options: Any) -> Iterator[Any]:
    """Babel's extractor, and the members of each `RefusalKind`, which need no marker."""
    yield from extract_python(file, markers, tags, options)
    file.seek(0)
    for kind in ast.parse(file.read()).body:
        if isinstance(kind, ast.ClassDef) and "RefusalKind" in map(ast.unparse, kind.bases):
            for member in kind.body:
                if isinstance(member, ast.Assign) and isinstance(member.value, ast.Constant):
                    yield member.lineno, "phrase", member.value.value, []
