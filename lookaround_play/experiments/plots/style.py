"""The look of every Matplotlib figure, and how one is saved.

Nothing here touches pyplot, so figures need no display and leave a user's own settings alone.
"""

import io
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from lookaround_play.core.storage import atomic_write

# The screens' teal and orange, darkened for white paper. They stay apart under colour blindness.
TEAL, ORANGE, VIOLET, BLUE = "#00857c", "#e8710a", "#6a4fb3", "#1f6fc4"
INK, GREY, PALE = "#1b1f36", "#697089", "#e9ebf2"

SLIDE = (10.0, 5.625)  # inches, 16:9
_DPI = 192  # a slide is then 1920x1080
_LINE = 85  # letters of a title


class NotebookFigure(Figure):
    """Shows itself in a notebook, which a plain `Figure` does only after pyplot is set up."""

    def _repr_png_(self) -> bytes:
        return figure_bytes(self, "png", dpi=90)


@contextmanager
def styled_figure(
    size: tuple[float, float] = SLIDE, *, font_size: float = 13, **options: Any
) -> Iterator[Figure]:
    """A new figure. Draw on it inside the `with` block, where the style holds."""
    style: dict[Any, Any] = {
        "font.size": font_size,
        "text.parse_math": False,  # a $ in a user's file name is only a $
        "text.color": INK,
        "figure.titleweight": "bold",
        "figure.constrained_layout.h_pad": font_size / 150,
        "figure.constrained_layout.w_pad": font_size / 120,
        "axes.prop_cycle": f"cycler(color={[TEAL, ORANGE, VIOLET, BLUE]})",
        "axes.titlesize": "medium",
        "axes.labelcolor": INK,
        "axes.edgecolor": GREY,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "xtick.color": GREY,
        "ytick.color": GREY,
        "grid.color": PALE,
        "lines.linewidth": font_size / 6,
        "legend.frameon": False,
    }
    with matplotlib.rc_context(style):
        yield NotebookFigure(size, **{"layout": "constrained", **options})


def wrapped(title: str, letters: int = _LINE) -> str:
    """Matplotlib's own wrapping would read $ signs as mathematics."""
    return textwrap.fill(title, letters)


def add_title(figure: Figure, text: str) -> None:
    """On lines that are short enough to fit, however wide its letters are."""
    for letters in range(_LINE, 0, -5):
        title = figure.suptitle(wrapped(text, letters), fontsize="medium")
        if title.get_window_extent().width < 0.96 * figure.bbox.width:
            return


def figure_bytes(figure: Figure, kind: str, dpi: float = _DPI) -> bytes:
    """`kind` is a file suffix that Matplotlib knows: png, svg, pdf."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()


def save_figure(figure: Figure, path: Path, *, overwrite: bool) -> None:
    with atomic_write(path, overwrite=overwrite) as file:
        file.write(figure_bytes(figure, path.suffix.removeprefix(".").lower()))
