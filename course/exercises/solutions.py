"""The right answer to an exercise is the one in its lesson, so it is typed only once."""

import ast
from collections.abc import Callable
from pathlib import Path
from typing import Any


def load_solution(lesson_file: Path, name: str) -> Callable[..., Any]:
    """The lesson's function of this name, with only the imports and functions that it needs."""
    statements = ast.parse(lesson_file.read_text(encoding="utf-8")).body
    definitions = {defined: each for each in statements for defined in _names_defined_by(each)}
    needed, waiting = [], [name]
    while waiting:
        if statement := definitions.pop(waiting.pop(), None):
            needed.append(statement)
            waiting += [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]
    needed.sort(key=lambda statement: statement.lineno)
    namespace: dict[str, Any] = {"__name__": "solution"}
    exec(compile(ast.Module(needed, []), lesson_file, "exec"), namespace)
    return namespace[name]


def _names_defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    return [statement.name] if isinstance(statement, ast.FunctionDef) else []
