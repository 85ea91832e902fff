"""Tells from the entry's source whether a case could leave something in a library for the next case.

It is asked only where Python does not fork. Running the module again clears the entry's own globals, and nothing else.
The answer errs toward yes, which only costs time.
"""

from __future__ import annotations

import ast

# These have no settings. Whatever is missing here, such as `decimal`, `random` or `sys`, is taken to have some.
STATELESS_MODULES = {
    *("__future__", "abc", "array", "bisect", "cmath", "collections", "collections.abc", "copy", "dataclasses"),
    *("datetime", "enum", "fractions", "functools", "graphlib", "heapq", "itertools", "json", "math", "operator"),
    *("re", "statistics", "string", "textwrap", "typing", "unicodedata", "unittest"),
}
# Their names are of no use but in declarations.
DECLARING_MODULES = {"__future__", "abc", "dataclasses", "enum", "typing"}
# Through these names and attributes, code can get at any module without an `import`, or change one.
BACK_DOORS = {
    *("__builtins__", "__dict__", "__globals__", "__import__", "__setattr__", "__subclasses__", "delattr", "eval"),
    *("exec", "getattr", "globals", "locals", "open", "register", "setattr", "sys", "vars"),
}


def is_main_guard(statement: ast.stmt) -> bool:
    """Whether it is `if __name__ == "__main__":`, which does not run in a function entry."""
    if not isinstance(statement, ast.If) or statement.orelse or not isinstance(statement.test, ast.Compare):
        return False
    return ast.unparse(statement.test) == "__name__ == '__main__'"


def root_name(node: ast.expr) -> str | None:
    """The `a` of `a.b[c].d`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def modules_of(node: ast.Import | ast.ImportFrom) -> list[str]:
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]


def reaches_library_state(source: str) -> bool:
    try:
        statements = ast.parse(source).body
    except (RecursionError, MemoryError):
        return True
    nodes = [node for statement in statements if not is_main_guard(statement) for node in ast.walk(statement)]
    imports = [node for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom))]
    modules = {module for node in imports for module in modules_of(node)}
    # The first case to run an import inside a function does so for all the later ones.
    if not modules <= STATELESS_MODULES or any(node.col_offset > 0 for node in imports):
        return True
    if any(getattr(node, "id", None) in BACK_DOORS or getattr(node, "attr", None) in BACK_DOORS for node in nodes):
        return True
    imported = {alias.asname or alias.name.partition(".")[0] for node in imports for alias in node.names}
    for node in nodes:
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            owner = root_name(node)
            # Any name but `self` may have been given a library's module or class.
            may_be_alias = isinstance(node, ast.Attribute) and owner != "self" and not modules <= DECLARING_MODULES
            if owner in imported or may_be_alias:
                return True
    return False
