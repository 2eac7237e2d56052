"""The package's own functions, read from their files, for a lesson to show."""

import ast
import textwrap
from functools import cache
from pathlib import Path

from lookaround_play.core.names import require_name

_PACKAGE = Path(__file__).parents[2]
_FILES = (
    "learning/updates.py",
    "learning/exploration.py",
    "learning/tabular.py",
    "learning/linear.py",
    "learning/policy/network.py",
    "learning/policy/updates.py",
    "learning/policy/training.py",
    "mdp/noise.py",
    "mdp/solver.py",
    "experiments/compare.py",
)


def excerpt(function: str) -> str:
    """Its body as it stands, under a first line with no types and with its file's name."""
    functions = _functions()
    file, node, lines = functions[require_name("function", function, functions)]
    first = node.body[0].end_lineno if ast.get_docstring(node) else node.body[0].lineno - 1
    body = textwrap.dedent("\n".join(lines[first : node.end_lineno])).strip("\n")
    heading = f"def {node.name}({', '.join(argument.arg for argument in node.args.args)}):"
    return f"{heading}  # {Path(file).name}\n{textwrap.indent(body, '  ')}"


@cache
def _functions() -> dict[str, tuple[str, ast.FunctionDef, list[str]]]:
    texts = {file: (_PACKAGE / file).read_text(encoding="utf-8") for file in _FILES}
    return {
        node.name.lstrip("_"): (file, node, text.splitlines())
        for file, text in texts.items()
        for node in ast.parse(text).body
        if isinstance(node, ast.FunctionDef)
    }
