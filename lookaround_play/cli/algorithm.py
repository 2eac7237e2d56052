"""The `algorithm` commands."""

from pathlib import Path
from typing import Annotated

import typer

from lookaround_play.algorithms import MODULES
from lookaround_play.cli import options
from lookaround_play.core.errors import InputError, printable

app = typer.Typer(help="List the algorithms, or copy one to edit.", no_args_is_help=True)


@app.command("list")
def list_algorithms(
    name: Annotated[str | None, typer.Argument(help="Only this one, or a file of yours.")] = None,
    json: options.Json = False,
) -> None:
    """List the algorithms, with their settings and defaults. --set NAME=VALUE changes one."""
    from lookaround_play.cli.output import print_facts, print_json
    from lookaround_play.learning.settings import as_typed
    from lookaround_play.run.agents import built_ins
    from lookaround_play.run.options import Options

    listed = [(algorithm, algorithm.settings()) for algorithm in built_ins()]
    if name:
        chosen = Options(agent=name)
        listed = [(chosen.algorithm(), chosen.learner_settings(chosen.environment())[0])]
    if json:
        rows = [
            {
                "name": each.name,
                "title": each.title,
                "summary": each.summary,
                "settings": usual.values(),
            }
            for each, usual in listed
        ]
        print_json({"algorithms": rows})
        return
    for algorithm, usual in listed:
        meanings = usual.meanings()
        facts = {
            f"{name}={as_typed(value)}": meanings[name] for name, value in usual.values().items()
        }
        print_facts(f"{algorithm.name}: {algorithm.summary}".removesuffix(": "), facts)


@app.command()
def copy(
    name: Annotated[
        str, typer.Argument(help=", ".join(MODULES), autocompletion=lambda: [*MODULES])
    ],
    file: Annotated[Path, typer.Argument(help="Where to put it, such as mine.py.")],
    force: options.Force = False,
) -> None:
    """Copy an algorithm's source. Edit the copy, and run it with --agent FILE."""
    from lookaround_play.core.names import require_name
    from lookaround_play.core.storage import atomic_write, user_path
    from lookaround_play.run.agents import built_in_name

    module = MODULES[built_in_name(name) or require_name("algorithm", name, MODULES)]
    if file.suffix != ".py":
        raise InputError(f"An algorithm is a Python file, so end its name in .py: {file.stem}.py.")
    with atomic_write(user_path(file), overwrite=force) as copied:
        copied.write((Path(__file__).parents[1] / "algorithms" / f"{module}.py").read_bytes())
    print(printable(f"Edit update() in {file}, and below it the equation that the screen shows."))
    print(printable(f"Then try: lookaround-play --agent {file} --watch"))
