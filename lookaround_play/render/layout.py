"""Layout that both painters use, whether they measure in characters or in pixels."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from lookaround_play.render.controls import Control
from lookaround_play.render.scene import PIECES, Direction, Line, Panel, Scene, Span, TextPanel

Measure = Callable[[Line], int]
"""A function that returns the width of a line of text."""

UNVISITED_GLYPH = "?"
CHEWS_A_SECOND = 4  # how fast PacMan's mouth moves
HEAVY_ARROWS = "▲▼◀▶●"  # indexed by Direction


def wrap(lines: Sequence[Line], width: int, measure: Measure) -> list[Line]:
    """Break long lines at spaces."""
    wrapped: list[Line] = []
    for line in lines:
        row: list[Span] = []
        used = 0
        for text, tone in line:
            fits = used + measure([(text, tone)]) <= width
            for word in [text] if fits else re.findall("[^ ]+ *| +", text):
                if used and used + measure([(word.rstrip(), tone)]) > width:
                    wrapped.append(row)
                    row, used = [], 0
                row.append((word, tone))
                used += measure(row[-1:])
        wrapped.append(row)
    return wrapped


def key_entries(controls: Sequence[Control], spaces: int) -> tuple[Line, ...]:
    """The text of each entry in the list of keys, with `spaces` after it."""
    gap = " " * spaces
    return tuple(((key.shown, "reward"), (f" {key.label}{gap}", "plain")) for key in controls)


def pack_rows(entries: Sequence[Line], width: int, measure: Measure) -> list[Line]:
    """Put entries side by side in rows, and never break one."""
    rows: list[list[Span]] = [[]]
    for entry in entries:
        if rows[-1] and measure([*rows[-1], *entry]) > width:
            rows.append([])
        rows[-1] += entry
    return list(rows)


def floating_panel(scene: Scene) -> TextPanel | None:
    """The panel to show on top of the board, if there is one."""
    panels = (panel for panel in scene.panels if isinstance(panel, TextPanel) and panel.floats)
    return next(panels, None)


def side_panels(scene: Scene) -> list[Panel]:
    """The panels to show next to the board. A floating panel hides them all."""
    return [] if floating_panel(scene) else list(scene.panels)


def banner_y(scene: Scene, to_y: Callable[[float], float], height: int, clearance: float) -> int:
    """The middle of the board, or higher or lower if a banner there would hide a player.

    `to_y` converts a row of the board to the painter's units.
    """
    y = height // 2
    for player_y in (to_y(sprite.y) for sprite in scene.sprites if sprite.role in PIECES):
        if abs(player_y - y) <= clearance:
            y = height // 4 if player_y > y + clearance / 2 else 3 * height // 4
    return y


def wedge_map(size: int, actions: Sequence[Direction]) -> NDArray[np.intp]:
    """Divide a square cell into a wedge for each action. Returns each pixel's index in `actions`.

    A move gets the side that it points to, and STAY gets the middle.
    """
    y, x = np.indices((size, size)) - size // 2
    closeness = [
        np.full_like(x, size // 5) if action == Direction.STAY else x * dx + y * dy
        for action in actions
        for dx, dy in [action.offset]
    ]
    return np.asarray(np.argmax(closeness, axis=0))
