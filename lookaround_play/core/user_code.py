"""Load a Python file that a user wrote, and tell of its errors in terms of their own lines."""

import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType


def load_module(path: Path, name: str = "") -> ModuleType:
    """Run a file afresh, past any cached bytecode. It can import the files beside it."""
    module = ModuleType(f"<{name or path.stem}>")  # a name that cannot displace a real module
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def own_lines(frames: Iterable[traceback.FrameSummary], folder: Path) -> list[str]:
    """The frames that are in the user's files, outermost first and without repeats."""
    lines = (
        f"{Path(frame.filename).name}, line {frame.lineno}: {(frame.line or '').strip()}"
        for frame in frames
        if Path(frame.filename).parent == folder
    )
    return list(dict.fromkeys(line.removesuffix(": ") for line in lines))


def explain(error: BaseException, folder: Path) -> tuple[str, list[str]]:
    """What went wrong, and the lines of the files in `folder` that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError):
        what = f"{type(error).__name__}: {error.msg}"
        where = traceback.FrameSummary(error.filename or "", error.lineno, "", line=error.text)
        frames.append(where)
    elif isinstance(error, SystemExit):
        what = "The code called sys.exit(). Take that call out"
    return what, own_lines(frames, folder)
