"""Conventions of the source code that no linter holds."""

import ast
from collections import Counter

from sqlmodel import Session

from toolstudio.paths import PACKAGE

NODES = [node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]


def test_no_two_classes_share_a_name():
    counts = Counter(node.name for node in NODES if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_nothing_private_is_imported():
    imports = [node for node in NODES if isinstance(node, ast.Import | ast.ImportFrom)]
    paths = [
        f"{getattr(node, 'module', '')}.{each.name}" for node in imports for each in node.names
    ]
    assert "dataclasses.dataclass" in paths
    assert [path for path in paths if "._" in f".{path}"] == []


def test_only_the_db_package_calls_a_database_session():
    callers = {
        path.relative_to(PACKAGE).parts[0]
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute)
        and node.attr in dir(Session)
        and ast.unparse(node.value).split(".")[-1] == "session"
    }
    assert callers == {"db"}
