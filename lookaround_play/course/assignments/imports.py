"""What graded code may import. A forbidden or missing module is an error only if it is used."""

import ast
import builtins
import sys
from pathlib import Path
from types import FrameType
from typing import Any, ClassVar, NoReturn

_PACKAGE = __name__.partition(".")[0]


class FailedImport:
    """Stands in for a module that could not be imported, and for every name in it."""

    __all__ = ()
    errors: ClassVar[list[ImportError]] = []

    def __init__(self, error: ImportError) -> None:
        self._message = str(error)
        self.errors.append(error)

    def __getattr__(self, name: str) -> "FailedImport":
        return self

    __getitem__ = __or__ = __ror__ = __getattr__  # for annotations

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise ModuleNotFoundError(self._message)

    __bool__ = __eq__ = __ne__ = __iter__ = __str__ = __call__


def limit_imports(folder: Path, libraries: list[str]) -> None:
    """Allow only the standard library, `libraries` and `folder`, whatever else is installed."""
    for name in [name for name in sys.modules if name.partition(".")[0] == _PACKAGE]:
        sys.modules[name] = None  # type: ignore[assignment]
    allowed = {*sys.stdlib_module_names, *libraries, *(path.stem for path in folder.iterdir())}
    choices = ", ".join(["the standard library", *libraries])
    real_import = builtins.__import__

    def limited(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> object:
        caller, package = sys._getframe(1), name.partition(".")[0]
        if not caller.f_code.co_filename.startswith(str(folder)):
            return real_import(name, globals, locals, fromlist, level)
        try:
            if level == 0 and package not in allowed:
                mend = f"It may use {choices} and the .py files beside it"
                mend = "This one is yours to write" if package == _PACKAGE else mend
                raise ModuleNotFoundError(f"Graded code may not import {package}. {mend}.")
            return real_import(name, globals, locals, fromlist, level)
        except ImportError as error:
            if _may_be_caught(caller):
                raise
            return FailedImport(error)

    builtins.__import__ = limited  # type: ignore[assignment]


def _may_be_caught(caller: FrameType) -> bool:
    """Whether the import is inside `try` or `with`, whose code may expect an ImportError."""
    return any(
        node.lineno <= caller.f_lineno <= (node.body[-1].end_lineno or 0)
        for node in ast.walk(ast.parse(Path(caller.f_code.co_filename).read_bytes()))
        if isinstance(node, ast.Try | ast.With)
    )
