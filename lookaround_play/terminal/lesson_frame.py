"""Paint one frame of a lesson: the title bar, the text, the view and the keys of both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lookaround_play.course.lessons.lesson_state import LessonState
from lookaround_play.course.lessons.views.base import Ray
from lookaround_play.render import palette
from lookaround_play.render.controls import Control
from lookaround_play.render.layout import Item, floating_panel
from lookaround_play.render.scene import Line, Scene
from lookaround_play.terminal.canvas import Canvas, line_width
from lookaround_play.terminal.frame import key_rows, paint_board_area, paint_title_bar
from lookaround_play.terminal.layout import Box, Layout
from lookaround_play.terminal.lesson_layout import arrange, margins, split_screen
from lookaround_play.terminal.panels import minimum_rows, paint_column, wrap
from lookaround_play.terminal.plot import paint_dots

_ROWS_FOR_LEGEND = 34
_DOTTED_STEPS = 24  # a longer lesson only counts its steps


class Painted(NamedTuple):
    hidden_rows: int  # of the text, which has to be scrolled if there are any
    layout: Layout | None  # of the board, for the mouse


def paint_lesson(
    canvas: Canvas, lesson_state: LessonState, listed: Sequence[Control], scroll: int
) -> Painted:
    paint_title_bar(canvas, lesson_state.lesson.title, _progress(lesson_state))
    bottom = canvas.height - _paint_keys(
        canvas, [*lesson_state.lesson_controls, *listed], lesson_state
    )
    for line in reversed(wrap([[(lesson_state.bookmark.trouble, "bad")]], canvas.width - 2)):
        bottom -= bool(line_width(line))
        canvas.write_line(1, bottom, line)

    scene, space = lesson_state.scene(), Box(0, 1, canvas.width, bottom - 1)
    panes = split_screen(
        space, lesson_state.pages(), scene.board if lesson_state.step.setup else None
    )
    title = lesson_state.step.passage.title
    hidden = _paint_text(canvas.part(*panes.text), title, panes.lines, margins(space), scroll)
    rays = lesson_state.view.rays if lesson_state.view else None
    return Painted(hidden, _paint_view(canvas, panes.view, scene, rays) if panes.view else None)


def _progress(lesson_state: LessonState) -> Line:
    done, count = lesson_state.index + 1, len(lesson_state.lesson.steps)
    dots: Line = [("●" * done, "good"), ("·" * (count - done), "dim")]
    return [*(dots if count <= _DOTTED_STEPS else []), (f" {done}/{count}", "plain")]


def _paint_keys(canvas: Canvas, own: Sequence[Control], lesson_state: LessonState) -> int:
    """The lesson's keys, and the view's beside them or above. Returns the rows that they take."""
    rows = key_rows(own, canvas.width)
    if views := lesson_state.view_controls:
        above = key_rows(views, canvas.width)
        spare = canvas.width - line_width(rows[-1]) - line_width(above[0])
        if len(above) == 1 and spare >= 0:
            rows[-1] = [*rows[-1], (" " * spare, "plain"), *above[0]]
        else:
            rows[:0] = [[(" " * (canvas.width - line_width(row)), "plain"), *row] for row in above]
    keys = canvas.part(0, canvas.height - len(rows), canvas.width, len(rows))
    keys.fill(palette.BAR)
    for y, row in enumerate(rows):
        keys.write_line(1, y, row)
    return len(rows)


def _paint_text(
    canvas: Canvas, title: str, lines: Sequence[Line], margin: tuple[int, int], scroll: int
) -> int:
    across, down = margin
    canvas.fill(palette.CARD)
    canvas = canvas.part(across, down, canvas.width - 2 * across, canvas.height - 2 * down)
    canvas.write(0, 0, title, palette.TONES["good"], bold=True)
    top = 1 + (down or len(lines) + 2 <= canvas.height)
    rows = canvas.height - top
    if len(lines) > rows:
        rows -= 1
        more = "▼ PgDn for more" if scroll + rows < len(lines) else "▲ PgUp"
        canvas.write_line(canvas.width - len(more), canvas.height - 1, [(more, "alert")])
    hidden = max(len(lines) - rows, 0)
    for y, line in enumerate(lines[min(scroll, hidden) :][:rows], top):
        canvas.write_line(0, y, line)
    return hidden


def _paint_view(
    canvas: Canvas, box: Box, scene: Scene, rays: Sequence[Ray] | None
) -> Layout | None:
    items: list[Item] = [] if floating_panel(scene) else list(scene.panels)
    if scene.overlay and scene.overlay.caption and box.height >= _ROWS_FOR_LEGEND:
        items.append(scene.overlay)
    only_panels = not scene.board.width and rays is None
    roomy = only_panels and minimum_rows(items, box.width) + 4 < box.height
    gap = int(roomy or box.height >= _ROWS_FOR_LEGEND)
    space = box._replace(y=box.y + 1 + gap, height=box.height - 1 - gap)
    while len(items) > 1 and minimum_rows(items, space.width) > space.height:
        items.pop()
    geometry, board, panels = arrange(space, scene, items, rays=rays is not None)
    paint_title_bar(canvas.part(*box), scene.title, scene.status, palette.BACKGROUND)
    if items:
        inset = int(panels.width > 37)
        paint_column(
            canvas.part(panels.x + inset, panels.y, panels.width - inset, panels.height), items
        )
    if rays is not None:
        _paint_rays(canvas.part(*board), rays)
    if geometry is None:
        return None
    layout = Layout(geometry, board)
    paint_board_area(canvas, scene, layout)
    return layout


def _paint_rays(canvas: Canvas, rays: Sequence[Ray]) -> None:
    """Both axes have one scale, and a ray that would leave the picture is cut short."""
    width, height = canvas.width, canvas.height - 1
    if width < 3 or height < 3:
        return
    for y in range(height):
        canvas.write(width // 2, y, "┊", palette.RULE)
    canvas.write_line(width - 9, height, [("uphill →", "dim")])
    canvas.write_line(1, height, [("← downhill", "dim")])
    canvas = canvas.part(0, 0, width, height)
    half_width, half_height = width - 1, 2 * height - 1  # in Braille dots, which are square
    reach = (half_width + half_height) / 2
    tips = []
    for ray in rays:
        x, y = ray.x * reach / half_width, -ray.y * reach / half_height
        along = np.linspace(0, 0.5 / max(abs(x), abs(y), 1), 2 * width)
        across, down = 0.5 + x * along, 0.5 + y * along
        paint_dots(canvas, across, down, palette.TONES[ray.tone])
        tips.append((int(across[-1] * (width - 0.5)), int(down[-1] * (height - 0.25)), ray))
    for column, row, ray in tips:
        canvas.write(column, row, ray.tip, palette.TONES[ray.tone], bold=True)
