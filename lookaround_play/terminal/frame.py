"""Paint one whole frame: the title bar, the board, the panels and the list of keys."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.layout import Item, banner_row, floating_panel, flow, players
from lookaround_play.render.scene import Line, Scene, TextPanel
from lookaround_play.terminal.board import paint_board
from lookaround_play.terminal.canvas import Canvas, line_width
from lookaround_play.terminal.layout import Box, Layout, lay_out
from lookaround_play.terminal.panels import paint_column, wrap

MIN_WIDTH, MIN_HEIGHT = 36, 12


def paint_keys(canvas: Canvas, controls: Sequence[Control]) -> int:
    """Along the bottom. Returns the rows that they take."""
    rows = key_rows(controls, canvas.width)[: max(canvas.height // 8, 2)]
    keys = canvas.part(0, canvas.height - len(rows), canvas.width, len(rows))
    keys.fill(palette.BAR)
    for y, row in enumerate(rows):
        keys.write_line(1, y, row)
    return len(rows)


def paint_frame(canvas: Canvas, scene: Scene, controls: Sequence[Control]) -> Layout:
    key_height = paint_keys(canvas, controls)
    paint_title_bar(canvas, scene.title, scene.status)

    padding = int(canvas.height >= 30)
    space = Box(0, 1 + padding, canvas.width, canvas.height - 1 - key_height - padding)
    has_overlay = scene.overlay is not None
    items: list[Item] = [] if floating_panel(scene) else list(scene.panels)
    terse = any(isinstance(item, TextPanel) and item.terse for item in items[:1])
    layout = lay_out(
        scene.board, space, has_overlay=has_overlay, panels=has_overlay or bool(items), terse=terse
    )
    paint_board_area(canvas, scene, layout)

    if layout.below and items:
        paint_column(canvas.part(*layout.below), [items.pop(0)])
    if layout.side:
        paint_column(canvas.part(*layout.side), [scene.overlay, *items] if scene.overlay else items)
    return layout


def paint_board_area(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    """The board, and whatever lies over it."""
    board = canvas.part(*layout.board)
    paint_board(board, scene, layout.geometry)
    if scene.ribbon:
        _ribbon(board, scene.ribbon)
    if card := floating_panel(scene):
        _card(board, scene.banner, card)
    elif scene.banner:
        _banner(board, scene, layout)


def paint_too_small(canvas: Canvas) -> None:
    note = f"Paused. Make this at least {MIN_WIDTH}x{MIN_HEIGHT}."
    for y, line in enumerate(wrap([[(note, "strong")]], canvas.width)):
        canvas.write_line(0, y, line)


def paint_title_bar(canvas: Canvas, text: str, status: Line, bg: int = palette.BAR) -> None:
    """Along the top."""
    bar = canvas.part(0, 0, canvas.width, 1)
    bar.fill(bg)
    status_x = max(bar.width - line_width(status) - 1, 0)
    title = bar.part(0, 0, status_x - 1, 1)
    if title.write(1, 0, text, palette.YELLOW, bold=True) > title.width:
        title.write(title.width - 2, 0, " …", palette.YELLOW)
    bar.write_line(status_x, 0, status)


def key_rows(controls: Sequence[Control], width: int) -> list[Line]:
    entries: list[Line] = [
        [(key.shown, "reward"), (f" {key.label}  ", "plain")] for key in controls
    ]
    return flow(entries, width, line_width)


def _ribbon(board: Canvas, text: str) -> None:
    lines = textwrap.wrap(text, max(board.width - 2, 1))  # which breaks a long path too
    width = min(max(map(cell_len, lines)) + 2, board.width)
    plate = board.part((board.width - width) // 2, 0, width, len(lines))
    plate.fill(palette.TONES["alert"])
    for y, line in enumerate(lines):
        plate.write(1, y, line, palette.BACKGROUND, bold=True)


def _banner(board: Canvas, scene: Scene, layout: Layout) -> None:
    text = f"  {scene.banner}  "
    width = min(line_width([(text, "plain")]), board.width)
    rows = [layout.geometry.centre(player.y) // 2 for player in players(scene)]
    y = banner_row(rows, board.height, layout.geometry.sprite_size // 4 + 1)
    plate = board.part((board.width - width) // 2, y, width, 1)
    plate.fill(palette.YELLOW)
    plate.write(0, 0, text if width < board.width else scene.banner, palette.BACKGROUND, bold=True)


def _card(board: Canvas, headline: str, panel: TextPanel) -> None:
    length = line_width([(headline, "plain")])
    width = min(max(length, *map(line_width, panel.lines), 20) + 4, board.width)
    height = min(len(panel.lines) + 4, board.height)
    card = board.part((board.width - width) // 2, (board.height - height) // 2, width, height)
    card.fill(palette.BAR)
    card.part(0, 0, width, 1).fill(palette.YELLOW)
    card.write(max((width - length) // 2, 0), 0, headline, palette.BACKGROUND, bold=True)
    paint_column(card.part(2, 2, width - 4, height - 2), [panel])
