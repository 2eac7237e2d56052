"""Paint one whole frame: the title bar, the board, the panels and the list of keys."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

from lookaround_play.core.storage import is_visitor
from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.layout import (
    banner_y,
    floating_panel,
    key_entries,
    pack_rows,
    side_panels,
)
from lookaround_play.render.scene import Line, Scene, TextPanel
from lookaround_play.terminal.board import paint_board
from lookaround_play.terminal.canvas import Canvas, line_width
from lookaround_play.terminal.geometry import Geometry
from lookaround_play.terminal.layout import Box, Layout, fit_board, lay_out
from lookaround_play.terminal.panels import paint_column


def paint_frame(canvas: Canvas, scene: Scene, controls: Sequence[Control]) -> Layout:
    key_height = paint_keys(canvas, controls)
    paint_title_bar(canvas, scene.title, scene.status)

    top = 2 if canvas.height >= 30 else 1
    space = Box(0, top, canvas.width, canvas.height - top - key_height)
    has_overlay, panels = scene.overlay is not None, side_panels(scene)
    if has_overlay or panels:
        terse = any(isinstance(panel, TextPanel) and panel.terse for panel in panels[:1])
        layout = lay_out(scene.board, space, has_overlay, terse)
    else:
        layout = fit_board(scene.board, space, has_overlay=False)
    paint_board_area(canvas.part(*layout.board), scene, layout.geometry)

    if layout.below and panels:
        paint_column(canvas.part(*layout.below), [panels.pop(0)])
    if layout.side:
        items = [scene.overlay, *panels] if scene.overlay else panels
        paint_column(canvas.part(*layout.side), items)
    return layout


def paint_board_area(canvas: Canvas, scene: Scene, geometry: Geometry) -> None:
    """The board, with the ribbon, the banner and the floating panel on top of it."""
    paint_board(canvas, scene, geometry)
    if scene.ribbon:
        _ribbon(canvas, scene.ribbon)
    if panel := floating_panel(scene):
        _floating_panel(canvas, scene.banner, panel)
    elif scene.banner:
        _banner(canvas, scene, geometry)


def paint_title_bar(canvas: Canvas, text: str, status: Line, bg: int = palette.BAR) -> None:
    bar = canvas.box(0, 0, canvas.width, 1, bg)
    status_x = max(bar.width - line_width(status) - 1, 0)
    title = bar.part(0, 0, status_x - 1, 1)
    if title.write(1, 0, text, palette.YELLOW, bold=True) > title.width:
        title.write(title.width - 2, 0, " …", palette.YELLOW)
    bar.write_line(status_x, 0, status)


def key_rows(controls: Sequence[Control], width: int) -> list[Line]:
    return pack_rows(key_entries(controls, spaces=2), width, line_width)


def paint_keys(canvas: Canvas, controls: Sequence[Control]) -> int:
    """List the keys along the bottom. Returns the number of rows used."""
    return paint_bottom_bar(canvas, key_rows(controls, canvas.width)[: max(canvas.height // 8, 2)])


def paint_bottom_bar(canvas: Canvas, rows: Sequence[Line]) -> int:
    """Returns the number of rows used."""
    if is_visitor():  # the page has a button for each key
        return 0
    bar = canvas.box(0, canvas.height - len(rows), canvas.width, len(rows), palette.BAR)
    bar.write_lines(1, 0, rows)
    return len(rows)


def paint_button(canvas: Canvas, *, current: bool) -> int:
    """Fill the background of an entry in a menu. Returns the colour for its text."""
    canvas.fill(palette.YELLOW if current else palette.BAR)
    return palette.BACKGROUND if current else palette.WHITE


def _centred_box(board: Canvas, y: int, width: int, height: int, colour: int) -> Canvas:
    width = min(width, board.width)
    return board.box((board.width - width) // 2, y, width, height, colour)


def _ribbon(board: Canvas, text: str) -> None:
    lines = textwrap.wrap(text, max(board.width - 2, 1))  # unlike our `wrap`, it breaks a long path
    box = _centred_box(board, 0, max(map(cell_len, lines)) + 2, len(lines), palette.TONES["alert"])
    for y, line in enumerate(lines):
        box.write(1, y, line, palette.BACKGROUND, bold=True)


def _banner(board: Canvas, scene: Scene, geometry: Geometry) -> None:
    y = banner_y(scene, geometry.text_row, board.height, geometry.sprite_size // 4 + 1)
    box = _centred_box(board, y, line_width([(scene.banner, "plain")]) + 4, 1, palette.YELLOW)
    box.write(2 if box.width < board.width else 0, 0, scene.banner, palette.BACKGROUND, bold=True)


def _floating_panel(board: Canvas, headline: str, panel: TextPanel) -> None:
    length = line_width([(headline, "plain")])
    width = max(length, *map(line_width, panel.lines), 20) + 4
    height = min(len(panel.lines) + 4, board.height)
    box = _centred_box(board, (board.height - height) // 2, width, height, palette.BAR)
    box.rows(0, 1).fill(palette.YELLOW)
    box.write(max((box.width - length) // 2, 0), 0, headline, palette.BACKGROUND, bold=True)
    paint_column(box.part(2, 2, box.width - 4, height - 2), [panel])
