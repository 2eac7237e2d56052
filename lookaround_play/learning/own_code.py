"""Running a user's own algorithm: loading it afresh, and blaming the right line."""

import ast
import hashlib
import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from lookaround_play.core.errors import InputError
from lookaround_play.core.resources import shipped
from lookaround_play.core.storage import read_text
from lookaround_play.core.user_code import explain, load_module

NEVER_CHANGED = "The update never changed `{}`. It has to do that in place, and not return a value."


@dataclass(frozen=True, eq=False)
class UserCode:
    path: Path
    sources: Mapping[str, str]  # by file name: that file, and those beside it that it imports

    @cached_property
    def digest(self) -> str:
        """Any edit changes this, so nothing is reused from other code."""
        return hashlib.sha256("\0".join(self.sources.values()).encode()).hexdigest()[:16]

    def line(self, file: str, number: int) -> str:
        lines = self.sources.get(file, "").split("\n")
        return (
            lines[number - 1] if number <= len(lines) else linecache.getline(file, number)
        ).strip()

    def place(self, file: str, number: int) -> str:
        return f"{Path(file).name}, line {number}: {self.line(file, number)}".removesuffix(": ")

    def innermost(self, frames: Iterable[tuple[FrameType, int]]) -> str | None:
        """The last of these frames that is in the user's code."""
        places = [
            (frame.f_code.co_filename, line or frame.f_code.co_firstlineno)
            for frame, line in frames
        ]
        own = [place for place in places if place[0] in self.sources]
        return self.place(*own[-1]) if own else None

    def place_of(self, error: BaseException) -> str:
        """Their line that led to it, or else their file."""
        return self.innermost(traceback.walk_tb(error.__traceback__)) or self.path.name


def load_user_file(path: Path) -> tuple[ModuleType, UserCode]:
    """Run the file, and the files beside it that it imports, as they are now."""
    sources, known = {str(path): read_text(path)}, set(sys.modules)
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # it would hide a quick edit
    try:
        module = load_module(path, f"{path.stem}_{UserCode(path, sources).digest}")
    except (Exception, SystemExit) as error:
        if isinstance(error, ImportError) and "def getAction(" in sources[str(path)]:
            raise berkeley_style(path.name) from None
        what, lines = explain(error, path.parent)
        raise InputError(f"{what}, in {lines[-1] if lines else path.name}") from None
    finally:
        sys.dont_write_bytecode = usual
        for name in sorted(set(sys.modules) - known):
            file = getattr(sys.modules[name], "__file__", None)
            top = path.parent / name.partition(".")[0]
            beside = file and (Path(file) == top.with_suffix(".py") or top in Path(file).parents)
            if file and beside and top.name != __name__.partition(".")[0]:
                sources[file] = Path(file).read_text("utf-8", "replace")
                del sys.modules[name]  # so that the next load sees an edit
    for beside in _imported_later(path, sources[str(path)]):
        if str(beside) not in sources:
            sources[str(beside)] = beside.read_text("utf-8", "replace")
            if getattr(sys.modules.get(beside.stem), "__file__", None) == str(beside):
                del sys.modules[beside.stem]
    import cloudpickle

    cloudpickle.register_pickle_by_value(module)  # other processes may not have the file
    return module, UserCode(path, sources)


def berkeley_style(name: str) -> InputError:
    return InputError(
        f"{name} is written for Berkeley's projects. Here, getAction(state) is "
        f"choose(state, actions). For the rest, read {shipped('lessons') / 'FROM-BERKELEY.md'}"
    )


def code_of_class(kind: type) -> UserCode:
    """For a class that was passed in, as from a notebook's cell."""
    files = [
        method.__code__.co_filename for _, method in inspect.getmembers(kind, inspect.isfunction)
    ]
    sources = {file: "".join(linecache.getlines(file)) for file in files}
    return UserCode(Path(files[0] if files else kind.__name__), sources)


@contextmanager
def blamed_on(code: UserCode | None) -> Iterator[None]:
    """An error in a user's code is bad input, and is reported with their line."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        if code:
            interrupt.add_note(f"Stopped in {code.place_of(interrupt)}")
        raise
    except (Exception, SystemExit) as error:
        if code is None or isinstance(error, InputError):
            raise
        raise InputError(
            f"{explain(error, code.path.parent)[0]}, in {code.place_of(error)}"
        ) from None


def first_line(code: UserCode, functions: Iterable[Any], pattern: str) -> str | None:
    """The first place in these functions whose line matches."""
    for function in functions:
        file = function.__code__.co_filename
        for number in sorted({line for *_, line in function.__code__.co_lines() if line}):
            if re.match(pattern, code.line(file, number)):
                return code.place(file, number)
    return None


def require_changes_in_place(code: UserCode | None, update: Any) -> None:
    """`Q = Q + ...` makes a new array that is lost, so nothing would be learnt."""
    if code and inspect.isfunction(update):
        names = list(inspect.signature(update).parameters)
        for name in names[:1] + names[3:]:  # all but the step and the settings
            if where := first_line(code, [update], rf"{name}\s*=[^=].*[^,]$"):
                raise InputError(
                    f"`{name} = ...` makes a new {name}, which is lost when the update returns. "
                    f"Write `{name}[:] = ...`, or use another name, in {where}"
                )


def _imported_later(path: Path, source: str) -> Iterator[Path]:
    """The files beside it that it imports, even inside a function."""
    for node in ast.walk(ast.parse(source)):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
            if (beside := path.with_name(f"{name}.py")).is_file():
                yield beside
