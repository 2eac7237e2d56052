"""The package's own functions, read from their files, for a lesson to show."""

import ast
import textwrap
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lookaround_play.algorithms import MODULES
from lookaround_play.core.names import require_name

_PACKAGE = Path(__file__).parents[2]
_FILES = (
    "learning/exploration.py",
    "learning/table_loop.py",
    "learning/linear.py",
    "learning/network.py",
    "learning/gradients.py",
    "learning/generations.py",
    "learning/snapshots.py",
    "run/training.py",
    "mdp/noise.py",
    "mdp/solver.py",
    "experiments/compare.py",
)
# Names that version 1 of lesson.toml allows, for code that has another name now.
_MOVED = {
    **dict.fromkeys(("td_target", "move_toward", "learn_step"), "q_learning.update"),
    **dict.fromkeys(("step_weights", "improve"), "reinforce.update"),
    **dict.fromkeys(("best_value",), "greedy"),
    **dict.fromkeys(("run_agent", "worlds", "generators", "stretch_rounds"), "agent"),
    **dict.fromkeys(("next_generation", "new_learner", "most_episodes"), "generation"),
    "nudge": "approximate_q.update",
    "choose": "explore",
    "learn_and_test": "train_and_test",
    "senses_for": "require_maze",
    "entropy_slope": "entropy_gradient",
    "noting": "with_check",
    "require_jobs": "compare_gradually",
}


def excerpts(functions: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(excerpt, functions)))


def excerpt(function: str) -> str:
    """Its body as it stands, under a first line with no types and with its file's name."""
    functions = _functions()
    file, node, lines = functions[
        require_name("function", _MOVED.get(function, function), functions)
    ]
    first = node.body[0].end_lineno if ast.get_docstring(node) else node.body[0].lineno - 1
    body = textwrap.dedent("\n".join(lines[first : node.end_lineno])).strip("\n")
    heading = f"def {node.name}({', '.join(argument.arg for argument in node.args.args)}):"
    return f"{heading}  # {Path(file).name}\n{textwrap.indent(body, '  ')}"


@cache
def _functions() -> dict[str, tuple[str, ast.FunctionDef, list[str]]]:
    """An algorithm's functions are named with their file: `sarsa.update`."""
    found: dict[str, tuple[str, ast.FunctionDef, list[str]]] = {}
    prefixes = dict.fromkeys(_FILES, "") | {
        f"algorithms/{name}.py": f"{name}." for name in MODULES.values()
    }
    for file, prefix in prefixes.items():
        text = (_PACKAGE / file).read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(text)):  # the outermost first, so that those win
            if isinstance(node, ast.FunctionDef):
                found.setdefault(prefix + node.name.lstrip("_"), (file, node, text.splitlines()))
    return found


def update_of(algorithm: str) -> str:
    return f"{MODULES[algorithm]}.update"
