"""Divide a lesson's screen between text and view, and the view between board and panels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lookaround_play.course.lessons.prose import Page
from lookaround_play.render.panel_layout import Item
from lookaround_play.render.scene import Board, CurvePanel, GridPanel, Line, Scene
from lookaround_play.terminal.canvas import line_width, wrap
from lookaround_play.terminal.geometry import Geometry
from lookaround_play.terminal.layout import NARROW_SIDE, SIDE, Box, fit_board
from lookaround_play.terminal.panels import minimum_rows

_NARROWEST_TEXT, _USUAL_TEXT, _WIDEST_TEXT, _TEXT_ALONE = 23, 39, 62, 72
_NARROWEST_VIEW = 37
_SIDE_BY_SIDE = 76  # columns
_CONTINUATION_INDENT = 8
_TALL = 30
_PICTURE_ROWS = 2  # added to the minimum of a curve or a grid, to make it readable


class Panes(NamedTuple):
    text: Box
    lines: Sequence[Line]  # these may be more than fit
    view: Box | None


class Arrangement(NamedTuple):
    geometry: Geometry | None
    board: Box
    panels: Box


@lru_cache(maxsize=64)
def wrap_page(page: Page, width: int) -> list[Line]:
    lines: list[Line] = []
    for block in page:
        if lines and not block.joined:
            lines.append([])
        indent = line_width([block.marker])
        first, *rest = wrap([block.spans], max(width - indent, 1))
        if rest and block.kind == "code":  # indent, or it would look like a new line of code
            indent += _CONTINUATION_INDENT
            rest = wrap([[span for row in rest for span in row]], max(width - indent, 1))
        lines += [[block.marker, *first], *([(" " * indent, "plain"), *row] for row in rest)]
    return lines


def margins(space: Box) -> tuple[int, int]:
    """The empty columns and rows on each side of the text."""
    roomy = space.width >= 110 and space.height >= 30
    return (3, 1) if roomy else (1, 0)


def split_screen(space: Box, pages: Sequence[Page], board: Board | None) -> Panes:
    """Put the text on the left, or on top if its code or the board is too wide for that.

    The first of `pages` that fits is used. With no `board` there is no view.
    """
    across, down = margins(space)
    heading = 1 + down

    def first_that_fits(width: int, rows: int) -> list[Line]:
        versions = [wrap_page(page, width) for page in pages]
        return next((lines for lines in versions if len(lines) <= rows), versions[-1])

    rows = space.height - heading - 2 * down
    if board is None:
        width = min(max(_TEXT_ALONE, _code_width(pages)), space.width - 2 * across)
        box = space._replace(x=(space.width - width) // 2 - across, width=width + 2 * across)
        return Panes(box, first_that_fits(width, rows), None)

    # A court can be drawn at any size. Text gets narrower for a wide maze, but code does not.
    small, large = (Geometry(board, size, 1).columns + 2 * (across - 1) for size in (2, 4))
    maze = large if space.width - large >= _USUAL_TEXT else small
    least = max(maze, _NARROWEST_VIEW) if board.style == "maze" else _NARROWEST_VIEW
    left = min(max(space.width * 3 // 8, _USUAL_TEXT), _WIDEST_TEXT, space.width - least)
    left = max(left, _code_width(pages) + 2 * across, _NARROWEST_TEXT)
    if space.width - left >= least and space.width >= _SIDE_BY_SIDE:
        gap = across - 1
        view = Box(left + gap, space.y + down, space.width - left - 2 * gap, space.height - down)
        return Panes(space._replace(width=left), first_that_fits(left - 2 * across, rows), view)

    most = rows * 2 // 3
    lines = first_that_fits(space.width - 2 * across, most)
    top = min(len(lines), most) + heading + 2 * down
    view = Box(0, space.y + top, space.width, space.height - top)
    return Panes(space._replace(height=top), lines, view)


def split_view(space: Box, scene: Scene, items: Sequence[Item], *, rays: bool) -> Arrangement:
    """Panels go below the board or beside it, whichever makes the board larger."""
    x, y, width, height = space
    if not (scene.board.width or rays):
        return Arrangement(None, Box(x, y, 0, 0), space)

    def placed(board: Box, panels: Box) -> Arrangement:
        if rays:
            return Arrangement(None, board, panels)
        geometry, used, *_ = fit_board(scene.board, board, scene.overlay is not None)
        used = used._replace(y=board.y)
        if panels.y > board.y:  # the panels get the rows that the board does not use
            top = used.y + used.height + (board.height - used.height > 1)
            panels = panels._replace(y=top, height=y + height - top)
        return Arrangement(geometry, used, panels)

    pictures = sum(isinstance(item, CurvePanel | GridPanel) for item in items)
    needed = minimum_rows(items, width) + pictures * max(_PICTURE_ROWS, height // 8)
    if height > _TALL:  # leave room for gaps
        needed += 1 + 3 * len(items) if len(items) > 1 else 1
    needed = min(needed, height * 2 // 3) if pictures else min(needed, height - 1)
    below = Box(x, y + height - needed, width, needed)
    choices = [placed(Box(x, y, width, height - needed), below)]
    for side in (max(SIDE, width // 3), NARROW_SIDE) if items and width >= _SIDE_BY_SIDE else ():
        beside = Box(x + width - side, y, side, height)
        choices.append(placed(Box(x, y, width - side - 1, height), beside))
        if _rank(choices[-1])[0]:
            break
    return max(choices, key=_rank)


def _rank(arrangement: Arrangement) -> tuple[bool, float]:
    """To rank arrangements: whether the board's whole width shows, then how large it is."""
    geometry, board, _ = arrangement
    if geometry is None:
        return True, min(board.width, 2 * board.height)
    return board.width >= geometry.columns, geometry.cell_size * board.height / geometry.rows


def _code_width(pages: Sequence[Page]) -> int:
    return max((line_width(b.spans) for b in pages[0] if b.kind == "code"), default=0)
