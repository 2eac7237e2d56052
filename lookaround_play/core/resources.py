"""Where shipped data lives: inside the wheel, or at the top of a checkout."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parents[1]


def shipped(folder: Literal["assets", "layouts", "lessons"]) -> Path:
    packaged = _PACKAGE / "shipped" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder
